//! TrueType and OpenType files.

use super::{
    MAX_PIXELS,
    pictures::{Raster, Strike},
};
use crate::base::error::{Error, Result};
use glam::{IVec2, UVec2};
use std::{borrow::Cow, ops::Range};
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
    /// One that is damaged, and that the font does without.
    pub ignored_table: Option<Tag>,
}

/// The name of a table in a font file.
type Tag = [u8; 4];

/// A table's entry in a font's directory.
struct Record {
    /// Where in the file the entry is.
    at: usize,
    tag: Tag,
    checksum: u32,
}

impl Record {
    const BYTES: usize = 16;
    /// Where in an entry the table's own offset and length are.
    const PLACE: Range<usize> = 8..16;
}

/// The tables that a font's directory says it has.
fn listed_tables(font: &FontRef) -> Vec<Record> {
    const COUNT_AT: usize = 4;
    const RECORDS_AT: usize = 12;
    let start = font.offset as usize;
    let bytes_from = |at: usize| font.data.get(at..).unwrap_or_default();
    let count = bytes_from(start + COUNT_AT)
        .first_chunk()
        .map_or(0, |bytes| u16::from_be_bytes(*bytes));
    let mut records = Vec::new();
    for at in (start + RECORDS_AT..)
        .step_by(Record::BYTES)
        .take(count.into())
    {
        let [tag, checksum, _, _, ..] = *bytes_from(at).as_chunks().0 else {
            break;
        };
        records.push(Record {
            at,
            tag,
            checksum: u32::from_be_bytes(checksum),
        });
    }
    records
}

fn checksum_of(table: &[u8]) -> u32 {
    table.chunks(4).fold(0, |sum: u32, bytes| {
        let mut word = [0; 4];
        word[..bytes.len()].copy_from_slice(bytes);
        sum.wrapping_add(u32::from_be_bytes(word))
    })
}

/// The tables of ligatures and kerning that aren't as they were written. Shaping by one can take hours.
fn damaged_rules(font: &FontRef) -> Vec<Record> {
    const RULES: [&Tag; 6] = [b"GDEF", b"GPOS", b"GSUB", b"kern", b"kerx", b"morx"];
    let mut records = listed_tables(font);
    records.retain(|record| {
        let table = font
            .table(swash::tag_from_bytes(&record.tag))
            .unwrap_or_default();
        RULES.contains(&&record.tag) && checksum_of(table) != record.checksum
    });
    records
}

/// The first table that a font needs or lists, but lacks.
fn missing_table(font: &FontRef) -> Option<Tag> {
    const REQUIRED: [&Tag; 5] = [b"head", b"cmap", b"hhea", b"hmtx", b"maxp"];
    let has = |table: &Tag| font.table(swash::tag_from_bytes(table)).is_some();
    let listed = listed_tables(font).into_iter().map(|record| record.tag);
    for table in REQUIRED.into_iter().copied().chain(listed) {
        if !has(&table) {
            return Some(table);
        }
    }
    let has_outlines = (has(b"glyf") && has(b"loca")) || has(b"CFF ") || has(b"CFF2");
    if has_outlines { None } else { Some(*b"glyf") }
}

impl Typeface {
    pub fn new(mut bytes: Cow<'static, [u8]>) -> Result<Self> {
        let font = FontRef::from_index(&bytes, 0)
            .ok_or_else(|| Error::new("not a TrueType or OpenType font"))?;
        if let Some(table) = missing_table(&font) {
            return Err(Error::new(format!(
                "the font is damaged or cut short: its `{}` table is missing",
                table.escape_ascii()
            )));
        }
        let metrics = font.metrics(&[]).scale(1.0);
        let key = font.key;
        let offset = font.offset;
        let damaged = damaged_rules(&font);
        for record in &damaged {
            bytes.to_mut()[record.at..][Record::PLACE].fill(0);
        }
        Ok(Self {
            key,
            offset,
            ignored_table: damaged.first().map(|record| record.tag),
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
