//! The keys of the engine's own tools.

use crate::input::Button;

/// The keys of the engine's tools, for [`App::debug_keys`](crate::App::debug_keys). `None` turns one off.
/// All but the first two give way to a game that has a use for the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebugKeys {
    /// Shows the profiler.
    pub profiler: Option<Button>,
    /// Freezes it while it shows.
    pub freeze_profiler: Option<Button>,
    /// While it shows, goes on to the heat map of overdraw, the atlas, and the game again.
    pub profiler_view: Option<Button>,
    /// Saves a profile of the last ten seconds.
    pub save_profile: Option<Button>,
    /// Opens the timeline, where there [is one](crate::App::timeline).
    pub timeline: Option<Button>,
    /// Starts a new run, where there is a timeline.
    pub fresh_start: Option<Button>,
    /// Saves the run so far as a replay.
    pub save_replay: Option<Button>,
}

impl DebugKeys {
    /// F3, F4, F7, F10, F2, F8 and F9.
    pub const DEFAULT: Self = Self {
        profiler: Some(Button::F3),
        freeze_profiler: Some(Button::F4),
        profiler_view: Some(Button::F7),
        save_profile: Some(Button::F10),
        timeline: Some(Button::F2),
        fresh_start: Some(Button::F8),
        save_replay: Some(Button::F9),
    };

    /// All off.
    pub const NONE: Self = Self {
        profiler: None,
        freeze_profiler: None,
        profiler_view: None,
        save_profile: None,
        timeline: None,
        fresh_start: None,
        save_replay: None,
    };

    pub(super) fn help(&self) -> String {
        let keys = [
            (self.timeline, "timeline"),
            (self.profiler, "profiler"),
            (self.freeze_profiler, "freezes it"),
            (self.profiler_view, "overdraw and atlas"),
            (self.save_profile, "saves a profile"),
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
