//! The ship: flown by force and torque, and dented by hard knocks.

use super::cave::{PAD, PAD_HALF_WIDTH};
use super::effects::{self, Effects};
use shortfuse::prelude::*;
use std::f32::consts::FRAC_PI_2;

pub const COLOR: Color = Color::hex(0x70f4ff);
pub const FULL_HULL: f32 = 100.0;
/// Shots pass through what is on this layer.
pub const LAYER: u32 = 1 << 2;
/// It points to the right. The dent is the nozzle, and the fins are its feet.
const OUTLINE: [Vec2; 6] = [
    vec2(22.0, 0.0),
    vec2(-2.0, 9.0),
    vec2(-14.0, 16.0),
    vec2(-7.0, 0.0),
    vec2(-14.0, -16.0),
    vec2(-2.0, -9.0),
];
const NOZZLE: f32 = -10.0;
const THRUST: f32 = 380.0;
const THROTTLE_PER_SECOND: f32 = 8.0;
/// Radians a second.
const TURN_SPEED: f32 = 4.2;
/// The torque for each radian a second that the spin is off by.
const TURN_TORQUE: f32 = 1500.0;
/// Knocks slower than this, in pixels a second, do no harm.
const SAFE_SPEED: f32 = 75.0;
const DAMAGE_PER_SPEED: f32 = 0.25;
const RESTING_SPEED: f32 = 12.0;
/// Enough for a ship that stands on one fin.
const RESTING_HEIGHT: f32 = 24.0;
const TRAIL_SECONDS: f32 = 1.3;

#[derive(Clone)]
pub struct Ship {
    pub body: BodyId,
    pub hull: f32,
    throttle: f32,
    exhaust: Emitter,
    trail: Trail,
}

impl Ship {
    pub fn on_pad(physics: &mut Physics) -> Result<Self> {
        let body = physics.add(Body {
            angle: -FRAC_PI_2,
            mass: Some(1.0),
            drag: 0.5,
            layers: LAYER,
            ..Body::new(
                Motion::Dynamic,
                Collider::polygon(&OUTLINE)?,
                PAD - Vec2::Y * 15.0,
            )
        });
        Ok(Self {
            body,
            hull: FULL_HULL,
            throttle: 0.0,
            exhaust: Emitter::default(),
            trail: Trail::new(TRAIL_SECONDS),
        })
    }

    pub fn fly(&mut self, ctx: &mut Context, physics: &mut Physics, effects: &mut Effects) {
        let wanted_throttle = ctx.input.strength("thrust");
        self.throttle = approach(self.throttle, wanted_throttle, THROTTLE_PER_SECOND * ctx.dt);
        let angle = physics.angle(self.body);
        physics.apply_force(self.body, direction(angle) * THRUST * self.throttle);
        let wanted_spin = ctx.input.movement().x * TURN_SPEED;
        physics.apply_torque(
            self.body,
            (wanted_spin - physics.spin(self.body)) * TURN_TORQUE,
        );

        effects.set_hum(ctx, self.throttle);
        let nozzle = physics.center(self.body) + direction(angle) * NOZZLE;
        let flame = effects::exhaust(angle, physics.velocity(self.body), self.throttle);
        effects
            .particles
            .stream(&mut self.exhaust, &flame, nozzle, ctx.dt);
        self.trail.push(nozzle);
    }

    pub fn take_knocks(&mut self, ctx: &mut Context, physics: &Physics, effects: &mut Effects) {
        let hardest = physics
            .contacts_of(self.body)
            .max_by(|a, b| a.speed.total_cmp(&b.speed));
        if let Some(knock) = hardest
            && knock.speed > SAFE_SPEED
        {
            let damage = (knock.speed - SAFE_SPEED) * DAMAGE_PER_SPEED;
            self.hull -= damage;
            effects.knock(ctx, knock.point, damage / FULL_HULL);
        }
    }

    pub fn rests_on_pad(&self, physics: &Physics) -> bool {
        let offset = (physics.center(self.body) - PAD).abs();
        offset.cmplt(vec2(PAD_HALF_WIDTH, RESTING_HEIGHT)).all()
            && physics.velocity(self.body).length() < RESTING_SPEED
            && !physics.touching(self.body).is_empty()
    }

    pub fn draw_trail(&self, canvas: &mut Canvas) {
        canvas.trail(&self.trail, 3.0, COLOR.faded(0.8));
    }

    pub fn draw(&self, canvas: &mut Canvas, physics: &Physics) {
        let (at, angle) = physics.pose(self.body, canvas.between());
        let flicker = 4.0 * (canvas.time() * 50.0).sin();
        let mut local = canvas.turned(at, angle);
        let tip = vec2(NOZZLE - (26.0 + flicker) * self.throttle, 0.0);
        let flame = [vec2(NOZZLE, -5.0), tip, vec2(NOZZLE, 5.0)];
        local.polyline(&flame, 2.0, effects::FLAME.faded(self.throttle));
        local.polygon(&OUTLINE, COLOR.lerp(Color::BLACK, 0.8));
        local
            .polygon(&OUTLINE, COLOR)
            .outline(2.2)
            .join(Join::Round);
        local.line(vec2(2.0, 0.0), vec2(10.0, 0.0), 2.0, Color::WHITE);
    }
}
