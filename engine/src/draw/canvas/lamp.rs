//! Lights with shadows and cones.
//!
//! A lamp is a fan of wedges. Each has a list of the edges that can shade it, and each of its
//! pixels works out how much of the lamp those hide.

use super::{
    Canvas,
    instance::{Instance, Shape, Texel},
    state::Source,
    view::zoom_of,
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{Occluder, shader::built_in, shading::Bound},
};
use bytemuck::Zeroable;
use glam::{Affine2, Vec2};
use std::f32::consts::{PI, TAU};

/// As in `lamp.wgsl`.
pub(super) const WEDGES: u32 = 16;
const ALL_WEDGES: u32 = (1 << WEDGES) - 1;
/// Each pixel goes through its wedge's edges, so with many more the GPU could hang.
const MAX_EDGES: usize = 4096;
/// The size of a lamp unless it is given one, as a share of its radius.
const USUAL_SOFTNESS: f32 = 0.03;
/// From a size of this many pixels on, its shadows are soft enough for a coarse light map.
const SOFT_SIZE: f32 = 2.0;
/// This share of a cone is fully lit, and the rest fades out.
const CONE_CORE: f32 = 0.75;

/// An edge that can cast a shadow.
pub(crate) struct Edge {
    /// In pixels from the lamp.
    ends: [Vec2; 2],
    /// A bit for each wedge that its shadow can fall in.
    wedges: u32,
}

/// A light about to be drawn. Chain options; it is drawn when the statement ends.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn draw(world: &mut Canvas, terrain: &Terrain, crates: &[Rect], hero: Vec2, aim: f32) {
///     world.lamp(hero, 160.0, Color::WHITE).cone(aim, 0.5).blocked_by(terrain).blocked_by(crates);
///     world.layer(1).lighting(Color::hex(0x101020));
/// }
/// ```
pub struct Lamp<'c> {
    canvas: Canvas<'c>,
    at: Vec2,
    radius: f32,
    color: Color,
    softness: f32,
    /// Its direction, and how far it spreads to either side.
    cone: Option<(f32, f32)>,
    /// None if it can't be seen.
    to_pixels: Option<Affine2>,
}

impl Canvas<'_> {
    /// A [`light`](Self::light) that can cast shadows, and be a cone. It stays round on a stretched canvas.
    pub fn lamp(&mut self, at: Vec2, radius: f32, color: Color) -> Lamp<'_> {
        self.resources.workspace.edges.clear();
        let lit = Rect::centered(at, Vec2::splat(radius * 2.0));
        let is_seen = radius > 0.0 && lit.size().is_finite() && lit.overlaps(self.visible());
        Lamp {
            to_pixels: is_seen.then(|| self.to_pixels()),
            canvas: self.child(),
            at,
            radius,
            color,
            softness: radius * USUAL_SOFTNESS,
            cone: None,
        }
    }
}

/// The wedges that hold the directions from one angle clockwise to another.
fn wedges_between(from: f32, to: f32) -> u32 {
    let wedge_of = |angle: f32| (angle / TAU * WEDGES as f32).floor() as i32;
    let count = (wedge_of(to) - wedge_of(from) + 1).clamp(0, WEDGES as i32);
    let bits = ((1 << count) - 1) << wedge_of(from).rem_euclid(WEDGES as i32);
    (bits | (bits >> WEDGES)) & ALL_WEDGES
}

/// The wedges in which an edge can hide a part of a lamp of this radius and size.
fn wedges_behind([from, to]: [Vec2; 2], radius: f32, size: f32) -> u32 {
    let along = to - from;
    let nearest = from + along * (-from.dot(along) / along.length_squared()).clamp(0.0, 1.0);
    let distance = nearest.length();
    // Only an edge that faces away from the lamp casts a shadow, so that what is solid is itself lit.
    let faces_away = from.perp_dot(to) > -size * along.length();
    if !(faces_away && distance < radius) {
        return 0;
    }
    if distance <= size {
        return ALL_WEDGES;
    }
    let start = from.to_angle();
    let end = start + from.angle_to(to);
    let penumbra = (size / distance).asin();
    wedges_between(start.min(end) - penumbra, start.max(end) + penumbra)
}

impl Lamp<'_> {
    /// Has this cast shadows, as it is now. It can be called any number of times.
    pub fn blocked_by(&mut self, occluder: &(impl Occluder + ?Sized)) -> &mut Self {
        let Some(to_pixels) = self.to_pixels else {
            return self;
        };
        let at = self.at;
        let near = Rect::centered(at, Vec2::splat(self.radius * 2.0));
        let is_mirrored = to_pixels.matrix2.determinant() < 0.0;
        let edges = &mut self.canvas.resources.workspace.edges;
        occluder.edges(near, &mut |from, to| {
            let ends = if is_mirrored { [to, from] } else { [from, to] };
            edges.push(Edge {
                ends: ends.map(|end| to_pixels.transform_vector2(end - at)),
                wedges: 0,
            });
        });
        self
    }

    /// The radius of what shines. Shadows are softer with a larger one, and hard at 0. The default is
    /// 3 % of the light's radius.
    pub fn softness(&mut self, radius: f32) -> &mut Self {
        self.softness = radius;
        self
    }

    /// Shines only in a direction, in radians clockwise from the right, and `spread` to either side.
    pub fn cone(&mut self, direction: f32, spread: f32) -> &mut Self {
        self.cone = Some((direction, spread));
        self
    }

    /// The cone as the shader reads it, and the wedges that it reaches into.
    fn cone_in(&self, to_pixels: &Affine2) -> Option<([f32; 4], u32)> {
        let Some((direction, spread)) = self
            .cone
            .filter(|&(_, spread)| spread.is_nan() || spread < PI)
        else {
            // No cosine is as low as these.
            return Some(([1.0, 0.0, -3.0, -2.0], ALL_WEDGES));
        };
        let heading = to_pixels
            .transform_vector2(Vec2::from_angle(direction))
            .try_normalize()?;
        let cone = [
            heading.x,
            heading.y,
            spread.cos(),
            (spread * CONE_CORE).cos(),
        ];
        let angle = heading.to_angle();
        (spread > 0.0).then(|| (cone, wedges_between(angle - spread, angle + spread)))
    }

    fn draw(&mut self) -> Option<()> {
        let to_pixels = self.to_pixels?;
        let (cone, lit_wedges) = self.cone_in(&to_pixels)?;
        let center = to_pixels.transform_point2(self.at);
        let radius = self.radius * zoom_of(&to_pixels);
        // With half a pixel, even a hard shadow has no steps.
        let size = (self.softness.min(self.radius) * zoom_of(&to_pixels)).max(0.5);

        if size < SOFT_SIZE {
            self.canvas.keep_lights_sharp();
        }

        // Above the plain lights, so that the two kinds don't split each other's draw call.
        let key = self.canvas.key_for_lights().on(1);
        let list = &mut *self.canvas.list;
        let key = list.with_bound(key, Bound::new(built_in!("lamp"), &[]));
        let key = list.with_look(key, |look| look.source = Source::Lamps);
        let edges = &mut self.canvas.resources.workspace.edges;
        edges.retain_mut(|edge| {
            edge.wedges = wedges_behind(edge.ends, radius, size) & lit_wedges;
            edge.wedges != 0
        });
        if edges.len() > MAX_EDGES {
            list.messages.say(format_args!(
                "A lamp is blocked by more than the limit of {MAX_EDGES} edges, and stays dark."
            ));
            return None;
        }

        let lamp = list.data.len() as u32;
        list.data.extend(bytemuck::cast::<_, [Texel; 2]>([
            [center.x, center.y, radius, size],
            cone,
        ]));
        let mut instance = Instance::zeroed();
        instance.color = self.color.faded(0.5);
        instance.set_shape(Shape::Glow);
        for wedge in (0..WEDGES).filter(|wedge| lit_wedges & (1 << wedge) != 0) {
            let first = list.data.len() as u32;
            let shading = edges.iter().filter(|edge| edge.wedges & (1 << wedge) != 0);
            list.data
                .extend(shading.map(|edge| bytemuck::cast::<_, Texel>(edge.ends)));
            instance.set_places([lamp, first, list.data.len() as u32 - first, wedge]);
            list.push(key, None, instance);
        }
        Some(())
    }
}

impl Drop for Lamp<'_> {
    fn drop(&mut self) {
        self.draw();
    }
}
