//! The first look at a capture: how each figure is spread, and so what is usual.

use super::{
    Capture,
    tally::{Item, tally},
};
use crate::base::profiler::{Frame, Name, Names, PHASES, TextureBytes, measured, percentile};
use std::io;

/// Start-up is these frames, and those right after them that still load or build something.
const FIRST_FRAMES: u64 = 5;
const MAX_STARTUP_FRAMES: u64 = 60;

/// The values that something had. They are sorted once the survey is over.
#[derive(Clone, Default)]
pub(super) struct Series(pub Vec<f32>);

impl Series {
    fn add(&mut self, value: f32) {
        self.0.extend(measured(value));
    }

    fn sort(&mut self) {
        self.0.sort_unstable_by(f32::total_cmp);
    }

    pub fn sum(&self) -> f64 {
        self.0
            .iter()
            .fold(0.0, |sum, &value| sum + f64::from(value))
    }

    pub fn percentile(&self, percent: usize) -> Option<f32> {
        (!self.0.is_empty()).then(|| percentile(&self.0, percent))
    }

    pub fn median(&self) -> f32 {
        percentile(&self.0, 50)
    }

    /// The median over this many frames, where those that gave no value count as 0.
    fn median_over(&self, frames: usize) -> f32 {
        let zeros = frames.saturating_sub(self.0.len());
        match frames.div_ceil(2).checked_sub(zeros + 1) {
            Some(index) => self.0[index],
            None => 0.0,
        }
    }
}

/// A scope or a pass over all of play. Each series has a value for each frame in which it ran.
#[derive(Clone, Default)]
pub(super) struct Career {
    pub frames: usize,
    pub calls: u64,
    pub total_ms: f64,
    pub allocated_bytes: f64,
    pub own_ms: Series,
    pub allocations: Series,
    pub pixels: Series,
    pub area: Series,
    pub is_pass: bool,
    is_ticked: bool,
    own_ms_a_tick: Series,
}

impl Career {
    fn add(&mut self, item: &Item, ticks: u32) {
        self.frames += 1;
        self.calls += u64::from(item.calls);
        self.total_ms += f64::from(item.total_ms);
        self.allocated_bytes += f64::from(item.allocated_bytes);
        self.own_ms.add(item.own_ms);
        self.is_pass = item.is_pass;
        if item.allocations > 0.0 {
            self.allocations.add(item.allocations);
        }
        if item.is_pass {
            self.pixels.add(item.pixels);
            self.area.add(item.area);
        }
        if item.is_ticked {
            self.is_ticked = true;
            self.own_ms_a_tick.add(item.own_ms / ticks.max(1) as f32);
        }
    }
}

/// What a scope or a pass usually does in a frame, or else in a tick.
#[derive(Clone, Copy)]
pub(super) struct Usual {
    pub own_ms: f32,
    pub allocations: f32,
    pub pixels: f32,
}

#[derive(Default)]
pub(super) struct Survey {
    // Of every frame.
    pub all_ms: Vec<f64>,
    pub phase_sums: [f64; PHASES.len()],
    pub all_gpu_ms: Series,
    pub counters: Vec<Name>,
    pub ticks: Option<std::ops::Range<u64>>,
    pub spans: usize,
    pub most_texture_bytes: TextureBytes,

    // Of start-up.
    pub startup_frames: u64,
    pub startup_ms: f64,

    // Of play, which is the rest.
    pub frame_ms: Series,
    pub cpu_ms: Series,
    pub gpu_ms: Series,
    pub present_gaps_ms: Series,
    pub input_ms: Series,
    pub sprites: Series,
    pub draw_calls: Series,
    pub bytes_uploaded: Series,
    /// How many frames had no tick, one, and more.
    pub by_ticks: [usize; 3],
    /// By name.
    careers: Vec<Career>,
    last_present_ms: Option<f64>,
}

impl Survey {
    pub fn of(capture: &Capture) -> io::Result<Self> {
        let survey = Self::with_startup(capture, MAX_STARTUP_FRAMES)?;
        if survey.frame_ms.0.is_empty() {
            // There is nothing but start-up to judge.
            return Self::with_startup(capture, 0);
        }
        Ok(survey)
    }

    fn with_startup(capture: &Capture, max_frames: u64) -> io::Result<Self> {
        let mut survey = Self {
            careers: capture.names.all().map(|_| Career::default()).collect(),
            ..Self::default()
        };
        capture.each_frame(&mut |frame| {
            survey.add_to_all(frame);
            let number = frame.head.number;
            let follows_startup = number == survey.startup_frames && number < max_frames;
            if follows_startup && (number < FIRST_FRAMES || has_event(frame, &capture.names)) {
                survey.startup_frames += 1;
                survey.startup_ms += frame.head.ms;
            } else {
                survey.add_to_play(frame);
            }
            Ok(())
        })?;
        survey.sort();
        Ok(survey)
    }

    fn add_to_all(&mut self, frame: &Frame) {
        let head = &frame.head;
        self.all_ms.push(head.ms);
        self.all_gpu_ms.add(head.gpu_ms);
        for (sum, ms) in self.phase_sums.iter_mut().zip(frame.phases()) {
            *sum += f64::from(ms);
        }
        // Counters are only ever added, so their order is the same in every frame.
        let new_counters = frame.counters.iter().skip(self.counters.len());
        self.counters
            .extend(new_counters.map(|counter| counter.name));
        let ticks = self.ticks.get_or_insert(head.tick..head.tick);
        ticks.end = head.tick + u64::from(head.ticks);
        self.spans += frame.spans.len() + frame.passes.len() + frame.calls.len();
        let most = &mut self.most_texture_bytes;
        most.atlas = most.atlas.max(head.texture_bytes.atlas);
        most.pictures = most.pictures.max(head.texture_bytes.pictures);
        most.working = most.working.max(head.texture_bytes.working);
    }

    fn add_to_play(&mut self, frame: &Frame) {
        let head = &frame.head;
        let items = tally(frame);
        for item in &items {
            self.careers[item.name.index()].add(item, head.ticks);
        }
        let work = items
            .iter()
            .filter(|item| !item.is_pass && !item.name.is_idle());
        self.cpu_ms.add(work.map(|item| item.own_ms).sum());
        self.frame_ms.add(head.ms as f32);
        self.gpu_ms.add(head.gpu_ms);
        self.input_ms.add(head.input_ms);
        self.sprites.add(head.sprites as f32);
        self.draw_calls.add(head.draw_calls as f32);
        self.bytes_uploaded.add(head.bytes_uploaded as f32);
        self.by_ticks[head.ticks.min(2) as usize] += 1;
        let present = measured(head.presented_ms).map(|ms| head.start_ms + f64::from(ms));
        if let (Some(last), Some(present)) = (self.last_present_ms, present) {
            self.present_gaps_ms.add((present - last) as f32);
        }
        self.last_present_ms = present;
    }

    fn sort(&mut self) {
        let own = [
            &mut self.frame_ms,
            &mut self.cpu_ms,
            &mut self.gpu_ms,
            &mut self.present_gaps_ms,
            &mut self.input_ms,
            &mut self.sprites,
            &mut self.draw_calls,
            &mut self.bytes_uploaded,
        ];
        let of_careers = self.careers.iter_mut().flat_map(|career| {
            [
                &mut career.own_ms,
                &mut career.own_ms_a_tick,
                &mut career.allocations,
                &mut career.pixels,
                &mut career.area,
            ]
        });
        for series in own.into_iter().chain(of_careers) {
            series.sort();
        }
    }

    pub fn is_startup(&self, frame: &Frame) -> bool {
        frame.head.number < self.startup_frames
    }

    pub fn career(&self, name: Name) -> &Career {
        &self.careers[name.index()]
    }

    pub fn usual(&self, name: Name) -> Usual {
        let career = self.career(name);
        let frames = self.frame_ms.0.len();
        let [_, one_tick, more_ticks] = self.by_ticks;
        let (own_ms, chances) = if career.is_pass {
            (career.own_ms.median_over(self.gpu_ms.0.len()), frames)
        } else if career.is_ticked {
            let ticked = one_tick + more_ticks;
            (career.own_ms_a_tick.median_over(ticked), ticked)
        } else {
            (career.own_ms.median_over(frames), frames)
        };
        Usual {
            own_ms,
            allocations: career.allocations.median_over(chances),
            pixels: career.pixels.median_over(frames),
        }
    }

    /// How much longer than usual this took, for a frame with so many ticks. NaN if it wasn't timed.
    pub fn growth(&self, item: &Item, ticks: u32) -> f32 {
        let times = if item.is_ticked { ticks.max(1) } else { 1 };
        item.own_ms - self.usual(item.name).own_ms * times as f32
    }

    /// A frame is a stutter when it takes twice the median, and 4 ms more than that.
    pub fn stutter_ms(&self) -> f32 {
        let median = self.frame_ms.median();
        (median * 2.0).max(median + 4.0)
    }
}

pub(super) fn has_event(frame: &Frame, names: &Names) -> bool {
    let mut spans = frame.spans.iter();
    spans.any(|span| names.kind(span.name).is_event())
}
