//! A game that only draws what a test tells it to.

use super::{Folder, rgba};
use image::RgbaImage;
use shortfuse::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering};

pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);

pub const WHITE: Color = Color::WHITE;
pub const BLACK: Color = Color::BLACK;
/// The quarters of a test sprite: top left, top right, bottom left, bottom right.
pub const QUARTERS: [Color; 4] = [RED, GREEN, BLUE, WHITE];

pub struct Scene(Box<dyn Fn(&mut Canvas)>);

impl Game for Scene {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        self.0(canvas);
    }
}

pub struct Stage {
    pub harness: Harness<Scene>,
    pub folder: Folder,
}

impl Stage {
    pub fn new(width: u16, height: u16) -> Self {
        Self::of(App::new("Test").window(width, height))
    }

    pub fn of(app: App) -> Self {
        Self::with_args(app, &[])
    }

    pub fn with_args(app: App, args: &[&str]) -> Self {
        let folder = Folder::new();
        let app = app.args([&["--assets", &folder.path("")], args].concat());
        let harness = Harness::new(app, |_| Ok(Scene(Box::new(|_| {})))).unwrap();
        Self { harness, folder }
    }

    pub fn assets(&mut self) -> &mut Assets {
        &mut self.harness.context().assets
    }

    pub fn solid(&mut self, side: u16, color: Color) -> Sprite {
        self.assets().paint(side, side, |_| color).unwrap()
    }

    pub fn show(&mut self, draw: impl Fn(&mut Canvas) + 'static) -> &mut Harness<Scene> {
        *self.harness.game_mut() = Scene(Box::new(draw));
        &mut self.harness
    }

    pub fn picture(&mut self, draw: impl Fn(&mut Canvas) + 'static) -> RgbaImage {
        self.show(draw);
        self.picture_again()
    }

    /// With `KEEP_PICTURES` set to a folder, it is also written there, to be looked at.
    pub fn picture_again(&mut self) -> RgbaImage {
        let picture = self.harness.picture().unwrap();
        if let Ok(folder) = std::env::var("KEEP_PICTURES") {
            static NUMBER: AtomicU32 = AtomicU32::new(0);
            let number = NUMBER.fetch_add(1, Ordering::Relaxed);
            let test = std::thread::current().name().unwrap().replace("::", "-");
            picture
                .save(format!("{folder}/{test}-{number:04}.png"))
                .unwrap();
        }
        picture
    }

    pub fn smooth(width: u16, height: u16) -> Self {
        Self::of(App::new("Test").window(width, height).smooth())
    }

    /// A sprite of 8x8 pixels with the colours of [`QUARTERS`].
    pub fn quartered(&mut self) -> Sprite {
        let quarter = |at: IVec2| QUARTERS[(at.y / 4 * 2 + at.x / 4) as usize];
        self.assets().paint(8, 8, quarter).unwrap()
    }

    pub fn stats(&mut self) -> FrameStats {
        self.harness.render().unwrap()
    }

    /// What the latest frame had to say.
    pub fn messages(&mut self) -> String {
        let messages = self.harness.step(1).messages().join("\n");
        self.harness.clear_messages();
        messages
    }
}

/// How many pixels' worth of a channel the picture has.
pub fn amount(picture: &RgbaImage, channel: usize) -> f32 {
    let levels: u64 = picture
        .pixels()
        .map(|pixel| u64::from(pixel[channel]))
        .sum();
    levels as f32 / 255.0
}

/// The smallest rectangle round all pixels that aren't black.
pub fn ink(picture: &RgbaImage) -> Option<Rect> {
    let inked = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0[..3] != [0; 3]);
    let squares = inked.map(|(x, y, _)| Rect::new(x as f32, y as f32, 1.0, 1.0));
    squares.reduce(Rect::union)
}

/// How many pixels differ by more than this many levels.
pub fn differing(a: &RgbaImage, b: &RgbaImage, levels: u8) -> usize {
    let pairs = a.pixels().zip(b.pixels());
    pairs
        .filter(|(a, b)| (0..4).any(|channel| a[channel].abs_diff(b[channel]) > levels))
        .count()
}

#[track_caller]
pub fn assert_pixel(picture: &RgbaImage, x: u32, y: u32, expected: Color) {
    let actual = picture[(x, y)].0;
    let is_close = actual
        .iter()
        .zip(rgba(expected))
        .all(|(a, b)| a.abs_diff(b) <= 2);
    assert!(is_close, "({x}, {y}) is {actual:?}, not {expected:?}");
}

pub fn count(picture: &RgbaImage, color: Color) -> usize {
    picture
        .pixels()
        .filter(|pixel| pixel.0 == rgba(color))
        .count()
}

#[track_caller]
pub fn assert_quarters(picture: &RgbaImage, left: u32, top: u32, expected: [Color; 4]) {
    for y in 0..8 {
        for x in 0..8 {
            let quarter = (y / 4 * 2 + x / 4) as usize;
            assert_pixel(picture, left + x, top + y, expected[quarter]);
        }
    }
}
