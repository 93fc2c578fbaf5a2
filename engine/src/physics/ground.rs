//! The terrain's colliders, which follow its layers chunk by chunk.

use super::{Physics, body::groups};
use crate::{
    assets::Tile,
    geometry::Area,
    grid::{CHUNK, Grid},
    terrain::{Material, Terrain},
};
use glam::{IVec2, Vec2};
use rapier2d::prelude::{self as rapier, ColliderBuilder, ColliderHandle, PhysicsWorld};
use std::collections::BTreeMap;

/// A one-way platform's share of its cell's height.
const PLATFORM_THICKNESS: f32 = 0.3;

#[derive(Default)]
struct Chunk {
    /// Its full cells. Voxels have no inner edges for a body to catch on.
    voxels: Option<ColliderHandle>,
    full_cells: usize,
    /// Its platforms and shaped tiles.
    others: Vec<ColliderHandle>,
}

#[derive(Default)]
pub(super) struct Ground {
    /// The layers as the colliders have them.
    seen: Vec<(Grid<Tile>, Material)>,
    /// A cell's size in rapier's units.
    cell: Vec2,
    chunks: BTreeMap<(i32, i32), Chunk>,
}

fn chunk_key(cell: IVec2) -> (i32, i32) {
    cell.div_euclid(IVec2::splat(CHUNK)).into()
}

fn insert(world: &mut PhysicsWorld, collider: ColliderBuilder) -> ColliderHandle {
    world.insert_collider(collider.collision_groups(groups(Physics::TERRAIN_LAYER, u32::MAX)).friction(0.6), None)
}

fn is_full(terrain: &Terrain, cell: IVec2) -> bool {
    let (material, tile) = terrain.top(cell);
    material.blocks() && terrain.shapes(cell, tile).len() == 0
}

impl Ground {
    pub fn follow(&mut self, world: &mut PhysicsWorld, terrain: Option<&Terrain>, unit: f32) {
        let grids = || terrain.into_iter().flat_map(Terrain::grids);
        let cell = terrain.map_or(Vec2::ZERO, |terrain| terrain.cell_size() / unit);
        if cell != self.cell
            || !grids().map(|(_, material)| material).eq(self.seen.iter().map(|(_, material)| *material))
        {
            for chunk in std::mem::take(&mut self.chunks).into_values() {
                chunk.voxels.into_iter().chain(chunk.others).for_each(|collider| drop(world.remove_collider(collider)));
            }
            (self.cell, self.seen) = (cell, grids().map(|(_, material)| (Grid::default(), material)).collect());
        }
        let mut changes = BTreeMap::<_, Area>::new();
        for ((grid, _), (seen, _)) in grids().zip(&mut self.seen) {
            grid.changes_since(seen, |area| {
                let known = changes.entry(chunk_key(area.min)).or_default();
                *known = known.union(area);
            });
            seen.clone_from(grid);
        }
        for (terrain, area) in terrain.into_iter().cycle().zip(changes.into_values()) {
            self.update_voxels(world, terrain, area);
            self.update_others(world, terrain, area, unit);
        }
    }

    fn update_voxels(&mut self, world: &mut PhysicsWorld, terrain: &Terrain, area: Area) {
        let key = chunk_key(area.min);
        let chunk = self.chunks.entry(key).or_default();
        let old = chunk.voxels.and_then(|handle| world.colliders.get(handle)?.shape().as_voxels());
        let was_full = |cell| old.and_then(|voxels| voxels.voxel_state(cell)).is_some_and(|state| !state.is_empty());
        let changed: Vec<_> = area.cells().filter(|&cell| is_full(terrain, cell) != was_full(cell)).collect();
        if changed.is_empty() {
            return;
        }
        let handle = match chunk.voxels {
            // Editing the shape wakes whatever sleeps on it.
            Some(handle) => {
                if let Some(voxels) = world.colliders[handle].shape_mut().as_voxels_mut() {
                    for &cell in &changed {
                        let full = is_full(terrain, cell);
                        voxels.set_voxel(cell, full);
                        chunk.full_cells = if full { chunk.full_cells + 1 } else { chunk.full_cells - 1 };
                    }
                }
                handle
            }
            None => {
                chunk.full_cells = changed.len();
                *chunk.voxels.insert(insert(world, ColliderBuilder::voxels(self.cell, &changed)))
            }
        };
        let emptied = chunk.voxels.take_if(|_| chunk.full_cells == 0);

        // The chunk next door must know about a border cell, or the border would be an edge.
        for cell in changed {
            let beside = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| chunk_key(cell + step));
            for neighbour in
                beside.iter().filter(|other| **other != key).filter_map(|other| self.chunks.get(other)?.voxels)
            {
                if let (Some(ours), Some(theirs)) = world.colliders.get_pair_mut(handle, neighbour)
                    && let (Some(ours), Some(theirs)) =
                        (ours.shape_mut().as_voxels_mut(), theirs.shape_mut().as_voxels_mut())
                {
                    ours.propagate_voxel_change(theirs, cell, IVec2::ZERO);
                }
            }
        }
        // Rapier can't hold a shape with no voxel.
        emptied.and_then(|handle| world.remove_collider(handle));
    }

    fn update_others(&mut self, world: &mut PhysicsWorld, terrain: &Terrain, area: Area, unit: f32) {
        let key = chunk_key(area.min);
        let others = &mut self.chunks.entry(key).or_default().others;
        let can_have_any =
            terrain.map().tiles.has_shapes || terrain.grids().any(|(_, material)| material == Material::OneWay);
        let is_other = |cell| terrain.material(cell) != Material::Empty && !is_full(terrain, cell);
        if others.is_empty() && !(can_have_any && area.cells().any(is_other)) {
            return;
        }
        others.drain(..).for_each(|collider| drop(world.remove_collider(collider)));
        let whole = Area::at(IVec2::from(key) * CHUNK, IVec2::splat(CHUNK));
        let is_platform = |cell| whole.contains(cell) && terrain.material(cell) == Material::OneWay;
        for cell in whole.cells() {
            let (material, tile) = terrain.top(cell);
            if material.blocks() {
                let outlines = terrain.shapes(cell, tile).map(|points| points.map(|point| point / unit).collect());
                others.extend(outlines.map(|points| insert(world, polygon(points))));
            } else if material == Material::OneWay && !is_platform(cell - IVec2::X) {
                let length = (0..).take_while(|&step| is_platform(cell + IVec2::X * step)).count();
                let half = Vec2::new(length as f32, PLATFORM_THICKNESS) * self.cell / 2.0;
                let platform = ColliderBuilder::cuboid(half.x, half.y).translation(cell.as_vec2() * self.cell + half);
                others.push(insert(world, platform.active_hooks(rapier::ActiveHooks::FILTER_CONTACT_PAIRS)));
            }
        }
    }
}

/// A solid collider for any simple polygon, or else its bare outline.
fn polygon(mut points: Vec<Vec2>) -> ColliderBuilder {
    let from_first: Vec<_> = points.iter().map(|point| point - points[0]).collect();
    if from_first.windows(2).map(|pair| pair[0].perp_dot(pair[1])).sum::<f32>() < 0.0 {
        points.reverse();
    }
    let Some(mesh) = (points.len() > 2).then(|| rapier::TriMesh::from_polygon(points.clone())).flatten() else {
        points.push(points[0]);
        return ColliderBuilder::polyline(points, None);
    };
    let triangles = mesh.triangles().map(|triangle| (rapier::Pose::IDENTITY, rapier::SharedShape::new(triangle)));
    ColliderBuilder::compound(triangles.collect())
}
