//! Saves: readable, versioned, written atomically, and never lost.

mod files;
mod format;
mod memory;
mod merge;
mod open_save;
mod slots;

use crate::{
    base::{
        error::{At, Result},
        messages::{Message, Messages},
        profiler::{Kind, Profiler},
    },
    content::settings::Settings,
    input::replay::Tape,
    os,
};
use files::Place;
use format::Stored;
pub(crate) use memory::SaveMemory;
use open_save::OpenSave;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::{collections::BTreeMap, path::PathBuf};

/// Something that lasts from one run of a game to the next.
///
/// ```
/// # use shortfuse::prelude::*;
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// #[serde(default)]
/// struct Best { score: u32 }
///
/// impl Save for Best {
///     const NAME: &str = "best";
///
///     fn merge(&mut self, other: Self) {
///         self.score = self.score.max(other.score);
///     }
/// }
///
/// fn game_over(ctx: &mut Context, score: u32) {
///     if score > ctx.saves.load::<Best>().score {
///         ctx.saves.store(&Best { score });
///     }
/// }
/// ```
pub trait Save: Default + Serialize + DeserializeOwned {
    /// The file's name, without `.json`: one word.
    const NAME: &str;
    /// Raise it when the layout changes, and write [`migrate`](Self::migrate).
    const VERSION: u32 = 1;
    /// Sets the engine's own saves apart from a game's of the same name.
    #[doc(hidden)]
    const IS_BUILT_IN: bool = false;
    /// Whether it stands for one numbered slot, which is never merged.
    #[doc(hidden)]
    const IS_SLOT: bool = false;

    /// Brings data of an older version up to the next one.
    fn migrate(_from: u32, _data: &mut Value) {}

    /// Settles what two copies of the game, or two tabs, both changed: keep the better record, or
    /// sort a top ten.
    ///
    /// `self` has the changes of both already, and this copy's wherever both changed one value.
    /// `other` is what the other copy stored.
    fn merge(&mut self, _other: Self) {}
}

/// The player's [`Save`]s. Trouble is shown to the player, and the game goes on.
#[derive(Default)]
pub struct Saves {
    /// Without one, saves last only for this run.
    folder: Option<PathBuf>,
    /// Where 0.1 kept them, if that was elsewhere.
    pub(crate) old_folder: Option<PathBuf>,
    /// Whether files are written on another thread, so that a slow disk costs no frame.
    pub(crate) in_background: bool,
    /// The saves that a replay starts with.
    given: BTreeMap<String, String>,
    in_use: BTreeMap<String, OpenSave>,
    /// Whether what is stored lasts only for this run, as after the timeline was used.
    is_read_only: bool,
    /// While a run is retraced, a save that it didn't find must stay absent, whatever has been written since.
    pub(crate) ignores_files: bool,
    pub(crate) profiler: Option<Profiler>,
    tape: Tape,
    messages: Messages,
}

/// The name of a game's own `settings`, beside the engine's.
const GAME_SETTINGS: &str = "settings.game";

/// A save's name in its folder and in replays.
fn stem<T: Save>() -> &'static str {
    let is_taken = !T::IS_BUILT_IN && T::NAME.eq_ignore_ascii_case(Settings::NAME);
    if is_taken { GAME_SETTINGS } else { T::NAME }
}

/// In 0.1, a game's `settings` and the engine's shared a name. The engine's have all of its keys,
/// and no others.
fn is_engines_settings(data: &Value) -> bool {
    let keys = |data: &Value| {
        data.as_object()
            .map(|object| object.keys().cloned().collect::<Vec<_>>())
    };
    keys(data) == keys(&json!(Settings::default()))
}

impl Saves {
    pub(crate) fn new(
        folder: Option<PathBuf>,
        given: BTreeMap<String, String>,
        tape: Tape,
        messages: Messages,
    ) -> Self {
        let mut saves = Self::default();
        saves.folder = folder;
        saves.given = given;
        saves.tape = tape;
        saves.messages = messages;
        saves
    }

    /// What this run stored last, or else what was there when it first asked, or the default.
    pub fn load<T: Save>(&mut self) -> T {
        self.load_as(stem::<T>())
    }

    fn load_as<T: Save>(&mut self, stem: &str) -> T {
        match &self.open_once::<T>(stem).data {
            Some(data) => format::decode(data).unwrap_or_default(),
            None => T::default(),
        }
    }

    /// Writes what differs from [`load`](Self::load) on top of what the file holds now, so that
    /// another copy of the game keeps its work. A write that fails is tried again, and a crash in
    /// the middle of one leaves the previous save whole.
    pub fn store<T: Save>(&mut self, save: &T) {
        self.store_as::<T>(stem::<T>(), || format::encode(save));
    }

    fn store_as<T: Save>(&mut self, stem: &str, encode: impl FnOnce() -> Result<Value>) {
        let profiler = self.profiler.as_ref();
        let _event = profiler.map(|profiler| profiler.event(Kind::Save, stem));
        let open = self.open_once::<T>(stem);
        match encode() {
            Ok(data) => {
                open.data = Some(data.into());
                open.write_soon();
                self.update();
            }
            Err(cause) => self.messages.send(Message::with_detail(
                format!("Could not save your {}.", T::NAME),
                cause,
            )),
        }
    }

    /// Lets a tick pass, for the writes that are under way or wait for another try.
    pub(crate) fn tick(&mut self) {
        for open in self.in_use.values_mut() {
            open.count_down();
        }
        self.update();
    }

    fn update(&mut self) {
        for open in self.in_use.values_mut() {
            open.update(self.in_background, &self.messages);
        }
    }

    /// Writes all that is left, and waits for it.
    pub(crate) fn flush(&mut self) {
        for open in self.in_use.values_mut() {
            open.flush(&self.messages);
        }
    }

    /// The files of the saves that are in use.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.in_use
            .values()
            .filter_map(|open| Some(open.place.as_ref()?.file(1)))
    }

    fn open_once<T: Save>(&mut self, stem: &str) -> &mut OpenSave {
        let open = match self.in_use.remove(stem) {
            Some(open) => open,
            None => self.open::<T>(stem),
        };
        self.in_use.entry(stem.to_owned()).or_insert(open)
    }

    fn open<T: Save>(&mut self, stem: &str) -> OpenSave {
        let open = match self.open_given::<T>(stem) {
            Some(open) => open,
            None if self.ignores_files => OpenSave::new::<T>(None, None),
            None if self.is_read_only => self.open_file::<T>(stem).in_memory(),
            None => self.open_file::<T>(stem),
        };
        if let Some(data) = &open.data {
            let stored = Stored::new::<T>(Value::clone(data));
            self.tape.note_save(stem, &json!(stored));
        }
        open
    }

    fn open_given<T: Save>(&mut self, stem: &str) -> Option<OpenSave> {
        let Some(given) = self.given.get(stem) else {
            if T::IS_SLOT {
                return None;
            }
            // A replay from 0.1 has a game's `settings` under the name that the engine's shared.
            let shared = Stored::parse::<T>(self.given.get(T::NAME)?.as_bytes()).ok()?;
            if is_engines_settings(&shared.data) {
                return None;
            }
            return Some(OpenSave::new::<T>(Some(shared.data), None));
        };
        match Stored::parse::<T>(given.as_bytes())
            .at(format_args!("the replay's save `{}`", T::NAME))
        {
            Ok(stored) => Some(OpenSave::new::<T>(Some(stored.data), None)),
            Err(error) => {
                self.messages.say(error);
                Some(OpenSave::new::<T>(None, None))
            }
        }
    }

    fn open_file<T: Save>(&mut self, stem: &str) -> OpenSave {
        let Some(folder) = self.folder.clone() else {
            return OpenSave::new::<T>(None, None);
        };
        let place = Place {
            folder,
            stem: stem.to_owned(),
        };
        os::clear_draft(&place.file(1));
        let found = match place.read::<T>() {
            Ok(found) => found,
            Err(fault) => {
                let mut open = OpenSave::new::<T>(None, Some(place));
                open.report_unreadable(&[fault], &self.messages);
                return open;
            }
        };
        let needs_writing = found.stored.is_none() || found.has_stand_ins();
        let data = match found.stored {
            Some(stored) => Some(stored.data),
            None if T::IS_SLOT => None,
            None => self.read_old_place::<T>(),
        };
        let mut open = OpenSave::new::<T>(data, Some(place));
        open.report_unreadable(&found.faults, &self.messages);
        if needs_writing {
            open.write_soon();
        }
        open
    }

    /// The save from where 0.1 kept it, if that was elsewhere.
    fn read_old_place<T: Save>(&self) -> Option<Value> {
        let is_renamed = stem::<T>() != T::NAME;
        let folder = match &self.old_folder {
            Some(old_folder) => old_folder,
            None if is_renamed => self.folder.as_ref()?,
            None => return None,
        };
        let place = Place {
            folder: folder.clone(),
            stem: T::NAME.to_owned(),
        };
        let stored = place.read::<T>().ok()?.stored?;
        if is_renamed && is_engines_settings(&stored.data) {
            return None;
        }
        Some(stored.data)
    }
}

/// Even a panic doesn't lose what was stored just before it.
impl Drop for Saves {
    fn drop(&mut self) {
        self.flush();
    }
}
