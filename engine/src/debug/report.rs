//! `report.html`: one page with its data inside it.

use serde_json::{Value, json};

/// Longer runs show the worst frame of each stretch.
const MAX_BARS: usize = 1000;
const BINS: usize = 50;

pub(super) fn page(summary: &Value, times: &[f64]) -> String {
    let stride = times.len().div_ceil(MAX_BARS).max(1);
    let timeline: Vec<_> = times
        .chunks(stride)
        .map(|stretch| stretch.iter().copied().fold(0.0, f64::max))
        .collect();
    // The last bin takes all that is slower, so that one spike doesn't flatten the rest.
    let bin_ms = summary["frame_ms"]["p99"]
        .as_f64()
        .unwrap_or(1.0)
        .max(0.001)
        * 1.25
        / BINS as f64;
    let mut histogram = vec![0; BINS];
    times
        .iter()
        .for_each(|ms| histogram[((ms / bin_ms) as usize).min(BINS - 1)] += 1);
    let data = json!({ "summary": summary, "stride": stride, "timeline": timeline, "binMs": bin_ms, "histogram": histogram });
    // No name in the data can close the script element.
    include_str!("report.html").replace("{DATA}", &data.to_string().replace('<', "\\u003c"))
}
