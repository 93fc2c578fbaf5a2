//! Where a game's files come from: the executable, or a folder.

use crate::{
    base::error::{At, Error, Result},
    os,
};
use include_dir::Dir;
use std::{
    borrow::Cow,
    path::{Component, Path, PathBuf},
};

/// The largest file that is read.
const MAX_BYTES: u64 = 256 << 20;

/// A folder of assets that is built into the executable. [`embed_assets!`](crate::embed_assets)
/// makes one.
#[derive(Clone, Copy, Debug)]
pub struct Embedded {
    #[doc(hidden)]
    pub files: &'static Dir<'static>,
    /// Where the files came from, in a debug build, which reads and watches them there: the folder,
    /// and the crate's own.
    #[doc(hidden)]
    pub source: Option<[&'static str; 2]>,
}

/// Builds the crate's `assets` folder into the executable, for [`App::assets`](crate::App::assets).
///
/// For another folder, give its path, as in `embed_assets!("$CARGO_MANIFEST_DIR/data")`. If that
/// names any other environment variable, give the path once more as an expression.
#[macro_export]
macro_rules! embed_assets {
    () => {
        $crate::embed_assets!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {
        $crate::embed_assets!($folder, $folder)
    };
    ($folder:tt, $source:expr) => {{
        use $crate::include_dir;
        static FILES: include_dir::Dir = include_dir::include_dir!($folder);
        let source = if cfg!(debug_assertions) {
            Some([$source, env!("CARGO_MANIFEST_DIR")])
        } else {
            None
        };
        $crate::Embedded {
            files: &FILES,
            source,
        }
    }};
}

pub(crate) enum Files {
    Embedded(&'static Dir<'static>),
    Folder(PathBuf),
}

/// One spelling for each file: forward slashes, and no `.` or needless `..`.
pub(crate) fn normalise(path: &str) -> String {
    let path = path.replace('\\', "/");
    let mut parts = Vec::new();
    for (index, part) in path.split('/').enumerate() {
        let last = parts.last().copied();
        match part {
            // One leading slash starts an absolute path, and two a Windows network path.
            "" if index < 2 && matches!(last, None | Some("")) => parts.push(""),
            "" | "." => {}
            ".." if !matches!(last, None | Some("" | "..")) => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn same_but_for_case(a: &Path, b: &Path) -> bool {
    a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
}

/// The one path that matches in any letter case, since Windows and macOS let people mix them.
fn in_any_case(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for part in path.components() {
        let exact = found.join(part);
        if exact.exists() || !matches!(part, Component::Normal(_)) {
            found = exact;
        } else {
            found = only_match_in(&found, &exact)?;
        }
    }
    Some(found)
}

/// The folder's entry that is `wanted` in another letter case, if there is just one.
fn only_match_in(folder: &Path, wanted: &Path) -> Option<PathBuf> {
    // An empty path isn't read as the present folder.
    let entries = Path::new(".").join(folder).read_dir().ok()?.flatten();
    let mut matching = entries
        .map(|entry| folder.join(entry.file_name()))
        .filter(|path| same_but_for_case(path, wanted));
    let first = matching.next()?;
    if matching.next().is_some() {
        return None;
    }
    Some(first)
}

fn find_embedded(folder: &'static Dir<'static>, path: &Path) -> Option<&'static [u8]> {
    if let Some(file) = folder.get_file(path) {
        return Some(file.contents());
    }
    for file in folder.files() {
        if same_but_for_case(file.path(), path) {
            return Some(file.contents());
        }
    }
    folder.dirs().find_map(|inner| find_embedded(inner, path))
}

impl Files {
    /// Where the file is on disk, unless it is embedded. An absolute path is always on disk.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let file = match self {
            Self::Folder(folder) => folder.join(path),
            Self::Embedded(_) if Path::new(path).is_absolute() => path.into(),
            Self::Embedded(_) => return None,
        };
        if file.exists() {
            return Some(file);
        }
        Some(in_any_case(&file).unwrap_or(file))
    }

    pub fn exists(&self, path: &str) -> bool {
        match self.on_disk(path) {
            Some(file) => file.is_file(),
            None => self.read(path).is_ok(),
        }
    }

    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        if let Some(file) = self.on_disk(path) {
            return read_file(&file).map(Cow::Owned);
        }
        if let Self::Embedded(folder) = self
            && let Some(bytes) = find_embedded(folder, Path::new(path))
        {
            return Ok(Cow::Borrowed(bytes));
        }
        Err(Error::at(path, "no such file among the game's assets"))
    }
}

/// Reads a file of a sane size.
pub(crate) fn read_file(file: &Path) -> Result<Vec<u8>> {
    if file.metadata().is_ok_and(|about| about.len() > MAX_BYTES) {
        return Err(Error::at(
            file.display(),
            format_args!("larger than the limit of {} MB", MAX_BYTES >> 20),
        ));
    }
    os::read(file).at(file.display())
}
