//! Files that are replaced only once there is something whole to put there.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

/// Links that lead to links, as far as Linux follows them.
const MAX_LINKS: usize = 40;

/// A file that is written under another name, and takes its place with [`publish`](Self::publish).
/// Dropped before that, it leaves nothing.
pub(crate) struct OutputFile {
    writer: BufWriter<File>,
    target: PathBuf,
    /// Where it is until it is published. A device or a pipe is written directly.
    draft: Option<PathBuf>,
}

/// The file that a path leads to, so that a symbolic link stays one.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            break;
        };
        path = path.with_file_name(next);
    }
    path
}

/// It is always the same, so that a run that was killed leaves one draft and the next clears it.
pub(crate) fn draft_of(path: &Path) -> PathBuf {
    let target = follow_links(path);
    let name = target.file_name().unwrap_or_default();
    target.with_file_name(format!(".{}.unfinished", name.display()))
}

/// One spelling for each file, whether or not it exists yet.
pub(crate) fn identity(path: &Path) -> PathBuf {
    let target = std::path::absolute(follow_links(path)).unwrap_or_default();
    if let Ok(real) = target.canonicalize() {
        return real;
    }
    if let Some(folder) = target.parent()
        && let Some(name) = target.file_name()
        && let Ok(real_folder) = folder.canonicalize()
    {
        return real_folder.join(name);
    }
    target
}

/// A file's new name is on disk once its folder is. Windows can't open a folder, and needn't.
fn sync_folder_of(file: &Path) {
    if let Some(folder) = file.parent()
        && let Ok(folder) = File::open(Path::new(".").join(folder))
    {
        let _ = folder.sync_all();
    }
}

/// Puts these bytes in a file's place. After a failure or a crash, the old file is whole.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OutputFile::create(path)?;
    file.write_all(bytes)?;
    file.publish()
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self {
                writer: BufWriter::new(File::create(path)?),
                target: path.to_owned(),
                draft: None,
            });
        }
        let draft = draft_of(path);
        // There is one only if a run was killed.
        let _ = fs::remove_file(&draft);
        let file = File::create_new(&draft)?;
        if let Some(old) = old {
            // Not every file system has permissions.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self {
            writer: BufWriter::new(file),
            target: follow_links(path),
            draft: Some(draft),
        })
    }

    /// Puts what was written so far in place. Later writes are added there.
    pub fn publish(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some(draft) = &self.draft {
            self.writer.get_ref().sync_all()?;
            fs::rename(draft, &self.target)?;
            self.draft = None;
            sync_folder_of(&self.target);
        }
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if let Some(draft) = &self.draft {
            let _ = fs::remove_file(draft);
        }
    }
}
