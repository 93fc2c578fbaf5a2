//! How sounds in the world reach the ears.

use glam::Vec2;

/// Within this share of the reach, a sound is at its full volume.
const NEAR: f32 = 0.375;
/// All in one ear is tiring in headphones.
const WIDEST_PAN: f32 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Listener {
    pub at: Vec2,
    pub reach: f32,
}

impl Listener {
    /// One in the middle of a screen, who hears all that is on it in full.
    pub fn of_screen(size: Vec2) -> Self {
        Self {
            at: size / 2.0,
            reach: size.length() / 2.0 / NEAR,
        }
    }

    pub fn gain(self, place: Vec2) -> f32 {
        let far = place.distance(self.at) / self.reach;
        ((1.0 - far) / (1.0 - NEAR)).clamp(0.0, 1.0)
    }

    pub fn pan(self, place: Vec2) -> f32 {
        ((place.x - self.at.x) / (self.reach / 2.0)).clamp(-WIDEST_PAN, WIDEST_PAN)
    }
}
