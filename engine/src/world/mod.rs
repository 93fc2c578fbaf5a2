//! Levels, and what moves in them.

pub mod map;
pub mod mover;
pub mod neighbors;
pub mod paths;
#[cfg(feature = "physics")]
pub mod physics;
pub mod sight;
pub mod terrain;
