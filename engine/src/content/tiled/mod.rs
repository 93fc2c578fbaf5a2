//! Loads Tiled's files through the `tiled` crate, and turns its map into the engine's.

mod cells;
mod element;
mod json;
mod layers;
mod limits;
mod objects;
mod reader;
mod schema;
mod tilesets;

use crate::{
    base::{
        color::Color,
        error::{Error, Result},
        geometry::Area,
    },
    content::Assets,
    os::files::normalise,
    world::map::{
        Layer, LayerContent, Map, Orientation, Properties, Property, TileTable, layout::Layout,
    },
};
use glam::{BVec2, IVec2, UVec2, Vec2};
use layers::Builder;
use reader::Reader;
use std::sync::Arc;
use tilesets::Tilesets;

impl Assets {
    /// Loads a Tiled map, in TMX or JSON, with its tilesets, templates and images.
    pub fn map(&mut self, path: &str) -> Result<Map> {
        let path = normalise(path);
        let mut loader = tiled::Loader::with_reader(Reader::new(self, &path));
        let parsed = loader.load_tmx_map("0").map_err(|error| match error {
            tiled::Error::ResourceLoadingError { err, .. } => Error::new(err),
            other => Error::at(&path, other),
        })?;
        let map = Map {
            area: if parsed.infinite() {
                Area::default()
            } else {
                Area::at(
                    IVec2::ZERO,
                    UVec2::new(parsed.width, parsed.height).as_ivec2(),
                )
            },
            background: parsed.background_color.map(color),
            properties: properties(&parsed.properties),
            layout: layout(&parsed),
            ..Map::default()
        };
        let tilesets = Tilesets {
            reader: loader.into_inner().1,
            table: TileTable::default(),
            cell: map.cell_size(),
            loaded: Vec::new(),
        };
        let mut builder = Builder {
            path: &path,
            map,
            tilesets,
        };
        parsed
            .tilesets()
            .iter()
            .try_for_each(|tileset| builder.tilesets.sprites(tileset).map(drop))?;
        let top = Layer::new("", LayerContent::Objects(0..0));
        parsed
            .layers()
            .try_for_each(|layer| builder.layer(layer, &top))?;
        let map = Map {
            tiles: Arc::new(builder.tilesets.table),
            ..builder.map
        };
        for warning in &map.warnings {
            self.messages.say(warning);
        }
        Ok(map)
    }
}

fn color(color: tiled::Color) -> Color {
    Color {
        r: color.red,
        g: color.green,
        b: color.blue,
        a: color.alpha,
    }
}

fn property(value: &tiled::PropertyValue) -> Property {
    use tiled::PropertyValue::*;
    match value {
        BoolValue(truth) => Property::Bool(*truth),
        IntValue(whole) => Property::Int(*whole),
        FloatValue(number) => Property::Float(*number),
        ColorValue(value) => Property::Color(color(*value)),
        StringValue(text) => Property::Text(text.clone()),
        FileValue(path) => Property::File(path.clone()),
        ObjectValue(id) => Property::Object(*id),
        ListValue(items) => Property::List(items.iter().map(property).collect()),
        ClassValue {
            properties: members,
            ..
        } => Property::Class(properties(members)),
    }
}

fn properties(all: &tiled::Properties) -> Properties {
    Properties(
        all.iter()
            .map(|(name, value)| (name.clone(), property(value)))
            .collect(),
    )
}

fn layout(map: &tiled::Map) -> Layout {
    use tiled::RenderOrder::*;
    let orientation = match map.orientation {
        tiled::Orientation::Isometric => Orientation::Isometric,
        tiled::Orientation::Staggered => Orientation::Staggered,
        tiled::Orientation::Hexagonal => Orientation::Hexagonal,
        _ => Orientation::Orthogonal,
    };
    Layout {
        orientation,
        cell: UVec2::new(map.tile_width, map.tile_height).as_vec2(),
        rows: map.height as i32,
        staggers_columns: map.stagger_axis == tiled::StaggerAxis::X,
        staggers_even: map.stagger_index == tiled::StaggerIndex::Even,
        hexagon_side: map
            .hex_side_length
            .filter(|_| orientation == Orientation::Hexagonal)
            .unwrap_or(0) as f32,
        reversed: BVec2::new(
            matches!(map.render_order, LeftDown | LeftUp),
            matches!(map.render_order, RightUp | LeftUp),
        ),
        parallax_origin: Vec2::new(map.parallax_origin_x, map.parallax_origin_y),
    }
}
