//! Applies the settings when they change, and stores them once they have settled.

use super::Context;
use crate::content::settings::Settings;

/// So that dragging a slider is one write.
const TICKS_TO_SETTLE: u64 = 30;

pub(super) struct SettingsKeeper {
    applied: Settings,
    store_at_tick: Option<u64>,
}

impl SettingsKeeper {
    pub fn new(ctx: &Context) -> Self {
        Self {
            applied: ctx.settings.clone(),
            store_at_tick: None,
        }
    }

    pub fn update(&mut self, ctx: &mut Context) {
        if ctx.settings != self.applied {
            ctx.settings = ctx.settings.clone().clamped();
            ctx.input.apply_bindings(&ctx.settings.bindings);
            self.applied = ctx.settings.clone();
            self.store_at_tick = Some(ctx.tick + TICKS_TO_SETTLE);
        }
        if self.store_at_tick.is_some_and(|tick| ctx.tick >= tick) {
            self.store_now(ctx);
        }
    }

    /// Stores them without waiting, if they have changed.
    pub fn store_now(&mut self, ctx: &mut Context) {
        if self.store_at_tick.is_some() || ctx.settings != self.applied {
            ctx.saves.store(&ctx.settings);
            self.store_at_tick = None;
        }
    }
}
