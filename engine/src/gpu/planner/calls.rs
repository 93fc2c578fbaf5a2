//! Puts single calls together.

use super::{
    Planner,
    splits::{self, Traits},
};
use crate::{
    base::{color::Color, geometry::Area},
    draw::{Filter, canvas::state::Look, shading::Bound},
    gpu::{
        bindings::Reads,
        plan::{Call, DrawCall, Uniform, Work},
        program::{Kind, Program},
        raw::RawDraw,
        texture::Texture,
    },
};
use bytemuck::Zeroable;
use glam::Affine2;
use std::{any::Any, ops::Range};

/// A draw call in the making.
pub(super) struct Draft {
    pub program: Program,
    pub filter: Filter,
    pub uniform: Uniform,
    /// The shader's own.
    params: Option<Uniform>,
    pub reads: Reads,
    pub quads: Range<u32>,
    /// In the surface's pixels.
    pub clip: Area,
    /// How many it shades, if not all of the clip.
    pub pixels: Option<f32>,
}

impl Draft {
    /// Has the GPU place and tint its quads.
    pub fn transform(&mut self, to_pixels: Affine2, tint: Color) {
        self.program.switches.in_batch = true;
        self.uniform.across = to_pixels.matrix2.x_axis;
        self.uniform.down = to_pixels.matrix2.y_axis;
        self.uniform.offset = to_pixels.translation;
        self.uniform.tint = tint.into();
    }

    /// Has sprites read from this texture.
    pub fn sample_from(&mut self, texture: &Texture) {
        self.uniform.texel_size = texture.size().as_vec2().recip();
        self.uniform.last_level = (texture.levels() - 1) as f32;
    }
}

impl Planner<'_> {
    /// One quad in the present pass.
    pub(super) fn draft(&self, kind: Kind) -> Draft {
        let area = self.surface.area;
        Draft {
            program: Program::new(kind),
            filter: self.resources.art.filter,
            uniform: Uniform {
                target_size: area.size().as_vec2(),
                origin: area.min.as_vec2(),
                surface_size: self.surface.size,
                density: self.surface.density,
                ..Uniform::zeroed()
            },
            params: None,
            reads: Reads::default(),
            quads: 0..1,
            clip: area,
            pixels: None,
        }
    }

    /// The same with a look's clip, mask, filter and blend. None if nothing of it would show.
    pub(super) fn draft_with(&self, kind: Kind, look: &Look) -> Option<Draft> {
        let mut draft = self.draft(kind);
        draft.clip = draft.clip.intersection(look.clip.unwrap_or(Area::ALL));
        draft.filter = look.filter;
        if !matches!(kind, Kind::Effect | Kind::Lighting) {
            draft.program.blend = look.blend;
            draft.program.switches.smooth = look.filter == Filter::Linear;
        }
        if let Some(mask) = look.mask {
            draft.reads.mask = Some(self.notes.drawn[mask.0].clone()?);
            draft.uniform.mask_origin = self.list.surface(mask).area.min.as_vec2();
            draft.program.switches.masked = true;
        }
        (!draft.clip.is_empty()).then_some(draft)
    }

    /// Gives a call a shader with its parameters.
    pub(super) fn shade(&mut self, draft: &mut Draft, bound: &Bound) {
        draft.program.shader = Some(bound.shader);
        draft.uniform.values = bound.numbers;
        draft.uniform.margin = bound.margin;
        let source = self.resources.shaders.loaded(bound.shader);
        if source.is_some_and(|source| !source.slots.is_empty()) {
            let mut params = Uniform::zeroed();
            let words: &[u8] = bytemuck::cast_slice(&bound.words);
            bytemuck::bytes_of_mut(&mut params)[..words.len()].copy_from_slice(words);
            draft.params = Some(params);
        }
        for (extra, sprite) in draft.reads.extras.iter_mut().zip(bound.textures) {
            if let Some(sprite) = sprite {
                *extra = self.texture_of(sprite.id);
                if self.resources.atlas.image(sprite.id).is_none() {
                    let (name, _) = self.resources.shaders.name_and_text(bound.shader);
                    self.list
                        .messages
                        .say(format_args!("{name}: one of its textures has been freed"));
                }
            }
        }
    }

    pub(super) fn draw(&mut self, mut draft: Draft) {
        draft.program.counts = self.counts;
        let traits = Traits::of(&draft);
        let before = self.notes.latest_call.as_ref();
        let reason = before.map_or(splits::AFTER_RAW, |before| traits.reason_after(before));
        self.notes.latest_call = Some(traits);
        let whole_clip = draft.clip.size().as_vec2().element_product();

        let first = self.plan.uniforms.len();
        self.plan.uniforms.push(draft.uniform);
        self.plan.uniforms.extend(draft.params);
        let call = DrawCall {
            program: draft.program,
            filter: draft.filter,
            uniforms: [first, self.plan.uniforms.len() - 1],
            reads: self.bindings.for_call(draft.reads),
            quads: draft.quads,
        };
        let pixels = draft.pixels.unwrap_or(whole_clip);
        self.call(Work::Draw(call), draft.clip, reason, pixels);
    }

    fn call(&mut self, work: Work, clip: Area, reason: &'static str, mut pixels: f32) {
        self.open_look = None;
        let area = self.surface.area;
        let clip = clip.intersection(area);
        let pass = self.plan.passes.last();
        let is_first = pass.is_none_or(|pass| pass.first_call == self.plan.calls.len());
        if !clip.is_empty() {
            let mut clip = Area::at(clip.min - area.min, clip.size());
            if self.surface.is_coarse {
                // Nothing on it has a clip of its own.
                clip.max = self.surface.texels().as_ivec2();
                pixels /= 4.0;
            }
            self.plan.calls.push(Call {
                work,
                clip,
                reason: if is_first { splits::FIRST } else { reason },
                pixels,
            });
        }
    }

    pub(super) fn raw(&mut self, draw: &dyn Any, look: &Look) {
        if !self.counts
            && let Some(draw) = draw.downcast_ref::<RawDraw>()
        {
            let clip = look.clip.unwrap_or(Area::ALL);
            self.notes.latest_call = None;
            self.call(Work::Raw(draw.clone()), clip, splits::ALONE, 0.0);
        }
    }

    /// For the heat map, an effect is one more layer over its clip.
    pub(super) fn count_effect(&mut self, look: &Look) {
        if let Some(draft) = self.draft_with(Kind::Lighting, look) {
            self.draw(draft);
        }
    }

    pub(super) fn lighting(&mut self, ambient: Color, look: &Look) {
        if let Some(lights) = self.surface.lights
            && let Some(mut draft) = self.draft_with(Kind::Lighting, look)
        {
            draft.reads.picture = self.notes.drawn[lights.0].clone();
            draft.program.switches.smooth = self.list.surface(lights).is_coarse;
            draft.uniform.tint = ambient.into();
            self.draw(draft);
        }
    }
}
