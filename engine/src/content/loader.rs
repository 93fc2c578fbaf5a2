//! Reads, keeps, watches and reloads the files of every kind.

use super::{AssetFile, AssetKind, Assets};
use crate::{
    base::error::{Error, Result},
    input::replay::Tape,
    os::{
        files::{Files, normalise},
        watcher::Watcher,
    },
};
use std::{
    any::{Any, TypeId},
    cell::RefCell,
    collections::BTreeMap,
    path::PathBuf,
    rc::Rc,
};

/// How deep files can load other files.
const MAX_DEPTH: usize = 32;

/// One file, loaded as one kind.
struct Entry<K: AssetKind> {
    kind: K,
    /// None if it isn't kept, couldn't be loaded, or is out of date.
    asset: RefCell<Option<K::Asset>>,
    /// The entries that loaded this one while they were loaded, and so are made from it.
    users: RefCell<Vec<Rc<dyn AnyEntry>>>,
}

trait AnyEntry: Any {
    /// False if the game has to load it again itself.
    fn reload(&self, path: &str, assets: &mut Assets) -> Result<bool>;

    /// Drops its asset, and all that were made from it.
    fn forget(&self);
}

impl<K: AssetKind> Entry<K> {
    fn add_user(&self, user: &Rc<dyn AnyEntry>) {
        let mut users = self.users.borrow_mut();
        if !users.iter().any(|known| Rc::ptr_eq(known, user)) {
            users.push(user.clone());
        }
    }
}

impl<K: AssetKind> AnyEntry for Entry<K> {
    fn reload(&self, path: &str, assets: &mut Assets) -> Result<bool> {
        let Some(mut asset) = self.asset.borrow().clone() else {
            return Ok(false);
        };
        let file = assets.loader.read(path, K::AFFECTS_PLAY)?;
        let is_up_to_date = self
            .kind
            .reload(&mut asset, file, assets)
            .map_err(|error| in_file(error, path))?;
        self.asset.replace(Some(asset));
        Ok(is_up_to_date)
    }

    fn forget(&self) {
        self.asset.replace(None);
        for user in self.users.take() {
            user.forget();
        }
    }
}

/// What came of looking for files that were saved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reloaded {
    Nothing,
    /// Their handles show the new contents, unless they are broken.
    Handles,
    /// The game holds one of them as a value of its own, such as a map.
    GameIsStale,
}

pub(crate) struct Loader {
    files: Files,
    watcher: Watcher,
    tape: Tape,
    /// By path.
    entries: BTreeMap<String, Vec<Rc<dyn AnyEntry>>>,
    /// The entries that are being loaded, outermost first.
    loading: Vec<Rc<dyn AnyEntry>>,
    /// What was made from no file, by its type and its recipe.
    made: BTreeMap<(TypeId, String), Box<dyn Any>>,
    /// What is wrong with each file that was saved broken.
    pub faults: BTreeMap<String, Error>,
    /// How often a file has been read.
    pub reads: u64,
}

fn in_file(error: Error, path: &str) -> Error {
    if error.to_string().starts_with(&format!("{path}:")) {
        error
    } else {
        Error::at(path, error)
    }
}

impl Loader {
    pub fn new(files: Files, tape: Tape) -> Self {
        Self {
            files,
            watcher: Watcher::default(),
            tape,
            entries: BTreeMap::new(),
            loading: Vec::new(),
            made: BTreeMap::new(),
            faults: BTreeMap::new(),
            reads: 0,
        }
    }

    /// Every file on disk that was asked for.
    pub fn files_on_disk(&self) -> impl Iterator<Item = &PathBuf> {
        self.watcher.files()
    }

    fn entry<K: AssetKind>(&mut self, path: &str, kind: K) -> Rc<Entry<K>> {
        let entries = self.entries.entry(path.to_owned()).or_default();
        for entry in entries.iter() {
            let entry: Rc<dyn Any> = entry.clone();
            if let Ok(entry) = entry.downcast::<Entry<K>>()
                && entry.kind == kind
            {
                return entry;
            }
        }
        let entry = Rc::new(Entry {
            kind,
            asset: RefCell::new(None),
            users: RefCell::default(),
        });
        entries.push(entry.clone());
        entry
    }

    fn read(&mut self, path: &str, affects_play: bool) -> Result<AssetFile> {
        // First, so that a file that is missing now is noticed when it comes.
        if let Some(file) = self.files.on_disk(path) {
            self.watcher.watch(path, file);
        }
        self.reads += 1;
        let file = AssetFile {
            path: path.to_owned(),
            bytes: self.files.read(path)?,
        };
        if affects_play {
            self.tape.note_rule(path, file.hash());
        }
        Ok(file)
    }
}

impl Assets {
    /// Loads a file as a kind of your own, which is kept and reloaded as the engine's kinds are.
    pub fn load<K: AssetKind>(&mut self, path: &str, kind: K) -> Result<K::Asset> {
        let path = normalise(path);
        let entry = self.loader.entry(&path, kind);
        if let Some(user) = self.loader.loading.last() {
            entry.add_user(user);
        }
        if let Some(asset) = &*entry.asset.borrow() {
            return Ok(asset.clone());
        }
        if self.loader.loading.len() == MAX_DEPTH {
            let cause = format!("it refers to itself, or lies more than {MAX_DEPTH} files deep");
            return Err(Error::at(path, cause));
        }
        let file = self.loader.read(&path, K::AFFECTS_PLAY)?;
        self.loader.loading.push(entry.clone());
        let loaded = entry.kind.load(file, self);
        self.loader.loading.pop();
        let asset = loaded.map_err(|error| in_file(error, &path))?;
        if K::IS_KEPT {
            entry.asset.replace(Some(asset.clone()));
        }
        Ok(asset)
    }

    /// Whether there is such a file, for assets that are optional.
    pub fn exists(&self, path: &str) -> bool {
        self.loader.files.exists(&normalise(path))
    }

    /// Makes something that has no file of its own, once for each recipe.
    pub(crate) fn make_once<T: Clone + 'static>(
        &mut self,
        recipe: String,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let key = (TypeId::of::<T>(), recipe);
        if let Some(made) = self
            .loader
            .made
            .get(&key)
            .and_then(|made| made.downcast_ref::<T>())
        {
            return Ok(made.clone());
        }
        let made = make(self)?;
        self.loader.made.insert(key, Box::new(made.clone()));
        Ok(made)
    }

    /// Loads the files that were saved since the last call. That ends a recording.
    pub(crate) fn reload_changed(&mut self) -> Reloaded {
        let changed = self.loader.watcher.changed();
        if changed.is_empty() {
            return Reloaded::Nothing;
        }
        self.loader.tape.cut_recording("a file was reloaded");
        let mut reloaded = Reloaded::Handles;
        for path in changed {
            self.loader.faults.remove(&path);
            for entry in self.loader.entries.get(&path).cloned().unwrap_or_default() {
                match entry.reload(&path, self) {
                    Ok(true) => {}
                    Ok(false) => {
                        entry.forget();
                        reloaded = Reloaded::GameIsStale;
                    }
                    Err(fault) => {
                        eprintln!("{fault}");
                        self.loader.faults.insert(path.clone(), fault);
                    }
                }
            }
        }
        reloaded
    }
}
