//! `summary.json`. What isn't a number, as the mean of no frames, comes out as null.

use super::{
    Capture,
    blame::{Blames, WorstFrame},
    findings,
    survey::{Series, Survey},
    verdict::{self, Balance},
};
use crate::base::profiler::{Name, Names, PHASES, percentile};
use serde_json::{Value, json};

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// To the microsecond.
pub(super) fn rounded(ms: impl Into<f64>) -> f64 {
    (ms.into() * 1e3).round() / 1e3
}

pub(super) fn spread(series: &Series) -> Value {
    let at = |percent| series.percentile(percent).map(rounded);
    json!({ "p50": at(50), "p95": at(95), "p99": at(99), "max": at(100) })
}

fn describe_worst(worst: &WorstFrame, names: &Names) -> Value {
    json!({
        "frame": worst.frame.number,
        "tick": worst.frame.tick,
        "frame_ms": worst.frame.ms,
        "scope": names.label(worst.item.name),
        "scope_ms": rounded(worst.item.own_ms),
        "grew_ms": rounded(worst.suspect.ms),
        "cause": worst.suspect.cause,
    })
}

fn describe_scope(name: Name, survey: &Survey, names: &Names) -> Value {
    let career = survey.career(name);
    let mut scope = json!({
        "name": names.label(name),
        "calls": career.calls,
        "own_ms": rounded(career.own_ms.sum()),
        "total_ms": rounded(career.total_ms),
        "own_ms_a_frame": spread(&career.own_ms),
    });
    if cfg!(feature = "allocations") {
        scope["allocations"] = json!(career.allocations.sum());
        scope["allocated_bytes"] = json!(career.allocated_bytes);
    }
    scope
}

fn describe_pass(name: Name, survey: &Survey, names: &Names) -> Value {
    let career = survey.career(name);
    json!({
        "name": names.text(name),
        "frames": career.frames,
        "ms": spread(&career.own_ms),
        "draw_calls": rounded(career.calls as f64 / career.frames as f64),
        "pixels_shaded": career.pixels.median().round(),
        "pixels": career.area.median(),
    })
}

fn mean_phase_ms(survey: &Survey) -> Value {
    let gpu = &survey.all_gpu_ms;
    let mut means = json!({ "gpu": gpu.sum() / gpu.0.len() as f64 });
    for (phase, sum) in PHASES.into_iter().zip(survey.phase_sums) {
        means[phase] = json!(sum / survey.all_ms.len() as f64);
    }
    means
}

pub(super) fn summarise(capture: &Capture, survey: &Survey, blames: &Blames) -> Value {
    let names = &capture.names;
    let times = &survey.all_ms;
    let mut sorted = times.clone();
    sorted.sort_unstable_by(f64::total_cmp);
    let [p50, p95, p99, max] = [50, 95, 99, 100].map(|percent| percentile(&sorted, percent));
    let slowest_percent = &sorted[sorted.len() - sorted.len().div_ceil(100)..];
    let stutter_ms = survey.stutter_ms();
    let stutters = survey.frame_ms.0.iter().filter(|&&ms| ms > stutter_ms);
    let balance = Balance::of(survey, &capture.setup.pace);

    let mut scopes = Vec::new();
    let mut passes = Vec::new();
    for name in names.all().filter(|&name| survey.career(name).frames > 0) {
        if survey.career(name).is_pass {
            passes.push(describe_pass(name, survey, names));
        } else {
            scopes.push(describe_scope(name, survey, names));
        }
    }
    let worst_frames = blames
        .worst
        .iter()
        .map(|worst| describe_worst(worst, names));

    let mut summary = json!({
        "frames": times.len(),
        "seconds": times.iter().sum::<f64>() / 1e3,
        "ticks": survey.ticks.as_ref().map(|ticks| [ticks.start, ticks.end]),
        "fps": 1e3 / mean(times),
        "frame_ms": { "mean": mean(times), "p50": p50, "p95": p95, "p99": p99, "max": max },
        "one_percent_low_fps": {
            "from_p99": 1e3 / p99,
            "from_mean_of_slowest": 1e3 / mean(slowest_percent),
        },
        "mean_phase_ms": mean_phase_ms(survey),
        "startup": { "frames": survey.startup_frames, "ms": rounded(survey.startup_ms) },
        "play_frame_ms": spread(&survey.frame_ms),
        "stutters": { "count": stutters.count(), "over_ms": rounded(stutter_ms) },
        "worst_frames": worst_frames.collect::<Value>(),
        "verdict": {
            "bound_by": balance.bound,
            "words": balance.words(),
            "budget_ms": rounded(balance.budget_ms),
            "findings": findings::top(blames, survey, &balance, names),
        },
        "pacing": verdict::pacing(survey),
        "scopes": scopes,
        "passes": passes,
        "texture_bytes": survey.most_texture_bytes,
    });
    if let Value::Object(summary) = &mut summary
        && let Value::Object(setup) = json!(capture.setup)
    {
        summary.extend(setup);
    }
    summary
}
