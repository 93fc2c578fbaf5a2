//! Finds room for pictures on the shared pages.

use crate::base::{
    error::{Error, Result},
    geometry::Area,
};
use etagere::{AllocId, AllocatorOptions, AtlasAllocator, size2};
use glam::IVec2;

/// A page's side: the most that every adapter has.
pub(crate) const PAGE_SIZE: i32 = 2048;
const MAX_PAGES: usize = 64;
/// Texels that are left empty between pictures of pixel art.
const GAP: i32 = 1;
/// Smooth art is kept at its own size, and halved this many times less one.
pub(crate) const MIP_LEVELS: u32 = 6;
/// Smooth art lies on a grid of this size, so that no texel of any level mixes two pictures.
pub(crate) const MIP_GRID: i32 = 1 << (MIP_LEVELS - 1);

/// A part of an image that lies on a page.
pub(crate) struct Piece {
    pub source: Area,
    pub page: u32,
    pub corner: IVec2,
    /// The pixels of the image that the GPU has yet to get.
    pub stale: Area,
    slot: AllocId,
}

pub(super) struct Pages {
    pages: Vec<AtlasAllocator>,
    pub has_mipmaps: bool,
    /// How much of a page is in use, on the fullest ones.
    pub extent: IVec2,
}

impl Pages {
    pub fn new(has_mipmaps: bool) -> Self {
        Self {
            pages: Vec::new(),
            has_mipmaps,
            extent: IVec2::ZERO,
        }
    }

    pub fn count(&self) -> usize {
        self.pages.len()
    }

    pub fn allocate(&mut self, source: Area) -> Result<Piece> {
        let (gap, grid) = if self.has_mipmaps {
            (0, MIP_GRID)
        } else {
            (GAP, 1)
        };
        let room = (source.size() + gap).min(IVec2::splat(PAGE_SIZE));
        let options = AllocatorOptions {
            alignment: size2(grid, grid),
            ..Default::default()
        };
        for page in 0..MAX_PAGES {
            if page == self.pages.len() {
                let size = size2(PAGE_SIZE, PAGE_SIZE);
                self.pages
                    .push(AtlasAllocator::with_options(size, &options));
            }
            if let Some(slot) = self.pages[page].allocate(size2(room.x, room.y)) {
                let corner = IVec2::from(slot.rectangle.min.to_array());
                self.extent = self.extent.max(corner + source.size());
                return Ok(Piece {
                    source,
                    page: page as u32,
                    corner,
                    stale: source,
                    slot: slot.id,
                });
            }
        }
        Err(Error::new(format!(
            "the pictures need more than the limit of {MAX_PAGES} pages of \
            {PAGE_SIZE}x{PAGE_SIZE}; give those that are done with to `assets.free`"
        )))
    }

    pub fn free(&mut self, piece: &Piece) {
        self.pages[piece.page as usize].deallocate(piece.slot);
    }
}
