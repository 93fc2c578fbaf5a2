//! The lobby, where players join, learn their buttons and get ready.

use super::{
    MAX_PLAYERS,
    art::{self, Art, GOLD, INK, PLAYER_COLORS, PLAYER_NAMES, SCREEN, label},
    effects::Effects,
};
use shortfuse::prelude::*;

const MIN_PLAYERS: usize = 2;
const CARD_SIZE: Vec2 = vec2(108.0, 132.0);
const CARD_SPACING: f32 = 116.0;
const RULES: &str = "Grab gems, and race to the flag for more.\nLand on a rival to steal one!";

#[derive(Clone)]
struct Seat {
    is_ready: bool,
}

#[derive(Clone, Default)]
pub struct Lobby {
    seats: [Option<Seat>; MAX_PLAYERS],
}

impl Lobby {
    pub fn update(&mut self, ctx: &mut Context, effects: &Effects) {
        ctx.input.allow_joining();
        for (number, place) in self.seats.iter_mut().enumerate() {
            let player = ctx.input.player(number);
            if !player.has_joined() {
                continue;
            }
            if player.pressed("down") || player.is_unplugged() {
                ctx.input.remove_player(number);
                *place = None;
                continue;
            }
            let seat = place.get_or_insert(Seat { is_ready: false });
            if player.just_joined() {
                ctx.audio.play(effects.chime);
                ctx.input.rumble_player(number, 0.4, 0.15);
            } else if player.pressed("jump") {
                seat.is_ready = !seat.is_ready;
                ctx.audio.play(effects.jump);
            }
        }
    }

    fn player_count(&self) -> usize {
        self.seats.iter().flatten().count()
    }

    pub fn is_everyone_ready(&self) -> bool {
        self.player_count() >= MIN_PLAYERS && self.seats.iter().flatten().all(|seat| seat.is_ready)
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        let middle = SCREEN.x / 2.0;
        art.draw_sky(canvas, 0.0, 0.0);
        art.draw_meadow(canvas, 238.0);
        label(canvas, "COUCH", vec2(middle, 6.0), 4.0, GOLD);
        label(canvas, RULES, vec2(middle, 58.0), 1.0, Color::WHITE);
        for side in [-1.0, 1.0] {
            let gem = art.looped(art::GEM, 8.0, canvas.time());
            canvas
                .sprite(gem, vec2(middle + side * 90.0, 30.0))
                .scale(2.0);
        }
        for (number, seat) in self.seats.iter().enumerate() {
            let top = vec2(middle + (number as f32 - 1.5) * CARD_SPACING, 94.0);
            draw_card(
                &mut canvas.transformed(top, 1.0),
                art,
                number,
                seat.as_ref(),
            );
        }
        let advice = if self.player_count() < MIN_PLAYERS {
            "Two to four players"
        } else {
            "Everyone jump to start"
        };
        label(canvas, advice, vec2(middle, 253.0), 1.0, Color::WHITE);
    }
}

fn prompts(player: PlayerInput) -> String {
    let [left, right, jump, down] =
        ["left", "right", "jump", "down"].map(|action| player.prompt(action));
    format!("Left: {left}\nRight: {right}\nJump: {jump}\nLeave: {down}")
}

/// The origin is the middle of the card's top edge.
fn draw_card(canvas: &mut Canvas, art: &Art, number: usize, seat: Option<&Seat>) {
    let color = PLAYER_COLORS[number];
    let time = canvas.time();
    let card = Rect::at(vec2(-CARD_SIZE.x / 2.0, 0.0), CARD_SIZE);
    let portrait = vec2(0.0, 40.0);
    let Some(seat) = seat else {
        canvas.rounded_rect(card, 6.0, INK.faded(0.4));
        canvas
            .sprite(art.frame(art::IDLE.start), portrait)
            .scale(2.0)
            .tint(INK.faded(0.5));
        label(canvas, "Press to join", vec2(0.0, 70.0), 1.0, color);
        let keys: Vec<_> = canvas.input().free_keys("jump").collect();
        label(
            canvas,
            format_args!("{}\nAny pad", keys.join("  ")),
            vec2(0.0, 90.0),
            1.0,
            Color::WHITE,
        );
        return;
    };
    canvas.rounded_rect(card, 6.0, INK.faded(0.85));
    canvas.rounded_rect(card, 6.0, color).outline(2.0);
    label(canvas, PLAYER_NAMES[number], vec2(0.0, 7.0), 1.0, color);
    let (pose, status) = if seat.is_ready {
        (art.looped(art::RUN, 12.0, time), "READY!")
    } else {
        (art.looped(art::IDLE, 2.0, time), "Jump when ready")
    };
    canvas.sprite(pose, portrait).scale(2.0).tint(color);
    label(canvas, status, vec2(0.0, 61.0), 1.0, color);
    let prompts = prompts(canvas.input().player(number));
    label(canvas, prompts, vec2(0.0, 78.0), 1.0, Color::WHITE);
}
