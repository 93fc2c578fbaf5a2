//! What a game draws on.

pub(crate) mod backdrops;
pub(crate) mod batch;
mod border;
mod cover;
pub(crate) mod coverage;
mod draw;
mod effects;
mod figure;
mod inspect;
pub(crate) mod instance;
mod lamp;
pub(crate) mod layer;
mod letters;
mod lights;
pub(crate) mod list;
mod mesh;
mod panel;
mod placing;
mod shapes;
pub(crate) mod sort;
pub(crate) mod state;
mod style;
mod surfaces;
pub(crate) mod swarm;
mod text;
mod trim;
mod view;

pub use batch::{Batch, BatchDraw};
pub use border::Border;
pub use draw::Draw;
pub use effects::Bloom;
pub use figure::Figure;
pub use lamp::Lamp;
pub use mesh::{Mesh, Vertex};
pub use panel::Panel;
pub use state::{Blend, Filter};
pub use text::{Align, Text};

use crate::{
    base::{
        clock::TICK_RATE,
        color::Color,
        grid::Grid,
        profiler::{Profiler, Scope},
    },
    draw::{Font, Resources, Shading, Sprite, Tile, figures::Tessellator, text::Layout},
    input::Input,
};
use glam::{DAffine2, Vec2};
use layer::{Command, TileDraw};
use list::DrawList;
use state::{Key, State, SurfaceId};
use std::any::Any;
use view::View;

/// Memory that is lent to each text, figure and lamp, so that drawing allocates nothing.
#[derive(Default)]
pub(crate) struct Workspace {
    pub text: Option<Box<Layout>>,
    tessellator: Option<Box<Tessellator>>,
    edges: Vec<lamp::Edge>,
}

/// Collects a frame's drawing, in pixels with y down.
///
/// Things are drawn by layer, then by depth, then in the order given. Sprites, shapes and text
/// all go into one draw call; tile layers, lighting, effects, and changes of clip, blend or shader
/// add more.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn draw(canvas: &mut Canvas, camera: &Camera, hero: Sprite) {
///     let mut world = canvas.camera(camera);
///     world.sprite(hero, vec2(40.0, 80.0)).flip_x(true).layer(1);
///     world.circle(vec2(90.0, 80.0), 12.0, Color::hex(0xf2612f));
///     canvas.text("Score 100", vec2(4.0, 4.0)).layer(9);
/// }
/// ```
///
/// `camera`, `layer`, `transformed` and `paused` give a new canvas, so ignoring it is a warning:
///
/// ```compile_fail
/// #![deny(unused_must_use)]
/// fn draw(canvas: &mut shortfuse::Canvas) {
///     canvas.layer(3);
/// }
/// ```
pub struct Canvas<'f> {
    // Private, so that particles, maps and menus can draw only as a game does.
    list: &'f mut DrawList,
    pub(crate) resources: &'f mut Resources,
    frame: &'f Frame<'f>,
    view: View,
    key: Key,
    between: f32,
}

/// What every canvas of a frame can read.
pub(crate) struct Frame<'f> {
    pub tick: u64,
    pub between: f32,
    pub shake_strength: f32,
    pub flash_strength: f32,
    pub profiler: &'f Profiler,
    pub input: &'f Input,
    /// Its type belongs to the menus, which lie above this layer.
    pub theme: &'f dyn Any,
}

impl<'f> Canvas<'f> {
    pub(crate) fn new(
        list: &'f mut DrawList,
        resources: &'f mut Resources,
        frame: &'f Frame<'f>,
    ) -> Self {
        let state = State::plain(SurfaceId::SCREEN, resources.art.filter);
        Self {
            view: View::of(list.surface(SurfaceId::SCREEN)),
            key: list.key_for(state, 0),
            list,
            resources,
            frame,
            between: frame.between,
        }
    }

    #[inline]
    fn with(&mut self, view: View, key: Key) -> Canvas<'_> {
        Canvas {
            list: self.list,
            resources: self.resources,
            frame: self.frame,
            view,
            key,
            between: self.between,
        }
    }

    #[inline]
    fn child(&mut self) -> Canvas<'_> {
        self.with(self.view, self.key)
    }

    #[inline]
    fn state(&self) -> &State {
        self.list.state(self.key)
    }

    pub(super) fn has_soft_edges(&self) -> bool {
        self.resources.art.has_smooth_edges || self.state().look.filter == Filter::Linear
    }

    /// How far this frame lies from the previous tick to the latest, from 0 to 1.
    pub fn between(&self) -> f32 {
        self.between
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.frame.tick
    }

    /// Seconds of the game's time since the start, smooth between ticks: for what only bobs or blinks.
    pub fn time(&self) -> f32 {
        let ticks = self.frame.tick as f64 - 1.0 + f64::from(self.between);
        (ticks.max(0.0) / f64::from(TICK_RATE)) as f32
    }

    /// The latest tick's input, for what is only shown: prompts, the pointer and who has joined.
    pub fn input(&self) -> &'f Input {
        self.frame.input
    }

    /// Frames a second, over the latest 30. Until a frame has been timed, 60.
    pub fn fps(&self) -> f32 {
        self.frame.profiler.fps().unwrap_or(TICK_RATE as f32)
    }

    pub(crate) fn theme_as<T: 'static>(&self) -> Option<&'f T> {
        self.frame.theme.downcast_ref()
    }

    /// The layer that this canvas draws on unless told otherwise.
    pub fn current_layer(&self) -> i32 {
        self.key.layer()
    }

    /// A sprite's size now. Unlike [`Sprite::size`], it follows a reload, and knows a [`Tile`]'s.
    pub fn sprite_size(&self, sprite: Sprite) -> Vec2 {
        self.resources.atlas.region(sprite.id).size
    }

    /// How far apart a font's lines lie.
    pub fn line_height(&self, font: Font) -> f32 {
        self.resources.fonts.line_height(font)
    }

    /// Where to draw something that moved on the latest tick, to be smooth at any refresh rate.
    #[inline]
    pub fn lerp(&self, previous: Vec2, latest: Vec2) -> Vec2 {
        previous + (latest - previous) * self.between
    }

    /// A canvas for a world that may be paused: then it shows the latest tick as it is, and
    /// animated tiles stand still.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn paused(&mut self, is_paused: bool) -> Canvas<'_> {
        if is_paused {
            self.resources.pause_tiles();
        }
        Canvas {
            between: if is_paused { 1.0 } else { self.between },
            ..self.child()
        }
    }

    /// A canvas that draws on this layer unless told otherwise. The first is layer 0.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn layer(&mut self, layer: i32) -> Canvas<'_> {
        self.with(self.view, self.key.on(layer))
    }

    /// A canvas on which everything mixes with what is behind in this way.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn blend(&mut self, blend: Blend) -> Canvas<'_> {
        let key = self.list.with_look(self.key, |look| look.blend = blend);
        self.with(self.view, key)
    }

    /// A canvas for art of the other kind than the game's. Only a [smooth](crate::App::smooth)
    /// game has mipmaps.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn filter(&mut self, filter: Filter) -> Canvas<'_> {
        let key = self.list.with_look(self.key, |look| look.filter = filter);
        self.with(self.view, key)
    }

    /// A canvas on which all but tile layers is drawn with this [shader](Draw::shader).
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn shader(&mut self, shader: impl Into<Shading>) -> Canvas<'_> {
        let key = self
            .list
            .with_shader(self.key, self.resources, &shader.into());
        self.with(self.view, key)
    }

    /// A sprite, with its middle at this point.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: Sprite, at: Vec2) -> Draw<'_> {
        Draw::new(
            self.list,
            self.resources,
            self.view,
            self.key,
            sprite.id,
            at,
        )
    }

    /// A layer of tiles with cell (0, 0) at the origin, each stretched to the cell's size.
    ///
    /// It costs the same for any size of grid and any zoom, and only edits are uploaded.
    pub fn tiles(&mut self, grid: &Grid<Tile>, cell_size: Vec2, tint: Color) {
        let to_pixels = self.to_pixels().as_daffine2() * DAffine2::from_scale(cell_size.as_dvec2());
        if !self.list.stack_tiles(self.key, grid, to_pixels, tint) {
            let tiles = TileDraw::new(grid, to_pixels, tint);
            self.list.command(self.key, Command::Tiles(tiles));
        }
    }

    /// Shows animated map tiles at this time, and not at the game's.
    pub fn animate_tiles_at(&mut self, milliseconds: u64) {
        self.resources.atlas.show_time(milliseconds);
    }

    /// Washes the screen with a colour, as strongly as the player's flash setting allows.
    pub fn flash(&mut self, color: Color) {
        if color.a > 0 {
            self.rect(
                self.visible().grown(1.0),
                color.faded(self.frame.flash_strength),
            )
            .additive();
        }
    }

    /// Puts something that only the renderer understands at this place in the order.
    pub(crate) fn for_renderer(&mut self, command: Box<dyn Any>) {
        self.list.command(self.key, Command::Raw(command));
    }

    /// Times the rest of the block under this name. See [`Profiler::scope`].
    pub fn scope(&self, name: &'static str) -> Scope {
        self.frame.profiler.scope(name)
    }
}
