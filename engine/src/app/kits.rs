//! The calls of lower layers that take the whole [`Context`], so that a game passes one thing.

use super::Context;
use crate::ui::{Menu, MenuContext, OptionsScreen, Ui};
#[cfg(feature = "physics")]
use crate::{
    base::profiler,
    world::{physics::Physics, terrain::Terrain},
};
use glam::Vec2;

impl Context {
    fn for_menus(&mut self) -> MenuContext<'_> {
        MenuContext {
            input: &mut self.input,
            assets: &mut self.assets,
            #[cfg(feature = "audio")]
            audio: &mut self.audio,
            settings: &mut self.settings,
            theme: &self.theme,
            messages: &self.messages,
        }
    }
}

impl Menu {
    /// Reads this tick's input, and starts the list of rows.
    pub fn update(&mut self, ctx: &mut Context) -> Ui<'_> {
        self.begin(&mut ctx.for_menus())
    }
}

impl OptionsScreen {
    /// The screen with the middle of its top edge here, and no lower than `bottom`.
    pub fn new(top: Vec2, bottom: f32, ctx: &Context) -> Self {
        Self::with_rows(top, bottom, ctx.theme.fitted(&ctx.assets).row_height)
    }

    /// Runs one tick of it. True when the player leaves.
    pub fn update(&mut self, ctx: &mut Context) -> bool {
        self.tick(&mut ctx.for_menus())
    }
}

#[cfg(feature = "physics")]
impl Physics {
    /// Advances one tick, on the terrain as it is now, or on `None`.
    pub fn step<'t>(&mut self, ctx: &Context, terrain: impl Into<Option<&'t Terrain>>) {
        let _scope = ctx.profiler.scope(profiler::PHYSICS);
        self.advance(ctx.dt, terrain.into(), &ctx.messages);
    }
}
