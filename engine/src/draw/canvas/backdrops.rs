//! Cuts large pictures down to the pieces that will be seen: those that aren't clear, and that no
//! opaque tile or picture is drawn over.

use super::{
    Blend,
    cover::{Cover, Lattice},
    instance::Instance,
    layer::{Backdrop, Command, Layer, TileDraw},
    list::DrawList,
    state::{Look, State},
};
use crate::{
    base::geometry::Area,
    draw::atlas::{Atlas, Block, Ink},
};
use glam::{DVec2, IVec2};
use std::ops::Range;

/// With more cells in view, looking at them would cost the CPU more than it saves the GPU.
const MAX_CELLS: f32 = 16_384.0;

#[derive(Default)]
pub(crate) struct BackdropCutter {
    cover: Cover,
    /// The pixels of the present surface.
    area: Area,
    pieces: Vec<Instance>,
    /// For each of the present layer's backdrops, from the last: its index, and its pieces.
    cuts: Vec<(usize, Range<usize>)>,
    spliced: Vec<Instance>,
}

fn covers(look: &Look) -> bool {
    look.blend == Blend::Normal && look.mask.is_none()
}

impl BackdropCutter {
    /// The list's layers are in order, and sorted.
    pub fn cut(&mut self, list: &mut DrawList, atlas: &Atlas) {
        let surfaces = list
            .layers
            .chunk_by_mut(|a, b| a.key.surface == b.key.surface);
        for layers in surfaces {
            let Some(lowest) = layers.iter().position(|layer| !layer.backdrops.is_empty()) else {
                continue;
            };
            self.area = list.surfaces[layers[lowest].key.surface.0].area;
            self.cover.begin(self.area);
            for (height, layer) in layers[lowest..].iter_mut().enumerate().rev() {
                self.layer(layer, height == 0, &list.states, atlas);
            }
        }
    }

    /// Goes through a layer from its front to its back.
    fn layer(&mut self, layer: &mut Layer, is_lowest: bool, states: &[State], atlas: &Atlas) {
        let look_of = |state: u32| &states[state as usize].look;
        self.pieces.clear();
        self.cuts.clear();
        let mut commands = layer.commands.iter().rev().peekable();
        for backdrop in layer.backdrops.iter().rev() {
            while let Some(placed) = commands.next_if(|it| it.instances_before > backdrop.index) {
                self.command(&placed.command, look_of(placed.state), atlas);
            }
            let instance = layer.instances[backdrop.index];
            self.backdrop(backdrop, instance, look_of(backdrop.state), atlas);
        }
        if !is_lowest {
            for placed in commands {
                self.command(&placed.command, look_of(placed.state), atlas);
            }
        }
        layer.backdrops.clear();
        if !self.cuts.is_empty() {
            self.splice(layer);
        }
    }

    fn command(&mut self, command: &Command, look: &Look, atlas: &Atlas) {
        match command {
            Command::Tiles(tiles) => self.tiles(tiles, look, atlas),
            Command::Lighting(_) => {}
            // These can show a hidden pixel somewhere else.
            Command::Effect(_) | Command::Raw(_) => self.cover.begin(self.area),
        }
    }

    fn open_part(&self, look: &Look) -> Area {
        self.area.intersection(look.clip.unwrap_or(Area::ALL))
    }

    fn tiles(&mut self, tiles: &TileDraw, look: &Look, atlas: &Atlas) {
        let matrix = tiles.to_pixels.matrix2;
        let lattice = Lattice {
            origin: tiles.to_pixels.translation,
            step: DVec2::new(matrix.x_axis.x, matrix.y_axis.y),
        };
        let shown = self.open_part(look);
        let cells = lattice.cells_under(shown);
        let can_hide = covers(look)
            && tiles.tint.a == u8::MAX
            && tiles.is_upright()
            && tiles.to_pixels.inverse().is_finite()
            && (1.0..MAX_CELLS).contains(&cells.size().as_vec2().element_product());
        if can_hide {
            self.cover.look_at(lattice, cells);
            self.cover.add(lattice, cells, shown, |cell| {
                let mut stack = tiles.grids().rev().map(|grid| grid.get(cell));
                stack.any(|tile| atlas.region(tile.sprite_id()).is_opaque)
            });
        }
    }

    fn backdrop(&mut self, backdrop: &Backdrop, whole: Instance, look: &Look, atlas: &Atlas) {
        let Some(blocks) = atlas.blocks(backdrop.sprite) else {
            return;
        };
        let size = whole.texel_size();
        let all_blocks = Ink::blocks_in(size);
        let block_at = |at: IVec2| blocks[(at.y * all_blocks.max.x + at.x) as usize];
        let texels = Lattice {
            origin: (whole.center - whole.half).as_dvec2(),
            step: whole.scale().as_dvec2(),
        };
        let lattice = Lattice {
            step: texels.step * f64::from(Ink::BLOCK),
            ..texels
        };
        let shown = texels
            .pixels_of(Area::at(IVec2::ZERO, size))
            .intersection(self.open_part(look));
        if shown.is_empty() {
            return;
        }
        let cells = lattice.cells_under(shown).intersection(all_blocks);
        self.cover.look_at(lattice, cells);

        let first = self.pieces.len();
        let mut blocks_left_out = 0;
        for y in cells.min.y..cells.max.y {
            let mut start = cells.min.x;
            // One more, to end the last piece.
            for (x, is_hidden) in (cells.min.x..).zip(self.cover.hides(lattice, y).chain([true])) {
                if is_hidden || block_at(IVec2::new(x, y)) == Block::Clear {
                    if start < x {
                        let run = Area::at(IVec2::new(start, y), IVec2::new(x - start, 1));
                        self.pieces.push(whole.part(Ink::texels_of(run, size)));
                    }
                    start = x + 1;
                    blocks_left_out += i32::from(x < cells.max.x);
                }
            }
        }
        if self.pieces.len() == first {
            // Its run must not be empty.
            self.pieces
                .push(whole.part(Area::at(IVec2::ZERO, IVec2::ONE)));
        }
        if blocks_left_out > 0 {
            self.cuts.push((backdrop.index, first..self.pieces.len()));
        }
        if covers(look) && whole.is_opaque() {
            self.cover
                .add(lattice, cells, shown, |at| block_at(at) == Block::Opaque);
        }
    }

    /// Puts the pieces in the place of their pictures.
    fn splice(&mut self, layer: &mut Layer) {
        self.spliced.clear();
        let mut copied = 0;
        for (index, pieces) in self.cuts.iter().rev() {
            self.spliced
                .extend_from_slice(&layer.instances[copied..*index]);
            self.spliced.extend_from_slice(&self.pieces[pieces.clone()]);
            copied = index + 1;
        }
        // The layer keeps its own memory, which it will need again.
        layer
            .instances
            .splice(..copied, self.spliced.iter().copied());

        let moved = |place: usize| {
            let earlier = self.cuts.iter().filter(|(index, _)| *index < place);
            place + earlier.map(|(_, pieces)| pieces.len() - 1).sum::<usize>()
        };
        for run in &mut layer.runs {
            run.start = moved(run.start);
        }
        for placed in &mut layer.commands {
            placed.instances_before = moved(placed.instances_before);
        }
    }
}
