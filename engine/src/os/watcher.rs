//! Notices that files on disk were saved.
//!
//! Looking at times and sizes costs a microsecond a file. Unlike change notifications, it works on
//! every mount, and with editors that replace a file to save it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    length: u64,
}

struct Watched {
    file: PathBuf,
    /// None while there is no such file.
    stamp: Option<Stamp>,
}

#[derive(Default)]
pub(crate) struct Watcher {
    by_name: BTreeMap<String, Watched>,
}

fn stamp(file: &Path) -> Option<Stamp> {
    let about = std::fs::metadata(file).ok()?;
    Some(Stamp {
        modified: about.modified().ok()?,
        length: about.len(),
    })
}

impl Watcher {
    /// Watches a file under a name, unless that name is watched already.
    pub fn watch(&mut self, name: &str, file: PathBuf) {
        if !self.by_name.contains_key(name) {
            let stamp = stamp(&file);
            self.by_name
                .insert(name.to_owned(), Watched { file, stamp });
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.by_name.values().map(|watched| &watched.file)
    }

    /// The names of the files that changed since the last call.
    pub fn changed(&mut self) -> Vec<String> {
        let mut changed = Vec::new();
        for (name, watched) in &mut self.by_name {
            let now = stamp(&watched.file);
            if watched.stamp != now {
                watched.stamp = now;
                changed.push(name.clone());
            }
        }
        changed
    }
}
