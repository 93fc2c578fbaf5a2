//! Drawing that is recorded once, and stays on the GPU.

use super::{
    Canvas, Frame,
    instance::{Instance, Texel},
    layer::Command,
    list::{DrawList, Finisher},
    state::{Role, Source, Surface},
};
use crate::{
    base::{
        color::Color,
        error::{Error, Result},
        geometry::Area,
        messages::Messages,
    },
    draw::{
        Resources,
        atlas::{Atlas, Region},
    },
};
use bytemuck::Zeroable;
use glam::{Affine2, IVec2, Vec2};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What lies further than this from a batch's origin is left out: floats are too coarse there.
const REACH: i32 = 1 << 24;

/// Drawing that was recorded by [`Context::batch`](crate::Context::batch). Clones share it, and it
/// is freed with the last of them. The default is empty.
#[derive(Clone, Default)]
pub struct Batch {
    pub(crate) list: Rc<DrawList>,
}

/// What an instance of a batch shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shown {
    sprite: u32,
    /// Left, top, width and height, if it is cropped.
    part: Option<[u16; 4]>,
    has_own_texture: bool,
}

/// The pictures of a batch. They can move in the atlas, so its instances hold an index into these
/// in place of their texels.
#[derive(Default)]
pub(crate) struct Sources {
    shown: Vec<Shown>,
    indices: FxHashMap<Shown, u64>,
    /// Keeps the pictures of its letters.
    alive: Rc<()>,
}

impl Sources {
    pub(super) fn note(&mut self, atlas: &Atlas, sprite: u32, instance: &mut Instance) {
        if !instance.has_picture() {
            return;
        }
        let whole = atlas.region(sprite).texels;
        let [left, top, width, height] = instance.texels;
        let part = [
            left.wrapping_sub(whole[0]),
            top.wrapping_sub(whole[1]),
            width,
            height,
        ];
        let shown = Shown {
            sprite,
            part: (instance.texels != whole).then_some(part),
            has_own_texture: instance.page() == Region::OWN_TEXTURE,
        };
        let index = *self.indices.entry(shown).or_insert_with(|| {
            self.shown.push(shown);
            self.shown.len() as u64 - 1
        });
        instance.texels = bytemuck::cast(index);
    }
}

impl Shown {
    fn region(&self, atlas: &Atlas) -> Region {
        let whole = atlas.region(self.sprite);
        if (whole.page == Region::OWN_TEXTURE) != self.has_own_texture {
            return Region::default();
        }
        match self.part {
            Some(texels) => whole.part(Region { texels, ..whole }.area()),
            None => whole,
        }
    }
}

impl Batch {
    pub(crate) fn record(
        resources: &mut Resources,
        frame: &Frame,
        screen: Vec2,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<Self> {
        let mut list = DrawList::new(Messages::default());
        list.begin(Surface {
            area: Area::at(IVec2::splat(-REACH), IVec2::splat(2 * REACH)),
            ..Surface::new(Role::Screen, screen, 1.0)
        });
        let sources = list.sources.insert(Sources::default());
        resources.fonts.pictures.holder = Some(Rc::downgrade(&sources.alive));
        draw(&mut Canvas::new(&mut list, resources, frame));
        resources.fonts.pictures.holder = None;
        list.finish(&mut Finisher::default(), &resources.atlas);
        check(&list)?;
        Ok(Self {
            list: Rc::new(list),
        })
    }

    /// Where each of its pictures lies now.
    pub(crate) fn regions(&self, atlas: &Atlas) -> Vec<Region> {
        let shown = self.list.sources.iter().flat_map(|sources| &sources.shown);
        shown.map(|shown| shown.region(atlas)).collect()
    }

    /// What the GPU reads, when its pictures lie there.
    pub(crate) fn texels(&self, regions: &[Region]) -> Vec<Texel> {
        let mut texels = self.list.data.clone();
        for mut instance in self
            .list
            .layers
            .iter()
            .flat_map(|layer| &layer.instances)
            .copied()
        {
            if instance.has_picture() {
                let index: u64 = bytemuck::cast(instance.texels);
                instance.show(regions[index as usize]);
            }
            texels.extend(bytemuck::cast::<Instance, [Texel; 2]>(instance));
        }
        texels
    }
}

fn check(list: &DrawList) -> Result<()> {
    if let Some(message) = list.messages.take().first() {
        return Err(Error::at("a batch", message));
    }
    let mut commands = list.layers.iter().flat_map(|layer| &layer.commands);
    let is_plain = list.surfaces.len() == 1
        && list.surfaces[0].clear.is_none()
        && list.batches.is_empty()
        && list.display.is_none()
        && list.states.iter().all(|state| state.look.clip.is_none())
        && commands.all(|placed| matches!(placed.command, Command::Tiles(_)));
    if is_plain {
        return Ok(());
    }
    Err(Error::new(
        "a batch holds sprites, shapes, text and tiles; use clear, clips, masks, viewports, targets, \
        lights, effects and other batches on the canvas that draws it",
    ))
}

/// A batch in a frame.
pub(crate) struct PlacedBatch {
    pub batch: Batch,
    pub to_pixels: Affine2,
    pub tint: Color,
}

/// A batch about to be drawn. Chain options; it is drawn when the statement ends.
pub struct BatchDraw<'c> {
    canvas: Canvas<'c>,
    batch: &'c Batch,
    tint: Color,
    opacity: f32,
    depth: Option<f32>,
}

impl Canvas<'_> {
    /// Draws a batch in this canvas's units, at one place in the order. Whatever its size, that
    /// costs the CPU next to nothing.
    pub fn batch<'c>(&'c mut self, batch: &'c Batch) -> BatchDraw<'c> {
        BatchDraw {
            canvas: self.child(),
            batch,
            tint: Color::WHITE,
            opacity: 1.0,
            depth: None,
        }
    }
}

impl BatchDraw<'_> {
    /// Multiplies its colours, opacity included.
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.tint = color;
        self
    }

    /// Multiplies the opacity of each of its parts by a factor from 0 to 1.
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.opacity *= opacity;
        self
    }

    /// As [`Draw::layer`](crate::Draw::layer).
    pub fn layer(&mut self, layer: i32) -> &mut Self {
        self.canvas.key = self.canvas.key.on(layer);
        self
    }

    /// As [`Draw::depth`](crate::Draw::depth).
    pub fn depth(&mut self, depth: f32) -> &mut Self {
        self.depth = Some(depth);
        self
    }
}

impl Drop for BatchDraw<'_> {
    fn drop(&mut self) {
        let to_pixels = self.canvas.to_pixels();
        if self.batch.list.layers.is_empty() || !to_pixels.inverse().is_finite() {
            return;
        }
        let list = &mut *self.canvas.list;
        let source = Source::Batch(list.batches.len());
        list.batches.push(PlacedBatch {
            batch: self.batch.clone(),
            to_pixels,
            tint: self.tint.faded(self.opacity),
        });
        let key = list.with_look(self.canvas.key, |look| look.source = source);
        list.push(key, self.depth, Instance::zeroed());
    }
}
