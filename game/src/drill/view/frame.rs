//! The frames of `drill-tiles.png`. Those up to `LAMP` repeat for each look.

use crate::drill::board::Cell;

pub const PER_LOOK: u32 = 8;
pub const FLOOR: u32 = 0;
pub const FLOOR_VARIANT: u32 = 1;
pub const SHADED_FLOOR: u32 = 2;
pub const SHADED_FLOOR_VARIANT: u32 = 3;
pub const PILLAR: u32 = 4;
pub const WALL: u32 = 5;
pub const WALL_VARIANT: u32 = 6;
pub const LAMP: u32 = 7;
pub const BOX: u32 = 24;
pub const HARD: u32 = 25;
pub const CRACKED: u32 = 26;
pub const CHARGE: u32 = 27;
pub const LIT: u32 = 28;
pub const TIME: u32 = 29;
pub const EXIT: u32 = 30;
pub const OPEN_EXIT: u32 = 31;
pub const KEY: u32 = 32;
pub const SAFE: u32 = 33;
/// It and `BAT` each have a second frame after them.
pub const SAW: u32 = 34;
pub const BAT: u32 = 36;
pub const LOOSE_KEY: u32 = 38;

pub fn of_box(cell: Cell) -> Option<u32> {
    match cell {
        Cell::Floor | Cell::Wall => None,
        Cell::Box => Some(BOX),
        Cell::Hard => Some(HARD),
        Cell::Cracked => Some(CRACKED),
        Cell::Charge | Cell::Lit(_) => Some(CHARGE),
        Cell::Time => Some(TIME),
        Cell::Key => Some(KEY),
        Cell::Safe => Some(SAFE),
    }
}
