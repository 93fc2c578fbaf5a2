//! The draw list: what a frame draws, as plain data that needs no GPU.

use super::{
    Blend,
    backdrops::BackdropCutter,
    batch::{PlacedBatch, Sources},
    instance::{Instance, MeshVertex, Texel},
    layer::{Command, Layer, LayerKey, PlacedCommand},
    sort::DepthSorter,
    state::{Key, Look, Role, State, Surface, SurfaceId},
    swarm::PlacedSwarm,
};
use crate::{
    base::{color::Color, geometry::Rect, grid::Grid, messages::Messages},
    draw::{Tile, atlas::Atlas, shading::Bound},
};
use glam::DAffine2;
use rustc_hash::FxHashMap;

/// The key that lights got last, and the key of the canvas that they came from.
#[derive(Default)]
pub(super) struct LightsKey {
    pub from: Key,
    pub to: Key,
}

/// The memory that finishing a list works in.
#[derive(Default)]
pub(crate) struct Finisher {
    sorter: DepthSorter,
    cutter: BackdropCutter,
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// The layer drawn to last. It lives here, so that a sprite costs one comparison and one push.
    active: Layer,
    /// The key that was drawn with last.
    active_key: Key,
    /// The same, unless its instances need more than a push.
    quick_key: Key,
    pub(super) lights_key: LightsKey,
    /// Where in `layers` that belongs.
    active_index: usize,
    /// All layers: those of the previous frame in order of their keys, and then the fresh ones.
    pub layers: Vec<Layer>,
    /// How many are fresh.
    fresh: usize,
    /// Where each of them is.
    indices: FxHashMap<LayerKey, usize>,
    spare: Vec<Layer>,
    /// For sorting, which would be slow if it moved whole layers about.
    order: Vec<(LayerKey, usize)>,
    unsorted: Vec<Layer>,
    pub surfaces: Vec<Surface>,
    pub states: Vec<State>,
    pub shadings: Vec<Bound>,
    pub batches: Vec<PlacedBatch>,
    pub swarms: Vec<PlacedSwarm>,
    /// What instances point to: the vertices of meshes, lamps with their edges, and the recipes of swarms.
    pub data: Vec<Texel>,
    /// Whether it has round shapes, and so needs more than the plainest shader.
    pub has_round_shapes: bool,
    pub has_meshes: bool,
    /// Where the screen goes in the window, in its pixels.
    pub place: Rect,
    /// A shader that puts it there, in place of the usual one.
    pub display: Option<Bound>,
    /// Whether the screen shows how often each pixel is drawn on, in place of the picture.
    pub shows_overdraw: bool,
    /// Only a batch keeps these.
    pub sources: Option<Sources>,
    pub messages: Messages,
}

/// Where a value is among the last few of a list, once it has been added if it wasn't.
fn index_among_recent<T: PartialEq>(list: &mut Vec<T>, value: T) -> usize {
    const REMEMBERED: usize = 8;
    let recent = list.len().saturating_sub(REMEMBERED);
    if let Some(index) = list[recent..].iter().rposition(|old| *old == value) {
        return recent + index;
    }
    list.push(value);
    list.len() - 1
}

impl DrawList {
    pub fn new(messages: Messages) -> Self {
        Self {
            messages,
            ..Self::default()
        }
    }

    /// Empties the list, and keeps its memory.
    pub fn begin(&mut self, screen: Surface) {
        self.put_in_order();
        for layer in &mut self.layers {
            layer.clear();
        }
        self.surfaces.clear();
        self.surfaces.push(screen);
        self.states.clear();
        self.lights_key = LightsKey::default();
        self.shadings.clear();
        self.batches.clear();
        self.swarms.clear();
        self.data.clear();
        self.has_round_shapes = false;
        self.has_meshes = false;
        self.display = None;
        self.shows_overdraw = false;
    }

    /// Leaves only the layers that were drawn on, in order of their keys.
    fn put_in_order(&mut self) {
        self.park();
        if self.fresh == 0 && !self.layers.iter().any(Layer::is_empty) {
            return;
        }
        self.fresh = 0;
        self.order.clear();
        std::mem::swap(&mut self.layers, &mut self.unsorted);
        for (index, layer) in self.unsorted.iter_mut().enumerate() {
            if layer.is_empty() {
                self.spare.push(std::mem::take(layer));
            } else {
                self.order.push((layer.key, index));
            }
        }
        self.order.sort_unstable_by_key(|&(key, _)| key);
        self.indices.clear();
        for &(key, index) in &self.order {
            self.indices.insert(key, self.layers.len());
            self.layers.push(std::mem::take(&mut self.unsorted[index]));
        }
        self.unsorted.clear();
    }

    /// Sorts the layers, leaves out what is hidden, and counts where each layer starts.
    pub fn finish(&mut self, finisher: &mut Finisher, atlas: &Atlas) {
        self.put_in_order();
        for layer in &mut self.layers {
            finisher.sorter.sort(layer);
        }
        finisher.cutter.cut(self, atlas);
        let mut first = 0;
        for layer in &mut self.layers {
            layer.first = first;
            first += layer.instances.len();
        }
    }

    /// How many instances a finished list has.
    pub fn instance_count(&self) -> usize {
        let last = self.layers.last();
        last.map_or(0, |layer| layer.first + layer.instances.len())
    }

    /// Puts the active layer back among the others.
    pub fn park(&mut self) {
        if self.active_key != Key::NONE {
            self.layers[self.active_index] = std::mem::take(&mut self.active);
        }
        self.active_key = Key::NONE;
        self.quick_key = Key::NONE;
    }

    /// Those that are in order, and the fresh ones.
    fn old_and_fresh(&self) -> (&[Layer], &[Layer]) {
        self.layers.split_at(self.layers.len() - self.fresh)
    }

    /// A surface's layers, once the active one is parked. In a finished list they are in order.
    pub fn layers_on(&self, surface: SurfaceId) -> impl Iterator<Item = &Layer> {
        let (old, fresh) = self.old_and_fresh();
        let first = old.partition_point(|layer| layer.key.surface < surface);
        let end = old.partition_point(|layer| layer.key.surface <= surface);
        let fresh = fresh
            .iter()
            .filter(move |layer| layer.key.surface == surface);
        old[first..end].iter().chain(fresh)
    }

    fn take_layer(&mut self, key: LayerKey) {
        self.park();
        let index = *self.indices.entry(key).or_insert_with(|| {
            let mut layer = self.spare.pop().unwrap_or_default();
            layer.key = key;
            self.layers.push(layer);
            self.fresh += 1;
            self.layers.len() - 1
        });
        self.active_index = index;
        // An empty layer with the same key holds its place.
        self.active = std::mem::take(&mut self.layers[index]);
        self.layers[index].key = key;
    }

    /// Makes the key's layer the active one, and the next instance the start of a run.
    #[cold]
    fn activate(&mut self, key: Key) {
        let state = self.state(key);
        let is_quick = state.warp.is_none() && self.sources.is_none();
        let layer = LayerKey {
            surface: state.surface,
            layer: key.layer(),
        };
        if self.active_key == Key::NONE || self.active.key != layer {
            self.take_layer(layer);
        }
        self.active
            .begin_run(self.active.instances.len(), key.state());
        self.active_key = key;
        self.quick_key = if is_quick { key } else { Key::NONE };
    }

    /// Whether an instance can go on the active layer as it is, with no growth.
    #[inline(always)]
    pub fn has_room(&self, key: Key) -> bool {
        self.quick_key == key && self.active.instances.len() != self.active.instances.capacity()
    }

    #[inline(always)]
    pub fn push_to_active(&mut self, depth: Option<f32>, instance: Instance) {
        self.active.instances.push(instance);
        if let Some(depth) = depth {
            self.active.set_last_depth(depth);
        }
    }

    /// The key's layer, which must be given an instance next.
    #[inline]
    pub(super) fn layer_for(&mut self, key: Key) -> &mut Layer {
        if self.active_key != key {
            self.activate(key);
        }
        &mut self.active
    }

    /// Adds an instance that is in its surface's pixels already.
    #[inline]
    pub fn push(&mut self, key: Key, depth: Option<f32>, instance: Instance) {
        self.layer_for(key);
        self.push_to_active(depth, instance);
    }

    /// The key's layer, for what begins no run: the next instance activates its own key.
    fn parked_layer(&mut self, key: Key) -> &mut Layer {
        self.take_layer(LayerKey {
            surface: self.state(key).surface,
            layer: key.layer(),
        });
        self.active_key = key;
        self.park();
        &mut self.layers[self.active_index]
    }

    pub fn command(&mut self, key: Key, command: Command) {
        let layer = self.parked_layer(key);
        layer.commands.push(PlacedCommand {
            instances_before: layer.instances.len(),
            state: key.state(),
            command,
        });
    }

    /// Lays a grid on the tile layers that were drawn just before it, if that gives the same picture.
    pub fn stack_tiles(
        &mut self,
        key: Key,
        grid: &Grid<Tile>,
        to_pixels: DAffine2,
        tint: Color,
    ) -> bool {
        let look = self.state(key).look;
        // A batch may yet be drawn with any blend or mask.
        if look.blend != Blend::Normal || look.mask.is_some() || self.sources.is_some() {
            return false;
        }
        let layer = self.parked_layer(key);
        if let Some(last) = layer.commands.last_mut()
            && last.instances_before == layer.instances.len()
            && last.state == key.state()
            && let Command::Tiles(tiles) = &mut last.command
        {
            return tiles.to_pixels == to_pixels && tiles.tint == tint && tiles.add(grid);
        }
        false
    }

    /// Adds vertices, and gives the first one's place in the data.
    #[inline]
    pub fn add_vertices(&mut self, vertices: &[MeshVertex]) -> u32 {
        self.has_meshes = true;
        let first = self.data.len() as u32;
        self.data.extend_from_slice(bytemuck::cast_slice(vertices));
        first
    }

    #[inline]
    pub fn state(&self, key: Key) -> &State {
        &self.states[key.state() as usize]
    }

    /// The key for a state. One that was made just now is used again, so that its run goes on.
    pub fn key_for(&mut self, state: State, layer: i32) -> Key {
        Key::new(index_among_recent(&mut self.states, state) as u32, layer)
    }

    /// The key that differs from this one in its look.
    pub fn with_look(&mut self, key: Key, change: impl FnOnce(&mut Look)) -> Key {
        let mut state = *self.state(key);
        change(&mut state.look);
        self.key_for(state, key.layer())
    }

    pub fn add_shading(&mut self, bound: Bound) -> usize {
        index_among_recent(&mut self.shadings, bound)
    }

    pub fn add_surface(&mut self, surface: Surface) -> SurfaceId {
        self.surfaces.push(surface);
        SurfaceId(self.surfaces.len() - 1)
    }

    pub fn surface(&self, id: SurfaceId) -> &Surface {
        &self.surfaces[id.0]
    }

    pub fn draws_into_targets(&self) -> bool {
        let is_target = |surface: &Surface| matches!(surface.role, Role::Target { .. });
        self.surfaces.iter().any(is_target)
    }
}
