//! Draws what lies over the crypt: hearts, bombs and gems, or else a heading and its menu.

use std::fmt::Display;

use shortfuse::prelude::*;

use super::{
    Horde, SCREEN, Screen,
    plan::GEM_COUNT,
    run::MAX_HEARTS,
    scene::{BOMB_FRAME, GEM_FRAME, GEM_LIGHT, HEART_FRAME},
    weapons::MAX_BOMBS,
};

pub const GOLD: Color = Color::hex(0xffc860);
const BLOOD_RED: Color = Color::hex(0xe8453c);
const SHADE: Color = Color::hex(0x0a0814);
const EMPTY_SLOT: Color = Color::GRAY.faded(0.4);
const HUD_LAYER: i32 = 9;
pub const BAR_HEIGHT: f32 = 22.0;
const ICON_SPACING: f32 = 15.0;

pub fn draw(canvas: &mut Canvas, game: &Horde) {
    let hud = &mut canvas.layer(HUD_LAYER);
    let run = &game.run;
    let score = format_args!(
        "{} of {GEM_COUNT} gems and {} ghouls in {} seconds",
        run.gems_found(),
        run.kills,
        (run.ticks as f32 * DT) as u32,
    );
    match game.screen {
        Screen::Playing => draw_status(hud, game),
        Screen::Title => draw_menu(
            hud,
            game,
            "HORDE",
            GOLD,
            "Seven gems. Five thousand ghouls. One of you.",
        ),
        Screen::Paused => draw_menu(hud, game, "PAUSED", GOLD, score),
        Screen::Won => draw_menu(hud, game, "CRYPT ROBBED", GEM_LIGHT, score),
        Screen::Lost => draw_menu(hud, game, "DEVOURED", BLOOD_RED, score),
    }
}

fn draw_menu(hud: &mut Canvas, game: &Horde, heading: &str, color: Color, detail: impl Display) {
    hud.rect(Rect::at(Vec2::ZERO, SCREEN), SHADE.faded(0.25));
    hud.rect(Rect::new(0.0, 44.0, SCREEN.x, 92.0), SHADE.faded(0.8));
    let at = vec2(SCREEN.x / 2.0, 48.0);
    hud.text(heading, at)
        .align(Align::Center)
        .scale(5.0)
        .tint(color);
    draw_line(hud, detail, 116.0);
    hud.menu(&game.menu);
}

fn draw_line(hud: &mut Canvas, text: impl Display, y: f32) {
    hud.text(text, vec2(SCREEN.x / 2.0, y))
        .align(Align::Center)
        .outline(Color::BLACK);
}

fn draw_status(hud: &mut Canvas, game: &Horde) {
    let run = &game.run;
    hud.rect(Rect::new(0.0, 0.0, SCREEN.x, BAR_HEIGHT), SHADE);
    draw_icons(
        hud,
        game.art.frame(HEART_FRAME),
        14.0,
        run.hearts,
        MAX_HEARTS,
    );
    draw_icons(
        hud,
        game.art.frame(BOMB_FRAME),
        104.0,
        run.weapons.bombs_in_hand(),
        MAX_BOMBS,
    );
    draw_icons(
        hud,
        game.art.frame(GEM_FRAME),
        275.0,
        run.gems_found() as u32,
        GEM_COUNT as u32,
    );
    let tally = format_args!("{} ghouls   {} slain", run.ghouls.len(), run.kills);
    hud.text(tally, vec2(SCREEN.x - 8.0, 5.0))
        .align(Align::Right)
        .tint(GOLD);

    if run.bricks_blown == 0 {
        let top = SCREEN.y - 40.0;
        hud.rect(Rect::new(0.0, top, SCREEN.x, 40.0), SHADE.faded(0.8));
        let prompt = hud.input().prompt("bomb");
        draw_line(
            hud,
            format_args!("Press {prompt} to blow a way out!"),
            top + 6.0,
        );
        draw_line(
            hud,
            "Follow the arrow: each gem mends a heart and quickens your bolts.",
            top + 21.0,
        );
    }
}

fn draw_icons(hud: &mut Canvas, icon: Sprite, left: f32, filled: u32, slots: u32) {
    for slot in 0..slots {
        let at = vec2(left + slot as f32 * ICON_SPACING, BAR_HEIGHT / 2.0);
        let tint = if slot < filled {
            Color::WHITE
        } else {
            EMPTY_SLOT
        };
        hud.sprite(icon, at).tint(tint);
    }
}
