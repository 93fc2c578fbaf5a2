//! Notices when a window's picture has stopped changing, so that the GPU can rest.

use super::plan::{Plan, Work};
use crate::draw::{canvas::list::DrawList, shader::Shaders};
use rustc_hash::FxHasher;
use std::{
    hash::{Hash, Hasher},
    time::Duration,
};
use web_time::Instant;

/// Reading a large frame takes a while, so a picture that moves is looked at only this often.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A still picture is drawn again this often, in case the window system has lost it.
const DRAW_EVERY: Duration = Duration::from_secs(1);

/// A frame that was drawn.
#[derive(Clone, Copy)]
struct Drawn {
    fingerprint: u64,
    at: Instant,
}

#[derive(Default)]
pub(crate) struct Stillness {
    /// Only a window that no one measures may leave frames out.
    pub is_allowed: bool,
    looked_at: Option<Drawn>,
    /// Whether that is the frame on the screen, and was the same as the one looked at before it.
    is_still: bool,
    has_skipped: bool,
}

/// All that decides a frame's pixels, besides what its textures hold. None if it runs a game's own code.
fn fingerprint(plan: &Plan, list: &DrawList, shaders: &Shaders) -> Option<u64> {
    let hasher = &mut FxHasher::default();
    for pass in &plan.passes {
        (pass.first_call, pass.clear).hash(hasher);
    }
    for call in &plan.calls {
        let Work::Draw(draw) = &call.work else {
            return None;
        };
        let source = draw.program.shader.and_then(|it| shaders.loaded(it));
        source.map(|source| source.revision).hash(hasher);
        (call.clip.min, call.clip.max, draw).hash(hasher);
    }
    hasher.write(bytemuck::cast_slice(&plan.uniforms));
    hasher.write(bytemuck::cast_slice(&list.data));
    for layer in &list.layers {
        hasher.write(bytemuck::cast_slice(&layer.instances));
    }
    Some(hasher.finish())
}

impl Stillness {
    /// Has the next frame drawn, whatever it is.
    pub fn wake(&mut self) {
        self.is_still = false;
        self.has_skipped = false;
    }

    /// Whether the latest frame was left out, as the screen shows it already.
    pub fn has_skipped(&self) -> bool {
        self.has_skipped
    }

    /// Whether to leave out a frame that changes no texture.
    pub(super) fn skips(&mut self, plan: &Plan, list: &DrawList, shaders: &Shaders) -> bool {
        let was_still = self.is_still;
        self.wake();
        if !self.is_allowed {
            return false;
        }
        let now = Instant::now();
        let age = self.looked_at.map_or(Duration::MAX, |drawn| now - drawn.at);
        if !was_still && age < LOOK_EVERY {
            return false;
        }
        let Some(fingerprint) = fingerprint(plan, list, shaders) else {
            return false;
        };
        self.is_still = self
            .looked_at
            .is_some_and(|drawn| drawn.fingerprint == fingerprint);
        self.has_skipped = was_still && self.is_still && age < DRAW_EVERY;
        if !self.has_skipped {
            self.looked_at = Some(Drawn {
                fingerprint,
                at: now,
            });
        }
        self.has_skipped
    }
}
