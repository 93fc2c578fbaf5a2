//! A run repeats exactly, however it is drawn.

use crate::engine::bad_files::mutate;
use crate::support::{Folder, assert_says, game::*, repo};
use shortfuse::prelude::*;
use std::time::Duration;

#[test]
fn one_replay_gives_one_hash_at_any_frame_rate_with_effects_or_without() {
    let folder = Folder::new();
    let drill = folder.write(
        "drill.replay",
        "flag mode drill\nflag level 9\n0 +right +drill\n90 +down -right\n120 +dash\n200 +right -down\n400 end",
    );
    for replay in [repo("tests/replays/chain-gang.replay"), drill] {
        let undrawn = start(&["--replay", &replay]).unwrap().step(u64::MAX).hash();
        for (rate, effects, speed) in [
            (30, "on", 1.0),
            (60, "on", 1.0),
            (144, "on", 1.0),
            (60, "off", 1.0),
            (25, "on", 0.5),
        ] {
            let mut play = start(&["--replay", &replay, "--effects", effects]).unwrap();
            play.context().settings.game_speed = speed;
            while !play.is_done() {
                play.frame(Duration::from_secs(1) / rate);
            }
            assert_eq!(
                play.hash(),
                undrawn,
                "{replay} at {rate} Hz, effects {effects}"
            );
            assert!(
                !list(&play.get("blasts")).is_empty(),
                "{replay} at {rate} Hz, effects {effects}"
            );
        }
    }
}

#[test]
fn a_recording_brings_its_seed_flags_and_progress() {
    let folder = Folder::new();
    folder.write(
        "data/progress.json",
        r#"{"version":1,"data":{"levels":{"first-spark":{"medal":"bronze","seconds":99.5,"score":1}}}}"#,
    );
    for path in [
        "accept accept accept",
        "accept down accept accept",
        "accept down accept down accept",
    ] {
        let mut live = start(&[
            "--record",
            &folder.path("a.replay"),
            "--seed",
            "77",
            "--data-dir",
            &folder.path("data"),
        ])
        .unwrap();
        live.step(1);
        live.choose(path).press("right").press("drill").step(100);
        live.finish().unwrap();
        let mut replayed = start(&["--replay", &folder.path("a.replay")]).unwrap();
        replayed.step(u64::MAX);
        assert_eq!(replayed.state(), live.state());
        assert_eq!(replayed.messages(), [""; 0]);
        assert_eq!(replayed.screen_name(), "play");
    }
}

#[test]
fn a_replay_made_under_other_rules_opens_and_says_what_changed_and_when() {
    let folder = Folder::with_assets();
    let messages = || {
        let replay = repo("tests/replays/first-spark.replay");
        let mut play = start(&["--replay", &replay, "--assets", &folder.path("")]).unwrap();
        play.step(u64::MAX).messages()
    };
    let with_crlf = folder.read("tuning/bomb.toml").replace('\n', "\r\n");
    folder.write("tuning/bomb.toml", format!("\u{feff}{with_crlf}"));
    assert_eq!(messages(), [""; 0], "line endings are no change of rules");
    folder.edit("tuning/bomb.toml", "run_speed = 7.0", "run_speed = 6.0");
    let told = messages();
    assert_says(&told[0], &["other rules", "tuning/bomb.toml"]);
    assert_says(&told[1], &["diverged at tick 30"]);
}

#[test]
fn a_mutated_replay_plays_or_is_refused_with_its_line() {
    let folder = Folder::new();
    let clean = "shortfuse-replay 1\nseed 4\nday 9\nflag mode \"drill\"\nsave scores {\"version\":1,\"data\":{}}\n1 +right\n2 pointer 3 4\n5 text \"a\"\n30 hash 1f\n40 end\n";
    for seed in 0..150 {
        let replay = folder.write("a.replay", mutate(clean.as_bytes(), &mut Rng::new(seed)));
        match start(&["--replay", &replay, "--ticks", "50"]) {
            Ok(mut play) => {
                play.step(99);
                assert_eq!(play.get("tick"), 50);
            }
            Err(error) => {
                let message = error.to_string();
                assert!(
                    message.contains("a.replay:") || message.contains("--mode"),
                    "{message}"
                );
            }
        }
    }
}

#[test]
fn seeking_through_any_of_our_replays_gives_what_playing_does() {
    let levels = std::fs::read_dir(repo("tests/replays"))
        .unwrap()
        .flatten()
        .map(|entry| entry.path().display().to_string());
    for replay in levels.chain([repo("docs/pictures/drill.replay")]) {
        crate::seeking::seeks_agree_with_the_straight_run(|| start(&["--replay", &replay]))
            .unwrap();
    }
}
