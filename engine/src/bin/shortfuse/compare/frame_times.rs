//! Sets the figures of two summaries side by side.

use serde_json::Value;

/// The frame times that can fail a comparison. The maximum is one frame, and too noisy for that.
pub const GATED: [&str; 4] = ["mean", "p50", "p95", "p99"];
const PHASES: [&str; 6] = ["update", "physics", "draw", "submit", "wait", "gpu"];
/// If one of these differs, the two runs may not be fair to compare.
const CONDITIONS: [&str; 5] = ["build", "adapter", "backend", "resolution", "present_mode"];

pub fn percent_change(before: f64, after: f64) -> f64 {
    // Two zeros can't be divided.
    if before == after {
        return 0.0;
    }
    (after / before - 1.0) * 100.0
}

/// One line of the table.
struct Row {
    label: String,
    before: f64,
    after: f64,
}

impl Row {
    /// There is no row for a time that either profile lacks.
    fn new(label: &str, before: &Value, after: &Value) -> Option<Self> {
        Some(Self {
            label: label.to_owned(),
            before: before.as_f64()?,
            after: after.as_f64()?,
        })
    }

    fn print(&self) {
        let Self {
            label,
            before,
            after,
        } = self;
        let change = percent_change(*before, *after);
        println!("{label:16} {before:10.3} {after:10.3} {change:+8.1}%");
    }
}

fn frame_row(a: &Value, b: &Value, key: &str) -> Option<Row> {
    let label = format!("frame {key}");
    Row::new(&label, &a["frame_ms"][key], &b["frame_ms"][key])
}

fn phase_row(a: &Value, b: &Value, key: &str) -> Option<Row> {
    Row::new(key, &a["mean_phase_ms"][key], &b["mean_phase_ms"][key])
}

pub fn print_conditions(a: &Value, b: &Value) {
    for key in CONDITIONS {
        if a[key] != b[key] {
            println!("The {key} differs: {} against {}", a[key], b[key]);
        }
    }
}

pub fn print_table(a: &Value, b: &Value) {
    println!("{:16} {:>10} {:>10} {:>9}", "ms", "A", "B", "change");
    for key in GATED.into_iter().chain(["max"]) {
        if let Some(row) = frame_row(a, b, key) {
            row.print();
        }
    }
    for key in PHASES {
        if let Some(row) = phase_row(a, b, key) {
            row.print();
        }
    }
}

/// Words for each frame time that is worse in B by more than this percentage.
pub fn regressions(a: &Value, b: &Value, limit: f64) -> Vec<String> {
    let mut regressions = Vec::new();
    for key in GATED {
        if let Some(row) = frame_row(a, b, key) {
            let change = percent_change(row.before, row.after);
            if change > limit {
                regressions.push(format!("{key} by {change:.1}%"));
            }
        }
    }
    regressions
}
