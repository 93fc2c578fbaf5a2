//! Triangles with a colour and a place in a picture at each corner.

use super::{
    Canvas, Filter,
    instance::{Fill, Instance, MeshVertex},
    list::DrawList,
    state::Key,
    style::{Style, style_options},
    view::{bounds_after, is_upright, whole_pixel},
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{Sprite, figures::bounds_of},
};
use glam::{Affine2, Vec2};

/// A corner of a [mesh](Canvas::mesh).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub at: Vec2,
    /// Its place in the mesh's texture: (0, 0) is the top left, (1, 1) the bottom right.
    pub uv: Vec2,
    /// Multiplies the texture, and blends into the other corners'.
    pub color: Color,
}

impl Vertex {
    /// For a mesh with no texture.
    pub const fn colored(at: Vec2, color: Color) -> Self {
        Self {
            at,
            uv: Vec2::ZERO,
            color,
        }
    }

    /// For a mesh that shows its texture as it is.
    pub const fn textured(at: Vec2, uv: Vec2) -> Self {
        Self {
            at,
            uv,
            color: Color::WHITE,
        }
    }
}

/// What triangles are covered with.
#[derive(Clone, Copy)]
pub(super) enum Skin {
    Picture(Sprite),
    Repeated(Sprite),
    /// From the style's colour to this one.
    Gradient(Fill, Color),
}

/// Adds the triangles of vertices that are in the list already.
pub(super) struct Triangles<'l> {
    list: &'l mut DrawList,
    key: Key,
    depth: Option<f32>,
    instance: Instance,
    first_vertex: u32,
}

/// Two triangles that share a side, in the order of a quad's corners.
fn as_quad(first: [u32; 3], second: [u32; 3]) -> Option<[u32; 4]> {
    // As a strip and a fan have them.
    match (first, second) {
        ([a, b, c], [e, f, d]) if [e, f] == [c, b] => return Some([a, b, c, d]),
        ([a, b, c], [e, d, f]) if [e, f] == [b, c] => return Some([a, b, c, d]),
        _ => {}
    }
    let own = first.iter().position(|corner| !second.contains(corner))?;
    let [a, b, c] = [0, 1, 2].map(|step| first[(own + step) % 3]);
    let d = second.into_iter().find(|corner| ![b, c].contains(corner))?;
    (b != c && second.contains(&b) && second.contains(&c)).then_some([a, b, c, d])
}

impl Triangles<'_> {
    #[inline]
    pub fn add_vertex(&mut self, vertex: MeshVertex) {
        self.list.add_vertices(&[vertex]);
    }

    /// The first three corners make one triangle, and the last three another.
    #[inline]
    pub fn add_quad(&mut self, corners: [u32; 4]) {
        // A copy stays in registers. Reading back what was just written in parts would stall.
        let mut instance = self.instance;
        instance.set_places(corners.map(|corner| self.first_vertex + corner * MeshVertex::TEXELS));
        self.list.push(self.key, self.depth, instance);
    }

    pub fn add_all(&mut self, triangles: &[[u32; 3]]) {
        let mut rest = triangles;
        while let [first, others @ ..] = rest {
            rest = others;
            if let [second, others @ ..] = rest
                && let Some(quad) = as_quad(*first, *second)
            {
                self.add_quad(quad);
                rest = others;
            } else {
                self.add_quad([first[0], first[1], first[2], first[2]]);
            }
        }
    }
}

impl Canvas<'_> {
    /// From this canvas's units to pixels, for what fills `whole`, unless that is out of sight.
    pub(super) fn placing(&self, style: &Style, whole: Rect, margin: f32) -> Option<Affine2> {
        let at = whole.center();
        let styled = style.transform(at, whole.moved(-at)) * Affine2::from_translation(-at);
        let to_pixels = self.to_pixels() * styled;
        let bounds = bounds_after(&to_pixels, whole.grown(margin)).grown(2.0);
        let is_seen = bounds.overlaps(self.open_area().rect(Vec2::ONE));
        (is_seen && bounds.size().is_finite() && to_pixels.inverse().is_finite())
            .then_some(to_pixels)
    }

    pub(super) fn triangles(&mut self, style: &Style, skin: Skin) -> Triangles<'_> {
        let (sprite, fill) = match skin {
            Skin::Picture(sprite) => (sprite, Fill::Picture),
            Skin::Repeated(sprite) => (sprite, Fill::Repeated),
            Skin::Gradient(fill, _) => (Sprite::WHITE, fill),
        };
        let atlas = &self.resources.atlas;
        let mut instance = Instance::of(atlas.region(sprite.id));
        instance.make_mesh(fill);
        style.color(&mut instance);
        if let Skin::Gradient(_, last) = skin {
            instance.texels = bytemuck::cast([style.color, last]);
            instance.color = Color::WHITE.faded(style.opacity);
        }
        Triangles {
            key: self
                .list
                .key_to_show(atlas, self.key.on(style.layer), sprite.id, &mut instance),
            depth: style.depth,
            instance,
            first_vertex: self.list.data.len() as u32,
            list: self.list,
        }
    }

    /// Draws triangles whose indices are sound. As pixel art, they can keep to whole pixels.
    pub(super) fn put_mesh(
        &mut self,
        style: &Style,
        skin: Skin,
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
        is_art: bool,
    ) {
        let whole = bounds_of(vertices.iter().map(|vertex| vertex.at));
        let Some(to_pixels) = whole.and_then(|whole| self.placing(style, whole, 0.0)) else {
            return;
        };
        let snaps = is_art && self.state().look.filter == Filter::Nearest && is_upright(&to_pixels);
        let mut output = self.triangles(style, skin);
        for vertex in vertices {
            let at = to_pixels.transform_point2(vertex.at);
            let at = if snaps { whole_pixel(at) } else { at };
            output.add_vertex(MeshVertex::new(at, vertex.uv, vertex.color));
        }
        output.add_all(triangles);
    }

    /// Triangles, each given by three indices into the vertices. They sort among sprites, and
    /// share their draw call.
    ///
    /// ```
    /// # use shortfuse::prelude::*;
    /// fn draw(canvas: &mut Canvas, flag: Sprite, wave: f32) {
    ///     let corners = [
    ///         Vertex::textured(vec2(10.0, 10.0), vec2(0.0, 0.0)),
    ///         Vertex::textured(vec2(50.0, 10.0 + wave), vec2(1.0, 0.0)),
    ///         Vertex::textured(vec2(50.0, 30.0 + wave), vec2(1.0, 1.0)),
    ///         Vertex::textured(vec2(10.0, 30.0), vec2(0.0, 1.0)),
    ///     ];
    ///     canvas.mesh(&corners, &[0, 1, 2, 0, 2, 3]).texture(flag);
    /// }
    /// ```
    pub fn mesh<'c>(&'c mut self, vertices: &'c [Vertex], indices: &'c [u32]) -> Mesh<'c> {
        Mesh {
            at: Rect::around(vertices.iter().map(|vertex| vertex.at))
                .unwrap_or_default()
                .center(),
            style: Style::new(Color::WHITE, self.current_layer()),
            skin: Skin::Picture(Sprite::WHITE),
            canvas: self.child(),
            vertices,
            indices,
        }
    }
}

/// A mesh about to be drawn. Chain options; it is drawn when the statement ends. Its position is
/// the middle of its vertices.
pub struct Mesh<'c> {
    canvas: Canvas<'c>,
    vertices: &'c [Vertex],
    indices: &'c [u32],
    at: Vec2,
    skin: Skin,
    style: Style,
}

impl Mesh<'_> {
    style_options!();

    /// Covers it with a sprite, by its vertices' `uv`.
    pub fn texture(&mut self, sprite: Sprite) -> &mut Self {
        self.skin = Skin::Picture(sprite);
        self
    }

    /// The same, where the sprite repeats past 0 and 1.
    pub fn repeat(&mut self, sprite: Sprite) -> &mut Self {
        self.skin = Skin::Repeated(sprite);
        self
    }
}

impl Drop for Mesh<'_> {
    fn drop(&mut self) {
        let (triangles, left_over) = self.indices.as_chunks();
        let count = self.vertices.len();
        let messages = &self.canvas.list.messages;
        if let Some(index) = self.indices.iter().find(|&&index| index as usize >= count) {
            messages.say(format_args!(
                "A mesh has the index {index}, and only {count} vertices."
            ));
        } else if left_over.is_empty() {
            self.canvas
                .put_mesh(&self.style, self.skin, self.vertices, triangles, false);
        } else {
            messages.say(format_args!(
                "A mesh has {} indices, and needs three for each triangle.",
                self.indices.len()
            ));
        }
    }
}
