//! `shortfuse new`.

use crate::Outcome;
use include_dir::{Dir, DirEntry};
use lexopt::{Arg, Parser};
use shortfuse::prelude::*;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Files that end in `.in` lose that, and have their blanks filled in. The suffix also keeps cargo
/// from taking the template for a package.
static TEMPLATE: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/template");

/// Where `cargo install` notes that it got this tool from, as in `git+URL#COMMIT`.
fn installed_from() -> Option<String> {
    let tool = std::env::current_exe().ok()?;
    let record: Value =
        serde_json::from_slice(&fs::read(tool.parent()?.parent()?.join(".crates2.json")).ok()?)
            .ok()?;
    let prefix = concat!("shortfuse ", env!("CARGO_PKG_VERSION"), " (");
    record["installs"]
        .as_object()?
        .keys()
        .find_map(|key| Some(key.strip_prefix(prefix)?.strip_suffix(')')?.to_owned()))
}

/// The engine as a line of `Cargo.toml`, from wherever this tool came.
fn dependency() -> String {
    let (source, built_in) = (
        installed_from().unwrap_or_default(),
        Path::new(env!("CARGO_MANIFEST_DIR")),
    );
    // A JSON string is a TOML string too.
    if let Some((url, commit)) = source
        .strip_prefix("git+")
        .and_then(|git| git.rsplit_once('#'))
    {
        format!(
            "{{ git = {}, rev = {} }}",
            json!(url.split('?').next()),
            json!(commit)
        )
    } else if (source.is_empty() || source.starts_with("path+")) && built_in.is_dir() {
        format!("{{ path = {} }}", json!(built_in))
    } else {
        json!(env!("CARGO_PKG_VERSION")).to_string()
    }
}

fn write(from: &Dir, folder: &Path, blanks: &[(&str, &str)]) -> Result<()> {
    let here = folder.join(from.path());
    fs::create_dir_all(&here).at(here.display())?;
    from.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => write(inner, folder, blanks),
        DirEntry::File(file) => {
            let path = folder.join(file.path());
            let written = match file
                .contents_utf8()
                .filter(|_| path.extension().is_some_and(|suffix| suffix == "in"))
            {
                Some(text) => fs::write(
                    path.with_extension(""),
                    blanks.iter().fold(text.to_owned(), |text, (blank, value)| {
                        text.replace(blank, value)
                    }),
                ),
                None => fs::write(&path, file.contents()),
            };
            written.at(path.display())
        }
    })
}

pub fn run(mut args: Parser) -> Outcome {
    let mut folder = None;
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Value(value) if folder.is_none() => folder = Some(PathBuf::from(value)),
            _ => return Err(arg.unexpected().into()),
        }
    }
    let folder = folder.ok_or("new needs a folder, as in `shortfuse new my-game`")?;
    if folder.is_file()
        || folder.read_dir().is_ok_and(|mut entries| {
            entries.any(|entry| entry.is_ok_and(|entry| entry.file_name() != ".git"))
        })
    {
        return Err(Error::at(
            folder.display(),
            "it exists and isn't empty, so it is left as it is",
        )
        .into());
    }
    let name = std::path::absolute(&folder)?
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let words: Vec<_> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let capitalised = |word: &&str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    let title = words.iter().map(capitalised).collect::<Vec<_>>().join(" ");
    let mut package = words
        .join("-")
        .to_lowercase()
        .replace(|letter: char| !letter.is_ascii(), "");
    let is_reserved = [
        "shortfuse",
        "serde",
        "test",
        "build",
        "deps",
        "examples",
        "incremental",
        "std",
        "core",
        "web",
    ]
    .contains(&package.as_str());
    if is_reserved || !package.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        package = format!("game-{package}").trim_end_matches('-').to_owned();
    }
    write(
        &TEMPLATE,
        &folder,
        &[
            ("{{package}}", &package),
            ("{{title}}", &title),
            ("{{engine}}", &dependency()),
        ],
    )?;
    println!(
        "Made {title} in {}. In that folder:\n  cargo run        plays it\n  cargo test       plays its replay\n  shortfuse ship   builds it for players",
        folder.display()
    );
    Ok(())
}
