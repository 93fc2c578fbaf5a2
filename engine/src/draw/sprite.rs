//! Handles to pictures.

use glam::Vec2;

/// A picture, or a part of one, in the atlas. The default draws nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub(crate) id: u32,
    pub(crate) size: [u16; 2],
}

impl Sprite {
    /// One white pixel, to stretch and tint. Rectangles and lines are drawn with it.
    pub const WHITE: Self = Self {
        id: 1,
        size: [1, 1],
    };

    /// Its width and height in pixels, as loaded.
    pub fn size(self) -> Vec2 {
        Vec2::from(self.size.map(f32::from))
    }
}

/// A picture cut into frames of one size, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub(crate) first: Sprite,
    pub(crate) count: u32,
}

impl Sheet {
    /// A frame. Past the end, the last one.
    #[inline]
    pub fn frame(self, index: u32) -> Sprite {
        Sprite {
            id: self.first.id + index.min(self.count - 1),
            ..self.first
        }
    }

    /// How many frames there are: at least one.
    pub fn count(self) -> u32 {
        self.count
    }
}

/// A sheet of one frame.
impl From<Sprite> for Sheet {
    fn from(first: Sprite) -> Self {
        Self { first, count: 1 }
    }
}

/// A sprite that a game draws into with [`Canvas::target`](crate::Canvas::target).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub(crate) Sprite);

impl Target {
    /// What was drawn into it last, to draw like any sprite.
    pub fn sprite(self) -> Sprite {
        self.0
    }
}

/// A cell of a tile layer: a sprite and its flips. The default is the empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Tile(pub(crate) u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    // The flags are Tiled's.
    pub(crate) const FLIP_X: u32 = 1 << 31;
    pub(crate) const FLIP_Y: u32 = 1 << 30;
    pub(crate) const FLIP_DIAGONAL: u32 = 1 << 29;
    pub(crate) const TURN_120: u32 = 1 << 28;
    pub(crate) const FLAGS: u32 = 0xf << 28;

    /// Whether the cell has no tile.
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The tile mirrored across its diagonal first, then left to right, then top to bottom.
    pub fn flipped(self, x: bool, y: bool, diagonal: bool) -> Self {
        if self.is_empty() {
            return self;
        }
        let mut bits = self.sprite_id();
        if x {
            bits |= Self::FLIP_X;
        }
        if y {
            bits |= Self::FLIP_Y;
        }
        if diagonal {
            bits |= Self::FLIP_DIAGONAL;
        }
        Self(bits)
    }

    /// Its picture, without its flips, to draw. That sprite's [`size`](Sprite::size) is zero.
    pub fn sprite(self) -> Sprite {
        Sprite {
            id: self.sprite_id(),
            ..Sprite::default()
        }
    }

    pub(crate) fn sprite_id(self) -> u32 {
        self.0 & !Self::FLAGS
    }

    pub(crate) fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

impl From<Sprite> for Tile {
    fn from(sprite: Sprite) -> Self {
        Self(sprite.id)
    }
}
