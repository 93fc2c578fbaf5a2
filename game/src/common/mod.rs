//! What the menus and both modes share. It imports none of them.

pub mod blast;
pub mod campaign;
pub mod effects;
pub mod goto;
pub mod kit;
pub mod menu;
pub mod pause;
pub mod progress;
pub mod seed;
pub mod state;
pub mod tuning;
