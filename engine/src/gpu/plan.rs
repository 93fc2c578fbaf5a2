//! Turns a draw list into passes and draw calls.

use super::{
    FrameStats,
    caches::Caches,
    device::Device,
    pipelines::{Pipelines, Program, Uniform},
    raw::RawDraw,
};
use crate::{
    base::{
        color::Color,
        geometry::{Area, Rect},
        grid::PAGE,
    },
    draw::{
        Shader,
        atlas::{Atlas, Piece},
        canvas::list::{Command, DrawList, Layer, Surface, TileDraw},
    },
};
use glam::{DVec2, IVec2, UVec2, UVec3, Vec2};
use std::ops::Range;

/// Where a pass draws.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Onto {
    Output,
    Scratch(usize),
}

/// What a draw call reads beside the atlas.
#[derive(Clone, Copy)]
pub(crate) enum Reads {
    Nothing,
    TilePage(usize),
    Scratch(usize),
}

pub(crate) enum Call {
    Draw {
        program: Program,
        uniform: usize,
        reads: Reads,
        instances: Range<u32>,
        clip: Option<Area>,
    },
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

/// Where a logical screen goes in a window: as large as fits, in the middle, on whole pixels.
pub(crate) fn letterbox(screen: UVec2, window: UVec2) -> Rect {
    let (screen, window) = (screen.as_vec2(), window.as_vec2());
    let size = (screen * (window / screen).min_element())
        .round()
        .max(Vec2::ONE);
    Rect::at(((window - size) / 2.0).floor(), size)
}

pub(crate) struct Planner<'a> {
    pub plan: &'a mut Plan,
    pub device: &'a Device,
    pub pipelines: &'a Pipelines,
    pub caches: &'a mut Caches,
    pub stats: &'a mut FrameStats,
    pub atlas_size: Vec2,
    pub list: &'a DrawList,
    pub tile_layers: usize,
    pub lights: Option<usize>,
}

impl Planner<'_> {
    pub fn frame(
        mut self,
        atlas: &Atlas,
        to_generate: impl Iterator<Item = (usize, Shader)>,
        output: UVec2,
    ) {
        self.plan.passes.clear();
        self.plan.calls.clear();
        self.plan.uniforms.clear();
        for (image, shader) in to_generate {
            let piece = &atlas.images[image].pieces[0];
            let size = piece.source.size().as_uvec2();
            self.begin(false, size, Color::CLEAR);
            self.effect(shader, [0.0; 12], false);
            self.keep(piece);
            self.stats.generated += 1;
        }

        let list = self.list;
        let on = |surface| {
            let first = list
                .layers
                .partition_point(|layer| layer.key.surface() < surface);
            &list.layers[first
                ..list
                    .layers
                    .partition_point(|layer| layer.key.surface() <= surface)]
        };
        let clear = |surface, default| list.clear_color(surface).unwrap_or(default);
        let targets = list
            .layers
            .chunk_by(|a, b| a.key.surface() == b.key.surface());
        for layers in targets.filter(|layers| {
            layers[0].key.surface() < Surface::LIGHTS
                && layers.iter().any(|layer| !layer.is_empty())
        }) {
            let surface = layers[0].key.surface();
            let piece = &atlas.images[atlas.cuts[surface.0 as usize].image].pieces[0];
            self.surface(
                layers,
                piece.source.size().as_uvec2(),
                clear(surface, Color::CLEAR),
                false,
            );
            self.keep(piece);
        }
        match list.clear_color(Surface::LIGHTS) {
            Some(ambient) => {
                self.surface(on(Surface::LIGHTS), list.size, ambient, false);
                self.lights = self.scratch();
            }
            None => {
                self.stats.sprites += on(Surface::LIGHTS)
                    .iter()
                    .map(|layer| layer.instances.len() as u32)
                    .sum::<u32>()
            }
        }
        self.surface(
            on(Surface::SCREEN),
            list.size,
            clear(Surface::SCREEN, Color::BLACK),
            list.size == output,
        );
        if let Some(small) = self.scratch() {
            self.begin(true, output, Color::BLACK);
            let (place, size) = (letterbox(list.size, output), list.size.as_vec2());
            let uniform = self.uniform(&[place.min, place.size() / size, size]);
            let clip = Some(Area::covering(place, Vec2::ONE));
            let (program, reads) = (Program::Effect(Shader::UPSCALE), Reads::Scratch(small));
            self.plan.calls.push(Call::Draw {
                program,
                uniform,
                reads,
                instances: 0..1,
                clip,
            });
        }
        self.layers(on(Surface::OVERLAY), 0);
    }

    fn pass(&self) -> &Pass {
        &self.plan.passes[self.plan.passes.len() - 1]
    }

    /// The scratch texture that the present pass draws into, unless it draws to the output.
    fn scratch(&self) -> Option<usize> {
        if let Onto::Scratch(index) = self.pass().onto {
            Some(index)
        } else {
            None
        }
    }

    fn begin(&mut self, onto_output: bool, size: UVec2, clear: Color) {
        let onto = if onto_output {
            Onto::Output
        } else {
            Onto::Scratch(self.caches.take_scratch(self.device, self.pipelines, size))
        };
        self.plan.passes.push(Pass {
            onto,
            size,
            clear,
            first_call: self.plan.calls.len(),
            keep_at: None,
        });
    }

    fn keep(&mut self, piece: &Piece) {
        if let Some(index) = self.scratch() {
            self.caches.scratches[index].is_taken = false;
        }
        if let Some(pass) = self.plan.passes.last_mut() {
            pass.keep_at = Some(piece.corner.as_uvec2().extend(piece.page));
        }
    }

    fn uniform(&mut self, pairs: &[Vec2]) -> usize {
        let mut values = [0.0; 12];
        values[..pairs.len() * 2].copy_from_slice(bytemuck::cast_slice(pairs));
        let sizes = bytemuck::cast([self.pass().size.as_vec2(), self.atlas_size.recip()]);
        self.plan.uniforms.push(Uniform {
            sizes,
            values,
            padding: [0.0; _],
        });
        self.plan.uniforms.len() - 1
    }

    fn quad(&mut self, program: Program, reads: Reads, values: &[Vec2]) {
        let uniform = self.uniform(values);
        self.plan.calls.push(Call::Draw {
            program,
            uniform,
            reads,
            instances: 0..1,
            clip: None,
        });
    }

    /// Each effect ends a pass. Only the last pass can go straight to the output.
    fn surface(&mut self, layers: &[Layer], size: UVec2, clear: Color, ends_on_output: bool) {
        let commands = layers.iter().flat_map(|layer| &layer.commands);
        let effects = commands
            .filter(|(_, command)| matches!(command, Command::Effect(..)))
            .count();
        self.begin(ends_on_output && effects == 0, size, clear);
        self.layers(layers, if ends_on_output { effects } else { 0 });
    }

    fn layers(&mut self, layers: &[Layer], mut effects_before_output: usize) {
        for layer in layers {
            let mut drawn = 0;
            for (before, command) in &layer.commands {
                self.sprites(before - std::mem::replace(&mut drawn, *before));
                match command {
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
                        self.effect(*shader, *params, effects_before_output == 1);
                        effects_before_output = effects_before_output.saturating_sub(1);
                    }
                }
            }
            self.sprites(layer.instances.len() - drawn);
        }
    }

    fn effect(&mut self, shader: Shader, params: [f32; 12], onto_output: bool) {
        if let Some(source) = self.scratch() {
            self.begin(onto_output, self.pass().size, Color::CLEAR);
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
        let first = self.stats.sprites;
        self.stats.sprites += count as u32;
        let first_call = self.pass().first_call;
        match self.plan.calls[first_call..].last_mut() {
            _ if count == 0 => {}
            Some(Call::Draw {
                reads: Reads::Nothing,
                instances,
                ..
            }) => instances.end = self.stats.sprites,
            _ => {
                let program = if self.list.has_round_shapes {
                    Program::AnyShape
                } else {
                    Program::Textured
                };
                let (uniform, instances) = (self.uniform(&[]), first..self.stats.sprites);
                self.plan.calls.push(Call::Draw {
                    program,
                    uniform,
                    reads: Reads::Nothing,
                    instances,
                    clip: None,
                });
            }
        }
    }

    fn tiles(
        &mut self,
        TileDraw {
            grid,
            origin,
            cell,
            tint,
        }: &TileDraw,
    ) {
        self.tile_layers += 1;
        if !(origin.is_finite() && cell.is_finite() && cell.min_element() > 0.0) {
            return;
        }
        // Tiles round to whole pixels as sprites do. The nudge keeps samples off texel borders.
        let origin = origin + 1.0 / 512.0;
        let screen = self.pass().size.as_dvec2();
        let seen = Area {
            min: (-origin / cell).floor().as_ivec2(),
            max: ((screen - origin) / cell).ceil().as_ivec2(),
        };
        let pixel = |at: IVec2| {
            (origin + at.as_dvec2() * cell)
                .round()
                .clamp(DVec2::ZERO, screen)
                .as_vec2()
        };
        let shown = seen.intersection(grid.bounds());
        for (corner, page) in grid.pages(shown) {
            let part = Area::at(corner, IVec2::splat(PAGE)).intersection(shown);
            let (min, max) = (pixel(part.min), pixel(part.max));
            if min.cmplt(max).all() {
                let (index, sent) = self.caches.tile_page(
                    self.device,
                    self.pipelines,
                    (self.tile_layers, corner),
                    page,
                );
                self.stats.bytes_uploaded += sent;
                let start = (origin + corner.as_dvec2() * cell).as_vec2();
                let [red_green, blue_alpha] =
                    bytemuck::cast::<[f32; 4], _>(tint.premultiplied().into());
                self.quad(
                    Program::Tiles,
                    Reads::TilePage(index),
                    &[
                        min,
                        max,
                        start,
                        cell.recip().as_vec2(),
                        red_green,
                        blue_alpha,
                    ],
                );
            }
        }
    }
}
