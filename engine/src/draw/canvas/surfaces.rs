//! Canvases that draw somewhere else first: targets, viewports and masks.

use super::{
    Blend, Canvas, Filter,
    instance::Instance,
    list::DrawList,
    state::{Role, Source, State, Surface, SurfaceId},
    view::{View, whole_pixel},
};
use crate::{
    base::{
        color::Color,
        geometry::{Area, Rect},
    },
    draw::{
        Sprite, Target,
        atlas::{Content, Region},
        picture::MAX_SIDE,
    },
};
use glam::{UVec2, Vec2};

/// A mask's size is rounded up to this, so that one that moves keeps its texture.
const MASK_STEP: i32 = 64;

impl Canvas<'_> {
    fn onto(&mut self, surface: SurfaceId, filter: Filter) -> Canvas<'_> {
        let key = self.list.key_for(State::plain(surface, filter), 0);
        self.with(View::of(self.list.surface(surface)), key)
    }

    /// The window itself, in its own pixels.
    pub(crate) fn overlay(&mut self, window: UVec2) -> Canvas<'_> {
        let overlay = Surface::new(Role::Overlay, window.as_vec2(), 1.0);
        let overlay = self.list.add_surface(overlay);
        self.onto(overlay, Filter::Nearest)
    }

    /// The colour behind everything. The screen's is black unless this is called, and a target's
    /// or a viewport's is transparent. No clip or mask applies to it.
    pub fn clear(&mut self, color: Color) {
        let SurfaceId(index) = self.state().surface;
        self.list.surfaces[index].clear = Some(color);
    }

    /// A canvas that draws into a render target, from blank. Targets are drawn before the screen,
    /// oldest first, and keep their picture through frames that don't call this.
    pub fn target(&mut self, target: Target) -> Canvas<'_> {
        self.onto_target(target.sprite(), true)
    }

    /// A canvas that draws over what a target holds already, as for ink, tracks and scorch marks.
    pub fn paint_on(&mut self, target: Target) -> Canvas<'_> {
        self.onto_target(target.sprite(), false)
    }

    fn onto_target(&mut self, sprite: Sprite, starts_blank: bool) -> Canvas<'_> {
        let filter = self.resources.art.filter;
        for (index, surface) in self.list.surfaces.iter_mut().enumerate() {
            if let Role::Target {
                sprite: known,
                starts_blank: is_blank,
            } = &mut surface.role
                && *known == sprite
            {
                *is_blank |= starts_blank;
                return self.onto(SurfaceId(index), filter);
            }
        }
        let role = Role::Target {
            sprite,
            starts_blank,
        };
        let image = self.resources.atlas.image(sprite.id);
        let surface = match image.map(|image| &image.content) {
            Some(Content::ScreenTarget(_)) => Surface {
                role,
                clear: None,
                lights: None,
                ..*self.list.surface(SurfaceId::SCREEN)
            },
            _ => Surface::new(role, self.sprite_size(sprite), 1.0),
        };
        let surface = self.list.add_surface(surface);
        self.onto(surface, filter)
    }

    /// A canvas that is a screen of its own inside this rectangle, as for split screen. It has its
    /// own size, layers, [`clear`](Self::clear), lights and effects, and its picture lies at this
    /// place in the order.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn viewport(&mut self, rect: Rect) -> Canvas<'_> {
        let state = *self.state();
        let density = self.view.scale.abs();
        let mut place = rect.scaled(self.view.scale).moved(self.view.offset);
        let mut filter = Filter::Linear;
        if state.warp.is_none() {
            place.min = whole_pixel(place.min);
            place.max = whole_pixel(place.max);
            filter = Filter::Nearest;
        }
        let pixels = (place.size() * self.view.scale.signum()).round();
        let mut surface = Surface::new(Role::Viewport(state.surface), rect.size(), density);
        surface.area = Area::default();
        let is_seen = Rect::centered(place.center(), pixels)
            .overlaps(Rect::centered(self.view.middle, self.view.half * 2.0));
        if pixels.max_element() > MAX_SIDE as f32 {
            self.list.messages.say(format_args!(
                "A viewport of {}x{} pixels is past the limit of {MAX_SIDE} a side.",
                pixels.x, pixels.y
            ));
        } else if is_seen && pixels.min_element() >= 1.0 {
            surface.area.max = pixels.as_ivec2();
        }
        let viewport = self.list.add_surface(surface);

        if !surface.area.is_empty() {
            let key = self.list.with_look(self.key, |look| {
                look.source = Source::Viewport(viewport);
                look.filter = filter;
            });
            let mut instance = Instance::of(Region::of(surface.area, Region::OWN_TEXTURE));
            instance.center = place.center();
            instance.half = place.size() / 2.0;
            self.list.push_warped(key, None, instance, Vec2::ZERO);
        }
        self.onto(viewport, state.look.filter)
    }

    /// A canvas that shows only where the closure draws, and as strongly as that is opaque.
    ///
    /// ```
    /// # use shortfuse::prelude::*;
    /// fn draw(canvas: &mut Canvas, face: Sprite, at: Vec2) {
    ///     let mut portrait = canvas.masked(|mask| {
    ///         mask.circle(at, 24.0, Color::WHITE);
    ///     });
    ///     portrait.sprite(face, at);
    /// }
    /// ```
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn masked(&mut self, draw: impl FnOnce(&mut Canvas)) -> Canvas<'_> {
        let (mask, mut canvas) = self.begin_mask();
        draw(&mut canvas);
        self.end_mask(mask)
    }

    /// A canvas that shows everywhere but where the closure draws.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn masked_out(&mut self, draw: impl FnOnce(&mut Canvas)) -> Canvas<'_> {
        self.masked(|mask| {
            let everywhere = mask.visible().grown(1.0);
            mask.rect(everywhere, Color::WHITE).layer(i32::MIN);
            draw(&mut mask.blend(Blend::Erase));
        })
    }

    /// The mask is drawn through this canvas's own clip and mask, so they nest.
    fn begin_mask(&mut self) -> (SurfaceId, Canvas<'_>) {
        let mut state = *self.state();
        state.surface = self.list.add_surface(Surface {
            role: Role::Mask(state.surface),
            clear: None,
            lights: None,
            ..*self.surface()
        });
        state.look.blend = Blend::Normal;
        state.look.shading = None;
        let key = self.list.key_for(state, self.key.layer());
        (state.surface, self.with(self.view, key))
    }

    fn end_mask(&mut self, mask: SurfaceId) -> Canvas<'_> {
        self.list.park();
        let drawn = self.open_part(self.list.pixels_drawn_on(mask));
        let steps = (drawn.size() + MASK_STEP - 1) / MASK_STEP;
        let size = (steps * MASK_STEP).min(self.surface().area.size());
        self.list.surfaces[mask.0].area = Area::at(drawn.min, size);

        let mut state = *self.state();
        state.look.mask = Some(mask);
        state.look.clip = Some(drawn);
        self.viewed(state, self.to_pixels())
    }
}

impl DrawList {
    /// An area that holds all that is drawn on a surface.
    fn pixels_drawn_on(&self, surface: SurfaceId) -> Area {
        if self.surface(surface).clear.is_some() {
            return Area::ALL;
        }
        let mut drawn = Area::default();
        for layer in self.layers_on(surface) {
            let reaches_anywhere = layer.runs.iter().any(|run| {
                let look = self.states[run.state as usize].look;
                look.shading.is_some() || matches!(look.source, Source::Batch(_) | Source::Swarm(_))
            });
            if reaches_anywhere || !layer.commands.is_empty() {
                return Area::ALL;
            }
            for instance in &layer.instances {
                // Soft edges and rounding reach a little further.
                let bounds = Rect::around(self.corners(instance))
                    .unwrap_or_default()
                    .grown(2.0);
                drawn = drawn.union(Area::covering(bounds, Vec2::ONE));
            }
        }
        drawn
    }
}
