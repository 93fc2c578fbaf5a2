//! Text: shaped scripts, fonts made of pictures, and a line of dialogue. Click to start it again.

use shortfuse::prelude::*;

const CREAM: Color = Color::hex(0xfff1d0);
const AMBER: Color = Color::hex(0xfca32b);
const CORAL: Color = Color::hex(0xff6b5a);
const MINT: Color = Color::hex(0x6fe3b4);
const SKY: Color = Color::hex(0x62cbe8);

struct Specimen {
    large: Font,
    small: Font,
    gold: Font,
    clock: Font,
    family: Font,
    icons: Sheet,
    seconds_spoken: f32,
}

impl Specimen {
    fn load(ctx: &mut Context) -> Result<Self> {
        let assets = &mut ctx.assets;
        let large = assets.font_from("sans", dejavu::sans::regular(), 26.0)?;
        // Its letters are made for a large window, and drawn at half size.
        let gold = assets.bitmap_font("gold.fnt")?;
        let fallback = assets.font_from("sans", dejavu::sans::regular(), 52.0)?;
        let digits = assets.sheet("clock.png", 11, 16)?;
        Ok(Self {
            large,
            small: assets.font_from("sans", dejavu::sans::regular(), 16.0)?,
            gold,
            clock: assets.sheet_font(digits, "0123456789:")?,
            // The gold font has digits and a few capitals. The rest falls back.
            family: assets.font_family(&[gold, fallback]),
            icons: assets.sheet("icons.png", 48, 48)?,
            seconds_spoken: 0.0,
        })
    }

    fn draw_scripts(&self, canvas: &mut Canvas) {
        let at = caption(canvas, vec2(24.0, 16.0), "Kerning and ligatures");
        canvas
            .text("AVATAR: To the office", at)
            .font(self.large)
            .tint(CREAM);

        // Both say "Hello, world". They run from the right, so they are aligned there.
        let to_right_edge = vec2(270.0, 0.0);
        let at = caption(canvas, vec2(24.0, 88.0), "Arabic");
        canvas
            .text("مرحبا بالعالم", at + to_right_edge)
            .font(self.large)
            .align(Align::Right)
            .tint(MINT);
        let at = caption(canvas, vec2(24.0, 160.0), "Hebrew");
        canvas
            .text("שלום, עולם!", at + to_right_edge)
            .font(self.large)
            .align(Align::Right)
            .tint(SKY);
    }

    fn draw_picture_fonts(&self, canvas: &mut Canvas) {
        let seconds = canvas.time();
        let at = caption(canvas, vec2(338.0, 16.0), "A BMFont, turning");
        canvas
            .text("WAVE 27", at + vec2(170.0, 12.0))
            .font(self.gold)
            .scale(0.5)
            .pivot(0.5, 0.5)
            .rotate((seconds * 3.0).sin() * 0.08);

        let at = caption(canvas, vec2(338.0, 88.0), "A family, with fallback");
        canvas
            .text("Bonus ★ 4850 €", at - vec2(0.0, 4.0))
            .font(self.family)
            .scale(0.5)
            .tint(CREAM);

        let at = caption(canvas, vec2(338.0, 160.0), "A sheet font");
        let hundredths = (seconds * 100.0) as u32;
        let time = format_args!("{:02}:{:02}", hundredths / 100, hundredths % 100);
        canvas
            .text(time, at)
            .font(self.clock)
            .scale(2.0)
            .tint(CORAL);
    }

    fn draw_dialogue(&self, canvas: &mut Canvas) {
        let bubble = Rect::new(14.0, 236.0, 612.0, 110.0);
        canvas.rounded_rect(bubble, 10.0, Color::hex(0x4a3468));
        canvas
            .text("Bring me the ", bubble.min + vec2(18.0, 14.0))
            .span("golden key ", AMBER)
            .icon(self.icons.frame(0))
            .more(" from under the old mill, and I will mend your ")
            .span("broken heart ", CORAL)
            .icon(self.icons.frame(1))
            .more(". But be back by nightfall, for that is when the ")
            .span("river wakes", SKY)
            .more(", and it does not care for visitors.")
            .font(self.small)
            .tint(CREAM)
            .wrap(576.0)
            .line_spacing(1.5)
            .reveal((self.seconds_spoken * 112.0) as usize);
    }
}

/// Draws a captioned panel, and gives the place for its sample.
fn caption(canvas: &mut Canvas, at: Vec2, title: &str) -> Vec2 {
    let panel = Rect::at(at - vec2(10.0, 4.0), vec2(298.0, 64.0));
    canvas.rounded_rect(panel, 8.0, Color::hex(0x2f2550));
    canvas.text(title, at).tint(Color::hex(0x8a86b8));
    at + vec2(0.0, 20.0)
}

impl Game for Specimen {
    fn update(&mut self, ctx: &mut Context) {
        self.seconds_spoken += ctx.dt;
        if ctx.input.pressed("click") || self.seconds_spoken > 6.0 {
            self.seconds_spoken = 0.0;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x241a33));
        self.draw_scripts(canvas);
        self.draw_picture_fonts(canvas);
        self.draw_dialogue(canvas);
    }
}

fn main() -> Result<()> {
    App::new("Text")
        .resolution(640, 360)
        .smooth()
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Specimen::load)
}
