//! Glides and waits, one after another.

use super::tween::{Ease, Tween, Tweened};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Step<T> {
    to: T,
    seconds: f32,
    ease: Ease,
}

/// A value that goes through several [tweens](Tween). Time that is left over from one goes to the next.
///
/// ```
/// # use shortfuse::prelude::*;
/// let (low, high) = (vec2(40.0, 100.0), vec2(40.0, 20.0));
/// let mut lift = Sequence::new(low).to(high, 2.0, Ease::InOut).wait(1.0).to(low, 2.0, Ease::InOut).looped();
/// lift.update(7.5);
/// assert_eq!(lift.value(), high);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "each step gives the longer sequence"]
pub struct Sequence<T = f32> {
    start: T,
    steps: Vec<Step<T>>,
    loops: bool,
    age: f32,
}

impl<T: Tweened> Sequence<T> {
    /// One that starts now, at this value.
    pub fn new(start: T) -> Self {
        Self {
            start,
            steps: Vec::new(),
            loops: false,
            age: 0.0,
        }
    }

    /// Then glides to a value, in this many seconds.
    pub fn to(mut self, to: T, seconds: f32, ease: Ease) -> Self {
        self.steps.push(Step {
            to,
            seconds: seconds.max(0.0),
            ease,
        });
        self
    }

    /// Then stays for this many seconds.
    pub fn wait(self, seconds: f32) -> Self {
        let value = self.steps.last().map_or(self.start, |step| step.to);
        self.to(value, seconds, Ease::Linear)
    }

    /// Starts over each time that it ends.
    pub fn looped(self) -> Self {
        Self {
            loops: true,
            ..self
        }
    }

    /// How many seconds one pass takes.
    pub fn duration(&self) -> f32 {
        self.steps.iter().map(|step| step.seconds).sum()
    }

    /// Lets time pass.
    pub fn update(&mut self, dt: f32) {
        let duration = self.duration();
        self.age += dt.max(0.0);
        self.age = if self.loops && duration > 0.0 {
            self.age % duration
        } else {
            self.age.min(duration)
        };
    }

    /// Where it is now.
    pub fn value(&self) -> T {
        let mut from = self.start;
        let mut begins = 0.0;
        for step in &self.steps {
            let ends = begins + step.seconds;
            if self.age < ends {
                let mut tween = Tween::new(from, step.to, step.seconds, step.ease);
                tween.update(self.age - begins);
                return tween.value();
            }
            from = step.to;
            begins = ends;
        }
        from
    }

    /// Whether it has ended. One that loops never does.
    pub fn is_done(&self) -> bool {
        !self.loops && self.age >= self.duration()
    }
}
