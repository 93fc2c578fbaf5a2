//! Tables of numbers in TOML files, which follow their file.

use super::{AssetFile, AssetKind, Assets};
use crate::base::error::Result;
use serde::de::DeserializeOwned;
use std::{cell::RefCell, marker::PhantomData, rc::Rc};

/// A table read from a TOML file. When the file is reloaded, every clone sees the new values.
pub struct Tuning<T>(Rc<RefCell<Rc<T>>>);

impl<T> Clone for Tuning<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Tuning<T> {
    pub(super) fn new(table: T) -> Self {
        Self(Rc::new(RefCell::new(Rc::new(table))))
    }

    pub(super) fn set(&self, table: T) {
        self.0.replace(Rc::new(table));
    }

    /// A copy of the present values.
    pub fn get(&self) -> T
    where
        T: Clone,
    {
        T::clone(&self.0.borrow())
    }

    /// The present values with nothing copied, for a table that has lists or text.
    pub fn shared(&self) -> Rc<T> {
        self.0.borrow().clone()
    }
}

struct TuningFile<T>(PhantomData<T>);

// Deriving it would ask the same of `T`.
impl<T> PartialEq for TuningFile<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T: DeserializeOwned + 'static> AssetKind for TuningFile<T> {
    type Asset = Tuning<T>;
    const AFFECTS_PLAY: bool = true;

    fn load(&self, file: AssetFile, _: &mut Assets) -> Result<Tuning<T>> {
        Ok(Tuning::new(file.toml()?))
    }

    fn reload(&self, tuning: &mut Tuning<T>, file: AssetFile, _: &mut Assets) -> Result<bool> {
        tuning.set(file.toml()?);
        Ok(true)
    }
}

impl Assets {
    /// Reads a TOML file into any type that serde can fill. A recording notes the file's hash.
    pub fn tuning<T: DeserializeOwned + 'static>(&mut self, path: &str) -> Result<Tuning<T>> {
        self.load(path, TuningFile(PhantomData))
    }
}
