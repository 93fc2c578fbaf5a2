//! All that the handles of drawing stand for.

use super::{
    atlas::{Atlas, Owner},
    canvas::{Filter, Workspace, state::Surface},
    readback::Readback,
    shader::Shaders,
    text::Fonts,
};
use crate::base::clock::TICK_RATE;

/// How a game's pictures are meant to look.
#[derive(Clone, Copy)]
pub(crate) struct Art {
    pub filter: Filter,
    /// Whether circles and polygons have soft edges.
    pub has_smooth_edges: bool,
}

/// The time of animated tiles, which stands still through paused frames.
#[derive(Default)]
struct TileClock {
    /// The tick of the latest frame.
    tick: u64,
    /// The ticks since the frame before it, unless they have been counted as paused.
    fresh_ticks: u64,
    paused_ticks: u64,
}

pub(crate) struct Resources {
    pub art: Art,
    pub atlas: Atlas,
    pub fonts: Fonts,
    pub shaders: Shaders,
    /// Those that wait for the renderer.
    pub readbacks: Vec<Readback>,
    pub workspace: Workspace,
    tile_clock: TileClock,
}

impl Resources {
    pub fn new(art: Art) -> Self {
        let mut atlas = Atlas::new(art.filter == Filter::Linear);
        let fonts = Fonts::new(&mut atlas, art.filter);
        atlas.owner = Owner::Game(0);
        Self {
            art,
            atlas,
            fonts,
            shaders: Shaders::default(),
            readbacks: Vec::new(),
            workspace: Workspace::default(),
            tile_clock: TileClock::default(),
        }
    }

    pub fn follow_screen(&mut self, screen: &Surface) {
        self.atlas
            .follow_screen(screen.size.as_ivec2(), screen.area.size().as_uvec2());
    }

    pub fn begin_frame(&mut self, tick: u64) {
        // A seek can have gone back.
        self.tile_clock.fresh_ticks = tick.saturating_sub(self.tile_clock.tick);
        self.tile_clock.paused_ticks = self.tile_clock.paused_ticks.min(tick);
        self.tile_clock.tick = tick;
        self.show_tiles();
        self.fonts.begin_frame(&mut self.atlas);
    }

    /// Takes back the time that this frame added to animated tiles.
    pub fn pause_tiles(&mut self) {
        if self.tile_clock.fresh_ticks > 0 {
            self.tile_clock.paused_ticks += self.tile_clock.fresh_ticks;
            self.tile_clock.fresh_ticks = 0;
            self.show_tiles();
        }
    }

    fn show_tiles(&mut self) {
        let ticks = self.tile_clock.tick - self.tile_clock.paused_ticks;
        self.atlas.show_time(ticks * 1000 / u64::from(TICK_RATE));
    }
}
