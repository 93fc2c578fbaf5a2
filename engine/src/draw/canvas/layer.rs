//! One layer of one surface: instances, cut into runs that share a state, and commands between them.

use super::{Bloom, instance::Instance, state::SurfaceId};
use crate::{
    base::{color::Color, grid::Grid},
    draw::{Shader, Tile},
};
use glam::DAffine2;
use std::{any::Any, ops::Range};

/// Tile layers that lie cell upon cell, and are drawn in one call.
pub(crate) struct TileDraw {
    /// From the lowest up.
    grids: [Option<Grid<Tile>>; Self::MAX_GRIDS],
    /// From cells to the surface's pixels.
    pub to_pixels: DAffine2,
    /// Of each.
    pub tint: Color,
}

impl TileDraw {
    pub const MAX_GRIDS: usize = 8;

    pub fn new(grid: &Grid<Tile>, to_pixels: DAffine2, tint: Color) -> Self {
        let mut tiles = Self {
            grids: Default::default(),
            to_pixels,
            tint,
        };
        tiles.add(grid);
        tiles
    }

    /// False if it has no room for another.
    pub fn add(&mut self, grid: &Grid<Tile>) -> bool {
        let free = self.grids.iter_mut().find(|place| place.is_none());
        free.map(|place| place.insert(grid.clone())).is_some()
    }

    pub fn grids(&self) -> impl DoubleEndedIterator<Item = &Grid<Tile>> + Clone {
        self.grids.iter().flatten()
    }

    pub fn is_upright(&self) -> bool {
        let matrix = self.to_pixels.matrix2;
        matrix.x_axis.y == 0.0 && matrix.y_axis.x == 0.0
    }
}

/// An instance that is a large picture on whole pixels, of which much may be clear or hidden.
pub(crate) struct Backdrop {
    pub index: usize,
    pub sprite: u32,
    pub state: u32,
}

/// The shaders of an effect that works on smaller copies of the picture. They come with the
/// command, so that a game without that effect ships none of them.
#[derive(Clone, Copy)]
pub(crate) struct Chain {
    pub shrink: Shader,
    pub spread: Shader,
    pub finish: Shader,
}

/// Something that reads all that is drawn so far, and so ends a pass.
#[derive(Clone, Copy)]
pub(crate) enum Effect {
    /// An index into the list's shadings.
    Shader(usize),
    /// The same for a shader that could also enlarge the screen, and takes its numbers.
    Display(usize),
    Blur(f32, Chain),
    Bloom(Bloom, Chain),
}

/// Something between two instances, which depths don't sort past.
pub(crate) enum Command {
    Tiles(TileDraw),
    /// With its ambient light.
    Lighting(Color),
    Effect(Effect),
    /// A game's own GPU code, of a type that only the renderer knows.
    Raw(Box<dyn Any>),
}

/// A command, and its place among its layer's instances.
pub(crate) struct PlacedCommand {
    pub instances_before: usize,
    pub state: u32,
    pub command: Command,
}

/// The instances from `start` to the next run's have this state.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub start: usize,
    pub state: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LayerKey {
    pub surface: SurfaceId,
    pub layer: i32,
}

#[derive(Default)]
pub(crate) struct Layer {
    pub key: LayerKey,
    pub instances: Vec<Instance>,
    pub runs: Vec<Run>,
    /// Empty until a depth is given. Instances past its end have depth 0.
    pub depths: Vec<f32>,
    pub commands: Vec<PlacedCommand>,
    /// In order.
    pub backdrops: Vec<Backdrop>,
    /// How many instances the list has before this layer's, once it is finished.
    pub first: usize,
}

impl Layer {
    pub(super) fn set_last_depth(&mut self, depth: f32) {
        if self.depths.len() + 1 != self.instances.len() {
            self.depths.resize(self.instances.len() - 1, 0.0);
        }
        self.depths.push(depth);
    }

    /// Gives the instances from `start` on this state.
    pub(super) fn begin_run(&mut self, start: usize, state: u32) {
        if self.runs.last().is_none_or(|run| run.state != state) {
            self.runs.push(Run { start, state });
        }
    }

    /// These instances, cut where the state changes.
    pub fn runs_in(&self, within: Range<usize>) -> impl Iterator<Item = (u32, Range<usize>)> {
        let started = self.runs.partition_point(|run| run.start <= within.start);
        (started.saturating_sub(1)..self.runs.len()).map_while(move |index| {
            let run = self.runs[index];
            let next = self.runs.get(index + 1);
            let end = next.map_or(within.end, |next| next.start.min(within.end));
            let range = run.start.max(within.start)..end;
            (!range.is_empty()).then_some((run.state, range))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.instances.is_empty() && self.commands.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.instances.clear();
        self.runs.clear();
        self.depths.clear();
        self.commands.clear();
        self.backdrops.clear();
    }
}
