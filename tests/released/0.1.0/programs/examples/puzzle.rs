//! A physics puzzle: drag the mouse across ropes to cut them, and land the ball in the cup. R restarts.

use shortfuse::prelude::*;

const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 270.0);
const RADIUS: f32 = 8.0;
const INK: Color = Color::hex(0x241a33);
const CREAM: Color = Color::hex(0xfff1d0);
const CORAL: Color = Color::hex(0xff6b5a);
const WOOD: Color = Color::hex(0xe8a65d);
const MINT: Color = Color::hex(0x6fe3b4);
const STONE: Color = Color::hex(0x8a86b8);
const FLUFF: Burst = Burst { gravity: vec2(0.0, 200.0), color: [CREAM, WOOD], ..Burst::DEFAULT };
const CONFETTI: Burst = Burst { count: 70, spread: 0.7, speed: 80.0..240.0, life: 0.7..1.4, ..FLUFF };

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

/// A level in motion.
struct Scene {
    physics: Physics,
    ball: BodyId,
    planks: Vec<(BodyId, Vec2, Color)>,
    ropes: Vec<JointId>,
    hinges: Vec<Vec2>,
    springs: Vec<JointId>,
}

impl Scene {
    fn new(level: &Level) -> Self {
        let mut physics = Physics::new(16.0, vec2(0.0, 420.0));
        let ball = physics.add(Body { density: 3.0, ..Body::new(Motion::Dynamic, Shape::Circle(RADIUS), level.ball) });
        let world = BodyId::TERRAIN;
        let tie = |&pin| physics.join(world, ball, Joint::Rope(pin, level.ball));
        let ropes = level.pins.iter().filter_map(tie).collect();
        let mut scene = Self { physics, ball, ropes, planks: Vec::new(), hinges: Vec::new(), springs: Vec::new() };
        for part in level.parts {
            match *part {
                Part::Wall(from, to) => _ = scene.plank(from, to, Motion::Fixed, STONE),
                Part::SeeSaw(from, to) => {
                    let plank = scene.plank(from, to, Motion::Dynamic, WOOD);
                    scene.physics.join(world, plank, Joint::Hinge(from.midpoint(to)));
                    scene.hinges.push(from.midpoint(to));
                }
                Part::Springboard(from, to) => {
                    let (plank, foot) = (scene.plank(from, to, Motion::Dynamic, CORAL), to + vec2(0.0, 45.0));
                    scene.physics.join(world, plank, Joint::Hinge(from));
                    scene.springs.extend(scene.physics.join(
                        world,
                        plank,
                        Joint::Spring { from: foot, to, hertz: 5.8, damping: 0.18 },
                    ));
                    scene.hinges.push(from);
                }
            }
        }
        let cup = [vec2(-26.0, -28.0), vec2(-19.0, 0.0), vec2(19.0, 0.0), vec2(26.0, -28.0)];
        for side in cup.windows(2) {
            scene.plank(level.cup + side[0], level.cup + side[1], Motion::Fixed, MINT);
        }
        scene
    }

    fn plank(&mut self, from: Vec2, to: Vec2, motion: Motion, color: Color) -> BodyId {
        let (size, overlap) = (vec2(from.distance(to) + 4.0, 6.0), (to - from).normalize() * 2.0);
        let plank =
            self.physics.add(Body { density: 0.5, ..Body::plank(motion, from - overlap, to + overlap, size.y) });
        self.planks.push((plank, size, color));
        plank
    }

    fn draw(&self, canvas: &mut Canvas) {
        let between = canvas.between();
        let (ball, spin) = self.physics.pose(self.ball, between);
        let ends = |joint: &JointId| self.physics.joint_ends(*joint, between);
        for [foot, top] in self.springs.iter().filter_map(ends) {
            let coil = |turn: u8| foot.lerp(top, f32::from(turn) / 9.0) + Vec2::X * (f32::from(turn % 2) * 10.0 - 5.0);
            for turn in 0..9 {
                canvas.line(coil(turn), coil(turn + 1), 1.5, CREAM);
            }
            canvas.rect(Rect::centered(foot, vec2(20.0, 4.0)), STONE);
        }
        for &(plank, size, color) in &self.planks {
            let (at, angle) = self.physics.pose(plank, between);
            canvas.rect(Rect::centered(at, size + 2.0), INK).rotate(angle);
            canvas.rect(Rect::centered(at, size), color).rotate(angle).depth(1.0);
        }
        for [pin, _] in self.ropes.iter().filter_map(ends) {
            canvas.line(pin, ball, 2.0, WOOD);
        }
        let mut front = canvas.layer(1);
        for bolt in self.ropes.iter().filter_map(ends).map(|[pin, _]| pin).chain(self.hinges.iter().copied()) {
            front.circle(bolt, 5.0, INK);
            front.circle(bolt, 3.0, CREAM);
        }
        front.glow(ball, 30.0, CORAL.faded(0.4));
        front.circle(ball, RADIUS + 1.0, INK);
        front.circle(ball, RADIUS, CORAL);
        front.circle(ball + direction(spin - 2.2) * 4.0, 2.5, CREAM);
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
    /// The pointer's latest places while the button is held.
    blade: Vec<Vec2>,
    ticks_in_cup: u32,
    won: bool,
}

impl Puzzle {
    fn load(ctx: &mut Context) -> Result<Self> {
        let sky = ctx.assets.paint(480, 270, |pixel| {
            let at = pixel.as_vec2();
            let ridge = |height: f32, pace: f32| at.y > height + direction(at.x * pace + height).y * 14.0;
            match (ridge(235.0, 0.013), ridge(200.0, 0.021)) {
                (true, _) => Color::hex(0x2f2550),
                (_, true) => Color::hex(0x4a3468),
                _ if pixel.y < 130 && Rng::stream(pixel.x as u64, pixel.y as u64).chance(0.001) => STONE,
                _ => Color::hex(0x1d1b45).lerp(Color::hex(0x9a5282), (at.y / 12.0).floor() / 19.0),
            }
        })?;
        let soft = Voice { wave: Wave::Triangle, ..Voice::DEFAULT };
        Ok(Self {
            sky,
            snip: ctx.assets.synth(&[Voice { wave: Wave::Noise, from: 6000.0, decay: 0.06, ..Voice::DEFAULT }])?,
            knock: ctx.assets.synth(&[Voice { from: 220.0, to: Some(110.0), ..soft.clone() }])?,
            fanfare: ctx.assets.synth(&[Voice { notes: vec![0.0, 4.0, 7.0, 12.0], hold: 0.35, ..soft }])?,
            particles: Particles::default(),
            level: 0,
            scene: Scene::new(&LEVELS[0]),
            blade: Vec::new(),
            ticks_in_cup: 0,
            won: false,
        })
    }

    fn start(&mut self, level: usize) {
        (self.level, self.scene, self.ticks_in_cup, self.won) = (level, Scene::new(&LEVELS[level]), 0, false);
    }

    fn cut(&mut self, ctx: &mut Context) {
        if !ctx.input.held("click") {
            return self.blade.clear();
        }
        self.blade.insert(0, ctx.input.pointer());
        self.blade.truncate(8);
        let Some(&stroke) = self.blade.first_chunk() else { return };
        for &rope in &self.scene.ropes {
            if let Some(at) = self.scene.physics.joint_ends(rope, 1.0).and_then(|ends| crossing(stroke, ends)) {
                self.scene.physics.unjoin(rope);
                self.particles.emit(&FLUFF, at);
                ctx.audio.play(self.snip).vary(0.1);
            }
        }
    }
}

impl Game for Puzzle {
    fn update(&mut self, ctx: &mut Context) {
        self.cut(ctx);
        self.particles.update(ctx.dt);
        self.scene.physics.step(ctx, None);
        if self.scene.physics.contacts_of(self.scene.ball).next().is_some() {
            ctx.audio.play(self.knock).vary(0.2);
        }
        let (ball, cup) = (self.scene.physics.center(self.scene.ball), LEVELS[self.level].cup);
        let in_cup = ball.distance(cup - vec2(0.0, 11.0)) < 13.0;
        self.ticks_in_cup = if in_cup || self.ticks_in_cup >= 15 { self.ticks_in_cup.saturating_add(1) } else { 0 };
        if ctx.input.pressed("restart") || ball.y > SCREEN.max.y + 100.0 {
            self.start(if self.won { 0 } else { self.level });
        } else if self.ticks_in_cup == 15 {
            self.particles.emit(&CONFETTI, ball);
            ctx.audio.play(self.fanfare);
        } else if self.ticks_in_cup == 80 && self.level + 1 < LEVELS.len() {
            self.start(self.level + 1);
        } else if self.ticks_in_cup == 80 {
            self.won = true;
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
            hud.line(stroke[0], stroke[1], 3.0 - age as f32 * 0.35, Color::WHITE);
        }
        hud.text(format_args!("Level {} of {}", self.level + 1, LEVELS.len()), vec2(8.0, 5.0)).tint(MINT);
        hud.text(level.hint, vec2(240.0, 5.0)).align(Align::Center).tint(CREAM);
        hud.text("R restarts", vec2(472.0, 5.0)).align(Align::Right).tint(STONE);
        if self.won {
            hud.rect(SCREEN, INK.faded(0.75));
            hud.text("You win!", vec2(240.0, 95.0)).align(Align::Center).scale(4.0).tint(MINT);
            hud.text("Press R to play again", vec2(240.0, 155.0)).align(Align::Center).tint(CREAM);
        }
    }

    fn state(&self) -> Value {
        json!({ "level": self.level, "won": self.won, "ball": self.scene.physics.center(self.scene.ball) })
    }
}

fn app() -> App {
    App::new("Snip").resolution(480, 270).action("restart", &[Button::R])
}

fn main() -> Result<()> {
    app().run(Puzzle::load)
}

#[test]
fn every_level_can_be_solved() -> Result<()> {
    // Each cut is a pin, and the ticks to wait before cutting its rope.
    let solutions: [&[(usize, u64)]; 3] = [&[(0, 0), (1, 20)], &[(0, 0), (1, 36)], &[(1, 0), (0, 0), (2, 28)]];
    let mut test = Harness::new(app(), Puzzle::load)?;
    for (level, cuts) in solutions.into_iter().enumerate() {
        assert_eq!(test.tap("restart").game().level, level);
        for &(pin, wait) in cuts {
            let scene = &test.step(wait).game().scene;
            let (pin, ball) = (LEVELS[level].pins[pin], scene.physics.center(scene.ball));
            let (middle, across) = (pin.lerp(ball, 0.3), (ball - pin).normalize().perp() * 6.0);
            test.drag(middle - across, middle + across).step(1);
        }
        test.step(480);
    }
    assert!(test.game().won);
    Ok(())
}
