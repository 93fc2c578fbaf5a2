//! Sticks and triggers, and the buttons that they press.

use super::{Cause, Devices};
use crate::input::{Button, Control, Input, Source, controls::Analog};
use glam::Vec2;

/// A stick counts as a direction past the first tilt, until it is back within the second.
const STICK_ON: f32 = 0.5;
const STICK_OFF: f32 = 0.35;

/// A stick at rest wanders this far from its middle.
const DEAD_ZONE: f32 = 0.2;
/// A trigger is pressed past this share of its way, until it is back within the second.
const TRIGGER_ON: f32 = 0.3;
const TRIGGER_OFF: f32 = 0.2;
const TRIGGER_DEAD_ZONE: f32 = 0.02;

/// Nothing within the dead zone, the tilt itself from twice as far, and a ramp between them.
fn past_dead_zone(tilt: Vec2) -> Vec2 {
    let length = tilt.length();
    if !length.is_finite() || length <= DEAD_ZONE {
        Vec2::ZERO
    } else if length < 2.0 * DEAD_ZONE {
        tilt / length * 2.0 * (length - DEAD_ZONE)
    } else {
        tilt
    }
}

impl Devices {
    fn analog_of(&mut self, source: Source) -> &mut Analog {
        let known = self.analogs.iter().position(|(owner, _)| *owner == source);
        let index = known.unwrap_or_else(|| {
            self.analogs.push((source, Analog::default()));
            self.analogs.len() - 1
        });
        &mut self.analogs[index].1
    }

    /// The left stick also presses directions.
    pub(super) fn tilt(&mut self, source: Source, side: usize, tilt: Vec2, input: &mut Input) {
        let tilt = past_dead_zone(tilt);
        self.analog_of(source).sticks[side] = tilt;
        if side != 0 {
            return;
        }
        let directions = [
            (Button::StickLeft, -tilt.x),
            (Button::StickRight, tilt.x),
            (Button::StickUp, -tilt.y),
            (Button::StickDown, tilt.y),
        ];
        for (button, amount) in directions {
            if amount > STICK_ON {
                self.press(Cause::button(source, button), input);
            } else if amount < STICK_OFF {
                self.lift(Cause::button(source, button), input);
            }
        }
    }

    pub(super) fn pull(&mut self, source: Source, side: usize, pull: f32, input: &mut Input) {
        let pull = if pull > TRIGGER_DEAD_ZONE {
            pull.min(1.0)
        } else {
            0.0
        };
        self.analog_of(source).triggers[side] = pull;
        let button = [Button::PadLeftTrigger, Button::PadRightTrigger][side];
        if pull >= TRIGGER_ON {
            self.press(Cause::button(source, button), input);
        } else if pull <= TRIGGER_OFF {
            self.lift(Cause::button(source, button), input);
        }
    }

    /// Tells each seat what has changed on the devices that it has now.
    pub(super) fn report_analogs(&mut self, input: &mut Input) {
        let seats = (0..input.players.count()).map(Some).chain([None]);
        for (seat, reported) in seats.zip(&mut self.reported) {
            let mut now = Analog::default();
            for &(source, analog) in &self.analogs {
                if input.players.seat_of(source) == seat {
                    now = now.furthest(analog);
                }
            }
            for side in 0..2 {
                if now.sticks[side] != reported.sticks[side] {
                    input.queue_control(seat, Control::Stick(side, now.sticks[side]));
                }
                if now.triggers[side] != reported.triggers[side] {
                    input.queue_control(seat, Control::Trigger(side, now.triggers[side]));
                }
            }
            *reported = now;
        }
    }
}
