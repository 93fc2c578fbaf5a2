//! Plays random input until a game panics, and then finds the least of it that still does.

mod hands;
mod shrink;

use crate::{
    app::{Game, Runner},
    input::replay::Replay,
    os::{self, Told},
};
use hands::Hands;

/// Drawing costs more than most ticks do, and a fault in it mostly lasts.
const DRAW_EVERY: u64 = 5;

/// A panic, with input that leads to it on its last tick.
pub(crate) struct Finding {
    pub message: String,
    pub run: Replay,
    /// Whether it came while drawing, which a headless replay doesn't do.
    pub is_in_draw: bool,
}

/// A game with what must hold of it.
struct Subject<'s, G> {
    runner: &'s mut Runner<G>,
    check: &'s dyn Fn(&G),
    is_drawing: bool,
}

impl<G: Game> Subject<'_, G> {
    fn tick(&mut self, draws: bool) {
        self.runner.run_tick();
        self.runner.ctx.forget_requests();
        (self.check)(&self.runner.game);
        if draws {
            self.is_drawing = true;
            self.runner.draw(1.0, |_, _| {});
            self.is_drawing = false;
        }
    }

    fn can_go_on(&self) -> bool {
        !self.runner.ctx.requests.quit
            && !self.runner.is_broken
            && !self.runner.app.stop_signal.is_asked()
    }

    /// Runs a whole game under `play`, and gives its panic if there is one.
    fn attempt(
        &mut self,
        seed: u64,
        replay: Option<Replay>,
        play: impl FnOnce(&mut Self),
    ) -> Option<Finding> {
        self.is_drawing = false;
        let outcome = os::catch_panic(Told::Quietly, || {
            self.runner.begin_again(seed, replay);
            play(self);
        });
        let panic = outcome.err()?;
        let ctx = &mut self.runner.ctx;
        ctx.tape.after_update(&mut ctx.input);
        Some(Finding {
            message: panic.message,
            run: ctx.tape.run_so_far(),
            is_in_draw: self.is_drawing,
        })
    }
}

/// Plays this many runs, each of so many ticks. `check` panics if the game is in a state that it mustn't be.
pub(crate) fn hunt<G: Game>(
    runner: &mut Runner<G>,
    runs: u64,
    ticks: u64,
    check: &dyn Fn(&G),
) -> Option<Finding> {
    let mut seed = runner.ctx.seed;
    runner.notices.is_quiet = true;
    let mut subject = Subject {
        runner,
        check,
        is_drawing: false,
    };
    for _ in 0..runs {
        // A game that quits is started again, for the ticks that are left.
        let mut ticks_left = ticks;
        while ticks_left > 0 && !subject.runner.app.stop_signal.is_asked() {
            let mut hands = Hands::new(seed);
            let finding = subject.attempt(seed, None, |subject| {
                while subject.can_go_on() && subject.runner.ctx.tick < ticks_left {
                    hands.act(subject.runner);
                    subject.tick(subject.runner.ctx.tick.is_multiple_of(DRAW_EVERY));
                }
            });
            if let Some(finding) = finding {
                return Some(shrink::shrink(&mut subject, finding));
            }
            ticks_left = ticks_left.saturating_sub(subject.runner.ctx.tick.max(1));
            seed = seed.wrapping_add(1);
        }
    }
    None
}
