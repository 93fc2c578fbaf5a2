//! Sound through the real mixer, with no device.

use crate::support::{Folder, assert_near, assert_says, repo};
use shortfuse::prelude::*;

const RATE: f32 = 48_000.0;

pub fn studio(app: App) -> Harness<()> {
    let mut game = Harness::new(app.resolution(320, 180), |_| Ok(())).unwrap();
    let settings = &mut game.context().settings;
    settings.volume = 1.0;
    settings.music_volume = 1.0;
    game
}

/// A steady sine at half volume, in a studio of its own.
fn tone(hertz: f32, seconds: f32) -> (Harness<()>, Sound) {
    let mut game = studio(App::new("Tone"));
    let voice = Voice {
        wave: Wave::Sine,
        from: hertz,
        attack: 0.0,
        hold: seconds,
        decay: 0.0,
        ..Voice::DEFAULT
    };
    let sound = game.context().assets.synth(&[voice]).unwrap();
    (game, sound)
}

pub fn audio(game: &mut Harness<()>) -> &mut Audio {
    &mut game.context().audio
}

pub fn peak(frames: &[[f32; 2]], ear: usize) -> f32 {
    frames
        .iter()
        .map(|frame| frame[ear].abs())
        .fold(0.0, f32::max)
}

/// How loud each ear is once a change has settled.
fn levels(game: &mut Harness<()>) -> [f32; 2] {
    game.hear(6);
    let heard = game.hear(2);
    [peak(&heard, 0), peak(&heard, 1)]
}

pub fn hertz(frames: &[[f32; 2]]) -> f32 {
    let rises = frames
        .windows(2)
        .filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0);
    rises.count() as f32 * RATE / frames.len() as f32
}

pub fn steepest(frames: &[[f32; 2]]) -> f32 {
    frames
        .windows(2)
        .map(|pair| (pair[1][0] - pair[0][0]).abs())
        .fold(0.0, f32::max)
}

#[test]
fn a_hum_loops_changes_pauses_and_stops_without_a_click() {
    let (mut game, sound) = tone(200.0, 0.1);
    let hum = audio(&mut game).play(sound).looping().handle();
    let mut all = game.hear(60);
    assert_near(hertz(&all), 200.0, 2.0);

    audio(&mut game).cue(hum).pitch(2.0).volume(0.5);
    all.extend(game.hear(5));
    let higher = game.hear(60);
    assert_near(hertz(&higher), 400.0, 2.0);
    assert_near(peak(&higher, 0), 0.25, 0.01);
    all.extend(higher);

    for is_paused in [true, false] {
        audio(&mut game).cue(hum).pause(is_paused);
        all.extend(game.hear(12));
        assert_eq!(peak(&all[all.len() - 800..], 0) == 0.0, is_paused);
    }
    audio(&mut game).cue(hum).stop();
    all.extend(game.hear(12));
    assert_eq!(peak(&all[all.len() - 800..], 0), 0.0);
    assert!(!audio(&mut game).is_playing(hum));
    // A sine of 400 Hz at half volume moves by 0.026 a frame.
    assert!(steepest(&all) < 0.03, "{}", steepest(&all));
}

#[test]
fn a_fade_takes_its_time_even_if_it_is_asked_for_on_every_tick() {
    let (mut game, sound) = tone(200.0, 0.1);
    let hum = audio(&mut game).play(sound).looping().fade_in(0.5).handle();
    let rise: Vec<_> = (0..32).map(|_| peak(&game.hear(1), 0)).collect();
    assert!(rise[0] < 0.01 && rise[..30].is_sorted());
    assert_near(rise[31], 0.5, 0.01);
    for tick in 0..32 {
        if tick != 30 {
            assert_eq!(audio(&mut game).is_playing(hum), tick < 30, "{tick}");
        }
        audio(&mut game).cue(hum).fade_out(0.5);
        game.hear(1);
    }
    assert_eq!(levels(&mut game), [0.0; 2]);
}

#[test]
fn an_effect_ends_by_its_ticks_and_an_old_handle_touches_no_other() {
    let (mut game, sound) = tone(200.0, 0.5);
    let first = audio(&mut game).play(sound).pitch(2.0).handle();
    assert!(audio(game.step(14)).is_playing(first));
    assert!(!audio(game.step(2)).is_playing(first));
    audio(&mut game).play(sound);
    audio(&mut game).cue(first).stop();
    assert_near(levels(&mut game)[0], 0.5, 0.01);
}

#[test]
fn an_effect_that_is_shorter_than_a_slow_frame_is_heard() {
    let (mut game, sound) = tone(1000.0, 0.01);
    audio(&mut game).play(sound);
    assert!(peak(&game.step(4).hear(1), 0) > 0.4);
}

#[test]
fn buses_filter_pause_and_obey_the_players_volume() {
    let (mut game, sound) = tone(4000.0, 0.1);
    audio(&mut game).play(sound).looping().bus("world");
    let mut level_after = |change: fn(&mut Context)| {
        change(game.context());
        levels(&mut game)[0]
    };
    assert_near(
        level_after(|ctx| _ = ctx.audio.bus("music").volume(0.0)),
        0.5,
        0.02,
    );
    assert!(level_after(|ctx| _ = ctx.audio.bus("world").low_pass(400.0)) < 0.01);
    assert_near(
        level_after(|ctx| _ = ctx.audio.bus("world").low_pass(None).high_pass(100.0)),
        0.5,
        0.02,
    );
    assert!(level_after(|ctx| _ = ctx.audio.bus("world").high_pass(15_000.0)) < 0.05);
    assert_near(
        level_after(|ctx| _ = ctx.audio.bus("world").high_pass(None).volume(0.5)),
        0.25,
        0.01,
    );
    assert_near(
        level_after(|ctx| ctx.settings.effects_volume = 0.5),
        0.0625,
        0.005,
    );
    assert_eq!(
        level_after(|ctx| _ = ctx.audio.bus("effects").pause(true)),
        0.0
    );
}

#[test]
fn a_placed_sound_follows_the_listener() {
    let (mut game, sound) = tone(200.0, 0.1);
    audio(&mut game).play(sound).looping().at(vec2(300.0, 90.0));
    let [left, right] = levels(&mut game);
    assert!(right > 1.5 * left && left > 0.1);
    for (ears, level) in [
        (vec2(300.0, 0.0), 0.5),
        (vec2(300.0, 365.0), 0.25),
        (vec2(300.0, 500.0), 0.0),
    ] {
        audio(&mut game).listen_from(ears, 400.0);
        for ear in levels(&mut game) {
            assert_near(ear, level, 0.01);
        }
    }
}

/// A WAV file that counts up from 0 to a half over this many frames.
fn ramp(frames: u32) -> Vec<u8> {
    let mut bytes =
        b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0data"
            .to_vec();
    bytes.extend((frames * 2).to_le_bytes());
    bytes.extend((0..frames).flat_map(|frame| ((frame * 16_384 / frames) as i16).to_le_bytes()));
    bytes
}

#[test]
fn music_plays_its_intro_once_and_its_position_is_what_is_heard() {
    let folder = Folder::new();
    folder.write("song.wav", ramp(48_000));
    for load in [Assets::music, Assets::sound] {
        let mut game = studio(App::new("Song").args(["--assets", &folder.path("")]));
        let song = load(&mut game.context().assets, "song.wav").unwrap();
        audio(&mut game).music(song);
        audio(&mut game).music_cue().loop_from(0.41);
        for tick in 1..300 {
            let heard = game.hear(1);
            let position = audio(&mut game).music_position();
            let is_at_seam = !(0.412..0.998).contains(&position);
            assert!(tick < 60 || position >= 0.41, "{position}");
            if !is_at_seam {
                assert_near(heard[799][0] * 2.0, position, 0.001);
            }
        }
    }
}

#[test]
fn a_streamed_sound_of_any_format_is_as_long_as_a_decoded_one() {
    for name in ["six.ogg", "a.mp3", "a.flac", "ima.wav", "piped.wav"] {
        let [streamed, decoded] = [Assets::music, Assets::sound].map(|load| {
            let mut game = studio(App::new("Song"));
            let song = load(
                &mut game.context().assets,
                &repo(&format!("tests/files/sounds/{name}")),
            )
            .unwrap();
            audio(&mut game).music(song);
            let heard = game.hear(90);
            (audio(&mut game).music_position(), heard)
        });
        assert_eq!(streamed.0, decoded.0, "{name}");
        assert!(streamed.1 == decoded.1, "{name}");
    }
}

#[test]
fn the_tape_moves_the_musics_position_on_but_never_a_little_back() {
    let folder = Folder::new();
    folder.write("song.wav", ramp(96_000));
    let replay = folder.write("a.replay", "10 music 1\n20 music 1\n50 end");
    let mut game =
        studio(App::new("Song").args(["--assets", &folder.path(""), "--replay", &replay]));
    let song = game.context().assets.music("song.wav").unwrap();
    audio(&mut game).music(song);
    let positions: Vec<_> = (0..41)
        .map(|_| audio(game.step(1)).music_position())
        .collect();
    assert!(positions.is_sorted());
    assert_eq!(positions[10], 1.0);
    assert_near(positions[40], 1.0 + 20.0 * DT, 1e-4);
}

#[test]
fn a_voices_highpass_takes_out_low_pitches_and_leaves_high_ones() {
    let [low, high] = [50.0, 4000.0].map(|from| {
        let mut game = studio(App::new("Tone"));
        let voice = Voice {
            wave: Wave::Sine,
            from,
            hold: 1.0,
            highpass: Some(500.0),
            ..Voice::DEFAULT
        };
        let sound = game.context().assets.synth(&[voice]).unwrap();
        audio(&mut game).play(sound);
        levels(&mut game)[0]
    });
    assert_near(low, 0.05, 0.005);
    assert_near(high, 0.48, 0.02);
}

#[test]
fn a_restart_stops_loops_and_resets_buses_but_the_music_plays_on() {
    let (mut game, sound) = tone(200.0, 0.1);
    audio(&mut game).music(sound);
    audio(&mut game).bus("music").volume(0.1);
    let hum = audio(&mut game).play(sound).looping().pan(1.0).handle();
    game.hear(2);
    game.context().restart();
    for ear in levels(&mut game) {
        assert_near(ear, 0.5, 0.01);
    }
    assert!(!audio(&mut game).is_playing(hum));
}

#[test]
fn a_flood_of_effects_keeps_a_loop_and_a_flood_of_loops_is_named() {
    let (mut game, sound) = tone(200.0, 5.0);
    let hum = audio(&mut game).play(sound).looping().handle();
    for _ in 0..20_000 {
        audio(&mut game).play(sound).volume(f32::NAN).at(Vec2::NAN);
    }
    assert!(peak(&game.hear(3), 0) < 0.9);
    assert!(audio(&mut game).is_playing(hum) && game.messages().is_empty());
    for _ in 0..10_000 {
        audio(&mut game).play(sound).looping();
    }
    assert_says(&game.step(1).messages()[0], &["keep its handle"]);
}
