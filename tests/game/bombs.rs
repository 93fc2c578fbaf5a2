//! The bomb loop: taking, cooking, throwing, and the blast.

use crate::support::{Folder, assert_near, game::*};
use shortfuse::prelude::*;

fn meadow() -> Play {
    bomb_field(&["..S.", "###+", "###+", "###+", "###+", "#"])
}

/// A ledge above a pit, in which bombs touch nothing.
fn ledge() -> Play {
    bomb_field(&["S.", "#."])
}

#[test]
fn a_bomb_comes_from_the_pool_rides_in_the_hands_and_goes_back() {
    let mut play = meadow();
    assert_eq!(play.get("pool"), 3);
    play.tap("bomb");
    assert_eq!(play.get("pool"), 2);
    assert_eq!(play.get("bombs")[0]["held"], true);
    play.press("right").press("jump");
    for _ in 0..40 {
        let state = play.step(1).state();
        let offset = place(&state["bombs"][0]) - place(&state["player"]);
        assert!(offset.abs_diff_eq(vec2(0.0, -0.65), 0.001), "{offset}");
    }
    play.release("right").tap("bomb");
    assert_eq!(play.get("bombs")[0]["held"], false);
    play.next_blast();
    assert_eq!(play.get("pool"), 3);
    assert_eq!(play.get("bombs"), json!([]));
}

#[test]
fn a_fourth_bomb_is_refused_while_three_are_out() {
    let mut play = ledge();
    for _ in 0..3 {
        play.cook_and_throw(2).step(1);
    }
    let state = play.tap("bomb").state();
    assert_eq!(state["pool"], 0);
    assert_eq!(list(&state["bombs"]).len(), 3);
    assert!(
        list(&state["bombs"])
            .iter()
            .all(|bomb| bomb["held"] == false)
    );
    play.next_blast();
    play.tap("bomb");
    assert_eq!(play.get("bombs")[0]["held"], true);
}

#[test]
fn the_radius_grows_in_whole_steps_up_to_three_and_freezes_when_thrown() {
    for (held, radius) in [
        (3, 1.0),
        (20, 1.0),
        (59, 1.0),
        (60, 2.0),
        (65, 2.0),
        (119, 2.0),
        (120, 3.0),
        (299, 3.0),
    ] {
        let blast = meadow().cook_and_throw(held).next_blast();
        assert_eq!(number(&blast["radius"]), radius, "held for {held}");
    }
}

#[test]
fn the_fuse_burns_through_its_frames_and_explodes_in_the_hands_at_five_seconds() {
    let mut play = meadow();
    play.tap("bomb");
    for held in 0..300 {
        assert_eq!(play.get("bombs")[0]["fuse_frame"], held / 30);
        play.step(1);
        assert_eq!(play.get("deaths"), if held == 299 { 1 } else { 0 });
    }
    assert_eq!(play.get("blasts")[0]["tick"], 310);
    assert_eq!(play.get("player")["alive"], false);
    let ticks_to_respawn = play.until(|state| state["player"]["alive"] == true);
    assert!(ticks_to_respawn <= 60);
    let state = play.tap("bomb").state();
    assert_eq!(state["pool"], 2);
    assert_eq!(state["bombs"][0]["held"], true);
    assert_eq!(state["bombs"][0]["radius"], json!(1.0));
}

#[test]
fn a_throw_leaves_at_twelve_tiles_a_second_and_lands_five_tiles_away_or_more() {
    for (facing, x) in [("right", 1.0), ("left", -1.0)] {
        let mut play = bomb_field(&["..........S.", "#"]);
        play.tap(facing).step(9).tap("bomb").step(1);
        let from = place(&play.get("bombs")[0]);
        play.tap("bomb");
        let moved = place(&play.get("bombs")[0]) - from;
        let expected = vec2(x, -0.5).normalize() * 12.0;
        assert!((moved * 60.0).abs_diff_eq(expected, 0.3), "{moved}");
        let landing = place(&play.next_blast());
        assert_near((landing.x - from.x).abs(), 6.3, 0.5);
    }
}

#[test]
fn up_lobs_it_and_down_throws_it_downward() {
    let mut play = meadow();
    let floor = play.player().y;
    play.press("up").cook_and_throw(2);
    let mut highest = 0.0_f32;
    for _ in 0..60 {
        play.step(1);
        highest = highest.max(floor - place(&play.get("bombs")[0]).y);
    }
    assert!(highest > 4.5, "{highest}");
    let mut play = bomb_field(&["S.", "+"]);
    play.tap("bomb").press("jump").step(18);
    let blast = play.press("down").tap("bomb").next_blast();
    assert!(number(&blast["x"]) < 1.2);
    assert_eq!(play.get("deaths"), 0);
    play.until(|state| number(&state["player"]["y"]) > 10.0);
}

#[test]
fn a_touch_only_marks_it_and_it_goes_off_there_on_the_next_tick() {
    let mut play = meadow();
    play.cook_and_throw(2);
    let mut before = play.state();
    play.step(1);
    while list(&play.get("blasts")).is_empty() {
        before = play.state();
        play.step(1);
    }
    let blast = &play.get("blasts")[0];
    assert_eq!(place(blast), place(&before["bombs"][0]));
    assert_eq!(blast["tick"], before["tick"]);
    assert_near(place(blast).y, 9.0 - 0.25, 0.001);
    assert_ne!(before["terrain"], play.get("terrain"));
}

#[test]
fn untouched_it_explodes_five_seconds_after_the_throw() {
    let mut play = ledge();
    play.cook_and_throw(100);
    let thrown = number(&play.get("tick")) - 1.0;
    let blast = play.next_blast();
    assert_eq!(number(&blast["tick"]) - thrown, 300.0);
}

#[test]
fn a_bomb_goes_off_at_the_maps_side() {
    let mut play = meadow();
    play.tap("left").step(9).cook_and_throw(2);
    assert_near(place(&play.next_blast()).x, 0.25, 0.01);
}

#[test]
fn the_smallest_blast_clears_the_cell_that_it_hit_from_any_distance() {
    for run in (0..75).step_by(3) {
        for aim in ["right", "up", "down"] {
            let mut play = bomb(&[
                "++++++++++",
                ".........+",
                ".........+",
                "..+.....++",
                "S........+",
                "#########+",
            ]);
            play.press("right").step(run).release("right").step(8);
            play.press(aim).press("bomb").release("bomb").press("bomb");
            let before = play.state();
            let at = place(&play.next_blast());
            let mut touched = Vec::new();
            for near in Area::covering(Rect::centered(at, Vec2::ONE), Vec2::ONE).cells() {
                let distance = Rect::at(near.as_vec2(), Vec2::ONE).distance(at);
                if cell(&before, near) != '.' && distance < 0.251 {
                    touched.push(near);
                }
            }
            assert!(!touched.is_empty(), "run {run}, {aim}: {at}");
            let after = play.state();
            for hit in touched {
                assert_ne!(cell(&after, hit), '+', "run {run}, {aim}: {at}");
            }
        }
    }
}

#[test]
fn a_blast_clears_the_ground_within_its_radius_and_leaves_bedrock() {
    for held in [2, 45, 60, 120] {
        let mut play = bomb_field(&["..S.", "####++#+", "####+++#+", "####+", "#"]);
        let before = play.state();
        let blast = play.cook_and_throw(held).next_blast();
        let after = play.state();
        for at in Area::at(IVec2::ZERO, ivec2(40, 13)).cells() {
            let was = cell(&before, at);
            let is_within = place(&blast).distance(at.as_vec2() + 0.5) <= number(&blast["radius"]);
            let expected = if was == '+' && is_within { '.' } else { was };
            assert_eq!(cell(&after, at), expected, "at {at}");
        }
    }
}

#[test]
fn a_bomb_caught_in_a_blast_goes_off_on_the_tick_after() {
    let mut play = meadow();
    play.cook_and_throw(120).step(1);
    play.cook_and_throw(2).step(1);
    let first = play.cook_and_throw(2).next_blast();
    let blasts = play.step(1).get("blasts");
    assert_eq!(list(&blasts).len(), 3);
    for blast in &list(&blasts)[1..] {
        assert_eq!(number(&blast["tick"]), number(&first["tick"]) + 1.0);
    }
}

#[test]
fn the_hero_dies_within_the_radius_even_with_wrong_masks() {
    let folder = Folder::with_assets();
    folder.edit("tuning/bomb.toml", "hero = 160", "hero = 0");
    folder.edit("tuning/bomb.toml", "bomb = 57", "bomb = 1");
    let level = write_level(&folder, &["...#", "...#", "...#", "S..#", "####"], "");
    for (held, deaths) in [(110, 0), (120, 1)] {
        let mut play = start(&["--assets", &folder.path(""), "--level", &level]).unwrap();
        let blast = play.step(9).cook_and_throw(held).next_blast();
        assert_eq!(play.get("deaths"), deaths);
        let is_within = place(&blast).distance(play.player()) <= number(&blast["radius"]);
        assert_eq!(is_within, deaths == 1);
    }
}

#[test]
fn without_explosion_art_a_blast_is_a_circle_of_its_true_radius_that_fades_in_a_quarter_second() {
    let folder = Folder::with_assets();
    for size in ["", "-mid", "-small"] {
        std::fs::remove_file(folder.path(&format!("sprites/explosion{size}.png"))).unwrap();
    }
    let sky = ".".repeat(30);
    let floor = "#".repeat(30);
    let level = write_level(&folder, &[&sky, ".", ".", ".", ".", "S", &floor], "");
    let mut play = start(&[
        "--assets",
        &folder.path(""),
        "--level",
        &level,
        "--effects",
        "off",
        "--window",
        "480x270",
    ])
    .unwrap();
    play.step(150).cook_and_throw(60).next_blast();
    let fresh = play.picture().unwrap();
    let yellow = fresh
        .enumerate_pixels()
        .filter(|(x, y, pixel)| *x > 40 && *y > 30 && pixel.0 == [0xff, 0xe1, 0x5a, 0xff])
        .map(|(x, y, _)| vec2(x as f32, y as f32));
    let disc: Vec<_> = yellow.collect();
    let bounds = Rect::around(disc.iter().copied()).unwrap();
    assert!(
        bounds.size().abs_diff_eq(Vec2::splat(62.0), 1.5),
        "{bounds:?}"
    );
    assert_near(disc.len() as f32, std::f32::consts::PI * 31.5 * 31.5, 80.0);
    let inside = bounds.center().as_uvec2();
    let mut red_after = |ticks| {
        let picture = play.step(ticks).picture().unwrap();
        f32::from(picture[(inside.x, inside.y - 8)][0])
    };
    let fading = red_after(9);
    let gone = red_after(6);
    let much_later = red_after(30);
    assert_near(fading, gone + (255.0 - gone) * 0.4, 3.0);
    assert_eq!(much_later, gone);
}

#[test]
fn each_step_of_the_radius_is_heard_and_seen() {
    let mut play = meadow();
    let sounds = play.context().assets.sound_bank("sounds.toml").unwrap();
    let grow = sounds.get("grow").unwrap();
    play.step(200).tap("bomb");
    let mut steps = Vec::new();
    for held in 1..200 {
        play.step(1);
        if play.context().audio.played().any(|sound| sound == grow) {
            steps.push(held);
        }
    }
    assert_eq!(steps, [60, 120]);

    let yellow_pixels = |held| {
        let picture = meadow().step(200).tap("bomb").step(held).picture().unwrap();
        picture
            .pixels()
            .filter(|pixel| pixel[0] > 220 && pixel[1] > 200 && pixel[2] < 130)
            .count()
    };
    let at_the_step = yellow_pixels(60);
    assert!(at_the_step > yellow_pixels(59) + 2000);
    assert!(yellow_pixels(90) < at_the_step - 2000);
}
