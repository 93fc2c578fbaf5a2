//! What only some instances need on their way into the list: a warp, a texture or a shader.

use super::{
    instance::{Fill, Instance, MeshVertex},
    list::DrawList,
    state::{Key, Source, Warp},
};
use crate::{
    base::color::Color,
    draw::{
        Resources, Shading,
        atlas::{Atlas, Region},
        shader::Purpose,
        shading::Bound,
    },
};
use glam::{Vec2, vec2};

/// A quad's corners, in the order in which its two triangles take them.
pub(super) const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

impl DrawList {
    /// Adds a sprite or shape that is in its view's pixels.
    pub(super) fn push_quad(
        &mut self,
        atlas: &Atlas,
        key: Key,
        depth: Option<f32>,
        sprite: u32,
        mut instance: Instance,
    ) {
        let [_, _, width, height] = instance.texels;
        let mut size = vec2(width.into(), height.into());
        if size == Vec2::ONE {
            size = instance.half.abs() * 2.0;
        }
        let key = self.key_to_show(atlas, key, sprite, &mut instance);
        if !self.push_trimmed(atlas, key, depth, sprite, instance) {
            self.push_warped(key, depth, instance, self.margin_of(key) / size);
        }
    }

    /// The same, where the key says what it shows already. Its shader's margin is a share of its size.
    #[inline]
    pub(super) fn push_warped(
        &mut self,
        key: Key,
        depth: Option<f32>,
        mut instance: Instance,
        margin: Vec2,
    ) {
        if let Some(warp) = self.state(key).warp {
            self.warp(&mut instance, &warp, margin);
        }
        self.push(key, depth, instance);
    }

    /// The key to draw an instance of this sprite with, which is another if it has its own texture.
    #[inline]
    pub(super) fn key_to_show(
        &mut self,
        atlas: &Atlas,
        key: Key,
        sprite: u32,
        instance: &mut Instance,
    ) -> Key {
        if let Some(sources) = &mut self.sources {
            sources.note(atlas, sprite, instance);
        }
        if instance.page() == Region::OWN_TEXTURE
            && let Some(image) = atlas.image(sprite)
        {
            return self.with_look(key, |look| look.source = Source::Image(image.whole()));
        }
        key
    }

    /// How many of a sprite's own pixels its shader draws beyond it.
    #[inline]
    pub(super) fn margin_of(&self, key: Key) -> f32 {
        let shading = self.state(key).look.shading;
        shading.map_or(0.0, |index| self.shadings[index].margin)
    }

    fn warp(&mut self, instance: &mut Instance, warp: &Warp, margin: Vec2) {
        instance.center = warp.matrix.transform_point2(instance.center);
        if let Some(turn) = warp.turn {
            instance.set_angle(instance.angle() + turn);
            return;
        }
        let heading = Vec2::from_angle(instance.angle());
        let across = warp.matrix.transform_vector2(heading * instance.half.x);
        let down = warp
            .matrix
            .transform_vector2(heading.perp() * instance.half.y);
        let is_square = across.dot(down).abs() <= across.perp_dot(down).abs() * 1e-4;
        if is_square {
            set_axes(instance, across, down);
        } else if instance.is_round() {
            // A skewed circle is an ellipse, whose axes are at right angles again.
            let twice = vec2(
                across.length_squared() - down.length_squared(),
                2.0 * across.dot(down),
            );
            let Vec2 { x: cos, y: sin } = Vec2::from_angle(twice.to_angle() / 2.0);
            set_axes(
                instance,
                across * cos + down * sin,
                down * cos - across * sin,
            );
        } else {
            let vertices = CORNERS.map(|corner| {
                let corner = corner + (corner * 2.0 - 1.0) * margin;
                let side = corner * 2.0 - 1.0;
                let at = instance.center + across * side.x + down * side.y;
                MeshVertex::new(at, corner, Color::WHITE)
            });
            let first = self.add_vertices(&vertices);
            instance.make_mesh(Fill::Picture);
            instance.set_places([0, 1, 2, 3].map(|index| first + index * MeshVertex::TEXELS));
        }
    }

    pub(super) fn with_bound(&mut self, key: Key, bound: Bound) -> Key {
        let shading = self.add_shading(bound);
        self.with_look(key, |look| look.shading = Some(shading))
    }

    /// If the shader doesn't suit, it says why, and the key stays as it is.
    pub(super) fn with_shader(
        &mut self,
        key: Key,
        resources: &Resources,
        shading: &Shading,
    ) -> Key {
        match resources.shaders.bind(shading, Purpose::Paint, &[]) {
            Ok(bound) => self.with_bound(key, bound),
            Err(error) => {
                self.messages.say(error);
                key
            }
        }
    }
}

/// Makes a quad reach from its centre along two vectors that are at right angles.
fn set_axes(instance: &mut Instance, across: Vec2, down: Vec2) {
    // Mirrored left to right is upright still, which half a turn isn't.
    let heading = across.normalize_or(Vec2::X) * across.x.signum();
    instance.half = vec2(across.dot(heading), down.dot(heading.perp()));
    instance.set_angle(heading.to_angle());
}
