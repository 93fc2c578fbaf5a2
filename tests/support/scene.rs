//! A game that only draws what a test tells it to.

use super::{Folder, rgba};
use image::RgbaImage;
use shortfuse::prelude::*;

pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);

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
        let folder = Folder::new();
        let app = app.args(["--assets", &folder.path("")]);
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
        self.show(draw).picture().unwrap()
    }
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
