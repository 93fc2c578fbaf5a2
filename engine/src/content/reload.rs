//! Notices that files on disk were saved, and loads them again.

use super::Assets;
use crate::base::error::{Error, Result};
use std::{collections::BTreeMap, path::PathBuf, rc::Rc, time::SystemTime};

type Reload = Rc<dyn Fn(&mut Assets, &str) -> Result<()>>;
type Stamp = Option<(SystemTime, u64)>;

struct Watched {
    file: PathBuf,
    stamp: Stamp,
    reloads: Vec<Reload>,
}

#[derive(Default)]
pub(crate) struct Watcher {
    files: BTreeMap<String, Watched>,
    /// Set when a file changed that the game holds as a value of its own, such as a map.
    pub game_is_stale: bool,
    /// What is wrong with each file that is broken now.
    pub faults: BTreeMap<String, Error>,
}

fn stamp(file: &PathBuf) -> Stamp {
    let about = std::fs::metadata(file).ok()?;
    Some((about.modified().ok()?, about.len()))
}

impl Assets {
    /// Calls `reload` whenever this file changes on disk.
    pub(crate) fn watch(
        &mut self,
        path: &str,
        reload: impl Fn(&mut Self, &str) -> Result<()> + 'static,
    ) {
        if let Some(file) = self.files.on_disk(path) {
            let watched = Watched {
                stamp: stamp(&file),
                file,
                reloads: Vec::new(),
            };
            self.watcher
                .files
                .entry(path.to_owned())
                .or_insert(watched)
                .reloads
                .push(Rc::new(reload));
        }
    }

    /// Has the game load anew whenever this file changes on disk.
    pub(crate) fn watch_for_game(&mut self, path: &str) {
        if !self.watcher.files.contains_key(path) {
            self.watch(path, |assets, _| {
                assets.watcher.game_is_stale = true;
                Ok(())
            });
        }
    }

    /// Reloads the files that changed, and says whether there were any.
    ///
    /// Looking at times and sizes costs a microsecond a file, and unlike change notifications it
    /// works on every mount and with editors that replace a file to save it.
    pub(crate) fn reload_changed(&mut self) -> bool {
        let mut changed = Vec::new();
        for (path, watched) in &mut self.watcher.files {
            let now = stamp(&watched.file);
            if std::mem::replace(&mut watched.stamp, now) != now {
                changed.push((path.clone(), watched.reloads.clone()));
            }
        }
        for (path, reloads) in &changed {
            self.watcher.faults.remove(path);
            if let Err(fault) = reloads.iter().try_for_each(|reload| reload(self, path)) {
                eprintln!("{fault}");
                self.watcher.faults.insert(path.clone(), fault);
            }
        }
        !changed.is_empty()
    }
}
