//! Drives a game: from a window, or from a test.

mod any_game;
mod captures;
mod dev_link;
#[cfg(feature = "gamepad")]
mod gamepad;
mod gif;
mod harness;
mod harness_travel;
mod outputs;
mod session;
mod tools;
mod window;

pub use harness::Harness;

use crate::{
    app::{App, Context, Game, Load, setup},
    base::error::Result,
    os,
};
use any_game::AnyGame;
use session::Session;

impl App {
    /// Loads the game and runs it until it quits: in a window, or as the flags say.
    ///
    /// Ctrl-C and SIGTERM end it as closing the window does. A panic shows in the window, and leaves a
    /// replay in `crashes` beside the saves. After an error, a player who has no console gets a message box.
    pub fn run<G: Game>(
        self,
        mut load: impl FnMut(&mut Context) -> Result<G> + 'static,
    ) -> Result<()> {
        self.run_any(Box::new(move |ctx| load(ctx).map(AnyGame::new)))
    }

    fn run_any(mut self, load: Load<AnyGame>) -> Result<()> {
        os::start();
        self.args.get_or_insert_with(os::args);
        let flags = self.parse_flags();
        let mut run = os::Run {
            name: self.name(),
            is_headless: false,
            data_folder: None,
        };
        if let Ok(flags) = &flags {
            run.is_headless = flags.headless;
            run.data_folder = setup::data_folder(&self, flags);
        }
        os::supervise(&run, |stop_signal| {
            let flags = flags?;
            self.stop_signal = stop_signal;
            if flags.help {
                println!("{}", self.help());
                Ok(())
            } else if flags.headless {
                Harness::run(self, load)
            } else {
                window::run(Session::new(self, flags, load)?)
            }
        })
    }
}
