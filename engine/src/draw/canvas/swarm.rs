//! Particles that the GPU works out from a recipe.

use super::{
    Canvas,
    instance::{Instance, Texel},
    state::Source,
    view::zoom_of,
};
use crate::draw::{Sheet, atlas::Region};
use bytemuck::Zeroable;
use glam::Affine2;

pub(crate) struct PlacedSwarm {
    /// Where its recipe starts in the list's data. Each frame's picture follows that.
    pub recipe: u32,
    pub count: u32,
    pub to_pixels: Affine2,
    /// About how many it shades.
    pub pixels: f32,
}

impl Canvas<'_> {
    /// Not in a batch, whose pictures can move, nor with pictures that lie outside the atlas.
    pub(crate) fn can_swarm(&self, sheet: Sheet) -> bool {
        let region_of = |frame| self.resources.atlas.region(sheet.frame(frame).id);
        !self.is_in_batch()
            && (0..sheet.count()).all(|frame| region_of(frame).page != Region::OWN_TEXTURE)
    }

    pub(crate) fn swarm(
        &mut self,
        recipe: &[Texel],
        sheet: Sheet,
        is_additive: bool,
        count: u32,
        area_of_each: f32,
    ) {
        let to_pixels = self.to_pixels();
        let list = &mut *self.list;
        let source = Source::Swarm(list.swarms.len());
        list.swarms.push(PlacedSwarm {
            recipe: list.data.len() as u32,
            count,
            to_pixels,
            pixels: count as f32 * area_of_each * zoom_of(&to_pixels).powi(2),
        });
        list.data.extend_from_slice(recipe);
        for frame in 0..sheet.count() {
            let mut instance = Instance::of(self.resources.atlas.region(sheet.frame(frame).id));
            if is_additive {
                instance.make_additive();
            }
            let [_, all_but_its_place]: [Texel; 2] = bytemuck::cast(instance);
            list.data.push(all_but_its_place);
        }
        let key = list.with_look(self.key, |look| look.source = source);
        list.push(key, None, Instance::zeroed());
    }
}
