//! Turns a draw list into a plan. Each surface is planned after those that it reads.

mod calls;
mod effects;
mod images;
mod runs;
mod splits;
mod tiles;

use super::{
    Device, FORMAT,
    atlas::AtlasTextures,
    bindings::Bindings,
    caches::Caches,
    plan::{self, Pass, Plan},
    texture::Texture,
};
use crate::{
    base::{color::Color, geometry::Area, profiler::FrameStats},
    draw::{
        Resources,
        canvas::{
            layer::Command,
            list::DrawList,
            state::{Look, Role, Surface, SurfaceId},
        },
        shader::built_in,
        shading::Bound,
    },
};
use glam::{UVec2, Vec2};

/// How the first pass of a surface starts.
enum Start {
    Clear(Color),
    /// From what this scratch texture holds.
    Keep(Texture),
}

/// Where the last pass of a surface draws.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Output,
    Scratch,
}

/// What a planner keeps from frame to frame, for its memory.
#[derive(Default)]
pub(super) struct Notes {
    /// By surface: the scratch texture that holds it, while the one that it belongs to is drawn.
    drawn: Vec<Option<Texture>>,
    targets: Vec<(u64, SurfaceId)>,
    /// Of the present pass's latest call, unless that was `raw`.
    latest_call: Option<splits::Traits>,
}

pub(super) struct Planner<'a> {
    pub plan: &'a mut Plan,
    pub device: &'a Device,
    pub bindings: &'a mut Bindings,
    pub caches: &'a mut Caches,
    pub textures: &'a mut AtlasTextures,
    pub stats: &'a mut FrameStats,
    pub notes: &'a mut Notes,
    pub resources: &'a Resources,
    pub list: &'a DrawList,
    /// The list's instances, unless it has too many.
    pub data: Option<&'a Texture>,
    /// What the present pass draws.
    pub surface: Surface,
    /// The look of the latest call, if more instances can join it.
    pub open_look: Option<Look>,
    /// How many tile layers have been met so far.
    pub tile_layers: usize,
    /// By how many of a run's instances its pixels are judged.
    pub samples: usize,
    /// Whether the present pass counts pixels for the heat map.
    pub counts: bool,
}

/// For a pass that only works on a picture.
fn plain_surface(size: UVec2) -> Surface {
    Surface::new(Role::Overlay, size.as_vec2(), 1.0)
}

fn name_of(role: Role) -> &'static str {
    match role {
        Role::Screen => plan::SCREEN,
        Role::Lights(_) => "lights",
        Role::Viewport(_) => "viewport",
        Role::Mask(_) => "mask",
        Role::Target { .. } | Role::Overlay => "target",
    }
}

impl Planner<'_> {
    /// With no output, only the targets are drawn.
    pub fn frame(mut self, output: Option<UVec2>) {
        self.notes.drawn.clear();
        self.notes.drawn.resize(self.list.surfaces.len(), None);
        self.unpainted_images();
        self.targets();
        if let Some(output) = output {
            self.screen(output);
        }
        self.notes.drawn.clear();
        self.notes.latest_call = None;
    }

    fn screen(&mut self, output: UVec2) {
        let list = self.list;
        let screen = *list.surface(SurfaceId::SCREEN);
        let window = plain_surface(output);
        let fills_window = screen.area == window.area && list.place == window.area.rect(Vec2::ONE);
        let clear = screen.clear.filter(|_| !list.shows_overdraw);
        let start = Start::Clear(clear.unwrap_or(Color::BLACK));
        let display = if list.shows_overdraw {
            Some(Bound::new(built_in!("heat"), &[]))
        } else {
            list.display
        };
        if fills_window && display.is_none() {
            self.surface(SurfaceId::SCREEN, screen, start, Destination::Output);
        } else {
            let picture = self.surface(SurfaceId::SCREEN, screen, start, Destination::Scratch);
            self.begin_pass(window, None, Some(Color::BLACK));
            let display =
                display.unwrap_or_else(|| effects::upscale(screen.area.size(), list.place));
            self.display(
                display,
                picture,
                list.place,
                Area::covering(list.place, Vec2::ONE),
            );
        }
        // The overlay goes on in the pass that draws to the output.
        if let Some(overlay) = list
            .surfaces
            .iter()
            .position(|surface| surface.role == Role::Overlay)
        {
            self.surface = window;
            self.open_look = None;
            self.layers(SurfaceId(overlay), Destination::Output);
        }
    }

    /// Whether a texture can have this size. If not, it says so.
    fn fits_device(&self, size: UVec2) -> bool {
        let limit = self.device.max_side();
        if size.max_element() > limit {
            self.list.messages.say(format_args!(
                "A target or viewport of {}x{} pixels is past this GPU's limit of {limit} a side.",
                size.x, size.y
            ));
        }
        size.min_element() > 0 && size.max_element() <= limit
    }

    /// Draws a surface, and gives the scratch texture that it ends on, which is still taken.
    fn surface(
        &mut self,
        id: SurfaceId,
        surface: Surface,
        start: Start,
        ends_on: Destination,
    ) -> Option<Texture> {
        if !self.fits_device(surface.area.size().as_uvec2()) {
            return None;
        }
        let list = self.list;
        let children = (id.0 + 1..list.surfaces.len())
            .filter(|&child| list.surfaces[child].parent() == Some(id));
        // Lights come last, since they can be masked.
        let others = children
            .clone()
            .filter(|&child| surface.lights != Some(SurfaceId(child)));
        for child in others.chain(surface.lights.map(|lights| lights.0)) {
            self.notes.drawn[child] = self.child(SurfaceId(child), &surface);
        }
        match start {
            Start::Keep(texture) => self.begin_pass(surface, Some(texture), None),
            Start::Clear(color) => {
                let onto = self.onto(surface, ends_on, self.count_effects(id));
                self.begin_pass(surface, onto, Some(color));
            }
        }
        self.counts = list.shows_overdraw && id == SurfaceId::SCREEN;
        self.layers(id, ends_on);
        if self.counts
            && let Some(lights) = surface.lights
            && self.notes.drawn[lights.0].is_some()
        {
            self.layers(lights, ends_on);
        }
        self.counts = false;
        for child in children {
            if let Some(texture) = self.notes.drawn[child].take() {
                self.caches.give_back(&texture);
            }
        }
        self.present_picture()
    }

    fn child(&mut self, id: SurfaceId, parent: &Surface) -> Option<Texture> {
        let mut surface = *self.list.surface(id);
        if let Role::Lights(_) = surface.role {
            // With no `lighting`, nothing would read them.
            surface.clear?;
            surface.area = parent.area;
        }
        let start = Start::Clear(surface.clear.unwrap_or(Color::CLEAR));
        self.surface(id, surface, start, Destination::Scratch)
    }

    fn count_effects(&self, id: SurfaceId) -> usize {
        let commands = self.list.layers_on(id).flat_map(|layer| &layer.commands);
        commands
            .filter(|placed| matches!(placed.command, Command::Effect(_)))
            .count()
    }

    /// Each effect ends a pass, and only the last pass can go straight to the output.
    fn onto(
        &mut self,
        surface: Surface,
        ends_on: Destination,
        effects_to_come: usize,
    ) -> Option<Texture> {
        if ends_on == Destination::Output && effects_to_come == 0 {
            return None;
        }
        Some(self.scratch(surface.texels()))
    }

    fn scratch(&mut self, size: UVec2) -> Texture {
        self.caches.take_scratch(self.device, size, FORMAT)
    }

    fn begin_pass(&mut self, surface: Surface, onto: Option<Texture>, clear: Option<Color>) {
        self.surface = surface;
        self.open_look = None;
        self.plan.passes.push(Pass {
            onto,
            clear,
            first_call: self.plan.calls.len(),
            role: name_of(surface.role),
            area: surface.texels().as_vec2().element_product(),
        });
    }

    /// What the present pass draws into, unless that is the output.
    fn present_picture(&self) -> Option<Texture> {
        self.plan.passes.last()?.onto.clone()
    }

    /// Draws a surface's layers, from the present pass on.
    fn layers(&mut self, id: SurfaceId, ends_on: Destination) {
        let list = self.list;
        let mut effects_to_come = self.count_effects(id);
        for layer in list.layers_on(id) {
            let mut drawn = 0;
            for placed in &layer.commands {
                self.instances(layer, drawn..placed.instances_before);
                drawn = placed.instances_before;
                let look = &list.states[placed.state as usize].look;
                match &placed.command {
                    Command::Tiles(tiles) => self.tiles(tiles, tiles.to_pixels, tiles.tint, look),
                    Command::Raw(draw) => self.raw(draw.as_ref(), look),
                    Command::Lighting(ambient) => self.lighting(*ambient, look),
                    Command::Effect(_) if self.counts => self.count_effect(look),
                    Command::Effect(effect) => {
                        effects_to_come -= 1;
                        let onto = self.onto(self.surface, ends_on, effects_to_come);
                        self.effect(effect, look, onto);
                    }
                }
            }
            self.instances(layer, drawn..layer.instances.len());
        }
    }
}
