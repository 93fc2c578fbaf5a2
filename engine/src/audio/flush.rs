//! Tells the mixer what the game wants.

use super::{
    Audio, Bus, Cue, Ear, Sounds, Speaker,
    bus::{EFFECTS, MUSIC},
    cue::End,
    is_held,
    link::{Link, Wish},
    listener::Listener,
    mixer::{Order, Play},
};
use kira::{Frame, Panning};
use web_time::Instant;

/// Seconds after which an effect is no longer started.
const LATE: f64 = 0.2;

/// The player's own, as the sliders have them.
#[derive(Clone, Copy)]
pub(crate) struct Volumes {
    pub music: f32,
    pub effects: f32,
}

impl Volumes {
    /// Squared, since that is closer to how loud a slider's position sounds.
    fn applied_to(self, mut bus: Bus) -> Bus {
        match bus.name {
            MUSIC => bus.volume *= self.music.powi(2),
            EFFECTS => bus.volume *= self.effects.powi(2),
            _ => {}
        }
        bus
    }
}

fn is_late(cue: &Cue) -> bool {
    cue.was_skipped_into || cue.position >= LATE * f64::from(cue.pitch)
}

fn gain_of(cue: &Cue, listeners: &[Listener]) -> Frame {
    let mut gain = cue.volume * cue.fade.level.powi(2);
    let mut pan = cue.pan;
    if let Some(place) = cue.place
        && let Some(listener) = listeners
            .iter()
            .max_by(|a, b| a.gain(place).total_cmp(&b.gain(place)))
    {
        gain *= listener.gain(place);
        pan += listener.pan(place);
    }
    Frame::from_mono(gain).panned(Panning(pan))
}

impl Audio {
    /// Hands the frame's sounds to the device. A game with no sounds never opens one.
    pub(crate) fn flush(&mut self, sounds: &Sounds, volumes: Volumes) {
        if sounds.is_empty() {
            return;
        }
        let mut speaker = self.speaker.take().unwrap_or_else(Speaker::start);
        speaker.maintain();
        self.give_orders(sounds, volumes, &mut |order| speaker.send(order));
        self.speaker = Some(speaker);
    }

    /// The same for a test.
    pub(crate) fn flush_to(&mut self, ear: &mut Ear, sounds: &Sounds, volumes: Volumes) {
        self.give_orders(sounds, volumes, &mut |order| ear.0.obey(order));
    }

    fn give_orders(&mut self, sounds: &Sounds, volumes: Volumes, send: &mut dyn FnMut(Order)) {
        for index in 0..self.cues.len() {
            if self.cues[index].link.is_none() {
                let bus = self.bus_index(self.cues[index].bus);
                self.cues[index].bus = self.buses[bus].name;
            }
        }
        let buses = self.buses.iter().map(|bus| volumes.applied_to(*bus));
        if !buses.clone().eq(self.told_buses.iter().copied()) {
            self.told_buses = buses.collect();
            send(Order::Buses(self.told_buses.clone()));
        }

        let of_screen = [Listener::of_screen(self.screen)];
        let listeners = if self.listeners.is_empty() {
            &of_screen[..]
        } else {
            &self.listeners
        };
        for cue in &mut self.cues {
            let is_new = cue.link.is_none();
            let was_late = is_late(cue);
            let mut wish = Wish {
                gain: gain_of(cue, listeners),
                pitch: cue.pitch.into(),
                loop_start: cue.loop_start_within(sounds.seconds(cue.sound)),
                is_paused: is_held(cue, &self.buses),
                is_stopped: cue.end == Some(End::Stopped),
            };
            let link = cue
                .link
                .get_or_insert_with(|| Link::new(self.rng.jitter(1.0, cue.variation)));
            wish.pitch *= f64::from(link.detune);
            link.lock().wish = wish;
            if is_new && cue.was_skipped_into {
                link.lock().position = cue.position;
            }
            // One that nobody was there to hear, as before a browser allows sound, isn't played late.
            let is_due = wish.loop_start.is_some() || !was_late;
            if is_new && is_due && !wish.is_stopped {
                let play = Play {
                    samples: sounds.get(cue.sound),
                    link: link.clone(),
                    bus: cue.bus,
                };
                send(Order::Play(play, Instant::now()));
            }
        }
        self.forget_ended();
    }

    /// Drops the cues that have ended, and has the mixer end those that were stopped. One that is
    /// shorter than a slow frame ends before the mixer has heard of it, and waits for that.
    pub(super) fn forget_ended(&mut self) {
        self.cues.retain(|cue| {
            if let Some(link) = &cue.link
                && let Some(end) = cue.end
            {
                let wish = &mut link.lock().wish;
                wish.is_stopped = end == End::Stopped || wish.is_paused;
                wish.loop_start = None;
            }
            let awaits_mixer = cue.end == Some(End::RanOut) && cue.link.is_none() && !is_late(cue);
            cue.end.is_none() || awaits_mixer
        });
    }
}
