//! Lighting, and plain round lights.

use super::{
    Canvas,
    layer::Command,
    state::{Key, Role, State, Surface, SurfaceId},
};
use crate::base::color::Color;
use glam::Vec2;

/// From this many pixels on, a light map can be coarse.
const LARGE_MAP: f32 = 1280.0 * 720.0;
/// A light with a radius of fewer pixels would flicker on a coarse map.
const SMALL_LIGHT: f32 = 6.0;

impl Canvas<'_> {
    /// The light map of the screen, target or viewport that this canvas draws on.
    fn light_map(&mut self) -> SurfaceId {
        let lit = self.state().surface;
        if let Some(map) = self.surface().lights {
            return map;
        }
        let map = self.list.add_surface(Surface {
            role: Role::Lights(lit),
            clear: None,
            is_coarse: self.surface().area.size().as_vec2().element_product() >= LARGE_MAP,
            ..*self.surface()
        });
        self.list.surfaces[lit.0].lights = Some(map);
        map
    }

    /// Gives the light map all its pixels, for a sharp edge.
    #[cold]
    pub(super) fn keep_lights_sharp(&mut self) {
        let SurfaceId(map) = self.light_map();
        self.list.surfaces[map].is_coarse = false;
    }

    /// The key that draws into the light map, in this canvas's units and inside its clip and mask.
    #[inline]
    pub(super) fn key_for_lights(&mut self) -> Key {
        if self.list.lights_key.from != self.key {
            self.list.lights_key.to = self.new_key_for_lights();
            self.list.lights_key.from = self.key;
        }
        self.list.lights_key.to
    }

    fn new_key_for_lights(&mut self) -> Key {
        let own = *self.state();
        let mut state = State::plain(self.light_map(), self.resources.art.filter);
        state.look.clip = own.look.clip;
        state.look.mask = own.look.mask;
        state.warp = own.warp;
        if own.look.clip.is_some() || own.look.mask.is_some() {
            self.keep_lights_sharp();
        }
        self.list.key_for(state, 0)
    }

    /// Multiplies what is drawn so far, by layer, with `ambient` plus the frame's
    /// [lights](Self::light). White leaves it as it is. Each target and viewport has its own.
    pub fn lighting(&mut self, ambient: Color) {
        let SurfaceId(map) = self.light_map();
        self.list.surfaces[map].clear = Some(Color::BLACK);
        self.list.command(self.key, Command::Lighting(ambient));
    }

    /// A round light for [`lighting`](Self::lighting). Its colour's alpha is its strength.
    #[inline]
    pub fn light(&mut self, at: Vec2, radius: f32, color: Color) {
        let key = self.key_for_lights();
        if (radius * self.view.scale).abs() < SMALL_LIGHT {
            self.keep_lights_sharp();
        }
        // The light map holds half of each level, so that lights can also brighten.
        self.glow(at, radius, color.faded(0.5)).key = key;
    }
}
