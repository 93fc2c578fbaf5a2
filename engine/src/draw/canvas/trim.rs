//! Draws only a part of a sprite, so that each of its pixels is as the whole would have had it.

use super::{
    Filter, instance::Instance, layer::Backdrop, list::DrawList, state::Key, view::whole_pixel,
};
use crate::{base::geometry::Area, draw::atlas::Atlas};
use glam::{IVec2, Vec2};

/// Smooth art keeps so many clear texels round it, which is as far as its filter reaches down to half size.
const SMOOTH_MARGIN: i32 = 4;
const SMALLEST_SMOOTH_SCALE: f32 = 0.5;
/// Only so many of a layer's sprites are cut up, which takes microseconds each.
const MAX_BACKDROPS: usize = 64;
/// So far from the origin, floats still tell quarters of a pixel apart.
const MAX_PIXELS: f32 = 1e6;

impl Instance {
    pub(super) fn texel_size(&self) -> IVec2 {
        IVec2::new(self.texels[2].into(), self.texels[3].into())
    }

    /// Pixels to a texel, which is negative where flipped.
    pub(super) fn scale(&self) -> Vec2 {
        self.half * 2.0 / self.texel_size().as_vec2()
    }

    /// Moves it to where the GPU would draw it, if it is upright and its texels are whole pixels.
    /// Other pixel art would round its parts differently.
    fn snap(&mut self) -> bool {
        let half = self.scale().round() * self.texel_size().as_vec2() / 2.0;
        let is_whole = self.angle() == 0.0
            && half.abs_diff_eq(self.half, 1e-4)
            && (1.0..MAX_PIXELS).contains(&half.abs().min_element())
            && half.abs().max_element() < MAX_PIXELS;
        if is_whole {
            self.center = whole_pixel(self.center - half.abs()) + half.abs();
            self.half = half;
        }
        is_whole
    }

    /// These texels of it, where they are.
    pub(super) fn part(mut self, part: Area) -> Self {
        let scale = self.scale();
        let off_middle = (part.min + part.max - self.texel_size()).as_vec2() / 2.0 * scale;
        self.center += match self.angle() {
            0.0 => off_middle,
            angle => Vec2::from_angle(angle).rotate(off_middle),
        };
        self.half = part.size().as_vec2() * scale / 2.0;
        self.texels = [
            self.texels[0] + part.min.x as u16,
            self.texels[1] + part.min.y as u16,
            part.size().x as u16,
            part.size().y as u16,
        ];
        self
    }
}

impl DrawList {
    /// Adds a sprite without its clear margin, or as a backdrop that is cut up when the frame is
    /// whole. False if it must be drawn as it is.
    pub(super) fn push_trimmed(
        &mut self,
        atlas: &Atlas,
        key: Key,
        depth: Option<f32>,
        sprite: u32,
        mut instance: Instance,
    ) -> bool {
        let state = self.state(key);
        // A shader can paint where the sprite is clear, and a batch outlasts a change of its pixels.
        let is_plain =
            state.warp.is_none() && state.look.shading.is_none() && self.sources.is_none();
        let is_cropped = instance.texels != atlas.region(sprite).texels;
        let Some(ink) = atlas.ink(sprite).filter(|_| is_plain && !is_cropped) else {
            return false;
        };
        let mut part = ink.bounds;
        if state.look.filter == Filter::Linear {
            if instance.scale().abs().min_element() < SMALLEST_SMOOTH_SCALE {
                return false;
            }
            part.min = (part.min - SMOOTH_MARGIN).max(IVec2::ZERO);
            part.max = (part.max + SMOOTH_MARGIN).min(instance.texel_size());
        } else if !instance.snap() {
            return false;
        } else if ink.is_backdrop && depth.is_none() {
            let layer = self.layer_for(key);
            if layer.backdrops.len() < MAX_BACKDROPS {
                layer.backdrops.push(Backdrop {
                    index: layer.instances.len(),
                    sprite,
                    state: key.state(),
                });
                layer.instances.push(instance);
                return true;
            }
        }
        self.push(key, depth, instance.part(part));
        true
    }
}
