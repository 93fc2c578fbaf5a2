//! Works out where instances lie, and how many pixels they will shade.

use super::{
    instance::{Instance, Shape},
    lamp::WEDGES,
    list::DrawList,
};
use crate::base::geometry::Rect;
use glam::{Affine2, Vec2, vec2};
use std::f32::consts::TAU;

/// The pixels of a quad's two triangles. Where the clip cuts one that is turned, it is a guess.
pub(crate) fn quad_pixels([a, b, c, d]: [Vec2; 4], clip: Rect) -> f32 {
    let area = ((b - a).perp_dot(c - a).abs() + (b - d).perp_dot(c - d).abs()) / 2.0;
    let min = a.min(b).min(c).min(d);
    let max = a.max(b).max(c).max(d);
    let inside = (max.min(clip.max) - min.max(clip.min)).max(Vec2::ZERO);
    // `max` also turns NaN into 0.
    (area * inside.element_product() / (max - min).element_product()).max(0.0)
}

impl DrawList {
    /// The pixels of these instances, judged by at most so many of them.
    pub fn pixels_of(
        &self,
        instances: &[Instance],
        are_lamps: bool,
        to_pixels: Affine2,
        clip: Rect,
        samples: usize,
    ) -> f32 {
        if samples == 0 {
            return 0.0;
        }
        let stride = instances.len().div_ceil(samples).max(1);
        let sampled = instances.iter().skip(stride / 2).step_by(stride);
        let weight = instances.len() as f32 / sampled.len().max(1) as f32;
        let mut pixels = 0.0;
        for instance in sampled {
            let corners = if are_lamps {
                self.wedge_corners(instance)
            } else {
                self.corners(instance)
            };
            pixels += quad_pixels(corners.map(|at| to_pixels.transform_point2(at)), clip);
        }
        pixels * weight
    }

    fn floats_at(&self, place: u32) -> [f32; 4] {
        bytemuck::cast(self.data[place as usize])
    }

    /// In the order in which its two triangles take them.
    pub(super) fn corners(&self, instance: &Instance) -> [Vec2; 4] {
        if instance.is(Shape::Mesh) {
            return instance
                .places()
                .map(|place| Vec2::from_slice(&self.floats_at(place)));
        }
        let angle = instance.angle();
        let heading = if angle == 0.0 {
            Vec2::X
        } else {
            vec2(angle.cos(), angle.sin())
        };
        let across = heading * instance.half.x;
        let down = heading.perp() * instance.half.y;
        [-across - down, across - down, down - across, across + down]
            .map(|out| instance.center + out)
    }

    /// As `lamp.wgsl` places them.
    fn wedge_corners(&self, instance: &Instance) -> [Vec2; 4] {
        const ANGLE: f32 = TAU / WEDGES as f32;
        let [lamp, _, _, wedge] = instance.places();
        let [x, y, radius, _] = self.floats_at(lamp);
        let reach = radius / (ANGLE / 2.0).cos();
        let tip = |wedge: u32| vec2(x, y) + Vec2::from_angle(wedge as f32 * ANGLE) * reach;
        let last = tip(wedge + 1);
        [vec2(x, y), tip(wedge), last, last]
    }
}
