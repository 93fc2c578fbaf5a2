//! The eight levels: each can be won, needs its bombs, and survives anything that a player does.

use crate::support::{Folder, game::*, repo};
use shortfuse::prelude::*;
use std::collections::HashSet;

pub const LEVELS: [&str; 8] = [
    "first-spark",
    "slow-cook",
    "the-shaft",
    "footholds",
    "trapdoor",
    "hard-case",
    "chain-gang",
    "grand-finale",
];

fn levels() -> Vec<(&'static str, Play)> {
    let mut levels = Vec::new();
    for (number, name) in (1..).zip(LEVELS) {
        let play = start(&["--mode", "bomb", "--level", &format!("{number}")]).unwrap();
        levels.push((name, play));
    }
    levels
}

fn cells_of(name: &str, class: &str) -> Vec<IVec2> {
    let map = Folder::new()
        .harness()
        .context()
        .assets
        .map(&repo(&format!("assets/levels/{name}.tmx")))
        .unwrap();
    map.objects
        .iter()
        .filter(|object| object.is(class))
        .map(|object| (object.center() / 16.0).as_ivec2())
        .collect()
}

#[test]
fn each_level_has_a_replay_that_wins_it_with_no_death_and_every_token() {
    assert_eq!(
        std::fs::read_dir(repo("assets/levels")).unwrap().count(),
        LEVELS.len()
    );
    for name in LEVELS {
        let mut play =
            start(&["--replay", &repo(&format!("tests/replays/{name}.replay"))]).unwrap();
        play.run_to_end().unwrap();
        assert_eq!(play.messages(), [""; 0], "run scripts/remake-replays");
        assert_eq!(play.get("won"), true, "{name}");
        assert_eq!(play.get("deaths"), 0, "{name}");
        assert_eq!(play.get("tokens"), cells_of(name, "token").len(), "{name}");
        assert!(number(&play.get("time")) >= 30.0, "{name}");
    }
}

#[test]
fn the_route_still_makes_the_first_replay() {
    let route = std::fs::read_to_string(repo("tests/routes/first-spark.route")).unwrap();
    let mut replayed = start(&["--replay", &repo("tests/replays/first-spark.replay")]).unwrap();
    let app = bomb_massacre::app().args(["--mode", "bomb"]);
    assert_eq!(
        bomb_massacre::play_route(app, "route", &route).unwrap(),
        replayed.step(u64::MAX).state()
    );
}

#[test]
fn no_exit_can_be_reached_without_a_blast() {
    for (name, play) in levels() {
        let state = play.state();
        let blocks: HashSet<_> = list(&state["blocks"])
            .iter()
            .map(|block| place(block).as_ivec2())
            .collect();
        let size = ivec2(
            state["terrain"][0].as_str().unwrap().len() as i32,
            list(&state["terrain"]).len() as i32,
        );
        // Even a hero that could fly, over the top of the map too.
        let flood = |is_open: &dyn Fn(IVec2) -> bool| {
            let room = Area {
                min: IVec2::NEG_Y,
                max: size,
            };
            let mut seen = HashSet::new();
            let mut frontier = vec![play.player().as_ivec2()];
            while let Some(at) = frontier.pop() {
                if room.contains(at) && is_open(at) && seen.insert(at) {
                    frontier.extend(
                        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| at + step),
                    );
                }
            }
            cells_of(name, "exit")
                .iter()
                .any(|exit| seen.contains(exit))
        };
        assert!(
            !flood(&|at| cell(&state, at) == '.' && !blocks.contains(&at)),
            "{name} can be won with no bomb"
        );
        assert!(flood(&|at| cell(&state, at) != '#'), "{name}");
    }
}

#[test]
fn spawns_and_checkpoints_stand_on_bedrock() {
    for (name, play) in levels() {
        let places = [cells_of(name, "spawn"), cells_of(name, "checkpoint")].concat();
        assert!(places.len() >= 2, "{name}");
        for at in places {
            assert_eq!(cell(&play.state(), at + IVec2::Y), '#', "{name}: {at}");
        }
    }
}

#[track_caller]
fn assert_sound(name: &str, state: &Value) {
    assert_eq!(
        number(&state["pool"]) as usize + list(&state["bombs"]).len(),
        3
    );
    // Each less what rapier lets a body sink in.
    let sizes = [
        ("enemies", 0.79),
        ("bombs", 0.02),
        ("crates", 0.4),
        ("barrels", 0.3),
        ("debris", 0.0),
    ];
    let bodies = sizes
        .into_iter()
        .flat_map(|(key, size)| list(&state[key]).iter().map(move |body| (key, body, size)));
    for (key, body, size) in bodies.chain([("player", &state["player"], 0.68)]) {
        let mut under =
            Area::covering(Rect::centered(place(body), Vec2::splat(size)), Vec2::ONE).cells();
        assert!(
            under.all(|at| cell(state, at) == '.'),
            "{name}, tick {}: {key} {body} is inside the terrain",
            state["tick"]
        );
    }
}

/// `RANDOM_TICKS=100000` gives the full length. A random player would hardly leave the first
/// screen, so each stretch starts at some point of the winning replay.
#[test]
fn random_input_breaks_nothing() {
    const ACTIONS: [&str; 8] = [
        "left", "right", "right", "up", "down", "jump", "bomb", "bomb",
    ];
    let ticks: u32 = std::env::var("RANDOM_TICKS").map_or(4000, |ticks| ticks.parse().unwrap());
    for (level, name) in (1..).zip(LEVELS) {
        let mut rng = Rng::new(level);
        let folder = Folder::new();
        let winning =
            std::fs::read_to_string(repo(&format!("tests/replays/{name}.replay"))).unwrap();
        let presses: Vec<_> = winning
            .lines()
            .filter(|line| line.contains(" +") || line.contains(" -"))
            .collect();
        for _ in 0..ticks / 2000 {
            let lead_in = &presses[..rng.int(0..presses.len() as i32 * 9 / 10) as usize];
            let from: u64 = lead_in
                .last()
                .map_or(0, |line| line.split(' ').next().unwrap().parse().unwrap());
            let mut text = lead_in.join("\n");
            for tick in from..from + 2000 {
                let action = if rng.chance(0.002) {
                    "restart"
                } else {
                    rng.pick(&ACTIONS).unwrap()
                };
                if rng.chance(0.25) {
                    let sign = if rng.chance(0.5) { '+' } else { '-' };
                    text += &format!("\n{tick} {sign}{action}");
                }
            }
            let replay = folder.write("random.replay", text);
            let mut play = start(&[
                "--level",
                &level.to_string(),
                "--replay",
                &replay,
                "--ticks",
                "999999",
            ])
            .unwrap();
            play.step(from);
            for _ in 0..2000 {
                play.step(1);
                assert_sound(name, &play.state());
            }
        }
    }
}
