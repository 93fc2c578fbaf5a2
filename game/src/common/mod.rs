//! What the menus and both modes share. It imports none of them.

pub mod blast;
pub mod effects;
pub mod kit;
pub mod pause;
pub mod progress;
pub mod state;
pub mod tuning;
