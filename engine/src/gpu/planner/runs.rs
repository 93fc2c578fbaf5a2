//! Draws runs of instances: the frame's own, and those of batches.

use super::{Planner, calls::Draft};
use crate::{
    base::{color::Color, geometry::Area},
    draw::{
        Blend, Filter,
        atlas::Content,
        canvas::{
            batch::PlacedBatch,
            layer::{Command, Layer},
            list::DrawList,
            state::{Look, Role, Source, SurfaceId},
            swarm::PlacedSwarm,
        },
        shading::Bound,
    },
    gpu::{plan::Work, program::Kind, texture::Texture},
};
use glam::{Affine2, Vec2};
use std::ops::Range;

/// A list's instances on the GPU.
struct Records<'a> {
    list: &'a DrawList,
    texture: &'a Texture,
    /// For a batch: where it is drawn, and how.
    placed: Option<(&'a PlacedBatch, &'a Look)>,
}

fn quads_of(layer: &Layer, range: Range<usize>) -> Range<u32> {
    (layer.first + range.start) as u32..(layer.first + range.end) as u32
}

/// The look of a part of a batch that is itself drawn with another.
fn within(outer: &Look, inner: &Look, usual: Filter) -> Look {
    Look {
        clip: outer.clip,
        mask: outer.mask,
        blend: if inner.blend == Blend::Normal {
            outer.blend
        } else {
            inner.blend
        },
        filter: if inner.filter == usual {
            outer.filter
        } else {
            inner.filter
        },
        ..*inner
    }
}

impl Planner<'_> {
    pub(super) fn instances(&mut self, layer: &Layer, range: Range<usize>) {
        let list = self.list;
        let Some(texture) = self.data else { return };
        let records = Records {
            list,
            texture,
            placed: None,
        };
        for (state, range) in layer.runs_in(range) {
            let look = &list.states[state as usize].look;
            match look.source {
                Source::Batch(index) => self.batch(&list.batches[index], look),
                Source::Swarm(index) => self.swarm(&records, &list.swarms[index], look),
                _ => self.run(&records, look, layer, range),
            }
        }
    }

    fn swarm(&mut self, records: &Records, swarm: &PlacedSwarm, look: &Look) {
        let look = Look {
            source: Source::Atlas,
            ..*look
        };
        if let Some(mut draft) = self.draft_for(records, &look) {
            draft.transform(swarm.to_pixels, Color::WHITE);
            draft.program.switches.is_swarm = true;
            draft.program.switches.any_shape = false;
            draft.uniform.first_record = swarm.recipe;
            draft.quads = 0..swarm.count;
            draft.pixels = Some(swarm.pixels);
            self.draw(draft);
        }
    }

    fn batch(&mut self, placed: &PlacedBatch, outer: &Look) {
        let texture = match self
            .caches
            .batch(self.device, &placed.batch, &self.resources.atlas)
        {
            Ok((texture, sent)) => {
                self.stats.bytes_uploaded += sent;
                texture
            }
            Err(error) => return self.list.messages.say(error),
        };
        let list = &*placed.batch.list;
        let records = Records {
            list,
            texture: &texture,
            placed: Some((placed, outer)),
        };
        let usual = self.resources.art.filter;
        let look_of = |state: u32| within(outer, &list.states[state as usize].look, usual);
        let runs = |planner: &mut Self, layer: &Layer, range: Range<usize>| {
            for (state, range) in layer.runs_in(range) {
                planner.run(&records, &look_of(state), layer, range);
            }
        };
        self.open_look = None;
        for layer in &list.layers {
            let mut drawn = 0;
            for command in &layer.commands {
                runs(self, layer, drawn..command.instances_before);
                drawn = command.instances_before;
                if let Command::Tiles(tiles) = &command.command {
                    let to_pixels = placed.to_pixels.as_daffine2() * tiles.to_pixels;
                    let tint = tiles.tint.tinted(placed.tint);
                    self.tiles(tiles, to_pixels, tint, &look_of(command.state));
                }
            }
            runs(self, layer, drawn..layer.instances.len());
        }
        self.open_look = None;
    }

    /// Draws instances, in the previous call if that has the same look.
    fn run(&mut self, records: &Records, look: &Look, layer: &Layer, range: Range<usize>) {
        let quads = quads_of(layer, range.clone());
        let clip = self
            .surface
            .area
            .intersection(look.clip.unwrap_or(Area::ALL));
        let pixels = records.list.pixels_of(
            &layer.instances[range],
            look.source == Source::Lamps,
            records
                .placed
                .map_or(Affine2::IDENTITY, |(placed, _)| placed.to_pixels),
            clip.rect(Vec2::ONE),
            self.samples,
        );
        if self.open_look == Some(*look)
            && let Some(call) = self.plan.calls.last_mut()
            && let Work::Draw(previous) = &mut call.work
            && previous.quads.end == quads.start
        {
            previous.quads.end = quads.end;
            call.pixels += pixels;
        } else if let Some(mut draft) = self.draft_for(records, look) {
            draft.quads = quads;
            draft.pixels = Some(pixels);
            self.draw(draft);
            self.open_look = Some(*look);
        }
    }

    fn draft_for(&mut self, records: &Records, look: &Look) -> Option<Draft> {
        let list = records.list;
        let frame_list = self.list;
        let own_shading = look.shading.map(|index| &list.shadings[index]);
        let outer_shading = records.placed.and_then(|(_, outer)| outer.shading);
        let shading: Option<&Bound> =
            own_shading.or(outer_shading.map(|index| &frame_list.shadings[index]));
        let is_plain = look.source == Source::Atlas
            && look.filter == Filter::Nearest
            && look.mask.is_none()
            && shading.is_none()
            && !list.has_meshes;
        let kind = match look.source {
            Source::Lamps => Kind::Records,
            _ if is_plain => Kind::Sprites,
            _ => Kind::Paint,
        };

        let mut draft = self.draft_with(kind, look)?;
        draft.reads.numbers = Some(records.texture.clone());
        draft.uniform.first_record = list.data.len() as u32;
        let switches = &mut draft.program.switches;
        switches.always_covers =
            look.blend != Blend::Normal || matches!(self.surface.role, Role::Mask(_));
        switches.any_shape = list.has_round_shapes;
        switches.smooth_edges = self.resources.art.has_smooth_edges || switches.smooth;
        self.choose_picture(&mut draft, look.source)?;
        if let Some(bound) = shading {
            self.shade(&mut draft, bound);
        }
        if let Some((placed, _)) = records.placed {
            draft.transform(placed.to_pixels, placed.tint);
        }
        Some(draft)
    }

    /// None if the picture is gone.
    fn choose_picture(&mut self, draft: &mut Draft, source: Source) -> Option<()> {
        let (texture, texels_per_unit) = match source {
            Source::Atlas | Source::Lamps | Source::Batch(_) | Source::Swarm(_) => {
                draft.sample_from(&self.textures.pages);
                return Some(());
            }
            Source::Image(sprite) => {
                let image = self.resources.atlas.image(sprite)?;
                let texture = self.texture_of(sprite)?;
                let density = match image.content {
                    Content::ScreenTarget(_) => {
                        Vec2::splat(self.list.surface(SurfaceId::SCREEN).density)
                    }
                    _ => texture.size().as_vec2() / image.size.as_vec2(),
                };
                (texture, density)
            }
            Source::Viewport(id) => (self.notes.drawn[id.0].clone()?, Vec2::ONE),
        };
        draft.program.switches.own_texture = true;
        draft.sample_from(&texture);
        draft.uniform.texels_per_unit = texels_per_unit;
        draft.reads.picture = Some(texture);
        Some(())
    }
}
