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
        match (part, parts.last()) {
            // Two leading slashes start a Windows network path.
            ("", None | Some(&"")) if index < 2 => parts.push(""),
            ("" | ".", _) => {}
            ("..", Some(&last)) if last != ".." && !last.is_empty() => drop(parts.pop()),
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
    path.components().try_fold(PathBuf::new(), |folder, part| {
        let exact = folder.join(part);
        if exact.exists() || !matches!(part, Component::Normal(_)) {
            return Some(exact);
        }
        let entries = Path::new(".").join(&folder).read_dir().ok()?.flatten();
        let mut matching = entries
            .map(|entry| folder.join(entry.file_name()))
            .filter(|path| same_but_for_case(path, &exact));
        matching.next().filter(|_| matching.next().is_none())
    })
}

fn embedded(folder: &'static Dir<'static>, path: &Path) -> Option<&'static [u8]> {
    let file = folder.get_file(path).or_else(|| {
        folder
            .files()
            .find(|file| same_but_for_case(file.path(), path))
    });
    file.map(|file| file.contents())
        .or_else(|| folder.dirs().find_map(|inner| embedded(inner, path)))
}

impl Files {
    /// Where the file is on disk, unless it is embedded. An absolute path is always on disk.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let file = match self {
            Self::Folder(folder) => folder.join(path),
            Self::Embedded(_) if Path::new(path).is_absolute() => path.into(),
            Self::Embedded(_) => return None,
        };
        Some(if file.exists() {
            file
        } else {
            in_any_case(&file).unwrap_or(file)
        })
    }

    pub fn exists(&self, path: &str) -> bool {
        self.on_disk(path)
            .map_or_else(|| self.read(path).is_ok(), |file| file.is_file())
    }

    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        match (self.on_disk(path), self) {
            (Some(file), _) => read_file(&file).map(Cow::Owned),
            (None, Self::Embedded(folder)) if let Some(bytes) = embedded(folder, path.as_ref()) => {
                Ok(bytes.into())
            }
            _ => Err(Error::at(path, "no such file among the game's assets")),
        }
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
