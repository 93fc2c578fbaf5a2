//! Turns elapsed time into ticks.

use std::time::Duration;

/// How many times a second a game is updated.
pub const TICK_RATE: u32 = 60;
/// The length of a tick in seconds.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

/// The number of ticks nearest to this many seconds.
pub const fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32 + 0.5) as u32
}

/// The clock counts sixtieths of a nanosecond, in which a tick is a whole number.
const TICK: u64 = 1_000_000_000;
/// A slow machine plays in slow motion past this many ticks a frame.
const MOST_TICKS: u64 = 5;
/// A longer frame is a stall, which is forgotten and not caught up.
const STALL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct Clock {
    unspent: u64,
    /// Time that must pass before the clock runs again.
    frozen: u64,
}

impl Clock {
    /// How many ticks to run, now that this much time has passed at this speed.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        let units = if elapsed > STALL { TICK } else { elapsed.as_nanos() as u64 * u64::from(TICK_RATE) };
        let thawed = units.min(self.frozen);
        self.frozen -= thawed;
        self.unspent += ((units - thawed) as f64 * f64::from(speed)) as u64;
        let due = self.unspent / TICK;
        self.unspent %= TICK;
        due.min(MOST_TICKS) as u32
    }

    pub fn freeze(&mut self, ticks: u32) {
        self.frozen = self.frozen.max(u64::from(ticks) * TICK);
    }

    /// How far the present lies between the last tick and the next, from 0 to 1.
    pub fn between(&self) -> f32 {
        self.unspent as f32 / TICK as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_refresh_rate_gives_sixty_ticks_a_second() {
        for rate in [24, 30, 59, 60, 75, 144, 240, 1000] {
            let mut clock = Clock::default();
            let frame = Duration::from_nanos(1_000_000_000u64.div_ceil(rate));
            let ticks: u32 = (0..rate * 10).map(|_| clock.advance(frame, 1.0)).sum();
            assert_eq!(ticks, 600, "at {rate} Hz");
        }
    }

    #[test]
    fn catching_up_is_capped_and_a_stall_is_forgotten() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_millis(400), 1.0), 5);
        assert_eq!(clock.advance(Duration::from_secs(10), 1.0), 1);
        assert_eq!(clock.advance(Duration::from_millis(17), 1.0), 1);
    }

    #[test]
    fn hit_stop_and_speed_only_scale_time() {
        let mut clock = Clock::default();
        clock.freeze(6);
        let ticks: u32 = (0..110).map(|_| clock.advance(Duration::from_millis(10), 0.5)).sum();
        assert_eq!(ticks, 30);
    }
}
