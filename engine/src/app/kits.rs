//! The calls of lower layers that take the whole [`Context`], so that a game passes one thing.

use super::Context;
use crate::{
    base::error::Result,
    draw::{Batch, Canvas, canvas::Frame},
    input::Playback,
    ui::{Menu, MenuContext, OptionsScreen, Ui, WidgetUi, Widgets},
};
#[cfg(feature = "physics")]
use crate::{
    base::profiler,
    world::{physics::Physics, terrain::Terrain},
};
use glam::Vec2;

impl Context {
    /// Records drawing that doesn't change, for [`Canvas::batch`]. It can hold sprites, shapes, text
    /// and tiles, and follows pictures that are reloaded or updated.
    ///
    /// ```
    /// # use shortfuse::prelude::*;
    /// fn forest(ctx: &mut Context, tree: Sprite, places: &[Vec2]) -> Result<Batch> {
    ///     ctx.batch(|canvas| {
    ///         for &at in places {
    ///             canvas.sprite(tree, at).y_sort();
    ///         }
    ///     })
    /// }
    /// ```
    pub fn batch(&mut self, draw: impl FnOnce(&mut Canvas)) -> Result<Batch> {
        let frame = Frame {
            tick: self.tick,
            between: 1.0,
            shake_strength: 0.0,
            flash_strength: self.settings.flash,
            profiler: &self.profiler,
            input: &self.input,
            theme: &self.theme,
        };
        Batch::record(&mut self.assets.resources, &frame, self.screen, draw)
    }

    /// Runs `update` with a playback's next tick as `ctx.input`, as for an attract mode. Gives none
    /// once that is over.
    pub fn with_input_of<T>(
        &mut self,
        playback: &mut Playback,
        update: impl FnOnce(&mut Context) -> T,
    ) -> Option<T> {
        playback.advance()?;
        std::mem::swap(&mut self.input, &mut playback.input);
        let outcome = update(self);
        std::mem::swap(&mut self.input, &mut playback.input);
        Some(outcome)
    }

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

impl Widgets {
    /// Reads this tick's input, and starts the list of widgets.
    pub fn update(&mut self, ctx: &mut Context) -> WidgetUi<'_> {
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
