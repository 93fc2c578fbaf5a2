//! Reads, keeps, watches and reloads the files of every kind.

use super::{AssetFile, AssetKind, Assets};
use crate::{
    base::{
        error::{Error, Result},
        profiler::Kind,
    },
    draw::atlas::Owner,
    input::replay::Tape,
    os::{
        files::{Files, normalise},
        watcher::Watcher,
    },
};
use std::{
    any::Any,
    cell::{Cell, RefCell},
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
    links: Links,
}

/// What ties an entry to others, and to its pictures.
#[derive(Default)]
struct Links {
    number: u64,
    /// The entries that loaded this one while they were loaded, and so are made from it.
    users: RefCell<Vec<Rc<dyn AnyEntry>>>,
    /// Those that this one loaded.
    parts: RefCell<Vec<Rc<dyn AnyEntry>>>,
    is_wanted_by_game: Cell<bool>,
}

trait AnyEntry: Any {
    /// False if the game has to load it again itself.
    fn reload(&self, path: &str, assets: &mut Assets) -> Result<bool>;

    /// Drops its asset, and all that were made from it.
    fn forget(&self);

    fn links(&self) -> &Links;
}

fn add_once(entries: &RefCell<Vec<Rc<dyn AnyEntry>>>, entry: &Rc<dyn AnyEntry>) {
    let mut entries = entries.borrow_mut();
    if !entries.iter().any(|known| Rc::ptr_eq(known, entry)) {
        entries.push(entry.clone());
    }
}

impl<K: AssetKind> AnyEntry for Entry<K> {
    fn reload(&self, path: &str, assets: &mut Assets) -> Result<bool> {
        let Some(mut asset) = self.asset.borrow().clone() else {
            return Ok(false);
        };
        let file = assets.loader.read(path, K::AFFECTS_PLAY)?;
        let is_up_to_date = assets
            .for_file(&self.links, |assets| {
                self.kind.reload(&mut asset, file, assets)
            })
            .map_err(|error| in_file(error, path))?;
        self.asset.replace(Some(asset));
        Ok(is_up_to_date)
    }

    fn forget(&self) {
        self.asset.replace(None);
        for user in self.links.users.take() {
            user.forget();
        }
    }

    fn links(&self) -> &Links {
        &self.links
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
    entries_made: u64,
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
            entries_made: 0,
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
        self.entries_made += 1;
        let entry = Rc::new(Entry {
            kind,
            asset: RefCell::new(None),
            links: Links {
                number: self.entries_made,
                ..Links::default()
            },
        });
        entries.push(entry.clone());
        entry
    }

    fn numbered(&self, number: u64) -> Option<Rc<dyn AnyEntry>> {
        let mut entries = self.entries.values().flatten();
        entries
            .find(|entry| entry.links().number == number)
            .cloned()
    }

    /// Notes who asks for an entry.
    fn link(&self, entry: &Rc<dyn AnyEntry>) {
        match self.loading.last() {
            Some(user) if Rc::ptr_eq(user, entry) => {}
            Some(user) => {
                add_once(&entry.links().users, user);
                add_once(&user.links().parts, entry);
            }
            None => entry.links().is_wanted_by_game.set(true),
        }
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

impl Drop for Loader {
    /// Entries point at each other, and would keep each other alive.
    fn drop(&mut self) {
        for entry in self.entries.values().flatten() {
            entry.links().users.take();
        }
    }
}

impl Assets {
    /// Loads a file as a kind of your own, which is kept and reloaded as the engine's kinds are.
    pub fn load<K: AssetKind>(&mut self, path: &str, kind: K) -> Result<K::Asset> {
        let path = normalise(path);
        let entry = self.loader.entry(&path, kind);
        self.loader.link(&(entry.clone() as Rc<dyn AnyEntry>));
        if let Some(asset) = &*entry.asset.borrow() {
            return Ok(asset.clone());
        }
        if self.loader.loading.len() == MAX_DEPTH {
            let cause = format!("it refers to itself, or lies more than {MAX_DEPTH} files deep");
            return Err(Error::at(path, cause));
        }
        let _event = self.profiler.event(Kind::Load, &path);
        let file = self.loader.read(&path, K::AFFECTS_PLAY)?;
        self.loader.loading.push(entry.clone());
        let loaded = self.for_file(&entry.links, |assets| entry.kind.load(file, assets));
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

    /// Does some work whose files count as loaded by this one, for what has no kind of its own.
    #[cfg(feature = "tiled")]
    pub(super) fn as_parts_of<T>(&mut self, path: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let entry: Rc<dyn AnyEntry> = self.loader.entry(path, super::AnyFile);
        self.loader.link(&entry);
        self.loader.loading.push(entry);
        let outcome = work(self);
        self.loader.loading.pop();
        outcome
    }

    /// Does some work whose pictures belong to a file.
    fn for_file<T>(&mut self, links: &Links, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.resources.atlas.owner, Owner::File(links.number));
        let outcome = work(self);
        self.resources.atlas.owner = outer;
        outcome
    }

    /// Frees the pictures of a file, and those of the files that only it has loaded, such as a
    /// map's tilesets. Their sprites draw nothing from then on, and the file can be loaded again.
    pub fn free_file(&mut self, path: &str) {
        for entry in self
            .loader
            .entries
            .get(&normalise(path))
            .cloned()
            .unwrap_or_default()
        {
            self.free_entry(&entry);
        }
        self.made.forget_freed(&self.resources.atlas);
    }

    /// The same for the entry with this number.
    pub(super) fn free_numbered(&mut self, number: u64) {
        if let Some(entry) = self.loader.numbered(number) {
            self.free_entry(&entry);
        }
    }

    fn free_entry(&mut self, entry: &Rc<dyn AnyEntry>) {
        let owner = Owner::File(entry.links().number);
        self.resources.atlas.free_owned(&|other| other == owner);
        entry.links().is_wanted_by_game.set(false);
        entry.forget();
        for part in entry.links().parts.take() {
            let links = part.links();
            links
                .users
                .borrow_mut()
                .retain(|user| !Rc::ptr_eq(user, entry));
            if links.users.borrow().is_empty() && !links.is_wanted_by_game.get() {
                self.free_entry(&part);
            }
        }
    }

    /// Has a file read anew when it is next asked for.
    pub(super) fn forget_numbered(&mut self, number: u64) {
        if let Some(entry) = self.loader.numbered(number) {
            entry.forget();
        }
    }

    /// Loads the files that were saved since the last call. That ends a recording.
    pub(crate) fn reload_changed(&mut self) -> Reloaded {
        let changed = self.loader.watcher.changed();
        if changed.is_empty() {
            return Reloaded::Nothing;
        }
        self.loader.tape.spoil("a file was reloaded");
        let mut reloaded = Reloaded::Handles;
        for path in changed {
            let _event = self.profiler.event(Kind::Load, &path);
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
