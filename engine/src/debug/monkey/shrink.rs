//! Takes away from the input of a panic for as long as the same panic comes.

use super::{Finding, Subject};
use crate::{app::Game, input::replay::Replay};

/// It settles for what it has after this many ticks of trying, about a day's play.
const MAX_TICKS: u64 = 5_000_000;

struct Shrinker<'s, 'g, G> {
    subject: &'s mut Subject<'g, G>,
    best: Finding,
    ticks_spent: u64,
}

/// A panic's words can hold numbers that change, but its place doesn't.
fn place_of(finding: &Finding) -> Option<&str> {
    finding.message.lines().next()
}

impl<G: Game> Shrinker<'_, '_, G> {
    /// Keeps the change if the same panic still comes.
    fn try_change(&mut self, change: impl FnOnce(&mut Replay)) -> bool {
        if self.ticks_spent > MAX_TICKS {
            return false;
        }
        let mut run = self.best.run.clone();
        change(&mut run);
        let length = run.length();
        let draws = self.best.is_in_draw;
        let finding = self
            .subject
            .attempt(run.seed.unwrap_or_default(), Some(run), |subject| {
                while subject.can_go_on() && subject.runner.ctx.tick < length {
                    subject.tick(draws);
                }
            });
        self.ticks_spent += self.subject.runner.ctx.tick + 1;
        let Some(finding) = finding.filter(|finding| place_of(finding) == place_of(&self.best))
        else {
            return false;
        };
        self.best = finding;
        true
    }

    fn count(&self) -> usize {
        self.best.run.events.len()
    }

    /// Drops large stretches of events first, and single ones last.
    fn drop_events(&mut self) {
        let mut stride = self.count();
        while stride > 0 {
            let mut start = 0;
            while start < self.count() {
                let before = self.count();
                let end = (start + stride).min(before);
                self.try_change(|run| drop(run.events.drain(start..end)));
                if self.count() >= before {
                    start = end;
                }
            }
            stride /= 2;
        }
    }

    /// Shortens the wait before each event.
    fn close_gaps(&mut self) {
        let mut index = 0;
        while index < self.count() {
            let tick_of = |index: usize| self.best.run.events[index].0;
            let earliest = index.checked_sub(1).map_or(0, |before| tick_of(before) + 1);
            let mut gain = tick_of(index).saturating_sub(earliest);
            while gain > 0 && index < self.count() {
                let has_moved = self.best.run.events[index].0 >= earliest + gain
                    && self.try_change(|run| {
                        for (tick, _) in &mut run.events[index..] {
                            *tick -= gain;
                        }
                    });
                if !has_moved || gain == 1 {
                    gain /= 2;
                }
            }
            index += 1;
        }
    }
}

pub(super) fn shrink<G: Game>(subject: &mut Subject<G>, finding: Finding) -> Finding {
    let mut shrinker = Shrinker {
        subject,
        best: finding,
        ticks_spent: 0,
    };
    loop {
        let size = |shrinker: &Shrinker<G>| (shrinker.count(), shrinker.best.run.length());
        let before = size(&shrinker);
        shrinker.drop_events();
        shrinker.close_gaps();
        if size(&shrinker) >= before {
            return shrinker.best;
        }
    }
}
