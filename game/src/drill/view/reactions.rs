//! The sounds, sparks and pop-ups of what happens on a field.

use super::{View, frame, middle, place};
use crate::{
    common::{
        effects::Note,
        kit::{TILE, color, layer},
    },
    drill::{
        board::Cell,
        event::Event,
        field::Field,
        hud::URGENT,
        machine::{Action, Machine},
    },
};
use shortfuse::prelude::*;

/// A safe tells a drill to dash no more often than this, in seconds.
const SAFE_HINT_INTERVAL: f32 = 0.9;

/// The HUD shows the multiplier, so a pop-up leaves it out.
fn points_note(points: u32) -> Note {
    Note::Points {
        points,
        multiplier: 1,
    }
}

impl View {
    /// The sparks, dust and sounds of what the drill is doing.
    pub(super) fn show_action(&mut self, machine: &Machine, field: &Field, ctx: &mut Context) {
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
            Action::Moving(_) if field.now.is_multiple_of(9) => {
                self.effects.dust(at - ahead * 7.0 + Vec2::Y * 3.0, 1);
                self.effects.sound(ctx, sounds.step, at).pitch(0.7);
            }
            _ => {}
        }
        if machine.cooldown == 1 {
            ctx.audio.play(sounds.dash_ready);
        }
    }

    pub(super) fn warn_of_time(&self, ticks_left: u32, ctx: &mut Context) {
        let seconds = ticks_left as f32 * DT;
        let beat = if seconds < URGENT / 2.0 { 0.5 } else { 1.0 };
        if seconds <= URGENT && ticks_left.is_multiple_of(ticks(beat)) {
            let pitch = 1.3 - 0.3 * seconds / URGENT;
            ctx.audio.play(self.kit.sounds.warning).pitch(pitch);
        }
    }

    pub(super) fn react(&mut self, event: Event, field: &Field, ctx: &mut Context) {
        let sounds = &self.kit.sounds;
        let effects = &mut self.effects;
        let drill_at = |driller: usize| place(field.drillers[driller].machine.center());
        // With several drills, pop-ups and shakes for every box would hide the race.
        let is_alone = field.drillers.len() == 1;
        match event {
            Event::Blast { at, radius } => effects.blast(ctx, place(at), radius * TILE),
            Event::StartedDrilling { driller } => {
                effects.sound(ctx, sounds.grind, drill_at(driller));
            }
            Event::Dashed { driller } => {
                effects.jolt(ctx, 2.5, 0);
                effects.sound(ctx, sounds.dash, drill_at(driller));
            }
            Event::Cracked { cell } => {
                effects.sound(ctx, sounds.clank, middle(cell));
            }
            Event::Glanced { cell } => {
                effects.sound(ctx, sounds.clank, middle(cell)).pitch(1.5);
                if self.seconds > self.safe_hint_at + SAFE_HINT_INTERVAL {
                    self.safe_hint_at = self.seconds;
                    effects.pop_up(Note::Words("Dash!"), middle(cell));
                }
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
                if let Some(frame) = frame::of_box(was) {
                    effects.shatter(&ctx.assets, self.kit.art.drill_tiles.frame(frame), at);
                }
                effects.dust(at, 2);
                if was == Cell::Time {
                    effects.pop_up(Note::Seconds(field.tuning.run.time_bonus), at);
                    effects.sparkle(at, 10, color::SKY);
                    effects.sound(ctx, sounds.time_bonus, at);
                } else if was.has_key() {
                    effects.pop_up(Note::Words("Key!"), at);
                    effects.sparkle(at, 5, color::YELLOW);
                    effects.sound(ctx, sounds.token, at);
                } else {
                    if is_alone {
                        effects.jolt(ctx, 1.2, 0);
                        effects.pop_up(points_note(points), at);
                    }
                    let pitch = 0.93 + 0.07 * multiplier as f32;
                    effects.sound(ctx, sounds.smash, at).pitch(pitch);
                }
            }
            Event::KnockedOut { at, points } => {
                effects.jolt(ctx, 3.5, 3);
                effects.sparkle(place(at), 14, color::FIRE);
                effects.pop_up(points_note(points), place(at));
                effects.sound(ctx, sounds.kill, place(at));
            }
            Event::Hurt { driller, hit } => {
                let at = drill_at(driller);
                if is_alone {
                    effects.pop_up(Note::Seconds(-field.tuning.run.penalty(hit)), at);
                    effects.flash(color::RED, 0.35);
                } else {
                    effects.dust(at, 6);
                }
                effects.sound(ctx, sounds.hurt, at);
            }
            Event::ExitOpened { cell } => {
                effects.sparkle(middle(cell), 8, color::YELLOW);
                effects.sound(ctx, sounds.exit_open, middle(cell));
            }
            Event::LevelUp => {
                self.begin_board();
                self.effects.flash(color::CREAM, 0.4);
                ctx.audio.play(self.kit.sounds.level_up);
            }
            Event::Stole { thief } => {
                effects.jolt(ctx, 3.5, 3);
                effects.pop_up(Note::Words("Stolen!"), drill_at(thief) - Vec2::Y * 16.0);
                effects.sound(ctx, sounds.stomp, drill_at(thief));
            }
            Event::KeyDropped { cell } => {
                effects.sparkle(middle(cell), 8, color::YELLOW);
                effects.sound(ctx, sounds.arm, middle(cell)).pitch(1.5);
            }
            Event::Regrew { cell } => effects.dust(middle(cell), 2),
            Event::RoundOver => {
                ctx.audio.play(sounds.win);
            }
            Event::TimeUp => {
                effects.jolt(ctx, 5.0, 6);
                effects.dust(drill_at(0), 12);
                ctx.audio.play(sounds.game_over);
            }
        }
    }
}
