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
const MAX_TICKS: u64 = 5;
/// A longer frame is a stall, which is forgotten and not caught up.
const STALL: Duration = Duration::from_millis(500);

/// Frames that are a tick long within this share, on average, are a 60 Hz screen's.
const IN_STEP_WITHIN: f64 = 0.01;
/// Timers put a frame off by up to this share of a tick.
const JITTER: f64 = 0.3;
/// How many frames that average looks back over.
const AVERAGED_FRAMES: u32 = 120;

#[derive(Default)]
pub(crate) struct Clock {
    /// In step with the screen, this can be a little under 0 or over a tick.
    unspent: i64,
    /// Time that must pass before the clock runs again.
    frozen: u64,
    /// By what share of a tick frames are longer than one, on average.
    average_excess: f64,
    frames: u32,
}

impl Clock {
    /// How many ticks to run, now that this much time has passed at this speed.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        let units = if elapsed > STALL {
            TICK
        } else {
            elapsed.as_nanos() as u64 * u64::from(TICK_RATE)
        };
        self.note_frame(units as f64 * f64::from(speed));
        let thawed = units.min(self.frozen);
        self.frozen -= thawed;
        self.unspent += ((units - thawed) as f64 * f64::from(speed)) as i64;

        let tick = TICK as i64;
        let mut due = self.unspent.max(0) / tick;
        // In step, a frame that comes a little early or late still gets its one tick.
        let slack = (JITTER * 2.0 * TICK as f64) as i64;
        let is_about_one_tick = (tick - slack..2 * tick + slack).contains(&self.unspent);
        if self.is_in_step() && thawed == 0 && is_about_one_tick {
            due = 1;
        }
        self.unspent -= due * tick;
        (due as u64).min(MAX_TICKS) as u32
    }

    fn note_frame(&mut self, units: f64) {
        let excess = (units / TICK as f64 - 1.0).clamp(-2.0 * JITTER, 2.0 * JITTER);
        self.frames = (self.frames + 1).min(AVERAGED_FRAMES);
        self.average_excess += (excess - self.average_excess) / f64::from(self.frames);
    }

    fn is_in_step(&self) -> bool {
        if self.frames == 0 {
            return false;
        }
        // Over the first few frames, jitter hasn't averaged out yet.
        let tolerance = IN_STEP_WITHIN.max(JITTER / f64::from(self.frames));
        self.average_excess.abs() < tolerance
    }

    pub fn freeze(&mut self, ticks: u32) {
        self.frozen = self.frozen.max(u64::from(ticks) * TICK);
    }

    /// How far the present lies between the last tick and the next, from 0 to 1. In step with the
    /// screen, each frame shows the latest tick.
    pub fn between(&self) -> f32 {
        if self.is_in_step() {
            1.0
        } else {
            (self.unspent as f32 / TICK as f32).clamp(0.0, 1.0)
        }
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
    fn a_sixty_hertz_screen_gets_one_tick_a_frame_despite_jitter() {
        for seed in 0..50 {
            let mut clock = Clock::default();
            let mut rng = crate::base::rng::Rng::new(seed);
            let mut last = 0.0;
            for frame in 1..3600 {
                let now = f64::from(frame) / 60.0 + f64::from(rng.range(-0.002..0.002));
                assert_eq!(
                    clock.advance(Duration::from_secs_f64(now - last), 1.0),
                    1,
                    "seed {seed}, frame {frame}"
                );
                last = now;
            }
        }
    }

    #[test]
    fn a_screen_a_little_off_sixty_keeps_real_time_with_few_corrections() {
        let mut clock = Clock::default();
        let ticks: Vec<_> = (0..5994)
            .map(|_| clock.advance(Duration::from_secs_f64(1.0 / 59.94), 1.0))
            .collect();
        assert!(ticks.iter().sum::<u32>().abs_diff(6000) <= 1);
        assert!(ticks.iter().filter(|ticks| **ticks != 1).count() <= 6);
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
        let ticks: u32 = (0..110)
            .map(|_| clock.advance(Duration::from_millis(10), 0.5))
            .sum();
        assert_eq!(ticks, 30);
    }
}
