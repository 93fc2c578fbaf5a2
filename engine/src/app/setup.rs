//! Builds a game's context from its description, its flags and its replay.

use super::{App, Context, flags::Flags};
use crate::{
    assets::{Assets, files::Files},
    clock::DT,
    error::{Error, Result},
    input::Input,
    platform,
    profiler::Profiler,
    replay::Replay,
    settings::Settings,
    storage::Saves,
};
use std::path::{Path, PathBuf};
use web_time::SystemTime;

fn files(app: &App, flags: &Flags) -> Result<Files> {
    // Tests and replays keep to what was built in, whatever is being edited meanwhile.
    let is_live = !flags.headless && flags.replay.is_none();
    match (&flags.assets, app.embedded) {
        (Some(folder), _) if !folder.is_dir() => {
            Err(Error::at(folder.display(), "--assets needs a folder, and this is none"))
        }
        (Some(folder), _) => Ok(Files::Folder(folder.clone())),
        (None, Some(embedded)) => {
            let source = embedded
                .source
                .map(|[folder, package]| folder.replace("$CARGO_MANIFEST_DIR", package))
                .filter(|folder| is_live && Path::new(folder).is_dir());
            Ok(source.map_or(Files::Embedded(embedded.files), |folder| Files::Folder(folder.into())))
        }
        (None, None) => Ok(Files::Folder("assets".into())),
    }
}

/// Headless and replayed runs use only a folder that they are given, and a recording brings its
/// own saves, which must not overwrite any.
fn data_folder(app: &App, flags: &Flags, replay: Option<&Replay>) -> Option<PathBuf> {
    if replay.is_some_and(|replay| replay.recorded || !replay.saves.is_empty()) {
        return None;
    }
    let words = app.title.to_lowercase();
    let words: Vec<_> = words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_live = !flags.headless && replay.is_none() && !app.is_uncapped;
    flags.data_dir.clone().or_else(|| platform::data_folder(&words.join("-")).filter(|_| is_live))
}

pub(super) fn context(app: &App, flags: &Flags, replay: Option<&Replay>) -> Result<Context> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let fresh_seed = if flags.headless || replay.is_some() { 0 } else { now.as_micros() as u64 % 1_000_000 };
    let mut game_flags = replay.map(|replay| replay.flags.clone()).unwrap_or_default();
    game_flags.extend(flags.game.clone());
    let mut saves =
        Saves::new(data_folder(app, flags, replay), replay.map(|replay| replay.saves.clone()).unwrap_or_default());
    let settings = saves.load::<Settings>().clamped();
    let screen = app.resolution.unwrap_or(app.window_size(App::USUAL_WINDOW)).as_vec2();
    let mut input = Input::new(app.bindings.clone(), screen / 2.0);
    input.bindings.apply(&settings.bindings);
    Ok(Context {
        input,
        assets: Assets::new(files(app, flags)?),
        #[cfg(feature = "audio")]
        audio: Default::default(),
        saves,
        settings,
        theme: Default::default(),
        profiler: Profiler::new(),
        dt: DT,
        tick: 0,
        seed: flags.seed.or(replay.and_then(|replay| replay.seed)).unwrap_or(fresh_seed),
        day: replay.and_then(|replay| replay.day).unwrap_or((now.as_secs() / 86_400) as u32),
        screen,
        flags: game_flags,
        requests: Default::default(),
    })
}
