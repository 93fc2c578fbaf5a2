//! The terrain as a shape of rapier's, with the queries that rapier makes of it.

use super::{
    edge::Edge,
    outline::{Outline, Platform},
    part::{Part, each_part},
};
use crate::{
    base::geometry::{Rect, crossing},
    world::terrain::Terrain,
};
use glam::Vec2;
use rapier2d::{
    parry::{
        bounding_volume::{BoundingSphere, BoundingVolume},
        query::{
            DefaultQueryDispatcher, NonlinearRigidMotion, QueryDispatcher, ShapeCastHit,
            ShapeCastOptions, ShapeCastStatus,
            sweep_toi::{CORE_FRACTION, Sweep, SweepToiOutput, ToiProxy, sweep_time_of_impact},
        },
    },
    prelude::{
        Aabb, FeatureId, MassProperties, PointProjection, PointQuery, Pose, Ray, RayCast,
        RayIntersection, Segment, Shape, ShapeType, TypedShape,
    },
};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Tiles can be put anywhere later, so it claims this much room on every side.
const EVERYWHERE: f32 = 1e9;
/// Rapier's own allowance for overlap.
const SLOP: f32 = 0.005;
/// A body skims an edge if it is this near to its line, and closes in at less than this slope.
const LEVEL: f32 = 4.0 * SLOP;
/// A cast traces the terrain this many cells at a time, and at most so many times.
const STRETCH: f32 = 2.0;
const MAX_STRETCHES: u32 = 1 << 16;

/// Clones share one terrain. It is edited behind rapier's back, as an edit to a shape would wake
/// every body in the world.
#[derive(Clone)]
pub struct GroundShape(Arc<Mutex<Outline>>);

/// What a cast found, and when.
struct TimedHit<T> {
    time: f32,
    hit: T,
}

fn rect_of(bounds: Aabb) -> Rect {
    Rect {
        min: bounds.mins,
        max: bounds.maxs,
    }
}

fn segment_of(edge: &Edge) -> Segment {
    Segment::new(edge.from, edge.to)
}

impl GroundShape {
    pub fn new(terrain: Terrain) -> Self {
        Self(Arc::new(Mutex::new(Outline::new(terrain))))
    }

    pub fn outline(&self) -> MutexGuard<'_, Outline> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn intersects(&self, shape: &dyn Shape, pose: &Pose) -> bool {
        let mut outline = self.outline();
        let mut is_inside = false;
        each_part(shape, pose, &mut |part| {
            if outline.contains(part.center(), Platform::Slab) {
                is_inside = true;
            }
        });
        if is_inside {
            return true;
        }
        let edges = outline.trace(rect_of(shape.compute_aabb(pose)), |_| Platform::Slab);
        edges.iter().any(|edge| {
            let test = DefaultQueryDispatcher.intersection_test(pose, &segment_of(edge), shape);
            test.is_ok_and(|test| test.intersecting)
        })
    }

    /// Moves a box along a line, and gives the earliest of the hits that `hit` finds on the edges there.
    fn first_hit<T>(
        &self,
        from: Rect,
        velocity: Vec2,
        max_time: f32,
        hit: impl Fn(&Edge) -> Option<TimedHit<T>>,
    ) -> Option<T> {
        let mut outline = self.outline();
        let filled = outline
            .terrain
            .reach()
            .grown(from.size().max_element() + outline.cell());
        let path = Ray::new(from.center(), velocity);
        let (enters, leaves) = Aabb::new(filled.min, filled.max).clip_ray_parameters(&path)?;
        let leaves = leaves.min(max_time);
        let stride = STRETCH * outline.cell() / velocity.length();
        let mut start = enters;
        for _ in 0..MAX_STRETCHES {
            let end = (start + stride).min(leaves);
            let region = from
                .moved(velocity * start)
                .union(from.moved(velocity * end));
            let hits = outline
                .trace(region, |_| Platform::Slab)
                .iter()
                .filter_map(&hit);
            let in_stretch = hits.filter(|hit| hit.time <= end);
            if let Some(first) = in_stretch.min_by(|a, b| a.time.total_cmp(&b.time)) {
                return Some(first.hit);
            }
            if end >= leaves {
                break;
            }
            start = end;
        }
        None
    }

    pub fn cast(
        &self,
        shape: &dyn Shape,
        pose: &Pose,
        velocity: Vec2,
        options: ShapeCastOptions,
    ) -> Option<ShapeCastHit> {
        let from = rect_of(shape.compute_aabb(pose)).grown(options.target_distance);
        self.first_hit(from, velocity, options.max_time_of_impact, |edge| {
            // A shape that rests a hair deep in a floor would catch on the end of each stretch of it.
            if !options.stop_at_penetration && velocity.dot(edge.normal) >= 0.0 {
                return None;
            }
            let hit = DefaultQueryDispatcher
                .cast_shapes(pose, velocity, &segment_of(edge), shape, options)
                .ok()??;
            Some(TimedHit {
                time: hit.time_of_impact,
                hit,
            })
        })
    }

    /// Where a fast body first meets the terrain between two times.
    pub fn sweep(
        &self,
        shape: &dyn Shape,
        motion: &NonlinearRigidMotion,
        start: f32,
        end: f32,
    ) -> Option<ShapeCastHit> {
        let mut outline = self.outline();
        let from = motion.position_at_time(start);
        let to = motion.position_at_time(end);
        let mut first: Option<SweepToiOutput> = None;
        each_part(shape, &from, &mut |part| {
            let offset = from.inv_mul(&part.pose);
            let sweep = Sweep::from_poses(
                &part.pose,
                &(to * offset),
                offset.inverse_transform_point(motion.local_center),
            );
            let region = part
                .hull
                .compute_aabb(&part.pose)
                .merged(&part.hull.compute_aabb(&sweep.final_transform()));
            let platform = |slab| {
                if part.is_over(slab, part.fall_depth()) {
                    Platform::Floor
                } else {
                    Platform::Absent
                }
            };
            for edge in outline.trace(rect_of(region), platform) {
                let limit = first.as_ref().map_or(1.0, |first| first.fraction);
                if let Some(earlier) = impact(edge, &part, &sweep, limit) {
                    first = Some(earlier);
                }
            }
        });
        let first = first?;
        let time_of_impact = start + first.fraction * (end - start);
        let pose = motion.position_at_time(time_of_impact);
        Some(ShapeCastHit {
            time_of_impact,
            witness1: first.point,
            witness2: pose.inverse_transform_point(first.point),
            normal1: first.normal,
            normal2: pose.rotation.inverse() * -first.normal,
            status: ShapeCastStatus::Converged,
            subshape1: Default::default(),
            subshape2: Default::default(),
        })
    }
}

/// Where a sweep meets an edge from the front, before this share of its way.
fn impact(edge: &Edge, part: &Part, sweep: &Sweep, limit: f32) -> Option<SweepToiOutput> {
    if edge.height_of(part.center()) < 0.0 {
        return None;
    }
    let line = ToiProxy::from_array([edge.from, edge.to], 0.0);
    let still = Sweep::constant(&Pose::IDENTITY, Vec2::ZERO);
    let mut impact = sweep_time_of_impact(&line, &still, &part.hull, sweep, limit, SLOP);
    let clearance = edge.height_of(part.pose.translation) - part.reach(-edge.normal);
    let way = sweep.c2 - sweep.c1;
    let skims = clearance.abs() < LEVEL && -way.dot(edge.normal) < LEVEL * way.length();
    if impact.fraction == 0.0 || skims {
        // It is on the edge already, or skims it, and may slide on. As against a fixed box,
        // only its core is stopped.
        let core = ToiProxy::point(part.local_center, CORE_FRACTION * part.thickness);
        impact = sweep_time_of_impact(&line, &still, &core, sweep, limit, SLOP);
    }
    if impact.fraction == 0.0 {
        // Even its core is in the edge. Its middle at least must stay out.
        let path = [part.center(), sweep.final_transform() * part.local_center];
        let crossed = crossing(path, [edge.from, edge.to])?;
        impact.fraction = 0.5 * crossed.distance(path[0]) / path[1].distance(path[0]);
    }
    (impact.fraction > 0.0 && impact.fraction < limit).then_some(impact)
}

impl RayCast for GroundShape {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        max_time: f32,
        solid: bool,
    ) -> Option<RayIntersection> {
        if !(ray.origin.is_finite() && ray.dir.is_finite()) {
            return None;
        }
        if solid && self.outline().contains(ray.origin, Platform::Slab) {
            return Some(RayIntersection::new(0.0, Vec2::ZERO, FeatureId::Unknown));
        }
        let origin = Rect::at(ray.origin, Vec2::ZERO);
        self.first_hit(origin, ray.dir, max_time, |edge| {
            let closing = -ray.dir.dot(edge.normal);
            let time = edge.height_of(ray.origin) / closing;
            let point = ray.point_at(time);
            let is_hit = (closing > 0.0 || !solid)
                && time >= 0.0
                && edge.nearest_point(point).abs_diff_eq(point, 1e-3);
            if !is_hit {
                return None;
            }
            let normal = edge.normal * closing.signum();
            let hit = RayIntersection::new(time, normal, FeatureId::Unknown);
            Some(TimedHit { time, hit })
        })
    }
}

impl PointQuery for GroundShape {
    fn project_local_point(&self, point: Vec2, solid: bool) -> PointProjection {
        let mut outline = self.outline();
        let is_inside = outline.contains(point, Platform::Slab);
        if is_inside && solid {
            return PointProjection::new(true, point);
        }
        let edge = outline.nearest_edge(point, Platform::Slab);
        PointProjection::new(
            is_inside,
            edge.map_or(Vec2::splat(EVERYWHERE), |edge| edge.nearest_point(point)),
        )
    }

    fn project_local_point_and_get_feature(&self, point: Vec2) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Unknown)
    }
}

impl Shape for GroundShape {
    fn compute_local_aabb(&self) -> Aabb {
        Aabb::from_half_extents(Vec2::ZERO, Vec2::splat(EVERYWHERE))
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.compute_local_aabb().bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vec2, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, _: f32) -> MassProperties {
        MassProperties::default()
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        0.0
    }

    fn ccd_angular_thickness(&self) -> f32 {
        std::f32::consts::FRAC_PI_4
    }
}
