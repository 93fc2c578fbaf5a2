//! `report.html`: one page with its data inside it.

use serde_json::{Value, json};

/// Longer runs show the worst frame of each stretch.
const MAX_BARS: usize = 1000;
const BINS: usize = 50;
/// The histogram ends at this many times the 99th percentile. Its last bin takes all that is
/// slower, so that one spike doesn't flatten the rest.
const HISTOGRAM_REACH: f64 = 1.25;
const MIN_P99_MS: f64 = 0.001;

fn slowest(times: &[f64]) -> f64 {
    times.iter().copied().reduce(f64::max).unwrap_or(0.0)
}

pub(super) fn page(summary: &Value, times: &[f64]) -> String {
    let stride = times.len().div_ceil(MAX_BARS).max(1);
    let timeline: Vec<_> = times.chunks(stride).map(slowest).collect();

    let p99 = summary["frame_ms"]["p99"].as_f64().unwrap_or(1.0);
    let bin_ms = p99.max(MIN_P99_MS) * HISTOGRAM_REACH / BINS as f64;
    let mut histogram = vec![0; BINS];
    for ms in times {
        let bin = (ms / bin_ms) as usize;
        histogram[bin.min(BINS - 1)] += 1;
    }

    let data = json!({
        "summary": summary,
        "stride": stride,
        "timeline": timeline,
        "binMs": bin_ms,
        "histogram": histogram,
    });
    // No name in the data can close the script element.
    let escaped = data.to_string().replace('<', "\\u003c");
    include_str!("page.html").replace("{DATA}", &escaped)
}
