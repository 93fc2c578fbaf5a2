//! Works the timeline for the README's animation: `time-travel --replay FILE --from N --gif OUT`.

use bomb_massacre::BombMassacre;
use shortfuse::prelude::*;
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(50);

type Play = Harness<BombMassacre>;

fn watch(play: &mut Play, frames: u32) {
    for _ in 0..frames {
        play.frame(FRAME);
    }
}

fn tap(play: &mut Play, key: Button) {
    play.send(DeviceEvent::Down(key)).send(DeviceEvent::Up(key));
}

fn main() -> Result<()> {
    let app = bomb_massacre::app().args(std::env::args_os().skip(1));
    let mut play = Harness::new(app, BombMassacre::load)?;
    play.keep_snapshots();
    watch(&mut play, 36);
    tap(&mut play, Button::F2);
    watch(&mut play, 10);
    for _ in 0..30 {
        for _ in 0..3 {
            tap(&mut play, Button::ArrowLeft);
        }
        watch(&mut play, 1);
    }
    watch(&mut play, 8);
    tap(&mut play, Button::ArrowDown);
    tap(&mut play, Button::Space);
    watch(&mut play, 56);
    play.finish()
}
