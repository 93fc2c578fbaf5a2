//! A save as JSON: `{"version": N, "data": ..}`.

use super::{Save, merge};
use crate::base::error::{self, At, Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A save's file, or its line in a replay.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored {
    pub version: u32,
    pub data: Value,
    /// In a stand-in for a file that couldn't be read: what that file held when it last could.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<Value>,
}

impl Stored {
    pub fn new<T: Save>(data: Value) -> Self {
        Self {
            version: T::VERSION,
            data,
            base: None,
        }
    }

    /// Reads it, brings it up to the present version, and checks that the game can use it.
    pub fn parse<T: Save>(bytes: &[u8]) -> Result<Self> {
        let mut stored: Self = serde_json::from_str(error::text(bytes)?).map_err(Error::new)?;
        if stored.version > T::VERSION {
            let version = stored.version;
            let known = T::VERSION;
            return Err(Error::new(format!(
                "a newer game wrote it (format {version}; this one reads {known})"
            )));
        }
        for from in stored.version..T::VERSION {
            T::migrate(from, &mut stored.data);
            if let Some(base) = &mut stored.base {
                T::migrate(from, base);
            }
        }
        stored.version = T::VERSION;
        decode::<T>(&stored.data)?;
        Ok(stored)
    }
}

pub fn decode<T: Save>(data: &Value) -> Result<T> {
    serde_path_to_error::deserialize(data).map_err(Error::new)
}

pub fn encode<T: Save>(save: &T) -> Result<Value> {
    // Through text, so that an f32 is written as 0.8 and not as 0.800000011920929.
    let data = serde_json::to_string(save)
        .and_then(|text| serde_json::from_str(&text))
        .at(T::NAME)?;
    // JSON has no NaN: such a save could be written, but never read again.
    decode::<T>(&data).at(T::NAME)?;
    Ok(data)
}

/// Data as the game sees it: with the keys that it lacks, and without those that the game doesn't
/// know. `None` stands for the default.
pub fn understood<T: Save>(data: Option<&Value>) -> Result<Value> {
    let save = match data {
        Some(data) => decode(data)?,
        None => T::default(),
    };
    encode(&save)
}

/// `theirs` with the changes from `base` to `ours`, and with the unknown keys of both.
pub fn merged<T: Save>(base: Option<&Value>, ours: &Value, theirs: &Value) -> Result<Value> {
    if T::IS_SLOT {
        return Ok(ours.clone());
    }
    let base = understood::<T>(base)?;
    let our_view = understood::<T>(Some(ours))?;
    let their_view = understood::<T>(Some(theirs))?;
    let mut data = our_view.clone();
    if their_view != base {
        // A mix can make no sense, as that of two variants of an enum. Then larger parts stay whole.
        let mut mixes = [u32::MAX, 4, 3, 2, 1, 0]
            .into_iter()
            .map(|depth| merge::three_way(&base, &our_view, &their_view, depth));
        let mut save = mixes
            .find_map(|mix| decode::<T>(&mix).ok())
            .ok_or_else(|| Error::at(T::NAME, "it can't be merged"))?;
        save.merge(decode(theirs)?);
        data = encode(&save)?;
    }
    let mut whole = data.clone();
    merge::keep_unknown_keys(&mut whole, ours, &our_view);
    merge::keep_unknown_keys(&mut whole, theirs, &their_view);
    // A field's older name, which serde knows as an alias, can't stand beside the new one.
    if decode::<T>(&whole).is_ok() {
        Ok(whole)
    } else {
        Ok(data)
    }
}
