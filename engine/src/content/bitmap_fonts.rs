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
use glam::Vec2;
use std::collections::BTreeMap;

/// Past every code point, and every length in an image.
const MAX_NUMBER: f32 = 2e6;

#[derive(PartialEq)]
struct BmFontFile;

/// A line of the text form, or an element of the XML form.
///
/// Each program that writes these has keys and values of its own, which a strict parser refuses.
/// So only those that are needed are looked at.
#[derive(Clone, Copy)]
struct Entry<'f> {
    text: &'f str,
    line: usize,
}

fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let separator = if text.trim_start().starts_with('<') {
        '<'
    } else {
        '\n'
    };
    let mut line = 1;
    text.split_inclusive(separator).map(move |text| {
        let entry = Entry { text, line };
        line += text.matches('\n').count();
        entry
    })
}

impl<'f> Entry<'f> {
    fn tag(self) -> &'f str {
        self.text.split_whitespace().next().unwrap_or_default()
    }

    fn find(self, key: &str) -> Option<&'f str> {
        let value = self.text.match_indices(key).find_map(|(at, _)| {
            let value = self.text[at + key.len()..].trim_start().strip_prefix('=')?;
            self.text[..at]
                .ends_with(char::is_whitespace)
                .then_some(value.trim_start())
        })?;
        match value.strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(&value[..1]).next(),
            None => value.split_whitespace().next(),
        }
    }

    fn value(self, key: &str) -> Result<&'f str> {
        self.find(key)
            .ok_or_else(|| Error::new(format!("`{}` has no `{key}`", self.tag())))
    }

    fn number(self, key: &str) -> Result<f32> {
        let value = self.value(key)?;
        let number = value
            .parse::<f32>()
            .ok()
            .filter(|number| number.abs() <= MAX_NUMBER);
        number.ok_or_else(|| {
            Error::new(format!(
                "`{key}` must be a number of up to {MAX_NUMBER}, not {value:?}"
            ))
        })
    }

    fn pair(self, x: &str, y: &str) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x)?, self.number(y)?))
    }

    /// None for what is no letter, such as the -1 of the glyph for those that the font lacks.
    fn letter(self, key: &str) -> Result<Option<char>> {
        let code = self.number(key)?;
        Ok(char::from_u32(code as u32).filter(|_| code >= 0.0))
    }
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

fn new_face(common: Entry) -> Result<BitmapFace> {
    if common.find("packed") == Some("1") {
        return Err(Error::new(
            "its letters are packed into channels; export it without that",
        ));
    }
    let line_height = common.number("lineHeight")?;
    Ok(BitmapFace::new(
        line_height,
        common.number("base")?,
        (line_height / 4.0).round(),
    ))
}

struct Reader<'a> {
    file: &'a AssetFile,
    assets: &'a mut Assets,
    face: BitmapFace,
    /// By their ids.
    pages: BTreeMap<&'a str, Sprite>,
}

impl<'a> Reader<'a> {
    fn glyph(&mut self, entry: Entry) -> Result<Glyph> {
        let mut glyph = Glyph {
            offset: entry.pair("xoffset", "yoffset")?,
            advance: entry.number("xadvance")?,
            ..Glyph::default()
        };
        let part = Area::at(
            entry.pair("x", "y")?.as_ivec2(),
            entry.pair("width", "height")?.as_ivec2(),
        );
        if !part.is_empty() {
            let id = entry.find("page").unwrap_or("0");
            let page = self
                .pages
                .get(id)
                .ok_or_else(|| Error::new(format!("there is no page {id}")))?;
            glyph.ink = Ink::Sprite(self.assets.part(*page, part)?.id);
        }
        Ok(glyph)
    }

    fn read(&mut self, entry: Entry<'a>) -> Result<()> {
        match entry.tag() {
            "page" => {
                let path = self
                    .file
                    .beside(&entry.value("file")?.replace("&amp;", "&"));
                self.pages
                    .insert(entry.value("id")?, load_page(&path, self.assets)?);
            }
            "char" => {
                let glyph = self.glyph(entry)?;
                match entry.letter("id")? {
                    Some(letter) => self.face.set(letter, glyph),
                    None => self.face.missing = Some(glyph),
                }
            }
            "kerning" => {
                if let Some(letters) = entry.letter("first")?.zip(entry.letter("second")?) {
                    self.face.kerning.insert(letters, entry.number("amount")?);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl AssetKind for BmFontFile {
    type Asset = Font;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Font> {
        if file.bytes.starts_with(b"BMF") {
            return Err(Error::new(
                "it is in BMFont's binary form; export it as text or XML",
            ));
        }
        let text = file.text()?;
        let place = |entry: Entry| format!("{}:{}", file.path, entry.line);
        let Some(common) = entries(text).find(|entry| entry.tag() == "common") else {
            return Err(Error::new("not a BMFont file: it has no `common` line"));
        };
        let mut reader = Reader {
            file: &file,
            assets,
            face: new_face(common).at(place(common))?,
            pages: BTreeMap::new(),
        };
        for entry in entries(text) {
            reader
                .read(entry)
                .map_err(|error| Error::at(place(entry), error))?;
        }
        let face = reader.face;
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
    /// Loads a BMFont file, in its text or XML form, with the images beside it.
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
