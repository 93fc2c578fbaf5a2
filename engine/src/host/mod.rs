//! Drives a game: from a window, or from a test.

#[cfg(feature = "gamepad")]
mod gamepad;
mod harness;
pub mod outputs;
pub mod window;

pub use harness::Harness;
