//! The frames that the report can open to a flame chart.

use super::lanes::microseconds;
use crate::{
    base::profiler::{Frame, measured},
    base::sorting,
    debug::capture::{survey::Survey, tally::tally},
};
use serde_json::{Value, json};

/// About this many spans and passes go into the page twice over: in the slowest frames, and in frames
/// that are spread evenly. That is all of a capture of a few minutes.
const BUDGET: usize = 150_000;
/// Of a frame's spans, only this many of the longest are drawn.
const MAX_SPANS: usize = 1000;
const GROWERS_SHOWN: usize = 5;

pub(super) struct Details<'s> {
    survey: &'s Survey,
    every: u64,
    slow_ms: f32,
    /// The fields of a JSON object, by the frames' numbers.
    fields: Vec<String>,
}

fn spans(frame: &Frame) -> Value {
    let mut indices: Vec<usize> = (0..frame.spans.len()).collect();
    sorting::sort_by(&mut indices, |&a, &b| {
        frame.spans[b].ms.total_cmp(&frame.spans[a].ms)
    });
    let describe = |index: usize| {
        let span = &frame.spans[index];
        let depth = frame.lineage(index).count() - 1;
        json!([
            span.name,
            depth,
            microseconds(span.start_ms),
            microseconds(span.ms),
            span.allocations
        ])
    };
    indices.into_iter().take(MAX_SPANS).map(describe).collect()
}

impl<'s> Details<'s> {
    pub fn new(survey: &'s Survey) -> Self {
        let every = survey.spans.div_ceil(BUDGET).max(1);
        let sorted = &survey.frame_ms.0;
        let slowest = sorted.iter().nth_back(sorted.len() / every);
        Self {
            survey,
            every: every as u64,
            slow_ms: slowest.copied().unwrap_or(0.0),
            fields: Vec::new(),
        }
    }

    /// Each one's name, its time and its growth.
    fn growers(&self, frame: &Frame) -> Value {
        let growth = |item: &_| self.survey.growth(item, frame.head.ticks);
        let mut items = tally(frame);
        items.retain(|item| growth(item) >= 0.001);
        sorting::sort_by(&mut items, |a, b| growth(b).total_cmp(&growth(a)));
        let shown = items.iter().take(GROWERS_SHOWN);
        shown
            .map(|item| {
                json!([
                    item.name,
                    microseconds(item.own_ms),
                    microseconds(growth(item))
                ])
            })
            .collect()
    }

    pub fn add(&mut self, frame: &Frame, is_named: bool) {
        let head = &frame.head;
        let is_kept = is_named
            || self.survey.is_startup(frame)
            || head.number.is_multiple_of(self.every)
            || head.ms as f32 > self.slow_ms;
        if !is_kept {
            return;
        }
        let passes = frame.passes.iter().map(|pass| {
            let time = measured(pass.ms).map(microseconds);
            json!([pass.name, time, pass.pixels as u64, pass.area as u64])
        });
        let calls = frame.calls.iter();
        let calls = calls.map(|calls| json!([calls.pass, calls.what, calls.reason, calls.count]));
        let detail = json!({
            "tick": head.tick,
            "ticks": head.ticks,
            "whole": microseconds(head.ms as f32),
            "spans": spans(frame),
            "grew": self.growers(frame),
            "passes": passes.collect::<Value>(),
            "calls": calls.collect::<Value>(),
        });
        // As a string, so that the page parses only those that are opened.
        let text = json!(detail.to_string());
        self.fields.push(format!(r#""{}":{text}"#, head.number));
    }

    pub fn finish(self) -> String {
        format!("{{{}}}", self.fields.join(","))
    }
}
