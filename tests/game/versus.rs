//! The drill mode's versus: joining, its rules, its bots and its results.

use super::{
    drill::{BOARD, NO_BOXES, cells_of},
    drill_devices::{by_touch, push, tap_button, tap_to_the_drill_page},
};
use crate::support::{Folder, game::*};
use Button::*;
use DeviceEvent::*;
use shortfuse::prelude::*;

fn versus(seed: u64) -> Play {
    start(&["--mode", "versus", "--seed", &seed.to_string()]).unwrap()
}

fn open_lobby(play: &mut Play) {
    play.step(1)
        .choose("accept down accept down down down accept");
    assert_eq!(play.get("stage"), "lobby");
}

fn lobby() -> Play {
    let mut play = start(&[]).unwrap();
    open_lobby(&mut play);
    play
}

fn push_on(play: &mut Play, pad: usize, button: Button) {
    play.send_from(pad, Down(button)).step(2);
    play.send_from(pad, Up(button)).step(2);
}

/// One key of each seat's state.
fn each(play: &Play, key: &str) -> Value {
    let players = play.get("players");
    list(&players)
        .iter()
        .map(|seat| seat[key].clone())
        .collect()
}

fn seat_at(play: &Play, seat: usize) -> Vec2 {
    place(&play.get("players")[seat])
}

fn wait_for(play: &mut Play, stage: &str) {
    play.until(|state| state["stage"] == stage);
}

/// Two people on a board with no boxes and no saws in their way, as the round starts.
fn duel(edits: &[(&str, &str)]) -> Play {
    let folder = Folder::with_assets();
    let no_regrowth = ("regrowth = 16.0", "regrowth = 0");
    let no_more_keys = ("key_interval = 2.0", "key_interval = 999");
    let still_saws = ("first_speed = 2.5", "first_speed = 0");
    for (from, to) in [NO_BOXES, no_regrowth, no_more_keys, still_saws]
        .iter()
        .chain(edits)
    {
        folder.edit("tuning/drill.toml", from, to);
    }
    let mut play = start(&["--assets", &folder.path("")]).unwrap();
    open_lobby(&mut play);
    play.join(0).join(1).choose("down left left up accept");
    wait_for(&mut play, "round");
    play
}

/// Drives a seat so many cells over open ground.
fn drive(play: &mut Play, seat: usize, way: &str, cells: u64) {
    play.press_as(seat, way).step(cells * 60 / 7 - 3);
    play.release_as(seat, way).step(12);
}

#[test]
fn the_board_is_the_same_from_every_corner() {
    for seed in 0..20 {
        let state = versus(seed).state();
        for at in BOARD.cells() {
            assert_eq!(cell(&state, at), cell(&state, ivec2(14 - at.y, at.x)));
        }
        assert_eq!(cells_of(&state, "key"), [ivec2(7, 7)]);
    }
}

#[test]
fn four_bots_all_take_keys_stay_out_of_boxes_and_every_seat_wins_sometimes() {
    let mut wins = [0; 4];
    for seed in 0..16 {
        let mut play = versus(seed);
        let mut most_keys = [0.0_f32; 4];
        while play.get("over") == false {
            let state = play.step(7).state();
            for (seat, most) in list(&state["players"]).iter().zip(&mut most_keys) {
                assert_eq!(cell(&state, place(seat).as_ivec2()), '.', "{state}");
                *most = most.max(number(&seat["keys"]));
            }
        }
        println!("seed {seed}: keys {}", each(&play, "keys"));
        assert!(most_keys.iter().all(|&keys| keys > 0.0), "seed {seed}");
        let winner = number(&play.get("leader")) as usize;
        let keys = each(&play, "keys");
        assert!(
            list(&keys)
                .iter()
                .all(|own| number(own) <= number(&keys[winner]))
        );
        wins[winner] += 1;
    }
    assert!(!wins.contains(&0), "{wins:?}");
}

#[test]
fn harder_bots_take_more_keys() {
    let keys = ["left", "up down", "right"].map(|choice| {
        let mut play = lobby();
        play.join(0).choose("down left left down").choose(choice);
        play.choose("up up accept").step(4000);
        number(&each(&play, "keys")[1])
    });
    println!("{keys:?}");
    assert!(keys.is_sorted_by(|a, b| a < b), "{keys:?}");
}

#[test]
fn two_halves_of_the_keyboard_and_two_pads_each_drive_their_own_drill() {
    let mut play = lobby();
    push(&mut play, &[Space, M]);
    assert_eq!(each(&play, "bot"), json!([false, false, true, true]));
    for pad in 0..3 {
        push_on(&mut play, pad, PadWest);
    }
    assert_eq!(each(&play, "bot"), json!([false, false, false, false]));
    push(&mut play, &[Enter]);
    wait_for(&mut play, "round");
    let moves = [
        (0, D, Vec2::X),
        (0, ArrowLeft, Vec2::NEG_X),
        (0, PadDown, Vec2::Y),
        (1, PadUp, Vec2::NEG_Y),
    ];
    for (seat, (pad, button, way)) in moves.into_iter().enumerate() {
        let mut expected = [0, 1, 2, 3].map(|seat| seat_at(&play, seat));
        expected[seat] += way;
        push_on(&mut play, pad, button);
        push_on(&mut play, 2, PadLeft);
        play.step(15);
        assert_eq!([0, 1, 2, 3].map(|seat| seat_at(&play, seat)), expected);
    }
    push(&mut play, &[N]);
    assert_eq!(each(&play, "dash_ready"), json!([true, false, true, true]));
    push(&mut play, &[ShiftLeft]);
    assert_eq!(each(&play, "dash_ready"), json!([false, false, true, true]));
}

#[test]
fn the_lobby_needs_a_person_and_never_has_fewer_seats_than_people() {
    let mut play = lobby();
    assert_eq!(play.choose("accept").get("stage"), "lobby");
    play.choose("down left left");
    assert_eq!(each(&play, "bot"), json!([true, true]));
    play.choose("right").join(0).join(1).join(2).choose("left");
    assert_eq!(each(&play, "bot"), json!([false, false, false]));
}

#[test]
fn a_press_takes_over_from_a_bot_which_drives_again_while_that_pad_is_unplugged() {
    let mut play = versus(0);
    push_on(play.step(1), 0, PadSouth);
    assert_eq!(each(&play, "bot"), json!([false, true, true, true]));
    assert_eq!(seat_at(play.step(240), 0), vec2(1.5, 1.5));
    assert_eq!(play.send(Unplugged).step(2).get("paused"), true);
    push(&mut play, &[Escape]);
    assert_ne!(seat_at(play.step(120), 0), vec2(1.5, 1.5));
}

#[test]
fn a_dash_into_a_rival_steals_a_key_and_stuns() {
    let mut play = duel(&[]);
    drive(&mut play, 0, "right", 6);
    drive(&mut play, 0, "down", 5);
    play.press_as(0, "drill").step(20);
    assert_eq!(each(&play, "keys"), json!([1, 0]));
    drive(&mut play, 1, "left", 6);
    drive(&mut play, 1, "up", 5);
    assert_eq!(each(&play, "stunned"), json!([false, false]));
    play.press_as(1, "dash").step(10);
    assert_eq!(each(&play, "keys"), json!([0, 1]));
    let stunned_at = seat_at(&play, 0);
    assert_eq!(seat_at(play.press_as(0, "down").step(30), 0), stunned_at);
    assert_ne!(seat_at(play.step(30), 0), stunned_at);
}

#[test]
fn level_keys_and_points_are_a_draw() {
    let mut play = duel(&[("round_time = 60.0", "round_time = 1")]);
    wait_for(&mut play, "results");
    assert_eq!(play.get("leader"), Value::Null);
    assert_eq!(each(&play, "wins"), json!([0, 0]));
}

#[test]
fn the_results_ignore_late_presses_and_a_rematch_keeps_the_seats_and_the_wins() {
    let mut play = versus(1);
    let first_board = play.get("terrain");
    push(play.step(1), &[PadSouth]);
    wait_for(&mut play, "results");
    let wins = each(&play, "wins");
    assert_eq!(wins[number(&play.get("leader")) as usize], 1);
    push(&mut play, &[PadSouth]);
    assert_eq!(play.get("stage"), "results");
    push(play.step(60), &[Enter]);
    assert_eq!(play.get("stage"), "countdown");
    assert_ne!(play.get("terrain"), first_board);
    assert_eq!(each(&play, "wins"), wins);
    assert_eq!(each(&play, "keys"), json!([0, 0, 0, 0]));
    assert_eq!(each(&play, "bot"), json!([false, true, true, true]));

    wait_for(&mut play, "results");
    push(play.step(90), &[PadDown, PadSouth]);
    assert_eq!(play.get("stage"), "lobby");
    assert_eq!(each(&play, "bot"), json!([true, true, true, true]));
}

#[test]
fn fingers_join_start_and_drive() {
    let mut play = start(&[]).unwrap();
    tap_to_the_drill_page(&mut play);
    play.touch(vec2(136.0, 122.0)).step(40);
    tap_button(&mut play, "drill");
    play.touch(vec2(240.0, 180.0)).step(1);
    wait_for(&mut play, "round");
    by_touch(&mut play, "drill", true);
    by_touch(&mut play, "right", true);
    assert!(seat_at(play.step(90), 0).x > 4.0);
    assert_eq!(each(&play, "bot"), json!([false, true, true, true]));
}

#[test]
fn after_a_versus_any_device_plays_alone_with_the_shared_bindings() {
    let mut play = lobby();
    let own_binding = ("player 2/right".to_owned(), vec![PadNorth]);
    play.context().settings.bindings.extend([own_binding]);
    push(&mut play, &[Space, M, PadSouth, Escape]);
    push(&mut play, &[Enter, Enter]);
    assert_eq!(play.step(100).get("mode"), "drill");
    for (button, x) in [(PadRight, 2.5), (A, 1.5), (ArrowRight, 2.5)] {
        push(&mut play, &[button]);
        assert_eq!(play.player().x, x, "{button:?}");
    }
}

#[test]
fn a_recorded_versus_replays_and_seeks_to_the_same_state() {
    let folder = Folder::new();
    let file = folder.path("a.replay");
    let mut live = start(&["--record", &file]).unwrap();
    open_lobby(&mut live);
    push(&mut live, &[Space, M, PadSouth, Enter]);
    for button in [D, Space, ArrowUp, M, PadLeft, PadSouth] {
        live.send(Down(button)).step(60);
    }
    live.step(120);
    assert!(
        list(&each(&live, "score"))
            .iter()
            .all(|score| number(score) > 0.0)
    );
    live.finish().unwrap();
    let mut replayed = start(&["--replay", &file]).unwrap();
    assert_eq!(replayed.step(u64::MAX).state(), live.state());
    crate::seeking::seeks_agree_with_the_straight_run(|| start(&["--replay", &file])).unwrap();
}
