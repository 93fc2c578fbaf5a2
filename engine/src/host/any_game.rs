//! Hides a game's type from the runner.
//!
//! The runner, the window and the tools are then compiled once, with the engine, and not again with
//! each change to the game's struct.

use crate::{
    app::{Context, Game},
    base::error::Result,
    draw::Canvas,
};
use serde_json::Value;

pub(super) struct AnyGame(Box<dyn Erased>);

trait Erased: Game {
    fn erased_snapshot(&self) -> Option<AnyGame>;
}

impl<G: Game> Erased for G {
    fn erased_snapshot(&self) -> Option<AnyGame> {
        self.snapshot().map(AnyGame::new)
    }
}

impl AnyGame {
    pub fn new(game: impl Game) -> Self {
        Self(Box::new(game))
    }
}

impl Game for AnyGame {
    fn update(&mut self, ctx: &mut Context) {
        self.0.update(ctx);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn state(&self) -> Value {
        self.0.state()
    }

    fn reload(&mut self, ctx: &mut Context) -> Result<bool> {
        self.0.reload(ctx)
    }

    fn snapshot(&self) -> Option<Self> {
        self.0.erased_snapshot()
    }

    fn presented(&mut self) {
        self.0.presented();
    }
}
