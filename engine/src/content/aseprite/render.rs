//! Merges the layers of a frame, as Aseprite does when it exports.

use super::{
    blend::blend,
    read::{Document, damaged},
};
use crate::base::{
    error::{Error, Result},
    geometry::Area,
};
use aseprite::{BlendMode, Cel, CelKind, ColorMode, Layer, LayerKind, TilesetData};
use glam::{IVec2, Vec2Swizzles};
use image::RgbaImage;

// Flags in the file's header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_MERGED_APART: u32 = 2;

const CLEAR: [u8; 4] = [0; 4];

pub fn render(document: &Document, frame: usize) -> Result<RgbaImage> {
    let frame = Frame {
        document,
        number: frame,
    };
    frame.merge(None)
}

struct Frame<'d> {
    document: &'d Document,
    number: usize,
}

/// A layer's place in the order, which its cel can shift.
struct Item {
    layer: usize,
    order: i32,
    z_index: i16,
}

fn size(width: u16, height: u16) -> IVec2 {
    IVec2::new(width.into(), height.into())
}

/// Blends the pixels that `pixel_at` gives, counted from an area's corner, onto a picture.
fn paint(
    picture: &mut RgbaImage,
    area: Area,
    mode: BlendMode,
    opacity: f64,
    pixel_at: impl Fn(IVec2) -> [u8; 4],
) {
    let whole = Area::at(
        IVec2::ZERO,
        glam::UVec2::from(picture.dimensions()).as_ivec2(),
    );
    for at in area.intersection(whole).cells() {
        let under = &mut picture[(at.x as u32, at.y as u32)].0;
        *under = blend(mode, *under, pixel_at(at - area.min), opacity);
    }
}

impl Frame<'_> {
    fn has(&self, flag: u32) -> bool {
        self.document.file.flags() & flag != 0
    }

    fn whole(&self) -> Area {
        Area::at(
            IVec2::ZERO,
            size(self.document.file.width(), self.document.file.height()),
        )
    }

    /// The picture of a group's layers, or of all.
    fn merge(&self, group: Option<usize>) -> Result<RgbaImage> {
        let file = &self.document.file;
        let mut items = Vec::new();
        self.list(group, &mut 0, &mut items);
        items.sort_by_key(|item| {
            (
                !file.layers()[item.layer].background,
                item.order,
                item.z_index,
            )
        });
        let mut picture = RgbaImage::new(file.width().into(), file.height().into());
        for item in items {
            let layer = &file.layers()[item.layer];
            let mode = if layer.background {
                BlendMode::Normal
            } else {
                layer.blend_mode
            };
            let has_opacity = self.has(LAYERS_HAVE_OPACITY) && !layer.background;
            let opacity = if has_opacity {
                f64::from(layer.opacity) / 255.0
            } else {
                1.0
            };
            if layer.kind == LayerKind::Group {
                let inner = self.merge(Some(item.layer))?;
                paint(&mut picture, self.whole(), mode, opacity, |at| {
                    inner[(at.x as u32, at.y as u32)].0
                });
            } else if let Some(cel) = file
                .layer_ref(item.layer)
                .and_then(|layer| file.resolve_cel(layer, self.number))
            {
                self.paint_cel(
                    &mut picture,
                    layer,
                    cel,
                    mode,
                    opacity * f64::from(cel.opacity) / 255.0,
                )?;
            }
        }
        Ok(picture)
    }

    /// Lists what shows of a group. `order` counts every layer on the way, as a cel's z-index does.
    fn list(&self, group: Option<usize>, order: &mut i32, items: &mut Vec<Item>) {
        let file = &self.document.file;
        for (index, layer) in file.layers().iter().enumerate() {
            if layer.parent != group {
                continue;
            }
            *order += 1;
            if !layer.visible || layer.reference_layer {
                continue;
            }
            if layer.kind == LayerKind::Group && !self.has(GROUPS_ARE_MERGED_APART) {
                self.list(Some(index), order, items);
            } else {
                let cel = file
                    .layer_ref(index)
                    .and_then(|layer| file.cel(layer, self.number));
                let z_index = cel.map_or(0, |cel| cel.z_index);
                items.push(Item {
                    layer: index,
                    order: *order + i32::from(z_index),
                    z_index,
                });
            }
        }
    }

    /// The colour of the pixel with this number in some stored pixels.
    fn color(&self, layer: &Layer, pixels: &[u8], number: usize) -> [u8; 4] {
        let file = &self.document.file;
        let length = file.color_mode().bytes_per_pixel();
        let start = number.saturating_mul(length);
        let bytes = pixels.get(start..).unwrap_or_default();
        match (file.color_mode(), bytes) {
            (ColorMode::Rgba, &[r, g, b, a, ..]) => [r, g, b, a],
            (ColorMode::Grayscale, &[level, a, ..]) => [level, level, level, a],
            (ColorMode::Indexed, &[index, ..])
                if layer.background || index != file.transparent_index() =>
            {
                self.document.palettes[self.number][usize::from(index)]
            }
            _ => CLEAR,
        }
    }

    fn paint_cel(
        &self,
        picture: &mut RgbaImage,
        layer: &Layer,
        cel: &Cel,
        mode: BlendMode,
        opacity: f64,
    ) -> Result<()> {
        let corner = |x: &i16, y: &i16| IVec2::new((*x).into(), (*y).into());
        match (&cel.kind, layer.kind) {
            (CelKind::Raw { pixels, x, y } | CelKind::Compressed { pixels, x, y, .. }, _) => {
                let area = Area::at(corner(x, y), size(pixels.width, pixels.height));
                let number = |at: IVec2| at.y as usize * usize::from(pixels.width) + at.x as usize;
                paint(picture, area, mode, opacity, |at| {
                    self.color(layer, &pixels.data, number(at))
                });
            }
            (
                CelKind::Tilemap {
                    width,
                    height,
                    tile_id_bitmask,
                    x_flip_bitmask,
                    y_flip_bitmask,
                    d_flip_bitmask,
                    tiles,
                    x,
                    y,
                    ..
                },
                LayerKind::Tilemap { tileset_index },
            ) => {
                let mut tilesets = self.document.file.tilesets().iter();
                let tileset = tilesets
                    .find(|tileset| tileset.id == tileset_index)
                    .ok_or_else(damaged)?;
                let TilesetData::Embedded { pixels, .. } = &tileset.data else {
                    return Err(Error::new(format!(
                        "the layer `{}` takes its tiles from another file",
                        layer.name
                    )));
                };
                let tile_size = size(tileset.tile_width, tileset.tile_height);
                let extent = size(*width, *height)
                    .saturating_mul(tile_size)
                    .min(IVec2::splat(Area::LIMIT));
                let pixel_at = |at: IVec2| {
                    let cell = at / tile_size;
                    let tile = tiles[cell.y as usize * usize::from(*width) + cell.x as usize];
                    let mut inside = at % tile_size;
                    if tile & x_flip_bitmask != 0 {
                        inside.x = tile_size.x - 1 - inside.x;
                    }
                    if tile & y_flip_bitmask != 0 {
                        inside.y = tile_size.y - 1 - inside.y;
                    }
                    if tile & d_flip_bitmask != 0 {
                        inside = inside.yx();
                    }
                    let id = tile & tile_id_bitmask;
                    let is_empty =
                        id >= tileset.tile_count || (id == 0 && tileset.flags.empty_tile_is_zero());
                    if is_empty || inside.cmpge(tile_size).any() {
                        return CLEAR;
                    }
                    let row = id as usize * tile_size.y as usize + inside.y as usize;
                    let number = row * tile_size.x as usize + inside.x as usize;
                    self.color(layer, pixels, number)
                };
                let area = Area::at(corner(x, y), extent);
                paint(picture, area, mode, opacity, pixel_at);
            }
            _ => return Err(damaged()),
        }
        Ok(())
    }
}
