//! The `shortfuse` tool: starts, runs, inspects, compares and ships games.

mod compare;
mod dev;
mod head_start;
mod licences;
mod mac_app;
#[cfg(feature = "tiled")]
mod map;
mod new;
mod project;
mod ship;

use lexopt::{Arg, Parser, ValueExt};
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "shortfuse new DIR
    Makes a small playable game in a new folder.
shortfuse dev [--package NAME] [-- GAME'S FLAGS]
    Runs the game in this folder. After each change to its code, it is back at the same tick.
shortfuse ship [--web] [--package NAME]
    Builds the game in this folder for players, into dist/.
shortfuse map FILE [--png OUT [--view=X,Y,W,H] [--at MS]]
    Shows a Tiled map: drag or use the arrows to pan, and the wheel to zoom.
    With --png, writes that rectangle of it at that animation time.
shortfuse compare BUILD BUILD --replay FILE [--runs N] [-- GAME'S FLAGS]
    Profiles two builds in turn, and fails if a scope of the second is slower, beyond the noise.
shortfuse compare FOLDER FOLDER
    Sets two --profile folders side by side.
    Both take --max-regression PERCENT, --page FILE, and --force for runs that differ.";

/// Whether `--help` is anywhere among the arguments that are left.
fn wants_help(args: &mut Parser) -> bool {
    let Some(rest) = args.try_raw_args() else {
        return false;
    };
    let rest = rest.as_slice();
    rest.iter().any(|arg| arg == "--help" || arg == "-h")
}

fn run(mut args: Parser) -> Outcome {
    let command = match args.next()? {
        Some(Arg::Value(command)) => command.string()?,
        Some(Arg::Long("version") | Arg::Short('V')) => "version".to_owned(),
        Some(Arg::Long("help") | Arg::Short('h')) | None => "help".to_owned(),
        Some(other) => return Err(other.unexpected().into()),
    };
    if wants_help(&mut args) {
        println!("{USAGE}");
        return Ok(());
    }
    match command.as_str() {
        "new" => new::run(args)?,
        "dev" => dev::run(args)?,
        "ship" => ship::run(args)?,
        #[cfg(feature = "tiled")]
        "map" => map::run(args)?,
        "compare" => compare::run(args)?,
        "version" => println!("shortfuse {}", env!("CARGO_PKG_VERSION")),
        "help" => println!("{USAGE}"),
        other => return Err(format!("there is no command `{other}`\n\n{USAGE}").into()),
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(Parser::from_env()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("shortfuse: {error}");
            ExitCode::FAILURE
        }
    }
}
