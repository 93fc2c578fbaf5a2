//! Turns a stretch of a replay into a GIF: `animate REPLAY FIRST_TICK TICKS OUT`.

use bomb_massacre::BombMassacre;
use shortfuse::prelude::*;

/// Three ticks are exactly five of a GIF's hundredths of a second.
const TICKS_A_FRAME: u64 = 3;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [replay, first, ticks, out] = args.as_slice() else {
        return Err(Error::new("usage: animate REPLAY FIRST_TICK TICKS OUT"));
    };
    let app = bomb_massacre::app().args(["--replay", replay, "--window", "480x270"]);
    let mut play = Harness::new(app, BombMassacre::load)?;
    let file = std::fs::File::create(out).at(out)?;
    let mut gif = gif::Encoder::new(file, 480, 270, &[]).at(out)?;
    gif.set_repeat(gif::Repeat::Infinite).at(out)?;
    let mut shown = image::RgbaImage::new(480, 270);
    play.step(first.parse().at(first)?);
    let ticks: u64 = ticks.parse().at(ticks)?;
    for _ in 0..ticks / TICKS_A_FRAME {
        // Pixels that stay as they are go transparent, which packs far smaller.
        let mut changes = play.step(TICKS_A_FRAME).picture()?;
        for (new, old) in changes.pixels_mut().zip(shown.pixels_mut()) {
            if new == old {
                *new = image::Rgba([0; 4]);
            } else {
                *old = *new;
            }
        }
        let mut frame = gif::Frame::from_rgba_speed(480, 270, &mut changes, 3);
        frame.delay = 5;
        frame.dispose = gif::DisposalMethod::Keep;
        gif.write_frame(&frame).at(out)?;
    }
    Ok(())
}
