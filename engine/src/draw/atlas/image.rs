//! A whole picture, and the pieces of it that lie on pages.

use super::{
    Region,
    ids::Block,
    ink::Texels,
    pages::{MIP_GRID, PAGE_SIZE, Pages, Piece},
};
use crate::{
    base::{color::Color, error::Result, geometry::Area},
    draw::shading::Bound,
};
use glam::{IVec2, UVec2};
use image::RgbaImage;

pub(crate) enum Content {
    /// Premultiplied. Kept, so that a lost device can be filled again.
    Pixels(RgbaImage),
    Generated(Box<Bound>),
    /// Whatever the game draws there.
    Target,
    /// A target that follows the screen, which has this many pixels.
    ScreenTarget(UVec2),
}

impl Content {
    pub fn premultiplied(mut pixels: RgbaImage) -> Self {
        premultiply(&mut pixels);
        Self::Pixels(pixels)
    }
}

pub(super) fn premultiply(rgba: &mut [u8]) {
    for color in bytemuck::cast_slice_mut::<u8, Color>(rgba) {
        if color.a < u8::MAX {
            *color = color.premultiplied();
        }
    }
}

/// What frees an image, besides `Assets::free`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    /// Only the engine can, as with a font's letters.
    Engine,
    /// The game, as it was loaded for the nth time. It goes when the game is loaded anew.
    Game(u64),
    /// The loader's entry of this number.
    File(u64),
    /// Nothing, since several have asked for it.
    Several,
}

pub(crate) struct Image {
    pub content: Content,
    pub size: IVec2,
    pub owner: Owner,
    pub pieces: Vec<Piece>,
    /// Its sprites. The first is the whole of it.
    pub(super) blocks: Vec<Block>,
    /// Later images have greater numbers.
    pub birth: u64,
    /// Rises by one with each change.
    pub revision: u64,
    /// The pixels that have changed since the GPU last looked.
    pub stale: Area,
    /// Whether it has been replaced whole since then, perhaps at another size.
    pub was_remade: bool,
    /// Whether the game has written to its pixels, as it may on every tick.
    pub is_edited: bool,
}

impl Image {
    /// The id of the sprite that shows all of it.
    pub fn whole(&self) -> u32 {
        self.blocks[0].first
    }

    pub fn is_target(&self) -> bool {
        matches!(self.content, Content::Target | Content::ScreenTarget(_))
    }

    /// How many pixels it has. Only for a target that follows the screen is that not its size.
    pub fn pixels(&self) -> UVec2 {
        match self.content {
            Content::ScreenTarget(pixels) => pixels,
            _ => self.size.as_uvec2(),
        }
    }

    pub fn bounds(&self) -> Area {
        Area::at(IVec2::ZERO, self.size)
    }

    /// A part of its pixels, unless only the GPU has them or they keep changing.
    pub(super) fn texels(&self, area: Area) -> Option<Texels<'_>> {
        match &self.content {
            Content::Pixels(image) if !self.is_edited => Some(Texels { image, area }),
            _ => None,
        }
    }

    /// The part of the image that must lie on a page for this area to be drawn from there.
    fn piece_for(&self, area: Area, has_mipmaps: bool) -> Option<Area> {
        let fits = |area: Area| area.size().max_element() <= PAGE_SIZE;
        match self.content {
            Content::Pixels(_) => {}
            Content::ScreenTarget(_) => return None,
            Content::Target | Content::Generated(_) => {
                return Some(self.bounds()).filter(|&whole| fits(whole));
            }
        }
        if !fits(area) {
            return None;
        }
        let side = IVec2::splat(PAGE_SIZE);
        let shared = Area::at(area.min / side * side, side).intersection(self.bounds());
        // The smaller levels of a shared piece mix whatever is within one cell of the grid.
        let is_on_grid = area.min % MIP_GRID == IVec2::ZERO
            && ((area.max % MIP_GRID).cmpeq(IVec2::ZERO) | area.max.cmpeq(self.size)).all();
        if shared.intersection(area) == area && (is_on_grid || !has_mipmaps) {
            Some(shared)
        } else {
            Some(area)
        }
    }

    /// Where an area lies. If it has no place yet, it is given one.
    pub(super) fn place(&mut self, area: Area, pages: &mut Pages) -> Result<Region> {
        if area.is_empty() {
            return Ok(Region::default());
        }
        let Some(source) = self.piece_for(area, pages.has_mipmaps) else {
            return Ok(Region::of(area, Region::OWN_TEXTURE));
        };
        // Only a piece that starts on a page's corner can be shared, so most need no search.
        let mut known = None;
        if source != area || source.min % PAGE_SIZE == IVec2::ZERO {
            known = self.pieces.iter().position(|piece| piece.source == source);
        }
        let index = known.unwrap_or(self.pieces.len());
        if known.is_none() {
            self.pieces.push(pages.allocate(source)?);
        }
        let piece = &self.pieces[index];
        let corner = piece.corner + area.min - source.min;
        Ok(Region::of(Area::at(corner, area.size()), piece.page as u8))
    }

    pub(super) fn free_pieces(&mut self, pages: &mut Pages) {
        for piece in self.pieces.drain(..) {
            pages.free(&piece);
        }
    }

    pub(super) fn note_change(&mut self, area: Area) {
        self.revision += 1;
        self.stale = self.stale.union(area);
        for piece in &mut self.pieces {
            piece.stale = piece.stale.union(area.intersection(piece.source));
        }
    }
}
