//! Copies of a game along its run, so that a seek has only a little way to go.

use super::{Context, Game, moment::Moment};
use std::time::Duration;

/// A seek has at most about this much ticking to do from the snapshot before its goal.
const WORK_BETWEEN: Duration = Duration::from_millis(25);
const MAX_TICKS_BETWEEN: u64 = 600;
/// Past this many, the one goes whose loss leaves the shortest way.
const MAX_COUNT: usize = 2048;
/// This many on each side of the newest stay all the same, for scrubbing round it.
const SPARED: usize = 32;

pub(super) struct Snapshot<G> {
    pub game: G,
    pub moment: Moment,
    /// The ticking from the snapshot before it.
    work: Duration,
}

pub(super) struct Snapshots<G> {
    pub is_on: bool,
    /// In order of their ticks.
    all: Vec<Snapshot<G>>,
    work_since: Duration,
    /// How many pictures had been freed when they were taken.
    deaths: u64,
}

impl<G: Game> Snapshots<G> {
    pub fn new() -> Self {
        Self {
            is_on: false,
            all: Vec::new(),
            work_since: Duration::ZERO,
            deaths: 0,
        }
    }

    /// Drops them all if a picture that one may hold has been freed.
    pub fn check(&mut self, ctx: &Context) {
        let deaths = ctx.assets.resources.atlas.deaths;
        if std::mem::replace(&mut self.deaths, deaths) != deaths {
            self.all.clear();
        }
    }

    fn count_up_to(&self, tick: u64) -> usize {
        self.all
            .partition_point(|snapshot| snapshot.moment.tick <= tick)
    }

    pub fn latest_up_to(&self, tick: u64) -> Option<&Snapshot<G>> {
        self.all[..self.count_up_to(tick)].last()
    }

    pub fn keep(&mut self, is_kept: impl Fn(u64) -> bool) {
        self.all.retain(|snapshot| is_kept(snapshot.moment.tick));
    }

    /// Takes one if it is due, after a tick that took this long.
    pub fn after_tick(&mut self, game: &G, ctx: &Context, work: Duration) {
        self.check(ctx);
        self.work_since += work;
        let ticks_since = self
            .latest_up_to(ctx.tick)
            .map(|latest| ctx.tick - latest.moment.tick);
        if ticks_since.is_none_or(|ticks| ticks == 0 || ticks >= MAX_TICKS_BETWEEN)
            || self.work_since >= WORK_BETWEEN
        {
            self.take(game, ctx);
        }
    }

    pub fn take(&mut self, game: &G, ctx: &Context) {
        self.check(ctx);
        // An event that waits would come a second time from the tape.
        if !self.is_on || !ctx.input.queue.is_empty() {
            return;
        }
        let work = std::mem::take(&mut self.work_since);
        let is_known = self
            .latest_up_to(ctx.tick)
            .is_some_and(|latest| latest.moment.tick == ctx.tick);
        if is_known {
            return;
        }
        let Some(game) = game.snapshot() else {
            return;
        };
        let index = self.count_up_to(ctx.tick);
        if let Some(next) = self.all.get_mut(index) {
            next.work = next.work.saturating_sub(work);
        }
        let moment = ctx.moment();
        self.all.insert(index, Snapshot { game, moment, work });
        if self.all.len() > MAX_COUNT {
            self.drop_one(index);
        }
    }

    fn drop_one(&mut self, newest: usize) {
        let way_without = |index: usize| self.all[index].work + self.all[index + 1].work;
        let candidates = (1..self.all.len() - 1).filter(|index| index.abs_diff(newest) > SPARED);
        if let Some(index) = candidates.min_by_key(|&index| way_without(index)) {
            self.all[index + 1].work = way_without(index);
            self.all.remove(index);
        }
    }
}
