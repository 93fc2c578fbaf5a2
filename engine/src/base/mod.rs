//! Plain values that all else is built on.

pub mod clock;
pub mod color;
pub mod error;
pub mod geometry;
pub mod grid;
pub mod hash;
pub mod messages;
pub mod noise;
pub mod profiler;
pub mod rng;
pub mod schedule;
pub mod sequence;
pub mod sorting;
mod stored_grid;
pub mod tween;
