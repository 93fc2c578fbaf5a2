//! What the profiler's views need of a canvas.

use super::Canvas;
use crate::{
    base::{
        color::Color,
        geometry::{Area, Rect},
    },
    draw::atlas::Region,
};
use glam::{IVec2, UVec3};

impl Canvas<'_> {
    /// Has the screen show how often each of its pixels is drawn on.
    pub(crate) fn show_overdraw(&mut self) {
        self.list.shows_overdraw = true;
    }

    /// The width and height that are in use on the atlas's pages, and their number.
    pub(crate) fn atlas_extent(&self) -> UVec3 {
        self.resources.atlas.extent()
    }

    pub(crate) fn atlas_page(&mut self, page: u32, place: Rect) {
        let in_use = Area::at(IVec2::ZERO, self.atlas_extent().truncate().as_ivec2());
        let mut draw = self.rect(place, Color::WHITE);
        draw.instance.show(Region::of(in_use, page as u8));
    }
}
