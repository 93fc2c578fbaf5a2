//! Keeps a run as a file: at a key, and after a crash.

use super::{Game, Runner, setup};
use crate::{
    base::error::{At, Result},
    os::{self, output},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

const CRASHES_KEPT: usize = 5;
const REPLAY: &str = ".replay";

/// The numbers of the files in a folder that are named as `crash-0007.replay` is, lowest first.
fn numbers_in(folder: &Path, stem: &str, ending: &str) -> Vec<u64> {
    let names = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name());
    let number_of = |name: &str| {
        name.strip_prefix(stem)?
            .strip_prefix('-')?
            .strip_suffix(ending)?
            .parse()
            .ok()
    };
    let mut numbers: Vec<u64> = names.filter_map(|name| number_of(name.to_str()?)).collect();
    numbers.sort_unstable();
    numbers
}

fn numbered(folder: &Path, stem: &str, number: u64, ending: &str) -> PathBuf {
    folder.join(format!("{stem}-{number:04}{ending}"))
}

/// Such a name, with a number above all that are there.
pub(crate) fn next_in(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let number = numbers_in(folder, stem, ending)
        .last()
        .map_or(1, |last| last.saturating_add(1));
    numbered(folder, stem, number, ending)
}

fn write_next(folder: &Path, stem: &str, text: &str) -> Result<PathBuf> {
    fs::create_dir_all(folder).at(folder.display())?;
    let file = next_in(folder, stem, REPLAY);
    output::replace(&file, text.as_bytes()).at(file.display())?;
    Ok(file)
}

impl<G: Game> Runner<G> {
    /// Saves the run so far, and tells the player where.
    pub fn save_replay(&mut self) {
        let text = self.ctx.tape.text().unwrap_or_default();
        let mut message = if os::download("run.replay", text.as_bytes()) {
            "The run so far is downloaded as run.replay.".to_owned()
        } else {
            let folder = setup::data_folder(&self.app, &self.flags)
                .unwrap_or_default()
                .join("replays");
            match write_next(&folder, "run", &text) {
                Ok(file) => format!("The run so far is in {}", file.display()),
                Err(error) => format!("Could not save the run: {error}"),
            }
        };
        if let Some(flaw) = self.ctx.tape.flaw() {
            message += &format!("\nIt may play differently, since {flaw}.");
        }
        self.ctx.notify(message);
        self.show_messages();
    }

    /// Writes a replay that leads to a failure, and a note on it, if the run has a folder of saves.
    /// Gives the replay's file.
    pub fn keep_crash(&mut self, cause: &str) -> Option<PathBuf> {
        self.is_broken = true;
        self.ctx.tape.after_update(&mut self.ctx.input);
        if cfg!(target_arch = "wasm32") {
            return None;
        }
        let folder = setup::data_folder(&self.app, &self.flags)?.join("crashes");
        let written = self.write_crash(&folder, cause);
        match &written {
            Ok(file) => eprintln!("A replay of it is in {}", file.display()),
            Err(error) => eprintln!("Could not save a replay of it: {error}"),
        }
        written.ok()
    }

    fn write_crash(&self, folder: &Path, cause: &str) -> Result<PathBuf> {
        let file = write_next(folder, "crash", &self.ctx.tape.text().unwrap_or_default())?;
        let mut note = format!(
            "{} stopped at tick {}.\n\n{cause}\n\n{}\n",
            self.app.name(),
            self.ctx.tick,
            os::system()
        );
        if let Some(flaw) = self.ctx.tape.flaw() {
            note += &format!("The replay may lead elsewhere, since {flaw}.\n");
        }
        let note_file = file.with_extension("txt");
        output::replace(&note_file, note.as_bytes()).at(note_file.display())?;
        for &number in numbers_in(folder, "crash", REPLAY)
            .iter()
            .rev()
            .skip(CRASHES_KEPT)
        {
            let old = numbered(folder, "crash", number, REPLAY);
            // One that can't be removed does no harm.
            let _ = fs::remove_file(old.with_extension("txt"));
            let _ = fs::remove_file(old);
        }
        Ok(file)
    }
}
