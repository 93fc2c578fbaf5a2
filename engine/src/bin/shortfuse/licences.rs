//! Gathers the licences of all that a game is built from.

use crate::project::{Project, items, text};
use serde_json::Value;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    path::Path,
};

/// How the names of licence files start, in capitals.
const LICENCE_PREFIXES: [&str; 6] = [
    "LICENSE",
    "LICENCE",
    "COPYING",
    "COPYRIGHT",
    "NOTICE",
    "UNLICENSE",
];

/// The ids of the game's package and of everything that it needs to run.
fn linked_packages(project: &Project) -> BTreeSet<&str> {
    let nodes = &project.metadata["resolve"]["nodes"];
    let mut found = BTreeSet::new();
    let mut waiting = vec![text(&project.package["id"])];
    while let Some(id) = waiting.pop() {
        let is_new = found.insert(id);
        if is_new && let Some(node) = items(nodes).find(|node| node["id"] == id) {
            for dependency in items(&node["deps"]) {
                // The kinds with a name are `dev` and `build`, which players don't get.
                let is_linked = items(&dependency["dep_kinds"]).any(|kind| kind["kind"].is_null());
                if is_linked {
                    waiting.push(text(&dependency["pkg"]));
                }
            }
        }
    }
    found
}

fn licence_texts(package: &Value) -> Vec<String> {
    let folder = Path::new(text(&package["manifest_path"])).with_file_name("");
    let Ok(entries) = folder.read_dir() else {
        return Vec::new();
    };
    let mut texts = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_licence = LICENCE_PREFIXES.iter().any(|start| name.starts_with(start));
        if is_licence && let Ok(bytes) = std::fs::read(entry.path()) {
            let text = String::from_utf8_lossy(&bytes).replace('\r', "");
            texts.push(text.trim().to_owned());
        }
    }
    texts
}

/// A list of the crates, then each licence text once, with the crates that carry it.
pub fn gather(project: &Project) -> Result<String, std::fmt::Error> {
    let linked = linked_packages(project);
    let mut document = String::from(
        "This program is built from these crates. Each one's source is at the address beside it.\n\n",
    );
    // By their words, since many differ only in how they are wrapped.
    let mut crates_by_text: BTreeMap<String, (String, Vec<&str>)> = BTreeMap::new();
    for package in items(&project.metadata["packages"]) {
        if !linked.contains(text(&package["id"])) {
            continue;
        }
        let name = text(&package["name"]);
        let version = text(&package["version"]);
        let licence = text(&package["license"]);
        let source = text(&package["repository"]);
        let line = format!("{name} {version}    {licence}    {source}");
        writeln!(document, "{}", line.trim_end())?;
        for licence_text in licence_texts(package) {
            let words: Vec<_> = licence_text.split_whitespace().collect();
            let words = words.join(" ");
            let (_, names) = crates_by_text
                .entry(words)
                .or_insert((licence_text, Vec::new()));
            names.push(name);
        }
    }
    let rule = "=".repeat(80);
    for (licence_text, names) in crates_by_text.into_values() {
        let names = names.join(", ");
        writeln!(document, "\n{rule}\n{names}\n\n{licence_text}")?;
    }
    Ok(document)
}
