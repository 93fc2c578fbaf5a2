//! A synthesised sound, with pitch and panning. Click a key.

use shortfuse::prelude::*;

const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0];

struct Piano {
    note: Sound,
    down: Option<usize>,
}

fn key(index: usize) -> Rect {
    Rect::new(17.0 + index as f32 * 36.0, 40.0, 34.0, 100.0)
}

impl Game for Piano {
    fn update(&mut self, ctx: &mut Context) {
        let down = (0..SCALE.len()).find(|&index| ctx.input.held("click") && key(index).contains(ctx.input.pointer()));
        if let Some(index) = down.filter(|_| down != self.down) {
            ctx.audio.play(self.note).pitch((SCALE[index] / 12.0).exp2()).pan(index as f32 / 3.5 - 1.0);
        }
        self.down = down;
    }

    fn draw(&self, canvas: &mut Canvas) {
        for index in 0..SCALE.len() {
            canvas.rect(key(index), Color::hex(if self.down == Some(index) { 0xfca32b } else { 0xfffaf0 }));
        }
    }
}

fn main() -> Result<()> {
    // `assets.sound` and `assets.music` load WAV and Ogg files.
    let voice =
        Voice { wave: Wave::Triangle, from: 262.0, decay: 0.7, vibrato: 0.15, vibrato_rate: 6.0, ..Voice::DEFAULT };
    App::new("Sound")
        .resolution(320, 180)
        .run(move |ctx| Ok(Piano { note: ctx.assets.synth(std::slice::from_ref(&voice))?, down: None }))
}
