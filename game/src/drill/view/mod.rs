//! How the drill mode looks and sounds. It reads the run and its events, and never writes to it.

use super::{
    board::{self, Board, Cell, EXIT, SIDE},
    hud,
    machine::Action,
    sim::{Event, Run},
};
use crate::common::{
    effects::{Effects, Note},
    kit::{Kit, SCREEN, TILE, color, layer},
    menu::heading,
};
use shortfuse::prelude::*;
use std::rc::Rc;

/// The board's top left on the screen.
const CORNER: Vec2 = vec2(
    (SCREEN.x - SIDE as f32 * TILE) / 2.0,
    (SCREEN.y - SIDE as f32 * TILE) / 2.0,
);
/// The board has this many looks, which take turns.
const LOOKS: u32 = 3;
const LEVELS_PER_LOOK: u32 = 3;

/// The frames of `drill-tiles.png`. Those up to `LAMP` repeat for each look.
mod frame {
    pub const PER_LOOK: u32 = 8;
    pub const FLOOR: u32 = 0;
    pub const FLOOR_VARIANT: u32 = 1;
    pub const SHADED_FLOOR: u32 = 2;
    pub const SHADED_FLOOR_VARIANT: u32 = 3;
    pub const PILLAR: u32 = 4;
    pub const WALL: u32 = 5;
    pub const WALL_VARIANT: u32 = 6;
    pub const LAMP: u32 = 7;
    pub const BOX: u32 = 24;
    pub const HARD: u32 = 25;
    pub const CRACKED: u32 = 26;
    pub const CHARGE: u32 = 27;
    pub const LIT: u32 = 28;
    pub const TIME: u32 = 29;
    pub const EXIT: u32 = 30;
    pub const OPEN_EXIT: u32 = 31;
}

#[derive(Clone)]
pub struct View {
    kit: Rc<Kit>,
    backdrop: Sprite,
    effects: Effects,
    /// Since the level began.
    seconds: f32,
}

fn place(center: Vec2) -> Vec2 {
    CORNER + center * TILE
}

fn middle(cell: IVec2) -> Vec2 {
    place(cell.as_vec2() + 0.5)
}

fn box_frame(cell: Cell) -> Option<u32> {
    match cell {
        Cell::Floor | Cell::Wall => None,
        Cell::Box => Some(frame::BOX),
        Cell::Hard => Some(frame::HARD),
        Cell::Cracked => Some(frame::CRACKED),
        Cell::Charge | Cell::Lit(_) => Some(frame::CHARGE),
        Cell::Time => Some(frame::TIME),
    }
}

/// The floor or the wall in a cell, in the first look.
fn ground_frame(board: &Board, cell: IVec2) -> u32 {
    // Scatters the variants, the same way on every board.
    let hash = (cell.x * 7 + cell.y * 13 + cell.x * cell.y) as u32;
    let is_shaded = board[cell - IVec2::Y].material().blocks();
    match board[cell] {
        Cell::Wall if !board::is_border(cell) => frame::PILLAR,
        Cell::Wall if cell.element_sum() % 4 == 3 => frame::LAMP,
        Cell::Wall if hash.is_multiple_of(5) => frame::WALL_VARIANT,
        Cell::Wall => frame::WALL,
        _ if is_shaded && hash.is_multiple_of(3) => frame::SHADED_FLOOR_VARIANT,
        _ if is_shaded => frame::SHADED_FLOOR,
        _ if hash.is_multiple_of(3) => frame::FLOOR_VARIANT,
        _ => frame::FLOOR,
    }
}

impl View {
    pub fn new(kit: &Rc<Kit>, assets: &mut Assets) -> Result<Self> {
        let backdrop = assets.sprite("sprites/drill-backdrop.png")?;
        // The first level is there at once, since its clock is already running.
        Ok(Self {
            kit: kit.clone(),
            backdrop,
            effects: Effects::new(kit),
            seconds: 1.0,
        })
    }

    pub fn begin_level(&mut self) {
        self.effects.clear();
        self.seconds = 0.0;
    }

    pub fn update(&mut self, run: &Run, ctx: &mut Context) {
        self.seconds += DT;
        self.effects.update(ctx);
        self.effects.camera.follow(SCREEN / 2.0);
        for &event in &run.events {
            self.react(event, run, ctx);
        }
        if !run.is_over() && run.ready == 0 {
            self.show_action(run, ctx);
            self.warn_of_time(run, ctx);
        }
    }

    /// The sparks, dust and sounds of what the drill is doing.
    fn show_action(&mut self, run: &Run, ctx: &mut Context) {
        let machine = &run.machine;
        let sounds = &self.kit.sounds;
        let at = place(machine.center());
        let ahead = machine.facing.as_vec2();
        match machine.action {
            Action::Drilling(_) => {
                let sparks = Burst {
                    count: 2,
                    color: [color::CREAM, color::AMBER],
                    direction: angle_of(-ahead),
                    spread: 1.5,
                    speed: 50.0..130.0,
                    life: 0.1..0.25,
                    size: [2.0, 1.0],
                    layer: layer::FIRE,
                    ..Burst::DEFAULT
                };
                self.effects.emit(&sparks, at + ahead * 9.0);
            }
            Action::Dashing { .. } => self.effects.sparkle(at - ahead * 6.0, 2, color::SKY),
            Action::Moving(_) if run.now.is_multiple_of(9) => {
                self.effects.dust(at - ahead * 7.0 + Vec2::Y * 3.0, 1);
                self.effects.sound(ctx, sounds.step, at).pitch(0.7);
            }
            _ => {}
        }
        if machine.cooldown == 1 {
            ctx.audio.play(sounds.dash_ready);
        }
    }

    fn warn_of_time(&self, run: &Run, ctx: &mut Context) {
        let seconds = run.seconds_left();
        let beat = if seconds < hud::URGENT / 2.0 {
            0.5
        } else {
            1.0
        };
        if seconds <= hud::URGENT && run.ticks_left.is_multiple_of(ticks(beat)) {
            let pitch = 1.3 - 0.3 * seconds / hud::URGENT;
            ctx.audio.play(self.kit.sounds.warning).pitch(pitch);
        }
    }

    fn react(&mut self, event: Event, run: &Run, ctx: &mut Context) {
        let sounds = &self.kit.sounds;
        let effects = &mut self.effects;
        let drill = place(run.machine.center());
        match event {
            Event::Blast { at, radius } => effects.blast(ctx, place(at), radius * TILE),
            Event::StartedDrilling => {
                effects.sound(ctx, sounds.grind, drill);
            }
            Event::Dashed => {
                effects.jolt(ctx, 2.5, 0);
                effects.sound(ctx, sounds.dash, drill);
            }
            Event::Cracked { cell } => {
                effects.sound(ctx, sounds.clank, middle(cell));
            }
            Event::Lit { cell } => {
                effects.sound(ctx, sounds.arm, middle(cell));
            }
            Event::Broke {
                cell,
                was,
                points,
                multiplier,
            } => {
                let at = middle(cell);
                if let Some(frame) = box_frame(was) {
                    effects.shatter(&ctx.assets, self.kit.art.drill_tiles.frame(frame), at);
                }
                effects.dust(at, 2);
                effects.jolt(ctx, 1.2, 0);
                if was == Cell::Time {
                    effects.pop_up(Note::Seconds(run.tuning.run.time_bonus), at);
                    effects.sparkle(at, 10, color::SKY);
                    effects.sound(ctx, sounds.time_bonus, at);
                } else {
                    // The HUD shows the multiplier, so the pop-up leaves it out.
                    let note = Note::Points {
                        points,
                        multiplier: 1,
                    };
                    effects.pop_up(note, at);
                    let pitch = 0.93 + 0.07 * multiplier as f32;
                    effects.sound(ctx, sounds.smash, at).pitch(pitch);
                }
            }
            Event::Hurt => {
                effects.pop_up(Note::Seconds(-run.tuning.run.blast_penalty), drill);
                effects.flash(color::RED, 0.35);
                effects.sound(ctx, sounds.hurt, drill);
            }
            Event::ExitOpened => {
                effects.sparkle(middle(EXIT), 20, color::YELLOW);
                effects.pop_up(Note::Words("Exit open!"), middle(EXIT) - Vec2::X * 8.0);
                effects.sound(ctx, sounds.exit_open, middle(EXIT));
            }
            Event::LevelUp => {
                self.begin_level();
                self.effects.flash(color::CREAM, 0.4);
                ctx.audio.play(self.kit.sounds.level_up);
            }
            Event::TimeUp => {
                effects.jolt(ctx, 5.0, 6);
                effects.dust(drill, 12);
                ctx.audio.play(sounds.game_over);
            }
        }
    }

    pub fn draw(&self, run: &Run, canvas: &mut Canvas) {
        canvas.sprite(self.backdrop, SCREEN / 2.0);
        let mut scene = canvas.camera(&self.effects.camera);
        for cell in board::ALL.cells() {
            self.draw_ground(run, cell, &mut scene);
            if cell == EXIT {
                self.draw_exit(run, &mut scene);
            }
            self.draw_box(run, cell, &mut scene.layer(layer::PROPS));
        }
        draw_dangers(run, &mut scene.layer(layer::GUIDES));
        self.draw_machine(run, &mut scene.layer(layer::ACTORS));
        self.effects.draw(&mut scene, Color::WHITE);

        let mut canvas = canvas.layer(layer::HUD);
        hud::draw(run, &self.kit, &mut canvas);
        if run.seconds_left() < hud::URGENT && !run.is_over() {
            let board = Rect::at(CORNER, Vec2::splat(SIDE as f32 * TILE));
            let tint = color::FIRE.faded(run.seconds_left().fract());
            canvas.border(board.grown(2.0), 2.0, tint);
        }
        if run.ready > 0 {
            let title = format_args!("Level {}", run.level);
            heading(&mut canvas, title, SCREEN.y / 2.0 - 14.0);
        }
    }

    fn draw_ground(&self, run: &Run, cell: IVec2, canvas: &mut Canvas) {
        let look = (run.level - 1) / LEVELS_PER_LOOK % LOOKS;
        let frame = look * frame::PER_LOOK + ground_frame(&run.board, cell);
        canvas.sprite(self.kit.art.drill_tiles.frame(frame), middle(cell));
    }

    fn draw_exit(&self, run: &Run, canvas: &mut Canvas) {
        let tiles = self.kit.art.drill_tiles;
        let at = middle(EXIT);
        if run.is_exit_open() {
            canvas.sprite(tiles.frame(frame::OPEN_EXIT), at);
            let pulse = 0.4 + 0.15 * (self.seconds * 8.0).sin();
            canvas
                .glow(at, 26.0, color::YELLOW.faded(pulse))
                .layer(layer::FIRE);
        } else {
            canvas.sprite(tiles.frame(frame::EXIT), at);
        }
    }

    fn draw_box(&self, run: &Run, cell: IVec2, canvas: &mut Canvas) {
        let Some(usual_frame) = box_frame(run.board[cell]) else {
            return;
        };
        let art = &self.kit.art;
        let machine = &run.machine;
        let blinks = matches!(run.board[cell], Cell::Lit(_)) && run.now % 8 < 4;
        let frame = if blinks { frame::LIT } else { usual_frame };
        let sprite = art.drill_tiles.frame(frame);
        if let Action::Drilling(spent) = machine.action
            && cell == machine.cell_ahead()
        {
            let shake = machine.facing.perp().as_vec2() * (spent % 2) as f32;
            let at = middle(cell) + shake;
            let drill_ticks = ticks(run.tuning.drill.drill_time).max(1);
            let cracks = spent * art.drill_cracks.count() / drill_ticks;
            canvas.sprite(sprite, at).flash(0.15);
            canvas.sprite(art.drill_cracks.frame(cracks), at);
        } else {
            // A new level's boxes spring up in a wave from the start.
            let grown = Ease::Back.at((self.seconds - cell.element_sum() as f32 * 0.012) * 5.0);
            canvas.sprite(sprite, middle(cell)).scale(grown);
        }
    }

    fn draw_machine(&self, run: &Run, canvas: &mut Canvas) {
        let machine = &run.machine;
        let ahead = machine.facing.as_vec2();
        let at = place(canvas.lerp(machine.previous, machine.center()));
        let spin = if machine.action == Action::Idle || run.is_over() {
            0
        } else {
            run.now as u32 / 2 % 4
        };
        let sprite = self.kit.art.drill.frame(machine.heading() * 4 + spin);
        let mut lunge = 0.0;
        let mut stretch = Vec2::ONE;
        match machine.action {
            Action::Drilling(spent) => lunge = 1.0 + (spent % 2) as f32,
            Action::Dashing { .. } if self.kit.has_effects => {
                stretch += (ahead.abs() - 0.4) * 0.35;
                for ghost in [2.0, 1.0] {
                    canvas
                        .sprite(sprite, at - ahead * ghost * 7.0)
                        .tint(color::SKY)
                        .opacity(0.6 / ghost)
                        .additive();
                }
            }
            _ => {}
        }
        canvas.glow(at, 22.0, color::CREAM.faded(0.14));
        let blinks = run.now < run.hurt_until && run.now % 6 < 3;
        canvas
            .sprite(sprite, at + ahead * lunge)
            .scale(stretch)
            .flash(if blinks { 1.0 } else { 0.0 });
    }
}

/// The ring of each lit charge, which fills as its fuse burns.
fn draw_dangers(run: &Run, canvas: &mut Canvas) {
    for (due, blast) in run.blasts.pending() {
        let seconds_left = due.saturating_sub(run.now) as f32 * DT;
        let burnt = 1.0 - seconds_left / run.tuning.charge.fuse.max(DT);
        let at = place(blast.at);
        let radius = blast.radius * TILE;
        canvas.circle(at, radius * burnt.max(0.0), color::FIRE.faded(0.25));
        canvas.ring(at, radius, 1.0, color::FIRE);
    }
}
