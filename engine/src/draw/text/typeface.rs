//! TrueType and OpenType files.

use super::{
    MAX_PIXELS,
    pictures::{Raster, Strike},
};
use crate::base::error::{Error, Result};
use glam::{IVec2, UVec2};
use std::borrow::Cow;
use swash::{
    CacheKey, FontRef,
    scale::{Render, ScaleContext, Source},
    zeno::Vector,
};

/// A damaged font can hold a glyph of any size. From this size on, it is left blank.
const MAX_GLYPH_PIXELS: f32 = MAX_PIXELS * 4.0;

pub(crate) struct Typeface {
    bytes: Cow<'static, [u8]>,
    key: CacheKey,
    offset: u32,
    /// In ems.
    pub(super) ascent: f32,
    pub(super) line_height: f32,
}

/// The name of a table in a font file.
type Tag = [u8; 4];

/// The tables that a font's directory says it has.
fn listed_tables<'a>(font: &FontRef<'a>) -> impl Iterator<Item = &'a Tag> {
    // The directory has a record for each table, which starts with its tag.
    const COUNT_AT: usize = 4;
    const RECORDS_AT: usize = 12;
    const RECORD_BYTES: usize = 16;
    let bytes_from = |at: usize| {
        font.data
            .get(font.offset as usize + at..)
            .unwrap_or_default()
    };
    let count = match bytes_from(COUNT_AT).first_chunk() {
        Some(bytes) => u16::from_be_bytes(*bytes),
        None => 0,
    };
    let records = bytes_from(RECORDS_AT).chunks_exact(RECORD_BYTES);
    records.take(count.into()).filter_map(<[u8]>::first_chunk)
}

/// The first table that a font needs or lists, but lacks.
fn missing_table<'a>(font: &FontRef<'a>) -> Option<&'a Tag> {
    const REQUIRED: [&Tag; 5] = [b"head", b"cmap", b"hhea", b"hmtx", b"maxp"];
    let has = |table: &Tag| font.table(swash::tag_from_bytes(table)).is_some();
    for table in REQUIRED.into_iter().chain(listed_tables(font)) {
        if !has(table) {
            return Some(table);
        }
    }
    let has_outlines = (has(b"glyf") && has(b"loca")) || has(b"CFF ") || has(b"CFF2");
    if has_outlines { None } else { Some(b"glyf") }
}

impl Typeface {
    pub fn new(bytes: Cow<'static, [u8]>) -> Result<Self> {
        let font = FontRef::from_index(&bytes, 0)
            .ok_or_else(|| Error::new("not a TrueType or OpenType font"))?;
        if let Some(table) = missing_table(&font) {
            return Err(Error::new(format!(
                "the font is damaged or cut short: its `{}` table is missing",
                table.escape_ascii()
            )));
        }
        let metrics = font.metrics(&[]).scale(1.0);
        Ok(Self {
            key: font.key,
            offset: font.offset,
            ascent: metrics.ascent,
            line_height: metrics.ascent + metrics.descent + metrics.leading,
            bytes,
        })
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    pub(super) fn font(&self) -> FontRef<'_> {
        FontRef {
            data: &self.bytes,
            offset: self.offset,
            key: self.key,
        }
    }

    pub(super) fn rasterise(
        &self,
        strike: Strike,
        is_hinted: bool,
        context: &mut ScaleContext,
    ) -> Option<Raster> {
        let mut scaler = context
            .builder(self.font())
            .size(strike.pixels())
            .hint(is_hinted)
            .build();
        let bounds = scaler.scale_outline(strike.glyph)?.bounds();
        let is_sound = bounds.width().max(bounds.height()) < MAX_GLYPH_PIXELS;
        if !is_sound {
            return None;
        }
        let mask = Render::new(&[Source::Outline])
            .offset(Vector::new(strike.shift(), 0.0))
            .render(&mut scaler, strike.glyph)?;
        let size = UVec2::new(mask.placement.width, mask.placement.height);
        let is_whole = !mask.data.is_empty() && mask.data.len() == size.element_product() as usize;
        is_whole.then(|| Raster {
            corner: IVec2::new(mask.placement.left, -mask.placement.top),
            size: size.as_ivec2(),
            coverage: mask.data,
        })
    }
}
