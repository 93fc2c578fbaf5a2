//! The scenes' data, shared by the Rust peers. `love/bench.lua` is the same in Lua.
//! Programs run with `peers/` as working directory.
#![allow(dead_code, unused_imports)]

mod recorder;
pub mod world;

pub use recorder::*;

const IS_1080P: bool = option_env!("PEERS_1080P").is_some();
pub const W: f32 = if IS_1080P { 1920.0 } else { 1280.0 };
pub const H: f32 = if IS_1080P { 1080.0 } else { 720.0 };
pub const MAP: usize = 1024;
pub const TILE: f32 = 16.0;
/// How far the camera is moved in `sprites-offscreen`.
pub const AWAY: f32 = 10_000.0;

#[derive(Clone)]
pub struct Args {
    pub scene: String,
    /// How many things there are; in the `tiles` scenes, the zoom-out factor.
    pub n: usize,
    pub frames: usize,
}

impl Args {
    pub fn parse(scenes: &[&str]) -> Self {
        let a: Vec<String> = std::env::args().skip(1).collect();
        if let [scene, n, frames] = &a[..]
            && scenes.contains(&scene.as_str())
            && let (Ok(n), Ok(frames @ 1..)) = (n.parse(), frames.parse())
        {
            return Self {
                scene: scene.clone(),
                n,
                frames,
            };
        }
        eprintln!("usage: {} N FRAMES", scenes.join("|"));
        std::process::exit(2)
    }

    pub fn textures(&self) -> usize {
        if self.scene.starts_with("mixed") || self.scene == "sorted" {
            16
        } else {
            1
        }
    }

    /// Whether to draw with no window, waiting for the GPU after each frame.
    pub fn is_windowless(&self) -> bool {
        std::env::var_os("PEERS_WINDOWLESS").is_some()
    }

    pub fn sprite_scale(&self) -> f32 {
        if self.scene == "sprites-zero" {
            0.0
        } else {
            1.0
        }
    }

    pub fn camera_x(&self) -> f32 {
        if self.scene == "sprites-offscreen" {
            AWAY
        } else {
            0.0
        }
    }
}

pub fn png(name: &str) -> Vec<u8> {
    std::fs::read(format!("assets/{name}.png")).expect("run from the peers directory")
}

/// Park-Miller, which is exact in Lua's doubles too.
pub struct Rng(pub u64);

impl Rng {
    pub fn next(&mut self) -> f32 {
        self.0 = self.0 * 16807 % 2147483647;
        (self.0 / 128) as f32 / 16777216.0
    }
}

pub struct Mover {
    pub pos: [f32; 2],
    pub vel: [f32; 2],
    pub tint: [f32; 4],
}

pub fn movers(n: usize) -> Vec<Mover> {
    let mut rng = Rng(12345);
    let mut r = |lo: f32, hi: f32| lo + (hi - lo) * rng.next();
    (0..n)
        .map(|_| Mover {
            pos: [r(0.0, W - 8.0), r(0.0, H - 8.0)],
            vel: [r(-3.0, 3.0), r(-3.0, 3.0)],
            tint: [r(0.3, 1.0), r(0.3, 1.0), r(0.3, 1.0), 0.8],
        })
        .collect()
}

/// One fixed step along one axis of length `size`.
#[inline]
pub fn bounce(pos: &mut f32, vel: &mut f32, size: f32) {
    *pos += *vel;
    if *pos < 0.0 || *pos > size - 8.0 {
        *vel = -*vel;
    }
}

/// How far a sprite at this x is turned in the `sorted` scene, in radians.
#[inline]
pub fn angle(x: f32) -> f32 {
    x * 0.05
}

impl Mover {
    #[inline]
    pub fn step(&mut self) {
        bounce(&mut self.pos[0], &mut self.vel[0], W);
        bounce(&mut self.pos[1], &mut self.vel[1], H);
    }
}

pub const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
pub const FONT_PIXELS: f32 = 16.0;

/// What the label with this index says. Where it changes, no two frames have the same one.
pub fn label(index: usize, frame: usize) -> impl std::fmt::Display {
    let score = 100_000 + index + frame * 1009;
    std::fmt::from_fn(move |out| write!(out, "Score {score} and a few more words"))
}

const STAR: [[f32; 2]; 10] = [
    [0.0, -20.0],
    [5.0, -7.0],
    [19.0, -6.0],
    [8.0, 3.0],
    [12.0, 16.0],
    [0.0, 8.0],
    [-12.0, 16.0],
    [-8.0, 3.0],
    [-19.0, -6.0],
    [-5.0, -7.0],
];
pub const LINE_WIDTH: f32 = 3.0;

/// A star round a point. Its dents grow shallower to the right, so no two are alike.
#[inline]
pub fn star([x, y]: [f32; 2]) -> [[f32; 2]; 10] {
    std::array::from_fn(|index| {
        let scale = 1.0 + (index % 2) as f32 * 0.5 * x / W;
        [x + STAR[index][0] * scale, y + STAR[index][1] * scale]
    })
}

pub const LAMP_RADIUS: f32 = 120.0;

/// What casts shadows in `lights`: left, top, width and height.
pub fn rocks() -> Vec<[f32; 4]> {
    let places = (0..16).flat_map(|x| (0..9).map(move |y| (x, y)));
    let rock = |(x, y): (u16, u16)| [x * 80 + y % 2 * 40, y * 80 + 24, 24, 24].map(f32::from);
    places.map(rock).collect()
}

/// Ground (full) and top layer (75% full). 0 is empty, otherwise tileset index + 1.
pub fn map() -> [Vec<u8>; 2] {
    let mut rng = Rng(12345);
    let ground = (0..MAP * MAP)
        .map(|_| 1 + (rng.next() * 4.0) as u8)
        .collect();
    let top = (0..MAP * MAP)
        .map(|_| match (rng.next() * 16.0) as u8 {
            12.. => 0,
            t => 5 + t % 4,
        })
        .collect();
    [ground, top]
}

/// The scrolling camera (top-left corner and size in world pixels, y down).
pub struct View {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
    frame: u32,
    rng: Rng,
}

impl View {
    pub fn new(zoom_out: usize) -> Self {
        let z = zoom_out.clamp(1, 8) as f32;
        Self {
            x: 0.0,
            y: 0.0,
            w: W * z,
            h: H * z,
            frame: 0,
            rng: Rng(777),
        }
    }

    /// Scrolls, and returns this frame's crater: 29 top-layer cells, somewhere in view.
    pub fn step(&mut self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.frame += 1;
        self.x = (256 + self.frame % 700 * 8) as f32;
        self.y = (256 + self.frame % 700 * 4) as f32;
        let cx = ((self.x + self.rng.next() * self.w) / TILE) as i32;
        let cy = ((self.y + self.rng.next() * self.h) / TILE) as i32;
        (-3..=3)
            .flat_map(|dy| (-3..=3).map(move |dx| (dx, dy)))
            .filter(|(dx, dy)| dx * dx + dy * dy <= 9)
            .map(move |(dx, dy)| ((cx + dx) as usize, (cy + dy) as usize))
    }

    /// The visible columns and rows of a grid whose cells are `cell` pixels wide.
    pub fn visible(&self, cell: f32) -> [std::ops::Range<usize>; 2] {
        [(self.x, self.w), (self.y, self.h)]
            .map(|(at, len)| (at / cell) as usize..((at + len) / cell).ceil() as usize)
    }
}
