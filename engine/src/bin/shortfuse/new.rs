//! `shortfuse new`.

use crate::{Outcome, head_start};
use include_dir::Dir;
use lexopt::{Arg, Parser};
use shortfuse::prelude::*;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Files that end in `.in` lose that, and have their blanks filled in. The suffix also keeps cargo
/// from taking the template for a package.
static TEMPLATE: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/template");

/// Names that would clash with a dependency, or with a folder that cargo or `ship` makes.
const RESERVED_NAMES: [&str; 10] = [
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
];

/// What goes in the template's blanks.
struct Blanks {
    package: String,
    title: String,
    engine: String,
}

impl Blanks {
    fn fill(&self, text: &str) -> String {
        text.replace("{{package}}", &self.package)
            .replace("{{title}}", &self.title)
            .replace("{{engine}}", &self.engine)
    }
}

/// Where `cargo install` notes that it got this tool from, as in `git+URL#COMMIT`.
fn installed_from() -> Option<String> {
    let tool = std::env::current_exe().ok()?;
    let cargo_root = tool.parent()?.parent()?;
    let bytes = fs::read(cargo_root.join(".crates2.json")).ok()?;
    let record: Value = serde_json::from_slice(&bytes).ok()?;
    // Each key is `NAME VERSION (SOURCE)`.
    let prefix = concat!("shortfuse ", env!("CARGO_PKG_VERSION"), " (");
    for key in record["installs"].as_object()?.keys() {
        if let Some(rest) = key.strip_prefix(prefix)
            && let Some(source) = rest.strip_suffix(')')
        {
            return Some(source.to_owned());
        }
    }
    None
}

/// The engine as a dependency in `Cargo.toml`, from wherever this tool came.
fn engine_dependency() -> String {
    // `json!` does the quoting: a JSON string is a TOML string too.
    let source = installed_from().unwrap_or_default();
    if let Some(git) = source.strip_prefix("git+")
        && let Some((address, commit)) = git.rsplit_once('#')
    {
        let url = match address.split_once('?') {
            Some((url, _branch_or_tag)) => url,
            None => address,
        };
        return format!("{{ git = {}, rev = {} }}", json!(url), json!(commit));
    }
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_from_checkout = source.is_empty() || source.starts_with("path+");
    if is_from_checkout && checkout.is_dir() {
        return format!("{{ path = {} }}", json!(checkout));
    }
    json!(env!("CARGO_PKG_VERSION")).to_string()
}

fn write_template(template: &Dir, folder: &Path, blanks: &Blanks) -> Result<()> {
    let here = folder.join(template.path());
    fs::create_dir_all(&here).at(here.display())?;
    for inner in template.dirs() {
        write_template(inner, folder, blanks)?;
    }
    for file in template.files() {
        let path = folder.join(file.path());
        let has_blanks = path.extension().is_some_and(|suffix| suffix == "in");
        if has_blanks && let Some(text) = file.contents_utf8() {
            fs::write(path.with_extension(""), blanks.fill(text)).at(path.display())?;
        } else {
            fs::write(&path, file.contents()).at(path.display())?;
        }
    }
    Ok(())
}

/// Whether there is something here to write over. A fresh repository counts as empty.
fn is_occupied(path: &Path) -> bool {
    match path.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| entry.file_name() != ".git"),
        Err(_) => path.is_file(),
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), letters.as_str()),
        None => String::new(),
    }
}

fn title(words: &[&str]) -> String {
    let words: Vec<String> = words.iter().map(|word| capitalised(word)).collect();
    words.join(" ")
}

/// A name that cargo accepts.
fn package_name(words: &[&str]) -> String {
    let mut name = words.join("-").to_lowercase();
    name.retain(|letter| letter.is_ascii());
    let starts_with_letter = name.starts_with(|letter: char| letter.is_ascii_alphabetic());
    if starts_with_letter && !RESERVED_NAMES.contains(&name.as_str()) {
        return name;
    }
    format!("game-{name}").trim_end_matches('-').to_owned()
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
    if is_occupied(&folder) {
        let cause = "it exists and isn't empty, so it is left as it is";
        return Err(Error::at(folder.display(), cause).into());
    }

    let absolute = std::path::absolute(&folder)?;
    let name = absolute.file_name().unwrap_or_default().to_string_lossy();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let blanks = Blanks {
        package: package_name(&words),
        title: title(&words),
        engine: engine_dependency(),
    };
    write_template(&TEMPLATE, &folder, &blanks)?;
    if let Some(earlier) = head_start::give(&absolute, &blanks.package) {
        println!("Copied what is built already from {}.", earlier.display());
    }

    println!(
        "Made {} in {}. In that folder:",
        blanks.title,
        folder.display()
    );
    println!("  shortfuse dev    plays it, and follows changes to its code");
    println!("  cargo test       plays its replay");
    println!("  shortfuse ship   builds it for players");
    Ok(())
}
