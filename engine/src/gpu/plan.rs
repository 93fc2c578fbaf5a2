//! Turns a draw list into passes and draw calls.

use super::{
    atlas::Unpainted,
    caches::{Caches, TilePageKey},
    device::Device,
    pipelines::{Pipelines, Program, Uniform},
    raw::RawDraw,
};
use crate::{
    base::{
        color::Color,
        geometry::{Area, Rect},
        grid::PAGE,
        profiler::FrameStats,
    },
    draw::{
        Shader,
        atlas::{Atlas, Piece},
        canvas::list::{Command, DrawList, Layer, Surface, TileDraw},
    },
};
use glam::{DVec2, IVec2, UVec2, UVec3, Vec2};
use std::ops::Range;

/// Tiles round to whole pixels as sprites do. Moving them this far keeps samples off texel borders.
const TILE_NUDGE: f64 = 1.0 / 512.0;

/// Where a pass draws.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Onto {
    Output,
    Scratch(usize),
}

/// What a draw call reads beside the atlas.
#[derive(Clone, Copy)]
pub(crate) enum Reads {
    Instances,
    TilePage(usize),
    Scratch(usize),
}

pub(crate) struct DrawCall {
    pub program: Program,
    /// An index into the plan's uniforms.
    pub uniform: usize,
    pub reads: Reads,
    pub instances: Range<u32>,
    pub clip: Option<Area>,
}

pub(crate) enum Call {
    Draw(DrawCall),
    Raw(RawDraw),
}

pub(crate) struct Pass {
    pub onto: Onto,
    pub size: UVec2,
    pub clear: Color,
    /// Its calls start here and end where the next pass's start.
    pub first_call: usize,
    /// Where in the atlas its picture goes afterwards.
    pub keep_at: Option<UVec3>,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub passes: Vec<Pass>,
    pub calls: Vec<Call>,
    pub uniforms: Vec<Uniform>,
}

impl Plan {
    /// The calls of the pass with this index.
    pub fn calls_of(&self, pass: usize) -> &[Call] {
        let first = self.passes[pass].first_call;
        match self.passes.get(pass + 1) {
            Some(next) => &self.calls[first..next.first_call],
            None => &self.calls[first..],
        }
    }
}

/// Where a logical screen goes in a window: as large as fits, in the middle, on whole pixels.
pub(crate) fn letterbox(screen: UVec2, window: UVec2) -> Rect {
    let screen = screen.as_vec2();
    let window = window.as_vec2();
    let scale = (window / screen).min_element();
    let size = (screen * scale).round().max(Vec2::ONE);
    Rect::at(((window - size) / 2.0).floor(), size)
}

/// Where a pass that is about to begin should draw.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Output,
    Scratch,
}

impl Destination {
    /// Each effect ends a pass, and only the last pass can go straight to where the picture ends.
    fn for_pass(self, effects_to_come: usize) -> Self {
        if effects_to_come == 0 {
            self
        } else {
            Self::Scratch
        }
    }
}

fn layers_on(list: &DrawList, surface: Surface) -> &[Layer] {
    let layers = &list.layers;
    let first = layers.partition_point(|layer| layer.key.surface() < surface);
    let end = layers.partition_point(|layer| layer.key.surface() <= surface);
    &layers[first..end]
}

fn count_effects(layers: &[Layer]) -> usize {
    let commands = layers.iter().flat_map(|layer| &layer.commands);
    commands
        .filter(|placed| matches!(placed.command, Command::Effect(..)))
        .count()
}

pub(crate) struct Planner<'a> {
    pub plan: &'a mut Plan,
    pub device: &'a Device,
    pub pipelines: &'a Pipelines,
    pub caches: &'a mut Caches,
    pub stats: &'a mut FrameStats,
    pub atlas_size: Vec2,
    pub list: &'a DrawList,
    /// How many tile layers have been met so far.
    pub tile_layers: usize,
    /// The scratch texture that holds the light map, once that is planned.
    pub lights: Option<usize>,
}

impl Planner<'_> {
    pub fn frame(mut self, atlas: &Atlas, to_generate: &[Unpainted], output: UVec2) {
        self.plan.passes.clear();
        self.plan.calls.clear();
        self.plan.uniforms.clear();
        self.generated_images(atlas, to_generate);
        self.render_targets(atlas);
        self.light_map();
        self.screen(output);
        // The overlay goes on in the pass that draws to the output.
        self.layers(layers_on(self.list, Surface::OVERLAY), Destination::Scratch);
    }

    fn generated_images(&mut self, atlas: &Atlas, to_generate: &[Unpainted]) {
        for unpainted in to_generate {
            let piece = &atlas.images[unpainted.image].pieces[0];
            let size = piece.source.size().as_uvec2();
            self.begin_pass(Destination::Scratch, size, Color::CLEAR);
            self.effect(unpainted.shader, [0.0; _], Destination::Scratch);
            self.keep_in_atlas(piece);
            self.stats.generated += 1;
        }
    }

    fn render_targets(&mut self, atlas: &Atlas) {
        let list = self.list;
        let on_same_surface = |a: &Layer, b: &Layer| a.key.surface() == b.key.surface();
        for layers in list.layers.chunk_by(on_same_surface) {
            let surface = layers[0].key.surface();
            if !surface.is_target() || layers.iter().all(Layer::is_empty) {
                continue;
            }
            let Surface(sprite) = surface;
            let image = atlas.cuts[sprite as usize].image;
            let piece = &atlas.images[image].pieces[0];
            let size = piece.source.size().as_uvec2();
            let clear = list.clear_color(surface).unwrap_or(Color::CLEAR);
            self.surface(layers, size, clear, Destination::Scratch);
            self.keep_in_atlas(piece);
        }
    }

    fn light_map(&mut self) {
        let layers = layers_on(self.list, Surface::LIGHTS);
        if let Some(ambient) = self.list.clear_color(Surface::LIGHTS) {
            self.surface(layers, self.list.size, ambient, Destination::Scratch);
            self.lights = self.scratch();
        } else {
            // Lights that aren't drawn are uploaded all the same, so later instances lie past them.
            for layer in layers {
                self.stats.sprites += layer.instances.len() as u32;
            }
        }
    }

    fn screen(&mut self, output: UVec2) {
        let list = self.list;
        let clear = list.clear_color(Surface::SCREEN).unwrap_or(Color::BLACK);
        let destination = if list.size == output {
            Destination::Output
        } else {
            Destination::Scratch
        };
        self.surface(
            layers_on(list, Surface::SCREEN),
            list.size,
            clear,
            destination,
        );
        if let Some(picture) = self.scratch() {
            self.upscale(picture, output);
        }
    }

    fn upscale(&mut self, picture: usize, output: UVec2) {
        self.begin_pass(Destination::Output, output, Color::BLACK);
        let place = letterbox(self.list.size, output);
        let size = self.list.size.as_vec2();
        let scale = place.size() / size;
        let uniform = self.uniform(&[place.min, scale, size]);
        self.plan.calls.push(Call::Draw(DrawCall {
            program: Program::Effect(Shader::UPSCALE),
            uniform,
            reads: Reads::Scratch(picture),
            instances: 0..1,
            clip: Some(Area::covering(place, Vec2::ONE)),
        }));
    }

    fn pass(&self) -> &Pass {
        &self.plan.passes[self.plan.passes.len() - 1]
    }

    /// The scratch texture that the present pass draws into, unless it draws to the output.
    fn scratch(&self) -> Option<usize> {
        match self.pass().onto {
            Onto::Scratch(index) => Some(index),
            Onto::Output => None,
        }
    }

    fn begin_pass(&mut self, destination: Destination, size: UVec2, clear: Color) {
        let onto = match destination {
            Destination::Output => Onto::Output,
            Destination::Scratch => {
                Onto::Scratch(self.caches.take_scratch(self.device, self.pipelines, size))
            }
        };
        self.plan.passes.push(Pass {
            onto,
            size,
            clear,
            first_call: self.plan.calls.len(),
            keep_at: None,
        });
    }

    /// Has the present pass's picture copied to this piece.
    fn keep_in_atlas(&mut self, piece: &Piece) {
        if let Some(index) = self.scratch() {
            self.caches.scratches[index].is_taken = false;
        }
        if let Some(pass) = self.plan.passes.last_mut() {
            pass.keep_at = Some(piece.corner.as_uvec2().extend(piece.page));
        }
    }

    /// Adds a uniform whose values start with these, and gives its index.
    fn uniform(&mut self, pairs: &[Vec2]) -> usize {
        let mut values = [0.0; 12];
        values[..pairs.len() * 2].copy_from_slice(bytemuck::cast_slice(pairs));
        self.plan.uniforms.push(Uniform {
            target_size: self.pass().size.as_vec2(),
            texel_size: self.atlas_size.recip(),
            values,
            padding: [0.0; _],
        });
        self.plan.uniforms.len() - 1
    }

    fn quad(&mut self, program: Program, reads: Reads, values: &[Vec2]) {
        let uniform = self.uniform(values);
        self.plan.calls.push(Call::Draw(DrawCall {
            program,
            uniform,
            reads,
            instances: 0..1,
            clip: None,
        }));
    }

    fn surface(&mut self, layers: &[Layer], size: UVec2, clear: Color, ends_on: Destination) {
        self.begin_pass(ends_on.for_pass(count_effects(layers)), size, clear);
        self.layers(layers, ends_on);
    }

    /// Draws layers, from the present pass on. The last effect among them draws to `ends_on`.
    fn layers(&mut self, layers: &[Layer], ends_on: Destination) {
        let mut effects_to_come = count_effects(layers);
        for layer in layers {
            let mut drawn = 0;
            for placed in &layer.commands {
                self.sprites(placed.instances_before - drawn);
                drawn = placed.instances_before;
                match &placed.command {
                    Command::Begin => {}
                    Command::Tiles(tiles) => self.tiles(tiles),
                    Command::Raw(draw) => {
                        if let Some(draw) = draw.downcast_ref::<RawDraw>() {
                            self.plan.calls.push(Call::Raw(draw.clone()));
                        }
                    }
                    Command::Lighting => {
                        if let Some(lights) = self.lights {
                            self.quad(
                                Program::Effect(Shader::LIGHTING),
                                Reads::Scratch(lights),
                                &[],
                            );
                        }
                    }
                    Command::Effect(shader, params) => {
                        effects_to_come -= 1;
                        self.effect(*shader, *params, ends_on.for_pass(effects_to_come));
                    }
                }
            }
            self.sprites(layer.instances.len() - drawn);
        }
    }

    /// Begins a pass that reads the present one's picture. The output can't be read.
    fn effect(&mut self, shader: Shader, params: [f32; 12], destination: Destination) {
        if let Some(source) = self.scratch() {
            self.begin_pass(destination, self.pass().size, Color::CLEAR);
            self.quad(
                Program::Effect(shader),
                Reads::Scratch(source),
                bytemuck::cast_slice(&params),
            );
            self.caches.scratches[source].is_taken = false;
        }
    }

    /// Draws the next instances, in the previous call if that drew instances too.
    fn sprites(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        let first = self.stats.sprites;
        self.stats.sprites += count as u32;
        let first_call = self.pass().first_call;
        if let Some(Call::Draw(previous)) = self.plan.calls[first_call..].last_mut()
            && matches!(previous.reads, Reads::Instances)
        {
            previous.instances.end = self.stats.sprites;
            return;
        }
        let program = if self.list.has_round_shapes {
            Program::AnyShape
        } else {
            Program::Textured
        };
        let uniform = self.uniform(&[]);
        self.plan.calls.push(Call::Draw(DrawCall {
            program,
            uniform,
            reads: Reads::Instances,
            instances: first..self.stats.sprites,
            clip: None,
        }));
    }

    /// Draws a quad for each page of the grid that can be seen.
    fn tiles(&mut self, tiles: &TileDraw) {
        let TileDraw {
            grid,
            origin,
            cell,
            tint,
        } = tiles;
        self.tile_layers += 1;
        if !(origin.is_finite() && cell.is_finite() && cell.min_element() > 0.0) {
            return;
        }
        let origin = origin + TILE_NUDGE;
        let screen = self.pass().size.as_dvec2();
        let seen = Area {
            min: (-origin / cell).floor().as_ivec2(),
            max: ((screen - origin) / cell).ceil().as_ivec2(),
        };
        let pixel_of = |at: IVec2| {
            let exact = origin + at.as_dvec2() * cell;
            exact.round().clamp(DVec2::ZERO, screen).as_vec2()
        };
        let shown = seen.intersection(grid.bounds());
        for (first_cell, page) in grid.pages(shown) {
            let part = Area::at(first_cell, IVec2::splat(PAGE)).intersection(shown);
            let min = pixel_of(part.min);
            let max = pixel_of(part.max);
            if !min.cmplt(max).all() {
                continue;
            }
            let key = TilePageKey {
                layer: self.tile_layers,
                first_cell,
            };
            let index = self.caches.tile_page(self.device, self.pipelines, key);
            self.stats.bytes_uploaded += self.caches.tile_pages[index].show(self.device, page);

            let page_start = (origin + first_cell.as_dvec2() * cell).as_vec2();
            let cells_per_pixel = cell.recip().as_vec2();
            let [r, g, b, a] = tint.premultiplied().into();
            let values = [
                min,
                max,
                page_start,
                cells_per_pixel,
                Vec2::new(r, g),
                Vec2::new(b, a),
            ];
            self.quad(Program::Tiles, Reads::TilePage(index), &values);
        }
    }
}
