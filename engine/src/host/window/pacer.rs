//! Holds frames to a cap.

use std::time::Duration;
use web_time::Instant;

/// A frame that comes this early is on time, since a browser's come only at the screen's refresh.
const LEEWAY: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Pacer {
    due: Option<Instant>,
}

impl Pacer {
    pub fn is_early(&self, now: Instant) -> bool {
        self.due.is_some_and(|due| now + LEEWAY < due)
    }

    /// Notes a frame that began at this time, and gives when the next is due under a cap of so
    /// many a second, or of 0 for none.
    pub fn next(&mut self, began: Instant, cap: u32) -> Option<Instant> {
        // Counting from when it was due, not from when it came, keeps the rate exact.
        let was_due = self.due.unwrap_or(began);
        self.due = Duration::from_secs(1)
            .checked_div(cap)
            .map(|period| (was_due + period).max(began));
        self.due
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn a_browser_meets_the_cap_at_any_refresh_rate() {
        for (refresh, cap, expected) in [
            (60, 60, 600),
            (60, 30, 300),
            (144, 60, 600),
            (120, 60, 600),
            (60, 144, 600),
            (60, 0, 600),
        ] {
            let mut pacer = Pacer::default();
            let mut rng = Rng::new(1);
            let start = Instant::now();
            let mut frames = 0_u32;
            for refreshes in 0..refresh * 10 {
                let now = start
                    + Duration::from_secs(1) * refreshes / refresh
                    + Duration::from_micros(rng.int(0..1500) as u64);
                if !pacer.is_early(now) {
                    pacer.next(now, cap);
                    frames += 1;
                }
            }
            assert!(
                frames.abs_diff(expected) <= 1,
                "{frames} frames at {refresh} Hz under a cap of {cap}"
            );
        }
    }
}
