//! Each folder of source uses only those that lie below it.

use crate::support::repo;
use std::path::{Path, PathBuf};

/// Lowest first.
const ENGINE: [&str; 12] = [
    "base", "os", "input", "draw", "audio", "world", "content", "ui", "gpu", "app", "debug", "host",
];

/// Each library, and the one folder that names it.
const LIBRARIES: [(&str, &str); 6] = [
    ("wgpu", "gpu"),
    ("winit", "host"),
    ("gilrs", "host"),
    ("kira", "audio"),
    ("rapier2d", "world"),
    ("tiled", "content"),
];

/// Each part of the game, and the others that it may use.
const GAME: [(&str, &[&str]); 6] = [
    ("common", &[]),
    ("bomb", &["common"]),
    ("drill", &["common"]),
    ("front", &["common", "bomb", "drill"]),
    ("shell", &["common", "bomb", "drill", "front"]),
    ("route_bot", &["common", "bomb", "shell"]),
];

/// The Rust files of a module, which is a folder or a single file.
fn files_of(module: &Path) -> Vec<PathBuf> {
    let Ok(entries) = module.read_dir() else {
        return vec![module.with_extension("rs")];
    };
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.unwrap().path();
        if path.is_dir() || path.extension().is_some_and(|extension| extension == "rs") {
            files.extend(files_of(&path));
        }
    }
    files
}

/// A file without its comments, whose links may point anywhere.
fn code_of(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    let lines: Vec<_> = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    lines.join("\n")
}

fn first_word(text: &str) -> &str {
    text.trim_start()
        .split(|sign: char| !sign.is_alphanumeric() && sign != '_')
        .next()
        .unwrap()
}

/// The first name of each path that starts with this, such as `a` and `c` of `crate::{a::b, c}`.
fn names_after<'c>(start: &str, code: &'c str) -> Vec<&'c str> {
    let mut names = Vec::new();
    for (index, _) in code.match_indices(start) {
        // In a macro, it leads from the user's crate to the public names.
        if code[..index].ends_with('$') {
            continue;
        }
        let path = &code[index + start.len()..];
        if !path.starts_with('{') {
            names.push(first_word(path));
            continue;
        }
        let mut depth = 0;
        for (index, sign) in path.char_indices() {
            match sign {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(sign, '{' | ',') {
                names.push(first_word(&path[index + 1..]));
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn assert_uses_only(source: &str, module: &str, allowed: &[&str]) {
    let source = PathBuf::from(repo(source));
    for file in files_of(&source.join(module)) {
        let code = code_of(&file);
        let mut depth = file.strip_prefix(&source).unwrap().components().count();
        if file.ends_with("mod.rs") {
            depth -= 1;
        }
        let outside_tests = code.split("#[cfg(test)]").next().unwrap();
        let mut used = names_after("crate::", &code);
        used.extend(names_after(&"super::".repeat(depth), outside_tests));
        for name in used {
            assert!(
                name == module || allowed.contains(&name),
                "{} uses `{name}`",
                file.display()
            );
        }
    }
}

fn assert_has_only(source: &str, modules: &[&str], others: &[&str]) {
    for entry in Path::new(&repo(source)).read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            modules.contains(&name) || others.contains(&name),
            "{} is in no layer",
            path.display()
        );
    }
}

#[test]
fn paths_are_found_in_any_form() {
    let code = "use crate::{a::{x, y},\n b, c::z,\n}; f(crate::d::e); $crate::Public";
    assert_eq!(names_after("crate::", code), ["a", "b", "c", "d"]);
}

#[test]
fn each_layer_of_the_engine_uses_only_those_below_it() {
    assert_has_only("engine/src", &ENGINE, &["lib", "bin"]);
    for (height, layer) in ENGINE.into_iter().enumerate() {
        assert_uses_only("engine/src", layer, &ENGINE[..height]);
    }
}

#[test]
fn each_library_is_named_in_one_folder() {
    for (library, owner) in LIBRARIES {
        let names_it = |layer: &&str| {
            let files = files_of(&Path::new(&repo("engine/src")).join(layer));
            files
                .iter()
                .any(|file| code_of(file).contains(&format!("{library}::")))
        };
        let users: Vec<_> = ENGINE.into_iter().filter(names_it).collect();
        assert_eq!(users, [owner], "{library}");
    }
}

#[test]
fn the_parts_of_the_game_form_no_circle() {
    assert_has_only("game/src", &GAME.map(|(part, _)| part), &["lib", "main"]);
    for (part, allowed) in GAME {
        assert_uses_only("game/src", part, allowed);
    }
}
