//! The draw list: what a frame draws, as plain data that needs no GPU.

use crate::{
    base::{color::Color, grid::Grid},
    draw::{Shader, Tile, atlas::Region},
};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec2};
use std::any::Any;

/// One sprite, shape or glyph, as `sprite.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub center: Vec2,
    /// Negative where flipped.
    pub half: Vec2,
    pub texels: [u16; 4],
    pub color: Color,
    /// The angle in the low 16 bits, and the fields below.
    pub bits: u32,
}

impl Instance {
    pub const PAGE_SHIFT: u32 = 16;
    const MAX_PAGE: u32 = 0xff;
    pub const FLASH_SHIFT: u32 = 24;
    pub const MAX_FLASH: u32 = 31;
    pub const ADDITIVE: u32 = 1 << 29;
    pub const SMOOTH_RING: u32 = 1 << 30;
    pub const HARD_RING: u32 = 2 << 30;
    pub const GLOW: u32 = 3 << 30;

    #[inline(always)]
    pub fn page(&self) -> u8 {
        (self.bits >> Self::PAGE_SHIFT) as u8
    }

    #[inline(always)]
    pub fn show(&mut self, region: Region) {
        self.texels = region.texels;
        self.set_field(Self::PAGE_SHIFT, Self::MAX_PAGE, region.page.into());
    }

    /// Replaces one field of `bits`, which is at most `max`.
    #[inline(always)]
    pub fn set_field(&mut self, shift: u32, max: u32, value: u32) {
        self.bits = (self.bits & !(max << shift)) | (value << shift);
    }
}

/// What is drawn onto, in the order of drawing. Render targets come first, by their sprite's id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Surface(pub u32);

impl Surface {
    pub const LIGHTS: Self = Self(u32::MAX - 2);
    pub const SCREEN: Self = Self(u32::MAX - 1);
    /// The window itself, above the enlarged screen.
    pub const OVERLAY: Self = Self(u32::MAX);

    pub fn is_target(self) -> bool {
        self < Self::LIGHTS
    }
}

/// A surface and a layer in one number, so that a sprite pays one comparison for both.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LayerKey(u64);

impl LayerKey {
    /// Flipping it makes layers below 0 sort before the others.
    const SIGN: u32 = 1 << 31;

    #[inline]
    pub fn new(surface: Surface, layer: i32) -> Self {
        let ordered_layer = layer.cast_unsigned() ^ Self::SIGN;
        Self((u64::from(surface.0) << 32) | u64::from(ordered_layer))
    }

    #[inline]
    pub fn surface(self) -> Surface {
        Surface((self.0 >> 32) as u32)
    }

    #[inline]
    pub fn layer(self) -> i32 {
        (self.0 as u32 ^ Self::SIGN).cast_signed()
    }

    #[inline]
    pub fn on(self, layer: i32) -> Self {
        Self::new(self.surface(), layer)
    }
}

pub(crate) struct TileDraw {
    pub grid: Grid<Tile>,
    /// Where cell (0, 0) starts, and a cell's size, in the surface's pixels.
    pub origin: DVec2,
    pub cell: DVec2,
    pub tint: Color,
}

/// Something between two runs of instances.
pub(crate) enum Command {
    Tiles(TileDraw),
    /// Makes a render target blank, even if nothing else is drawn into it.
    Begin,
    Lighting,
    Effect(Shader, [f32; 12]),
    /// A game's own GPU code, of a type that only the renderer knows.
    Raw(Box<dyn Any>),
}

/// A command, and its place among its layer's instances.
pub(crate) struct PlacedCommand {
    pub instances_before: usize,
    pub command: Command,
}

#[derive(Default)]
pub(crate) struct Layer {
    pub key: LayerKey,
    pub instances: Vec<Instance>,
    /// Empty until a depth is given. Instances past its end have depth 0.
    pub depths: Vec<f32>,
    pub commands: Vec<PlacedCommand>,
}

impl Layer {
    fn set_last_depth(&mut self, depth: f32) {
        if self.depths.len() + 1 != self.instances.len() {
            self.depths.resize(self.instances.len() - 1, 0.0);
        }
        self.depths.push(depth);
    }

    pub fn is_empty(&self) -> bool {
        self.instances.is_empty() && self.commands.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// The layer drawn to last. It lives here, so that a sprite costs one comparison and one push.
    active: Layer,
    /// The other layers, by key.
    pub layers: Vec<Layer>,
    spare: Vec<Layer>,
    pub clears: Vec<(Surface, Color)>,
    /// Whether the frame needs the shader that knows round shapes.
    pub has_round_shapes: bool,
    /// The screen's size in the game's pixels.
    pub size: UVec2,
    /// Whether the screen is drawn small and enlarged.
    pub is_logical: bool,

    /// Lent to each text, so that it allocates nothing.
    pub text: String,
}

impl DrawList {
    /// Empties the list, and keeps its memory.
    pub fn begin(&mut self) {
        self.park();
        self.spare
            .extend(self.layers.extract_if(.., |layer| layer.is_empty()));
        for layer in &mut self.layers {
            layer.instances.clear();
            layer.depths.clear();
            layer.commands.clear();
        }
        self.clears.clear();
        self.has_round_shapes = false;
    }

    /// Puts the active layer back among the others. No surface has the key that it leaves.
    pub fn park(&mut self) {
        let active = std::mem::take(&mut self.active);
        if let Ok(index) = self.find(active.key) {
            self.layers[index] = active;
        }
    }

    /// Where the layer with this key is, or else where it belongs.
    fn find(&self, key: LayerKey) -> Result<usize, usize> {
        self.layers.binary_search_by_key(&key, |layer| layer.key)
    }

    #[cold]
    fn activate(&mut self, key: LayerKey) {
        self.park();
        let index = match self.find(key) {
            Ok(index) => index,
            Err(index) => {
                let mut layer = self.spare.pop().unwrap_or_default();
                layer.key = key;
                self.layers.insert(index, layer);
                index
            }
        };
        // An empty layer with the same key holds its place.
        self.active = std::mem::take(&mut self.layers[index]);
        self.layers[index].key = key;
    }

    fn layer(&mut self, key: LayerKey) -> &mut Layer {
        if self.active.key != key {
            self.activate(key);
        }
        &mut self.active
    }

    /// Whether an instance can go on this layer with no switch and no growth.
    #[inline(always)]
    pub fn has_room(&self, key: LayerKey) -> bool {
        self.active.key == key && self.active.instances.len() != self.active.instances.capacity()
    }

    #[inline(always)]
    pub fn push_to_active(&mut self, depth: Option<f32>, instance: Instance) {
        self.active.instances.push(instance);
        if let Some(depth) = depth {
            self.active.set_last_depth(depth);
        }
    }

    pub fn push(&mut self, key: LayerKey, depth: Option<f32>, instance: Instance) {
        self.layer(key);
        self.push_to_active(depth, instance);
    }

    pub fn command(&mut self, key: LayerKey, command: Command) {
        let layer = self.layer(key);
        layer.commands.push(PlacedCommand {
            instances_before: layer.instances.len(),
            command,
        });
    }

    /// Leaves only what is drawn into render targets, on a screen of one pixel. False if there is nothing.
    pub fn keep_only_targets(&mut self) -> bool {
        self.park();
        self.layers.retain(|layer| layer.key.surface().is_target());
        self.clears.retain(|(surface, _)| surface.is_target());
        self.size = UVec2::ONE;
        self.layers.iter().any(|layer| !layer.is_empty())
    }

    pub fn clear_color(&self, surface: Surface) -> Option<Color> {
        self.clears
            .iter()
            .rfind(|(cleared, _)| *cleared == surface)
            .map(|(_, color)| *color)
    }
}
