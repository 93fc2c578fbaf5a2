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
fn shape_of(object: &tiled::ObjectData) -> (ObjectShape, Vec2, Vec<Vec2>) {
    let boxed = |shape, width, height, radii: Option<Vec2>| {
        let size = Vec2::new(width, height);
        (
            shape,
            size,
            radii.map_or(Rect::at(Vec2::ZERO, size).corners().into(), |radii| {
                rounded_box(size, radii)
            }),
        )
    };
    let path = |shape, points: &[(f32, f32)]| {
        let points: Vec<_> = points.iter().copied().map(Vec2::from).collect();
        (
            shape,
            Rect::around(points.iter().copied())
                .unwrap_or_default()
                .size(),
            points,
        )
    };
    match object.shape {
        Shape::Point(..) => path(ObjectShape::Point, &[(0.0, 0.0)]),
        Shape::Rect { width, height } => boxed(ObjectShape::Rectangle, width, height, None),
        Shape::Ellipse { width, height } => boxed(
            ObjectShape::Ellipse,
            width,
            height,
            Some(Vec2::new(width, height) / 2.0),
        ),
        Shape::Capsule { width, height } => boxed(
            ObjectShape::Capsule,
            width,
            height,
            Some(Vec2::splat(width.min(height) / 2.0)),
        ),
        Shape::Text {
            ref text,
            width,
            height,
            ..
        } => boxed(ObjectShape::Text(text.clone()), width, height, None),
        Shape::Polygon { ref points } => path(ObjectShape::Polygon, points),
        Shape::Polyline { ref points } => path(ObjectShape::Polyline, points),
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
        shape_of(object).2,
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
    let (mut shape, mut size, mut points) = shape_of(object);
    let (mut class, mut own) = (object.user_type.clone(), properties(&object.properties));
    if let Some(placed) = object.get_tile() {
        let sprite = tilesets
            .sprites(placed.get_tileset())?
            .get(placed.id())
            .unwrap_or_default();
        shape = ObjectShape::Tile(Tile::from(sprite).flipped(
            placed.flip_h,
            placed.flip_v,
            placed.flip_d,
        ));
        size = Vec2::select(size.cmpeq(Vec2::ZERO), sprite.size(), size);
        points = Rect::at(
            -size * anchor(placed.get_tileset().object_alignment, layout.orientation),
            size,
        )
        .corners()
        .into();
        if let Some(tile) = placed.get_tile() {
            if class.is_empty() {
                class.clone_from(&tile.user_type);
            }
            let mut inherited = properties(&tile.properties);
            inherited.0.append(&mut own.0);
            own = inherited;
        }
    } else if layout.orientation == Orientation::Isometric {
        points
            .iter_mut()
            .for_each(|point| *point = layout.project(saved_at + *point) - at);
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
