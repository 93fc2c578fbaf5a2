//! Gathers the licences of all that a game is built from.

use crate::project::{Project, items, text};
use serde_json::Value;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    path::Path,
};

/// The ids of the game's package and of everything that it needs to run.
fn linked(project: &Project) -> BTreeSet<&str> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![text(&project.package["id"])]);
    while let Some(id) = waiting.pop() {
        if found.insert(id) {
            let node = items(&project.metadata["resolve"]["nodes"]).filter(|node| node["id"] == id);
            let needed = node
                .flat_map(|node| items(&node["deps"]))
                .filter(|dependency| {
                    items(&dependency["dep_kinds"]).any(|kind| kind["kind"].is_null())
                });
            waiting.extend(needed.map(|dependency| text(&dependency["pkg"])));
        }
    }
    found
}

fn licence_texts(package: &Value) -> Vec<String> {
    let folder = Path::new(text(&package["manifest_path"])).with_file_name("");
    let is_licence = |file: &Path| {
        let name = file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_uppercase();
        [
            "LICENSE",
            "LICENCE",
            "COPYING",
            "COPYRIGHT",
            "NOTICE",
            "UNLICENSE",
        ]
        .iter()
        .any(|start| name.starts_with(start))
    };
    let files = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|file| is_licence(file));
    files
        .filter_map(|file| {
            Some(
                String::from_utf8_lossy(&std::fs::read(file).ok()?)
                    .replace('\r', "")
                    .trim()
                    .to_owned(),
            )
        })
        .collect()
}

/// A list of the crates, then each licence text once, with the crates that carry it.
pub fn gather(project: &Project) -> Result<String, std::fmt::Error> {
    let linked = linked(project);
    let mut all = String::from(
        "This program is built from these crates. Each one's source is at the address beside it.\n\n",
    );
    let mut carriers = BTreeMap::<_, Vec<_>>::new();
    for package in
        items(&project.metadata["packages"]).filter(|package| linked.contains(text(&package["id"])))
    {
        let [name, version, licence, source] =
            ["name", "version", "license", "repository"].map(|key| text(&package[key]));
        writeln!(
            all,
            "{}",
            format!("{name} {version}    {licence}    {source}").trim_end()
        )?;
        licence_texts(package)
            .into_iter()
            .for_each(|licence| carriers.entry(licence).or_default().push(name));
    }
    for (licence, names) in carriers {
        writeln!(
            all,
            "\n{}\n{}\n\n{licence}",
            "=".repeat(80),
            names.join(", ")
        )?;
    }
    Ok(all)
}
