//! Acts out the faults that `SHORTFUSE_FAULTS` lists, for tests. Only the feature `faults` has it.

use super::Driver;
use crate::app::Game;
use winit::{dpi::PhysicalSize, window::Window};

const FRAMES_BETWEEN_FAULTS: u64 = 70;

impl<G: Game> Driver<G> {
    /// True if a fault costs this frame.
    pub(super) fn act_out_fault(&mut self, window: &Window) -> bool {
        if !self.frames.is_multiple_of(FRAMES_BETWEEN_FAULTS) {
            return false;
        }
        let faults = std::env::var("SHORTFUSE_FAULTS").unwrap_or_default();
        let index = (self.frames / FRAMES_BETWEEN_FAULTS - 1) as usize;
        match (faults.split(',').nth(index), &mut self.graphics.display) {
            // As Windows reports a window that was minimised.
            (Some("zero"), _) => {
                self.resize(window, PhysicalSize::new(0, 0));
                true
            }
            (Some(fault), Some(display)) => display.act_out(fault),
            _ => false,
        }
    }
}
