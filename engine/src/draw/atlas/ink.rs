//! Which parts of a sprite are clear and which hide what is behind, so that neither is shaded for nothing.

use crate::base::geometry::Area;
use glam::IVec2;
use image::RgbaImage;
use std::cell::OnceCell;

/// A margin is worth trimming from this many texels on, if it is also a quarter of the sprite.
const MIN_MARGIN: i64 = 1024;
/// A sprite of this many texels is looked at block by block.
const MIN_BACKDROP: i64 = 128 * 128;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Block {
    Clear,
    Mixed,
    Opaque,
}

/// A sprite's pixels, which are premultiplied.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub image: &'a RgbaImage,
    pub area: Area,
}

/// What is known of a sprite that is large, or has a wide clear margin.
pub(crate) struct Ink {
    /// All that isn't clear, from the sprite's corner.
    pub bounds: Area,
    pub is_backdrop: bool,
    /// Row by row. Most large sprites are whole sheets, which are never drawn.
    blocks: OnceCell<Vec<Block>>,
}

fn texels_in(area: Area) -> i64 {
    i64::from(area.size().x) * i64::from(area.size().y)
}

impl Texels<'_> {
    fn whole(self) -> Area {
        Area::at(IVec2::ZERO, self.area.size())
    }

    fn has_only(self, alpha: u8, part: Area) -> bool {
        let (pixels, _) = self.image.as_raw().as_chunks::<4>();
        let corner = self.area.min + part.min;
        let size = part.size();
        (corner.y..corner.y + size.y).all(|y| {
            let start = y as usize * self.image.width() as usize + corner.x as usize;
            let row = &pixels[start..start + size.x as usize];
            row.iter().all(|pixel| pixel[3] == alpha)
        })
    }

    pub fn is_opaque(self) -> bool {
        !self.area.is_empty() && self.has_only(u8::MAX, self.whole())
    }

    /// It has a texel even if all is clear.
    fn inked_part(self) -> Area {
        let mut part = self.whole();
        for axis in [1, 0] {
            let is_clear = |mut line: Area, at: i32| {
                line.min[axis] = at;
                line.max[axis] = at + 1;
                self.has_only(0, line)
            };
            while part.size()[axis] > 1 && is_clear(part, part.min[axis]) {
                part.min[axis] += 1;
            }
            while part.size()[axis] > 1 && is_clear(part, part.max[axis] - 1) {
                part.max[axis] -= 1;
            }
        }
        part
    }

    fn block(self, part: Area) -> Block {
        if self.has_only(0, part) {
            Block::Clear
        } else if self.has_only(u8::MAX, part) {
            Block::Opaque
        } else {
            Block::Mixed
        }
    }
}

impl Ink {
    /// Texels along a block's side.
    pub const BLOCK: i32 = 16;

    /// None where knowing it would save too little.
    pub fn of(texels: Texels) -> Option<Self> {
        let whole = texels_in(texels.area);
        if whole <= MIN_MARGIN {
            return None;
        }
        let bounds = texels.inked_part();
        let is_backdrop = whole >= MIN_BACKDROP;
        let has_margin = whole - texels_in(bounds) >= MIN_MARGIN.max(whole / 4);
        (is_backdrop || has_margin).then_some(Self {
            bounds,
            is_backdrop,
            blocks: OnceCell::new(),
        })
    }

    /// The columns and rows of blocks in a sprite of this size.
    pub fn blocks_in(size: IVec2) -> Area {
        Area::at(IVec2::ZERO, (size + Self::BLOCK - 1) / Self::BLOCK)
    }

    /// The texels of these blocks, in a sprite of this size.
    pub fn texels_of(blocks: Area, size: IVec2) -> Area {
        Area {
            min: blocks.min * Self::BLOCK,
            max: (blocks.max * Self::BLOCK).min(size),
        }
    }

    /// Row by row.
    pub fn blocks(&self, texels: Texels) -> &[Block] {
        self.blocks.get_or_init(|| {
            let size = texels.area.size();
            let block_at = |at| texels.block(Self::texels_of(Area::at(at, IVec2::ONE), size));
            Self::blocks_in(size).cells().map(block_at).collect()
        })
    }
}
