//! Sprites that fill a rectangle of any size: in nine slices, or repeated.

use super::{
    Canvas, Filter, Vertex,
    mesh::Skin,
    style::{Style, style_options},
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::Sprite,
};
use glam::{Vec2, vec2};

/// A [nine-slice](Canvas::nine_slice) or [repeated](Canvas::repeat) sprite about to be drawn.
/// Chain options; it is drawn when the statement ends.
pub struct Panel<'c> {
    canvas: Canvas<'c>,
    sprite: Sprite,
    rect: Rect,
    at: Vec2,
    /// The top left corner's size and the bottom right one's, unless it repeats.
    corners: Option<[Vec2; 2]>,
    zoom: f32,
    scroll: Vec2,
    style: Style,
}

impl Canvas<'_> {
    /// Stretches a sprite over a rectangle, but for a border of this many of its pixels.
    pub fn nine_slice(&mut self, sprite: Sprite, rect: Rect, border: f32) -> Panel<'_> {
        let mut panel = self.repeat(sprite, rect);
        panel.borders(border, border, border, border);
        panel
    }

    /// Fills a rectangle with copies of a sprite, from its top left. Any number costs the same.
    pub fn repeat(&mut self, sprite: Sprite, rect: Rect) -> Panel<'_> {
        Panel {
            style: Style::new(Color::WHITE, self.current_layer()),
            canvas: self.child(),
            sprite,
            rect,
            at: rect.center(),
            corners: None,
            zoom: 1.0,
            scroll: Vec2::ZERO,
        }
    }
}

/// Two borders that are shrunk alike where they don't fit into a size.
fn fitted([first, last]: [Vec2; 2], size: Vec2) -> [Vec2; 2] {
    let share = (size / (first + last).max(Vec2::splat(f32::MIN_POSITIVE))).min(Vec2::ONE);
    [first * share, last * share]
}

impl Panel<'_> {
    style_options!();

    /// Gives each side of a nine-slice a border of its own.
    pub fn borders(&mut self, left: f32, top: f32, right: f32, bottom: f32) -> &mut Self {
        self.corners = Some([vec2(left, top), vec2(right, bottom)]);
        self
    }

    /// Enlarges the borders or the copies, and leaves the rectangle as it is.
    pub fn zoom(&mut self, factor: f32) -> &mut Self {
        self.zoom = factor;
        self
    }

    /// Moves the copies within the rectangle, as for a sky or a conveyor belt.
    pub fn scroll(&mut self, by: Vec2) -> &mut Self {
        self.scroll = by;
        self
    }

    fn draw_slices(&mut self, size: Vec2, corners: [Vec2; 2]) {
        let Rect { min, max } = self.rect;
        let corners = fitted(corners, size);
        let [first, last] = fitted(corners.map(|corner| corner * self.zoom), self.rect.size());
        let places = [min, min + first, max - last, max];
        let uvs = [
            Vec2::ZERO,
            corners[0] / size,
            1.0 - corners[1] / size,
            Vec2::ONE,
        ];
        let vertices: [Vertex; 16] = std::array::from_fn(|index| {
            let column = index % 4;
            let row = index / 4;
            Vertex::textured(
                vec2(places[column].x, places[row].y),
                vec2(uvs[column].x, uvs[row].y),
            )
        });
        let slices = [0, 1, 2, 4, 5, 6, 8, 9, 10].map(|corner| {
            [
                [corner, corner + 1, corner + 4],
                [corner + 1, corner + 4, corner + 5],
            ]
        });
        self.canvas.put_mesh(
            &self.style,
            Skin::Picture(self.sprite),
            &vertices,
            slices.as_flattened(),
            true,
        );
    }

    fn draw_copies(&mut self, size: Vec2) {
        let copy = size * self.zoom;
        let mut rect = self.rect;
        let mut scroll = self.scroll.rem_euclid(copy);
        if self.canvas.state().look.filter == Filter::Nearest {
            // So that the copies keep to whole pixels as the corners do.
            let view = self.canvas.view;
            let rounded = |length: Vec2| (length * view.scale).round() / view.scale;
            scroll = rounded(scroll);
            rect.max = rect.min + rounded(rect.size());
        }
        let vertices = rect
            .corners()
            .map(|at| Vertex::textured(at, (at - rect.min - scroll) / copy));
        self.canvas.put_mesh(
            &self.style,
            Skin::Repeated(self.sprite),
            &vertices,
            &[[0, 1, 2], [0, 2, 3]],
            true,
        );
    }
}

impl Drop for Panel<'_> {
    fn drop(&mut self) {
        let size = self.canvas.sprite_size(self.sprite);
        let is_positive = |size: Vec2| size.cmpgt(Vec2::ZERO).all() && size.is_finite();
        if !is_positive(size * self.zoom)
            || !is_positive(self.rect.size())
            || !self.scroll.is_finite()
        {
            return;
        }
        match self.corners {
            Some(corners) if corners.iter().all(|corner| corner.cmpge(Vec2::ZERO).all()) => {
                self.draw_slices(size, corners);
            }
            Some(_) => {}
            None => self.draw_copies(size),
        }
    }
}
