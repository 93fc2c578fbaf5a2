//! Loads a game's files into small handles that need no GPU.

mod aseprite;
mod reload;
pub mod saves;
pub mod settings;
#[cfg(feature = "audio")]
mod sounds;
#[cfg(feature = "tiled")]
mod tiled;
mod tuning;

pub use aseprite::Aseprite;
#[cfg(feature = "audio")]
pub use sounds::SoundBank;
pub use tuning::Tuning;

use crate::draw::{Shader, Sheet, Sprite, Target, Tile, atlas, picture, shader};
use crate::{base::messages::Messages, input::replay::Tape, os::files};
use crate::{
    base::{
        color::Color,
        error::{self, At, Error, Result},
        geometry::Area,
        hash,
    },
    draw::font::Fonts,
};
use atlas::{Atlas, Content};
use files::{Files, normalise};
use glam::IVec2;
use std::{
    any::{Any, TypeId},
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

/// Loads pictures, maps, fonts, sounds, shaders and tuning tables.
///
/// A path is relative to the game's assets, or absolute. Loading a file twice gives the same
/// handle. Files that come from disk are reloaded when they are saved.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn load(ctx: &mut Context) -> Result<(Sprite, Sheet)> {
///     Ok((ctx.assets.sprite("logo.png")?, ctx.assets.sheet("hero.png", 24, 24)?))
/// }
/// ```
pub struct Assets {
    files: Files,
    pub(crate) atlas: Atlas,
    pub(crate) fonts: Fonts,
    pub(crate) shaders: Vec<shader::Source>,
    #[cfg(feature = "audio")]
    pub(crate) sounds: Vec<crate::audio::Samples>,
    pub(crate) watcher: reload::Watcher,
    cache: BTreeMap<(TypeId, String), Box<dyn Any>>,
    tape: Tape,
    pub(crate) messages: Messages,
    /// Whether a file was read since the runner last looked.
    pub(crate) has_read: bool,
    /// Every file on disk that was read, which no output may replace.
    pub(crate) files_read: BTreeSet<PathBuf>,
}

impl Assets {
    pub(crate) fn new(files: Files, tape: Tape, messages: Messages) -> Self {
        let mut atlas = Atlas::default();
        Self {
            files,
            fonts: Fonts::new(&mut atlas),
            atlas,
            shaders: shader::built_in(),
            #[cfg(feature = "audio")]
            sounds: Vec::new(),
            watcher: reload::Watcher::default(),
            cache: BTreeMap::new(),
            tape,
            messages,
            has_read: false,
            files_read: BTreeSet::new(),
        }
    }

    pub(crate) fn read(&mut self, path: &str) -> Result<Cow<'static, [u8]>> {
        self.has_read = true;
        self.files_read.extend(self.files.on_disk(path));
        self.files.read(path)
    }

    pub(crate) fn cached<T: Clone + 'static>(&self, key: &str) -> Option<T> {
        self.cache
            .get(&(TypeId::of::<T>(), key.to_owned()))?
            .downcast_ref()
            .cloned()
    }

    pub(crate) fn remember<T: Clone + 'static>(&mut self, key: &str, handle: T) -> T {
        self.cache.insert(
            (TypeId::of::<T>(), key.to_owned()),
            Box::new(handle.clone()),
        );
        handle
    }

    pub(crate) fn note_rule(&mut self, path: &str, text: &str) {
        self.tape.note_rule(path, hash::of_text(text));
    }

    /// Whether there is such a file, for assets that are optional.
    pub fn exists(&self, path: &str) -> bool {
        self.files.exists(&normalise(path))
    }

    /// The bytes of any file. When it changes, [`Game::reload`](crate::Game::reload) is called.
    pub fn bytes(&mut self, path: &str) -> Result<Cow<'static, [u8]>> {
        let path = normalise(path);
        self.watch_for_game(&path);
        self.read(&path)
    }

    /// Loads a PNG, JPEG, BMP, GIF or WebP image into the atlas. An animated one gives its first frame.
    pub fn sprite(&mut self, path: &str) -> Result<Sprite> {
        self.keyed_sprite(&normalise(path), None)
    }

    pub(crate) fn keyed_sprite(&mut self, path: &str, key: Option<Color>) -> Result<Sprite> {
        let name = format!("{path} {key:?}");
        if let Some(sprite) = self.cached(&name) {
            return Ok(sprite);
        }
        let decode =
            move |assets: &mut Self, path: &str| picture::decode(&assets.read(path)?, key).at(path);
        let pixels = decode(self, path)?;
        let sprite = self.atlas.add_pixels(pixels).at(path)?;
        self.watch(path, move |assets, path| {
            let pixels = decode(assets, path)?;
            assets.atlas.replace(sprite, pixels).at(path)
        });
        Ok(self.remember(&name, sprite))
    }

    /// Loads an image and cuts it into frames of this size. If pixels are left over, it says so.
    pub fn sheet(&mut self, path: &str, frame_width: u16, frame_height: u16) -> Result<Sheet> {
        self.spaced_sheet(path, frame_width, frame_height, 0, 0)
    }

    /// The same for frames that lie `spacing` pixels apart, and `margin` from the image's edges.
    pub fn spaced_sheet(
        &mut self,
        path: &str,
        frame_width: u16,
        frame_height: u16,
        spacing: u16,
        margin: u16,
    ) -> Result<Sheet> {
        let name = format!(
            "{} {frame_width}x{frame_height} {spacing} {margin}",
            normalise(path)
        );
        if let Some(sheet) = self.cached(&name) {
            return Ok(sheet);
        }
        let whole = self.sprite(path)?;
        let [width, height] = whole.size;
        let frame = IVec2::new(frame_width.into(), frame_height.into());
        let (spacing, margin) = (i32::from(spacing), i32::from(margin));
        let stride = frame + spacing;
        let room = whole.size().as_ivec2() - margin + spacing;
        let counts = room
            .checked_div(stride)
            .filter(|_| frame.min_element() > 0)
            .unwrap_or_default();
        let mut cuts = Vec::new();
        for place in Area::at(IVec2::ZERO, counts).cells() {
            cuts.push(
                self.atlas
                    .cut(whole, Area::at(place * stride + margin, frame))
                    .at(path)?,
            );
        }
        let Some(&first) = cuts.first() else {
            let cause = format!(
                "it is {width}x{height}, and holds no frame of {frame_width}x{frame_height}"
            );
            return Err(Error::at(path, cause));
        };
        // Some programs leave a margin or a gap after the last frame, and others don't.
        if (room - counts * stride).max_element() > margin + spacing {
            self.messages.say(format_args!(
                "{path}: it is {width}x{height}, which frames of {frame_width}x{frame_height} don't fill. \
                If they have gaps between them, give those to `spaced_sheet`."
            ));
        }
        Ok(self.remember(
            &name,
            Sheet {
                first,
                count: cuts.len() as u32,
            },
        ))
    }

    /// Makes a sprite from the colour of each pixel. The same pixels give the same handle.
    pub fn paint(
        &mut self,
        width: u16,
        height: u16,
        mut color_at: impl FnMut(IVec2) -> Color,
    ) -> Result<Sprite> {
        let pixel = |x, y| image::Rgba(bytemuck::cast(color_at(glam::uvec2(x, y).as_ivec2())));
        let pixels = image::RgbaImage::from_fn(width.into(), height.into(), pixel);
        let name = format!("{width}x{height} {:x}", hash::of_bytes(&pixels));
        let sprite = self
            .cached(&name)
            .map_or_else(|| self.atlas.add_pixels(pixels), Ok)?;
        Ok(self.remember(&name, sprite))
    }

    /// The colour of one of a loaded sprite's pixels. A [`Tile`] will do as well.
    pub fn pixel(&self, sprite: impl Into<Tile>, at: IVec2) -> Option<Color> {
        self.atlas.pixel(sprite.into().sprite_id(), at)
    }

    /// A sprite that a shader paints on the GPU, once. At most 2048 pixels a side.
    pub fn generated(&mut self, shader: Shader, width: u16, height: u16) -> Result<Sprite> {
        let name = format!("{shader:?} {width}x{height}");
        match self.cached(&name) {
            Some(sprite) => Ok(sprite),
            None => self
                .drawable(width, height, Content::Generated(shader))
                .map(|sprite| self.remember(&name, sprite)),
        }
    }

    /// A white disc of 64x64 pixels, generated on the GPU: a stand-in for missing art.
    pub fn circle(&mut self) -> Result<Sprite> {
        self.generated(Shader::CIRCLE, 64, 64)
    }

    /// A sprite to draw into. At most 2048 pixels a side.
    pub fn target(&mut self, width: u16, height: u16) -> Result<Target> {
        self.drawable(width, height, Content::Target).map(Target)
    }

    fn drawable(&mut self, width: u16, height: u16, content: Content) -> Result<Sprite> {
        let size = IVec2::new(width.into(), height.into());
        if size.min_element() == 0 || size.max_element() > atlas::PAGE_SIZE {
            return Err(Error::new(format!(
                "a target of {width}x{height}: each side must be from 1 to {}",
                atlas::PAGE_SIZE
            )));
        }
        self.atlas.add(size, content)
    }

    /// Loads and checks a WGSL file. See [`Shader`] for what it must define.
    pub fn shader(&mut self, path: &str) -> Result<Shader> {
        let path = normalise(path);
        if let Some(shader) = self.cached(&path) {
            return Ok(shader);
        }
        let bytes = self.read(&path)?;
        let shader = self.shader_from(&path, error::text(&bytes).at(&path)?)?;
        self.watch(&path, move |assets, path| {
            let bytes = assets.read(path)?;
            assets
                .shader_from(path, error::text(&bytes).at(path)?)
                .map(drop)
        });
        Ok(shader)
    }

    /// Checks WGSL text. Given a name again, it replaces the shader of that name.
    pub fn shader_from(&mut self, name: &str, wgsl: &str) -> Result<Shader> {
        let wgsl = shader::check(name, wgsl)?;
        let shader = self.cached(name).unwrap_or(Shader(self.shaders.len()));
        match self.shaders.get_mut(shader.0) {
            Some(source) => {
                *source = shader::Source {
                    wgsl,
                    revision: source.revision + 1,
                }
            }
            None => self.shaders.push(shader::Source { wgsl, revision: 0 }),
        }
        Ok(self.remember(name, shader))
    }
}
