//! The keys of the engine's own tools.

use crate::input::Button;

/// The keys of the engine's tools, for [`App::debug_keys`](crate::App::debug_keys). `None` turns one off.
/// The last three give way to a game that has a use for the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebugKeys {
    /// Shows the profiler.
    pub profiler: Option<Button>,
    /// Freezes it while it shows.
    pub freeze_profiler: Option<Button>,
    /// Opens the timeline, where there [is one](crate::App::timeline).
    pub timeline: Option<Button>,
    /// Starts a new run, where there is a timeline.
    pub fresh_start: Option<Button>,
    /// Saves the run so far as a replay.
    pub save_replay: Option<Button>,
}

impl DebugKeys {
    /// F3, F4, F2, F8 and F9.
    pub const DEFAULT: Self = Self {
        profiler: Some(Button::F3),
        freeze_profiler: Some(Button::F4),
        timeline: Some(Button::F2),
        fresh_start: Some(Button::F8),
        save_replay: Some(Button::F9),
    };

    /// All off.
    pub const NONE: Self = Self {
        profiler: None,
        freeze_profiler: None,
        timeline: None,
        fresh_start: None,
        save_replay: None,
    };

    pub(super) fn help(&self) -> String {
        let keys = [
            (self.timeline, "timeline"),
            (self.profiler, "profiler"),
            (self.freeze_profiler, "freezes it"),
            (self.fresh_start, "starts afresh"),
            (self.save_replay, "saves a replay"),
            (Some(Button::F11), "fullscreen"),
        ];
        let named = keys
            .iter()
            .filter_map(|(key, job)| Some(format!("{} {job}", (*key)?.label())));
        named.collect::<Vec<_>>().join(", ")
    }
}
