//! An arena shooter: move with WASD, aim with the mouse, hold the left button to fire, and
//! outlast the waves.

use shortfuse::prelude::*;

const ARENA: Rect = Rect::new(0.0, 0.0, 768.0, 512.0);
const BLOCKS: [Rect; 6] = [
    Rect::new(256.0, 176.0, 64.0, 32.0),
    Rect::new(448.0, 304.0, 64.0, 32.0),
    Rect::new(480.0, 160.0, 32.0, 64.0),
    Rect::new(256.0, 288.0, 32.0, 64.0),
    Rect::new(96.0, 96.0, 64.0, 64.0),
    Rect::new(608.0, 352.0, 64.0, 64.0),
];
const MAX_HEALTH: u32 = 5;
/// How long a new bug takes to warp in, and is harmless.
const WARP_SECONDS: f32 = 0.8;

const NIGHT: Color = Color::hex(0x0c0e22);
const SLATE: Color = Color::hex(0x2e3570);
const CYAN: Color = Color::hex(0x62e8e0);
const PINK: Color = Color::hex(0xff4f8b);
const GOLD: Color = Color::hex(0xffc857);
const SPARKS: Burst = Burst {
    count: 5,
    life: 0.1..0.3,
    color: [Color::WHITE, GOLD],
    additive: true,
    ..Burst::DEFAULT
};
const BLAST: Burst = Burst {
    count: 30,
    speed: 40.0..220.0,
    life: 0.3..0.7,
    drag: 4.0,
    size: [5.0, 0.0],
    ..SPARKS
};
const SHIP_BLAST: Burst = Burst {
    color: [Color::WHITE, CYAN],
    ..BLAST
};
const BUG_BLAST: Burst = Burst {
    color: [GOLD, PINK],
    ..BLAST
};

// The top halves of the sprites. Digits are brightness.
#[rustfmt::skip]
const SHIP_ART: [&str; 5] = [
    "6699.....",
    ".577.....",
    ".57999...",
    "46999999.",
    ".79922999",
];
#[rustfmt::skip]
const BUG_ART: [&str; 5] = [
    "5..5..77.",
    ".5.5.5..9",
    ".67888...",
    "6799919..",
    "5677999..",
];

#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Best {
    score: u32,
}

impl Save for Best {
    const NAME: &str = "best";

    // If the game is open twice, the better score stays.
    fn merge(&mut self, other: Self) {
        self.score = self.score.max(other.score);
    }
}

struct BugKind {
    size: f32,
    health: u32,
    speed: f32,
    score: u32,
    color: Color,
    scale: f32,
}

const DRONE: BugKind = BugKind {
    size: 14.0,
    health: 2,
    speed: 50.0,
    score: 10,
    color: PINK,
    scale: 2.0,
};
const BRUTE: BugKind = BugKind {
    size: 22.0,
    health: 6,
    speed: 32.0,
    score: 50,
    color: GOLD,
    scale: 3.0,
};

struct Bug {
    kind: BugKind,
    body: Mover,
    health: u32,
    /// Seconds since it began to warp in. Below zero, it waits for its turn.
    age: f32,
    flash: f32,
}

impl Bug {
    /// Towards `chase`, but round the blocks and clear of the rest of the crowd.
    fn heading(&self, chase: Vec2, crowd: &[Vec2]) -> Vec2 {
        let at = self.body.center;
        let mut apart = Vec2::ZERO;
        for &other in crowd {
            if other.distance(at) < 20.0 {
                apart += (at - other).normalize_or_zero();
            }
        }
        let ahead = at + chase * 8.0;
        let radius = self.body.size.x / 2.0;
        let mut forward = chase;
        if BLOCKS.iter().any(|block| block.distance(ahead) < radius) {
            forward += chase.perp() * 2.0;
        }
        (forward + apart).normalize_or_zero()
    }

    fn is_hit_by(&self, bullet: &Bullet) -> bool {
        self.age > WARP_SECONDS && self.body.rect().distance(bullet.at) < 3.0
    }
}

struct Bullet {
    at: Vec2,
    velocity: Vec2,
    is_spent: bool,
}

struct Shooter {
    ship_art: Sprite,
    bug_art: Sprite,
    zap: Sound,
    boom: Sound,
    rng: Rng,
    camera: Camera,
    particles: Particles,
    ship: Mover,
    aim: Vec2,
    pointer: Vec2,
    /// Seconds until it can fire again.
    cooldown: f32,
    /// Seconds until it can be hurt again.
    shield: f32,
    health: u32,
    bugs: Vec<Bug>,
    bullets: Vec<Bullet>,
    wave: u32,
    score: u32,
    best: Best,
}

/// Paints a grey sprite from its top half.
fn paint_mirrored(assets: &mut Assets, rows: [&str; 5]) -> Result<Sprite> {
    assets.paint(9, 9, |pixel| {
        let row = pixel.y.min(8 - pixel.y);
        let symbol = rows[row as usize].as_bytes()[pixel.x as usize];
        match char::from(symbol).to_digit(10) {
            Some(brightness) => Color::BLACK.lerp(Color::WHITE, brightness as f32 / 9.0),
            None => Color::CLEAR,
        }
    })
}

impl Shooter {
    fn load(ctx: &mut Context) -> Result<Self> {
        ctx.show_cursor(false);
        let mut camera = Camera::new(ctx.screen);
        camera.bounds = Some(ARENA.grown(16.0));
        camera.jump_to(ARENA.center());
        let zap = Voice {
            from: 900.0,
            to: Some(200.0),
            decay: 0.08,
            volume: 0.12,
            ..Voice::DEFAULT
        };
        let boom = Voice {
            wave: Wave::Noise,
            from: 1800.0,
            to: Some(90.0),
            decay: 0.3,
            ..Voice::DEFAULT
        };
        Ok(Self {
            ship_art: paint_mirrored(&mut ctx.assets, SHIP_ART)?,
            bug_art: paint_mirrored(&mut ctx.assets, BUG_ART)?,
            zap: ctx.assets.synth(&[zap])?,
            boom: ctx.assets.synth(&[boom])?,
            rng: Rng::stream(ctx.seed, ctx.tick),
            camera,
            particles: Particles::default(),
            ship: Mover::new(ARENA.center(), Vec2::splat(12.0)),
            aim: Vec2::X,
            pointer: ctx.input.pointer(),
            cooldown: 0.0,
            shield: 0.0,
            health: MAX_HEALTH,
            bugs: Vec::new(),
            bullets: Vec::new(),
            wave: 0,
            score: 0,
            best: ctx.saves.load(),
        })
    }

    fn next_wave(&mut self) {
        self.wave += 1;
        let count = 6 + 3 * self.wave as usize;
        while self.bugs.len() < count {
            let at = self.ship.center + self.rng.direction() * self.rng.range(120.0..190.0);
            let is_clear_of_blocks = BLOCKS.iter().all(|block| block.distance(at) > 18.0);
            if ARENA.grown(-16.0).contains(at) && is_clear_of_blocks {
                self.spawn_bug(at);
            }
        }
    }

    fn spawn_bug(&mut self, at: Vec2) {
        let is_brute = self.bugs.len().is_multiple_of(5);
        let kind = if is_brute { BRUTE } else { DRONE };
        let delay = self.rng.range(0.0..0.9);
        self.bugs.push(Bug {
            body: Mover::new(at, Vec2::splat(kind.size)),
            health: kind.health,
            age: -delay,
            flash: 0.0,
            kind,
        });
    }

    fn update_ship(&mut self, ctx: &mut Context) {
        self.ship.velocity = self.ship.velocity.lerp(ctx.input.arrows() * 140.0, 0.2);
        self.ship.slide(None, &BLOCKS, ctx.dt);
        self.ship.center = ARENA.grown(-8.0).clamp(self.ship.center);
        let target = self.camera.to_world(self.pointer);
        self.aim = (target - self.ship.center).normalize_or(self.aim);
        self.cooldown -= ctx.dt;
        self.shield -= ctx.dt;
        if ctx.input.held("click") && self.cooldown <= 0.0 {
            self.cooldown = 0.1;
            let angle = self.rng.jitter(angle_of(self.aim), 0.05);
            self.bullets.push(Bullet {
                at: self.ship.center + self.aim * 6.0,
                velocity: direction(angle) * 420.0,
                is_spent: false,
            });
            ctx.audio.play(self.zap).vary(0.1);
        }
    }

    fn update_bullets(&mut self, dt: f32) {
        for bullet in &mut self.bullets {
            bullet.at += bullet.velocity * dt;
            if let Some(bug) = self.bugs.iter_mut().find(|bug| bug.is_hit_by(bullet)) {
                bug.health = bug.health.saturating_sub(1);
                bug.flash = 1.0;
                bug.body.velocity += bullet.velocity * 0.2;
                bullet.is_spent = true;
            }
            if is_in_wall(bullet.at) {
                bullet.is_spent = true;
            }
            if bullet.is_spent {
                self.particles.emit(&SPARKS, bullet.at);
            }
        }
        self.bullets.retain(|bullet| !bullet.is_spent);
    }

    fn update_bugs(&mut self, ctx: &mut Context) {
        let crowd: Vec<Vec2> = self.bugs.iter().map(|bug| bug.body.center).collect();
        for bug in &mut self.bugs {
            bug.age += ctx.dt;
            bug.flash = approach(bug.flash, 0.0, 8.0 * ctx.dt);
            if bug.age < WARP_SECONDS {
                continue;
            }
            let chase = (self.ship.center - bug.body.center).normalize_or_zero();
            let speed = bug.kind.speed + 5.0 * self.wave as f32;
            let wanted = bug.heading(chase, &crowd) * speed;
            bug.body.velocity = bug.body.velocity.lerp(wanted, 0.1);
            bug.body.slide(None, &BLOCKS, ctx.dt);

            if self.shield <= 0.0 && bug.body.rect().overlaps(self.ship.rect()) {
                self.health -= 1;
                self.shield = 1.0;
                self.ship.velocity = chase * 260.0;
                self.particles.emit(&SHIP_BLAST, self.ship.center);
                self.camera.shake(9.0);
                ctx.hit_stop(5);
                ctx.audio.play(self.boom).pitch(0.5);
            }
        }
    }

    fn remove_dead_bugs(&mut self, ctx: &mut Context) {
        for bug in self.bugs.extract_if(.., |bug| bug.health == 0) {
            self.score += bug.kind.score;
            self.particles.emit(&BUG_BLAST, bug.body.center);
            self.camera.shake(3.0);
            ctx.audio.play(self.boom).vary(0.2);
        }
    }

    fn draw_world(&self, world: &mut Canvas) {
        draw_arena(world);
        for bug in &self.bugs {
            self.draw_bug(world, bug);
        }
        for bullet in &self.bullets {
            let previous = bullet.at - bullet.velocity * DT;
            let at = world.lerp(previous, bullet.at);
            world.glow(at, 12.0, CYAN.faded(0.5));
            world.line(at - bullet.velocity * 0.02, at, 2.0, Color::WHITE);
        }
        if self.health > 0 {
            let at = world.lerp(self.ship.previous, self.ship.center);
            world.glow(at, 90.0, CYAN.faded(0.22));
            world
                .sprite(self.ship_art, at)
                .scale(2.0)
                .rotate(angle_of(self.aim))
                .tint(CYAN)
                .flash(self.shield);
            world.ring(at, 16.0, 1.0, CYAN.faded(self.shield.max(0.0)));
        }
    }

    fn draw_bug(&self, world: &mut Canvas, bug: &Bug) {
        let at = world.lerp(bug.body.previous, bug.body.center);
        let color = bug.kind.color;
        if bug.age > WARP_SECONDS {
            world.glow(at, 13.0 * bug.kind.scale, color.faded(0.3));
            let wiggle = direction(bug.age * 14.0).x * 0.15;
            let angle = angle_of(self.ship.center - at) + wiggle;
            world
                .sprite(self.bug_art, at)
                .scale(bug.kind.scale)
                .rotate(angle)
                .tint(color)
                .flash(bug.flash);
        } else if bug.age > 0.0 {
            world.ring(at, 26.0 - 20.0 * bug.age, 2.0, color.faded(bug.age));
        }
    }

    fn draw_hud(&self, hud: &mut Canvas) {
        for pip in 0..MAX_HEALTH {
            let color = if pip < self.health { CYAN } else { SLATE };
            hud.rect(Rect::new(8.0 + pip as f32 * 16.0, 8.0, 14.0, 7.0), color);
        }
        hud.text(format_args!("WAVE {}", self.wave), vec2(240.0, 5.0))
            .align(Align::Center)
            .tint(GOLD)
            .outline(NIGHT);
        let scores = format_args!("SCORE {}   BEST {}", self.score, self.best.score);
        hud.text(scores, vec2(472.0, 5.0))
            .align(Align::Right)
            .outline(NIGHT);
        hud.ring(self.pointer, 5.0, 1.0, Color::WHITE);
        if self.health == 0 {
            hud.rect(Rect::new(0.0, 92.0, 480.0, 80.0), NIGHT.faded(0.85));
            hud.text("GAME OVER", vec2(240.0, 102.0))
                .align(Align::Center)
                .scale(3.0)
                .tint(PINK);
            hud.text("Press R to go again", vec2(240.0, 148.0))
                .align(Align::Center);
        } else if self.score == 0 {
            hud.text("WASD moves. The mouse aims and fires.", vec2(240.0, 252.0))
                .align(Align::Center)
                .outline(NIGHT);
        }
    }
}

fn is_in_wall(at: Vec2) -> bool {
    !ARENA.contains(at) || BLOCKS.iter().any(|block| block.contains(at))
}

fn draw_arena(world: &mut Canvas) {
    for cell in Area::covering(ARENA, Vec2::splat(32.0)).cells() {
        let is_light = (cell.x + cell.y) % 2 == 0;
        let shade = if is_light { 0x181c3c } else { 0x151834 };
        let tile = Rect::at(cell.as_vec2() * 32.0, Vec2::splat(31.0));
        world.rect(tile, Color::hex(shade));
    }
    world.border(ARENA.grown(2.0), 2.0, CYAN);
    for block in BLOCKS {
        let shadow = block.moved(vec2(4.0, 5.0));
        world.rect(shadow, Color::BLACK.faded(0.4));
        world.rect(block, SLATE);
        world.border(block, 1.0, Color::hex(0x7884e0));
        world.rect(block.grown(-6.0), Color::hex(0x242a5a));
    }
}

impl Game for Shooter {
    fn update(&mut self, ctx: &mut Context) {
        self.pointer = ctx.input.pointer();
        self.particles.update(ctx.dt);
        if self.health > 0 {
            if self.bugs.is_empty() {
                self.next_wave();
            }
            self.update_ship(ctx);
            self.update_bullets(ctx.dt);
            self.update_bugs(ctx);
            self.remove_dead_bugs(ctx);
            if self.health == 0 && self.score > self.best.score {
                self.best.score = self.score;
                ctx.saves.store(&self.best);
            }
        } else if ctx.input.pressed("again") {
            ctx.restart();
        }
        self.camera.follow(self.ship.center + self.aim * 16.0);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(NIGHT);
        let mut world = canvas.camera(&self.camera);
        self.draw_world(&mut world.paused(self.health == 0));
        world.particles(&self.particles);
        self.draw_hud(&mut canvas.layer(1));
    }

    fn state(&self) -> Value {
        json!({
            "wave": self.wave,
            "health": self.health,
            "score": self.score,
            "best": self.best.score,
        })
    }
}

fn app() -> App {
    App::new("Neon Swarm")
        .resolution(480, 270)
        .action("again", &[Button::R, Button::Space])
}

fn main() -> Result<()> {
    app().run(Shooter::load)
}

#[test]
fn clears_a_wave_then_dies_and_keeps_the_best() -> Result<()> {
    let mut test = Harness::new(app(), Shooter::load)?;
    test.press("click").step(1);
    for _ in 0..900 {
        let game = test.game();
        let distance = |at: &Vec2| at.distance(game.ship.center) as u32;
        let places = game.bugs.iter().map(|bug| bug.body.center);
        let nearest = places.min_by_key(distance);
        let pointer = game.camera.to_screen(nearest.unwrap_or_default());
        test.point(pointer).step(1);
    }
    assert!(test.game().wave > 1);
    test.release("click").step(1800);
    assert_eq!(test.game().health, 0);
    let score = test.game().score;
    let game = test.tap("again").game();
    assert_eq!(game.health, MAX_HEALTH);
    assert_eq!(game.score, 0);
    assert_eq!(game.best.score, score);
    Ok(())
}
