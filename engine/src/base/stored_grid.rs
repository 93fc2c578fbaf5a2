//! A grid as it is saved: runs of cells that are alike.

use super::{geometry::Area, grid::Grid};
use glam::IVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// So that a few bytes of a damaged save can't ask for any amount of memory.
const MAX_RUN: u32 = 32;

/// The x and y of its first cell, how many lie in a row from there, and what they hold.
#[derive(Serialize, Deserialize)]
struct Run<T>(i32, i32, u32, T);

/// It keeps its cells. Its [`bounds`](Grid::bounds) come back as tight as they can be.
impl<T: Copy + Default + PartialEq + Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut runs: Vec<Run<T>> = Vec::new();
        for (cell, value) in self.filled(Area::ALL) {
            match runs.last_mut() {
                Some(Run(x, y, length, same))
                    if IVec2::new(*x + *length as i32, *y) == cell
                        && *same == value
                        && *length < MAX_RUN =>
                {
                    *length += 1;
                }
                _ => runs.push(Run(cell.x, cell.y, 1, value)),
            }
        }
        runs.serialize(serializer)
    }
}

impl<'de, T: Copy + Default + PartialEq + Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let runs = Vec::<Run<T>>::deserialize(deserializer)?;
        let mut grid = Self::default();
        for Run(x, y, length, value) in runs {
            if length > MAX_RUN {
                return Err(D::Error::custom(format_args!(
                    "the run at ({x}, {y}) is longer than {MAX_RUN} cells"
                )));
            }
            for step in 0..length as i32 {
                grid.set(IVec2::new(x.saturating_add(step), y), value);
            }
        }
        Ok(grid)
    }
}
