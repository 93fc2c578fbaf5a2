//! What plays on one tick, to go back to.

use super::{Audio, Bus, Cue, Listener, SoundHandle, music::Music};

pub(crate) struct Soundscape {
    cues: Vec<Cue>,
    latest: SoundHandle,
    music: Option<Music>,
    buses: Vec<Bus>,
    listeners: Vec<Listener>,
}

impl Audio {
    pub(crate) fn soundscape(&self) -> Soundscape {
        Soundscape {
            cues: self
                .cues
                .iter()
                .map(|cue| Cue {
                    link: None,
                    ..cue.clone()
                })
                .collect(),
            latest: self.latest,
            music: self.music.clone(),
            buses: self.buses.clone(),
            listeners: self.listeners.clone(),
        }
    }

    pub(crate) fn return_to(&mut self, then: &Soundscape) {
        self.skip_to_now();
        self.cues.clone_from(&then.cues);
        self.latest = then.latest;
        self.music.clone_from(&then.music);
        self.buses.clone_from(&then.buses);
        self.listeners.clone_from(&then.listeners);
    }

    /// After a leap in time: loops go on from where they are now, and effects that have begun stay silent.
    pub(crate) fn skip_to_now(&mut self) {
        self.asked.clear();
        for cue in &mut self.cues {
            cue.was_skipped_into = true;
            if let Some(link) = cue.link.take() {
                link.lock().wish.is_stopped = true;
            }
        }
    }
}
