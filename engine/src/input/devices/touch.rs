//! Gives each finger its job: the stick, a button, or pointing.

use super::{Cause, Devices, Trigger};
use crate::input::{Button, Event, Input, Source, touch_controls::Thumb};
use glam::Vec2;

const TAP: Cause = Cause::button(Source::Touch, Button::MouseLeft);

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Stick,
    /// With the action that it is on. A thumb can slide from one button to the next.
    Buttons(Option<usize>),
    Finger {
        id: u64,
        is_pointer: bool,
    },
}

#[derive(Default)]
pub(super) struct Touches {
    /// By the system's numbers, which it uses again.
    jobs: Vec<(u64, Job)>,
    fingers_so_far: u64,
}

impl Touches {
    pub fn forget(&mut self) {
        self.jobs.clear();
    }

    fn job_for(&mut self, at: Vec2, input: &Input) -> Job {
        if input.touch.action_at(at).is_some() {
            return Job::Buttons(None);
        }
        if input.touch.thumb.is_none() && input.touch.is_for_stick(at) {
            return Job::Stick;
        }
        self.fingers_so_far += 1;
        let is_pointer = !self
            .jobs
            .iter()
            .any(|(_, job)| matches!(job, Job::Finger { .. }));
        Job::Finger {
            id: self.fingers_so_far,
            is_pointer,
        }
    }
}

fn on_button(number: u64) -> Cause {
    Cause {
        source: Source::Touch,
        trigger: Trigger::Finger(number),
    }
}

impl Devices {
    pub(super) fn touch(&mut self, number: u64, at: Vec2, input: &mut Input) {
        input.latest_source = Source::Touch;
        let known = self
            .touches
            .jobs
            .iter()
            .position(|(known, _)| *known == number);
        let index = known.unwrap_or_else(|| {
            let job = self.touches.job_for(at, input);
            self.touches.jobs.push((number, job));
            self.touches.jobs.len() - 1
        });
        match self.touches.jobs[index].1 {
            Job::Stick => self.push_stick(at, input),
            Job::Buttons(held) => {
                // It lets go only for another button, since a thumb drifts.
                if let Some(action) = input.touch.action_at(at)
                    && held != Some(action)
                {
                    self.touches.jobs[index].1 = Job::Buttons(Some(action));
                    self.lift(on_button(number), input);
                    if !input.offer(Source::Touch) {
                        self.hold(on_button(number), action, input);
                    }
                }
            }
            Job::Finger { id, is_pointer } => {
                input.queue.push(Event::Finger(id, at));
                if is_pointer {
                    input.queue.push(Event::Pointer(at));
                    self.press(TAP, input);
                }
            }
        }
    }

    fn push_stick(&mut self, at: Vec2, input: &mut Input) {
        let radius = input.touch.stick_radius();
        let origin = input.touch.thumb.map_or(at, |thumb| thumb.origin);
        // It is dragged along, so that turning round never takes a long way back.
        let reach = (at - origin).clamp_length_max(radius);
        input.touch.thumb = Some(Thumb {
            origin: at - reach,
            at,
        });
        self.tilt(Source::Touch, 0, reach / radius, input);
    }

    pub(super) fn lift_finger(&mut self, number: u64, input: &mut Input) {
        let Some(index) = self
            .touches
            .jobs
            .iter()
            .position(|(known, _)| *known == number)
        else {
            return;
        };
        let (_, job) = self.touches.jobs.remove(index);
        match job {
            Job::Stick => {
                input.touch.thumb = None;
                self.tilt(Source::Touch, 0, Vec2::ZERO, input);
            }
            Job::Buttons(_) => self.lift(on_button(number), input),
            Job::Finger { id, is_pointer } => {
                input.queue.push(Event::Lift(id));
                if is_pointer {
                    self.lift(TAP, input);
                }
            }
        }
    }

    pub(super) fn lift_all_fingers(&mut self, input: &mut Input) {
        while let Some(&(number, _)) = self.touches.jobs.last() {
            self.lift_finger(number, input);
        }
    }

    /// Whether a finger holds this action's button.
    pub fn is_touched(&self, action: usize) -> bool {
        self.touches
            .jobs
            .iter()
            .any(|(_, job)| *job == Job::Buttons(Some(action)))
    }
}
