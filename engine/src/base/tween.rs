//! Values that glide from one number to another.

/// The shape of a glide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Overshoots and settles.
    Back,
}

impl Ease {
    /// How far along the glide is when a share `t` of its time has passed.
    pub fn at(self, t: f32) -> f32 {
        let t = t.clamp(0.0, 1.0);
        let left = 1.0 - t;
        match self {
            Self::Linear => t,
            Self::In => t * t * t,
            Self::Out => 1.0 - left * left * left,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Back => 1.0 - left * left * (2.7 * left - 1.7),
        }
    }
}

/// A number on its way from one value to another. The default rests at 0.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut fade = Tween::new(0.0, 10.0, 2.0, Ease::Linear);
/// fade.update(0.5);
/// assert_eq!(fade.value(), 2.5);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Tween {
    from: f32,
    to: f32,
    seconds: f32,
    age: f32,
    ease: Ease,
}

impl Tween {
    /// A glide that starts now and takes this many seconds.
    pub fn new(from: f32, to: f32, seconds: f32, ease: Ease) -> Self {
        Self {
            from,
            to,
            seconds,
            age: 0.0,
            ease,
        }
    }

    /// Lets time pass.
    pub fn update(&mut self, dt: f32) {
        self.age = (self.age + dt).min(self.seconds);
    }

    /// Where it is now.
    pub fn value(&self) -> f32 {
        if self.is_done() {
            self.to
        } else {
            self.from + (self.to - self.from) * self.ease.at(self.age / self.seconds)
        }
    }

    /// Whether it has arrived.
    pub fn is_done(&self) -> bool {
        self.age >= self.seconds
    }
}
