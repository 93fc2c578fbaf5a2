//! Draws what the physics sees.

use super::{BodyId, Physics};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::Canvas,
};
use glam::Vec2;
use rapier2d::prelude::{self as rapier, Pose, TypedShape};

const FIXED: Color = Color::hex(0x9a9ab0);
const KINEMATIC: Color = Color::hex(0x4fa4f7);
const AWAKE: Color = Color::hex(0x63d65a);
const ASLEEP: Color = Color::hex(0x2f7a45);
const SENSOR: Color = Color::hex(0xfde047);
const JOINT: Color = Color::WHITE;
const CONTACT: Color = Color::hex(0xf0483c);

/// Draws outlines that are given in rapier's units.
struct Pen<'p, 'c> {
    canvas: &'p mut Canvas<'c>,
    unit: f32,
    width: f32,
    color: Color,
}

impl Pen<'_, '_> {
    fn line(&mut self, from: Vec2, to: Vec2) {
        self.canvas
            .line(from * self.unit, to * self.unit, self.width, self.color);
    }

    fn round(&mut self, corners: &[Vec2], pose: &Pose) {
        for (index, &corner) in corners.iter().enumerate() {
            self.line(pose * corner, pose * corners[(index + 1) % corners.len()]);
        }
    }

    fn shape(&mut self, shape: &dyn rapier::Shape, pose: &Pose) {
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => {
                self.canvas.ring(
                    pose.translation * self.unit,
                    ball.radius * self.unit,
                    self.width,
                    self.color,
                );
                self.line(pose.translation, pose * (Vec2::X * ball.radius));
            }
            TypedShape::Cuboid(cuboid) => self.round(&cuboid.to_polyline(), pose),
            TypedShape::Capsule(capsule) => self.round(&capsule.to_polyline(8), pose),
            TypedShape::ConvexPolygon(polygon) => self.round(polygon.points(), pose),
            TypedShape::Compound(compound) => {
                for (offset, part) in compound.shapes() {
                    self.shape(&**part, &(pose * offset));
                }
            }
            TypedShape::Polyline(chain) => {
                for link in chain.segments() {
                    self.line(pose * link.a, pose * link.b);
                }
            }
            _ => {}
        }
    }
}

fn color_of(collider: &rapier::Collider, body: &rapier::RigidBody) -> Color {
    if collider.is_sensor() {
        SENSOR
    } else if body.is_fixed() {
        FIXED
    } else if body.is_kinematic() {
        KINEMATIC
    } else if body.is_sleeping() {
        ASLEEP
    } else {
        AWAKE
    }
}

impl Canvas<'_> {
    /// Draws a world as it is after its latest step, in lines of this width. Dynamic bodies are
    /// green, and darker asleep; kinematic ones blue; fixed ones and the terrain grey; sensors
    /// yellow; joints white; and the normals of contacts red.
    pub fn physics(&mut self, physics: &Physics, line_width: f32) {
        const NORMAL_LENGTH: f32 = 0.3;
        let unit = physics.unit;
        let world = &physics.world;
        let visible = self.visible();
        let mut pen = Pen {
            canvas: self,
            unit,
            width: line_width,
            color: FIXED,
        };
        if let Some(ground) = &physics.ground {
            let region = Rect {
                min: visible.min / unit,
                max: visible.max / unit,
            };
            ground.each_edge(region, |from, to| pen.line(from, to));
        }
        for (handle, body) in world.bodies.iter().filter(|(_, body)| body.is_enabled()) {
            for collider in body
                .colliders()
                .iter()
                .map(|&collider| &world.colliders[collider])
            {
                pen.color = color_of(collider, body);
                let offset = collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
                pen.shape(collider.shape(), &(body.position() * offset));
            }
            pen.color = CONTACT;
            for contact in physics.touching(BodyId::from(handle)) {
                let point = contact.point / unit;
                pen.line(point, point + contact.normal * NORMAL_LENGTH);
            }
        }
        for (handle, _) in world.impulse_joints() {
            if let Some(ends) = physics.joint_ends(super::JointId(handle), 1.0) {
                pen.canvas.line(ends[0], ends[1], line_width, JOINT);
                for end in ends {
                    pen.canvas.circle(end, 1.5 * line_width, JOINT);
                }
            }
        }
    }
}
