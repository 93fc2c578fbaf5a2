//! All of a context that a tick can change, to go back to.

use super::{Context, context::Requests};
use crate::{
    content::{saves::SaveMemory, settings::Settings},
    input::Input,
    ui::Theme,
};
use glam::Vec2;

pub(super) struct Moment {
    pub tick: u64,
    input: Input,
    #[cfg(feature = "audio")]
    audio: crate::audio::Soundscape,
    saves: SaveMemory,
    settings: Settings,
    theme: Theme,
    screen: Vec2,
    requests: Requests,
}

impl Context {
    pub(super) fn moment(&self) -> Moment {
        Moment {
            tick: self.tick,
            input: self.input.clone(),
            #[cfg(feature = "audio")]
            audio: self.audio.soundscape(),
            saves: self.saves.memory(),
            settings: self.settings.clone(),
            theme: self.theme,
            screen: self.screen,
            requests: self.requests.clone(),
        }
    }

    pub(super) fn return_to(&mut self, moment: &Moment) {
        self.tick = moment.tick;
        self.input.return_to(&moment.input);
        #[cfg(feature = "audio")]
        self.audio.return_to(&moment.audio);
        self.saves.return_to(&moment.saves);
        self.settings = Settings {
            fullscreen: self.settings.fullscreen,
            ..moment.settings.clone()
        };
        self.theme = moment.theme;
        self.screen = moment.screen;
        let screen_name = self.requests.screen_name;
        self.requests = Requests {
            screen_name,
            ..moment.requests.clone()
        };
        self.name_screen(moment.requests.screen_name);
    }
}
