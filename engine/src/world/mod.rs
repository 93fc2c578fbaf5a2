//! Levels, and what moves in them.

pub mod map;
pub mod mover;
#[cfg(feature = "physics")]
pub mod physics;
pub mod terrain;
