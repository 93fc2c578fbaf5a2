//! `shortfuse compare`.

use crate::Outcome;
use lexopt::{Arg, Parser, ValueExt};
use shortfuse::prelude::*;
use std::path::PathBuf;

/// The frame times that can fail a comparison. The maximum is one frame, and too noisy for that.
const GATED: [&str; 4] = ["mean", "p50", "p95", "p99"];

fn summary(path: PathBuf) -> Result<Value> {
    let file = if path.is_dir() {
        path.join("summary.json")
    } else {
        path
    };
    if file.with_file_name("frames.rows").exists() {
        return Err(Error::at(
            file.display(),
            "the latest run in this folder didn't finish, so this is an earlier one's",
        ));
    }
    let text = std::fs::read_to_string(&file).at(file.display())?;
    let summary: Value =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).at(file.display())?;
    match GATED
        .iter()
        .find(|key| !summary["frame_ms"][key].as_f64().is_some_and(|ms| ms > 0.0))
    {
        Some(key) => Err(Error::at(
            file.display(),
            format_args!("it has no frame_ms.{key}, so it isn't a profile with frames in it"),
        )),
        None => Ok(summary),
    }
}

pub fn run(mut args: Parser) -> Outcome {
    let (mut profiles, mut allowed) = (Vec::new(), f64::INFINITY);
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Value(path) => profiles.push(summary(path.into())?),
            Arg::Long("max-regression") => {
                let percent = |text: &str| {
                    text.trim_end_matches('%')
                        .parse()
                        .ok()
                        .filter(|percent: &f64| *percent >= 0.0)
                };
                allowed = args
                    .value()?
                    .parse_with(|text| percent(text).ok_or("expected a percentage"))?;
            }
            _ => return Err(arg.unexpected().into()),
        }
    }
    let [a, b] = profiles.as_slice() else {
        return Err("compare needs two profiles".into());
    };
    for key in ["build", "adapter", "backend", "resolution", "present_mode"]
        .into_iter()
        .filter(|key| a[key] != b[key])
    {
        println!("The {key} differs: {} against {}", a[key], b[key]);
    }
    println!("{:16} {:>10} {:>10} {:>9}", "ms", "A", "B", "change");
    let mut regressions = Vec::new();
    let frames = GATED
        .into_iter()
        .chain(["max"])
        .map(|key| ("frame_ms", "frame ", key));
    let phases = ["update", "physics", "draw", "submit", "wait", "gpu"]
        .map(|key| ("mean_phase_ms", "", key));
    for (group, prefix, key) in frames.chain(phases) {
        let (Some(before), Some(after)) = (a[group][key].as_f64(), b[group][key].as_f64()) else {
            continue;
        };
        let change = if before == after {
            0.0
        } else {
            (after / before - 1.0) * 100.0
        };
        println!(
            "{:16} {before:10.3} {after:10.3} {change:+8.1}%",
            format!("{prefix}{key}")
        );
        if GATED.contains(&key) && change > allowed {
            regressions.push(format!("{key} by {change:.1}%"));
        }
    }
    if regressions.is_empty() {
        Ok(())
    } else {
        Err(format!(
            "B is slower by more than {allowed}%: {}",
            regressions.join(", ")
        )
        .into())
    }
}
