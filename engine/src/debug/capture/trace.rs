//! `trace.json`, in the Trace Event format.

use super::Capture;
use crate::base::profiler::{Frame, Names};
use std::io::{self, Write};

/// The trace's start, with an event that names its one thread.
const HEADER: &str = concat!(
    r#"{"displayTimeUnit":"ms","traceEvents":["#,
    "\n",
    r#"{"ph":"M","name":"thread_name","pid":1,"tid":1,"args":{"name":"game"}}"#,
);
const MICROSECONDS_PER_MS: f64 = 1e3;

/// Adds an event at a time in microseconds, with the rest of its fields.
fn write_event(
    trace: &mut dyn Write,
    name: &str,
    at: u64,
    rest: std::fmt::Arguments,
) -> io::Result<()> {
    trace.write_all(b",\n{\"name\":")?;
    serde_json::to_writer(&mut *trace, name)?;
    write!(trace, ",\"pid\":1,\"tid\":1,\"ts\":{at},{rest}}}")
}

fn write_counter(trace: &mut dyn Write, name: &str, at: u64, value: f64) -> io::Result<()> {
    // JSON has no infinity and no NaN.
    if !value.is_finite() {
        return Ok(());
    }
    let rest = format_args!(r#""ph":"C","args":{{"value":{value}}}"#);
    write_event(trace, name, at, rest)
}

fn write_frame(trace: &mut dyn Write, frame: &Frame, names: &Names) -> io::Result<()> {
    let head = &frame.head;
    let start = (head.start_ms * MICROSECONDS_PER_MS).round() as u64;
    let duration = (head.ms * MICROSECONDS_PER_MS).round() as u64;
    let rest = format_args!(
        r#""ph":"X","dur":{duration},"args":{{"frame":{},"tick":{}}}"#,
        head.number, head.tick
    );
    write_event(trace, "frame", start, rest)?;

    // Both ends are cut to whole microseconds the same way, so spans still nest.
    let microseconds = |ms: f32| ((f64::from(ms) * MICROSECONDS_PER_MS) as u64).min(duration);
    for span in &frame.spans {
        let from = microseconds(span.start_ms);
        let duration = microseconds(span.start_ms + span.ms).saturating_sub(from);
        let rest = format_args!(r#""ph":"X","dur":{duration}"#);
        write_event(trace, names.label(span.name), start + from, rest)?;
    }

    write_counter(trace, "gpu_ms", start, head.gpu_ms.into())?;
    write_counter(trace, "sprites", start, head.sprites.into())?;
    for counter in &frame.counters {
        write_counter(trace, names.label(counter.name), start, counter.value)?;
    }
    Ok(())
}

pub(super) fn write(capture: &Capture, trace: &mut dyn Write) -> io::Result<()> {
    trace.write_all(HEADER.as_bytes())?;
    capture.each_frame(&mut |frame| write_frame(trace, frame, &capture.names))?;
    writeln!(trace, "\n]}}")
}
