//! The campaign: each level can be won with gold, is fair, needs its bombs, and survives anything that a player does.

use crate::support::{Folder, game::*, repo};
use bomb_massacre::{Outcome, Style};
use shortfuse::prelude::*;
use std::collections::HashSet;

pub const LEVELS: [&str; 13] = [
    "first-spark",
    "slow-cook",
    "the-shaft",
    "footholds",
    "trapdoor",
    "hard-case",
    "chain-gang",
    "daybreak",
    "hourglass",
    "going-up",
    "the-pour",
    "grand-finale",
    "the-boiler",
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

fn replayed(name: &str, flags: &[&str]) -> Play {
    let replay = repo(&format!("tests/replays/{name}.replay"));
    let mut play = start(&[&["--replay", &replay], flags].concat()).unwrap();
    play.run_to_end().unwrap();
    play
}

#[test]
fn each_level_has_a_replay_that_wins_it_with_gold() {
    assert_eq!(
        std::fs::read_dir(repo("assets/levels")).unwrap().count(),
        LEVELS.len()
    );
    for name in LEVELS {
        let play = replayed(name, &[]);
        assert_eq!(play.messages(), [""; 0], "run scripts/remake-replays");
        assert_eq!(play.get("medal"), "gold", "{name}");
        assert_eq!(play.get("tokens"), cells_of(name, "token").len(), "{name}");
        assert!(number(&play.get("time")) >= 30.0, "{name}");
    }
}

#[test]
fn no_level_gives_gold_for_the_same_run_if_heat_pays_nothing() {
    let folder = Folder::with_assets();
    folder.edit(
        "tuning/bomb.toml",
        "double_score = 3.0",
        "double_score = 9.0",
    );
    folder.edit(
        "tuning/bomb.toml",
        "triple_score = 4.0",
        "triple_score = 9.0",
    );
    for name in LEVELS {
        let play = replayed(name, &["--assets", &folder.path("")]);
        assert_eq!(play.get("medal"), "silver", "{name}");
        let plain_points = [("enemy", 100), ("token", 50), ("block", 25)]
            .map(|(class, points)| cells_of(name, class).len() * points);
        let gold = number(&play.get("gold")) as usize;
        assert!(gold > plain_points.iter().sum(), "{name}");
    }
}

fn play_route(level: usize, style: Style) -> Outcome {
    let path = repo(&format!("tests/routes/{}.route", LEVELS[level]));
    let route = std::fs::read_to_string(&path).unwrap();
    let app = bomb_massacre::app().args(["--level", &(level + 1).to_string()]);
    bomb_massacre::play_route(app, &path, &route, style).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn the_route_still_makes_the_first_replay() {
    let made = play_route(0, Style::Gold);
    assert_eq!(made.state, replayed(LEVELS[0], &[]).state());
}

/// `BOT_SEEDS=10` tries more of them.
fn bot_seeds() -> std::ops::RangeInclusive<u64> {
    1..=std::env::var("BOT_SEEDS").map_or(1, |count| count.parse().unwrap())
}

/// It takes the plain way, which has no bomb jump.
#[test]
fn a_bot_with_a_persons_limits_finishes_each_level_within_ten_deaths() {
    for (level, name) in LEVELS.into_iter().enumerate() {
        for seed in bot_seeds() {
            let outcome = play_route(level, Style::Human { seed });
            assert!(number(&outcome.state["deaths"]) <= 10.0, "{name}");
        }
    }
}

#[test]
fn from_each_checkpoint_after_random_bombing_and_a_restart_the_exit_is_reached() {
    for (level, name) in LEVELS.into_iter().enumerate() {
        for seed in bot_seeds() {
            let outcome = play_route(level, Style::Wrecker { seed });
            let checkpoints = cells_of(name, "checkpoint").len();
            assert_eq!(outcome.state["checkpoints"], checkpoints, "{name}");
        }
    }
}

#[test]
fn each_world_and_the_boss_has_music_of_its_own() {
    let openings = ["1", "4", "5", "8", "9", "12", "13"].map(|level| {
        let mut play = start(&["--level", level]).unwrap();
        play.context().settings.effects_volume = 0.0;
        let sound = play.hear(120).split_off(24_000);
        assert!(sound.iter().any(|frame| frame[0].abs() > 0.02));
        sound
    });
    let is_new = |index: usize| !openings[..index].contains(&openings[index]);
    let firsts: Vec<_> = (0..openings.len()).filter(|&index| is_new(index)).collect();
    assert_eq!(firsts, [0, 2, 4, 6]);
}

/// In a copy of the assets. `place` is an object's attributes, each after a space.
fn move_spawn(folder: &Folder, name: &str, place: &str) {
    let file = format!("levels/{name}.tmx");
    let spawn = format!(r#"<objectgroup><object type="spawn"{place}/></objectgroup></map>"#);
    folder.edit(&file, r#"type="spawn""#, "");
    folder.edit(&file, "</map>", &spawn);
}

#[test]
fn standing_still_at_a_spawn_or_a_checkpoint_is_safe() {
    let folder = Folder::with_assets();
    for (level, name) in (1..).zip(LEVELS) {
        for cell in [cells_of(name, "spawn"), cells_of(name, "checkpoint")].concat() {
            let at = cell * 16 + 8;
            move_spawn(&folder, name, &format!(r#" x="{}" y="{}""#, at.x, at.y));
            let flags = ["--level", &level.to_string(), "--assets", &folder.path("")];
            let mut play = start(&flags).unwrap();
            assert_eq!(play.step(1500).get("deaths"), 0, "{name}: {cell}");
            assert_eq!(play.player().as_ivec2(), cell, "{name}");
        }
    }
}

#[test]
fn a_lob_from_the_sign_that_asks_for_one_opens_the_roof() {
    let text = std::fs::read_to_string(repo("assets/levels/first-spark.tmx")).unwrap();
    let (before, _) = text.split_once("at the roof").unwrap();
    let sign = &before[before.rfind("<object ").unwrap()..];
    let place = sign[sign.find(" x=").unwrap()..].split('>').next().unwrap();
    let folder = Folder::with_assets();
    move_spawn(&folder, "first-spark", place);
    for held in [2, 70, 130] {
        let mut play = start(&["--mode", "bomb", "--assets", &folder.path("")]).unwrap();
        let made = play.step(5).get("terrain");
        let blast = play.press("up").cook_and_throw(held).next_blast();
        assert!(number(&blast["y"]) < play.player().y - 2.0);
        assert_ne!(play.get("terrain"), made);
        assert_eq!(play.get("deaths"), 0);
    }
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
        // The boss's gates are shut until it is beaten.
        assert!(
            !state["boss"].is_null()
                || !flood(&|at| cell(&state, at) == '.' && !blocks.contains(&at)),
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
