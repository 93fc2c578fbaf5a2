//! Numbered saves of one type, each of which is replaced whole.

use super::{Save, Saves};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A slot's contents. An empty slot is stored too, so that clearing one is a write like any other.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Slot<T>(Option<T>);

impl<T: Save> Save for Slot<T> {
    const NAME: &'static str = T::NAME;
    const VERSION: u32 = T::VERSION;
    const IS_SLOT: bool = true;

    fn migrate(from: u32, data: &mut Value) {
        if !data.is_null() {
            T::migrate(from, data);
        }
    }
}

fn stem<T: Save>(number: u32) -> String {
    format!("{}.slot-{number}", T::NAME)
}

impl Saves {
    /// What is in one of a type's slots, unless that is empty.
    ///
    /// ```
    /// # use shortfuse::prelude::*;
    /// #[derive(Default, serde::Serialize, serde::Deserialize)]
    /// struct Run { depth: u32 }
    ///
    /// impl Save for Run {
    ///     const NAME: &str = "run";
    /// }
    ///
    /// fn go_deeper(ctx: &mut Context) {
    ///     let depth = ctx.saves.load_slot::<Run>(1).map_or(0, |run| run.depth);
    ///     ctx.saves.store_slot(1, &Run { depth: depth + 1 });
    /// }
    /// ```
    pub fn load_slot<T: Save>(&mut self, number: u32) -> Option<T> {
        let Slot(save) = self.load_as(&stem::<T>(number));
        save
    }

    /// Replaces a slot whole. Unlike [`store`](Self::store), it never mixes in what another copy
    /// of the game wrote, as half of one run and half of another make no sense.
    pub fn store_slot<T: Save>(&mut self, number: u32, save: &T) {
        self.store_as::<Slot<T>>(&stem::<T>(number), || super::format::encode(save));
    }

    /// Empties a slot.
    pub fn clear_slot<T: Save>(&mut self, number: u32) {
        self.store_as::<Slot<T>>(&stem::<T>(number), || Ok(Value::Null));
    }
}
