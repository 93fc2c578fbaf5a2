//! Tables of numbers in TOML files, which follow their file.

use super::Assets;
use crate::base::error::{self, At, Error, Result};
use crate::os::files::normalise;
use serde::de::DeserializeOwned;
use std::{cell::Cell, rc::Rc};

/// A table read from a TOML file. When the file is reloaded, every clone sees the new values.
pub struct Tuning<T>(Rc<Cell<T>>);

impl<T> Clone for Tuning<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Copy> Tuning<T> {
    /// The present values.
    pub fn get(&self) -> T {
        self.0.get()
    }
}

pub(crate) fn parse_toml<T: DeserializeOwned>(path: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|fault| match fault.span() {
        Some(span) => Error::at(
            format_args!("{path}:{}", error::line_of(text, span.start)),
            fault.message(),
        ),
        None => Error::at(path, fault.message()),
    })
}

impl Assets {
    /// Reads a TOML file into any type that serde can fill. A recording notes the file's hash.
    pub fn tuning<T: DeserializeOwned + Copy + 'static>(
        &mut self,
        path: &str,
    ) -> Result<Tuning<T>> {
        let path = normalise(path);
        if let Some(tuning) = self.cached(&path) {
            return Ok(tuning);
        }
        let read = |assets: &mut Self, path: &str| {
            let bytes = assets.read(path)?;
            let text = error::text(&bytes).at(path)?;
            let table = parse_toml(path, text)?;
            assets.note_rule(path, text);
            Ok(table)
        };
        let tuning = Tuning(Rc::new(Cell::new(read(self, &path)?)));
        let shared = tuning.clone();
        self.watch(&path, move |assets, path| {
            read(assets, path).map(|table| shared.0.set(table))
        });
        Ok(self.remember(&path, tuning))
    }
}
