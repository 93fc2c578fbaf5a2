//! The search from goals outwards, which serves one way and a whole field alike.

use super::frontier::Frontier;
use crate::base::geometry::Area;
use glam::{IVec2, ivec2};

/// What a step onto a cell of cost 1 comes to.
pub(super) const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
const UNREACHED: u32 = u32::MAX;

/// The straight ones first.
const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(-1, 0),
    ivec2(0, 1),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(1, -1),
    ivec2(-1, -1),
];
const STRAIGHT_STEPS: u8 = 0b1111;

fn length_of(step: usize) -> u32 {
    if step < 4 { STRAIGHT } else { DIAGONAL }
}

/// The numbers of a byte's bits that are set.
fn bits_of(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// Cells row by row, inside a border of walls, so that a step needs no check of the bounds.
#[derive(Clone, Debug)]
pub(super) struct Board {
    area: Area,
    width: i32,
    pub costs: Vec<u8>,
    /// For each cell, a bit for each of the steps that leads to open ground and cuts no corner.
    exits: Vec<u8>,
    /// How far each step moves an index.
    strides: [isize; 8],
    pub has_diagonals: bool,
}

impl Board {
    pub fn new(area: Area) -> Self {
        let size = area.size() + 2;
        let cells = size.element_product() as usize;
        let mut board = Self {
            area,
            width: size.x,
            costs: vec![0; cells],
            exits: vec![0; cells],
            strides: STEPS.map(|step| (step.y * size.x + step.x) as isize),
            has_diagonals: true,
        };
        for cell in area.cells() {
            let index = board.index_inside(cell);
            board.costs[index] = 1;
        }
        for cell in area.cells() {
            board.find_exits(cell);
        }
        board
    }

    fn index_inside(&self, cell: IVec2) -> usize {
        let at = cell - self.area.min + 1;
        (at.y * self.width + at.x) as usize
    }

    pub fn index_of(&self, cell: IVec2) -> Option<usize> {
        self.area.contains(cell).then(|| self.index_inside(cell))
    }

    fn cell_of(&self, index: usize) -> IVec2 {
        ivec2(index as i32 % self.width, index as i32 / self.width) - 1 + self.area.min
    }

    fn find_exits(&mut self, cell: IVec2) {
        let is_open = |step: IVec2| self.costs[self.index_inside(cell + step)] > 0;
        let is_in_wall = !is_open(IVec2::ZERO);
        let mut exits = 0;
        for (number, step) in STEPS.into_iter().enumerate() {
            let is_clear = is_in_wall || (is_open(step.with_x(0)) && is_open(step.with_y(0)));
            exits |= u8::from(is_open(step) && is_clear) << number;
        }
        let index = self.index_inside(cell);
        self.exits[index] = exits;
    }

    pub fn set(&mut self, index: usize, cost: u8) {
        self.costs[index] = cost;
        let around = Area::at(self.cell_of(index) - 1, IVec2::splat(3));
        for cell in around.intersection(self.area).cells() {
            self.find_exits(cell);
        }
    }

    /// The steps that can be taken from a cell, each with the index that it leads to.
    #[inline]
    fn steps_from(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        let allowed = if self.has_diagonals {
            u8::MAX
        } else {
            STRAIGHT_STEPS
        };
        bits_of(self.exits[index] & allowed)
            .map(move |step| (step, index.wrapping_add_signed(self.strides[step])))
    }

    /// The least that a way between two cells can cost.
    fn estimate(&self, from: IVec2, to: IVec2) -> u32 {
        let away = (to - from).abs().as_uvec2();
        let per_corner = if self.has_diagonals {
            DIAGONAL - STRAIGHT
        } else {
            STRAIGHT
        };
        away.max_element() * STRAIGHT + away.min_element() * per_corner
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// By index: the cost of the way to the nearest goal.
    costs: Vec<u32>,
    frontier: Frontier,
}

impl Search {
    /// Finds the costs of all cells, or with one goal and a start, of enough for the way between them.
    pub fn spread(&mut self, board: &Board, goals: &[IVec2], start: Option<IVec2>) {
        self.costs.clear();
        self.costs.resize(board.costs.len(), UNREACHED);
        let Some(start) = start else {
            return self.spread_by(board, goals, None, |_| 0);
        };
        if let Some(last) = board.index_of(start) {
            self.spread_by(board, goals, Some(last), |index| {
                board.estimate(board.cell_of(index), start)
            });
        }
    }

    fn spread_by(
        &mut self,
        board: &Board,
        goals: &[IVec2],
        last: Option<usize>,
        estimate: impl Fn(usize) -> u32,
    ) {
        let goals = goals.iter().filter_map(|&goal| board.index_of(goal));
        self.frontier
            .begin(goals.clone().next().map_or(0, &estimate));
        for goal in goals.filter(|&goal| board.costs[goal] > 0) {
            self.costs[goal] = 0;
            self.frontier.push(estimate(goal), goal);
        }
        while let Some((promise, index)) = self.frontier.pop() {
            let cost = self.costs[index];
            if last == Some(index) {
                return;
            }
            if promise > cost + estimate(index) {
                // A cheaper way to it was found since.
                continue;
            }
            let own_cost = u32::from(board.costs[index]);
            for (step, neighbor) in board.steps_from(index) {
                let through = cost + own_cost * length_of(step);
                if through < self.costs[neighbor] {
                    self.costs[neighbor] = through;
                    self.frontier.push(through + estimate(neighbor), neighbor);
                }
            }
        }
    }

    pub fn cost_from(&self, index: usize) -> Option<u32> {
        self.costs
            .get(index)
            .copied()
            .filter(|&cost| cost != UNREACHED)
    }

    /// The neighbour that the cheapest way leads through.
    pub fn next(&self, board: &Board, cell: IVec2) -> Option<IVec2> {
        let index = board.index_of(cell)?;
        let own = self.cost_from(index).unwrap_or(UNREACHED);
        let mut best = None;
        let mut lowest = UNREACHED;
        for (step, neighbor) in board.steps_from(index) {
            // Only ever nearer, so that a way ends even if cells have changed since the search.
            if let Some(left) = self.cost_from(neighbor).filter(|&left| left < own) {
                let through = left + u32::from(board.costs[neighbor]) * length_of(step);
                if through < lowest {
                    lowest = through;
                    best = Some(cell + STEPS[step]);
                }
            }
        }
        best
    }
}
