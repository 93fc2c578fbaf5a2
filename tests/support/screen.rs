//! A private X server, with the real game in a real window on it.

use super::{Folder, Running, program, run, wait_until};
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::{Mutex, MutexGuard},
};

pub const SIZE: (usize, usize) = (1280, 720);

pub struct Screen {
    pub game: Option<Running>,
    pub window: String,
    _server: Running,
    display: String,
    pub folder: Folder,
    /// Two cores can keep only one software-drawn window near real time.
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let folder = Folder::new();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1280x720x24",
            "-fbdir",
            &folder.path(""),
        ]);
        let mut server = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let output = BufReader::new(server.0.stdout.take().unwrap());
        let number = output.lines().next().unwrap().unwrap();
        Self {
            game: None,
            window: String::new(),
            _server: server,
            display: format!(":{number}"),
            folder,
            _turn: turn,
        }
    }

    pub fn on_display<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
    }

    /// Starts the game, recording to `run.replay`, and gives it the keyboard.
    pub fn launch(&mut self, args: &[&str], env: &[(&str, &str)]) {
        self.launch_program("bomb-massacre", "^Bomb.Massacre$", args, env);
    }

    /// The same for any program, whose window's title matches this pattern.
    pub fn launch_program(&mut self, name: &str, title: &str, args: &[&str], env: &[(&str, &str)]) {
        let replay = self.folder.write("run.replay", "");
        let mut game = program(name);
        game.args([
            "--record",
            &replay,
            "--data-dir",
            &self.folder.path("data"),
            "--state",
            &self.folder.path("state.json"),
        ]);
        // No test may play into the developer's own speakers.
        game.env("ALSA_CONFIG_PATH", self.folder.write("silent.conf", ""))
            .args(args)
            .envs(env.iter().copied());
        game.stderr(std::fs::File::create(self.folder.path("log")).unwrap());
        self.game = Some(Running::start(self.on_display(&mut game)));
        self.ticks(1);
        self.window = self
            .xdo(&format!("search --name {title}"))
            .trim()
            .to_owned();
        self.xdo("windowfocus --sync WINDOW");
    }

    /// Runs xdotool, with `WINDOW` for the game's.
    #[track_caller]
    pub fn xdo(&self, words: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(words.replace("WINDOW", &self.window).split(' '));
        let (status, out, err) = run(self.on_display(&mut xdotool));
        assert_eq!(
            status,
            Some(0),
            "xdotool {words}: {err}\n{}",
            self.folder.read("log")
        );
        out
    }

    /// Waits for the game to end, which it must do with success.
    #[track_caller]
    pub fn expect_success(&mut self) {
        self.game.as_mut().unwrap().expect_success();
    }

    /// Closes the window as a player does, and waits for the game to end with success.
    #[track_caller]
    pub fn close(&mut self) {
        self.xdo("windowclose WINDOW");
        self.expect_success();
    }

    /// The recording so far, without its hashes.
    pub fn events(&self) -> Vec<String> {
        let mut events = Vec::new();
        for line in self.folder.read("run.replay").lines() {
            if let Some((tick, event)) = line.split_once(' ')
                && tick.parse::<u64>().is_ok()
                && !event.starts_with("hash")
            {
                events.push(event.to_owned());
            }
        }
        events
    }

    /// How far the recording has come. It is written twice a second.
    pub fn tick(&self) -> u64 {
        for line in self.folder.read("run.replay").lines().rev() {
            if let Some((tick, _)) = line.split_once(" hash")
                && let Ok(tick) = tick.parse()
            {
                return tick;
            }
        }
        0
    }

    /// Waits until the game has run at least this many ticks more, however slow the machine is.
    #[track_caller]
    pub fn ticks(&mut self, ticks: u64) {
        let target = self.tick() + 30 + ticks;
        wait_until("the game's ticks", || {
            let Running(game) = self.game.as_mut().unwrap();
            let has_ended = game.try_wait().unwrap().is_some();
            assert!(
                !has_ended || self.tick() >= target,
                "the game ended: {}",
                self.folder.read("log")
            );
            self.tick() >= target
        });
    }

    /// Presses each key in turn, with time for a wipe after each.
    #[track_caller]
    pub fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.xdo(&format!("key {key}"));
            self.ticks(if key == "Return" { 14 } else { 0 });
        }
    }

    /// What is on the screen, from the server's own frame buffer.
    pub fn picture(&self) -> image::RgbImage {
        let bytes = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let (width, height) = SIZE;
        // The pixels come last, after a header.
        let pixels = bytes[bytes.len() - width * height * 4..]
            .chunks(4)
            .flat_map(|bgra| [bgra[2], bgra[1], bgra[0]]);
        image::RgbImage::from_raw(width as u32, height as u32, pixels.collect()).unwrap()
    }

    /// Paints over a pixel near the screen's corner, until a window there is drawn again.
    pub fn spoil(&self) {
        use std::os::unix::fs::FileExt;
        let path = self.folder.path("Xvfb_screen0");
        let file = std::fs::File::options().write(true).open(path).unwrap();
        let from_end = ((SIZE.1 - 10) * SIZE.0 - 10) * 4;
        let place = file.metadata().unwrap().len() - from_end as u64;
        file.write_all_at(&[1, 254, 2], place).unwrap();
    }

    /// How many pixels aren't black.
    pub fn lit(&self) -> usize {
        self.picture()
            .pixels()
            .filter(|pixel| pixel.0 != [0; 3])
            .count()
    }
}
