//! Hand-drawn art, which stays smooth at any size and angle. Point at a card to lift it.

use shortfuse::prelude::*;

const CREAM: Color = Color::hex(0xfff1d0);
/// The cards turn about this point, below the screen.
const WRIST: Vec2 = vec2(640.0, 1122.0);
const REACH: f32 = 780.0;
const ANGLE_BETWEEN_CARDS: f32 = 0.22;

struct Card {
    face: Sprite,
    angle: f32,
    lift: f32,
}

struct Table {
    hand: Vec<Card>,
    cloth: Sprite,
    panel: Sprite,
    emblem: Sprite,
    fox: Sprite,
    font: Font,
}

impl Table {
    fn load(ctx: &mut Context) -> Result<Self> {
        // The packer trimmed these and rotated two. They come back as they were drawn.
        let atlas = ctx.assets.packed("cards.json")?;
        let mut hand = Vec::new();
        let mut angle = -2.0 * ANGLE_BETWEEN_CARDS;
        for name in ["leaf", "moon", "sun", "fish", "heart"] {
            let face = atlas.sprite(name)?;
            hand.push(Card {
                face,
                angle,
                lift: 0.0,
            });
            angle += ANGLE_BETWEEN_CARDS;
        }
        let middle = Area::at(ivec2(40, 80), ivec2(140, 140));
        Ok(Self {
            hand,
            cloth: ctx.assets.sprite("cloth.png")?,
            panel: ctx.assets.sprite("panel.png")?,
            emblem: ctx.assets.part(atlas.sprite("sun")?, middle)?,
            fox: ctx.assets.sprite("fox.png")?,
            font: ctx
                .assets
                .font_from("sans", dejavu::sans::regular(), 30.0)?,
        })
    }

    /// Mipmaps keep the fine hatching from shimmering as the cards shrink.
    fn draw_shrinking_cards(&self, canvas: &mut Canvas, seconds: f32) {
        let mut x = 390.0;
        let mut scale = 0.45 + 0.05 * seconds.sin();
        for (index, card) in self.hand.iter().cycle().take(9).enumerate() {
            canvas
                .sprite(card.face, vec2(x, 92.0))
                .scale(scale)
                .rotate((seconds + index as f32).sin() * 0.35);
            x += 260.0 * scale;
            scale *= 0.82;
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas, seconds: f32) {
        let size = vec2(590.0 + 20.0 * (seconds * 2.0).sin(), 124.0);
        let rect = Rect::centered(vec2(640.0, 634.0), size);
        canvas.nine_slice(self.panel, rect, 30.0);
        canvas
            .sprite(self.emblem, vec2(rect.min.x + 72.0, 634.0))
            .scale(0.5);
        canvas
            .text("Pick a card, any card", vec2(640.0, 616.0))
            .font(self.font)
            .align(Align::Center)
            .tint(CREAM);
        // The smooth filter would blur pixel art.
        canvas
            .filter(Filter::Nearest)
            .sprite(self.fox, vec2(rect.max.x - 72.0, 634.0))
            .scale(4.0);
    }
}

impl Game for Table {
    fn update(&mut self, ctx: &mut Context) {
        let reach = ctx.input.pointer() - WRIST;
        // A quarter turn makes straight up zero, as it is for the cards.
        let pointer_angle = angle_of(reach.perp());
        let is_over_hand = (reach.length() - REACH).abs() < 150.0;
        for card in &mut self.hand {
            let is_in_line = (pointer_angle - card.angle).abs() < ANGLE_BETWEEN_CARDS / 2.0;
            let goal = if is_over_hand && is_in_line {
                40.0
            } else {
                0.0
            };
            card.lift = approach(card.lift, goal, 300.0 * ctx.dt);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let seconds = canvas.time();
        let screen = Rect::at(Vec2::ZERO, canvas.size());
        canvas
            .repeat(self.cloth, screen)
            .scroll(vec2(20.0, 12.0) * seconds);
        self.draw_shrinking_cards(canvas, seconds);
        for card in &self.hand {
            let sway = (seconds * 1.5 + card.angle * 4.0).sin() * 0.012;
            let mut turned = canvas.turned(WRIST, card.angle + sway);
            let at = vec2(0.0, -REACH - card.lift);
            turned
                .sprite(card.face, at + vec2(-6.0, 8.0))
                .tint(Color::BLACK)
                .opacity(0.3);
            turned.sprite(card.face, at);
        }
        self.draw_panel(canvas, seconds);
    }
}

fn main() -> Result<()> {
    App::new("Smooth")
        .resolution(1280, 720)
        .smooth()
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Table::load)
}
