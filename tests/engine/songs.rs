//! Songs that are written as text, through the real mixer.

use super::sound::{audio, hertz, peak, steepest, studio};
use crate::support::{Folder, as_people_save, assert_near, assert_says, error_of, repo};
use shortfuse::prelude::*;
use std::f32::consts::TAU;

const RATE: f32 = 48_000.0;

/// A bar lasts a second. `sine` stops with its note, `ping` is a click and `bell` rings for a second.
const BAND: &str = r#"tempo = 240
order = ["a"]
[instruments.sine]
gate = 1
held = [{ wave = "sine", decay = 0.002 }]
[instruments.ping]
struck = [{ wave = "sine", from = 1000, attack = 0, decay = 0.02 }]
[instruments.bell]
struck = [{ wave = "sine", attack = 0.01, decay = 1, volume = 0.3 }]
[patterns.a]
"#;

fn score(tracks: &str) -> String {
    format!("{BAND}{tracks}")
}

fn ordered(order: &str, tracks: &str) -> String {
    score(tracks).replace(r#"["a"]"#, order)
}

fn play_in(folder: &Folder, score: &str) -> Harness<()> {
    folder.write("song.toml", score);
    let mut game = studio(App::new("Song").args(["--assets", &folder.path("")]));
    let song = game.context().assets.music("song.toml").unwrap();
    audio(&mut game).music(song);
    game
}

fn play(score: &str) -> Harness<()> {
    play_in(&Folder::new(), score)
}

fn between(frames: &[[f32; 2]], from: f32, to: f32) -> &[[f32; 2]] {
    &frames[(from * RATE) as usize..(to * RATE) as usize]
}

/// How much of this pitch the left ear hears.
fn level_of(frames: &[[f32; 2]], hertz: f32) -> f32 {
    let mut sum = Vec2::ZERO;
    for (index, frame) in frames.iter().enumerate() {
        sum += Vec2::from_angle(TAU * hertz * index as f32 / RATE) * frame[0];
    }
    sum.length() * 2.0 / frames.len() as f32
}

/// Asserts that sound follows silence at these seconds, and no others.
#[track_caller]
fn assert_starts(frames: &[[f32; 2]], expected: &[f32]) {
    let mut starts = Vec::new();
    let mut quiet_frames = 1000;
    for (index, frame) in frames.iter().enumerate() {
        if frame[0].abs() < 0.01 {
            quiet_frames += 1;
            continue;
        }
        if quiet_frames >= 1000 {
            starts.push(index as f32 / RATE);
        }
        quiet_frames = 0;
    }
    assert_eq!(starts.len(), expected.len(), "{starts:?}");
    for (start, expected) in starts.iter().zip(expected) {
        assert_near(*start, *expected, 0.0005);
    }
}

#[test]
fn notes_have_their_pitches() {
    let heard = play(&score("sine = 'a4 | c4 | f#5 | bb2 | b3 | cb4'")).hear(360);
    let pitches = [440.0, 261.6, 740.0, 116.5, 246.9, 246.9];
    for (second, pitch) in heard.chunks(48_000).zip(pitches) {
        assert_near(hertz(second), pitch, 1.5);
    }
}

#[test]
fn a_chord_is_held_across_a_bar_line_until_a_rest() {
    let text = score("sine = '. a4+e5? | - .'");
    let heard = play(&text).hear(120);
    assert!(peak(between(&heard, 0.0, 0.499), 0) < 1e-6);
    for pitch in [440.0, 659.26] {
        assert_near(level_of(between(&heard, 0.5, 1.5), pitch), 0.25, 0.01);
    }
    assert!(peak(between(&heard, 1.505, 2.0), 0) < 1e-6);

    let clipped = play(&text.replace("gate = 1", "gate = 0.5")).hear(120);
    assert!(peak(between(&clipped, 0.99, 1.0), 0) > 0.1);
    assert!(peak(between(&clipped, 1.005, 2.0), 0) < 1e-6);
}

#[test]
fn symbols_share_their_bar_and_keep_time_over_many_loops() {
    let text = format!("steps = 48\n{}", score("ping = '''\nx..x\nx x x |\n'''"));
    let mut game = play(&text);
    game.hear(120 * 20);
    assert_starts(&game.hear(119), &[0.0, 0.75, 1.0, 4.0 / 3.0, 5.0 / 3.0]);
    assert_near(audio(&mut game).music_position(), 2.0 - DT, 0.001);
}

#[test]
fn beats_and_swing_move_the_notes() {
    let keys = "beats = 2\nsteps = 4\nswing = 0.4";
    let heard = play(&format!("{keys}\n{}", score("ping = 'xxxx'"))).hear(32);
    assert_starts(&heard, &[0.0, 0.175, 0.25, 0.425, 0.5]);
}

#[test]
fn a_section_layers_repeats_and_transposes_all_but_drums() {
    let tracks = "sine = 'a4 | a3'\n[patterns.drum]\nping = 'x'";
    let heard = play(&ordered("['drum', 'a drum +12', 'a -12']", tracks)).hear(300);
    for (second, pitch) in [(1.0, 880.0), (2.0, 440.0), (3.0, 220.0), (4.0, 110.0)] {
        let note = between(&heard, second, second + 1.0);
        assert_near(level_of(note, pitch), 0.5, 0.02);
    }
    assert!(level_of(between(&heard, 0.0, 0.02), 1000.0) > 0.15);
    assert!(level_of(between(&heard, 2.0, 2.02), 1000.0) > 0.12);
    assert!(level_of(between(&heard, 4.0, 4.02), 1000.0) < 0.03);
}

#[test]
fn volume_accents_and_pan_set_each_ear() {
    let text = score("sine = 'a4 a4!'").replace("gate = 1", "pan = 0.5");
    let heard = play(&format!("volume = 0.5\n{text}")).hear(60);
    let plain = between(&heard, 0.1, 0.4);
    assert_near(peak(plain, 0), 0.125, 0.005);
    assert_near(peak(plain, 1), 0.25, 0.005);
    assert_near(peak(between(&heard, 0.6, 0.9), 1), 0.35, 0.005);
}

#[test]
fn an_echo_goes_from_ear_to_ear_and_round_the_loop() {
    let text = score("ping = '. . . x'").replace(".ping]", ".ping]\necho = 0.5");
    let heard = play(&format!("echo = {{ steps = 6, feedback = 0.5 }}\n{text}")).hear(100);
    assert_starts(&heard, &[0.75, 1.125, 1.5]);
    assert_near(peak(between(&heard, 1.1, 1.2), 0), 0.24, 0.02);
    assert_near(peak(between(&heard, 1.45, 1.6), 1), 0.12, 0.02);
}

#[test]
fn a_note_rings_on_across_the_loop_without_a_click() {
    let tracks = "bell = '. . . a3'\n[patterns.intro]\nsine = '.'";
    let unrolled = play(&ordered("['intro', 'a', 'a', 'a']", tracks)).hear(200);
    let mut game = play(&ordered("['intro', 'a']", tracks));
    audio(&mut game).music_cue().loop_from(1.0);
    let looped = game.hear(200);
    assert!(peak(between(&looped, 2.0, 2.1), 0) > 0.15);
    assert!(looped == unrolled);
    // A sine of 220 Hz at this volume moves by 0.009 a frame.
    assert!(steepest(&looped) < 0.01, "{}", steepest(&looped));
}

#[test]
fn a_loop_start_that_was_rounded_up_keeps_its_first_beat() {
    let mut game = play(&score("ping = '. | x'"));
    audio(&mut game).music_cue().loop_from(1.01);
    assert_starts(&game.hear(190), &[1.0, 2.0, 2.99]);
}

#[test]
fn a_song_that_is_played_once_ends() {
    let folder = Folder::new();
    folder.write("Jingle.TOML", score("ping = 'x x'"));
    let mut game = studio(App::new("Song").args(["--assets", &folder.path("")]));
    let jingle = game.context().assets.sound("Jingle.TOML").unwrap();
    let handle = audio(&mut game).play(jingle).handle();
    assert_starts(&game.hear(120), &[0.0, 0.5]);
    assert!(!audio(&mut game).is_playing(handle));
}

#[test]
fn high_notes_hardly_alias_and_a_narrow_pulse_has_no_offset() {
    for wave in ["wave = 'saw'", "duty = 0.125"] {
        let text = score("sine = 'a7'").replacen(r#"wave = "sine""#, wave, 1);
        let heard = play(&format!("volume = 0.5\n{text}")).hear(60);
        assert!(level_of(&heard, 3520.0) > 0.1, "{wave}");
        // The twelfth harmonic folds back to here. Uncorrected, it is about 0.013.
        assert!(
            level_of(&heard, 44_100.0 - 12.0 * 3520.0) < 0.0005,
            "{wave}"
        );
        assert!(level_of(&heard, 0.0) < 0.002, "{wave}");
    }
}

#[test]
fn a_saved_score_is_heard_and_a_broken_one_leaves_the_last() {
    let folder = Folder::new();
    let mut game = play_in(&folder, &score("sine = 'a4'"));
    game.hear(10);
    for notes in ["a5 -", "h5 - - -"] {
        folder.write("song.toml", score(&format!("sine = '{notes}'")));
        game.reload().hear(10);
        assert_near(hertz(&game.hear(30)), 880.0, 3.0);
    }
    assert_says(&game.messages()[0], &["song.toml:11", "`h5`"]);
}

#[test]
fn a_score_sounds_the_same_however_it_was_saved() {
    let text = score("sine = '''\nbb4 c5\nf#4+a4\n'''\nping = 'x'\n");
    let plain = play(&text).hear(120);
    for saved in as_people_save(&text).iter().chain([&text.to_uppercase()]) {
        assert!(play(saved).hear(120) == plain, "{saved}");
    }
}

#[track_caller]
fn assert_refused(score: &str, parts: &[&str]) {
    let folder = Folder::new();
    folder.write("song.toml", score);
    let error = error_of(folder.harness().context().assets.music("song.toml"));
    assert_says(&error, &["song.toml:"]);
    assert_says(&error, parts);
}

#[test]
fn a_mistake_in_a_track_has_its_line_and_bar() {
    for (track, cause) in [
        ("sine = 'a4 | h4'", "bar 2: expected a note"),
        ("sine = 'a4 | a9 c4'", "found `a9`"),
        ("sine = 'c♯4'", "found `c♯4`"),
        ("sine = 'a4+'", "bar 1: expected a note"),
        ("sine = '. | . | a4 a4 a4'", "bar 3: its 3 symbols"),
        ("sine = 'a4 . | -'", "bar 2: `-` has no note"),
        ("sine = ' | '", "it is empty"),
        ("tuba = 'a4'", "no instrument is named `tuba`"),
    ] {
        assert_refused(&score(track), &["song.toml:11: track `", cause]);
    }
}

#[test]
fn a_mistake_in_the_order_or_a_key_is_named() {
    let good = score("sine = 'a4 | . | .'\n[patterns.b]\nping = 'x | .'");
    for (from, to, cause) in [
        (r#""a""#, "'a', 'c'", ":2: section `c`: no pattern is named"),
        (r#""a""#, "'a b'", "track `ping`: its 2 bars can't repeat"),
        (r#""a""#, "'a +99'", "found `+99`"),
        (r#""a""#, "'a a'", "it has `a` twice"),
        (r#""a""#, "'a +1 -2'", "it is transposed twice"),
        (r#""a""#, "'+1'", "it has no tracks"),
        (r#""a""#, "", "`order` names no pattern"),
        ("tempo = 240", "", "`tempo`"),
        ("240", "nan", "`tempo` must be from 30 to 600"),
        ("240", "240\nsteps = 0", "`steps` must be from 1 to 96"),
        ("240", "240\necho.steps = 33", "`echo.steps` must be from"),
        ("gate = 1", "gait = 1", ":4: unknown field `gait`"),
        ("gate = 1", "pan = 2", ":3: instrument `sine`: `pan` must"),
        ("from = 1000", "from = 0", ":6: instrument `ping`: `from`"),
        ("\nheld", "\n#", ":3: instrument `sine`: it needs a voice"),
    ] {
        assert_refused(&good.replacen(from, to, 1), &[cause]);
    }
}

#[test]
fn each_limit_can_be_reached_and_not_passed() {
    let chord = |notes: usize| score(&format!("ping = 'x{}'", "+x".repeat(notes - 1)));
    let held = |bars| score(&format!("sine = 'a4{}'", "|-".repeat(bars)));
    let track = |bars| score(&format!("ping = '{}'", "x|".repeat(bars)));
    let order = |bars| ordered(&format!("[{}]", "'a',".repeat(bars)), "ping = 'x'");
    let patterns = |count| {
        let names: Vec<_> = (1..count)
            .map(|name| format!("[patterns.{name}]"))
            .collect();
        score(&format!("ping = 'x'\n{}", names.join("\n")))
    };
    for (most, too_much, cause) in [
        (chord(64), chord(65), "bar 1: past the limit of 64 voices"),
        (held(18), held(19), "limit of 20 seconds"),
        (track(1024), track(1025), "limit of 1024 bars"),
        (order(1024), order(1025), "limit of 1024 bars"),
        (patterns(256), patterns(257), "limit of 256 names"),
    ] {
        assert!(peak(&play(&most).hear(2), 0) > 0.1, "{cause}");
        assert_refused(&too_much, &[cause]);
    }
}

fn documented_score() -> String {
    let page = std::fs::read_to_string(repo("docs/sound.md")).unwrap();
    let (_, section) = page.split_once("## Songs as text").unwrap();
    let (_, block) = section.split_once("```toml").unwrap();
    block.split_once("```").unwrap().0.to_owned()
}

#[test]
fn the_documented_score_plays_and_no_mutation_of_it_panics() {
    const PIECES: [&str; 20] = [
        "",
        "0",
        "9",
        "-",
        "+",
        "|",
        ".",
        "x",
        "#",
        "b",
        "!",
        "é",
        "\n",
        "e9",
        "e-40",
        "-0.0",
        "nan",
        "inf",
        "99999999999",
        "+48",
    ];
    let good = documented_score();
    let folder = Folder::new();
    assert!(peak(&play(&good).hear(10), 0) > 0.1);
    let mut game = studio(App::new("Song").args(["--assets", &folder.path("")]));
    let mut rng = Rng::new(1);
    let mut played = 0;
    for round in 0..2000 {
        let mut text = good.clone();
        let mut start = rng.int(0..good.len() as i32 - 4) as usize;
        // Most changes only break the TOML, so half of them aim at a number or a note.
        if round % 2 == 0 {
            start += good[start..].find(char::is_numeric).unwrap_or(0);
        }
        let end = start + rng.int(0..3) as usize;
        text.replace_range(start..end, rng.pick(&PIECES).unwrap());
        let name = format!("{round}.toml");
        folder.write(&name, &text);
        match game.context().assets.music(&name) {
            Ok(song) => {
                // Fast, to get past the first bar.
                let handle = audio(&mut game).play(song).pitch(8.0).handle();
                let heard = game.hear(20);
                assert!(
                    heard.as_flattened().iter().all(|sample| sample.is_finite()),
                    "{text}"
                );
                audio(&mut game).cue(handle).stop();
                played += 1;
            }
            Err(error) => assert_says(&error.to_string(), &[&name]),
        }
    }
    assert!(played > 100, "{played}");
}
