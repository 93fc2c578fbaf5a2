//! Saves are readable, versioned and never lost.

use super::bad_files::mutate;
use crate::support::{Folder, Running, as_people_save, assert_says, program, wait_for};
use shortfuse::prelude::*;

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
    Harness::new(App::new("Test").args(["--data-dir", &folder.path("data")]), |_| Ok(())).unwrap()
}

fn load(folder: &Folder) -> f32 {
    open(folder).context().saves.load::<Hoard>().gold
}

#[test]
fn a_save_is_readable_json_and_comes_back_however_it_was_resaved() {
    let folder = Folder::new();
    open(&folder).context().saves.store(&Hoard { gold: 0.8 });
    assert_eq!(folder.json("data/hoard.json"), json!({ "version": 2, "data": { "gold": 0.8 } }));
    for text in as_people_save(&folder.read("data/hoard.json")) {
        folder.write("data/hoard.json", text);
        assert_eq!(load(&folder), 0.8);
    }
    folder.write("data/hoard.json", r#"{ "version": 1, "data": { "coins": 7 } }"#);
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
        assert_says(&game.step(1).messages()[0], &["hoard.json", cause, "kept"]);
        assert_eq!((folder.read("data/hoard.json").as_str(), load(&folder)), (text, 5.0));
    }
}

#[test]
fn a_mutated_save_is_either_read_or_left_alone() {
    for seed in 0..200 {
        let (folder, bytes) =
            (Folder::new(), mutate(br#"{ "version": 2, "data": { "gold": 12.5 } }"#, &mut Rng::new(seed)));
        let path = folder.write("data/hoard.json", &bytes);
        let mut game = open(&folder);
        game.context().saves.store(&Hoard { gold: 1.0 });
        assert_eq!(std::fs::read(path).unwrap() == bytes, !game.step(1).messages().is_empty());
    }
}

#[test]
fn a_save_that_cannot_be_written_gets_a_message_and_the_game_goes_on() {
    let folder = Folder::new();
    let mut game = open(&folder);
    game.context().saves.store(&Hoard { gold: 1.0 });
    game.context().saves.store(&Hoard { gold: f32::NAN });
    assert_eq!((game.step(1).messages().len(), load(&folder)), (1, 1.0), "what couldn't be read back isn't written");
    // A file in the folder's place stops even the superuser.
    std::fs::remove_dir_all(folder.path("data")).unwrap();
    folder.write("data", "");
    game.context().saves.store(&Hoard { gold: 2.0 });
    assert_says(&game.step(1).messages()[1], &["Could not save", "hoard.json"]);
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
    assert_eq!(
        (ctx.settings.game_speed, ctx.settings.volume, ctx.input.prompt("menu_accept"), ctx.input.prompt("left")),
        (0.5, 1.0, "Enter", "A")
    );
}

#[test]
fn headless_and_replayed_runs_leave_the_players_own_saves_alone() {
    let folder = Folder::new();
    let own = folder.write(
        "bomb-massacre/progress.json",
        r#"{"version":1,"data":{"levels":{"first-spark":{"medal":"gold","seconds":1,"score":1}}}}"#,
    );
    let before = folder.read(&own);
    let run = |args: &[&str]| {
        crate::support::run(
            program("bomb-massacre")
                .args(["--headless", "--state", "-"])
                .args(args)
                .env("XDG_DATA_HOME", folder.path("")),
        )
    };
    assert!(!run(&["--ticks", "1"]).1.contains("gold"));
    let winning = crate::support::repo("tests/replays/first-spark.replay");
    assert!(run(&["--replay", &winning, "--data-dir", &folder.path("bomb-massacre")]).1.contains("\"won\": true"));
    assert_eq!(folder.read(&own), before);
}

#[test]
fn killing_the_game_during_a_save_never_loses_the_previous_one() {
    let folder = Folder::new();
    // The volume goes down and up for ever, and headless that is a save every few microseconds.
    let nudges =
        (1..3000).map(|turn| format!("{} +menu_{way} -menu_{way}\n", turn * 40, way = ["right", "left"][turn % 2]));
    let replay = folder.write(
        "a.replay",
        format!("2 +menu_down -menu_down\n6 +menu_accept -menu_accept\n{}", nudges.collect::<String>()),
    );
    folder.write("data/settings.json", r#"{ "version": 1, "data": { "volume": 0.8, "shake": 0.3 } }"#);
    let (mut rng, mut cut_short) = (Rng::new(1), 0);
    for _ in 0..200 {
        folder.edit("data/settings.json", "\"volume\"", " \"volume\"");
        let before = folder.read("data/settings.json").replace("\"volume\": 0.7", "\"volume\": 0.8");
        folder.write("data/settings.json", &before);
        let game = Running::start(program("bomb-massacre").args([
            "--headless",
            "--replay",
            &replay,
            "--data-dir",
            &folder.path("data"),
        ]));
        wait_for("the first save", || (folder.read("data/settings.json") != before).then_some(()));
        std::thread::sleep(std::time::Duration::from_micros(rng.int(0..3000) as u64));
        drop(game);
        let kept = folder.json("data/settings.json")["data"].take();
        assert!(kept["shake"] == 0.3 && (kept["volume"] == 0.7 || kept["volume"] == 0.8), "{kept}");
        cut_short = std::fs::read_dir(folder.path("data")).unwrap().count() - 1;
    }
    assert!(cut_short > 0, "no kill left a half-written file, so none came during a save");
}
