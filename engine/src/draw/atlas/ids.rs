//! Hands out the numbers of sprites, and takes them back.
//!
//! An id is a slot in the atlas's tables, with the slot's generation above it. So a sprite that
//! was freed never stands for the one that got its slot.

use crate::base::error::{Error, Result};

const SLOT_BITS: u32 = 21;
const MAX_SPRITES: u32 = 1 << SLOT_BITS;
/// A tile keeps its flips in the four bits above a generation.
const LAST_GENERATION: u8 = 127;

#[inline(always)]
pub(crate) fn slot_of(id: u32) -> usize {
    (id % MAX_SPRITES) as usize
}

#[inline(always)]
pub(crate) fn generation_of(id: u32) -> u8 {
    (id >> SLOT_BITS) as u8
}

/// Ids in a row.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub first: u32,
    pub count: u32,
}

impl Block {
    pub fn ids(self) -> std::ops::Range<u32> {
        self.first..self.first + self.count
    }
}

#[derive(Default)]
pub(super) struct Ids {
    /// How many slots have ever been in use.
    pub slots: u32,
    free: Vec<Block>,
}

impl Ids {
    pub fn take(&mut self, count: usize) -> Result<Block> {
        let fits = |block: &Block| block.count as usize == count;
        if let Some(index) = self.free.iter().rposition(fits) {
            return Ok(self.free.remove(index));
        }
        if count > (MAX_SPRITES - self.slots) as usize {
            return Err(Error::new(format!(
                "more than the limit of {MAX_SPRITES} sprites and tiles"
            )));
        }
        let first = self.slots;
        self.slots += count as u32;
        Ok(Block {
            first,
            count: count as u32,
        })
    }

    /// Slots that have used up their generations are never handed out again.
    pub fn give_back(&mut self, block: Block) {
        if generation_of(block.first) < LAST_GENERATION {
            self.free.push(Block {
                first: block.first + MAX_SPRITES,
                ..block
            });
        }
    }
}
