//! `shortfuse compare`: two builds on one replay, or two captures.

mod capture;
mod changes;
mod frame_times;
mod page;

use crate::Outcome;
use capture::Capture;
use changes::{Change, Judgement};
use lexopt::{Arg, Parser, ValueExt};
use shortfuse::prelude::*;
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// With fewer, chance alone could put all of one build's runs ahead too often.
const RUNS: std::ops::RangeInclusive<usize> = 6..=100;
const USUAL_PAGE: &str = "shortfuse-compare.html";

#[derive(Default)]
struct Options {
    sides: Vec<PathBuf>,
    replay: Option<PathBuf>,
    runs: Option<usize>,
    max_regression: Option<f64>,
    page: Option<PathBuf>,
    is_forced: bool,
    game_args: Vec<OsString>,
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if percent >= 0.0 => Ok(percent),
        _ => Err("expected a percentage"),
    }
}

fn parse_runs(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(runs) if RUNS.contains(&runs) => Ok(runs),
        _ => Err(format!(
            "expected from {} to {} runs",
            RUNS.start(),
            RUNS.end()
        )),
    }
}

impl Options {
    fn parse(mut args: Parser) -> Outcome<Self> {
        let mut options = Self::default();
        while let Some(arg) = args.next()? {
            match arg {
                Arg::Value(path) if options.sides.len() < 2 => options.sides.push(path.into()),
                Arg::Value(value) => options.game_args.push(value),
                Arg::Long("replay") => options.replay = Some(args.value()?.into()),
                Arg::Long("runs") => options.runs = Some(args.value()?.parse_with(parse_runs)?),
                Arg::Long("page") => options.page = Some(args.value()?.into()),
                Arg::Long("force") => options.is_forced = true,
                Arg::Long("max-regression") => {
                    options.max_regression = Some(args.value()?.parse_with(parse_percent)?);
                }
                _ => return Err(arg.unexpected().into()),
            }
        }
        let is_for_builds = options.runs.is_some() || !options.game_args.is_empty();
        if options.sides.len() != 2 || (is_for_builds && options.replay.is_none()) {
            return Err("compare needs two profiles, or two builds and --replay".into());
        }
        Ok(options)
    }
}

fn profile(build: &Path, replay: &Path, options: &Options, folder: &Path) -> Outcome<Capture> {
    // A bare name would be looked for on the PATH.
    let output = Command::new(std::path::absolute(build)?)
        .arg("--headless")
        .args(["--replay".as_ref(), replay, "--profile".as_ref(), folder])
        .args(&options.game_args)
        .env("SHORTFUSE_NO_PICTURES", "1")
        .stdin(Stdio::null())
        .output()
        .at(build.display())?;
    if !output.status.success() {
        let messages = String::from_utf8_lossy(&output.stderr);
        return Err(Error::at(build.display(), messages.trim_end()).into());
    }
    let capture = Capture::read(folder, false)?;
    if capture.frames.is_empty() {
        return Err(Error::at(
            build.display(),
            "its profile has no scopes; is its engine older than this tool?",
        )
        .into());
    }
    Ok(capture)
}

/// Profiles each build this many times more. They take turns as A B B A, so that a machine that
/// drifts favours neither.
fn add_runs(
    count: usize,
    captures: &mut [Vec<Capture>; 2],
    replay: &Path,
    options: &Options,
) -> Outcome {
    for _ in 0..count {
        let run = captures[0].len();
        eprintln!("Run {} of each", run + 1);
        for side in [run % 2, 1 - run % 2] {
            let folder = tempfile::tempdir()?;
            captures[side].push(profile(
                &options.sides[side],
                replay,
                options,
                folder.path(),
            )?);
        }
        if !options.is_forced {
            let [a, b] = &captures;
            a[0].check_same_run(&a[run])?;
            a[0].check_same_run(&b[run])?;
        }
    }
    Ok(())
}

fn run_builds(replay: &Path, options: &Options) -> Outcome<[Vec<Capture>; 2]> {
    let mut captures = [Vec::new(), Vec::new()];
    add_runs(
        options.runs.unwrap_or(changes::FIRST_RUNS),
        &mut captures,
        replay,
        options,
    )?;
    while options.runs.is_none() {
        let judgements = changes::between(&captures)
            .into_iter()
            .map(|change| change.judgement);
        if changes::is_settled(captures[0].len(), judgements) {
            break;
        }
        add_runs(changes::MORE_RUNS, &mut captures, replay, options)?;
    }
    Ok(captures)
}

fn read_captures(options: &Options) -> Outcome<[Vec<Capture>; 2]> {
    let a = Capture::read(&options.sides[0], options.is_forced)?;
    let b = Capture::read(&options.sides[1], options.is_forced)?;
    if !options.is_forced {
        a.check_same_run(&b)?;
    }
    Ok([vec![a], vec![b]])
}

fn print_changes(changes: &[Change]) {
    if changes.is_empty() {
        return;
    }
    println!(
        "{:32} {:>10} {:>10} {:>9}",
        "own ms a frame", "A", "B", "change"
    );
    for change in changes {
        let [a, b] = change.ms;
        println!(
            "{:32} {a:10.4} {b:10.4} {:+8.1}%  {}",
            change.name,
            change.percent(),
            change.judgement.words()
        );
    }
}

pub fn run(args: Parser) -> Outcome {
    let options = Options::parse(args)?;
    let captures = match &options.replay {
        Some(replay) => run_builds(replay, &options)?,
        None => read_captures(&options)?,
    };
    let [a, b] = captures.each_ref().map(|runs| &runs[0].summary);
    frame_times::print_conditions(a, b);
    let changes = changes::between(&captures);

    let mut regressions = Vec::new();
    let limit = options.max_regression;
    if options.replay.is_some() {
        for change in &changes {
            if change.judgement == Judgement::Slower && change.percent() > limit.unwrap_or(0.0) {
                regressions.push(format!("{} by {:.1}%", change.name, change.percent()));
            }
        }
    } else {
        frame_times::print_table(a, b);
        regressions = frame_times::regressions(a, b, limit.unwrap_or(f64::INFINITY));
    }
    print_changes(&changes);
    if options.replay.is_none() {
        println!(
            "One run of each can't tell a change from noise. For that, give two builds and --replay."
        );
    }

    let usual_page = options.replay.as_ref().map(|_| USUAL_PAGE.into());
    if let Some(file) = options.page.clone().or(usual_page) {
        std::fs::write(&file, page::of(&options.sides, &captures, &changes)).at(file.display())?;
        println!("{} shows both.", file.display());
    }
    if regressions.is_empty() {
        return Ok(());
    }
    let by = limit.map_or("the noise".to_owned(), |limit| format!("{limit}%"));
    Err(format!("B is slower by more than {by}: {}", regressions.join(", ")).into())
}
