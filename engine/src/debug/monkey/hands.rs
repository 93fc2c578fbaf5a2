//! Random input, as devices would give it.

use crate::{
    app::{Game, Runner},
    base::rng::Rng,
    input::{Button, DeviceEvent, Input, Layout},
};
use glam::{Vec2, vec2};

/// So that the hands' chance isn't the game's, which has the same seed.
const STREAM: u64 = 0x6d6f_6e6b;
const WORDS: [&str; 6] = ["a", "7", " ", "é", "\u{8}", "99999999999"];

/// Something that is down, and the event that lets it go.
struct Grip {
    until: u64,
    pad: usize,
    release: DeviceEvent,
}

pub(super) struct Hands {
    rng: Rng,
    /// The chance of doing something on a tick. Some faults need haste, and others patience.
    haste: f32,
    longest_hold: i32,
    grips: Vec<Grip>,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> Option<T> {
    choices
        .get(rng.int(0..choices.len().max(1) as i32) as usize)
        .copied()
}

impl Hands {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::stream(seed, STREAM);
        Self {
            haste: rng.range(0.03..0.5),
            longest_hold: rng.int(4..150),
            rng,
            grips: Vec::new(),
        }
    }

    /// A button of any action, or a key that the game asks about.
    fn any_button(&mut self, input: &Input) -> Option<Button> {
        let parts = (0..input.players.keyboard_parts()).map(Layout::KeyboardPart);
        let actions = parts
            .chain([Layout::Shared])
            .flat_map(|layout| &input.layout(layout).actions);
        let mut choices: Vec<&[Button]> = actions.map(|action| action.buttons.as_slice()).collect();
        let asked: Vec<Button> = Button::ALL
            .iter()
            .copied()
            .filter(|&button| input.asks_about(button))
            .collect();
        choices.extend(asked.chunks(1));
        let buttons = pick(&mut self.rng, &choices)?;
        pick(&mut self.rng, buttons).filter(|&button| button != Button::F11)
    }

    fn any_place(&mut self, screen: Vec2) -> Vec2 {
        (vec2(self.rng.range(-0.02..1.02), self.rng.range(-0.02..1.02)) * screen).round()
    }

    /// An event, and the one that will undo it.
    fn any_gesture(
        &mut self,
        input: &Input,
        screen: Vec2,
    ) -> Option<(DeviceEvent, Option<DeviceEvent>)> {
        use DeviceEvent::*;
        let tilt = (self.rng.direction() * 100.0).round() / 100.0;
        Some(match self.rng.int(0..100) {
            0..15 => (Pointer(self.any_place(screen)), None),
            15..18 => (Touch(0, self.any_place(screen)), Some(Lift(0))),
            18..20 => (Wheel(tilt.x.signum()), None),
            20..23 => (LeftStick(tilt), Some(LeftStick(Vec2::ZERO))),
            23..25 => (RightStick(tilt), Some(RightStick(Vec2::ZERO))),
            25 => (LeftTrigger(tilt.x.abs()), Some(LeftTrigger(0.0))),
            26 => (RightTrigger(tilt.x.abs()), Some(RightTrigger(0.0))),
            27 if self.rng.chance(0.1) => (Unplugged, Some(Plugged)),
            28..70 if input.listening => (Text(pick(&mut self.rng, &WORDS)?.to_owned()), None),
            _ => {
                let button = self.any_button(input)?;
                (Down(button), Some(Up(button)))
            }
        })
    }

    /// Does whatever it does before the next tick.
    pub fn act(&mut self, runner: &mut Runner<impl Game>) {
        let tick = runner.ctx.tick;
        for grip in self.grips.extract_if(.., |grip| grip.until <= tick) {
            runner.send(grip.pad, grip.release);
        }
        if !self.rng.chance(self.haste) {
            return;
        }
        let pad = self
            .rng
            .int(0..runner.ctx.input.players.count().max(1) as i32) as usize;
        let Some((event, release)) = self.any_gesture(&runner.ctx.input, runner.ctx.screen) else {
            return;
        };
        runner.send(pad, event);
        if let Some(release) = release {
            let until = tick + self.rng.int(1..self.longest_hold) as u64;
            self.grips.push(Grip {
                until,
                pad,
                release,
            });
        }
    }
}
