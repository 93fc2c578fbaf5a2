//! Gamepads, on gilrs.

use crate::input::{Button, DeviceEvent, Rumble};
use gilrs::{
    Axis, Button as Pad, EventType, Filter, Gilrs, GilrsBuilder,
    ev::filter::{Jitter, axis_dpad_to_button},
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};
use glam::Vec2;
use std::time::Duration;
use web_time::Instant;

/// An effect stops when it is dropped, so it is kept until its end.
struct Shake {
    _effect: Effect,
    ends: Instant,
}

pub(crate) struct Gamepads {
    /// Without a gamepad service, there are simply no pads.
    gilrs: Option<Gilrs>,
    shakes: Vec<Shake>,
}

fn button(pad: Pad) -> Option<Button> {
    Some(match pad {
        Pad::South => Button::PadSouth,
        Pad::East => Button::PadEast,
        Pad::West => Button::PadWest,
        Pad::North => Button::PadNorth,
        Pad::LeftTrigger => Button::PadLeftBumper,
        Pad::RightTrigger => Button::PadRightBumper,
        Pad::LeftThumb => Button::PadLeftStick,
        Pad::RightThumb => Button::PadRightStick,
        Pad::Select => Button::PadSelect,
        Pad::Start => Button::PadStart,
        Pad::DPadLeft => Button::PadLeft,
        Pad::DPadRight => Button::PadRight,
        Pad::DPadUp => Button::PadUp,
        Pad::DPadDown => Button::PadDown,
        _ => return None,
    })
}

impl Gamepads {
    pub fn new() -> Self {
        // Its own dead zone is whatever the driver reports, which on Linux is often none.
        let builder = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false);
        Self {
            gilrs: builder.build().ok(),
            shakes: Vec::new(),
        }
    }

    pub fn poll(&mut self, mut send: impl FnMut(usize, DeviceEvent)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs
            .next_event()
            .filter_ev(&axis_dpad_to_button, gilrs)
            .filter_ev(&Jitter::new(), gilrs)
        {
            gilrs.update(&event);
            let pad = gilrs.gamepad(event.id);
            let tilt = |x, y| Vec2::new(pad.value(x), -pad.value(y));
            let translated = match event.event {
                EventType::ButtonPressed(pressed, _) => button(pressed).map(DeviceEvent::Down),
                EventType::ButtonReleased(released, _) => button(released).map(DeviceEvent::Up),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => Some(
                    DeviceEvent::LeftStick(tilt(Axis::LeftStickX, Axis::LeftStickY)),
                ),
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => Some(
                    DeviceEvent::RightStick(tilt(Axis::RightStickX, Axis::RightStickY)),
                ),
                EventType::ButtonChanged(Pad::LeftTrigger2, pull, _) => {
                    Some(DeviceEvent::LeftTrigger(pull))
                }
                EventType::ButtonChanged(Pad::RightTrigger2, pull, _) => {
                    Some(DeviceEvent::RightTrigger(pull))
                }
                EventType::Connected => Some(DeviceEvent::Plugged),
                EventType::Disconnected => Some(DeviceEvent::Unplugged),
                _ => None,
            };
            if let Some(translated) = translated {
                send(event.id.into(), translated);
            }
        }
    }

    /// Shakes a pad that can. Shakes at the same time add up.
    pub fn rumble(
        &mut self,
        Rumble {
            pad,
            strength,
            seconds,
        }: Rumble,
    ) {
        /// gilrs counts in steps of this length.
        const STEP: Duration = Duration::from_millis(50);
        let now = Instant::now();
        self.shakes.retain(|shake| now < shake.ends);
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some((id, _)) = gilrs
            .gamepads()
            .find(|(id, gamepad)| usize::from(*id) == pad && gamepad.is_ff_supported())
        else {
            return;
        };
        let length = Duration::from_secs_f32(seconds).max(STEP);
        let play_for = Ticks::from(length);
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        let mut builder = EffectBuilder::new();
        for kind in [
            BaseEffectType::Strong { magnitude },
            BaseEffectType::Weak { magnitude },
        ] {
            builder.add_effect(BaseEffect {
                kind,
                scheduling: Replay {
                    play_for,
                    ..Replay::default()
                },
                ..BaseEffect::default()
            });
        }
        if let Ok(effect) = builder
            .repeat(Repeat::For(play_for))
            .gamepads(&[id])
            .finish(gilrs)
            && effect.play().is_ok()
        {
            self.shakes.push(Shake {
                _effect: effect,
                ends: now + length + STEP,
            });
        }
    }
}
