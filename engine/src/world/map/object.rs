//! A map's objects and custom properties.

use super::same_name;
use crate::{
    base::{
        color::Color,
        geometry::{Rect, direction},
    },
    draw::Tile,
};
use glam::Vec2;
use std::{collections::BTreeMap, f32::consts::TAU, fmt};

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// A colour.
    Color(Color),
    /// Text, or an enum's value.
    Text(String),
    /// A path that [`Assets`](crate::Assets) can load.
    File(String),
    /// The id of an object.
    Object(u32),
    /// Several values.
    List(Vec<Property>),
    /// The members of a class that are set.
    Class(Properties),
}

/// Custom properties by name. Looking one up ignores letter case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub BTreeMap<String, Property>);

impl Properties {
    /// The property of this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        if let Some(exact) = self.0.get(name) {
            return Some(exact);
        }
        let (_, value) = self.0.iter().find(|(key, _)| same_name(key, name))?;
        Some(value)
    }

    /// The property, if it is text or a path.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) | Property::File(text) = self.get(name)? {
            Some(text)
        } else {
            None
        }
    }

    /// The property, if it is a number, or text that spells one: Tiled's default type is text.
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Int(whole) => Some(*whole as f32),
            Property::Float(number) => Some(*number),
            Property::Text(text) => text
                .trim()
                .parse()
                .ok()
                .filter(|number: &f32| number.is_finite()),
            _ => None,
        }
    }

    /// The property, if it is true or false.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Property::Bool(truth) = self.get(name)? {
            Some(*truth)
        } else {
            None
        }
    }

    /// The property, if it is a colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Property::Color(color) = self.get(name)? {
            Some(*color)
        } else {
            None
        }
    }
}

/// What kind of thing an [`Object`] is. [`Object::outline`] gives its points.
#[derive(Clone, Debug, PartialEq)]
pub enum ObjectShape {
    /// A point.
    Point,
    /// A rectangle.
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A closed outline.
    Polygon,
    /// An open path.
    Polyline,
    /// A box of text.
    Text(String),
    /// A tile, stretched to the object's size.
    Tile(Tile),
}

/// An object placed in Tiled, with what it inherits from its template and tile.
#[derive(Clone, Debug)]
pub struct Object {
    /// Its id in the map.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, which older versions of Tiled call its type.
    pub class: String,
    /// What kind of thing it is.
    pub shape: ObjectShape,
    /// Its corners or path in the map's pixels, with rotation and its layer's offset applied.
    /// A rectangle, text or tile has four, clockwise from its own top left.
    pub outline: Vec<Vec2>,
    /// Its width and height before rotation.
    pub size: Vec2,
    /// Radians clockwise.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether its tile is drawn with the map.
    pub visible: bool,
    /// Its custom properties.
    pub properties: Properties,
}

impl Object {
    /// Whether it has this class, in any letter case and ignoring outer spaces.
    pub fn is(&self, class: &str) -> bool {
        same_name(&self.class, class)
    }

    /// The upright rectangle round it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.outline.iter().copied()).unwrap_or_default()
    }

    /// Its middle, whatever its shape and wherever Tiled anchors it.
    pub fn center(&self) -> Vec2 {
        self.bounds().center()
    }
}

impl fmt::Display for Object {
    /// Names it so that a person can find it in Tiled.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "object {}", self.id)?;
        if !self.name.is_empty() {
            write!(f, " \"{}\"", self.name)?;
        }
        write!(f, " at ({}, {})", self.center().x, self.center().y)
    }
}

/// The outline of a box of this size at the origin, with its corners rounded by these radii.
#[cfg_attr(not(feature = "tiled"), expect(dead_code))]
pub(crate) fn rounded_box(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    const STEPS: usize = 4;
    let centers = Rect {
        min: radii,
        max: size - radii,
    }
    .corners();
    let arc = |corner: usize, step: usize| {
        let turns = 0.5 + (corner * STEPS + step) as f32 / (4 * STEPS) as f32;
        centers[corner] + direction(turns * TAU) * radii
    };
    let mut points: Vec<_> = (0..4)
        .flat_map(|corner| (0..=STEPS).map(move |step| arc(corner, step)))
        .collect();
    points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-3));
    if let [first, .., last] = points[..]
        && first.abs_diff_eq(last, 1e-3)
    {
        points.pop();
    }
    points
}
