//! Traces the terrain's surface in a small region: only what lies open, each straight run as one edge.

use super::edge::{Edge, sides};
use crate::{
    base::geometry::{Area, Rect, crossing},
    world::terrain::{Material, Terrain},
};
use glam::{IVec2, Vec2};
use rapier2d::parry::utils::point_in_poly2d;
use std::ops::Range;

/// A one-way platform's share of its cell's height.
const PLATFORM_THICKNESS: f32 = 0.3;
/// Gaps and steps under this share of a cell are slips of the hand that drew a tile's shape.
const WELD: f32 = 0.02;
/// Edges are in line if they are off by less than this share of a cell.
const IN_LINE: f32 = 0.001;
/// How many cells away the surface is looked for, from inside the ground.
const MAX_DEPTH: f32 = 16.0;

/// What a one-way platform is to whoever asks.
#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Absent,
    /// Only its top, for a body that it holds.
    Floor,
    /// All four sides, for rays and overlaps.
    Slab,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    FullCell(IVec2),
    Shape,
    Floor(Rect),
}

struct Solid {
    kind: Kind,
    /// Its corners in `Outline::points`, clockwise.
    points: Range<usize>,
    bounds: Rect,
}

/// A terrain in rapier's units, with the memory that tracing it reuses.
pub struct Outline {
    pub terrain: Terrain,
    solids: Vec<Solid>,
    points: Vec<Vec2>,
    cuts: Vec<f32>,
    edges: Vec<Edge>,
}

impl Outline {
    pub fn new(terrain: Terrain) -> Self {
        Self {
            terrain,
            solids: Vec::new(),
            points: Vec::new(),
            cuts: Vec::new(),
            edges: Vec::new(),
        }
    }

    /// The shorter side of a cell.
    pub fn cell(&self) -> f32 {
        self.terrain.cell_size().min_element()
    }

    /// The surface that reaches into a region. Ends that lie outside it mean nothing.
    pub fn trace(&mut self, region: Rect, platforms: impl FnMut(Rect) -> Platform) -> &[Edge] {
        let region = region.grown(WELD * self.cell());
        self.gather(region, platforms);
        self.edges.clear();
        let has_only_full_cells = self
            .solids
            .iter()
            .all(|solid| matches!(solid.kind, Kind::FullCell(_)));
        for index in 0..self.solids.len() {
            let kind = self.solids[index].kind;
            if let Kind::Floor(slab) = kind {
                self.add_open_parts(Edge::platform(slab));
                continue;
            }
            let points = self.solids[index].points.clone();
            for side in points.clone() {
                let next = if side + 1 == points.end {
                    points.start
                } else {
                    side + 1
                };
                let from = self.points[side];
                let to = self.points[next];
                let bounds = Rect {
                    min: from.min(to),
                    max: from.max(to),
                };
                if from == to || !region.overlaps(bounds) {
                    continue;
                }
                let edge = Edge::new(from, to);
                if let Kind::FullCell(cell) = kind
                    && self.is_full(cell + edge.normal.round().as_ivec2())
                {
                    continue;
                }
                if has_only_full_cells {
                    self.add(edge);
                } else {
                    self.add_open_parts(edge);
                }
            }
        }
        self.find_corners();
        &self.edges
    }

    /// Whether a point is inside the ground.
    pub fn contains(&mut self, point: Vec2, platforms: Platform) -> bool {
        if self.is_full(self.terrain.cell_at(point)) {
            return true;
        }
        if platforms == Platform::Absent && !self.terrain.map().tiles.has_shapes {
            return false;
        }
        self.gather(
            Rect::at(point, Vec2::ZERO).grown(WELD * self.cell()),
            |_| platforms,
        );
        self.covers(point)
    }

    /// The edge that is nearest to a point, if there is one within [`MAX_DEPTH`].
    pub fn nearest_edge(&mut self, point: Vec2, platforms: Platform) -> Option<Edge> {
        let distance = |edge: &Edge| edge.nearest_point(point).distance(point);
        let mut reach = self.cell();
        while reach <= MAX_DEPTH * self.cell() {
            let edges = self.trace(Rect::at(point, Vec2::ZERO).grown(reach), |_| platforms);
            let nearest = edges
                .iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let Some(edge) = nearest
                && distance(edge) <= reach
            {
                return Some(*edge);
            }
            reach *= 2.0;
        }
        None
    }

    fn is_full(&self, cell: IVec2) -> bool {
        let (material, tile) = self.terrain.top(cell);
        material.blocks() && self.terrain.shapes(cell, tile).len() == 0
    }

    /// Lists the full cells, tile shapes and runs of platforms in a region.
    fn gather(&mut self, region: Rect, mut platforms: impl FnMut(Rect) -> Platform) {
        let Self {
            terrain,
            solids,
            points,
            ..
        } = self;
        solids.clear();
        points.clear();
        let mut add = |kind, corners: &mut dyn Iterator<Item = Vec2>| {
            let start = points.len();
            points.extend(corners);
            let polygon = &mut points[start..];
            if kind == Kind::Shape && !is_clockwise(polygon) {
                polygon.reverse();
            }
            let bounds = Rect::around(polygon.iter().copied()).unwrap_or_default();
            solids.push(Solid {
                kind,
                points: start..points.len(),
                bounds,
            });
        };
        let area = terrain.cells_near(region);
        let is_platform = |cell| area.contains(cell) && terrain.material(cell) == Material::OneWay;
        for cell in area.cells() {
            let (material, tile) = terrain.top(cell);
            if material.blocks() {
                let shapes = terrain.shapes(cell, tile);
                if shapes.len() == 0 {
                    let full = Area::at(cell, IVec2::ONE).rect(terrain.cell_size());
                    add(Kind::FullCell(cell), &mut full.corners().into_iter());
                }
                for mut shape in shapes {
                    add(Kind::Shape, &mut shape);
                }
            } else if material == Material::OneWay && !is_platform(cell - IVec2::X) {
                let mut length = 1;
                while is_platform(cell + IVec2::X * length) {
                    length += 1;
                }
                let mut slab = Area::at(cell, IVec2::new(length, 1)).rect(terrain.cell_size());
                slab.max.y = slab.min.y + PLATFORM_THICKNESS * terrain.cell_size().y;
                match platforms(slab) {
                    Platform::Absent => {}
                    Platform::Floor => add(Kind::Floor(slab), &mut slab.corners().into_iter()),
                    Platform::Slab => add(Kind::Shape, &mut slab.corners().into_iter()),
                }
            }
        }
    }

    fn covers(&self, point: Vec2) -> bool {
        let mut near = self
            .solids
            .iter()
            .filter(|solid| solid.bounds.contains(point));
        near.any(|solid| point_in_poly2d(point, &self.points[solid.points.clone()]))
    }

    /// Adds the parts of an edge that have no solid just in front of them.
    fn add_open_parts(&mut self, edge: Edge) {
        let weld = WELD * self.cell();
        let probe = [edge.from, edge.to].map(|end| end + edge.normal * weld);
        let reach = Rect {
            min: probe[0].min(probe[1]),
            max: probe[0].max(probe[1]),
        };
        let length = edge.from.distance(edge.to);
        self.cuts.clear();
        self.cuts.extend([0.0, length]);
        for solid in self
            .solids
            .iter()
            .filter(|solid| solid.bounds.overlaps(reach))
        {
            let crossings =
                sides(&self.points[solid.points.clone()]).filter_map(|side| crossing(probe, side));
            self.cuts
                .extend(crossings.map(|point| point.distance(probe[0]).min(length)));
        }
        self.cuts.sort_unstable_by(f32::total_cmp);
        for index in 1..self.cuts.len() {
            let start = self.cuts[index - 1];
            let end = self.cuts[index];
            let is_sliver = end - start < (1.5 * weld).min(length / 2.0);
            if is_sliver || self.covers(probe[0] + edge.direction() * start.midpoint(end)) {
                continue;
            }
            let mut part = edge;
            if start > 0.0 {
                part.from = edge.from + edge.direction() * start;
                part.corner_before = None;
            }
            if end < length {
                part.to = edge.from + edge.direction() * end;
                part.corner_after = None;
            }
            self.add(part);
        }
    }

    /// Adds an edge, as one with those that it continues.
    fn add(&mut self, mut edge: Edge) {
        let tolerance = IN_LINE * self.cell();
        self.edges.retain(|known| {
            let Some(joined) = known.joined(&edge, tolerance) else {
                return true;
            };
            edge = joined;
            false
        });
        self.edges.push(edge);
    }

    fn find_corners(&mut self) {
        let weld = 2.0 * WELD * self.cell();
        for index in 0..self.edges.len() {
            let edge = self.edges[index];
            let others = || self.edges[..index].iter().chain(&self.edges[index + 1..]);
            // Where two cells touch only at their corners, the inner turn wins and closes the gap.
            let before = others()
                .filter(|other| other.to.abs_diff_eq(edge.from, weld))
                .min_by(|a, b| turn(a, &edge).total_cmp(&turn(b, &edge)))
                .copied();
            let after = others()
                .filter(|other| other.from.abs_diff_eq(edge.to, weld))
                .min_by(|a, b| turn(&edge, a).total_cmp(&turn(&edge, b)))
                .copied();
            if let Some(before) = before {
                self.edges[index].corner_before =
                    (turn(&before, &edge) > 0.0).then_some(before.normal);
            }
            if let Some(after) = after {
                self.edges[index].corner_after =
                    (turn(&edge, &after) > 0.0).then_some(after.normal);
            }
        }
    }
}

/// Positive round an outer corner, and negative in an inner one.
fn turn(first: &Edge, second: &Edge) -> f32 {
    let is_tip_of_a_line = first.normal.abs_diff_eq(-second.normal, 1e-4);
    if is_tip_of_a_line {
        1.0
    } else {
        first.normal.perp_dot(second.normal)
    }
}

fn is_clockwise(polygon: &[Vec2]) -> bool {
    sides(polygon)
        .map(|[from, to]| (from - polygon[0]).perp_dot(to - polygon[0]))
        .sum::<f32>()
        >= 0.0
}
