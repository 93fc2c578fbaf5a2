//! Times frames, and prints the result (Linux only).

use super::Args;

const WARM_UP: usize = 20;

/// In a run for a picture, the last frame is the one after this many steps.
pub fn steps_to_picture() -> Option<usize> {
    std::env::var_os("PEERS_PICTURE").map(|_| WARM_UP + 1)
}

/// Repeats some work that draws nothing, as if each time were a frame. It gives a number that must
/// be about the same in every engine.
pub fn repeat(args: &Args, mut work: impl FnMut() -> f64) -> ! {
    let mut recorder = Recorder::new(args);
    loop {
        recorder.check = work();
        recorder.presented(clock_ms(2));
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
    check: f64,
    seen: usize,
    first_frame_ms: f64,
    last: [f64; 3],
    samples: [Vec<f64>; 3],
}

impl Recorder {
    pub fn new(args: &Args) -> Self {
        Self {
            args: args.clone(),
            check: 0.0,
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
             \"cpu_submit_ms_p50\":{:.3},\"process_cpu_ms_p50\":{:.3},\"peak_rss_mb\":{:.1},\"first_frame_ms\":{:.0},\
             \"check\":{:.1}}}",
            p(0, 0.5),
            p(0, 0.99),
            p(1, 0.5),
            p(2, 0.5),
            kb / 1024.0,
            self.first_frame_ms,
            self.check,
        );
        if let Ok(command) = std::env::var("PEERS_PICTURE") {
            std::process::Command::new("sh")
                .args(["-c", &command])
                .status()
                .unwrap();
        }
        unsafe { _exit(0) }
    }
}
