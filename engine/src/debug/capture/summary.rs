//! `summary.json`.

use super::Setup;
use crate::base::profiler::{Frame, PHASES, percentile};
use serde_json::{Map, Value, json};

/// A frame is a stutter when it takes this many times the median, and this many ms more.
const STUTTER_FACTOR: f64 = 2.0;
const STUTTER_EXCESS_MS: f64 = 4.0;

#[derive(Default)]
struct Mean {
    sum: f64,
    count: u64,
}

/// The mean time of each phase, and then of the GPU.
#[derive(Default)]
pub(super) struct PhaseMeans {
    means: [Mean; PHASES.len() + 1],
}

impl PhaseMeans {
    /// Counts one frame's times, in that order.
    pub fn add(&mut self, values: impl Iterator<Item = Option<f64>>) {
        for (mean, value) in self.means.iter_mut().zip(values) {
            if let Some(value) = value {
                mean.sum += value;
                mean.count += 1;
            }
        }
    }

    fn to_json(&self) -> Value {
        let names = PHASES.into_iter().chain(["gpu"]);
        let mut by_name = Map::new();
        for (name, mean) in names.zip(&self.means) {
            by_name.insert(name.to_owned(), json!(mean.sum / mean.count as f64));
        }
        Value::Object(by_name)
    }
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn describe_worst(frame: &Frame) -> Value {
    let scope = frame.slowest_scope();
    let microseconds = (f64::from(scope.own_ms) * 1e3).round();
    json!({
        "frame": frame.number,
        "frame_ms": frame.ms,
        "scope": scope.name,
        "scope_ms": microseconds / 1e3,
    })
}

/// What isn't a number, as the mean of no frames, comes out as null.
pub(super) fn summarise(
    times: &[f64],
    phases: &PhaseMeans,
    worst: &[Frame],
    setup: &Setup,
) -> Value {
    let mut sorted = times.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let [p50, p95, p99, max] = [50, 95, 99, 100].map(|percent| percentile(&sorted, percent));
    let slowest_percent = &sorted[sorted.len() - sorted.len().div_ceil(100)..];
    let stutter_ms = (p50 * STUTTER_FACTOR).max(p50 + STUTTER_EXCESS_MS);
    let stutters = times.iter().filter(|&&ms| ms > stutter_ms).count();
    let worst_frames: Vec<_> = worst.iter().map(describe_worst).collect();
    let mut summary = json!({
        "frames": times.len(),
        "seconds": times.iter().sum::<f64>() / 1e3,
        "fps": 1e3 / mean(times),
        "frame_ms": { "mean": mean(times), "p50": p50, "p95": p95, "p99": p99, "max": max },
        "one_percent_low_fps": {
            "from_p99": 1e3 / p99,
            "from_mean_of_slowest": 1e3 / mean(slowest_percent),
        },
        "stutters": { "count": stutters, "over_ms": stutter_ms },
        "mean_phase_ms": phases.to_json(),
        "worst_frames": worst_frames,
    });
    if let Value::Object(summary) = &mut summary
        && let Value::Object(setup) = json!(setup)
    {
        summary.extend(setup);
    }
    summary
}
