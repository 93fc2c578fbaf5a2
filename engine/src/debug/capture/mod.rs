//! `--profile`: streams frames to disk, so that memory doesn't grow with the length of a run.

mod report;
mod summary;

use crate::{
    base::error::{At, Result},
    base::profiler::{Frame, PHASES, Profiler},
    gpu::AdapterInfo,
    os::output::{self, OutputFile},
};
use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
};
use summary::PhaseMeans;

/// Frames wait this long to be written, so that their GPU time has arrived.
const DELAY: u64 = 12;
const WORST_KEPT: usize = 10;
/// The rows, until the header is known: a counter can first appear on any frame. While it is
/// there, the files beside it are an earlier run's.
const ROWS: &str = "frames.rows";
const CSV: &str = "frames.csv";
const TRACE: &str = "trace.json";
const REPORT: &str = "report.html";
const SUMMARY: &str = "summary.json";

/// The trace's start, with an event that names its one thread.
const TRACE_HEADER: &str = concat!(
    r#"{"displayTimeUnit":"ms","traceEvents":["#,
    "\n",
    r#"{"ph":"M","name":"thread_name","pid":1,"tid":1,"args":{"name":"game"}}"#,
);
const MICROSECONDS_PER_MS: f64 = 1e3;

/// What a profile was taken on.
#[derive(serde::Serialize)]
pub(crate) struct Setup {
    pub game: String,
    pub engine: &'static str,
    pub build: &'static str,
    #[serde(flatten)]
    pub adapter: AdapterInfo,
    pub resolution: [u32; 2],
    pub present_mode: String,
}

pub(crate) struct Capture {
    folder: PathBuf,
    /// Made with the first row.
    rows: Option<BufWriter<File>>,
    trace: OutputFile,
    /// The number of the first frame that has yet to be written.
    next_frame: u64,
    counters: Vec<&'static str>,
    /// Slowest first.
    worst: Vec<Frame>,
    /// Nothing is written after this, and it is reported at the end.
    first_error: Option<io::Error>,
}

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

impl Capture {
    /// What it leaves in its folder.
    pub const FILES: [&str; 4] = [CSV, TRACE, REPORT, SUMMARY];

    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).at(folder.display())?;
        let trace_file = folder.join(TRACE);
        let mut trace = OutputFile::create(&trace_file).at(trace_file.display())?;
        let first_error = trace.write_all(TRACE_HEADER.as_bytes()).err();
        Ok(Self {
            folder: folder.to_owned(),
            rows: None,
            trace,
            next_frame: 0,
            counters: Vec::new(),
            worst: Vec::new(),
            first_error,
        })
    }

    /// Writes the frames that are old enough.
    pub fn update(&mut self, profiler: &Profiler) {
        self.write_up_to(profiler, DELAY);
    }

    fn write_up_to(&mut self, profiler: &Profiler, delay: u64) {
        let history = profiler.history();
        let present = profiler.frame_number();
        let first = history.partition_point(|frame| frame.number < self.next_frame);
        for frame in history.range(first..) {
            if frame.number + delay >= present {
                break;
            }
            self.next_frame = frame.number + 1;
            if self.first_error.is_none() {
                self.first_error = self.write_frame(frame).err();
            }
            self.keep_if_among_worst(frame);
        }
    }

    fn keep_if_among_worst(&mut self, frame: &Frame) {
        let rank = self.worst.partition_point(|worse| worse.ms >= frame.ms);
        if rank < WORST_KEPT {
            self.worst.truncate(WORST_KEPT - 1);
            self.worst.insert(rank, frame.clone());
        }
    }

    fn write_frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.write_row(frame)?;
        self.write_trace(frame)
    }

    fn write_row(&mut self, frame: &Frame) -> io::Result<()> {
        // Counters are only ever added, so their order is the columns'.
        for counter in frame.counters.iter().skip(self.counters.len()) {
            self.counters.push(counter.name);
        }
        let rows = self.rows()?;
        write!(rows, "{},{:.3}", frame.number, frame.ms)?;
        for ms in frame.phases() {
            write!(rows, ",{ms:.3}")?;
        }
        match frame.gpu_ms {
            Some(ms) => write!(rows, ",{ms:.3}")?,
            None => write!(rows, ",")?,
        }
        let stats = &frame.stats;
        write!(
            rows,
            ",{},{},{},{}",
            frame.ticks, stats.draw_calls, stats.sprites, stats.bytes_uploaded
        )?;
        for counter in &frame.counters {
            write!(rows, ",{}", counter.value)?;
        }
        writeln!(rows)
    }

    fn rows(&mut self) -> io::Result<&mut BufWriter<File>> {
        let rows = match self.rows.take() {
            Some(rows) => rows,
            None => BufWriter::new(File::create(self.folder.join(ROWS))?),
        };
        Ok(self.rows.insert(rows))
    }

    fn write_trace(&mut self, frame: &Frame) -> io::Result<()> {
        let start = frame.start_ms * MICROSECONDS_PER_MS;
        let duration = frame.ms * MICROSECONDS_PER_MS;
        let number = frame.number;
        self.write_event(
            "frame",
            start,
            format_args!(r#""ph":"X","dur":{duration:.0},"args":{{"frame":{number}}}"#),
        )?;

        // Both ends are cut to whole microseconds the same way, so spans still nest.
        let microseconds = |ms: f32| (f64::from(ms).min(frame.ms) * MICROSECONDS_PER_MS).floor();
        for span in &frame.spans {
            let from = microseconds(span.start_ms);
            let duration = microseconds(span.start_ms + span.ms) - from;
            self.write_event(
                span.name,
                start + from,
                format_args!(r#""ph":"X","dur":{duration}"#),
            )?;
        }

        if let Some(gpu_ms) = frame.gpu_ms {
            self.write_counter("gpu_ms", start, gpu_ms.into())?;
        }
        self.write_counter("sprites", start, frame.stats.sprites.into())?;
        for counter in &frame.counters {
            self.write_counter(counter.name, start, counter.value)?;
        }
        Ok(())
    }

    fn write_counter(&mut self, name: &str, at: f64, value: f64) -> io::Result<()> {
        // JSON has no infinity and no NaN.
        if !value.is_finite() {
            return Ok(());
        }
        self.write_event(
            name,
            at,
            format_args!(r#""ph":"C","args":{{"value":{value}}}"#),
        )
    }

    /// Adds an event to the trace, at a time in microseconds, with the rest of its fields.
    fn write_event(&mut self, name: &str, at: f64, rest: std::fmt::Arguments) -> io::Result<()> {
        self.trace.write_all(b",\n{\"name\":")?;
        serde_json::to_writer(&mut self.trace, name)?;
        write!(self.trace, ",\"pid\":1,\"tid\":1,\"ts\":{at:.0},{rest}}}")
    }

    /// Writes the rest, and the files that sum the run up.
    pub fn finish(mut self, profiler: &Profiler, setup: &Setup) -> Result<()> {
        self.write_up_to(profiler, 0);
        let folder = self.folder.clone();
        self.write_files(setup).at(folder.display())
    }

    fn write_files(mut self, setup: &Setup) -> io::Result<()> {
        if let Some(error) = self.first_error.take() {
            return Err(error);
        }
        writeln!(self.trace, "\n]}}")?;
        self.rows()?.flush()?;
        self.rows = None;

        let mut times = Vec::new();
        let mut phases = PhaseMeans::default();
        self.write_csv(&mut times, &mut phases)?;
        self.trace.publish()?;

        let summary = summary::summarise(&times, &phases, &self.worst, setup);
        let report = report::page(&summary, &times);
        output::replace(&self.folder.join(REPORT), report.as_bytes())?;
        let json = format!("{summary:#}\n");
        output::replace(&self.folder.join(SUMMARY), json.as_bytes())?;
        fs::remove_file(self.folder.join(ROWS))
    }

    fn columns(&self) -> Vec<String> {
        let mut columns = vec!["frame".to_owned(), "frame_ms".to_owned()];
        for phase in PHASES {
            columns.push(format!("{phase}_ms"));
        }
        for name in ["gpu_ms", "ticks", "draw_calls", "sprites", "bytes_uploaded"] {
            columns.push(name.to_owned());
        }
        for name in &self.counters {
            let mut column = csv_field(name);
            if columns.contains(&column) {
                column = csv_field(&format!("game_{name}"));
            }
            columns.push(column);
        }
        columns
    }

    /// Puts the rows under their header, and on the way collects their frame and phase times.
    fn write_csv(&self, times: &mut Vec<f64>, phases: &mut PhaseMeans) -> io::Result<()> {
        let columns = self.columns();
        let mut csv = OutputFile::create(&self.folder.join(CSV))?;
        writeln!(csv, "{}", columns.join(","))?;
        let rows = BufReader::new(File::open(self.folder.join(ROWS))?);
        for row in rows.lines() {
            let row = row?;
            let after_number = row.split(',').skip(1);
            let mut values = after_number.map(|value| value.parse().ok());
            if let Some(frame_ms) = values.next().flatten() {
                times.push(frame_ms);
            }
            phases.add(values);
            // A row lacks the counters that appeared after it.
            let missing = columns.len().saturating_sub(row.split(',').count());
            writeln!(csv, "{row}{}", ",".repeat(missing))?;
        }
        csv.publish()
    }
}
