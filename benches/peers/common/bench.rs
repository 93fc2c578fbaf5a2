//! The scenes' data and the frame recorder, shared by the Rust peers (Linux only).
//! `love/bench.lua` is the same in Lua. Programs run with `peers/` as working directory.
#![allow(dead_code)]

const IS_1080P: bool = option_env!("PEERS_1080P").is_some();
pub const W: f32 = if IS_1080P { 1920.0 } else { 1280.0 };
pub const H: f32 = if IS_1080P { 1080.0 } else { 720.0 };
pub const MAP: usize = 1024;
pub const TILE: f32 = 16.0;
/// How far the camera is moved in `sprites-offscreen`.
pub const AWAY: f32 = 10_000.0;
const WARM_UP: usize = 20;

#[derive(Clone)]
pub struct Args {
    pub scene: String,
    /// Sprite count; in the `tiles` scenes, the zoom-out factor.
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

unsafe extern "C" {
    fn clock_gettime(clock: i32, out: *mut [i64; 2]) -> i32;
    fn _exit(code: i32) -> !;
}

fn clock_ms(clock: i32) -> f64 {
    let mut t = [0; 2];
    unsafe { clock_gettime(clock, &mut t) };
    t[0] as f64 * 1e3 + t[1] as f64 / 1e6
}

/// CLOCK_BOOTTIME, the clock of the process start time in /proc.
pub fn now_ms() -> f64 {
    clock_ms(7)
}

/// CPU time used so far by one thread of this process.
pub fn thread_cpu_ms(tid: i32) -> f64 {
    clock_ms((!tid << 3) | 6)
}

/// The main thread, the calling one, and those whose names start with one of these.
pub fn threads_named(prefixes: &[&str]) -> Vec<i32> {
    let tid = |path: &std::path::Path| path.file_name().unwrap().to_str().unwrap().parse().unwrap();
    let mut threads = vec![
        std::process::id() as i32,
        tid(&std::fs::read_link("/proc/thread-self").unwrap()),
    ];
    for task in std::fs::read_dir("/proc/self/task").unwrap().flatten() {
        let name = std::fs::read_to_string(task.path().join("comm")).unwrap_or_default();
        if prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            threads.push(tid(&task.path()));
        }
    }
    threads.sort();
    threads.dedup();
    threads
}

pub struct Recorder {
    args: Args,
    seen: usize,
    first_frame_ms: f64,
    last: [f64; 3],
    samples: [Vec<f64>; 3],
}

impl Recorder {
    pub fn new(args: &Args) -> Self {
        Self {
            args: args.clone(),
            seen: 0,
            first_frame_ms: 0.0,
            last: [0.0; 3],
            samples: Default::default(),
        }
    }

    pub fn is_warming_up(&self) -> bool {
        self.seen < WARM_UP - 1
    }

    /// Call after each present, with a running total of the engine's own CPU time.
    /// Prints the result and ends the process after the last frame.
    pub fn presented(&mut self, submit_total_ms: f64) {
        let now = [now_ms(), submit_total_ms, clock_ms(2)];
        if self.seen == 0 {
            let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
            let ticks = stat
                .rsplit(") ")
                .next()
                .unwrap()
                .split(' ')
                .nth(19)
                .unwrap();
            self.first_frame_ms = now[0] - ticks.parse::<f64>().unwrap() * 10.0;
        }
        if self.seen >= WARM_UP {
            for i in 0..3 {
                self.samples[i].push(now[i] - self.last[i]);
            }
        }
        self.last = now;
        self.seen += 1;
        if self.samples[0].len() == self.args.frames {
            self.finish();
        }
    }

    fn finish(&mut self) -> ! {
        for samples in &mut self.samples {
            samples.sort_by(f64::total_cmp);
        }
        let p =
            |i: usize, q: f64| self.samples[i][(self.args.frames as f64 * q).ceil() as usize - 1];
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let kb: f64 = status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap();
        let Args { scene, n, frames } = &self.args;
        println!(
            "{{\"scene\":\"{scene}\",\"n\":{n},\"frames\":{frames},\"frame_ms_p50\":{:.3},\"frame_ms_p99\":{:.3},\
             \"cpu_submit_ms_p50\":{:.3},\"process_cpu_ms_p50\":{:.3},\"peak_rss_mb\":{:.1},\"first_frame_ms\":{:.0}}}",
            p(0, 0.5),
            p(0, 0.99),
            p(1, 0.5),
            p(2, 0.5),
            kb / 1024.0,
            self.first_frame_ms,
        );
        unsafe { _exit(0) }
    }
}
