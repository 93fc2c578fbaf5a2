//! The `shortfuse` tool: starts, inspects, compares and ships games.

mod compare;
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
shortfuse ship [--web] [--package NAME]
    Builds the game in this folder for players, into dist/.
shortfuse map FILE [--png OUT [--view=X,Y,W,H] [--at MS]]
    Shows a Tiled map: drag or use the arrows to pan, and the wheel to zoom.
    With --png, writes that rectangle of it at that animation time.
shortfuse compare A B [--max-regression PERCENT]
    Sets two --profile folders side by side, and fails if B is that much slower.";

fn run(mut args: Parser) -> Outcome {
    let command = match args.next()? {
        Some(Arg::Value(command)) => command.string()?,
        Some(Arg::Long("version") | Arg::Short('V')) => "version".to_owned(),
        Some(Arg::Long("help") | Arg::Short('h')) | None => "help".to_owned(),
        Some(other) => return Err(other.unexpected().into()),
    };
    let wants_help = args.try_raw_args().is_some_and(|rest| {
        rest.as_slice()
            .iter()
            .any(|arg| arg == "--help" || arg == "-h")
    });
    match if wants_help { "help" } else { command.as_str() } {
        "new" => return new::run(args),
        "ship" => return ship::run(args),
        #[cfg(feature = "tiled")]
        "map" => return map::run(args),
        "compare" => return compare::run(args),
        "version" => println!("shortfuse {}", env!("CARGO_PKG_VERSION")),
        "help" => println!("{USAGE}"),
        other => return Err(format!("there is no command `{other}`\n\n{USAGE}").into()),
    }
    Ok(())
}

fn main() -> ExitCode {
    run(Parser::from_env()).map_or_else(
        |error| {
            eprintln!("shortfuse: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
