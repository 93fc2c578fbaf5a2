//! Sends rapier's questions about the terrain to [`GroundShape`], and all others to parry.

use super::{manifolds, shape::GroundShape};
use glam::Vec2;
use rapier2d::{
    parry::query::{
        ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher as Parry,
        NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
        ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
        details::NormalConstraints,
    },
    prelude::{ContactData, ContactManifold, ContactManifoldData, Pose, Shape},
};

pub struct Dispatcher;

fn as_ground(shape: &dyn Shape) -> Option<&GroundShape> {
    shape.as_shape()
}

impl QueryDispatcher for Dispatcher {
    fn intersection_test(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        let intersecting = match (as_ground(first), as_ground(second)) {
            (Some(ground), _) => ground.intersects(second, pose),
            (_, Some(ground)) => ground.intersects(first, &pose.inverse()),
            _ => return Parry.intersection_test(pose, first, second),
        };
        Ok(ShapeIntersection {
            intersecting,
            subshape1: Default::default(),
            subshape2: Default::default(),
        })
    }

    fn distance(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeDistance, Unsupported> {
        Parry.distance(pose, first, second)
    }

    fn contact(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        margin: f32,
    ) -> Result<Option<Contact>, Unsupported> {
        Parry.contact(pose, first, second, margin)
    }

    fn closest_points(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        margin: f32,
    ) -> Result<ClosestPoints, Unsupported> {
        Parry.closest_points(pose, first, second, margin)
    }

    fn cast_shapes(
        &self,
        pose: &Pose,
        velocity: Vec2,
        first: &dyn Shape,
        second: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        match (as_ground(first), as_ground(second)) {
            (Some(ground), _) => Ok(ground.cast(second, pose, velocity, options)),
            (_, Some(ground)) => {
                let hit = ground.cast(
                    first,
                    &pose.inverse(),
                    pose.rotation.inverse() * -velocity,
                    options,
                );
                Ok(hit.map(ShapeCastHit::swapped))
            }
            _ => Parry.cast_shapes(pose, velocity, first, second, options),
        }
    }

    fn cast_shapes_nonlinear(
        &self,
        first_motion: &NonlinearRigidMotion,
        first: &dyn Shape,
        second_motion: &NonlinearRigidMotion,
        second: &dyn Shape,
        start: f32,
        end: f32,
        stop_at_penetration: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        match (as_ground(first), as_ground(second)) {
            (Some(ground), _) => Ok(ground.sweep(second, second_motion, start, end)),
            (_, Some(ground)) => Ok(ground
                .sweep(first, first_motion, start, end)
                .map(ShapeCastHit::swapped)),
            _ => Parry.cast_shapes_nonlinear(
                first_motion,
                first,
                second_motion,
                second,
                start,
                end,
                stop_at_penetration,
            ),
        }
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        margin: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        match (as_ground(first), as_ground(second)) {
            (Some(ground), _) => manifolds::update(
                &mut ground.outline(),
                second,
                pose,
                margin,
                manifolds,
                workspace,
            ),
            (_, Some(ground)) => {
                manifolds::flip(manifolds);
                manifolds::update(
                    &mut ground.outline(),
                    first,
                    &pose.inverse(),
                    margin,
                    manifolds,
                    workspace,
                );
                manifolds::flip(manifolds);
            }
            _ => return Parry.contact_manifolds(pose, first, second, margin, manifolds, workspace),
        }
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        first_normals: Option<&dyn NormalConstraints>,
        second_normals: Option<&dyn NormalConstraints>,
        margin: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        Parry.contact_manifold_convex_convex(
            pose,
            first,
            second,
            first_normals,
            second_normals,
            margin,
            manifold,
        )
    }
}
