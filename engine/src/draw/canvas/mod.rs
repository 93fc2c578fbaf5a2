//! What a game draws on.

mod draw;
pub(crate) mod list;
mod shapes;
pub(crate) mod sort;

mod text;

pub use draw::Draw;
pub use text::{Align, Text};

use crate::{
    base::messages::Messages,
    base::{
        color::Color,
        geometry::Rect,
        grid::Grid,
        profiler::{Profiler, Scope},
    },
    draw::Resources,
    draw::{Camera, Shader, Sprite, Target, Tile},
};
use glam::{UVec2, Vec2};
use list::{Command, DrawList, LayerKey, Surface, TileDraw};
use std::any::Any;

/// From the units that are drawn in to the surface's pixels.
#[derive(Clone, Copy)]
pub(crate) struct View {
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
pub struct Canvas<'f> {
    pub(crate) list: &'f mut DrawList,
    pub(crate) resources: &'f mut Resources,
    profiler: &'f Profiler,
    messages: &'f Messages,
    pub(crate) view: View,
    pub(crate) key: LayerKey,
    between: f32,
}

impl<'f> Canvas<'f> {
    pub(crate) fn new(
        list: &'f mut DrawList,
        resources: &'f mut Resources,
        profiler: &'f Profiler,
        messages: &'f Messages,
        between: f32,
    ) -> Self {
        let view = View::plain(list.size.as_vec2());
        Self {
            list,
            resources,
            profiler,
            messages,
            view,
            key: LayerKey::new(Surface::SCREEN, 0),
            between,
        }
    }

    fn with(&mut self, view: View, key: LayerKey) -> Canvas<'_> {
        Canvas {
            list: self.list,
            resources: self.resources,
            profiler: self.profiler,
            messages: self.messages,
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

    /// Where to draw something that moved on the latest tick, to be smooth at any refresh rate.
    #[inline]
    pub fn lerp(&self, previous: Vec2, latest: Vec2) -> Vec2 {
        previous + (latest - previous) * self.between
    }

    /// A canvas for a world that may be paused: then it shows the latest tick as it is.
    pub fn paused(&mut self, is_paused: bool) -> Canvas<'_> {
        Canvas {
            between: if is_paused { 1.0 } else { self.between },
            ..self.with(self.view, self.key)
        }
    }

    /// A canvas that draws the world as the camera sees it.
    pub fn camera(&mut self, camera: &Camera) -> Canvas<'_> {
        let center = camera.shown_center(self.between, self.list.shake_strength);
        let view = View {
            scale: camera.zoom,
            offset: self.view.half_screen - center * camera.zoom,
            ..self.view
        };
        self.with(view, self.key)
    }

    /// A canvas whose origin lies at this point, and whose units are `scale` times as large.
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
    pub fn layer(&mut self, layer: i32) -> Canvas<'_> {
        self.with(self.view, self.key.on(layer))
    }

    /// A canvas that draws into a render target, from blank. Targets are drawn before the screen,
    /// oldest first, and keep their picture through frames that don't call this.
    pub fn target(&mut self, target: Target) -> Canvas<'_> {
        let (surface, view) = (Surface(target.0.id), View::plain(target.0.size()));
        self.list.command(LayerKey::new(surface, 0), Command::Begin);
        self.with(view, LayerKey::new(surface, 0))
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
        let (origin, cell) = (
            self.view.offset.as_dvec2(),
            cell_size.as_dvec2() * f64::from(self.view.scale),
        );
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
        if params.len() > 12 {
            self.messages.say(format_args!(
                "canvas.effect was given {} numbers, and a shader gets only 12.",
                params.len()
            ));
        }
        let params = std::array::from_fn(|index| params.get(index).copied().unwrap_or(0.0));
        self.list.command(self.key, Command::Effect(shader, params));
    }

    /// Washes the screen with a colour, as strongly as the player's flash setting allows.
    pub fn flash(&mut self, color: Color) {
        if color.a > 0 {
            self.rect(
                self.visible().grown(1.0),
                color.faded(self.list.flash_strength),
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
        self.profiler.scope(name)
    }
}
