//! Gives a new game a copy of what an earlier one has built, so that the engine is compiled only once.
//!
//! They don't share one build folder, since there cargo takes two games of one name for each other.

use etcetera::BaseStrategy;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

const GAMES_KEPT: usize = 20;
/// Cargo has a folder in this one for each package.
const PACKAGES: &str = "target/debug/build";

/// A game that `new` has made.
#[derive(serde::Serialize, serde::Deserialize)]
struct Made {
    folder: PathBuf,
    package: String,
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

fn copy_build(earlier: &Made, to: &Path) -> io::Result<()> {
    // A build that is under way has files that are half written.
    let lock = File::open(earlier.folder.join("target/debug/.cargo-lock"))?;
    lock.try_lock()?;
    let packages = earlier.folder.join(PACKAGES);
    fs::metadata(packages.join("shortfuse"))?;
    for entry in fs::read_dir(&packages)? {
        let name = entry?.file_name();
        if name != *earlier.package {
            copy_tree(&packages.join(&name), &to.join(PACKAGES).join(name))?;
        }
    }
    // Newer libraries would have to be built.
    fs::copy(earlier.folder.join("Cargo.lock"), to.join("Cargo.lock")).map(drop)
}

/// Notes a new game, and gives the folder of the one whose build it now has. Whatever fails here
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
    let has_copied = |earlier: &&Made| {
        let copied = copy_build(earlier, folder);
        if copied.is_err() {
            let _ = fs::remove_dir_all(folder.join("target"));
        }
        copied.is_ok()
    };
    let donor = games
        .iter()
        .find(has_copied)
        .map(|game| game.folder.clone());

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
