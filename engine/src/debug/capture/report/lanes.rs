//! What the report's timeline draws. Times are whole microseconds, which are short as text.

use crate::{
    base::profiler::{Frame, Name, Names, PHASES},
    debug::capture::survey::Survey,
};

/// Past this many frames, which an hour at 60 Hz is within, a bar is the slowest of several.
const MAX_BARS: usize = 250_000;
/// Past this many, a counter's point is the highest of several frames.
const MAX_POINTS: usize = 8000;
const MAX_EVENTS: usize = 20_000;

pub(super) fn microseconds(ms: f32) -> u32 {
    (ms * 1e3).round() as u32
}

/// A list for each figure, with a value for each bar.
#[derive(Default, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Lanes {
    frames_a_bar: usize,
    frame: Vec<u64>,
    tick: Vec<u64>,
    ticks: Vec<u32>,
    whole: Vec<u32>,
    phases: [Vec<u32>; PHASES.len()],
    /// 0 where it wasn't timed.
    gpu: Vec<u32>,

    frames_a_point: usize,
    /// The engine's, as the page names them, and then the game's. NaN comes out as null.
    counters: Vec<Vec<f64>>,
    counter_names: Vec<Name>,

    /// Each one's bar and name.
    events: Vec<(usize, Name)>,
    #[serde(skip)]
    frames_seen: usize,
}

const ENGINE_COUNTERS: usize = 4;

impl Lanes {
    pub fn new(survey: &Survey) -> Self {
        let frames = survey.all_ms.len().max(1);
        let frames_a_point = frames.div_ceil(MAX_POINTS);
        let points = vec![f64::NAN; frames.div_ceil(frames_a_point)];
        Self {
            frames_a_bar: frames.div_ceil(MAX_BARS),
            frames_a_point,
            counters: vec![points; ENGINE_COUNTERS + survey.counters.len()],
            counter_names: survey.counters.clone(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, frame: &Frame, names: &Names) {
        let head = &frame.head;
        let bar = self.frames_seen / self.frames_a_bar;
        let point = self.frames_seen / self.frames_a_point;
        self.frames_seen += 1;

        let whole = microseconds(head.ms as f32);
        if self.whole.get(bar).is_none_or(|&slowest| whole > slowest) {
            set(&mut self.frame, bar, head.number);
            set(&mut self.tick, bar, head.tick);
            set(&mut self.ticks, bar, head.ticks);
            set(&mut self.whole, bar, whole);
            set(&mut self.gpu, bar, microseconds(head.gpu_ms));
            for (lane, ms) in self.phases.iter_mut().zip(frame.phases()) {
                set(lane, bar, microseconds(ms));
            }
        }

        let engines: [f64; ENGINE_COUNTERS] = [
            head.sprites.into(),
            head.draw_calls.into(),
            frame.pixels().round().into(),
            head.bytes_uploaded as f64,
        ];
        let games = frame.counters.iter().map(|counter| counter.value);
        for (points, value) in self
            .counters
            .iter_mut()
            .zip(engines.into_iter().chain(games))
        {
            points[point] = points[point].max(value);
        }

        for span in &frame.spans {
            if names.kind(span.name).is_event() && self.events.len() < MAX_EVENTS {
                self.events.push((bar, span.name));
            }
        }
    }
}

/// Makes this the last bar's value.
fn set<T>(lane: &mut Vec<T>, bar: usize, value: T) {
    lane.truncate(bar);
    lane.push(value);
}
