//! Cuts polygons, curves and thick lines into triangles, and finds their edges.

mod contours;
mod curve;
mod outline;
mod simple;

pub use curve::Curve;
pub(crate) use outline::{Outline, bounds_of};

use crate::base::geometry::Rect;
use contours::{Contours, point, vector};
use glam::{Mat2, Vec2};
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillRule, FillTessellator, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, VertexBuffers, geometry_builder::Positions,
};

/// How many pixels a straight line may stray from its curve.
const TOLERANCE: f32 = 0.1;
/// A mitre reaches no further than this many times its line's width.
pub(crate) const MAX_MITER: f32 = StrokeOptions::DEFAULT_MITER_LIMIT;
/// At a sharp corner, a soft edge reaches no further than this many pixels.
const MAX_FEATHER: f32 = 3.0;

/// So many square pixels can be drawn twice, and not show.
const UNSEEN_AREA: f32 = 0.1;

/// What a thick line has at a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Join {
    /// A point, unless that would be very long.
    #[default]
    Miter,
    /// A curve.
    Round,
    /// A cut.
    Bevel,
}

/// What a thick line has at its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cap {
    /// Nothing: it stops there.
    #[default]
    Butt,
    /// Half a circle.
    Round,
    /// Half a square.
    Square,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Stroke {
    pub width: f32,
    pub join: Join,
    pub cap: Cap,
}

/// Holds one figure at a time, in pixels from a point of its own.
#[derive(Default)]
pub(crate) struct Tessellator {
    contours: Contours,
    filler: FillTessellator,
    stroker: StrokeTessellator,
    mesh: simple::Mesh,
    /// How many of the mesh's first points are its whole boundary, in order. 0 where that must be found.
    points_in_order: usize,
    /// Both ends of each side of each triangle, lower index first, and 1 if it runs that way or else -1.
    sides: Vec<([u32; 2], i32)>,
    /// The sides that have a triangle on one hand only.
    boundary: Vec<[u32; 2]>,
    /// For each point: how many of those meet there.
    edge_counts: Vec<u32>,
    /// For each point: the step that takes both of its edges one pixel outwards.
    pub outward: Vec<Vec2>,
    /// The outer corners of a soft edge, each as a point and such a step from it.
    pub rim: Vec<(Vec2, Vec2)>,
    /// Its quads. Indices past the points count the rim.
    pub fringe: Vec<[u32; 4]>,
}

fn twice_the_area([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - a)
}

impl Tessellator {
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.mesh.vertices.iter().map(|&point| vector(point))
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        self.mesh.indices.as_chunks().0
    }

    fn at(&self, index: u32) -> Vec2 {
        vector(self.mesh.vertices[index as usize])
    }

    /// Starts a figure, and gives the number of its points.
    pub fn begin(&mut self, outline: &Outline, origin: Vec2, zoom: f32, is_closed: bool) -> usize {
        self.contours.clear();
        outline.flatten(origin, zoom, is_closed, &mut self.contours);
        self.contours.points.len()
    }

    /// With holes, what lies inside two contours is outside again.
    pub fn fill(&mut self, has_holes: bool) {
        self.mesh.clear();
        self.points_in_order = self.contours.points.len();
        if self.contours.is_convex() {
            self.mesh.vertices.extend(&self.contours.points);
            for last in 2..self.mesh.vertices.len() as u32 {
                self.mesh.indices.extend([0, last - 1, last]);
            }
            return;
        }
        if self.contours.is_single() && simple::fan(&self.contours.points, &mut self.mesh) {
            return;
        }
        self.points_in_order = 0;
        let rule = if has_holes {
            FillRule::EvenOdd
        } else {
            FillRule::NonZero
        };
        let options = FillOptions::tolerance(TOLERANCE).with_fill_rule(rule);
        let mut output = BuffersBuilder::new(&mut self.mesh, Positions);
        if self
            .filler
            .tessellate(self.contours.events(), &options, &mut output)
            .is_err()
        {
            self.mesh.clear();
        }
    }

    pub fn stroke(&mut self, stroke: Stroke) {
        self.mesh.clear();
        let points = &self.contours.points;
        if self.contours.is_one_open_line() && simple::strip(points, stroke, &mut self.mesh) {
            self.points_in_order = self.mesh.vertices.len();
            return;
        }
        self.points_in_order = 0;
        let options = StrokeOptions::tolerance(TOLERANCE)
            .with_line_width(stroke.width)
            .with_line_join(match stroke.join {
                Join::Miter => LineJoin::Miter,
                Join::Round => LineJoin::Round,
                Join::Bevel => LineJoin::Bevel,
            })
            .with_line_cap(match stroke.cap {
                Cap::Butt => LineCap::Butt,
                Cap::Round => LineCap::Round,
                Cap::Square => LineCap::Square,
            });
        let mut output = BuffersBuilder::new(&mut self.mesh, Positions);
        if self
            .stroker
            .tessellate(self.contours.events(), &options, &mut output)
            .is_err()
        {
            self.mesh.clear();
        }
    }

    pub fn transform(&mut self, matrix: Mat2) {
        for vertex in &mut self.mesh.vertices {
            *vertex = point(matrix * vector(*vertex));
        }
    }

    /// Whether so many edges lie close together that finding where they cross would stall a frame.
    fn is_tangled(&self) -> bool {
        const SIDE: usize = 48;
        const USUAL_PAIRS: usize = 20_000;
        const PAIRS_PER_EDGE: usize = 24;
        let edges = self.triangles().len();
        if edges * edges <= USUAL_PAIRS {
            return false;
        }
        let bounds = Rect::around(self.points()).unwrap_or_default();
        let scale = (SIDE - 1) as f32 / bounds.size().max_element().max(SIDE as f32);
        let mut crowds = [[0_u32; SIDE]; SIDE];
        let mut pairs = 0;
        // One side stands for each triangle.
        for &[from, to, _] in self.triangles() {
            let [from, to] = [from, to].map(|end| (self.at(end) - bounds.min) * scale);
            let steps = (to - from).abs().max_element() as u32 + 1;
            for step in 0..steps {
                let cell = from.lerp(to, step as f32 / steps as f32).as_uvec2();
                let crowd = &mut crowds[cell.y as usize][cell.x as usize];
                pairs += *crowd as usize;
                *crowd += 1;
            }
            if pairs > USUAL_PAIRS + edges * PAIRS_PER_EDGE {
                return true;
            }
        }
        false
    }

    /// Replaces the triangles with others that cover the same, and nothing twice. False if that
    /// would take too long for a frame, unless it may.
    pub fn merge_overlaps(&mut self, may_take_long: bool) -> bool {
        if !may_take_long && self.is_tangled() {
            return false;
        }
        let VertexBuffers { vertices, indices } = &mut self.mesh;
        for triangle in indices.as_chunks_mut::<3>().0 {
            if twice_the_area(triangle.map(|index| vector(vertices[index as usize]))) < 0.0 {
                triangle.swap(0, 1);
            }
        }
        self.find_boundary();
        self.fill_boundary();
        true
    }

    fn find_boundary(&mut self) {
        self.boundary.clear();
        if self.points_in_order > 0 {
            let count = self.points_in_order as u32;
            self.boundary
                .extend((0..count).map(|index| [index, (index + 1) % count]));
            return;
        }
        self.sides.clear();
        for &[a, b, c] in self.mesh.indices.as_chunks().0 {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                self.sides.push(if from < to {
                    ([from, to], 1)
                } else {
                    ([to, from], -1)
                });
            }
        }
        self.sides
            .sort_unstable_by_key(|&([low, high], _)| (u64::from(low) << 32) | u64::from(high));
        for same in self.sides.chunk_by(|a, b| a.0 == b.0) {
            let ([low, high], _) = same[0];
            let net: i32 = same.iter().map(|(_, way)| way).sum();
            let edge = if net > 0 { [low, high] } else { [high, low] };
            self.boundary
                .extend(std::iter::repeat_n(edge, net.unsigned_abs() as usize));
        }
    }

    /// Follows the boundary round each of its loops, and fills those anew.
    fn fill_boundary(&mut self) {
        const TAKEN: u32 = u32::MAX;
        self.boundary.sort_unstable_by_key(|&[from, _]| from);
        self.contours.clear();
        for first in 0..self.boundary.len() {
            let mut next = Some(first).filter(|&first| self.boundary[first][1] != TAKEN);
            while let Some(index) = next {
                let [from, to] = self.boundary[index];
                self.boundary[index][1] = TAKEN;
                self.contours.add(self.at(from));
                let start = self.boundary.partition_point(|edge| edge[0] < to);
                let mut onward = self.boundary[start..]
                    .iter()
                    .take_while(|edge| edge[0] == to);
                next = onward
                    .position(|edge| edge[1] != TAKEN)
                    .map(|offset| start + offset);
            }
            self.contours.end(true);
        }
        self.fill(false);
    }

    /// Fills in `boundary` and `outward`, and gives the sign of the area.
    fn find_edges(&mut self) -> f32 {
        self.find_boundary();
        let area: f32 = self
            .boundary
            .iter()
            .map(|&[from, to]| self.at(from).perp_dot(self.at(to)))
            .sum();
        self.outward.clear();
        self.outward.resize(self.mesh.vertices.len(), Vec2::ZERO);
        self.edge_counts.clear();
        self.edge_counts.resize(self.outward.len(), 0);
        for &edge in &self.boundary {
            let normal = self.normal(edge) * area.signum();
            for end in edge {
                self.outward[end as usize] += normal;
                self.edge_counts[end as usize] += 1;
            }
        }
        for (sum, &edges) in self.outward.iter_mut().zip(&self.edge_counts) {
            let miter = *sum * 2.0 / sum.length_squared().max(1e-6);
            // Where an outline crosses itself, no one way leads out.
            *sum = if edges == 2 {
                miter.clamp_length_max(MAX_FEATHER)
            } else {
                Vec2::ZERO
            };
        }
        area.signum()
    }

    fn normal(&self, [from, to]: [u32; 2]) -> Vec2 {
        (self.at(from) - self.at(to)).perp().normalize_or_zero()
    }

    /// Fills in `rim` and `fringe`.
    fn lay_fringe(&mut self, sign: f32) {
        let count = self.outward.len() as u32;
        self.rim.clear();
        self.rim.extend(
            self.mesh
                .vertices
                .iter()
                .zip(&self.outward)
                .map(|(&at, &outward)| (vector(at), outward)),
        );
        self.fringe.clear();
        for &edge in &self.boundary {
            let mut quad = [edge[0], edge[1], count + edge[0], count + edge[1]];
            for (end, outer) in edge.into_iter().zip(&mut quad[2..]) {
                if self.edge_counts[end as usize] > 2 {
                    *outer = count + self.rim.len() as u32;
                    self.rim.push((self.at(end), self.normal(edge) * sign));
                }
            }
            self.fringe.push(quad);
        }
    }

    /// Prepares a soft edge of one pixel, and gives how much of it lies inside the points.
    pub fn soften(&mut self, may_overlap: bool) -> f32 {
        const HALF: f32 = 0.5;
        let sign = self.find_edges();
        let inset = |index: u32| self.at(index) - self.outward[index as usize] * HALF;
        let turned_over = |triangle: &[u32; 3]| {
            let before = twice_the_area(triangle.map(|index| self.at(index)));
            (twice_the_area(triangle.map(inset)) * -before.signum() / 2.0).max(0.0)
        };
        if may_overlap || self.triangles().iter().map(turned_over).sum::<f32>() < UNSEEN_AREA {
            self.lay_fringe(sign);
            return HALF;
        }
        // A thin triangle that is turned over would lie on its neighbours, so the inside is cut anew.
        for (vertex, outward) in self.mesh.vertices.iter_mut().zip(&self.outward) {
            *vertex = point(vector(*vertex) - outward * HALF);
        }
        self.fill_boundary();
        let sign = self.find_edges();
        self.lay_fringe(sign);
        0.0
    }
}
