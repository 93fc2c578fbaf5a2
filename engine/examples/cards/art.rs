//! The pictures, fonts and sounds, and how a card is drawn with them.

use super::card::{Card, Effect, RARE};
use shortfuse::prelude::*;

pub const INK: Color = Color::hex(0x33242e);
pub const CREAM: Color = Color::hex(0xfff1d0);
pub const GOLD: Color = Color::hex(0xffc94d);
pub const CARD_SIZE: Vec2 = vec2(240.0, 336.0);
pub const HOURGLASS: u32 = 5;
const FONT_SIZE: f32 = 25.0;

#[derive(Clone)]
pub struct Art {
    pub garden: Sprite,
    pub witch: Sprite,
    pub back: Sprite,
    front: Sprite,
    pub pictures: Sheet,
    pub pests: Sheet,
    pub icons: Sheet,
    foil: Shader,
    font: Font,
    sounds: SoundBank,
}

impl Art {
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let assets = &mut ctx.assets;
        let typeface = dejavu::serif::bold();
        let sounds = assets.sound_bank("sounds.toml")?;
        let tick = sounds.get("tick")?;
        ctx.theme = Theme {
            font: assets.font_from("serif", typeface, 32.0)?,
            row_height: 64.0,
            text: CREAM,
            dim: Color::hex(0x9a8aa0),
            accent: GOLD,
            panel: Color::hex(0x3d2c4d),
            ink: Color::hex(0x1c1424),
            sounds: Some([tick, sounds.get("accept")?, tick]),
        };
        Ok(Self {
            garden: assets.sprite("table.png")?,
            witch: assets.sprite("witch.png")?,
            back: assets.sprite("card-back.png")?,
            front: assets.sprite("card.png")?,
            pictures: assets.sheet("pictures.png", 200, 160)?,
            pests: assets.sheet("pests.png", 320, 320)?,
            icons: assets.sheet("icons.png", 64, 64)?,
            foil: assets.shader("foil.wgsl")?,
            font: assets.font_from("serif", typeface, FONT_SIZE)?,
            sounds,
        })
    }

    pub fn play(&self, ctx: &mut Context, name: &str) {
        match self.sounds.get(name) {
            Ok(sound) => _ = ctx.audio.play(sound).vary(0.04),
            Err(error) => ctx.notify(error),
        }
    }

    /// An effect's icon, and its colour on paper.
    pub fn symbol(&self, effect: Effect) -> (Sprite, Color) {
        let toadstool = self.pictures.frame(Card::Toadstool as u32);
        match effect {
            Effect::Hit | Effect::HitAll => (self.icons.frame(0), Color::hex(0xc22f35)),
            Effect::Block => (self.icons.frame(1), Color::hex(0x2468b8)),
            Effect::Heal => (self.icons.frame(2), Color::hex(0x2c8038)),
            Effect::Sun => (self.icons.frame(3), Color::hex(0xb86400)),
            Effect::Draw => (self.icons.frame(4), Color::hex(0x6a45b0)),
            Effect::Poison => (toadstool, Color::hex(0x9a2fa0)),
        }
    }

    /// Words of any size, with their middle at a point.
    pub fn label(&self, canvas: &mut Canvas, words: &str, at: Vec2, size: f32, color: Color) {
        let mut text = canvas.text(words, at);
        text.font(self.font).scale(size / FONT_SIZE);
        text.pivot(0.5, 0.5).tint(color);
        if color != INK {
            text.outline(INK);
        }
    }

    /// An amount and its icon on a scrap of paper.
    pub fn badge(&self, canvas: &mut Canvas, at: Vec2, effect: Effect, amount: i32) {
        let (icon, color) = self.symbol(effect);
        let paper = Rect::centered(at, vec2(126.0, 58.0));
        canvas.rounded_rect(paper.grown(4.0), 33.0, INK);
        canvas.rounded_rect(paper, 29.0, CREAM);
        let mut text = canvas.text(amount, at);
        text.icon(icon).font(self.font).tint(color);
        text.pivot(0.5, 0.5).scale(1.5);
    }

    pub fn sun(&self, canvas: &mut Canvas, at: Vec2, amount: i32, scale: f32) {
        canvas.sprite(self.symbol(Effect::Sun).0, at).scale(scale);
        self.label(canvas, &amount.to_string(), at, 21.0 * scale, INK);
    }

    /// Draws a card with its middle at the canvas's origin.
    pub fn card(&self, canvas: &mut Canvas, card: Card) {
        let face = card.face();
        let shadow = Rect::centered(vec2(5.0, 9.0), CARD_SIZE);
        canvas.rounded_rect(shadow, 18.0, Color::BLACK.faded(0.3));
        let picture = self.pictures.frame(card as u32);
        let foil = self.foil.with("phase", canvas.time() * 0.4);
        for (sprite, at) in [(self.front, Vec2::ZERO), (picture, vec2(0.0, -44.0))] {
            let mut drawn = canvas.sprite(sprite, at);
            if RARE.contains(&card) {
                drawn.shader(foil);
            }
        }
        self.label(canvas, face.name, vec2(8.0, -136.0), 21.0, INK);
        self.sun(canvas, vec2(-108.0, -156.0), face.cost, 1.2);

        let mut rules = canvas.text("", vec2(0.0, 46.0));
        rules.font(self.font).tint(INK);
        rules.align(Align::Center).wrap(190.0);
        for &(effect, amount) in face.effects {
            let [before, after] = effect.words();
            let (icon, color) = self.symbol(effect);
            rules.span(before, color).span(amount, color);
            rules.icon(icon).more(after);
        }
    }
}
