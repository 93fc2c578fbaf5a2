//! An arena shooter: move with WASD, aim with the mouse, hold the left button to fire, and outlast the waves.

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
const FULL_HEALTH: u32 = 5;
const WARP_SECONDS: f32 = 0.8;
const NIGHT: Color = Color::hex(0x0c0e22);
const CYAN: Color = Color::hex(0x62e8e0);
const PINK: Color = Color::hex(0xff4f8b);
const GOLD: Color = Color::hex(0xffc857);
const SPARKS: Burst = Burst { count: 5, life: 0.1..0.3, color: [Color::WHITE, GOLD], additive: true, ..Burst::DEFAULT };
const BLAST: Burst = Burst { count: 30, speed: 40.0..220.0, life: 0.3..0.7, drag: 4.0, size: [5.0, 0.0], ..SPARKS };

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Best(u32);

impl Save for Best {
    const NAME: &str = "best";
}

struct Bug {
    body: Mover,
    brute: bool,
    health: u32,
    age: f32,
    flash: f32,
}

struct Bullet {
    at: Vec2,
    velocity: Vec2,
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
    cooldown: f32,
    shield: f32,
    health: u32,
    bugs: Vec<Bug>,
    bullets: Vec<Bullet>,
    wave: u32,
    score: u32,
    best: Best,
}

/// Paints the top half of a grey sprite, and mirrors it. Digits are brightness.
fn mirrored(assets: &mut Assets, rows: [&str; 5]) -> Result<Sprite> {
    assets.paint(9, 9, |at| match rows[at.y.min(8 - at.y) as usize].as_bytes()[at.x as usize] {
        b'.' => Color::CLEAR,
        digit => Color::BLACK.lerp(Color::WHITE, f32::from(digit - b'0') / 9.0),
    })
}

impl Shooter {
    fn load(ctx: &mut Context) -> Result<Self> {
        ctx.show_cursor(false);
        let mut camera = Camera::new(ctx.screen);
        camera.bounds = Some(ARENA.grown(16.0));
        camera.jump_to(ARENA.center());
        let zap = Voice { from: 900.0, to: Some(200.0), decay: 0.08, volume: 0.12, ..Voice::DEFAULT };
        let boom = Voice { wave: Wave::Noise, from: 1800.0, to: Some(90.0), decay: 0.3, ..Voice::DEFAULT };
        Ok(Self {
            ship_art: mirrored(&mut ctx.assets, ["6699.....", ".577.....", ".57999...", "46999999.", ".79922999"])?,
            bug_art: mirrored(&mut ctx.assets, ["5..5..77.", ".5.5.5..9", ".67888...", "6799919..", "5677999.."])?,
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
            health: FULL_HEALTH,
            bugs: Vec::new(),
            bullets: Vec::new(),
            wave: 0,
            score: 0,
            best: ctx.saves.load(),
        })
    }

    fn next_wave(&mut self) {
        self.wave += 1;
        while self.bugs.len() < 6 + 3 * self.wave as usize {
            let at = self.ship.center + self.rng.direction() * self.rng.range(120.0..190.0);
            if ARENA.grown(-16.0).contains(at) && BLOCKS.iter().all(|block| block.distance(at) > 18.0) {
                let brute = self.bugs.len().is_multiple_of(5);
                let (size, health) = if brute { (22.0, 6) } else { (14.0, 2) };
                let (body, age) = (Mover::new(at, Vec2::splat(size)), -self.rng.range(0.0..0.9));
                self.bugs.push(Bug { body, brute, health, age, flash: 0.0 });
            }
        }
    }

    fn fly(&mut self, ctx: &mut Context) {
        self.ship.velocity = self.ship.velocity.lerp(ctx.input.arrows() * 140.0, 0.2);
        self.ship.slide(None, &BLOCKS, ctx.dt);
        self.ship.center = ARENA.grown(-8.0).clamp(self.ship.center);
        self.aim = (self.camera.to_world(self.pointer) - self.ship.center).normalize_or(self.aim);
        (self.cooldown, self.shield) = (self.cooldown - ctx.dt, self.shield - ctx.dt);
        if ctx.input.held("click") && self.cooldown <= 0.0 {
            self.cooldown = 0.1;
            let velocity = direction(self.rng.jitter(angle_of(self.aim), 0.05)) * 420.0;
            self.bullets.push(Bullet { at: self.ship.center + self.aim * 6.0, velocity });
            ctx.audio.play(self.zap).vary(0.1);
        }
        self.bullets.retain_mut(|bullet| {
            bullet.at += bullet.velocity * ctx.dt;
            let struck = |bug: &&mut Bug| bug.age > WARP_SECONDS && bug.body.rect().distance(bullet.at) < 3.0;
            if let Some(bug) = self.bugs.iter_mut().find(struck) {
                (bug.health, bug.flash) = (bug.health.saturating_sub(1), 1.0);
                bug.body.velocity += bullet.velocity * 0.2;
            } else if ARENA.contains(bullet.at) && !BLOCKS.iter().any(|block| block.contains(bullet.at)) {
                return true;
            }
            self.particles.emit(&SPARKS, bullet.at);
            false
        });
    }

    fn swarm(&mut self, ctx: &mut Context) {
        let crowd: Vec<Vec2> = self.bugs.iter().map(|bug| bug.body.center).collect();
        for bug in &mut self.bugs {
            (bug.age, bug.flash) = (bug.age + ctx.dt, approach(bug.flash, 0.0, 8.0 * ctx.dt));
            if bug.age < WARP_SECONDS {
                continue;
            }
            let at = bug.body.center;
            let chase = (self.ship.center - at).normalize_or_zero();
            let near = crowd.iter().filter(|other| other.distance(at) < 20.0);
            let apart: Vec2 = near.map(|&other| (at - other).normalize_or_zero()).sum();
            let blocked = BLOCKS.iter().any(|block| block.distance(at + chase * 8.0) < bug.body.size.x / 2.0);
            let heading = if blocked { chase + chase.perp() * 2.0 } else { chase };
            let speed = if bug.brute { 32.0 } else { 50.0 } + 5.0 * self.wave as f32;
            bug.body.velocity = bug.body.velocity.lerp((heading + apart).normalize_or_zero() * speed, 0.1);
            bug.body.slide(None, &BLOCKS, ctx.dt);
            if self.shield <= 0.0 && bug.body.rect().overlaps(self.ship.rect()) {
                (self.health, self.shield, self.ship.velocity) = (self.health - 1, 1.0, chase * 260.0);
                self.particles.emit(&Burst { color: [Color::WHITE, CYAN], ..BLAST }, self.ship.center);
                self.camera.shake(9.0);
                ctx.hit_stop(5);
                ctx.audio.play(self.boom).pitch(0.5);
            }
        }
        for bug in self.bugs.extract_if(.., |bug| bug.health == 0) {
            self.score += if bug.brute { 50 } else { 10 };
            self.particles.emit(&Burst { color: [GOLD, PINK], ..BLAST }, bug.body.center);
            self.camera.shake(3.0);
            ctx.audio.play(self.boom).vary(0.2);
        }
    }

    fn draw_world(&self, world: &mut Canvas) {
        for cell in Area::covering(ARENA, Vec2::splat(32.0)).cells() {
            let shade = if (cell.x + cell.y) % 2 == 0 { 0x181c3c } else { 0x151834 };
            world.rect(Rect::at(cell.as_vec2() * 32.0, Vec2::splat(31.0)), Color::hex(shade));
        }
        world.border(ARENA.grown(2.0), 2.0, CYAN);
        for block in BLOCKS {
            world.rect(block.moved(vec2(4.0, 5.0)), Color::BLACK.faded(0.4));
            world.rect(block, Color::hex(0x2e3570));
            world.border(block, 1.0, Color::hex(0x7884e0));
            world.rect(block.grown(-6.0), Color::hex(0x242a5a));
        }
        for bug in &self.bugs {
            let at = world.lerp(bug.body.previous, bug.body.center);
            let (color, scale) = if bug.brute { (GOLD, 3.0) } else { (PINK, 2.0) };
            if bug.age > WARP_SECONDS {
                world.glow(at, 13.0 * scale, color.faded(0.3));
                let angle = angle_of(self.ship.center - at) + direction(bug.age * 14.0).x * 0.15;
                world.sprite(self.bug_art, at).scale(scale).rotate(angle).tint(color).flash(bug.flash);
            } else if bug.age > 0.0 {
                world.ring(at, 26.0 - 20.0 * bug.age, 2.0, color.faded(bug.age));
            }
        }
        for bullet in &self.bullets {
            let at = world.lerp(bullet.at - bullet.velocity * DT, bullet.at);
            world.glow(at, 12.0, CYAN.faded(0.5));
            world.line(at - bullet.velocity * 0.02, at, 2.0, Color::WHITE);
        }
        if self.health > 0 {
            let at = world.lerp(self.ship.previous, self.ship.center);
            world.glow(at, 90.0, CYAN.faded(0.22));
            world.sprite(self.ship_art, at).scale(2.0).rotate(angle_of(self.aim)).tint(CYAN).flash(self.shield);
            world.ring(at, 16.0, 1.0, CYAN.faded(self.shield.max(0.0)));
        }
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
            self.fly(ctx);
            self.swarm(ctx);
            if self.health == 0 && self.score > self.best.0 {
                self.best = Best(self.score);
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

        let mut hud = canvas.layer(1);
        for pip in 0..FULL_HEALTH {
            let color = if pip < self.health { CYAN } else { Color::hex(0x2e3570) };
            hud.rect(Rect::new(8.0 + pip as f32 * 16.0, 8.0, 14.0, 7.0), color);
        }
        hud.text(format_args!("WAVE {}", self.wave), vec2(240.0, 5.0)).align(Align::Center).tint(GOLD).outline(NIGHT);
        let (score, best) = (self.score, self.best.0);
        hud.text(format_args!("SCORE {score}   BEST {best}"), vec2(472.0, 5.0)).align(Align::Right).outline(NIGHT);
        hud.ring(self.pointer, 5.0, 1.0, Color::WHITE);
        if self.health == 0 {
            hud.rect(Rect::new(0.0, 92.0, 480.0, 80.0), NIGHT.faded(0.85));
            hud.text("GAME OVER", vec2(240.0, 102.0)).align(Align::Center).scale(3.0).tint(PINK);
            hud.text("Press R to go again", vec2(240.0, 148.0)).align(Align::Center);
        } else if self.score == 0 {
            hud.text("WASD moves. The mouse aims and fires.", vec2(240.0, 252.0)).align(Align::Center).outline(NIGHT);
        }
    }

    fn state(&self) -> Value {
        json!({ "wave": self.wave, "health": self.health, "score": self.score, "best": self.best.0 })
    }
}

fn app() -> App {
    App::new("Neon Swarm").resolution(480, 270).action("again", &[Button::R, Button::Space])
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
        let nearest = game.bugs.iter().map(|bug| bug.body.center).min_by_key(distance);
        let pointer = game.camera.to_screen(nearest.unwrap_or_default());
        test.point(pointer).step(1);
    }
    assert!(test.game().wave > 1);
    test.release("click").step(1800);
    assert_eq!(test.game().health, 0);
    let score = test.game().score;
    let game = test.tap("again").game();
    assert_eq!((game.health, game.score, game.best.0), (FULL_HEALTH, 0, score));
    Ok(())
}
