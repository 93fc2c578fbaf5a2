//! `summary.json`.

use super::Setup;
use crate::base::profiler::{Frame, PHASES, percentile};
use serde_json::{Value, json};

/// A frame is a stutter when it takes this many times the median, and this many ms more.
const STUTTER: (f64, f64) = (2.0, 4.0);

/// The sum and the number of values, for each phase and then the GPU.
#[derive(Default)]
pub(super) struct PhaseSums([(f64, f64); PHASES.len() + 1]);

impl PhaseSums {
    pub fn add(&mut self, values: impl Iterator<Item = Option<f64>>) {
        for ((sum, count), value) in self.0.iter_mut().zip(values) {
            *sum += value.unwrap_or(0.0);
            *count += f64::from(value.is_some());
        }
    }
}

/// What isn't a number, as the mean of no frames, comes out as null.
pub(super) fn summarise(times: &[f64], sums: &PhaseSums, worst: &[Frame], setup: &Setup) -> Value {
    let mut sorted = times.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    let [p50, p95, p99, max] = [50, 95, 99, 100].map(|percent| percentile(&sorted, percent));
    let slowest = &sorted[sorted.len() - sorted.len().div_ceil(100)..];
    let stutter_ms = (p50 * STUTTER.0).max(p50 + STUTTER.1);
    let phases = PHASES
        .iter()
        .chain(&["gpu"])
        .zip(sums.0)
        .map(|(name, (sum, count))| ((*name).to_owned(), json!(sum / count)));
    let worst = worst.iter().map(|frame| {
        let (scope, scope_ms) = frame.at_fault();
        json!({ "frame": frame.number, "frame_ms": frame.ms, "scope": scope, "scope_ms": (f64::from(scope_ms) * 1e3).round() / 1e3 })
    });
    let mut summary = json!({
        "frames": times.len(),
        "seconds": times.iter().sum::<f64>() / 1e3,
        "fps": 1e3 / mean(times),
        "frame_ms": { "mean": mean(times), "p50": p50, "p95": p95, "p99": p99, "max": max },
        "one_percent_low_fps": { "from_p99": 1e3 / p99, "from_mean_of_slowest": 1e3 / mean(slowest) },
        "stutters": { "count": times.iter().filter(|&&ms| ms > stutter_ms).count(), "over_ms": stutter_ms },
        "mean_phase_ms": phases.collect::<Value>(),
        "worst_frames": worst.collect::<Value>(),
    });
    if let (Value::Object(summary), Value::Object(setup)) = (&mut summary, json!(setup)) {
        summary.extend(setup);
    }
    summary
}
