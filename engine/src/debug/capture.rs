//! `--profile`: streams frames to disk, so that memory doesn't grow with the length of a run.

use super::{report, summary};
use crate::{
    base::error::{At, Result},
    base::profiler::{Frame, PHASES, Profiler},
    gpu::AdapterInfo,
    os::output::{self, OutputFile},
};
use serde_json::Value;
use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
};

/// Frames wait this long to be written, so that their GPU time has arrived.
const DELAY: u64 = 12;
const WORST_KEPT: usize = 10;
/// The rows, until the header is known: a counter can first appear on any frame. While it is
/// there, the files beside it are an earlier run's.
const ROWS: &str = "frames.rows";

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
    next: u64,
    counters: Vec<&'static str>,
    worst: Vec<Frame>,
    written: io::Result<()>,
}

/// A name as a CSV field that no spreadsheet takes for a formula.
fn field(name: &str) -> String {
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
    pub const FILES: [&str; 4] = ["frames.csv", "trace.json", "report.html", "summary.json"];

    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).at(folder.display())?;
        let mut trace = OutputFile::create(&folder.join("trace.json"))
            .at(folder.join("trace.json").display())?;
        let thread = |id, name| {
            format!(
                r#"{{"ph":"M","name":"thread_name","pid":1,"tid":{id},"args":{{"name":"{name}"}}}}"#
            )
        };
        let written = write!(
            trace,
            "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{}",
            thread(1, "game")
        );
        Ok(Self {
            folder: folder.to_owned(),
            rows: None,
            trace,
            next: 0,
            counters: Vec::new(),
            worst: Vec::new(),
            written,
        })
    }

    /// Writes the frames that are old enough.
    pub fn update(&mut self, profiler: &Profiler) {
        self.write_up_to(profiler, DELAY);
    }

    fn write_up_to(&mut self, profiler: &Profiler, delay: u64) {
        let shared = profiler.0.borrow();
        let first = shared
            .history
            .partition_point(|frame| frame.number < self.next);
        for frame in shared
            .history
            .range(first..)
            .take_while(|frame| frame.number + delay < shared.frame.number)
        {
            self.next = frame.number + 1;
            if self.written.is_ok() {
                self.written = self.write_row(frame).and_then(|()| self.write_trace(frame));
            }
            let rank = self.worst.partition_point(|worse| worse.ms >= frame.ms);
            if rank < WORST_KEPT {
                self.worst.truncate(WORST_KEPT - 1);
                self.worst.insert(rank, frame.clone());
            }
        }
    }

    fn write_row(&mut self, frame: &Frame) -> io::Result<()> {
        // Counters are only ever added, so their order is the columns'.
        self.counters.extend(
            frame
                .counters
                .iter()
                .skip(self.counters.len())
                .map(|(name, _)| *name),
        );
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
        for (_, value) in &frame.counters {
            write!(rows, ",{value}")?;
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
        let start = frame.start_ms * 1e3;
        let mut event = |name: &str, at: f64, rest: std::fmt::Arguments| {
            self.trace.write_all(b",\n{\"name\":")?;
            serde_json::to_writer(&mut self.trace, name)?;
            write!(self.trace, ",\"pid\":1,\"tid\":1,\"ts\":{at:.0},{rest}}}")
        };
        event(
            "frame",
            start,
            format_args!(
                r#""ph":"X","dur":{:.0},"args":{{"frame":{}}}"#,
                frame.ms * 1e3,
                frame.number
            ),
        )?;
        for span in &frame.spans {
            // Both ends are cut to whole microseconds the same way, so spans still nest.
            let [from, to] = [span.start_ms, span.start_ms + span.ms]
                .map(|ms| (f64::from(ms).min(frame.ms) * 1e3).floor());
            event(
                span.name,
                start + from,
                format_args!(r#""ph":"X","dur":{}"#, to - from),
            )?;
        }
        let own = [
            ("gpu_ms", frame.gpu_ms.map_or(f64::NAN, f64::from)),
            ("sprites", frame.stats.sprites.into()),
        ];
        let mut counters = own
            .iter()
            .chain(&frame.counters)
            .filter(|(_, value)| value.is_finite());
        counters.try_for_each(|(name, value)| {
            event(
                name,
                start,
                format_args!(r#""ph":"C","args":{{"value":{value}}}"#),
            )
        })
    }

    /// Writes the rest, and the files that sum the run up.
    pub fn finish(mut self, profiler: &Profiler, setup: &Setup) -> Result<()> {
        self.write_up_to(profiler, 0);
        let folder = self.folder.clone();
        self.write_files(setup).at(folder.display())
    }

    fn write_files(mut self, setup: &Setup) -> io::Result<()> {
        std::mem::replace(&mut self.written, Ok(()))?;
        writeln!(self.trace, "\n]}}")?;
        self.rows()?.flush()?;
        self.rows = None;

        let phases = PHASES.map(|phase| format!("{phase}_ms"));
        let counts = ["gpu_ms", "ticks", "draw_calls", "sprites", "bytes_uploaded"];
        let mut columns: Vec<_> = ["frame", "frame_ms"]
            .into_iter()
            .chain(phases.iter().map(String::as_str))
            .chain(counts)
            .map(field)
            .collect();
        for name in self.counters {
            columns.push(if columns.contains(&field(name)) {
                field(&format!("game_{name}"))
            } else {
                field(name)
            });
        }
        let mut csv = OutputFile::create(&self.folder.join("frames.csv"))?;
        writeln!(csv, "{}", columns.join(","))?;
        let (mut times, mut sums) = (Vec::new(), summary::PhaseSums::default());
        for row in BufReader::new(File::open(self.folder.join(ROWS))?).lines() {
            let row = row?;
            let mut values = row.split(',').skip(1).map(|value| value.parse().ok());
            times.extend(values.next().flatten());
            sums.add(values);
            writeln!(
                csv,
                "{row}{}",
                ",".repeat(columns.len().saturating_sub(row.split(',').count()))
            )?;
        }
        csv.publish()?;
        self.trace.publish()?;

        let summary: Value = summary::summarise(&times, &sums, &self.worst, setup);
        output::replace(
            &self.folder.join("report.html"),
            report::page(&summary, &times).as_bytes(),
        )?;
        output::replace(
            &self.folder.join("summary.json"),
            format!("{summary:#}\n").as_bytes(),
        )?;
        fs::remove_file(self.folder.join(ROWS))
    }
}
