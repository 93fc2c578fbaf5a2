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
        self.as_parts_of(&path, |assets| assets.read_map(path.clone()))
    }

    fn read_map(&mut self, path: String) -> Result<Map> {
        let mut loader = tiled::Loader::with_reader(Reader::new(self, &path));
        // The reader knows files by number, and the map is its first.
        let parsed = loader.load_tmx_map("0").map_err(|error| match error {
            tiled::Error::ResourceLoadingError { err, .. } => Error::new(err),
            other => Error::at(&path, other),
        })?;
        let area = if parsed.infinite() {
            Area::default()
        } else {
            let size = UVec2::new(parsed.width, parsed.height);
            Area::at(IVec2::ZERO, size.as_ivec2())
        };
        let map = Map {
            area,
            background: parsed.background_color.map(color),
            properties: properties(&parsed.properties),
            layout: layout(&parsed),
            ..Map::default()
        };
        let (_, reader) = loader.into_inner();
        let tilesets = Tilesets {
            reader,
            table: TileTable::default(),
            cell: map.cell_size(),
            loaded: Vec::new(),
        };
        let mut builder = Builder {
            path: &path,
            map,
            tilesets,
        };
        for tileset in parsed.tilesets() {
            builder.tilesets.sprites(tileset)?;
        }
        let top = Layer::new("", LayerContent::Objects(0..0));
        for layer in parsed.layers() {
            builder.layer(layer, &top)?;
        }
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
    let hexagon_side = match orientation {
        Orientation::Hexagonal => map.hex_side_length.unwrap_or(0) as f32,
        _ => 0.0,
    };
    Layout {
        orientation,
        cell: UVec2::new(map.tile_width, map.tile_height).as_vec2(),
        rows: map.height as i32,
        staggers_columns: map.stagger_axis == tiled::StaggerAxis::X,
        staggers_even: map.stagger_index == tiled::StaggerIndex::Even,
        hexagon_side,
        reversed: BVec2::new(
            matches!(map.render_order, LeftDown | LeftUp),
            matches!(map.render_order, RightUp | LeftUp),
        ),
        parallax_origin: Vec2::new(map.parallax_origin_x, map.parallax_origin_y),
    }
}
