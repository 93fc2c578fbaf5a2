//! Builds a game's context from its description, its flags and its replay.

use super::{App, Context, flags::Flags};
use crate::{
    base::messages::Messages,
    base::{
        clock::DT,
        error::{Error, Result},
        hash,
        profiler::Profiler,
    },
    content::{Assets, saves::Saves, settings::Settings},
    input::{
        Input,
        replay::{Player, Recorder, Replay, Tape},
    },
    os::{self, files::Files},
};
use std::{collections::BTreeMap, path::PathBuf};
use web_time::SystemTime;

const SECONDS_A_DAY: u64 = 86_400;

fn files(app: &App, flags: &Flags) -> Result<Files> {
    if let Some(folder) = &flags.assets {
        if !folder.is_dir() {
            return Err(Error::at(
                folder.display(),
                "--assets needs a folder, and this is none",
            ));
        }
        return Ok(Files::Folder(folder.clone()));
    }
    let Some(embedded) = app.embedded else {
        return Ok(Files::Folder("assets".into()));
    };
    // Tests and replays keep to what was built in, whatever is being edited meanwhile.
    if let Some([folder, package]) = embedded.source
        && !flags.headless
        && flags.replay.is_none()
    {
        let source = PathBuf::from(folder.replace("$CARGO_MANIFEST_DIR", package));
        if source.is_dir() {
            return Ok(Files::Folder(source));
        }
    }
    Ok(Files::Embedded(embedded.files))
}

/// Whether a person is playing, with saves of their own.
fn is_live(app: &App, flags: &Flags) -> bool {
    !flags.headless && flags.replay.is_none() && !app.is_uncapped
}

/// The title's letters and digits, as in `my-game`. A title may have none.
fn title_words(title: &str) -> String {
    let title = title.to_lowercase();
    let words: Vec<_> = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-")
}

/// Headless and replayed runs use only a folder that they are given.
pub(crate) fn data_folder(app: &App, flags: &Flags) -> Option<PathBuf> {
    if flags.data_dir.is_some() || !is_live(app, flags) {
        return flags.data_dir.clone();
    }
    let mut name = title_words(&app.title);
    if name.is_empty() {
        name = format!("game-{:016x}", hash::of_text(&app.title));
    }
    os::data_folder(&name)
}

/// `given` are the saves of a replay that brings its own, which must not overwrite any.
fn saves(
    app: &App,
    flags: &Flags,
    given: Option<BTreeMap<String, String>>,
    tape: Tape,
    messages: &Messages,
) -> Saves {
    if let Some(given) = given {
        let folder = flags.resume.as_ref().and(data_folder(app, flags));
        let mut saves = Saves::new(folder, given, tape, messages.clone());
        saves.in_background = !flags.headless;
        saves.ignores_files = true;
        saves.stop_writing();
        return saves;
    }
    let mut saves = Saves::new(
        data_folder(app, flags),
        BTreeMap::new(),
        tape,
        messages.clone(),
    );
    saves.in_background = !flags.headless;
    if is_live(app, flags) {
        if let Some(warning) = os::storage_warning() {
            messages.say(warning);
        }
        if flags.data_dir.is_none() && title_words(&app.title).is_empty() {
            saves.old_folder = os::data_folder("");
        }
    }
    saves
}

/// The replay's flags under the names that the game declared, and the command line's over them.
fn game_flags(app: &App, flags: &Flags, replay: Option<&Replay>) -> BTreeMap<String, String> {
    let mut game_flags = BTreeMap::new();
    if let Some(replay) = replay {
        for (name, value) in &replay.flags {
            let exact = app.flags.iter().find(|flag| flag.name == name);
            let in_any_case = app
                .flags
                .iter()
                .find(|flag| flag.name.eq_ignore_ascii_case(name));
            let declared = exact
                .or(in_any_case)
                .map_or(name.as_str(), |flag| flag.name);
            game_flags.insert(declared.to_owned(), value.clone());
        }
    }
    game_flags.extend(flags.game.clone());
    game_flags
}

pub(super) fn replay(app: &App, flags: &Flags) -> Result<Option<Replay>> {
    let Some(file) = flags.replay.as_ref().or(flags.resume.as_ref()) else {
        return Ok(None);
    };
    let bytes = os::files::read_file(file)?;
    let mut replay = Replay::parse(
        &file.display().to_string(),
        &bytes,
        &app.bindings,
        app.seating.players,
    )?;
    if flags.resume.is_some() {
        replay.name = "The resumed run".to_owned();
    }
    Ok(Some(replay))
}

fn now() -> std::time::Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub(super) fn fresh_seed() -> u64 {
    now().as_micros() as u64 % 1_000_000
}

pub(super) fn context(app: &App, flags: &Flags, replay: Option<Replay>) -> Result<Context> {
    let mut seed = if flags.headless || replay.is_some() {
        0
    } else {
        fresh_seed()
    };
    let mut day = (now().as_secs() / SECONDS_A_DAY) as u32;
    let mut given_saves = None;
    if let Some(replay) = &replay {
        seed = replay.seed.unwrap_or(seed);
        day = replay.day.unwrap_or(day);
        if replay.recorded || !replay.saves.is_empty() {
            given_saves = Some(replay.saves.clone());
        }
    }
    seed = flags.seed.unwrap_or(seed);
    let game_flags = game_flags(app, flags, replay.as_ref());

    let messages = Messages::default();
    let player = replay.map(|replay| Player::new(replay, &app.name(), &messages));
    let run = Replay {
        name: "This run".to_owned(),
        recorded: true,
        game: Some(app.name()),
        seed: Some(seed),
        day: Some(day),
        flags: game_flags.clone(),
        ..Replay::default()
    };
    let recorder = match &flags.record {
        Some(file) => Some(Recorder::create(file, &run)?),
        None => None,
    };
    let tape = Tape::new(
        run,
        app.bindings.clone(),
        player,
        recorder,
        messages.clone(),
    );

    let mut saves = saves(app, flags, given_saves, tape.clone(), &messages);
    let profiler = Profiler::new();
    saves.profiler = Some(profiler.share());
    let settings = saves.load::<Settings>().clamped();
    let surface = app
        .screen_in(app.window_size(App::USUAL_WINDOW), 1.0)
        .surface;
    let screen = surface.size;
    let mut assets = Assets::new(
        files(app, flags)?,
        tape.clone(),
        messages.clone(),
        profiler.share(),
        app.art(),
    );
    assets.resources.follow_screen(&surface);
    let mut input = Input::new(app.bindings.clone(), &app.seating, screen / 2.0);
    input.apply_bindings(&settings.bindings);
    input.key_caps = saves.load();
    Ok(Context {
        input,
        assets,
        #[cfg(feature = "audio")]
        audio: crate::audio::Audio::new(messages.clone()),
        saves,
        settings,
        theme: Default::default(),
        profiler,
        dt: DT,
        tick: 0,
        seed,
        day,
        screen,
        flags: game_flags,
        requests: Default::default(),
        messages,
        tape,
        is_muted: false,
    })
}
