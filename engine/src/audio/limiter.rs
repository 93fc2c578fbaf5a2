//! Keeps the mix from clipping, however many sounds play at once.

use kira::{
    Frame,
    effect::{Effect, EffectBuilder},
    info::Info,
};

const CEILING: f32 = 0.89;
/// Seconds for the gain to come most of the way back.
const RELEASE: f32 = 0.25;

pub(super) struct Limiter {
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { gain: 1.0 }
    }
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        for frame in frames {
            let recovered = self.gain + (1.0 - self.gain) * dt as f32 / RELEASE;
            let peak = frame.left.abs().max(frame.right.abs());
            self.gain = recovered.min(CEILING / peak);
            *frame *= self.gain;
        }
    }
}
