//! Says what holds the frames back, and how even they are.

use super::{Pace, survey::Survey};
use crate::base::clock::DT;
use serde_json::{Value, json};

/// What a screen is taken to run at, where it doesn't tell.
const USUAL_REFRESH_HZ: [f32; 9] = [30.0, 60.0, 75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 240.0];
/// A frame keeps a pace if it is within this share of it.
const PACE_TOLERANCE: f32 = 0.05;
/// A gap between two presents is even if it is within this share of the usual one, or within these ms.
const EVEN_SHARE: f32 = 0.25;
const EVEN_MS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Bound {
    Cpu,
    Gpu,
    Vsync,
    FrameCap,
}

/// A usual frame.
pub(super) struct Balance {
    pub bound: Bound,
    frame_ms: f32,
    pub cpu_ms: f32,
    /// From timestamps, or else the time spent waiting for it, if it is what the frame waits for.
    pub gpu_ms: Option<f32>,
    /// How long a frame may take.
    pub budget_ms: f32,
}

impl Balance {
    pub fn of(survey: &Survey, pace: &Pace) -> Self {
        let frame_ms = survey.frame_ms.median();
        let cpu_ms = survey.cpu_ms.median();
        let timed_ms = survey.gpu_ms.percentile(50);
        let idle_ms = frame_ms - cpu_ms;
        // Frames that only happen to take that long are spread more widely.
        let quartiles = [25, 75].map(|percent| survey.frame_ms.percentile(percent).unwrap_or(0.0));
        let is_locked = quartiles[1] - quartiles[0] <= frame_ms * PACE_TOLERANCE * 2.0;
        let keeps_to = |hz: f32| is_locked && (frame_ms * hz / 1e3 - 1.0).abs() <= PACE_TOLERANCE;
        let has_vsync = pace.present_mode == "Fifo";
        let refresh_hz = pace.refresh_hz.map(|hz| hz as f32).filter(|_| has_vsync);
        let cap_hz = pace.frame_cap.map(|cap| cap as f32);
        let keeps_to_vsync = match refresh_hz {
            Some(hz) => keeps_to(hz),
            None => has_vsync && USUAL_REFRESH_HZ.into_iter().any(keeps_to),
        };
        let has_time_left = cpu_ms.max(timed_ms.unwrap_or(0.0)) < frame_ms * (1.0 - PACE_TOLERANCE);
        let bound = if has_time_left && keeps_to_vsync {
            Bound::Vsync
        } else if has_time_left && cap_hz.is_some_and(keeps_to) {
            Bound::FrameCap
        } else if cpu_ms >= timed_ms.unwrap_or(idle_ms) {
            Bound::Cpu
        } else {
            Bound::Gpu
        };
        Self {
            bound,
            frame_ms,
            cpu_ms,
            gpu_ms: timed_ms.or((bound == Bound::Gpu).then_some(idle_ms)),
            budget_ms: cap_hz.or(refresh_hz).map_or(DT * 1e3, |hz| 1e3 / hz),
        }
    }

    pub fn words(&self) -> String {
        let by = match self.bound {
            Bound::Cpu => "the CPU",
            Bound::Gpu => "the GPU",
            Bound::Vsync => "vsync",
            Bound::FrameCap => "the frame cap",
        };
        let mut words = format!(
            "Bound by {by}. A usual frame takes {:.1} ms, in which the CPU works for {:.2}",
            self.frame_ms, self.cpu_ms
        );
        if let Some(gpu_ms) = self.gpu_ms {
            words += &format!(" and the GPU for {gpu_ms:.2}");
        }
        words + "."
    }
}

/// What players feel.
pub(super) fn pacing(survey: &Survey) -> Value {
    let gaps = &survey.present_gaps_ms;
    let usual = gaps.median();
    let leeway = (usual * EVEN_SHARE).max(EVEN_MS);
    let even = gaps.0.iter().filter(|gap| (*gap - usual).abs() <= leeway);
    let even_share = even.count() as f64 / gaps.0.len() as f64;
    let words = match even_share {
        0.99.. => "Pacing is even",
        0.95.. => "Pacing is mostly even",
        _ => "Pacing is uneven",
    };
    let words = match gaps.percentile(100) {
        Some(longest) => format!(
            "{words}: {:.1} % of frames come within {leeway:.1} ms of the usual {usual:.1}, and the longest gap is {longest:.1}.",
            (even_share * 1e3).floor() / 10.0
        ),
        None => "Too few frames were presented to judge the pacing.".to_owned(),
    };
    let [no_tick, _, more_ticks] = survey.by_ticks;
    json!({
        "words": words,
        "even_share": even_share,
        "present_gap_ms": super::summary::spread(gaps),
        "frames_with_no_tick": no_tick,
        "frames_with_two_ticks_or_more": more_ticks,
        "inputs": survey.input_ms.0.len(),
        "input_to_present_ms": super::summary::spread(&survey.input_ms),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::debug::capture::survey::Series;

    #[test]
    fn a_frame_is_bound_by_what_it_waits_for() {
        let cases = [
            ("Fifo", Some(60.0), None, [16.7, 2.0, 1.0], Bound::Vsync),
            (
                "Fifo",
                Some(144.0),
                Some(60),
                [16.7, 2.0, 1.0],
                Bound::FrameCap,
            ),
            // A browser tells neither its refresh rate nor the GPU's time.
            ("Fifo", None, None, [6.9, 2.0, f32::NAN], Bound::Vsync),
            ("Fifo", None, None, [50.0, 2.0, f32::NAN], Bound::Gpu),
            ("Fifo", Some(60.0), None, [33.3, 20.0, 1.0], Bound::Cpu),
            ("Fifo", Some(60.0), None, [33.3, 2.0, 20.0], Bound::Gpu),
            ("Immediate", Some(60.0), None, [16.7, 2.0, 14.0], Bound::Gpu),
        ];
        for (mode, refresh_hz, frame_cap, [frame_ms, cpu_ms, gpu_ms], expected) in cases {
            let mut survey = Survey::default();
            survey.frame_ms = Series(vec![frame_ms]);
            survey.cpu_ms = Series(vec![cpu_ms]);
            survey
                .gpu_ms
                .0
                .extend(crate::base::profiler::measured(gpu_ms));
            let pace = Pace {
                present_mode: mode.to_owned(),
                refresh_hz,
                frame_cap,
            };
            assert_eq!(
                Balance::of(&survey, &pace).bound,
                expected,
                "{mode} at {frame_ms}"
            );
        }
    }

    #[test]
    fn frames_that_only_average_a_refresh_are_not_bound_by_vsync() {
        let mut survey = Survey::default();
        survey.frame_ms = Series(vec![13.0, 15.0, 16.6, 18.0, 22.0]);
        survey.gpu_ms = Series(vec![14.0]);
        let pace = Pace {
            present_mode: "Fifo".to_owned(),
            ..Pace::default()
        };
        assert_eq!(Balance::of(&survey, &pace).bound, Bound::Gpu);
    }
}
