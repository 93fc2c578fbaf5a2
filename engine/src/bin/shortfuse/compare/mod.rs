//! `shortfuse compare`.

use crate::Outcome;
use lexopt::{Arg, Parser, ValueExt};
use shortfuse::prelude::*;
use std::path::PathBuf;

/// The frame times that can fail a comparison. The maximum is one frame, and too noisy for that.
const GATED: [&str; 4] = ["mean", "p50", "p95", "p99"];
const PHASES: [&str; 6] = ["update", "physics", "draw", "submit", "wait", "gpu"];
/// If one of these differs, the two runs may not be fair to compare.
const CONDITIONS: [&str; 5] = ["build", "adapter", "backend", "resolution", "present_mode"];

fn read_summary(path: PathBuf) -> Result<Value> {
    let file = if path.is_dir() {
        path.join("summary.json")
    } else {
        path
    };
    if file.with_file_name("frames.rows").exists() {
        let cause = "the latest run in this folder didn't finish, so this is an earlier one's";
        return Err(Error::at(file.display(), cause));
    }
    let text = std::fs::read_to_string(&file).at(file.display())?;
    let without_bom = text.trim_start_matches('\u{feff}');
    let summary: Value = serde_json::from_str(without_bom).at(file.display())?;
    for key in GATED {
        let milliseconds = summary["frame_ms"][key].as_f64().unwrap_or(0.0);
        if milliseconds <= 0.0 {
            let cause =
                format!("it has no frame_ms.{key}, so it isn't a profile with frames in it");
            return Err(Error::at(file.display(), cause));
        }
    }
    Ok(summary)
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if percent >= 0.0 => Ok(percent),
        _ => Err("expected a percentage"),
    }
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

    fn percent_change(&self) -> f64 {
        // Two zeros can't be divided.
        if self.before == self.after {
            return 0.0;
        }
        (self.after / self.before - 1.0) * 100.0
    }

    fn print(&self) {
        let Self {
            label,
            before,
            after,
        } = self;
        let change = self.percent_change();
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

fn print_table(a: &Value, b: &Value) {
    for key in CONDITIONS {
        if a[key] != b[key] {
            println!("The {key} differs: {} against {}", a[key], b[key]);
        }
    }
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

pub fn run(mut args: Parser) -> Outcome {
    let mut profiles = Vec::new();
    let mut max_regression = f64::INFINITY;
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Value(path) => profiles.push(read_summary(path.into())?),
            Arg::Long("max-regression") => {
                max_regression = args.value()?.parse_with(parse_percent)?;
            }
            _ => return Err(arg.unexpected().into()),
        }
    }
    let [a, b] = profiles.as_slice() else {
        return Err("compare needs two profiles".into());
    };
    print_table(a, b);

    let mut regressions = Vec::new();
    for key in GATED {
        if let Some(row) = frame_row(a, b, key)
            && row.percent_change() > max_regression
        {
            regressions.push(format!("{key} by {:.1}%", row.percent_change()));
        }
    }
    if !regressions.is_empty() {
        let list = regressions.join(", ");
        return Err(format!("B is slower by more than {max_regression}%: {list}").into());
    }
    Ok(())
}
