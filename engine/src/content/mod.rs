//! What comes from files: assets, saves and settings.

mod aseprite;
mod bitmap_fonts;
mod bursts;
mod fonts;
mod images;
mod kind;
mod loader;
mod made;
mod packed;
pub mod saves;
pub mod settings;
#[cfg(feature = "audio")]
mod songs;
#[cfg(feature = "audio")]
mod sounds;
mod textures;
#[cfg(feature = "tiled")]
mod tiled;
mod tuning;

pub use aseprite::Aseprite;
pub use kind::{AssetFile, AssetKind};
pub(crate) use loader::Reloaded;
pub use packed::Packed;
#[cfg(feature = "audio")]
pub use sounds::SoundBank;
pub use tuning::Tuning;

use crate::{
    base::{error::Result, messages::Messages, profiler::Profiler},
    draw::{Art, Resources},
    input::replay::Tape,
    os::files::Files,
};
use loader::Loader;
use made::Made;
use std::borrow::Cow;

/// Loads pictures, maps, fonts, sounds, shaders, tuning tables and [kinds of your own](AssetKind).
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
    pub(crate) loader: Loader,
    made: Made,
    pub(crate) resources: Resources,
    #[cfg(feature = "audio")]
    pub(crate) sounds: crate::audio::Sounds,
    messages: Messages,
    profiler: Profiler,
}

#[derive(PartialEq)]
struct AnyFile;

impl AssetKind for AnyFile {
    type Asset = Cow<'static, [u8]>;
    const IS_KEPT: bool = false;

    fn load(&self, file: AssetFile, _: &mut Assets) -> Result<Self::Asset> {
        Ok(file.bytes)
    }
}

impl Assets {
    pub(crate) fn new(
        files: Files,
        tape: Tape,
        messages: Messages,
        profiler: Profiler,
        art: Art,
    ) -> Self {
        Self {
            loader: Loader::new(files, tape),
            made: Made::default(),
            resources: Resources::new(art),
            #[cfg(feature = "audio")]
            sounds: Default::default(),
            messages,
            profiler,
        }
    }

    /// The bytes of any file. When it changes, [`Game::reload`](crate::Game::reload) is called.
    pub fn bytes(&mut self, path: &str) -> Result<Cow<'static, [u8]>> {
        self.load(path, AnyFile)
    }
}
