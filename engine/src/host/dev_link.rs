//! The game's end of `shortfuse dev`. The two talk through the files of one folder.

use crate::{
    base::error::{At, Result},
    debug::Bookmark,
    os::output,
};
use glam::{IVec2, UVec2};
use serde::{Deserialize, Serialize};
use std::{fs, path::PathBuf};

/// What one build of a game leaves for the next, besides its run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Handover {
    pub window: Option<WindowPlace>,
    pub timeline: Option<Bookmark>,
}

/// In the screen's pixels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct WindowPlace {
    /// Wayland doesn't tell.
    pub corner: Option<IVec2>,
    pub size: UVec2,
    pub has_focus: bool,
}

pub(super) struct DevLink {
    folder: PathBuf,
    /// What the earlier build left.
    pub handover: Handover,
    /// What the tool has to say, such as the compiler's errors.
    pub status: String,
    /// Whether a newer build waits.
    pub is_replaced: bool,
}

impl DevLink {
    /// There is one if the tool started this game.
    pub fn find() -> Option<Self> {
        let folder = PathBuf::from(std::env::var_os("SHORTFUSE_DEV")?);
        let handover = fs::read(folder.join("handover.json"))
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok());
        Some(Self {
            folder,
            handover: handover.unwrap_or_default(),
            status: String::new(),
            is_replaced: false,
        })
    }

    pub fn poll(&mut self) {
        self.status = fs::read_to_string(self.folder.join("status.txt")).unwrap_or_default();
        self.is_replaced = self.folder.join("leave").exists();
    }

    pub fn is_building(&self) -> bool {
        self.status == "Building…"
    }

    pub fn leave(&self, replay: &str, handover: &Handover) -> Result<()> {
        let handover = serde_json::to_string(handover).at("the window's place")?;
        for (name, text) in [("run.replay", replay), ("handover.json", &handover)] {
            let file = self.folder.join(name);
            output::replace(&file, text.as_bytes()).at(file.display())?;
        }
        Ok(())
    }
}
