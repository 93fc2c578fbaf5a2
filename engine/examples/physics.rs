//! Rigid bodies and their contacts. Click to drop a ball.

use shortfuse::prelude::*;

struct Heap {
    physics: Physics,
    bumps: usize,
}

impl Heap {
    fn load(_: &mut Context) -> Result<Self> {
        let gravity = vec2(0.0, 300.0);
        let mut physics = Physics::new(16.0, gravity);

        let floor = Shape::Box(vec2(300.0, 10.0));
        physics.add(Body::new(Motion::Fixed, floor, vec2(160.0, 170.0)));

        for cell in Area::at(IVec2::ZERO, ivec2(4, 8)).cells() {
            let at = vec2(170.0, 75.0) + cell.as_vec2() * 12.0;
            physics.add(Body::new(Motion::Dynamic, Shape::Box(vec2(12.0, 12.0)), at));
        }

        let ball = Body::new(Motion::Dynamic, Shape::Circle(10.0), vec2(20.0, 120.0));
        physics.add(Body {
            velocity: vec2(160.0, -150.0),
            density: 8.0,
            ..ball
        });
        Ok(Self { physics, bumps: 0 })
    }
}

impl Game for Heap {
    fn update(&mut self, ctx: &mut Context) {
        if ctx.input.pressed("click") {
            let ball = Body::new(Motion::Dynamic, Shape::Circle(8.0), ctx.input.pointer());
            self.physics.add(Body {
                bounce: 0.6,
                density: 4.0,
                ..ball
            });
        }
        self.physics.step(ctx, None);
        // Each contact is listed once for each of its two bodies.
        self.bumps += self.physics.contacts().len() / 2;
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (body, shape) in self.physics.bodies() {
            let (at, angle) = self.physics.pose(body, canvas.between());
            match shape {
                Shape::Circle(radius) => {
                    canvas
                        .circle(at, radius, Color::hex(0xf2612f))
                        .rotate(angle);
                }
                Shape::Box(size) => {
                    let rect = Rect::centered(at, size - 1.0);
                    canvas.rect(rect, Color::hex(0xecbb82)).rotate(angle);
                }
            }
        }
        canvas.text(format_args!("{} bumps", self.bumps), vec2(4.0, 2.0));
    }
}

fn main() -> Result<()> {
    App::new("Physics").resolution(320, 180).run(Heap::load)
}
