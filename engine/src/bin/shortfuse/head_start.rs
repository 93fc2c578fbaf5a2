//! Gives a new game a copy of what an earlier one has built, or else of the libraries that this tool
//! was built with, so that each is compiled only once.
//!
//! They don't share one build folder, since there cargo takes two games of one name for each other.

use etcetera::BaseStrategy;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

const GAMES_KEPT: usize = 20;
const DEBUG: &str = "target/debug";
/// Cargo has a folder in this one, under a profile's, for each package.
const PACKAGES: &str = "build";

/// A game that `new` has made.
#[derive(serde::Serialize, serde::Deserialize)]
struct Made {
    folder: PathBuf,
    package: String,
}

/// What cargo has built in a project.
struct Build {
    project: PathBuf,
    profile: PathBuf,
    /// A package that is of no use to a new game.
    own_package: String,
}

impl Build {
    fn of(game: &Made) -> Self {
        Self {
            project: game.folder.clone(),
            profile: game.folder.join(DEBUG),
            own_package: game.package.clone(),
        }
    }

    /// Only if it is a debug build in a folder called `tool`. Any other has a game's libraries
    /// built another way, or among gigabytes of tests.
    fn of_this_tool() -> Option<Self> {
        let mut folders = Path::new(env!("OUT_DIR")).ancestors();
        let profile = folders
            .find(|folder| folder.ends_with(PACKAGES))?
            .parent()?;
        let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
        profile.ends_with("tool/debug").then(|| Self {
            project: project.to_owned(),
            profile: profile.to_owned(),
            own_package: "shortfuse".to_owned(),
        })
    }
}

fn list_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.cache_dir().join("shortfuse/games.json"))
}

/// Cargo goes by the times of files, so they are kept.
fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    let source = fs::symlink_metadata(from)?;
    if source.is_dir() {
        fs::create_dir_all(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy_tree(&from.join(&name), &to.join(name))?;
        }
        return Ok(());
    }
    let mut copy = File::create_new(to)?;
    io::copy(&mut File::open(from)?, &mut copy)?;
    copy.set_modified(source.modified()?)?;
    copy.set_permissions(source.permissions())
}

fn copy_build(earlier: &Build, to: &Path) -> io::Result<()> {
    // A build that is under way has files that are half written.
    let lock = File::open(earlier.profile.join(".cargo-lock"))?;
    lock.try_lock()?;
    let packages = earlier.profile.join(PACKAGES);
    fs::metadata(packages.join("shortfuse"))?;
    for entry in fs::read_dir(&packages)? {
        let name = entry?.file_name();
        if name != *earlier.own_package {
            copy_tree(
                &packages.join(&name),
                &to.join(DEBUG).join(PACKAGES).join(name),
            )?;
        }
    }
    // Newer libraries would have to be built.
    fs::copy(earlier.project.join("Cargo.lock"), to.join("Cargo.lock")).map(drop)
}

/// Notes a new game, and gives the folder of the project whose build it now has. Whatever fails here
/// costs only the time of a build.
pub fn give(folder: &Path, package: &str) -> Option<PathBuf> {
    // Then the user's games share a build already.
    if std::env::var_os("CARGO_TARGET_DIR").is_some() {
        return None;
    }
    let list = list_file()?;
    let json = fs::read(&list).unwrap_or_default();
    let mut games: Vec<Made> = serde_json::from_slice(&json).unwrap_or_default();
    games.retain(|game| game.folder != folder && game.folder.is_dir());
    let has_copied = |earlier: &Build| {
        let copied = copy_build(earlier, folder);
        if copied.is_err() {
            let _ = fs::remove_dir_all(folder.join("target"));
        }
        copied.is_ok()
    };
    let donor = games
        .iter()
        .map(Build::of)
        .chain(Build::of_this_tool())
        .find(has_copied)
        .map(|build| build.project);

    let made = Made {
        folder: folder.to_owned(),
        package: package.to_owned(),
    };
    games.insert(0, made);
    games.truncate(GAMES_KEPT);
    if let Ok(json) = serde_json::to_vec(&games) {
        let _ = fs::create_dir_all(list.with_file_name("")).and_then(|()| fs::write(&list, json));
    }
    donor
}
