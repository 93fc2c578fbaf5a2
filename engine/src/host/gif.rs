//! Writes pictures as a GIF that plays in real time.

use crate::{
    base::error::{At, Error, Result},
    os::output::OutputFile,
};
use image::{Rgba, RgbaImage};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

/// A GIF counts in hundredths of a second, and browsers slow down frames of fewer than two.
const HUNDREDTH: Duration = Duration::from_millis(10);
const SHORTEST_FRAME: Duration = Duration::from_millis(33);
/// From 1, the best colours, to 30, the quickest.
const QUANTISER_SPEED: i32 = 5;

pub(super) struct Gif {
    path: PathBuf,
    /// Opened with the first picture, which has the size.
    encoder: Option<gif_encoder::Encoder<OutputFile>>,
    shown: RgbaImage,
    /// Time that has passed, and that no frame has yet been given.
    unspent: Duration,
}

impl Gif {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            encoder: None,
            shown: RgbaImage::default(),
            unspent: Duration::ZERO,
        }
    }

    /// Whether a frame is due, now that this much more time has passed.
    pub fn let_pass(&mut self, elapsed: Duration) -> bool {
        self.unspent += elapsed;
        self.unspent >= SHORTEST_FRAME
    }

    /// Adds the frame that is due.
    pub fn add(&mut self, picture: RgbaImage) -> Result<()> {
        self.encode(picture).at(self.path.display())
    }

    fn encode(&mut self, mut picture: RgbaImage) -> Result<(), Box<dyn std::error::Error>> {
        let width = u16::try_from(picture.width())?;
        let height = u16::try_from(picture.height())?;
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            None => {
                self.shown = RgbaImage::new(picture.width(), picture.height());
                let mut encoder =
                    gif_encoder::Encoder::new(OutputFile::create(&self.path)?, width, height, &[])?;
                encoder.set_repeat(gif_encoder::Repeat::Infinite)?;
                self.encoder.insert(encoder)
            }
        };
        // Pixels that stay as they are go transparent, which packs far smaller.
        for (new, old) in picture.pixels_mut().zip(self.shown.pixels_mut()) {
            new[3] = u8::MAX;
            if new == old {
                *new = Rgba([0; 4]);
            } else {
                *old = *new;
            }
        }
        let mut frame =
            gif_encoder::Frame::from_rgba_speed(width, height, &mut picture, QUANTISER_SPEED);
        frame.delay = self.unspent.div_duration_f64(HUNDREDTH) as u16;
        frame.dispose = gif_encoder::DisposalMethod::Keep;
        self.unspent = self.unspent.saturating_sub(HUNDREDTH * frame.delay.into());
        Ok(encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result<()> {
        let place = self.path.display();
        let encoder = self
            .encoder
            .ok_or_else(|| Error::at(&place, "the stretch is too short for a frame"))?;
        encoder.into_inner().at(&place)?.publish().at(&place)
    }
}
