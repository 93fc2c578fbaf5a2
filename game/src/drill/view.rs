//! How the drill mode looks and sounds. It reads the run and its events, and never writes to it.

use super::{
    board::{self, Cell, EXIT, SIDE},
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
/// Levels that each of the three looks lasts.
const LOOK_LENGTH: u32 = 3;

/// The frames of `drill-tiles.png`. The first five repeat for each look, eight frames apart.
mod frame {
    pub const FLOOR: u32 = 0;
    pub const SHADED_FLOOR: u32 = 2;
    pub const PILLAR: u32 = 4;
    pub const WALL: u32 = 5;
    pub const LAMP: u32 = 7;
    pub const BOX: u32 = 24;
    pub const HARD: u32 = 25;
    pub const CRACKED: u32 = 26;
    pub const CHARGE: u32 = 27;
    pub const LIT: u32 = 28;
    pub const TIME: u32 = 29;
    pub const EXIT: u32 = 30;
}

pub struct View {
    kit: Rc<Kit>,
    backdrop: Sprite,
    effects: Effects,
    /// Since the level began.
    seconds: f32,
    buttons: [String; 2],
}

fn place(center: Vec2) -> Vec2 {
    CORNER + center * TILE
}

fn middle(cell: IVec2) -> Vec2 {
    place(cell.as_vec2() + 0.5)
}

fn frame_of(cell: Cell) -> Option<u32> {
    Some(match cell {
        Cell::Floor | Cell::Wall => return None,
        Cell::Box => frame::BOX,
        Cell::Hard => frame::HARD,
        Cell::Cracked => frame::CRACKED,
        Cell::Charge | Cell::Lit(_) => frame::CHARGE,
        Cell::Time => frame::TIME,
    })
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
            buttons: Default::default(),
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
        for (button, action) in self.buttons.iter_mut().zip(["drill", "dash"]) {
            ctx.input.prompt(action).clone_into(button);
        }
        run.events
            .iter()
            .for_each(|event| self.react(*event, run, ctx));
        if run.is_over() || run.ready > 0 {
            return;
        }
        let (machine, sounds) = (&run.machine, &self.kit.sounds);
        let (at, ahead) = (place(machine.center()), machine.facing.as_vec2());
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
            Action::Dashing(..) => self.effects.sparkle(at - ahead * 6.0, 2, color::SKY),
            Action::Moving(_) if run.now.is_multiple_of(9) => {
                self.effects.dust(at - ahead * 7.0 + Vec2::Y * 3.0, 1);
                self.effects.sound(ctx, sounds.step, at).pitch(0.7);
            }
            _ => {}
        }
        if machine.cooldown == 1 {
            ctx.audio.play(sounds.dash_ready);
        }
        let beat = ticks(if run.seconds_left() < hud::URGENT / 2.0 {
            0.5
        } else {
            1.0
        });
        if run.seconds_left() <= hud::URGENT && run.ticks_left.is_multiple_of(beat) {
            ctx.audio
                .play(sounds.warning)
                .pitch(1.3 - 0.3 * run.seconds_left() / hud::URGENT);
        }
    }

    fn react(&mut self, event: Event, run: &Run, ctx: &mut Context) {
        let kit = self.kit.clone();
        let (sounds, effects, drill) =
            (&kit.sounds, &mut self.effects, place(run.machine.center()));
        let (sound, at) = match event {
            Event::Blast { at, radius } => return effects.blast(ctx, place(at), radius * TILE),
            Event::StartedDrilling => (sounds.grind, drill),
            Event::Dashed => {
                effects.jolt(ctx, 2.5, 0);
                (sounds.dash, drill)
            }
            Event::Cracked { cell } => (sounds.clank, middle(cell)),
            Event::Lit { cell } => (sounds.arm, middle(cell)),
            Event::Broke {
                cell,
                was,
                points,
                multiplier,
            } => {
                let at = middle(cell);
                frame_of(was).into_iter().for_each(|frame| {
                    effects.shatter(&ctx.assets, kit.art.drill_tiles.frame(frame), at)
                });
                effects.dust(at, 2);
                effects.jolt(ctx, 1.2, 0);
                if was == Cell::Time {
                    effects.pop_up(Note::Seconds(run.tuning.run.time_bonus), at);
                    effects.sparkle(at, 10, color::SKY);
                    (sounds.time_bonus, at)
                } else {
                    effects.pop_up(
                        Note::Points {
                            points,
                            multiplier: 1,
                        },
                        at,
                    );
                    effects
                        .sound(ctx, sounds.smash, at)
                        .pitch(0.93 + 0.07 * multiplier as f32);
                    return;
                }
            }
            Event::Hurt => {
                effects.pop_up(Note::Seconds(-run.tuning.run.blast_penalty), drill);
                effects.flash(color::RED, 0.35);
                (sounds.hurt, drill)
            }
            Event::ExitOpened => {
                effects.sparkle(middle(EXIT), 20, color::YELLOW);
                effects.pop_up(Note::Words("Exit open!"), middle(EXIT) - Vec2::X * 8.0);
                (sounds.exit_open, middle(EXIT))
            }
            Event::LevelUp => {
                self.begin_level();
                self.effects.flash(color::CREAM, 0.4);
                ctx.audio.play(sounds.level_up);
                return;
            }
            Event::TimeUp => {
                effects.jolt(ctx, 5.0, 6);
                effects.dust(drill, 12);
                ctx.audio.play(sounds.game_over);
                return;
            }
        };
        self.effects.sound(ctx, sound, at);
    }

    pub fn draw(&self, run: &Run, canvas: &mut Canvas) {
        canvas.sprite(self.backdrop, SCREEN / 2.0);
        let mut scene = canvas.camera(&self.effects.camera);
        board::ALL
            .cells()
            .for_each(|cell| self.draw_cell(run, cell, &mut scene));
        self.draw_dangers(run, &mut scene);
        self.draw_machine(run, &mut scene.layer(layer::ACTORS));
        self.effects.draw(&mut scene, Color::WHITE);

        let mut canvas = canvas.layer(layer::HUD);
        hud::draw(run, &self.kit, &self.buttons, &mut canvas);
        if run.seconds_left() < hud::URGENT && !run.is_over() {
            let board = Rect::at(CORNER, Vec2::splat(SIDE as f32 * TILE));
            canvas.border(
                board.grown(2.0),
                2.0,
                color::FIRE.faded(run.seconds_left().fract()),
            );
        }
        if run.ready > 0 {
            heading(
                &mut canvas,
                format_args!("Level {}", run.level),
                SCREEN.y / 2.0 - 14.0,
            );
        }
    }

    fn draw_cell(&self, run: &Run, cell: IVec2, canvas: &mut Canvas) {
        let (tiles, at, look) = (
            self.kit.art.drill_tiles,
            middle(cell),
            (run.level - 1) / LOOK_LENGTH % 3 * 8,
        );
        let mix = (cell.x * 7 + cell.y * 13 + cell.x * cell.y) as u32;
        let ground = match run.board[cell] {
            Cell::Wall if !board::is_border(cell) => frame::PILLAR,
            Cell::Wall if cell.element_sum() % 4 == 3 => frame::LAMP,
            Cell::Wall => frame::WALL + u32::from(mix.is_multiple_of(5)),
            _ if run.board[cell - IVec2::Y].material().blocks() => {
                frame::SHADED_FLOOR + u32::from(mix.is_multiple_of(3))
            }
            _ => frame::FLOOR + u32::from(mix.is_multiple_of(3)),
        };
        canvas.sprite(tiles.frame(look + ground), at);
        if cell == EXIT {
            canvas.sprite(tiles.frame(frame::EXIT + u32::from(run.is_exit_open())), at);
            let pulse = f32::from(run.is_exit_open()) * (0.4 + 0.15 * (self.seconds * 8.0).sin());
            canvas
                .glow(at, 26.0, color::YELLOW.faded(pulse))
                .layer(layer::FIRE);
        }
        let Some(own) = frame_of(run.board[cell]) else {
            return;
        };
        // A new level's boxes spring up in a wave from the start.
        let grown = Ease::Back.at((self.seconds - cell.element_sum() as f32 * 0.012) * 5.0);
        let blinks = matches!(run.board[cell], Cell::Lit(_)) && run.now % 8 < 4;
        let sprite = tiles.frame(if blinks { frame::LIT } else { own });
        match run.machine.action {
            Action::Drilling(spent) if cell == run.machine.cell + run.machine.facing => {
                let at = at + run.machine.facing.perp().as_vec2() * (spent % 2) as f32;
                let cracks = self.kit.art.drill_cracks;
                canvas.sprite(sprite, at).layer(layer::PROPS).flash(0.15);
                canvas
                    .sprite(
                        cracks.frame(
                            spent * cracks.count() / ticks(run.tuning.drill.drill_time).max(1),
                        ),
                        at,
                    )
                    .layer(layer::PROPS);
            }
            _ => _ = canvas.sprite(sprite, at).layer(layer::PROPS).scale(grown),
        }
    }

    /// The ring of each lit charge, which fills as its fuse burns.
    fn draw_dangers(&self, run: &Run, canvas: &mut Canvas) {
        for (due, blast) in run.blasts.pending() {
            let burnt =
                1.0 - due.saturating_sub(run.now) as f32 * DT / run.tuning.charge.fuse.max(DT);
            let mut canvas = canvas.layer(layer::GUIDES);
            canvas.circle(
                place(blast.at),
                blast.radius * TILE * burnt.max(0.0),
                color::FIRE.faded(0.25),
            );
            canvas.ring(place(blast.at), blast.radius * TILE, 1.0, color::FIRE);
        }
    }

    fn draw_machine(&self, run: &Run, canvas: &mut Canvas) {
        let (machine, ahead) = (&run.machine, run.machine.facing.as_vec2());
        let at = place(canvas.lerp(machine.previous, machine.center()));
        let spin = if machine.action == Action::Idle || run.is_over() {
            0
        } else {
            run.now as u32 / 2 % 4
        };
        let sprite = self.kit.art.drill.frame(machine.heading() * 4 + spin);
        let (mut lunge, mut stretch) = (0.0, Vec2::ONE);
        match machine.action {
            Action::Drilling(spent) => lunge = 1.0 + (spent % 2) as f32,
            Action::Dashing(..) if self.kit.has_effects => {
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
        let is_hurt = run.now < run.hurt_until && run.now % 6 < 3;
        canvas
            .sprite(sprite, at + ahead * lunge)
            .scale(stretch)
            .flash(f32::from(is_hurt));
    }
}
