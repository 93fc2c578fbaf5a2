//! What the player has achieved, as it is saved.

use super::campaign::CAMPAIGN;
use serde::{Deserialize, Serialize};
use shortfuse::prelude::*;
use std::collections::BTreeMap;

pub const TOP_SCORES: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze = 1,
    Silver,
    Gold,
}

impl Medal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
        }
    }
}

/// The best of each, over all the times that a level was won.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Best {
    pub medal: Medal,
    pub seconds: f32,
    pub score: u32,
}

/// By the name of each level that was won.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub levels: BTreeMap<String, Best>,
}

impl Save for Progress {
    const NAME: &str = "progress";

    fn merge(&mut self, other: Self) {
        for (level, best) in other.levels {
            self.record(&level, best);
        }
    }
}

/// The sums of the records of the campaign's levels.
#[derive(Default, Serialize)]
pub struct Totals {
    pub levels: usize,
    pub seconds: f32,
    pub score: u32,
    pub gold: usize,
    pub silver: usize,
    pub bronze: usize,
}

impl Progress {
    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for best in CAMPAIGN
            .iter()
            .filter_map(|level| self.levels.get(level.file))
        {
            totals.levels += 1;
            totals.seconds += best.seconds;
            totals.score = totals.score.saturating_add(best.score);
            match best.medal {
                Medal::Gold => totals.gold += 1,
                Medal::Silver => totals.silver += 1,
                Medal::Bronze => totals.bronze += 1,
            }
        }
        totals
    }

    pub fn record(&mut self, level: &str, run: Best) {
        let best = self.levels.entry(level.to_owned()).or_insert(run);
        *best = Best {
            medal: best.medal.max(run.medal),
            seconds: best.seconds.min(run.seconds),
            score: best.score.max(run.score),
        };
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DrillRun {
    pub score: u32,
    pub level: u32,
    pub seed: u64,
    /// Saved in case the game is closed. It gives way to a run of its seed that is as good.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
}

/// The drill mode's top ten, best first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scores {
    pub runs: Vec<DrillRun>,
}

impl Save for Scores {
    const NAME: &str = "scores";

    fn merge(&mut self, other: Self) {
        let own = std::mem::take(&mut self.runs);
        for run in other.runs.into_iter().chain(own) {
            if !self.runs.contains(&run) {
                self.record(run);
            }
        }
    }
}

impl Scores {
    /// Gives the run's place, from 0, if it earned one.
    pub fn record(&mut self, run: DrillRun) -> Option<usize> {
        self.runs
            .retain(|old| !(old.unfinished && old.seed == run.seed && old.score <= run.score));
        let place = self
            .runs
            .iter()
            .take_while(|other| other.score >= run.score)
            .count();
        if run.score == 0 || place >= TOP_SCORES {
            return None;
        }
        self.runs.insert(place, run);
        self.runs.truncate(TOP_SCORES);
        Some(place)
    }
}
