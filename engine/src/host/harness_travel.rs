//! The harness's ways through time: seeking, the monkey, and the check that runs repeat.

use super::Harness;
use crate::{
    app::{App, Context, Game, Runner, flags::Flags},
    base::error::{At, Error, Result},
    debug::{
        monkey::{self, Finding},
        verify,
    },
    os::{self, Told, output},
};
use std::{cell::RefCell, path::PathBuf, rc::Rc};

/// Input of more lines than this is for the file alone.
const MAX_LINES_SHOWN: usize = 40;

impl<G: Game> Harness<G> {
    /// From now on, takes [snapshots](Game::snapshot) for [`seek`](Self::seek), as a window with a timeline does.
    pub fn keep_snapshots(&mut self) -> &mut Self {
        self.session.runner.prepare_for_travel();
        self
    }

    /// Goes to a tick of the run so far, or of its replay. From there the same input plays on,
    /// until a test [takes over](Self::take_over). No save is written from then on.
    pub fn seek(&mut self, tick: u64) -> &mut Self {
        self.session.runner.seek(tick);
        self
    }

    /// Forgets the input from this tick on, lets go of what is held, and takes the test's presses again.
    pub fn take_over(&mut self) -> &mut Self {
        self.session.runner.take_over();
        self
    }

    /// The run so far, as the text of a replay.
    pub fn replay(&self) -> String {
        self.session.runner.ctx.tape.text().unwrap_or_default()
    }

    /// Plays new runs of random input, each of so many ticks, and calls `check` after each tick.
    /// If the game or `check` panics, the error has the fewest presses that were found to do it, as a replay.
    ///
    /// ```
    /// # use shortfuse::prelude::*;
    /// struct Lives(i32);
    ///
    /// impl Game for Lives {
    ///     fn update(&mut self, ctx: &mut Context) {
    ///         self.0 -= i32::from(ctx.input.pressed("down"));
    ///     }
    ///     fn draw(&self, _: &mut Canvas) {}
    /// }
    ///
    /// let mut test = Harness::new(App::new("Lives"), |_| Ok(Lives(1)))?;
    /// assert!(test.monkey(5, 600, |lives| assert!(lives.0 >= 0)).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn monkey(&mut self, runs: u64, ticks: u64, check: impl Fn(&G)) -> Result<()> {
        match monkey::hunt(&mut self.session.runner, runs, ticks, &check) {
            Some(finding) => {
                let replay = finding.run.text(&self.session.runner.app.bindings);
                Err(Error::new(format!(
                    "{}\nThis replay leads there:\n{replay}",
                    describe(&finding)
                )))
            }
            None => Ok(()),
        }
    }

    /// Plays the app's `--replay` twice, as `--verify` does, and fails with the first tick and key at
    /// which the [states](Game::state) differ. It takes at least two seconds, so that clocks show.
    pub fn verify(app: App, load: impl FnMut(&mut Context) -> Result<G> + 'static) -> Result<()> {
        verified_ticks(&app, load).map(drop)
    }

    /// Runs to the end as the flags say, and keeps a replay of a panic.
    pub(super) fn run(
        app: App,
        load: impl FnMut(&mut Context) -> Result<G> + 'static,
    ) -> Result<()> {
        let mut flags = app.parse_flags()?;
        // A browser can neither wait nor catch a panic.
        if cfg!(not(target_arch = "wasm32")) {
            if flags.verify {
                println!(
                    "Two runs agree on all {} ticks.",
                    verified_ticks(&app, load)?
                );
                return Ok(());
            }
            if let Some(runs) = flags.monkey {
                let file = flags
                    .record
                    .take()
                    .unwrap_or(PathBuf::from("monkey.replay"));
                return Self::with_flags(app, flags, Box::new(load))?.run_monkey(runs, file);
            }
        }
        let mut harness = Self::new(app, load)?;
        let tape = harness.context().tape.clone();
        os::offer_at_failure(move || tape.text());
        os::catch_panic(Told::Aloud, || harness.run_to_end()).unwrap_or_else(|panic| {
            harness.session.keep_crash(&panic);
            panic.resume()
        })
    }

    fn run_monkey(&mut self, runs: u64, file: PathBuf) -> Result<()> {
        const USUAL_TICKS: u64 = 3600;
        let runner = &mut self.session.runner;
        let ticks = runner.flags.ticks.unwrap_or(USUAL_TICKS);
        let Some(finding) = monkey::hunt(runner, runs, ticks, &|_| {}) else {
            if runner.app.stop_signal.is_asked() {
                return Err(Error::new("the monkey was stopped before it was through"));
            }
            println!("The monkey played {runs} runs of {ticks} ticks, and found no panic.");
            return Ok(());
        };
        super::outputs::check_not_read("--record", &file, &runner.flags, &runner.ctx)?;
        output::replace(&file, finding.run.text(&runner.app.bindings).as_bytes())
            .at(file.display())?;
        let input = finding.run.input_text(&runner.app.bindings);
        let shown = if input.lines().count() <= MAX_LINES_SHOWN {
            input.as_str()
        } else {
            ""
        };
        Err(Error::new(format!(
            "{}\n{} leads there.\n{shown}",
            describe(&finding),
            file.display()
        )))
    }
}

fn describe(finding: &Finding) -> String {
    let phase = if finding.is_in_draw {
        " in `draw`, which only a window or a picture calls,"
    } else {
        ""
    };
    let tick = finding.run.length().saturating_sub(1);
    format!(
        "the monkey found a panic{phase} on tick {tick}: {}",
        finding.message
    )
}

fn verified_ticks<G: Game>(
    app: &App,
    load: impl FnMut(&mut Context) -> Result<G> + 'static,
) -> Result<u64> {
    let flags = Flags {
        headless: true,
        record: None,
        ..app.parse_flags()?
    };
    if flags.replay.is_none() {
        return Err(Error::new("there is nothing to verify without --replay"));
    }
    let load = Rc::new(RefCell::new(load));
    verify::verify(|| {
        let load = load.clone();
        let load_unsaved = move |ctx: &mut Context| {
            // Or the second run would find what the first had stored.
            ctx.saves.stop_writing();
            load.borrow_mut()(ctx)
        };
        Runner::new(app.clone(), flags.clone(), Box::new(load_unsaved))
    })
}
