//! What a game draws on.

mod border;
mod draw;
pub(crate) mod list;
mod shapes;
pub(crate) mod sort;

mod style;
mod text;

pub use border::Border;
pub use draw::Draw;
pub use text::{Align, Text};

use crate::{
    base::clock::TICK_RATE,
    base::messages::Messages,
    base::{
        color::Color,
        geometry::Rect,
        grid::Grid,
        profiler::{Profiler, Scope},
    },
    draw::Font,
    draw::Resources,
    draw::{Camera, Shader, Sprite, Target, Tile},
};
use glam::{UVec2, Vec2};
use list::{Command, DrawList, LayerKey, Surface, TileDraw};
use std::any::Any;

/// How many numbers a shader can be given.
const MAX_PARAMS: usize = 12;

/// From the units that are drawn in to the surface's pixels.
#[derive(Clone, Copy)]
struct View {
    pub scale: f32,
    pub offset: Vec2,
    pub half_screen: Vec2,
}

impl View {
    fn plain(size: Vec2) -> Self {
        Self {
            scale: 1.0,
            offset: Vec2::ZERO,
            half_screen: size / 2.0,
        }
    }
}

/// Collects a frame's drawing, in pixels with y down.
///
/// Things are drawn by layer, then by depth, then in the order given. Sprites, shapes and text
/// all go into one draw call; only tile layers, lighting and effects add more.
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
    resources: &'f mut Resources,
    frame: &'f Frame<'f>,
    view: View,
    key: LayerKey,
    between: f32,
}

/// What every canvas of a frame can read.
pub(crate) struct Frame<'f> {
    pub tick: u64,
    pub between: f32,
    pub shake_strength: f32,
    pub flash_strength: f32,
    pub profiler: &'f Profiler,
    pub messages: &'f Messages,
    /// Its type belongs to the menus, which lie above this layer.
    pub theme: &'f dyn Any,
}

impl<'f> Canvas<'f> {
    pub(crate) fn new(
        list: &'f mut DrawList,
        resources: &'f mut Resources,
        frame: &'f Frame<'f>,
    ) -> Self {
        let view = View::plain(list.size.as_vec2());
        Self {
            list,
            resources,
            frame,
            view,
            key: LayerKey::new(Surface::SCREEN, 0),
            between: frame.between,
        }
    }

    fn with(&mut self, view: View, key: LayerKey) -> Canvas<'_> {
        Canvas {
            list: self.list,
            resources: self.resources,
            frame: self.frame,
            view,
            key,
            between: self.between,
        }
    }

    /// The window itself, in its own pixels.
    pub(crate) fn overlay(&mut self, window: UVec2) -> Canvas<'_> {
        self.with(
            View::plain(window.as_vec2()),
            LayerKey::new(Surface::OVERLAY, 0),
        )
    }

    /// The size of the screen, or of the target, in pixels.
    pub fn size(&self) -> Vec2 {
        self.view.half_screen * 2.0
    }

    /// What can be seen, in the units that this canvas draws in.
    pub fn visible(&self) -> Rect {
        Rect::at(
            -self.view.offset / self.view.scale,
            self.size() / self.view.scale,
        )
    }

    /// Where a point of this canvas lands on the screen.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        point * self.view.scale + self.view.offset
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
        self.resources
            .atlas
            .regions
            .get(sprite.id as usize)
            .map_or(Vec2::ZERO, |region| region.size())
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

    /// A canvas for a world that may be paused: then it shows the latest tick as it is.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn paused(&mut self, is_paused: bool) -> Canvas<'_> {
        Canvas {
            between: if is_paused { 1.0 } else { self.between },
            ..self.with(self.view, self.key)
        }
    }

    /// A canvas that draws the world as the camera sees it.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn camera(&mut self, camera: &Camera) -> Canvas<'_> {
        let center = camera.shown_center(self.between, self.frame.tick, self.frame.shake_strength);
        let view = View {
            scale: camera.zoom,
            offset: self.view.half_screen - center * camera.zoom,
            ..self.view
        };
        self.with(view, self.key)
    }

    /// A canvas whose origin lies at this point, and whose units are `scale` times as large.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn transformed(&mut self, origin: Vec2, scale: f32) -> Canvas<'_> {
        self.with(
            View {
                scale: self.view.scale * scale,
                offset: self.to_screen(origin),
                ..self.view
            },
            self.key,
        )
    }

    /// A canvas that draws on this layer unless told otherwise. The first is layer 0.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn layer(&mut self, layer: i32) -> Canvas<'_> {
        self.with(self.view, self.key.on(layer))
    }

    /// A canvas that draws into a render target, from blank. Targets are drawn before the screen,
    /// oldest first, and keep their picture through frames that don't call this.
    pub fn target(&mut self, target: Target) -> Canvas<'_> {
        let key = LayerKey::new(Surface(target.0.id), 0);
        self.list.command(key, Command::Begin);
        self.with(View::plain(target.0.size()), key)
    }

    /// The colour behind everything. The screen's is black unless this is called.
    pub fn clear(&mut self, color: Color) {
        self.list.clears.push((self.key.surface(), color));
    }

    /// A sprite, with its middle at this point.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: Sprite, at: Vec2) -> Draw<'_> {
        Draw::new(
            self.list,
            &self.resources.atlas,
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
        let origin = self.view.offset.as_dvec2();
        let cell = cell_size.as_dvec2() * f64::from(self.view.scale);
        self.list.command(
            self.key,
            Command::Tiles(TileDraw {
                grid: grid.clone(),
                origin,
                cell,
                tint,
            }),
        );
    }

    /// Shows animated map tiles at this time, and not at the game's.
    pub fn animate_tiles_at(&mut self, milliseconds: u64) {
        self.resources.atlas.show_time(milliseconds);
    }

    /// Multiplies what is on the screen so far, by layer, with `ambient` plus the frame's
    /// [lights](Self::light). White leaves it as it is.
    pub fn lighting(&mut self, ambient: Color) {
        // The light map holds half of each level, so that lights can also brighten.
        self.list
            .clears
            .push((Surface::LIGHTS, Color { a: 128, ..ambient }));
        self.list.command(self.key, Command::Lighting);
    }

    /// A round light for [`lighting`](Self::lighting). Its colour's alpha is its strength.
    #[inline]
    pub fn light(&mut self, at: Vec2, radius: f32, color: Color) {
        self.glow(at, radius, color.faded(0.5)).key = LayerKey::new(Surface::LIGHTS, 0);
    }

    /// Runs a shader over what is drawn so far, by layer. It can have up to twelve numbers.
    pub fn effect(&mut self, shader: Shader, params: &[f32]) {
        if params.len() > MAX_PARAMS {
            self.frame.messages.say(format_args!(
                "canvas.effect was given {} numbers, and a shader gets only {MAX_PARAMS}.",
                params.len()
            ));
        }
        let mut numbers = [0.0; MAX_PARAMS];
        for (number, param) in numbers.iter_mut().zip(params) {
            *number = *param;
        }
        self.list
            .command(self.key, Command::Effect(shader, numbers));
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
