//! Fonts, and how they turn text into glyphs.

mod ahead;
pub(crate) mod bitmap;
mod built_in;
mod digits;
pub(crate) mod glyph;
mod layout;
mod pictures;
mod places;
mod shaped;
mod shaper;
mod typeface;

pub(crate) use layout::{Layout, Span};
pub(crate) use pictures::{GlyphPicture, Pictures, Strike};
pub(crate) use typeface::Typeface;

use super::{Filter, atlas::Atlas};
use crate::base::error::{Error, Result};
use bitmap::BitmapFace;
use glyph::Glyph;
use std::collections::BTreeMap;

/// No glyph is rasterised at more pixels to the em.
pub(crate) const MAX_PIXELS: f32 = 512.0;

/// A font at one size. The default is the built-in pixel font, with 12 pixels to a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font(u32);

/// A TrueType or OpenType file, which all its sizes share.
#[derive(Clone, Copy)]
pub(crate) struct TypefaceId(usize);

enum Face {
    Bitmap(Box<BitmapFace>),
    Outline {
        typeface: TypefaceId,
        pixels: f32,
    },
    /// None of them is a family, and there is at least one.
    Family(Vec<Font>),
}

#[derive(Clone, Copy)]
struct Metrics {
    line_height: f32,
    /// From a line's top to its baseline.
    ascent: f32,
}

struct Faces {
    faces: Vec<Face>,
    typefaces: Vec<Typeface>,
    /// Then letters keep to whole pixels.
    is_pixel_art: bool,
}

impl Faces {
    fn get(&self, font: Font) -> &Face {
        self.faces.get(font.0 as usize).unwrap_or(&self.faces[0])
    }

    /// The fonts that it takes its letters from, in order.
    fn members<'a>(&'a self, font: &'a Font) -> &'a [Font] {
        match self.get(*font) {
            Face::Family(members) => members,
            _ => std::slice::from_ref(font),
        }
    }

    fn metrics(&self, font: Font) -> Metrics {
        match self.get(font) {
            Face::Bitmap(face) => Metrics {
                line_height: face.line_height,
                ascent: face.ascent,
            },
            Face::Outline { typeface, pixels } => {
                let typeface = &self.typefaces[typeface.0];
                Metrics {
                    line_height: (typeface.line_height * pixels).round(),
                    ascent: (typeface.ascent * pixels).round(),
                }
            }
            Face::Family(members) => self.metrics(members[0]),
        }
    }
}

/// What needs a font library. It is a trait, so that a game with no font file links none.
trait Typesetter {
    /// Adds a text's glyphs, in the order in which it is read.
    fn shape(&mut self, faces: &Faces, font: Font, text: &str, glyphs: &mut Vec<Glyph>);

    fn rasterise(&mut self, faces: &Faces, strike: Strike) -> Option<pictures::Raster>;

    fn begin_frame(&mut self);

    /// Forgets all that it has shaped.
    fn forget(&mut self);
}

pub(crate) struct Fonts {
    faces: Faces,
    fonts_by_name: BTreeMap<String, Font>,
    typefaces_by_name: BTreeMap<String, TypefaceId>,
    typesetter: Option<Box<dyn Typesetter>>,
    pub pictures: Pictures,
    ahead: ahead::Ahead,
}

impl Fonts {
    pub fn new(atlas: &mut Atlas, filter: Filter) -> Self {
        let built_in = built_in::face(atlas).expect("the built-in font is sound");
        Self {
            faces: Faces {
                faces: vec![Face::Bitmap(Box::new(built_in))],
                typefaces: Vec::new(),
                is_pixel_art: filter == Filter::Nearest,
            },
            fonts_by_name: BTreeMap::new(),
            typefaces_by_name: BTreeMap::new(),
            typesetter: None,
            pictures: Pictures::default(),
            ahead: Default::default(),
        }
    }

    /// Adds a font, or replaces the one of that name.
    fn set(&mut self, name: String, face: Face) -> Font {
        let faces = &mut self.faces.faces;
        let font = *self
            .fonts_by_name
            .entry(name)
            .or_insert(Font(faces.len() as u32));
        match faces.get_mut(font.0 as usize) {
            Some(old) => *old = face,
            None => faces.push(face),
        }
        font
    }

    fn need_typesetter(&mut self) {
        self.typesetter
            .get_or_insert_with(|| Box::new(shaper::Shaper::default()));
    }

    pub fn set_bitmap(&mut self, name: String, face: BitmapFace) -> Font {
        self.forget_shapes();
        self.set(name, Face::Bitmap(Box::new(face)))
    }

    fn forget_shapes(&mut self) {
        if let Some(typesetter) = &mut self.typesetter {
            typesetter.forget();
        }
    }

    pub fn set_typeface(&mut self, name: &str, typeface: Typeface) -> TypefaceId {
        let typefaces = &mut self.faces.typefaces;
        let id = *self
            .typefaces_by_name
            .entry(name.to_owned())
            .or_insert(TypefaceId(typefaces.len()));
        match typefaces.get_mut(id.0) {
            Some(old) if old.is_same(&typeface) => {}
            Some(old) => {
                *old = typeface;
                self.pictures.forget();
                self.forget_shapes();
            }
            None => typefaces.push(typeface),
        }
        id
    }

    pub fn sized(&mut self, typeface: TypefaceId, pixels: f32) -> Result<Font> {
        if !(1.0..=MAX_PIXELS).contains(&pixels) {
            return Err(Error::new(format!(
                "a font's size must be from 1 to {MAX_PIXELS} pixels, not {pixels}"
            )));
        }
        self.need_typesetter();
        Ok(self.set(
            format!("outline {} {pixels}", typeface.0),
            Face::Outline { typeface, pixels },
        ))
    }

    pub fn family(&mut self, fonts: &[Font]) -> Font {
        let members: Vec<Font> = fonts
            .iter()
            .flat_map(|font| self.faces.members(font))
            .copied()
            .collect();
        if members.is_empty() {
            return Font::default();
        }
        self.need_typesetter();
        self.set(format!("family {members:?}"), Face::Family(members))
    }

    pub fn line_height(&self, font: Font) -> f32 {
        self.faces.metrics(font).line_height
    }

    /// An outline font's pixels to the em.
    pub fn pixels(&self, font: Font) -> f32 {
        match self.faces.get(font) {
            Face::Outline { pixels, .. } => *pixels,
            _ => self.line_height(font),
        }
    }

    /// Whether its text can run from right to left.
    fn has_directions(&self, font: Font) -> bool {
        !matches!(self.faces.get(font), Face::Bitmap(_))
    }

    fn shape(&mut self, font: Font, text: &str, glyphs: &mut Vec<Glyph>) {
        match (self.faces.get(font), &mut self.typesetter) {
            (Face::Bitmap(face), _) => face.shape(text, 0, glyphs),
            (_, Some(typesetter)) => typesetter.shape(&self.faces, font, text, glyphs),
            (_, None) => {}
        }
    }

    /// A glyph's picture, which goes into the atlas the first time that it is needed.
    #[inline(always)]
    pub fn picture(&mut self, strike: Strike, atlas: &mut Atlas) -> GlyphPicture {
        match self.pictures.recent(strike) {
            Some(picture) => picture,
            None => self.look_up(strike, atlas),
        }
    }

    #[cold]
    fn look_up(&mut self, strike: Strike, atlas: &mut Atlas) -> GlyphPicture {
        let rasterise = || self.typesetter.as_mut()?.rasterise(&self.faces, strike);
        self.pictures.strike(strike, atlas, rasterise)
    }

    pub fn begin_frame(&mut self, atlas: &mut Atlas) {
        self.pictures.begin_frame(atlas);
        if let Some(typesetter) = &mut self.typesetter {
            typesetter.begin_frame();
        }
    }
}
