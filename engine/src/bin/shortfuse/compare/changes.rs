//! Says which scopes differ between two sets of runs, and whether noise could have done that.
//!
//! Noise only ever adds time, and comes and goes. So a build's time for a tick is the least of its
//! runs. To see what noise does, the runs are dealt out to the two sides at random, many times.

use super::capture::{Capture, FrameKey};
use shortfuse::Rng;
use std::collections::BTreeSet;

/// Of each side: at first, at a time after that, and in all.
pub const FIRST_RUNS: usize = 8;
pub const MORE_RUNS: usize = 4;
const MAX_RUNS: usize = 24;
const DEALS: usize = 2000;
/// How often any scope at all may be called changed by chance.
const FALSE_ALARMS: f64 = 0.05;
/// Six runs a side can be told apart no more surely than this.
const MIN_CHANCE: f64 = 0.003;
/// A gap that chance gives less often than this is worth more runs.
const SUSPICIOUS_CHANCE: f64 = 0.1;
/// Two links of the same code differ by this much, by where its parts happen to lie.
const MIN_PERCENT: f64 = 5.0;
const MIN_MS: f64 = 0.001;

const ALL_CPU: &str = "(all work on the CPU)";
/// These follow from the rest, or are no part of a game that isn't profiled.
const LEFT_OUT: [&str; 3] = ["wait", "profiler", "(outside any scope)"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    Slower,
    Faster,
    /// More runs would tell.
    Unsure,
    Noise,
    /// One side lacks the scope, so its time may only have moved.
    OneSided,
    Unknown,
}

impl Judgement {
    pub fn words(self) -> &'static str {
        match self {
            Self::Slower => "slower",
            Self::Faster => "faster",
            Self::Unsure => "too noisy to tell",
            Self::Noise => "within the noise",
            Self::OneSided => "on one side only",
            Self::Unknown => "",
        }
    }
}

pub struct Change {
    pub name: String,
    /// Of A and of B: the mean of a frame.
    pub ms: [f64; 2],
    /// The same for each paired frame.
    pub by_frame: [Vec<f32>; 2],
    pub judgement: Judgement,
}

impl Change {
    pub fn percent(&self) -> f64 {
        super::frame_times::percent_change(self.ms[0], self.ms[1])
    }
}

/// The frames that every run has.
pub fn paired_frames(captures: &[Vec<Capture>; 2]) -> Vec<FrameKey> {
    let is_in_all = |key: &FrameKey| {
        captures
            .iter()
            .flatten()
            .all(|run| run.frames.contains_key(key))
    };
    captures[0][0]
        .frames
        .keys()
        .copied()
        .filter(is_in_all)
        .collect()
}

fn times_of(name: &str, run: &Capture, frames: &[FrameKey]) -> Vec<f32> {
    let time_in = |key| {
        let scopes = &run.frames[key];
        if name != ALL_CPU {
            return scopes.get(name).copied().unwrap_or(0.0);
        }
        let on_cpu = scopes
            .iter()
            .filter(|(name, _)| !name.starts_with("GPU: ") && !LEFT_OUT.contains(&name.as_str()));
        on_cpu.map(|(_, ms)| ms).sum()
    };
    frames.iter().map(time_in).collect()
}

fn least_by_frame(runs: &[&[f32]]) -> Vec<f32> {
    let mut least = runs[0].to_vec();
    for run in runs {
        for (least, &ms) in least.iter_mut().zip(*run) {
            *least = least.min(ms);
        }
    }
    least
}

fn mean(times: &[f32]) -> f64 {
    times.iter().copied().map(f64::from).sum::<f64>() / times.len() as f64
}

/// How far the first half of the runs lies from the second.
fn gap(runs: &[&[f32]]) -> f64 {
    let (a, b) = runs.split_at(runs.len() / 2);
    (mean(&least_by_frame(a)) - mean(&least_by_frame(b))).abs()
}

/// How often a random deal gives as large a gap.
fn chance_of_gap(runs: &[&[f32]]) -> f64 {
    let real_gap = gap(runs);
    let mut dealt = runs.to_vec();
    let mut rng = Rng::new(0);
    let as_large = (0..DEALS).filter(|_| {
        rng.shuffle(&mut dealt);
        gap(&dealt) >= real_gap
    });
    as_large.count() as f64 / DEALS as f64
}

/// The runs are A's, and then as many of B's.
fn judge(name: &str, runs: &[&[f32]], max_chance: f64) -> Change {
    let (a, b) = runs.split_at(runs.len() / 2);
    let by_frame = [a, b].map(least_by_frame);
    let mut change = Change {
        name: name.to_owned(),
        ms: by_frame.each_ref().map(|times| mean(times)),
        by_frame,
        judgement: Judgement::Unknown,
    };
    let [a_ms, b_ms] = change.ms;
    let is_large = change.percent().abs() >= MIN_PERCENT && (a_ms - b_ms).abs() >= MIN_MS;
    change.judgement = if (a_ms == 0.0) != (b_ms == 0.0) {
        Judgement::OneSided
    } else if a.len() == 1 {
        Judgement::Unknown
    } else if !is_large {
        Judgement::Noise
    } else {
        match chance_of_gap(runs) {
            SUSPICIOUS_CHANCE.. => Judgement::Noise,
            chance if chance > max_chance => Judgement::Unsure,
            _ if b_ms > a_ms => Judgement::Slower,
            _ => Judgement::Faster,
        }
    };
    change
}

/// Whether this many runs a side, which came to these judgements, are enough.
pub fn is_settled(runs: usize, mut judgements: impl Iterator<Item = Judgement>) -> bool {
    runs >= MAX_RUNS || judgements.all(|judgement| judgement != Judgement::Unsure)
}

/// Those that are beyond the noise come first, and then the largest.
pub fn between(captures: &[Vec<Capture>; 2]) -> Vec<Change> {
    let frames = paired_frames(captures);
    if frames.is_empty() {
        return Vec::new();
    }
    let all_frames = captures
        .iter()
        .flatten()
        .flat_map(|run| run.frames.values());
    let names: BTreeSet<&str> = all_frames
        .flat_map(|scopes| scopes.keys().map(String::as_str))
        .filter(|name| !LEFT_OUT.contains(name))
        .chain([ALL_CPU])
        .collect();
    let chance = (FALSE_ALARMS / names.len() as f64).max(MIN_CHANCE);
    let mut changes = Vec::new();
    for name in names {
        let runs = captures.iter().flatten();
        let runs: Vec<_> = runs.map(|run| times_of(name, run, &frames)).collect();
        let runs: Vec<_> = runs.iter().map(Vec::as_slice).collect();
        changes.push(judge(name, &runs, chance));
    }
    let size = |change: &Change| (change.ms[0] - change.ms[1]).abs();
    changes.sort_by(|a, b| size(b).total_cmp(&size(a)));
    changes.sort_by_key(|change| change.judgement == Judgement::Noise);
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A machine that is a third slower for stretches, and now and then stalls.
    fn noisy_run(ms: f32, rng: &mut Rng) -> Vec<f32> {
        let mut is_slow = rng.chance(0.4);
        let frame = |_| {
            is_slow ^= rng.chance(0.01);
            let stall = if rng.chance(0.02) { 8.0 } else { 0.0 };
            ms * rng.range(1.0..1.1) * if is_slow { 1.35 } else { 1.0 } + stall
        };
        (0..100).map(frame).collect()
    }

    fn compare_with(b_ms: f32, rng: &mut Rng) -> Judgement {
        let a: Vec<_> = (0..MAX_RUNS).map(|_| noisy_run(1.0, rng)).collect();
        let b: Vec<_> = (0..MAX_RUNS).map(|_| noisy_run(b_ms, rng)).collect();
        let mut count = FIRST_RUNS;
        loop {
            let runs = a[..count].iter().chain(&b[..count]);
            let runs: Vec<_> = runs.map(Vec::as_slice).collect();
            let judgement = judge("", &runs, MIN_CHANCE).judgement;
            if is_settled(count, [judgement].into_iter()) {
                return judgement;
            }
            count += MORE_RUNS;
        }
    }

    #[test]
    fn a_fifth_more_or_less_is_told_from_noise() {
        let mut rng = Rng::new(1);
        for (b_ms, expected) in [
            (1.0, Judgement::Noise),
            (1.2, Judgement::Slower),
            (0.8, Judgement::Faster),
        ] {
            let right = (0..20)
                .filter(|_| compare_with(b_ms, &mut rng) == expected)
                .count();
            assert!(right >= 19, "{expected:?} only {right} times");
        }
    }
}
