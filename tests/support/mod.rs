//! What the tests share.

pub mod game;
pub mod maps;
pub mod scene;
#[cfg(target_os = "linux")]
pub mod screen;

use shortfuse::prelude::*;
use std::{
    path::Path,
    process::{Child, Command},
    sync::Once,
    time::{Duration, Instant},
};

pub fn repo(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(path)
        .display()
        .to_string()
}

/// A TrueType font that the system has.
pub const FONT: &str = cfg_select! {
    windows => "C:/Windows/Fonts/arial.ttf",
    target_os = "macos" => "/System/Library/Fonts/Supplemental/Arial.ttf",
    _ => "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
};

/// A folder that is removed with this.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A copy of the game's assets.
    pub fn with_assets() -> Self {
        fn copy(from: &Path, to: &Path) {
            std::fs::create_dir_all(to).unwrap();
            for entry in from.read_dir().unwrap().flatten() {
                let to = to.join(entry.file_name());
                if entry.path().is_dir() {
                    copy(&entry.path(), &to);
                } else {
                    std::fs::copy(entry.path(), to).unwrap();
                }
            }
        }
        let folder = Self::new();
        copy(repo("assets").as_ref(), folder.0.path());
        folder
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "{name} has no `{from}`");
        self.write(name, text.replacen(from, to, 1));
    }

    pub fn image(&self, name: &str, width: u32, height: u32, color_at: impl Fn(u32, u32) -> Color) {
        let pixel = |x, y| image::Rgba(rgba(color_at(x, y)));
        let picture = image::DynamicImage::from(image::RgbaImage::from_fn(width, height, pixel));
        let picture = if name.ends_with("png") {
            picture
        } else {
            picture.into_rgb8().into()
        };
        picture.save(self.write(name, "")).unwrap();
    }

    /// A context whose assets are this folder.
    pub fn harness(&self) -> Harness<()> {
        let app = App::new("Test").args(["--assets", &self.path("")]);
        Harness::new(app, |_| Ok(())).unwrap()
    }
}

pub fn rgba(color: Color) -> [u8; 4] {
    [color.r, color.g, color.b, color.a]
}

/// One of the workspace's programs, built from the present sources.
pub fn program(name: &str) -> Command {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        // With this test as a target too, features resolve as they did for it, and nothing is built twice.
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args([
                "build",
                "--quiet",
                "--workspace",
                "--bins",
                "--example",
                "stranger",
                "--test",
                "checks",
            ])
            .current_dir(repo(""));
        if !cfg!(debug_assertions) {
            cargo.arg("--release");
        }
        let status = cargo.status().unwrap();
        assert!(status.success(), "{cargo:?}: {status}");
    });
    // Cargo keeps a test somewhere below the folder of the programs.
    let profile = if cfg!(debug_assertions) {
        "debug"
    } else {
        "release"
    };
    let this_test = std::env::current_exe().unwrap();
    let folder = this_test
        .ancestors()
        .find(|folder| folder.ends_with(profile))
        .unwrap();
    let mut command = Command::new(folder.join(name));
    command
        .current_dir(std::env::temp_dir())
        .env("XDG_RUNTIME_DIR", std::env::temp_dir());
    command
}

/// Runs a command, and gives its exit status, output and messages.
pub fn run(command: &mut Command) -> (Option<i32>, String, String) {
    let output = command.output().unwrap_or_else(|error| {
        panic!("{command:?}: {error}; scripts/test installs what is needed")
    });
    let out = String::from_utf8_lossy(&output.stdout).into_owned();
    let err = String::from_utf8_lossy(&output.stderr).into_owned();
    (output.status.code(), out, err)
}

/// A row of a capture's `frames.csv`.
#[derive(Debug)]
pub struct Frame {
    pub ms: f64,
    pub ticks: u32,
    pub draw_calls: u32,
}

/// The frames of the capture in this folder's `profile`.
pub fn read_frames(folder: &Folder) -> Vec<Frame> {
    let mut frames = Vec::new();
    for row in folder.read("profile/frames.csv").lines().skip(1) {
        let fields: Vec<_> = row.split(',').collect();
        frames.push(Frame {
            ms: fields[1].parse().unwrap(),
            ticks: fields[9].parse().unwrap(),
            draw_calls: fields[10].parse().unwrap(),
        });
    }
    frames
}

/// A process that is killed with this.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| {
            panic!("{command:?}: {error}; scripts/test installs what is needed")
        }))
    }

    #[track_caller]
    pub fn expect_success(&mut self) {
        let status = wait_for("the program to end", || self.0.try_wait().unwrap());
        assert!(status.success(), "{status}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.0.kill().is_ok() {
            // A panic here would hide the test's own.
            let _ = self.0.wait();
        }
    }
}

/// Polls until there is a value. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "gave up waiting for {what}"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Polls until this holds.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}

#[track_caller]
pub fn error_of<T>(result: Result<T>) -> String {
    result
        .err()
        .expect("it should have been refused")
        .to_string()
}

/// The text as people's editors save it.
pub fn as_people_save(text: &str) -> [String; 4] {
    let spaced = text.replace('\n', " \n\n");
    [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{}", spaced.replace('\n', "\r\n")),
        text.trim_end().to_owned(),
    ]
}
