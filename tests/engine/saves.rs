//! Saves are readable, versioned and never lost.

use super::bad_files::mutate;
use crate::support::{
    Folder, Running, as_people_save, assert_says, program, repo, run, wait_until,
};
use shortfuse::prelude::*;
use std::collections::BTreeMap;

#[derive(Default, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Hoard {
    gold: f32,
}

impl Save for Hoard {
    const NAME: &str = "hoard";
    const VERSION: u32 = 2;

    fn migrate(from: u32, data: &mut Value) {
        if from == 1 {
            *data = json!({ "gold": data["coins"] });
        }
    }
}

fn open(folder: &Folder) -> Harness<()> {
    let app = App::new("Test").args(["--data-dir", &folder.path("data")]);
    Harness::new(app, |_| Ok(())).unwrap()
}

fn load(folder: &Folder) -> f32 {
    open(folder).context().saves.load::<Hoard>().gold
}

#[test]
fn a_save_is_readable_json_and_comes_back_however_it_was_resaved() {
    let folder = Folder::new();
    open(&folder).context().saves.store(&Hoard { gold: 0.8 });
    assert_eq!(
        folder.json("data/hoard.json"),
        json!({ "version": 2, "data": { "gold": 0.8 } })
    );
    for text in as_people_save(&folder.read("data/hoard.json")) {
        folder.write("data/hoard.json", text);
        assert_eq!(load(&folder), 0.8);
    }
    folder.write(
        "data/hoard.json",
        r#"{ "version": 1, "data": { "coins": 7 } }"#,
    );
    assert_eq!(load(&folder), 7.0);
}

#[test]
fn a_damaged_or_newer_save_is_kept_and_the_player_is_told() {
    let faults = [
        ("{ \"version\": 2,", "line 1"),
        ("", "line 1"),
        (r#"{"version":3,"data":{}}"#, "newer"),
        (r#"{"version":2,"data":{"gold":"x"}}"#, "gold"),
    ];
    for (text, cause) in faults {
        let folder = Folder::new();
        folder.write("data/hoard.json", text);
        let mut game = open(&folder);
        assert_eq!(game.context().saves.load::<Hoard>(), Hoard::default());
        game.context().saves.store(&Hoard { gold: 5.0 });
        game.step(1);
        assert_says(&game.messages()[0], &["hoard.json", cause, "kept"]);
        assert_eq!(folder.read("data/hoard.json"), text);
        assert_eq!(load(&folder), 5.0);
    }
}

#[test]
fn a_mutated_save_is_either_read_or_left_alone() {
    for seed in 0..200 {
        let folder = Folder::new();
        let whole = br#"{ "version": 2, "data": { "gold": 12.5 } }"#;
        let bytes = mutate(whole, &mut Rng::new(seed));
        let path = folder.write("data/hoard.json", &bytes);
        let mut game = open(&folder);
        game.context().saves.store(&Hoard { gold: 1.0 });
        let is_left_alone = std::fs::read(path).unwrap() == bytes;
        game.step(1);
        let player_is_told = !game.messages().is_empty();
        assert_eq!(is_left_alone, player_is_told, "seed {seed}");
    }
}

#[test]
fn a_save_that_cannot_be_written_gets_a_message_and_the_game_goes_on() {
    let folder = Folder::new();
    let mut game = open(&folder);
    game.context().saves.store(&Hoard { gold: 1.0 });
    game.context().saves.store(&Hoard { gold: f32::NAN });
    game.step(1);
    assert_eq!(game.messages().len(), 1);
    assert_eq!(
        load(&folder),
        1.0,
        "what couldn't be read back isn't written"
    );
    // A file in the folder's place stops even the superuser.
    std::fs::remove_dir_all(folder.path("data")).unwrap();
    folder.write("data", "");
    game.context().saves.store(&Hoard { gold: 2.0 });
    game.step(1);
    assert_says(&game.messages()[1], &["Could not save", "hoard.json"]);
    assert_eq!(game.context().saves.load::<Hoard>().gold, 2.0);
}

#[test]
fn settings_out_of_range_are_brought_back_and_none_locks_the_player_out() {
    let folder = Folder::new();
    folder.write(
        "data/settings.json",
        r#"{"version":1,"data":{"game_speed":0,"volume":9,"bindings":{"menu_accept":["Q"],"left":[]}}}"#,
    );
    let mut game = open(&folder);
    let ctx = game.context();
    assert_eq!(ctx.settings.game_speed, 0.5);
    assert_eq!(ctx.settings.volume, 1.0);
    assert_eq!(ctx.input.prompt("menu_accept"), "Enter");
    assert_eq!(ctx.input.prompt("left"), "A");
}

#[test]
fn headless_and_replayed_runs_leave_the_players_own_saves_alone() {
    let folder = Folder::new();
    let own = folder.write(
        "bomb-massacre/progress.json",
        r#"{"version":1,"data":{"levels":{"first-spark":{"medal":"gold","seconds":1,"score":1}}}}"#,
    );
    let before = folder.read(&own);
    let final_state = |args: &[&str]| {
        let (_, out, _) = run(program("bomb-massacre")
            .args(["--headless", "--state", "-"])
            .args(args)
            .env("XDG_DATA_HOME", folder.path("")));
        out
    };
    assert!(!final_state(&["--ticks", "1"]).contains("first-spark"));
    let winning = repo("tests/replays/first-spark.replay");
    let state = final_state(&[
        "--replay",
        &winning,
        "--data-dir",
        &folder.path("bomb-massacre"),
    ]);
    assert_says(&state, &["\"won\": true"]);
    assert_eq!(folder.read(&own), before);
}

#[test]
fn killing_the_game_during_a_save_never_loses_the_previous_one() {
    let folder = Folder::new();
    // The volume goes down and up for ever, and headless that is a save every few microseconds.
    let mut presses = "2 +menu_down -menu_down\n6 +menu_accept -menu_accept\n".to_owned();
    for turn in 1..3000 {
        let tick = turn * 40;
        let way = ["right", "left"][turn % 2];
        presses += &format!("{tick} +menu_{way} -menu_{way}\n");
    }
    let replay = folder.write("a.replay", presses);
    folder.write(
        "data/settings.json",
        r#"{ "version": 1, "data": { "volume": 0.8, "shake": 0.3 } }"#,
    );
    let mut rng = Rng::new(1);
    let mut cut_short = 0;
    for _ in 0..200 {
        // With this space, the file differs from any that the game writes.
        folder.edit("data/settings.json", "\"volume\"", " \"volume\"");
        let before = folder
            .read("data/settings.json")
            .replace("\"volume\": 0.7", "\"volume\": 0.8");
        folder.write("data/settings.json", &before);
        let game = Running::start(program("bomb-massacre").args([
            "--headless",
            "--replay",
            &replay,
            "--data-dir",
            &folder.path("data"),
        ]));
        wait_until("the first save", || {
            folder.read("data/settings.json") != before
        });
        std::thread::sleep(std::time::Duration::from_micros(rng.int(0..3000) as u64));
        drop(game);
        let kept = folder.json("data/settings.json")["data"].take();
        assert_eq!(kept["shake"], 0.3, "{kept}");
        assert!(kept["volume"] == 0.7 || kept["volume"] == 0.8, "{kept}");
        let drafts = files(&folder).len() - 1;
        assert!(drafts <= 1);
        cut_short += drafts;
    }
    assert!(
        cut_short > 0,
        "no kill left a half-written file, so none came during a save"
    );
    open(&folder);
    assert_eq!(
        files(&folder),
        ["settings.json"],
        "the next run clears it away"
    );
}

/// A save that has no code for merging.
#[derive(Clone, Default, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct Journal {
    levels: BTreeMap<String, u32>,
    stars: [bool; 4],
    items: Vec<String>,
    name: String,
    place: Place,
}

#[derive(Clone, Default, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
enum Place {
    #[default]
    Home,
    Cave(u32),
    Tower(u32),
}

impl Save for Journal {
    const NAME: &str = "journal";
}

fn change(game: &mut Harness<()>, edit: impl FnOnce(&mut Journal)) {
    let mut journal = game.context().saves.load();
    edit(&mut journal);
    game.context().saves.store(&journal);
}

fn win(game: &mut Harness<()>, level: usize) {
    change(game, |journal| {
        journal.levels.insert(level.to_string(), 1);
        journal.stars[level] = true;
    });
}

fn journal(folder: &Folder) -> Journal {
    open(folder).context().saves.load()
}

fn files(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("data")).unwrap().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().display().to_string())
        .collect();
    names.retain(|name| name != ".lock");
    names.sort();
    names
}

#[test]
fn two_copies_keep_each_others_work_with_no_code_for_it() {
    let folder = Folder::new();
    change(&mut open(&folder), |journal| {
        journal.items = vec!["rope".into(), "key".into()];
    });
    let mut first = open(&folder);
    let mut second = open(&folder);
    second.context().saves.load::<Journal>();
    for level in 1..=3 {
        win(&mut first, level);
    }
    change(&mut first, |journal| journal.items.push("map".into()));
    change(&mut first, |journal| journal.place = Place::Cave(1));
    win(&mut second, 1);
    change(&mut second, |journal| journal.name = "Bo".into());
    change(&mut second, |journal| {
        journal.items.retain(|item| item != "key");
    });
    change(&mut second, |journal| journal.place = Place::Tower(2));
    let kept = journal(&folder);
    assert_eq!(kept.levels.len(), 3);
    assert_eq!(kept.stars, [false, true, true, true]);
    assert_eq!(kept.name, "Bo");
    assert_eq!(kept.items, ["rope", "map"]);
    assert_eq!(kept.place, Place::Tower(2));
    assert_eq!(
        second.context().saves.load::<Journal>().levels.len(),
        1,
        "a run sees only its own changes"
    );
}

#[test]
fn copies_that_save_at_the_same_moment_lose_nothing() {
    let folder = Folder::new();
    std::thread::scope(|threads| {
        for copy in 0..4 {
            let folder = &folder;
            threads.spawn(move || {
                let mut game = open(folder);
                for level in 0..15 {
                    change(&mut game, |journal| {
                        journal.levels.insert(format!("{copy}-{level}"), level);
                    });
                }
            });
        }
    });
    assert_eq!(journal(&folder).levels.len(), 60);
    assert_eq!(files(&folder), ["journal.json"]);
}

#[test]
fn whatever_copies_do_in_turn_each_key_ends_as_its_last_change_left_it() {
    for seed in 0..20 {
        let folder = Folder::new();
        let mut rng = Rng::new(seed);
        let mut copies = [open(&folder), open(&folder), open(&folder)];
        let mut expected = BTreeMap::new();
        for value in 0..25 {
            let copy = &mut copies[rng.int(0..3) as usize];
            if rng.chance(0.2) {
                *copy = open(&folder);
            }
            let level = rng.int(0..8).to_string();
            change(copy, |journal| {
                journal.levels.insert(level.clone(), value);
            });
            expected.insert(level, value);
        }
        assert_eq!(journal(&folder).levels, expected, "seed {seed}");
    }
}

#[test]
fn keys_that_the_game_does_not_know_are_kept() {
    let folder = Folder::new();
    folder.write(
        "data/journal.json",
        r#"{"version":1,"data":{"Levels":{"9":9},"levels":{"0":5}}}"#,
    );
    let mut game = open(&folder);
    win(&mut game, 1);
    change(&mut game, |journal| {
        journal.levels.remove("0");
    });
    let data = folder.json("data/journal.json")["data"].take();
    assert_eq!(data["Levels"], json!({ "9": 9 }));
    assert_eq!(data["levels"], json!({ "1": 1 }));
}

#[test]
fn what_is_won_while_a_save_cannot_be_read_is_kept_once_it_can() {
    for was_readable_at_first in [false, true] {
        let folder = Folder::new();
        change(&mut open(&folder), |journal| journal.name = "Old".into());
        win(&mut open(&folder), 1);
        let whole = folder.read("data/journal.json");
        let mut game = open(&folder);
        if was_readable_at_first {
            change(&mut game, |_| {});
        }
        // A folder in its place stops even the superuser.
        std::fs::remove_file(folder.path("data/journal.json")).unwrap();
        std::fs::create_dir(folder.path("data/journal.json")).unwrap();
        win(&mut game, 2);
        change(&mut game, |journal| journal.name = "New".into());
        game.step(1);
        assert_eq!(game.messages().len(), 1);
        drop(game);
        std::fs::remove_dir(folder.path("data/journal.json")).unwrap();
        folder.write("data/journal.json", whole);
        let kept = journal(&folder);
        assert_eq!(kept.levels.len(), 2);
        assert_eq!(kept.stars, [false, true, true, false]);
        assert_eq!(kept.name, if was_readable_at_first { "New" } else { "Old" });
        assert_eq!(files(&folder), ["journal.2.merged", "journal.json"]);
        assert_eq!(journal(&folder), kept);
    }
}

#[test]
fn a_write_that_failed_is_tried_again_and_at_the_end() {
    for ends in [false, true] {
        let folder = Folder::new();
        folder.write("data", "");
        let mut game = open(&folder);
        win(&mut game, 1);
        game.step(1000);
        assert_eq!(game.messages().len(), 1, "the player is told once");
        std::fs::remove_file(folder.path("data")).unwrap();
        if ends {
            game.finish().unwrap();
        } else {
            game.step(121);
        }
        assert_eq!(journal(&folder).levels.len(), 1);
    }
}

#[derive(Default, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct OwnSettings {
    volume: u32,
    difficulty: String,
}

impl Save for OwnSettings {
    const NAME: &str = "settings";
}

#[test]
fn a_games_own_settings_and_the_engines_are_both_kept_and_recorded() {
    let folder = Folder::new();
    let own = OwnSettings {
        volume: 7,
        difficulty: "hard".into(),
    };
    let mut earlier = open(&folder);
    earlier.send(DeviceEvent::Down(Button::F11)).step(1);
    earlier.finish().unwrap();
    drop(earlier);
    let mut game = open(&folder);
    assert_eq!(
        game.context().saves.load::<OwnSettings>(),
        OwnSettings::default()
    );
    game.context().saves.store(&own);
    game.context().settings.volume = 0.25;
    game.step(1).finish().unwrap();
    let replay = folder.path("a.replay");
    for args in [
        &["--data-dir", &folder.path("data"), "--record", &replay][..],
        &["--replay", &replay],
    ] {
        let mut game = Harness::new(App::new("Test").args(args), |_| Ok(())).unwrap();
        let ctx = game.context();
        assert_eq!(ctx.saves.load::<OwnSettings>(), own);
        assert!(ctx.settings.fullscreen);
        assert_eq!(ctx.settings.volume, 0.25);
        game.step(1).finish().unwrap();
    }
}

#[test]
fn a_games_own_settings_come_over_from_the_file_that_they_shared() {
    let folder = Folder::new();
    folder.write(
        "data/settings.json",
        r#"{"version":1,"data":{"volume":7,"difficulty":"hard"}}"#,
    );
    let mut game = open(&folder);
    game.context().saves.load::<OwnSettings>();
    game.context().settings.volume = 0.25;
    game.step(1).finish().unwrap();
    assert_eq!(
        open(&folder).context().saves.load::<OwnSettings>(),
        OwnSettings {
            volume: 7,
            difficulty: "hard".into()
        }
    );
}

#[test]
#[cfg(unix)]
fn a_save_that_is_a_link_stays_one_and_its_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let real = folder.write(
        "cloud/hoard.json",
        r#"{ "version": 2, "data": { "gold": 1 } }"#,
    );
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
    std::fs::create_dir(folder.path("data")).unwrap();
    symlink("../cloud/hoard.json", folder.path("data/hoard.json")).unwrap();
    open(&folder).context().saves.store(&Hoard { gold: 2.0 });
    assert!(std::path::Path::new(&folder.path("data/hoard.json")).is_symlink());
    assert_eq!(folder.json("cloud/hoard.json")["data"]["gold"], 2.0);
    assert_eq!(
        std::fs::metadata(real).unwrap().permissions().mode() & 0o777,
        0o600
    );
}
