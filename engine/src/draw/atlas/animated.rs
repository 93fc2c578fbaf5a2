//! Tiles that show other tiles in turn.

use super::{Atlas, slot_of};

struct AnimationFrame {
    sprite: u32,
    ends_at_ms: u64,
}

pub(super) struct Animated {
    pub sprite: u32,
    /// Never empty.
    frames: Vec<AnimationFrame>,
}

impl Animated {
    /// The sprite that it shows at this time. One with no length stays on its first frame.
    fn sprite_at(&self, milliseconds: u64) -> u32 {
        let length = self.frames[self.frames.len() - 1].ends_at_ms;
        let time = milliseconds.checked_rem(length).unwrap_or(0);
        let frame = self.frames.iter().find(|frame| time < frame.ends_at_ms);
        frame.unwrap_or(&self.frames[0]).sprite
    }
}

impl Atlas {
    /// Makes a sprite show other sprites in turn, each for its milliseconds.
    #[cfg(feature = "tiled")]
    pub fn animate(&mut self, sprite: u32, frames: impl Iterator<Item = (u32, u32)>) {
        let mut ends_at_ms = 0;
        let mut timed = Vec::new();
        for (shown, milliseconds) in frames {
            ends_at_ms += u64::from(milliseconds);
            timed.push(AnimationFrame {
                sprite: shown,
                ends_at_ms,
            });
        }
        self.animated.retain(|animated| animated.sprite != sprite);
        if !timed.is_empty() {
            self.animated.push(Animated {
                sprite,
                frames: timed,
            });
        }
    }

    pub fn show_time(&mut self, milliseconds: u64) {
        for animated in &self.animated {
            let mut region = self.own_region(animated.sprite_at(milliseconds));
            let shown = &mut self.regions[slot_of(animated.sprite)];
            region.generation = shown.generation;
            if *shown != region {
                *shown = region;
                self.regions_revision += 1;
            }
        }
    }
}
