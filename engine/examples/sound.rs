//! A synthesised sound, with pitch and panning. Click a key.

use shortfuse::prelude::*;

/// Each key's note, in semitones above the first.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0];

struct Piano {
    note: Sound,
    held_key: Option<usize>,
}

fn key_rect(key: usize) -> Rect {
    Rect::new(17.0 + key as f32 * 36.0, 40.0, 34.0, 100.0)
}

fn key_held_by(input: &Input) -> Option<usize> {
    if !input.held("click") {
        return None;
    }
    (0..SCALE.len()).find(|&key| key_rect(key).contains(input.pointer()))
}

impl Piano {
    fn load(ctx: &mut Context) -> Result<Self> {
        // For a sound from a file, use `assets.sound` or `assets.music`.
        let voice = Voice {
            wave: Wave::Triangle,
            from: 262.0,
            decay: 0.7,
            vibrato: 0.15,
            vibrato_rate: 6.0,
            ..Voice::DEFAULT
        };
        Ok(Self {
            note: ctx.assets.synth(&[voice])?,
            held_key: None,
        })
    }
}

impl Game for Piano {
    fn update(&mut self, ctx: &mut Context) {
        let held_key = key_held_by(&ctx.input);
        if let Some(key) = held_key
            && held_key != self.held_key
        {
            // Twelve semitones double the pitch. Panning goes from -1, left, to 1.
            let pitch = (SCALE[key] / 12.0).exp2();
            let pan = key as f32 / 3.5 - 1.0;
            ctx.audio.play(self.note).pitch(pitch).pan(pan);
        }
        self.held_key = held_key;
    }

    fn draw(&self, canvas: &mut Canvas) {
        for key in 0..SCALE.len() {
            let color = if self.held_key == Some(key) {
                Color::hex(0xfca32b)
            } else {
                Color::hex(0xfffaf0)
            };
            canvas.rect(key_rect(key), color);
        }
    }
}

fn main() -> Result<()> {
    App::new("Sound").resolution(320, 180).run(Piano::load)
}
