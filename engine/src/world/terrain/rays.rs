//! Straight lines against terrain.

use super::Terrain;
use crate::{
    base::geometry::{Rect, crossing},
    draw::clockwise_edges,
    world::sight::field_of_view,
};
use glam::{IVec2, Vec2};
use std::ops::Range;

/// Where a ray meets [`Terrain`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerrainHit {
    /// The point on its surface.
    pub point: Vec2,
    /// The unit vector out of that surface. Zero for a ray that starts inside.
    pub normal: Vec2,
    /// The cell that it hit.
    pub cell: IVec2,
}

/// The part of a segment that lies in a rectangle, as shares of its length, and the side that it enters by.
fn passage([from, to]: [Vec2; 2], rect: Rect) -> Option<(Range<f32>, Vec2)> {
    let way = to - from;
    let mut enters = 0.0;
    let mut leaves = 1.0_f32;
    let mut normal = Vec2::ZERO;
    for (axis, unit) in Vec2::AXES.into_iter().enumerate() {
        if way[axis] == 0.0 {
            if from[axis] < rect.min[axis] || from[axis] >= rect.max[axis] {
                return None;
            }
            continue;
        }
        let [low, high] = [rect.min, rect.max].map(|side| (side[axis] - from[axis]) / way[axis]);
        if low.min(high) >= enters {
            enters = low.min(high);
            normal = unit * -way[axis].signum();
        }
        leaves = leaves.min(low.max(high));
    }
    // One that starts on a surface and leads away doesn't hit it.
    (enters <= leaves && leaves > 0.0).then_some((enters..leaves, normal))
}

fn is_inside(point: Vec2, edges: impl Iterator<Item = [Vec2; 2]>) -> bool {
    let passes_to_the_right = |&[from, to]: &[Vec2; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && (to - from).perp_dot(point - from) * (to.y - from.y) > 0.0
    };
    edges.filter(passes_to_the_right).count() % 2 == 1
}

impl Terrain {
    /// The first point between two that [blocks](crate::Material::blocks), by its collision shapes.
    /// One-way platforms let a ray through.
    pub fn raycast(&self, from: Vec2, to: Vec2) -> Option<TerrainHit> {
        let ray = [from, to];
        let is_sound = (to - from).is_finite() && !self.written().is_empty();
        let (shares, _) = passage(ray, self.reach()).filter(|_| is_sound)?;
        let [start, end] = [shares.start, shares.end].map(|share| from.lerp(to, share));

        // It is looked at in stretches of a cell, until what is left lies past the nearest hit.
        let stretches = ((end - start) / self.cell_size)
            .abs()
            .max_element()
            .ceil()
            .max(1.0);
        let mut nearest: Option<TerrainHit> = None;
        for stretch in 0..stretches as u32 {
            let ends =
                [stretch, stretch + 1].map(|count| start.lerp(end, count as f32 / stretches));
            let is_nearer_than = |hit: &TerrainHit, point: Vec2| {
                from.distance_squared(hit.point) <= from.distance_squared(point)
            };
            if nearest.is_some_and(|hit| is_nearer_than(&hit, ends[0])) {
                break;
            }
            let near = Rect::around(ends)?.grown(self.cell_size.min_element() / 100.0);
            for cell in self.cells_near(near).cells() {
                if let Some(hit) = self.hit_in(cell, ray)
                    && !nearest.is_some_and(|known| is_nearer_than(&known, hit.point))
                {
                    nearest = Some(hit);
                }
            }
        }
        nearest
    }

    fn hit_in(&self, cell: IVec2, ray: [Vec2; 2]) -> Option<TerrainHit> {
        let [from, to] = ray;
        let (material, tile) = self.top(cell);
        if !material.blocks() {
            return None;
        }
        let hit = |point: Vec2, normal: Vec2| TerrainHit {
            point,
            normal,
            cell,
        };
        if self.shapes(cell, tile).len() == 0 {
            let (shares, normal) = passage(ray, self.cell_rect(cell))?;
            return Some(hit(from.lerp(to, shares.start), normal));
        }
        if self
            .shapes(cell, tile)
            .any(|shape| is_inside(from, clockwise_edges(shape)))
        {
            return Some(hit(from, Vec2::ZERO));
        }
        let edges = self.shapes(cell, tile).flat_map(clockwise_edges);
        let hits = edges.filter_map(|edge| {
            let normal = (edge[0] - edge[1]).perp().normalize_or_zero();
            crossing(ray, edge)
                .filter(|_| normal.dot(to - from) < 0.0)
                .map(|point| hit(point, normal))
        });
        hits.min_by(|a, b| {
            from.distance_squared(a.point)
                .total_cmp(&from.distance_squared(b.point))
        })
    }

    /// The [field of view](field_of_view) from a cell, in which whole cells that block hide others.
    pub fn field_of_view(&self, from: IVec2, radius: u16) -> Vec<IVec2> {
        field_of_view(from, radius, |cell| self.material(cell).blocks())
    }
}
