//! Draws tile layers: a quad for each page that can be seen, for all layers of a stack.

use super::Planner;
use crate::{
    base::{
        color::Color,
        geometry::Area,
        grid::{Grid, PAGE},
    },
    draw::canvas::{coverage::quad_pixels, layer::TileDraw, state::Look},
    gpu::{caches::TilePageKey, program::Kind},
};
use glam::{DAffine2, DVec2, IVec2, Vec2};

/// Tiles round to whole pixels as sprites do. Moving them this far keeps samples off texel borders.
const NUDGE: f64 = 1.0 / 512.0;
/// Samples keep this share of a cell from the far edges of what is drawn.
const CELL_MARGIN: f32 = 0.0001;

/// In the order in which a quad's two triangles take them.
fn corners_of(area: Area) -> [DVec2; 4] {
    let Area { min, max } = area;
    [min, min.with_x(max.x), min.with_y(max.y), max].map(|corner| corner.as_dvec2())
}

fn cells_under(pixels: Area, to_cells: &DAffine2) -> Area {
    let mut min = DVec2::INFINITY;
    let mut max = DVec2::NEG_INFINITY;
    for corner in corners_of(pixels) {
        min = min.min(to_cells.transform_point2(corner));
        max = max.max(to_cells.transform_point2(corner));
    }
    Area {
        min: min.floor().as_ivec2(),
        max: max.ceil().as_ivec2(),
    }
}

/// The first cell of each page that any of the grids has in an area.
fn pages_of(tiles: &TileDraw, area: Area) -> impl Iterator<Item = IVec2> {
    tiles.grids().enumerate().flat_map(move |(index, grid)| {
        let lower = tiles.grids().take(index);
        grid.pages(area)
            .map(|(first_cell, _)| first_cell)
            .filter(move |&cell| lower.clone().all(|lower| lower.page(cell).is_none()))
    })
}

impl Planner<'_> {
    pub(super) fn tiles(
        &mut self,
        tiles: &TileDraw,
        mut to_pixels: DAffine2,
        tint: Color,
        look: &Look,
    ) {
        self.tile_layers += 1;
        to_pixels.translation += NUDGE;
        let to_cells = to_pixels.inverse();
        if !to_pixels.is_finite() || !to_cells.is_finite() {
            return;
        }
        let is_upright = to_pixels.matrix2.x_axis.y == 0.0 && to_pixels.matrix2.y_axis.x == 0.0;
        let surface = self.surface.area;
        let open = surface.intersection(look.clip.unwrap_or(Area::ALL));
        let bounds = tiles
            .grids()
            .map(Grid::bounds)
            .fold(Area::default(), Area::union);
        let shown = cells_under(open, &to_cells).intersection(bounds);
        let layers = tiles.grids().count() as u32;
        for first_cell in pages_of(tiles, shown) {
            let part = Area::at(first_cell, IVec2::splat(PAGE)).intersection(shown);
            let mut corners = corners_of(part).map(|corner| to_pixels.transform_point2(corner));
            if is_upright {
                let [min, .., max] = corners_of(surface);
                corners = corners.map(|corner| corner.round().clamp(min, max));
                if corners[0].cmpeq(corners[3]).any() {
                    continue;
                }
            }
            let Some(mut draft) = self.draft_with(Kind::Tiles, look) else {
                return;
            };
            let key = TilePageKey {
                layer: self.tile_layers,
                first_cell,
            };
            let cached = self.caches.tile_page(self.device, key, bounds, layers);
            self.stats.bytes_uploaded += cached.show(self.device, tiles);

            let start = cached.cells.min;
            let [a, b, c, d] = corners.map(|corner| corner.as_vec2());
            draft.pixels = Some(quad_pixels([a, b, c, d], open.rect(Vec2::ONE)));
            let first = (part.min - start).as_vec2();
            let last = (part.max - start).as_vec2() - CELL_MARGIN;
            let values: [Vec2; 6] = [a, b, c, d, first, last];
            draft.uniform.values = bytemuck::cast(values);
            draft.uniform.across = to_cells.matrix2.x_axis.as_vec2();
            draft.uniform.down = to_cells.matrix2.y_axis.as_vec2();
            let start_in_pass =
                to_pixels.transform_point2(start.as_dvec2()) - surface.min.as_dvec2();
            draft.uniform.offset = start_in_pass.as_vec2();
            draft.program.switches.tile_layers = layers.min(3);
            draft.uniform.tile_layers = layers;
            draft.uniform.layer_size = cached.cells.size();
            draft.uniform.tint = tint.premultiplied().into();
            draft.reads.numbers = Some(cached.texture.clone());
            draft.sample_from(&self.textures.pages);
            self.draw(draft);
        }
    }
}
