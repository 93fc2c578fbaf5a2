//! Says why a draw call couldn't be a part of the one before it.

use super::calls::Draft;
use crate::{
    base::geometry::Area,
    draw::Filter,
    gpu::{
        program::{Kind, Program},
        texture::Texture,
    },
};

pub(super) const FIRST: &str = "the first of its pass";
pub(super) const ALONE: &str = "always its own call";
pub(super) const AFTER_RAW: &str = "after raw code";

/// What tells one call from the next.
pub(in crate::gpu) struct Traits {
    program: Program,
    filter: Filter,
    clip: Area,
    picture: Option<Texture>,
    mask: Option<Texture>,
}

impl Traits {
    pub(super) fn of(draft: &Draft) -> Self {
        Self {
            program: draft.program,
            filter: draft.filter,
            clip: draft.clip,
            picture: draft.reads.picture.clone(),
            mask: draft.reads.mask.clone(),
        }
    }

    /// If such a call shares nothing with its neighbours: its own reason, and that of the call after it.
    fn stands_alone(&self) -> Option<[&'static str; 2]> {
        match self.program.kind {
            Kind::Tiles => Some(["a page of a tile layer", "after a tile layer"]),
            Kind::Lighting => Some([ALONE, "after lighting"]),
            Kind::Effect => Some([ALONE, "after an effect"]),
            Kind::Records => Some(["lamps", "after lamps"]),
            _ if self.program.switches.is_swarm => {
                Some(["1,000 particles or more", "after those particles"])
            }
            _ if self.program.switches.in_batch => Some(["a batch", "after a batch"]),
            Kind::Sprites | Kind::Paint => None,
        }
    }

    pub(super) fn reason_after(&self, before: &Self) -> &'static str {
        if let Some([reason, _]) = self.stands_alone() {
            reason
        } else if let Some([_, reason]) = before.stands_alone() {
            reason
        } else if self.program.shader != before.program.shader {
            "a change of shader"
        } else if self.program.blend != before.program.blend {
            "a change of blend"
        } else if self.picture != before.picture {
            "a picture with its own texture"
        } else if self.mask != before.mask {
            "a change of mask"
        } else if self.clip != before.clip {
            "a change of clip"
        } else if self.filter != before.filter {
            "a change of filter"
        } else if self.program.shader.is_some() {
            "a change of the shader's parameters"
        } else {
            "something between them that is out of sight"
        }
    }
}
