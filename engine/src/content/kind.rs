//! What the loader needs to know of each kind of asset.

use super::Assets;
use crate::base::{
    error::{self, At, Error, Result},
    hash,
};
use serde::de::DeserializeOwned;
use std::borrow::Cow;

/// A kind of asset, for [`Assets::load`]. The engine's own kinds are written this way too.
///
/// A value holds the options of loading, if there are any. A file is loaded once for each value
/// that differs.
///
/// ```
/// # use shortfuse::prelude::*;
/// #[derive(PartialEq)]
/// struct WordList;
///
/// impl AssetKind for WordList {
///     type Asset = Vec<String>;
///
///     fn load(&self, file: AssetFile, _: &mut Assets) -> Result<Vec<String>> {
///         Ok(file.text()?.lines().map(str::to_owned).collect())
///     }
/// }
///
/// fn words(ctx: &mut Context) -> Result<Vec<String>> {
///     ctx.assets.load("words.txt", WordList)
/// }
/// ```
pub trait AssetKind: PartialEq + 'static {
    /// What a file gives. Each call of [`Assets::load`] gets a clone, so put what is large in an `Rc`.
    type Asset: Clone + 'static;

    /// Whether such files decide how a run goes, as levels do. A replay then names those that
    /// have changed since it was recorded.
    const AFFECTS_PLAY: bool = false;

    /// Whether the asset is kept. If not, the file is read on each call.
    const IS_KEPT: bool = true;

    /// Makes the asset. The file's path is put before any error.
    ///
    /// It can load other files, up to 32 deep. When one of those is forgotten, so is this.
    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Self::Asset>;

    /// Called when the file was saved. Give true if you have brought the asset up to date. By
    /// default it is forgotten, and [`Game::reload`](crate::Game::reload) is called.
    fn reload(
        &self,
        _asset: &mut Self::Asset,
        _file: AssetFile,
        _assets: &mut Assets,
    ) -> Result<bool> {
        Ok(false)
    }
}

/// A file that was read for an [`AssetKind`].
#[derive(Clone)]
pub struct AssetFile {
    /// Its path among the assets, with forward slashes.
    pub path: String,
    /// What is in it.
    pub bytes: Cow<'static, [u8]>,
}

impl AssetFile {
    /// Its contents as UTF-8 text, without a byte order mark.
    pub fn text(&self) -> Result<&str> {
        error::text(&self.bytes).at(&self.path)
    }

    /// Its contents as TOML, in any type that serde can fill. An error has the line.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T> {
        let text = self.text()?;
        toml::from_str(text).map_err(|fault| match fault.span() {
            Some(span) => {
                let line = error::line_of(text, span.start);
                Error::at(format_args!("{}:{line}", self.path), fault.message())
            }
            None => Error::at(&self.path, fault.message()),
        })
    }

    /// The path of a file that this one names, from its own folder. Of an absolute path, which
    /// some programs write, only the file's name counts.
    pub fn beside(&self, mut name: &str) -> String {
        if name.starts_with(['/', '\\']) || name.contains(':') {
            name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        }
        match self.path.rsplit_once('/') {
            Some((folder, _)) => format!("{folder}/{name}"),
            None => name.to_owned(),
        }
    }

    pub(super) fn hash(&self) -> u64 {
        match self.text() {
            Ok(text) => hash::of_text(text),
            Err(_) => hash::of_bytes(&self.bytes),
        }
    }
}
