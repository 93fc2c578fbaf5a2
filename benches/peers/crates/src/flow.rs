//! The cost of the way from every cell to the middle one. No way cuts a corner.

use crate::bench::{self, Args, world};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};

pub struct Cave {
    side: usize,
    is_rock: Vec<bool>,
}

impl Cave {
    fn middle(&self) -> usize {
        self.side / 2 * (self.side + 1)
    }

    /// The cells next to one, each with its distance in fifths of a cell.
    fn steps(&self, cell: usize) -> impl Iterator<Item = (usize, u32)> + use<'_> {
        let side = self.side as isize;
        let x = cell as isize % side;
        let y = cell as isize / side;
        let is_open = move |x, y| {
            (0..side).contains(&x)
                && (0..side).contains(&y)
                && !self.is_rock[(y * side + x) as usize]
        };
        let steps = [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
            (1, 1),
            (-1, 1),
            (1, -1),
            (-1, -1),
        ];
        steps
            .into_iter()
            .filter(move |&(dx, dy)| {
                is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy)
            })
            .map(move |(dx, dy)| {
                let length = if dx * dy == 0 { 5 } else { 7 };
                (((y + dy) * side + x + dx) as usize, length)
            })
    }
}

impl BaseMap for Cave {
    fn get_available_exits(&self, cell: usize) -> SmallVec<[(usize, f32); 10]> {
        self.steps(cell)
            .map(|(next, length)| (next, length as f32))
            .collect()
    }
}

/// Both give the cost from this cell.
pub fn with_pathfinding(cave: &Cave, cell: usize) -> f64 {
    let ways = pathfinding::prelude::dijkstra_all(&cave.middle(), |&cell| cave.steps(cell));
    ways[&cell].1.into()
}

pub fn with_bracket(cave: &Cave, cell: usize) -> f64 {
    let field = DijkstraMap::new(cave.side, cave.side, &[cave.middle()], cave, f32::MAX);
    field.map[cell].into()
}

pub fn run(args: &Args, cost_from: fn(&Cave, usize) -> f64) -> ! {
    let mut cave = Cave {
        side: args.n,
        is_rock: world::rocks(args.n),
    };
    let far = cave.is_rock.iter().position(|is_rock| !is_rock).unwrap();
    let mut is_closed = false;
    bench::repeat(args, || {
        is_closed = !is_closed;
        for (x, y) in world::crater() {
            cave.is_rock[y * cave.side + x] = is_closed;
        }
        cost_from(&cave, far) / 5.0
    })
}
