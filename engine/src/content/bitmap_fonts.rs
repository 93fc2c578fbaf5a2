//! Fonts that are pictures: BMFont files, and sheets of letters.

use super::{AssetFile, AssetKind, Assets};
use crate::{
    base::{
        error::{At, Error, Result},
        geometry::Area,
    },
    draw::{
        Font, Sheet, Sprite,
        atlas::Content,
        text::{
            bitmap::BitmapFace,
            glyph::{Glyph, Ink},
        },
    },
};
use glam::{IVec2, Vec2};

/// Of letters, and of pairs that are kerned.
const MAX_COUNT: usize = 1 << 20;

#[derive(PartialEq)]
struct BmFontFile;

/// The parser would ask for as much memory as a count says, and follow XML to any depth.
fn check_limits(text: &str) -> Result<()> {
    const MAX_DEPTH: i32 = 16;
    for after in text.split("count").skip(1) {
        let value =
            after.trim_start_matches(|sign: char| sign.is_whitespace() || "=\"'+".contains(sign));
        let digits = value
            .split(|sign: char| !sign.is_ascii_digit())
            .next()
            .unwrap_or_default();
        if digits.parse().is_ok_and(|count: usize| count > MAX_COUNT) {
            return Err(Error::new(format!(
                "its count of {digits} is past the limit of {MAX_COUNT}"
            )));
        }
    }
    let mut depth = 0;
    for tag in text
        .split('<')
        .skip(1)
        .filter(|tag| !tag.starts_with(['?', '!']) && !tag.contains("/>"))
    {
        depth += if tag.starts_with('/') { -1 } else { 1 };
        if depth > MAX_DEPTH && text.starts_with('<') {
            return Err(Error::new(format!(
                "it is nested more than {MAX_DEPTH} deep"
            )));
        }
    }
    Ok(())
}

fn parse(file: &AssetFile) -> Result<bmfont_rs::Font> {
    // Other programs than BMFont miscount, and add tags of their own.
    let lenient = bmfont_rs::LoadSettings::default()
        .ignore_counts()
        .ignore_invalid_tags();
    let parsed = if file.bytes.starts_with(b"BMF") {
        bmfont_rs::binary::from_bytes_ext(&file.bytes, &lenient)
    } else {
        let text = file.text()?.trim_start();
        check_limits(text)?;
        if text.starts_with('<') {
            bmfont_rs::xml::from_str_ext(text, &lenient)
        } else {
            bmfont_rs::text::from_str_ext(file.text()?, &lenient)
        }
    };
    parsed.at("not a BMFont file")
}

fn load_page(path: &str, assets: &mut Assets) -> Result<Sprite> {
    let page = assets.sprite(path)?;
    let content = assets
        .resources
        .atlas
        .image(page.id)
        .map(|image| &image.content);
    if let Some(Content::Pixels(pixels)) = content
        && pixels.pixels().all(|pixel| pixel[3] == u8::MAX)
    {
        return Err(Error::at(
            path,
            "it has no transparency; export the font with 32 bits",
        ));
    }
    Ok(page)
}

impl AssetKind for BmFontFile {
    type Asset = Font;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Font> {
        let parsed = parse(&file)?;
        if parsed.common.packed {
            return Err(Error::new(
                "its letters are packed into channels; export it without that",
            ));
        }
        let mut pages = Vec::new();
        for page in &parsed.pages {
            pages.push(load_page(&file.beside(page), assets)?);
        }
        let line_height = f32::from(parsed.common.line_height);
        let mut face = BitmapFace::new(
            line_height,
            parsed.common.base.into(),
            (line_height / 4.0).round(),
        );
        for entry in &parsed.chars {
            let mut glyph = Glyph {
                offset: Vec2::new(entry.xoffset.into(), entry.yoffset.into()),
                advance: entry.xadvance.into(),
                ..Glyph::default()
            };
            let corner = IVec2::new(entry.x.into(), entry.y.into());
            let part = Area::at(corner, IVec2::new(entry.width.into(), entry.height.into()));
            if !part.is_empty() {
                let place = format_args!("char id={}", entry.id);
                let page = pages
                    .get(usize::from(entry.page))
                    .ok_or("there is no such page")
                    .at(place)?;
                glyph.ink = Ink::Sprite(assets.part(*page, part).at(place)?.id);
            }
            if let Some(letter) = char::from_u32(entry.id) {
                face.set(letter, glyph);
            }
        }
        for pair in &parsed.kernings {
            if let Some(letters) = char::from_u32(pair.first).zip(char::from_u32(pair.second)) {
                face.kerning.insert(letters, pair.amount.into());
            }
        }
        Ok(assets
            .resources
            .fonts
            .set_bitmap(format!("bitmap {}", file.path), face))
    }

    fn reload(&self, _: &mut Font, file: AssetFile, assets: &mut Assets) -> Result<bool> {
        self.load(file, assets)?;
        Ok(true)
    }
}

impl Assets {
    /// Loads a BMFont file, in its text, XML or binary form, with the images beside it.
    pub fn bitmap_font(&mut self, path: &str) -> Result<Font> {
        self.load(path, BmFontFile)
    }

    /// A font of pixel art whose letters are a sheet's frames, in this order, and as wide as those.
    pub fn sheet_font(&mut self, sheet: Sheet, letters: &str) -> Result<Font> {
        let count = letters.chars().count();
        if count > sheet.count() as usize {
            return Err(Error::new(format!(
                "a font of {count} letters needs as many frames, and its sheet has {}",
                sheet.count()
            )));
        }
        let size = sheet.frame(0).size();
        let mut face = BitmapFace::new(size.y, size.y, size.x);
        for (index, letter) in (0..).zip(letters.chars()) {
            let glyph = Glyph {
                ink: Ink::Crisp(sheet.frame(index).id),
                advance: size.x,
                ..Glyph::default()
            };
            face.set(letter, glyph);
        }
        Ok(self
            .resources
            .fonts
            .set_bitmap(format!("sheet {sheet:?} {letters}"), face))
    }
}
