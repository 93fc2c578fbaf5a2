//! `shortfuse dev`: builds and runs a game, and resumes it after each change to its code.
//!
//! The game's end is `host/dev_link.rs`. This writes `status.txt` for it to show and `leave` to have
//! it go; it then writes `run.replay` and `handover.json`.

use crate::{Outcome, project::Project};
use lexopt::{Arg, Parser, ValueExt};
use serde_json::Value;
use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant, SystemTime},
};

const POLL_EVERY: Duration = Duration::from_millis(40);
/// A game that hasn't left by then is stuck, as in a loop with no end.
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_DEPTH: usize = 16;

type Stamps = Vec<(PathBuf, SystemTime)>;

fn add_sources(folder: &Path, depth: usize, stamps: &mut Stamps) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let name = entry.file_name();
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        if is_hidden || name == "target" || name == "dist" {
            continue;
        }
        if path.is_dir() && depth < MAX_DEPTH {
            add_sources(&path, depth + 1, stamps);
        } else if name == "Cargo.toml"
            || path.extension().is_some_and(|extension| extension == "rs")
        {
            stamps.extend(
                fs::metadata(&path)
                    .and_then(|file| file.modified())
                    .map(|time| (path, time)),
            );
        }
    }
}

struct Dev {
    project: Project,
    game_args: Vec<OsString>,
    /// What this and the game share.
    folder: PathBuf,
    game: Option<Child>,
}

impl Dev {
    fn sources(&self) -> Stamps {
        let mut stamps = Vec::new();
        for folder in self.project.local_folders() {
            add_sources(&folder, 0, &mut stamps);
        }
        stamps.sort();
        stamps
    }

    fn tell_game(&self, status: &str) -> Outcome {
        Ok(fs::write(self.folder.join("status.txt"), status)?)
    }

    /// Gives the program, or else the compiler's errors.
    fn build(&self) -> Outcome<Result<PathBuf, String>> {
        let mut cargo = self.project.cargo_command("json", "dev");
        let output = cargo
            .stderr(Stdio::inherit())
            .output()
            .map_err(|error| format!("cargo: {error}"))?;
        let mut program = None;
        let mut errors = String::new();
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            let message: Value = serde_json::from_str(line).unwrap_or_default();
            if let Some(rendered) = message["message"]["rendered"].as_str() {
                eprint!("{rendered}");
                if message["message"]["level"] == "error" {
                    errors += rendered;
                }
            }
            if let Some(executable) = message["executable"].as_str() {
                program = Some(PathBuf::from(executable));
            }
        }
        Ok(match program {
            Some(program) if output.status.success() => Ok(program),
            _ if errors.is_empty() => Err("The build failed.\nThe terminal says why.".to_owned()),
            _ => Err(errors.trim_end().to_owned()),
        })
    }

    /// Has the game leave its run behind, and waits for that.
    fn stop_game(&mut self) -> Outcome {
        let Some(mut game) = self.game.take() else {
            return Ok(());
        };
        let signal = self.folder.join("leave");
        fs::write(&signal, "")?;
        let start = Instant::now();
        while game.try_wait()?.is_none() {
            if start.elapsed() > PATIENCE {
                eprintln!("The game was stuck, so it goes back to where it was last resumed.");
                game.kill()?;
                game.wait()?;
            }
            sleep(Duration::from_millis(5));
        }
        Ok(fs::remove_file(signal)?)
    }

    fn start_game(&mut self, program: &Path) -> Outcome {
        // Windows won't let cargo replace a program that runs, so a copy does.
        let mut running = program.to_owned();
        if cfg!(windows) {
            running = self.folder.join(program.file_name().unwrap_or_default());
            fs::copy(program, &running)?;
        }
        let mut game = Command::new(running);
        game.args(&self.game_args)
            .env("SHORTFUSE_DEV", &self.folder);
        let run = self.folder.join("run.replay");
        if run.exists() {
            game.arg("--resume").arg(run);
        }
        self.game = Some(game.spawn()?);
        Ok(())
    }

    fn rebuild(&mut self) -> Outcome {
        self.tell_game("Building…")?;
        match self.build()? {
            Ok(program) => {
                self.stop_game()?;
                self.tell_game("")?;
                self.start_game(&program)
            }
            Err(errors) => self.tell_game(&errors),
        }
    }

    /// Until the player quits the game.
    fn watch(&mut self) -> Outcome {
        let mut built = Vec::new();
        loop {
            let sources = self.sources();
            if sources != built {
                built = sources;
                self.rebuild()?;
            }
            if let Some(game) = &mut self.game
                && let Some(status) = game.try_wait()?
            {
                if status.success() {
                    return Ok(());
                }
                self.game = None;
                eprintln!("The game stopped. Save a change to start it again, or press Ctrl-C.");
            }
            sleep(POLL_EVERY);
        }
    }
}

pub fn run(mut args: Parser) -> Outcome {
    let mut package = None;
    let mut game_args = Vec::new();
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Long("package") | Arg::Short('p') => package = Some(args.value()?.string()?),
            Arg::Value(value) => game_args.push(value),
            other => {
                return Err(
                    format!("{}; the game's own flags go after --", other.unexpected()).into(),
                );
            }
        }
    }
    if game_args.iter().any(|arg| arg == "--replay") {
        return Err("to start from a replay, give it as --resume".into());
    }
    let project = Project::find(package.as_deref(), &crate::project::host()?)?;
    let folder = project
        .target_folder()
        .join("shortfuse-dev")
        .join(std::process::id().to_string());
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let mut dev = Dev {
        project,
        game_args,
        folder,
        game: None,
    };
    let outcome = dev.watch();
    fs::remove_dir_all(&dev.folder)?;
    outcome
}
