//! Saves as they were on one tick, to go back to.

use super::{OpenSave, Saves};
use std::collections::BTreeMap;

pub(crate) struct SaveMemory(BTreeMap<String, OpenSave>);

fn in_memory(saves: &BTreeMap<String, OpenSave>) -> BTreeMap<String, OpenSave> {
    saves
        .iter()
        .map(|(stem, open)| (stem.clone(), open.in_memory()))
        .collect()
}

impl Saves {
    pub(crate) fn memory(&self) -> SaveMemory {
        SaveMemory(in_memory(&self.in_use))
    }

    /// Writes what is left, and from then on nothing. True if it had been writing.
    pub(crate) fn stop_writing(&mut self) -> bool {
        if self.is_read_only {
            return false;
        }
        self.flush();
        self.in_use = in_memory(&self.in_use);
        self.is_read_only = true;
        self.folder.is_some()
    }

    pub(crate) fn return_to(&mut self, memory: &SaveMemory) {
        self.stop_writing();
        self.given.extend(self.tape.saves());
        self.in_use = in_memory(&memory.0);
    }

    /// Reads and writes the files again, for a new run.
    pub(crate) fn open_anew(&mut self) {
        self.flush();
        self.in_use.clear();
        self.given.clear();
        self.tape.forget_saves();
        self.is_read_only = false;
        self.ignores_files = false;
    }
}
