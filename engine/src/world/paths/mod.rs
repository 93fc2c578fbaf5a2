//! Finds ways over a grid: for one walker, and for a whole horde at once.

mod frontier;
mod search;

use crate::{
    base::{
        error::{Error, Result},
        geometry::Area,
        grid::Grid,
    },
    draw::Tile,
    world::terrain::Terrain,
};
use glam::{IVec2, Vec2};
use search::{Board, STRAIGHT, Search};

const MAX_SIDE: i32 = 4096;
/// So that no way's cost overflows.
const MAX_CELLS: i32 = 1 << 21;

/// What each cell of an area costs to walk, and the ways through them. No way cuts a wall's corner.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn chase(paths: &mut Paths, terrain: &Terrain, hero: Vec2, horde: &mut [Vec2], dt: f32) {
///     paths.follow(terrain);
///     paths.lead_to(&[terrain.cell_at(hero)]);
///     for enemy in horde {
///         *enemy += paths.direction(*enemy) * 40.0 * dt;
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Paths {
    board: Board,
    cell_size: Vec2,
    /// The layers of the terrain that it last followed.
    followed: Vec<Grid<Tile>>,
    /// What `field` leads to, unless the board has changed since.
    goals: Option<Vec<IVec2>>,
    field: Search,
    /// For `find`, so that the field is left as it is.
    spare: Search,
}

impl Paths {
    /// The cost of a cell that can't be walked.
    pub const WALL: u8 = 0;

    /// An area whose cells all cost 1. It can have 4,096 cells a side, and 2,097,152 in all.
    pub fn new(area: Area, cell_size: Vec2) -> Result<Self> {
        let size = area.size();
        if size.max_element() > MAX_SIDE || size.element_product() > MAX_CELLS {
            return Err(Error::new(format!(
                "paths over {}x{} cells are past the limit of {MAX_SIDE} a side and {MAX_CELLS} in all",
                size.x, size.y
            )));
        }
        Ok(Self {
            board: Board::new(Area::at(area.min, size)),
            cell_size,
            followed: Vec::new(),
            goals: None,
            field: Search::default(),
            spare: Search::default(),
        })
    }

    /// The cells of a terrain's map, with walls where it [blocks](crate::Material::blocks).
    pub fn of(terrain: &Terrain) -> Result<Self> {
        let mut paths = Self::new(terrain.map().area, terrain.cell_size())?;
        paths.follow(terrain);
        Ok(paths)
    }

    /// The same with no diagonal steps.
    pub fn without_diagonals(mut self) -> Self {
        self.board.has_diagonals = false;
        self.goals = None;
        self
    }

    /// Takes in the craters and new walls of a terrain. It looks only at what has changed, so call
    /// it on every tick. A cell that opens costs 1.
    pub fn follow(&mut self, terrain: &Terrain) {
        let mut followed = std::mem::take(&mut self.followed);
        followed.resize(followed.len().max(terrain.grids().count()), Grid::default());
        let mut grids = terrain.grids().map(|(grid, _)| grid.clone());
        for earlier in &mut followed {
            let latest = grids.next().unwrap_or_default();
            latest.changes_since(earlier, |area| {
                for cell in area
                    .cells()
                    .filter(|&cell| latest.get(cell) != earlier.get(cell))
                {
                    let open = self.cost(cell).max(1);
                    self.set(
                        cell,
                        if terrain.material(cell).blocks() {
                            Self::WALL
                        } else {
                            open
                        },
                    );
                }
            });
            *earlier = latest;
        }
        self.followed = followed;
    }

    /// What it costs to step onto a cell. Outside the area is wall.
    pub fn cost(&self, cell: IVec2) -> u8 {
        self.board
            .index_of(cell)
            .map_or(Self::WALL, |index| self.board.costs[index])
    }

    /// Makes a cell a [wall](Self::WALL), or as slow as this many plain ones.
    pub fn set(&mut self, cell: IVec2, cost: u8) {
        if let Some(index) = self.board.index_of(cell)
            && self.board.costs[index] != cost
        {
            self.board.set(index, cost);
            self.goals = None;
        }
    }

    /// The cheapest way from one cell to another, with both, if there is any. A walker that has
    /// strayed into a wall is led out of it.
    pub fn find(&mut self, from: IVec2, to: IVec2) -> Option<Vec<IVec2>> {
        let board = &self.board;
        self.spare.spread(board, &[to], Some(from));
        let mut way = vec![from];
        let mut cell = from;
        while cell != to {
            cell = self.spare.next(board, cell)?;
            way.push(cell);
        }
        (self.cost(to) != Self::WALL).then_some(way)
    }

    /// Works out the way from every cell to the nearest of these. While neither they nor any cell
    /// has changed, that costs nothing. For a second set of goals, use a clone.
    pub fn lead_to(&mut self, goals: &[IVec2]) {
        if self.goals.as_deref() != Some(goals) {
            self.field.spread(&self.board, goals, None);
            let known = self.goals.get_or_insert_default();
            known.clear();
            known.extend(goals);
        }
    }

    /// The next cell on that way. None at a goal, and where there is no way.
    pub fn next(&self, cell: IVec2) -> Option<IVec2> {
        self.field.next(&self.board, cell)
    }

    /// What that way costs, in steps over plain cells. A diagonal one is 1.4.
    pub fn distance(&self, cell: IVec2) -> Option<f32> {
        let cost = self.field.cost_from(self.board.index_of(cell)?)?;
        Some(cost as f32 / STRAIGHT as f32)
    }

    /// The unit vector from a point to the middle of its [next](Self::next) cell, or else zero.
    pub fn direction(&self, point: Vec2) -> Vec2 {
        match self.next((point / self.cell_size).floor().as_ivec2()) {
            Some(next) => ((next.as_vec2() + 0.5) * self.cell_size - point).normalize_or_zero(),
            None => Vec2::ZERO,
        }
    }

    /// Where a point gets to by a step of less than a cell, sliding along walls and keeping `radius`
    /// from those ahead. For a crowd of thousands, it is far cheaper than a [`Mover`](crate::Mover) for each.
    pub fn slide(&self, mut point: Vec2, step: Vec2, radius: f32) -> Vec2 {
        for axis in 0..2 {
            let mut ahead = point;
            ahead[axis] += step[axis] + radius.copysign(step[axis]);
            if self.cost((ahead / self.cell_size).floor().as_ivec2()) != Self::WALL {
                point[axis] += step[axis];
            }
        }
        point
    }
}
