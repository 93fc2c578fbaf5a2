//! The game's songs, through the real mixer.

use crate::support::{assert_near, repo};
use shortfuse::prelude::*;

/// The limiter turns down what is louder.
const CEILING: f32 = 0.89;

/// The samples of both ears, until the music loops.
fn once_through(name: &str) -> Vec<f32> {
    let mut game = Harness::new(App::new("Music"), |_| Ok(())).unwrap();
    let ctx = game.context();
    ctx.settings.volume = 1.0;
    ctx.settings.music_volume = 1.0;
    let path = repo(&format!("assets/music/{name}"));
    let song = ctx.assets.music(&path).unwrap();
    ctx.audio.music(song);
    let mut samples = Vec::new();
    loop {
        let before = game.context().audio.music_position();
        samples.extend(game.hear(1).as_flattened());
        if game.context().audio.music_position() < before {
            return samples;
        }
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f64;
    (values.map(f64::from).sum::<f64>() / count) as f32
}

fn decibels(samples: &[f32]) -> f32 {
    10.0 * mean(samples.iter().map(|sample| sample * sample)).log10()
}

#[test]
fn each_song_is_as_loud_as_the_drills_and_needs_no_limiter() {
    let drill = decibels(&once_through("drill.ogg"));
    for name in ["title", "hills", "cave", "forge", "boss"] {
        println!("{name}");
        let samples = once_through(&format!("{name}.toml"));
        assert_near(decibels(&samples), drill, 2.0);
        assert_near(mean(samples.iter().copied()), 0.0, 0.002);
        assert!(samples.iter().all(|sample| sample.abs() < CEILING - 0.01));
    }
}
