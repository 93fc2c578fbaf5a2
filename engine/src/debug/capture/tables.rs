//! `frames.csv` and `scopes.jsonl`, which have a line for each frame.

use super::{Capture, survey::Survey, tally::tally};
use crate::base::profiler::{PHASES, measured};
use std::io::{self, Write};

/// A name as a CSV field that no spreadsheet takes for a formula.
fn csv_field(name: &str) -> String {
    let name = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{name}")
    } else {
        name.to_owned()
    };
    if name.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", name.replace('"', "\"\""))
    } else {
        name
    }
}

fn columns(capture: &Capture, survey: &Survey) -> Vec<String> {
    let mut columns = vec!["frame".to_owned(), "frame_ms".to_owned()];
    for phase in PHASES {
        columns.push(format!("{phase}_ms"));
    }
    let others = "gpu_ms ticks draw_calls sprites bytes_uploaded first_tick input_to_present_ms pixels_shaded";
    columns.extend(others.split(' ').map(str::to_owned));
    for &name in &survey.counters {
        let name = capture.names.label(name);
        let mut column = csv_field(name);
        if columns.contains(&column) {
            column = csv_field(&format!("game_{name}"));
        }
        columns.push(column);
    }
    columns
}

fn write_time(ms: f32, csv: &mut dyn Write) -> io::Result<()> {
    match measured(ms) {
        Some(ms) => write!(csv, ",{ms:.3}"),
        None => write!(csv, ","),
    }
}

pub(super) fn write_frames(
    capture: &Capture,
    survey: &Survey,
    csv: &mut dyn Write,
) -> io::Result<()> {
    writeln!(csv, "{}", columns(capture, survey).join(","))?;
    capture.each_frame(&mut |frame| {
        let head = &frame.head;
        write!(csv, "{},{:.3}", head.number, head.ms)?;
        for ms in frame.phases().into_iter().chain([head.gpu_ms]) {
            write_time(ms, csv)?;
        }
        write!(
            csv,
            ",{},{},{},{},{}",
            head.ticks, head.draw_calls, head.sprites, head.bytes_uploaded, head.tick
        )?;
        write_time(head.input_ms, csv)?;
        write!(csv, ",{:.0}", frame.pixels())?;
        for counter in &frame.counters {
            write!(csv, ",{}", counter.value)?;
        }
        // A frame lacks the counters that appeared after it.
        writeln!(
            csv,
            "{}",
            ",".repeat(survey.counters.len() - frame.counters.len())
        )
    })
}

pub(super) fn write_scopes(
    capture: &Capture,
    survey: &Survey,
    file: &mut dyn Write,
) -> io::Result<()> {
    capture.each_frame(&mut |frame| {
        let head = &frame.head;
        write!(
            file,
            r#"{{"frame":{},"tick":{},"ticks":{},"is_startup":{},"own_ms":{{"#,
            head.number,
            head.tick,
            head.ticks,
            survey.is_startup(frame)
        )?;
        let mut separator = "";
        for item in tally(frame).iter().filter(|item| !item.own_ms.is_nan()) {
            file.write_all(separator.as_bytes())?;
            serde_json::to_writer(&mut *file, capture.names.label(item.name))?;
            write!(file, ":{:.5}", item.own_ms)?;
            separator = ",";
        }
        writeln!(file, "}}}}")
    })
}
