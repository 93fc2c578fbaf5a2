//! The files of one save: `NAME.json`, and `NAME.2.json` and so on, which stand in while it can't be read.

use super::{
    Save,
    format::{self, Stored},
};
use crate::{
    base::error::{At, Error, Result},
    os,
};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// How many unreadable files of one save are stepped over.
const MAX_FILES: u32 = 20;

/// Where a save is kept.
#[derive(Clone)]
pub struct Place {
    pub folder: PathBuf,
    /// The file's name without `.json`.
    pub stem: String,
}

/// What a save's files hold now.
pub struct Found {
    /// The first file that is readable or absent.
    file: PathBuf,
    /// What that holds, with the stand-ins after it merged in.
    pub stored: Option<Stored>,
    stand_ins: Vec<PathBuf>,
    /// What is wrong with the files before it. They are never written to.
    pub faults: Vec<Error>,
}

impl Found {
    /// Whether the next write would bring stand-ins back.
    pub fn has_stand_ins(&self) -> bool {
        !self.stand_ins.is_empty()
    }

    /// Merges in a later file, if that is there and can be read.
    fn merge_stand_in<T: Save>(&mut self, file: PathBuf) {
        let Ok(Some(stand_in)) = read_file::<T>(&file) else {
            return;
        };
        match &mut self.stored {
            Some(stored) => {
                let Ok(data) =
                    format::merged::<T>(stand_in.base.as_ref(), &stored.data, &stand_in.data)
                else {
                    return;
                };
                stored.data = data;
            }
            None => self.stored = Some(stand_in),
        }
        self.stand_ins.push(file);
    }
}

impl Place {
    pub fn file(&self, number: u32) -> PathBuf {
        let stem = &self.stem;
        let name = if number == 1 {
            format!("{stem}.json")
        } else {
            format!("{stem}.{number}.json")
        };
        self.folder.join(name)
    }

    pub fn read<T: Save>(&self) -> Result<Found> {
        let mut faults = Vec::new();
        for number in 1..=MAX_FILES {
            let file = self.file(number);
            match read_file::<T>(&file) {
                Ok(stored) => {
                    let mut found = Found {
                        file,
                        stored,
                        stand_ins: Vec::new(),
                        faults,
                    };
                    for later in number + 1..=MAX_FILES {
                        found.merge_stand_in::<T>(self.file(later));
                    }
                    return Ok(found);
                }
                Err(fault) => faults.push(fault),
            }
        }
        Err(faults.swap_remove(0))
    }

    /// Writes the changes from `base` to `ours` on top of what the files hold now. Gives the
    /// faults of those that it stepped over.
    pub fn write<T: Save>(&self, base: Option<&Value>, ours: &Value) -> Result<Vec<Error>> {
        let _lock = os::lock_saves(&self.folder).at(self.file(1).display())?;
        let found = self.read::<T>()?;
        let mut stored = match found.stored {
            Some(theirs) => Stored {
                data: format::merged::<T>(base, ours, &theirs.data)?,
                ..theirs
            },
            None => Stored {
                base: base.cloned(),
                ..Stored::new::<T>(ours.clone())
            },
        };
        if found.faults.is_empty() {
            stored.base = None;
        }
        // A slot can hold a whole world, and a browser has little room.
        let text = if T::IS_SLOT {
            serde_json::to_string(&stored)
        } else {
            serde_json::to_string_pretty(&stored)
        };
        let text = text.map_err(Error::new)? + "\n";
        os::write_save(&found.file, &text).at(found.file.display())?;
        for stand_in in found.stand_ins {
            // Kept under another name, since a value that lost a conflict is nowhere else.
            os::rename_save(&stand_in, &stand_in.with_extension("merged")).at(stand_in.display())?;
        }
        Ok(found.faults)
    }
}

fn read_file<T: Save>(file: &Path) -> Result<Option<Stored>> {
    let Some(bytes) = os::read_save(file).at(file.display())? else {
        return Ok(None);
    };
    let stored = Stored::parse::<T>(&bytes).at(file.display())?;
    Ok(Some(stored))
}
