//! Saves: readable, versioned, written atomically, and never lost.

use crate::{
    error::{self, At, Error, Result},
    platform,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// How many unreadable files of one save are stepped over before it is only kept in memory.
const MOST_FILES: u32 = 20;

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

    /// Brings data of an older version up to the next one.
    fn migrate(_from: u32, _data: &mut Value) {}
}

#[derive(Deserialize)]
struct Stored {
    version: u32,
    data: Value,
}

fn decode<T: Save>(stored: &Value) -> Result<T> {
    let Stored { version, mut data } = Stored::deserialize(stored).map_err(Error::new)?;
    if version > T::VERSION {
        return Err(Error::new(format!("a newer game wrote it (format {version}; this one reads {})", T::VERSION)));
    }
    (version..T::VERSION).for_each(|from| T::migrate(from, &mut data));
    serde_path_to_error::deserialize(data).map_err(Error::new)
}

fn encode<T: Save>(save: &T) -> Result<Value> {
    // Through text, so that an f32 is written as 0.8 and not as 0.800000011920929.
    let data: Value = serde_json::to_string(save).and_then(|text| serde_json::from_str(&text)).at(T::NAME)?;
    let stored = json!({ "version": T::VERSION, "data": data });
    // JSON has no NaN: such a save could be written, but never read again.
    decode::<T>(&stored).at(T::NAME)?;
    Ok(stored)
}

fn parse<T: Save>(bytes: &[u8]) -> Result<Value> {
    let stored = serde_json::from_str(error::text(bytes)?).map_err(Error::new)?;
    decode::<T>(&stored).map(|_| stored)
}

struct Slot {
    stored: Option<Value>,
    file: Option<PathBuf>,
}

/// The player's [`Save`]s. Trouble is shown to the player, and the game goes on.
#[derive(Default)]
pub struct Saves {
    /// Without one, saves last only for this run.
    folder: Option<PathBuf>,
    /// The saves that a replay starts with.
    given: BTreeMap<String, String>,
    slots: BTreeMap<&'static str, Slot>,
    /// Each save as it was first read, for a recording.
    pub(crate) opened: Vec<(&'static str, Value)>,
    pub(crate) messages: Vec<String>,
}

impl Saves {
    pub(crate) fn new(folder: Option<PathBuf>, given: BTreeMap<String, String>) -> Self {
        Self { folder, given, ..Self::default() }
    }

    /// What was stored last, or the default.
    pub fn load<T: Save>(&mut self) -> T {
        self.slot::<T>().stored.as_ref().and_then(|stored| decode(stored).ok()).unwrap_or_default()
    }

    /// Writes the save now. A crash in the middle leaves the previous one whole.
    pub fn store<T: Save>(&mut self, save: &T) {
        let slot = self.slot::<T>();
        let written = encode(save).and_then(|stored| {
            let text = format!("{:#}\n", slot.stored.insert(stored));
            slot.file.as_ref().map_or(Ok(()), |file| platform::write_save(file, &text).at(file.display()))
        });
        if let Err(error) = written {
            self.messages.push(format!("Could not save. {error}"));
        }
    }

    fn slot<T: Save>(&mut self) -> &mut Slot {
        self.slots.entry(T::NAME).or_insert_with(|| {
            let slot = match (self.given.get(T::NAME), &self.folder) {
                (Some(given), _) => {
                    let stored = parse::<T>(given.as_bytes()).at(format_args!("the replay's save `{}`", T::NAME));
                    Slot { stored: stored.map_err(|error| self.messages.push(error.to_string())).ok(), file: None }
                }
                (None, Some(folder)) => open::<T>(folder, &mut self.messages),
                (None, None) => Slot { stored: None, file: None },
            };
            self.opened.extend(slot.stored.clone().map(|stored| (T::NAME, stored)));
            slot
        })
    }
}

/// Finds the first of `NAME.json`, `NAME.2.json` and so on that is readable or absent. Damaged and
/// newer files stay where they are, untouched.
fn open<T: Save>(folder: &Path, messages: &mut Vec<String>) -> Slot {
    let name = |number| if number == 1 { format!("{}.json", T::NAME) } else { format!("{}.{number}.json", T::NAME) };
    for number in 1..=MOST_FILES {
        let file = folder.join(name(number));
        let read = platform::read_save(&file).and_then(|bytes| bytes.map(|bytes| parse::<T>(&bytes)).transpose());
        match read {
            Ok(stored) => return Slot { stored, file: Some(file) },
            Err(cause) => {
                let next = name(number + 1);
                messages.push(format!("{}: {cause}. It is kept as it is, and {next} is used instead.", file.display()));
            }
        }
    }
    messages.push(format!("Too many unreadable files: `{}` is not saved in this run.", T::NAME));
    Slot { stored: None, file: None }
}
