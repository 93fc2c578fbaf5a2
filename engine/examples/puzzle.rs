//! A physics puzzle: drag the mouse across ropes to cut them, and land the ball in the cup.
//! R restarts.

use shortfuse::prelude::*;

const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 270.0);
const BALL_RADIUS: f32 = 8.0;
/// The ball has landed once it has been in the cup for this many ticks.
const LANDED_TICKS: u32 = 15;
const NEXT_LEVEL_TICKS: u32 = 80;
/// How many of the pointer's latest places the blade is drawn through.
const BLADE_LENGTH: usize = 8;
/// The cup's outline, from the middle of its bottom.
const CUP: [Vec2; 4] = [
    vec2(-26.0, -28.0),
    vec2(-19.0, 0.0),
    vec2(19.0, 0.0),
    vec2(26.0, -28.0),
];

const INK: Color = Color::hex(0x241a33);
const CREAM: Color = Color::hex(0xfff1d0);
const CORAL: Color = Color::hex(0xff6b5a);
const WOOD: Color = Color::hex(0xe8a65d);
const MINT: Color = Color::hex(0x6fe3b4);
const STONE: Color = Color::hex(0x8a86b8);
const FLUFF: Burst = Burst {
    gravity: vec2(0.0, 200.0),
    color: [CREAM, WOOD],
    ..Burst::DEFAULT
};
const CONFETTI: Burst = Burst {
    count: 70,
    spread: 0.7,
    speed: 80.0..240.0,
    life: 0.7..1.4,
    ..FLUFF
};

/// A plank between two points.
enum Part {
    Wall(Vec2, Vec2),
    /// Hinged at its middle.
    SeeSaw(Vec2, Vec2),
    /// Hinged at its first end, and sprung under the other.
    Springboard(Vec2, Vec2),
}

struct Level {
    hint: &'static str,
    ball: Vec2,
    /// The ball hangs by a rope from each of these.
    pins: &'static [Vec2],
    parts: &'static [Part],
    cup: Vec2,
}

static LEVELS: [Level; 3] = [
    Level {
        hint: "Drag across the ropes to cut them",
        ball: vec2(200.0, 105.0),
        pins: &[vec2(140.0, 50.0), vec2(250.0, 45.0)],
        parts: &[
            Part::SeeSaw(vec2(130.0, 165.0), vec2(270.0, 165.0)),
            Part::Wall(vec2(245.0, 193.0), vec2(300.0, 208.0)),
        ],
        cup: vec2(335.0, 250.0),
    },
    Level {
        hint: "Swing, let go, and bounce over the wall",
        ball: vec2(70.0, 70.0),
        pins: &[vec2(30.0, 45.0), vec2(130.0, 40.0)],
        parts: &[
            Part::Springboard(vec2(180.0, 205.0), vec2(280.0, 205.0)),
            Part::Wall(vec2(312.0, 222.0), vec2(312.0, 270.0)),
            Part::Wall(vec2(376.0, 140.0), vec2(376.0, 215.0)),
        ],
        cup: vec2(346.0, 255.0),
    },
    Level {
        hint: "The order matters, and so does the moment",
        ball: vec2(400.0, 75.0),
        pins: &[vec2(450.0, 45.0), vec2(405.0, 32.0), vec2(345.0, 40.0)],
        parts: &[
            Part::Springboard(vec2(330.0, 185.0), vec2(235.0, 185.0)),
            Part::Wall(vec2(210.0, 212.0), vec2(210.0, 270.0)),
            Part::SeeSaw(vec2(95.0, 185.0), vec2(175.0, 185.0)),
        ],
        cup: vec2(177.0, 260.0),
    },
];

struct Plank {
    body: BodyId,
    size: Vec2,
    color: Color,
}

/// A level in motion.
struct Scene {
    physics: Physics,
    ball: BodyId,
    planks: Vec<Plank>,
    ropes: Vec<JointId>,
    hinges: Vec<Vec2>,
    springs: Vec<JointId>,
}

impl Scene {
    fn new(level: &Level) -> Self {
        let mut physics = Physics::new(16.0, vec2(0.0, 420.0));
        let ball = physics.add(Body {
            density: 3.0,
            ..Body::new(Motion::Dynamic, Shape::Circle(BALL_RADIUS), level.ball)
        });
        let mut scene = Self {
            physics,
            ball,
            planks: Vec::new(),
            ropes: Vec::new(),
            hinges: Vec::new(),
            springs: Vec::new(),
        };
        for &pin in level.pins {
            let rope = Joint::Rope(pin, level.ball);
            if let Some(rope) = scene.physics.join(BodyId::TERRAIN, ball, rope) {
                scene.ropes.push(rope);
            }
        }
        for part in level.parts {
            scene.add_part(part);
        }
        for side in CUP.windows(2) {
            let from = level.cup + side[0];
            let to = level.cup + side[1];
            scene.add_plank(from, to, Motion::Fixed, MINT);
        }
        scene
    }

    fn add_part(&mut self, part: &Part) {
        match *part {
            Part::Wall(from, to) => {
                self.add_plank(from, to, Motion::Fixed, STONE);
            }
            Part::SeeSaw(from, to) => {
                let plank = self.add_plank(from, to, Motion::Dynamic, WOOD);
                self.add_hinge(plank, from.midpoint(to));
            }
            Part::Springboard(from, to) => {
                let plank = self.add_plank(from, to, Motion::Dynamic, CORAL);
                self.add_hinge(plank, from);
                self.add_spring(plank, to);
            }
        }
    }

    fn add_plank(&mut self, from: Vec2, to: Vec2, motion: Motion, color: Color) -> BodyId {
        // It reaches a little past both points, so that planks meet with no gap.
        let overlap = (to - from).normalize() * 2.0;
        let size = vec2(from.distance(to) + 4.0, 6.0);
        let body = self.physics.add(Body {
            density: 0.5,
            ..Body::plank(motion, from - overlap, to + overlap, size.y)
        });
        self.planks.push(Plank { body, size, color });
        body
    }

    fn add_hinge(&mut self, plank: BodyId, at: Vec2) {
        self.physics.join(BodyId::TERRAIN, plank, Joint::Hinge(at));
        self.hinges.push(at);
    }

    fn add_spring(&mut self, plank: BodyId, top: Vec2) {
        let spring = Joint::Spring {
            from: top + vec2(0.0, 45.0),
            to: top,
            hertz: 5.8,
            damping: 0.18,
        };
        if let Some(spring) = self.physics.join(BodyId::TERRAIN, plank, spring) {
            self.springs.push(spring);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let between = canvas.between();
        let (ball, spin) = self.physics.pose(self.ball, between);
        for &spring in &self.springs {
            if let Some([foot, top]) = self.physics.joint_ends(spring, between) {
                draw_spring(canvas, foot, top);
            }
        }
        for plank in &self.planks {
            let (at, angle) = self.physics.pose(plank.body, between);
            let outline = Rect::centered(at, plank.size + 2.0);
            canvas.rect(outline, INK).rotate(angle);
            // Over every outline, so that planks that meet look like one piece.
            let inside = Rect::centered(at, plank.size);
            canvas.rect(inside, plank.color).rotate(angle).depth(1.0);
        }
        for &rope in &self.ropes {
            // A rope that was cut has no ends.
            if let Some([pin, _]) = self.physics.joint_ends(rope, between) {
                canvas.line(pin, ball, 2.0, WOOD);
                draw_bolt(&mut canvas.layer(1), pin);
            }
        }

        let mut front = canvas.layer(1);
        for &hinge in &self.hinges {
            draw_bolt(&mut front, hinge);
        }
        front.glow(ball, 30.0, CORAL.faded(0.4));
        front.circle(ball, BALL_RADIUS + 1.0, INK);
        front.circle(ball, BALL_RADIUS, CORAL);
        let highlight = ball + direction(spin - 2.2) * 4.0;
        front.circle(highlight, 2.5, CREAM);
    }
}

fn draw_spring(canvas: &mut Canvas, foot: Vec2, top: Vec2) {
    const ZIGZAGS: u32 = 9;
    let corner = |index: u32| {
        let sideways = if index.is_multiple_of(2) { -5.0 } else { 5.0 };
        foot.lerp(top, index as f32 / ZIGZAGS as f32) + vec2(sideways, 0.0)
    };
    for index in 0..ZIGZAGS {
        canvas.line(corner(index), corner(index + 1), 1.5, CREAM);
    }
    canvas.rect(Rect::centered(foot, vec2(20.0, 4.0)), STONE);
}

fn draw_bolt(canvas: &mut Canvas, at: Vec2) {
    canvas.circle(at, 5.0, INK);
    canvas.circle(at, 3.0, CREAM);
}

/// Two ridges of hills under a starry dusk.
fn sky_color(pixel: IVec2) -> Color {
    let at = pixel.as_vec2();
    let is_under_ridge = |height: f32, frequency: f32| {
        let wave = direction(at.x * frequency + height).y;
        at.y > height + wave * 14.0
    };
    let is_star = pixel.y < 130 && Rng::stream(pixel.x as u64, pixel.y as u64).chance(0.001);
    if is_under_ridge(235.0, 0.013) {
        Color::hex(0x2f2550)
    } else if is_under_ridge(200.0, 0.021) {
        Color::hex(0x4a3468)
    } else if is_star {
        STONE
    } else {
        let band = (at.y / 12.0).floor();
        Color::hex(0x1d1b45).lerp(Color::hex(0x9a5282), band / 19.0)
    }
}

struct Puzzle {
    sky: Sprite,
    snip: Sound,
    knock: Sound,
    fanfare: Sound,
    particles: Particles,
    level: usize,
    scene: Scene,
    /// The pointer's latest places while the button is held, newest first.
    blade: Vec<Vec2>,
    ticks_in_cup: u32,
    won: bool,
}

impl Puzzle {
    fn load(ctx: &mut Context) -> Result<Self> {
        let snip = Voice {
            wave: Wave::Noise,
            from: 6000.0,
            decay: 0.06,
            ..Voice::DEFAULT
        };
        let knock = Voice {
            wave: Wave::Triangle,
            from: 220.0,
            to: Some(110.0),
            ..Voice::DEFAULT
        };
        let fanfare = Voice {
            wave: Wave::Triangle,
            notes: vec![0.0, 4.0, 7.0, 12.0],
            hold: 0.35,
            ..Voice::DEFAULT
        };
        Ok(Self {
            sky: ctx.assets.paint(480, 270, sky_color)?,
            snip: ctx.assets.synth(&[snip])?,
            knock: ctx.assets.synth(&[knock])?,
            fanfare: ctx.assets.synth(&[fanfare])?,
            particles: Particles::default(),
            level: 0,
            scene: Scene::new(&LEVELS[0]),
            blade: Vec::new(),
            ticks_in_cup: 0,
            won: false,
        })
    }

    fn start(&mut self, level: usize) {
        self.level = level;
        self.scene = Scene::new(&LEVELS[level]);
        self.ticks_in_cup = 0;
        self.won = false;
    }

    fn cut_ropes(&mut self, ctx: &mut Context) {
        if !ctx.input.held("click") {
            self.blade.clear();
            return;
        }
        self.blade.insert(0, ctx.input.pointer());
        self.blade.truncate(BLADE_LENGTH);
        let [newest, previous, ..] = self.blade[..] else {
            return;
        };
        for &rope in &self.scene.ropes {
            if let Some(ends) = self.scene.physics.joint_ends(rope, 1.0)
                && let Some(at) = crossing([newest, previous], ends)
            {
                self.scene.physics.unjoin(rope);
                self.particles.emit(&FLUFF, at);
                ctx.audio.play(self.snip).vary(0.1);
            }
        }
    }

    fn finish_level(&mut self) {
        let next = self.level + 1;
        if next < LEVELS.len() {
            self.start(next);
        } else {
            self.won = true;
        }
    }
}

impl Game for Puzzle {
    fn update(&mut self, ctx: &mut Context) {
        self.cut_ropes(ctx);
        self.particles.update(ctx.dt);
        self.scene.physics.step(ctx, None);
        if self.scene.physics.contacts_of(self.scene.ball).count() > 0 {
            ctx.audio.play(self.knock).vary(0.2);
        }

        let ball = self.scene.physics.center(self.scene.ball);
        let inside_of_cup = LEVELS[self.level].cup - vec2(0.0, 11.0);
        let is_in_cup = ball.distance(inside_of_cup) < 13.0;
        let has_landed = self.ticks_in_cup >= LANDED_TICKS;
        if is_in_cup || has_landed {
            self.ticks_in_cup = self.ticks_in_cup.saturating_add(1);
        } else {
            self.ticks_in_cup = 0;
        }

        let is_lost = ball.y > SCREEN.max.y + 100.0;
        if ctx.input.pressed("restart") || is_lost {
            let level = if self.won { 0 } else { self.level };
            self.start(level);
        } else if self.ticks_in_cup == LANDED_TICKS {
            self.particles.emit(&CONFETTI, ball);
            ctx.audio.play(self.fanfare);
        } else if self.ticks_in_cup == NEXT_LEVEL_TICKS {
            self.finish_level();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let level = &LEVELS[self.level];
        canvas.sprite(self.sky, SCREEN.center());
        canvas.glow(level.cup - vec2(0.0, 14.0), 50.0, MINT.faded(0.4));
        self.scene.draw(canvas);
        canvas.particles(&self.particles);
        let mut hud = canvas.layer(2);
        for (age, stroke) in self.blade.windows(2).enumerate() {
            let thickness = 3.0 - age as f32 * 0.35;
            hud.line(stroke[0], stroke[1], thickness, Color::WHITE);
        }
        let progress = format_args!("Level {} of {}", self.level + 1, LEVELS.len());
        hud.text(progress, vec2(8.0, 5.0)).tint(MINT);
        hud.text(level.hint, vec2(240.0, 5.0))
            .align(Align::Center)
            .tint(CREAM);
        hud.text("R restarts", vec2(472.0, 5.0))
            .align(Align::Right)
            .tint(STONE);
        if self.won {
            hud.rect(SCREEN, INK.faded(0.75));
            hud.text("You win!", vec2(240.0, 95.0))
                .align(Align::Center)
                .scale(4.0)
                .tint(MINT);
            hud.text("Press R to play again", vec2(240.0, 155.0))
                .align(Align::Center)
                .tint(CREAM);
        }
    }

    fn state(&self) -> Value {
        json!({
            "level": self.level,
            "won": self.won,
            "ball": self.scene.physics.center(self.scene.ball),
        })
    }
}

fn app() -> App {
    App::new("Snip")
        .resolution(480, 270)
        .action("restart", &[Button::R])
}

fn main() -> Result<()> {
    app().run(Puzzle::load)
}

#[test]
fn every_level_can_be_solved() -> Result<()> {
    /// Waits this many ticks, then cuts this rope.
    struct Cut {
        wait: u64,
        rope: usize,
    }
    let solutions: [&[Cut]; 3] = [
        &[Cut { wait: 0, rope: 0 }, Cut { wait: 20, rope: 1 }],
        &[Cut { wait: 0, rope: 0 }, Cut { wait: 36, rope: 1 }],
        &[
            Cut { wait: 0, rope: 1 },
            Cut { wait: 0, rope: 0 },
            Cut { wait: 28, rope: 2 },
        ],
    ];
    let mut test = Harness::new(app(), Puzzle::load)?;
    for (level, cuts) in solutions.into_iter().enumerate() {
        test.tap("restart");
        assert_eq!(test.game().level, level);
        for cut in cuts {
            test.step(cut.wait);
            let scene = &test.game().scene;
            let pin = LEVELS[level].pins[cut.rope];
            let ball = scene.physics.center(scene.ball);
            let on_rope = pin.lerp(ball, 0.3);
            let across = (ball - pin).normalize().perp() * 6.0;
            test.drag(on_rope - across, on_rope + across).step(1);
        }
        test.step(480);
    }
    assert!(test.game().won);
    Ok(())
}
