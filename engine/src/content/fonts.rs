//! TrueType and OpenType fonts, and families of fonts.

use super::{AssetFile, AssetKind, Assets};
use crate::{
    base::error::{At, Result},
    draw::{
        Font,
        text::{Typeface, TypefaceId},
    },
};
use glam::Vec2;
use std::borrow::Cow;

#[derive(PartialEq)]
struct FontFile;

impl AssetKind for FontFile {
    type Asset = TypefaceId;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<TypefaceId> {
        assets.typeface(&file.path, file.bytes)
    }

    fn reload(&self, _: &mut TypefaceId, file: AssetFile, assets: &mut Assets) -> Result<bool> {
        self.load(file, assets)?;
        Ok(true)
    }
}

impl Assets {
    fn typeface(&mut self, name: &str, bytes: Cow<'static, [u8]>) -> Result<TypefaceId> {
        let typeface = Typeface::new(bytes)?;
        if let Some(table) = typeface.ignored_table {
            self.messages.say(format_args!(
                "{name}: its `{}` table is damaged, so it lacks some ligatures or kerning.",
                table.escape_ascii()
            ));
        }
        Ok(self.resources.fonts.set_typeface(name, typeface))
    }

    /// Loads a TrueType or OpenType font at a size in pixels. All sizes share one copy of the file.
    pub fn font(&mut self, path: &str, pixels: f32) -> Result<Font> {
        let typeface = self.load(path, FontFile)?;
        self.resources.fonts.sized(typeface, pixels).at(path)
    }

    /// The same from bytes, such as a crate's. Given a name again, it replaces the font of that name.
    pub fn font_from(
        &mut self,
        name: &str,
        bytes: impl Into<Cow<'static, [u8]>>,
        pixels: f32,
    ) -> Result<Font> {
        let typeface = self.typeface(name, bytes.into()).at(name)?;
        self.resources.fonts.sized(typeface, pixels).at(name)
    }

    /// A font that takes each letter from the first of these that has it. Its lines are as high as
    /// the first one's.
    pub fn font_family(&mut self, fonts: &[Font]) -> Font {
        self.resources.fonts.family(fonts)
    }

    /// The size of a text, with its lines wrapped at `width`, which may be infinite.
    pub fn measure(&mut self, text: &str, font: Font, width: f32) -> Vec2 {
        self.resources.measure(text, font, width)
    }
}
