//! Turns the crate's objects into the engine's.

use super::{properties, tilesets::Tilesets};
use crate::{
    base::{
        error::Result,
        geometry::{Rect, direction},
    },
    draw::Tile,
    world::map::{Object, ObjectShape, Orientation, layout::Layout, object::rounded_box},
};
use glam::Vec2;
use tiled::{ObjectAlignment as Alignment, ObjectShape as Shape};

/// An object's kind, its size, and its points about its own position.
struct Figure {
    shape: ObjectShape,
    size: Vec2,
    points: Vec<Vec2>,
}

impl Figure {
    fn of(object: &tiled::ObjectData) -> Self {
        match &object.shape {
            Shape::Point(..) => Self::path(ObjectShape::Point, &[(0.0, 0.0)]),
            Shape::Polygon { points } => Self::path(ObjectShape::Polygon, points),
            Shape::Polyline { points } => Self::path(ObjectShape::Polyline, points),
            Shape::Rect { width, height } => {
                Self::boxed(ObjectShape::Rectangle, Vec2::new(*width, *height))
            }
            Shape::Text {
                text,
                width,
                height,
                ..
            } => Self::boxed(ObjectShape::Text(text.clone()), Vec2::new(*width, *height)),
            Shape::Ellipse { width, height } => {
                let size = Vec2::new(*width, *height);
                Self::rounded(ObjectShape::Ellipse, size, size / 2.0)
            }
            Shape::Capsule { width, height } => {
                let radii = Vec2::splat(width.min(*height) / 2.0);
                Self::rounded(ObjectShape::Capsule, Vec2::new(*width, *height), radii)
            }
        }
    }

    fn boxed(shape: ObjectShape, size: Vec2) -> Self {
        let points = Rect::at(Vec2::ZERO, size).corners().into();
        Self {
            shape,
            size,
            points,
        }
    }

    fn rounded(shape: ObjectShape, size: Vec2, radii: Vec2) -> Self {
        let points = rounded_box(size, radii);
        Self {
            shape,
            size,
            points,
        }
    }

    fn path(shape: ObjectShape, points: &[(f32, f32)]) -> Self {
        let points: Vec<_> = points.iter().copied().map(Vec2::from).collect();
        let bounds = Rect::around(points.iter().copied()).unwrap_or_default();
        Self {
            shape,
            size: bounds.size(),
            points,
        }
    }
}

fn placed(points: Vec<Vec2>, at: Vec2, degrees: f32) -> Vec<Vec2> {
    let turn = direction(degrees.to_radians());
    points
        .into_iter()
        .map(|point| at + turn.rotate(point))
        .collect()
}

/// The points of a collision shape drawn on a tile.
pub(super) fn flat_outline(object: &tiled::ObjectData) -> Vec<Vec2> {
    placed(
        Figure::of(object).points,
        Vec2::new(object.x, object.y),
        object.rotation,
    )
}

/// The point of a tile object that its position is, from (0, 0) to (1, 1).
fn anchor(alignment: Alignment, orientation: Orientation) -> Vec2 {
    Vec2::from(match alignment {
        Alignment::TopLeft => (0.0, 0.0),
        Alignment::Top => (0.5, 0.0),
        Alignment::TopRight => (1.0, 0.0),
        Alignment::Left => (0.0, 0.5),
        Alignment::Center => (0.5, 0.5),
        Alignment::Right => (1.0, 0.5),
        Alignment::Unspecified if orientation == Orientation::Isometric => (0.5, 1.0),
        Alignment::BottomLeft | Alignment::Unspecified => (0.0, 1.0),
        Alignment::Bottom => (0.5, 1.0),
        Alignment::BottomRight => (1.0, 1.0),
    })
}

pub(super) fn convert(
    object: &tiled::Object,
    layout: &Layout,
    offset: Vec2,
    tilesets: &mut Tilesets,
) -> Result<Object> {
    let saved_at = Vec2::new(object.x, object.y);
    let at = layout.project(saved_at);
    let Figure {
        mut shape,
        mut size,
        mut points,
    } = Figure::of(object);
    let mut class = object.user_type.clone();
    let mut own = properties(&object.properties);
    if let Some(placed) = object.get_tile() {
        let sprite = tilesets
            .sprites(placed.get_tileset())?
            .get(placed.id())
            .unwrap_or_default();
        let tile = Tile::from(sprite).flipped(placed.flip_h, placed.flip_v, placed.flip_d);
        shape = ObjectShape::Tile(tile);
        size = Vec2::select(size.cmpeq(Vec2::ZERO), sprite.size(), size);
        let anchor = anchor(placed.get_tileset().object_alignment, layout.orientation);
        points = Rect::at(-size * anchor, size).corners().into();
        if let Some(tile) = placed.get_tile() {
            if class.is_empty() {
                class.clone_from(&tile.user_type);
            }
            let mut inherited = properties(&tile.properties);
            inherited.0.append(&mut own.0);
            own = inherited;
        }
    } else if layout.orientation == Orientation::Isometric {
        for point in &mut points {
            *point = layout.project(saved_at + *point) - at;
        }
    }
    Ok(Object {
        id: object.id(),
        name: object.name.clone(),
        class,
        shape,
        outline: placed(points, at + offset, object.rotation),
        size,
        rotation: object.rotation.to_radians(),
        opacity: object.opacity,
        visible: object.visible,
        properties: own,
    })
}
