//! Gives rapier's solver one manifold for each surface of the terrain that a body touches.

use super::{
    edge::Edge,
    outline::{Outline, Platform},
    part::{Part, Point, Touch, each_part},
};
use crate::base::geometry::Rect;
use glam::Vec2;
use rapier2d::{
    parry::{
        query::{ContactManifoldsWorkspace, TrackedContact, TypedWorkspaceData, WorkspaceData},
        shape::PackedFeatureId,
    },
    prelude::{ContactManifold, Pose, Shape},
};

/// Two normals belong to one surface if their dot product is over this: about 10 degrees.
pub const SAME_SURFACE: f32 = 0.985;

/// Brings the manifolds between the terrain, as the first shape, and a body up to date.
///
/// A manifold stays with its surface, so that the solver starts from its last answer. None is ever
/// removed or moved, since rapier's solver keeps their places in the list.
pub fn update(
    outline: &mut Outline,
    body: &dyn Shape,
    pose: &Pose,
    margin: f32,
    manifolds: &mut Vec<ContactManifold>,
    workspace: &mut Option<ContactManifoldsWorkspace>,
) {
    let passed_before = workspace
        .as_ref()
        .and_then(|workspace| workspace.0.downcast_ref::<Passing>())
        .copied();
    let mut passing: Option<Passing> = None;
    for manifold in manifolds.iter_mut() {
        manifold.subshape1 = STALE;
    }
    let mut number = 0;
    each_part(body, pose, &mut |part| {
        if let Some(way_out) = way_out(outline, &part) {
            store(manifolds, number, pose, &way_out);
        } else {
            let bounds = part.hull.compute_aabb(&part.pose);
            let region = Rect {
                min: bounds.mins,
                max: bounds.maxs,
            }
            .grown(margin);
            let edges = outline.trace(region, |slab| {
                // A body that is on its way through must get clear before the platform holds it.
                let was_passing =
                    passed_before.is_some_and(|passing| slab.min.y <= passing.lowest_top);
                let depth = if is_held_by(slab, manifolds) {
                    f32::INFINITY
                } else if was_passing {
                    0.0
                } else {
                    part.fall_depth()
                };
                if part.is_over(slab, depth) {
                    return Platform::Floor;
                }
                let lowest_top =
                    passing.map_or(slab.min.y, |passing| passing.lowest_top.max(slab.min.y));
                passing = Some(Passing { lowest_top });
                Platform::Absent
            });
            for edge in edges {
                if let Some(touch) = part.touch(edge, margin) {
                    store(manifolds, number, pose, &touch);
                }
                if let Some(touch) = part.core_touch(edge) {
                    store(manifolds, number, pose, &touch);
                }
            }
        }
        number += 1;
    });
    for manifold in manifolds.iter_mut() {
        if manifold.subshape1 == STALE {
            manifold.clear();
        }
    }
    if passing != passed_before {
        *workspace = passing.map(|passing| ContactManifoldsWorkspace(Box::new(passing)));
    }
}

/// Kept from step to step while a body is passing through one-way platforms.
#[derive(Clone, Copy, PartialEq)]
struct Passing {
    lowest_top: f32,
}

impl WorkspaceData for Passing {
    fn as_typed_workspace_data(&self) -> TypedWorkspaceData<'_> {
        TypedWorkspaceData::Custom
    }

    fn clone_dyn(&self) -> Box<dyn WorkspaceData> {
        Box::new(*self)
    }
}

/// A manifold's `subshape1` says whether this step has written it. Its `subshape2` is the body's part.
const STALE: u32 = 0;
const FRESH: u32 = 1;

/// Pushes a part whose middle is inside the ground towards the nearest surface.
fn way_out(outline: &mut Outline, part: &Part) -> Option<Touch> {
    let center = part.center();
    if !outline.contains(center, Platform::Absent) {
        return None;
    }
    let edge = outline.nearest_edge(center, Platform::Absent)?;
    let on_ground = edge.nearest_point(center);
    let normal = (on_ground - center).normalize_or(edge.normal);
    let gap = (part.pose.translation - on_ground).dot(normal) - part.reach(-normal);
    let point = Point {
        on_ground,
        gap,
        id: 0,
    };
    Some(Touch {
        normal,
        points: [Some(point), None],
    })
}

fn is_held_by(slab: Rect, manifolds: &[ContactManifold]) -> bool {
    let top = Edge::platform(slab);
    let points = manifolds
        .iter()
        .filter(|manifold| manifold.local_n1.y < 0.0)
        .flat_map(|manifold| &manifold.points);
    points
        .filter(|point| point.data.impulse > 0.0)
        .any(|point| is_near(top.nearest_point(point.local_p1), point.local_p1))
}

fn is_near(a: Vec2, b: Vec2) -> bool {
    a.abs_diff_eq(b, 0.002)
}

fn store(manifolds: &mut Vec<ContactManifold>, part: u32, pose: &Pose, touch: &Touch) {
    let points = || touch.points.iter().flatten();
    let Some(deepest) = points().min_by(|a, b| a.gap.total_cmp(&b.gap)) else {
        return;
    };
    let is_alike = |manifold: &ContactManifold| {
        manifold.subshape2 == part
            && !manifold.points.is_empty()
            && manifold.local_n1.dot(touch.normal) > SAME_SURFACE
    };
    // Both edges of a corner can find the same touch.
    let is_same = |manifold: &ContactManifold| {
        manifold.subshape1 == FRESH
            && manifold.local_n1 == touch.normal
            && manifold.points.iter().any(|point| {
                is_near(point.local_p1, deepest.on_ground)
                    && (point.dist - deepest.gap).abs() < 0.002
            })
    };
    if manifolds
        .iter()
        .any(|manifold| is_alike(manifold) && is_same(manifold))
    {
        return;
    }
    let continued = manifolds
        .iter()
        .position(|manifold| manifold.subshape1 == STALE && is_alike(manifold));
    let unused = || {
        manifolds
            .iter()
            .position(|manifold| manifold.points.is_empty())
    };
    let index = continued.or_else(unused).unwrap_or(manifolds.len());
    if index == manifolds.len() {
        manifolds.push(ContactManifold::new());
    }

    let manifold = &mut manifolds[index];
    let old_points = std::mem::take(&mut manifold.points);
    for point in points() {
        let on_body = pose.inverse_transform_point(point.on_ground + touch.normal * point.gap);
        let id = PackedFeatureId::vertex(point.id);
        manifold.points.push(TrackedContact::new(
            point.on_ground,
            on_body,
            id,
            id,
            point.gap,
        ));
    }
    manifold.match_contacts(&old_points);
    manifold.local_n1 = touch.normal;
    manifold.local_n2 = pose.rotation.inverse() * -touch.normal;
    manifold.subshape1 = FRESH;
    manifold.subshape2 = part;
}

/// Exchanges the first shape and the second.
pub fn flip(manifolds: &mut [ContactManifold]) {
    for manifold in manifolds {
        std::mem::swap(&mut manifold.local_n1, &mut manifold.local_n2);
        std::mem::swap(&mut manifold.subshape1, &mut manifold.subshape2);
        for point in &mut manifold.points {
            std::mem::swap(&mut point.local_p1, &mut point.local_p2);
        }
    }
}
