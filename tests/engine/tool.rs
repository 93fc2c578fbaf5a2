//! The command lines. `scripts/check-shipping` goes on to build and ship what `new` makes.

use crate::support::{Folder, assert_says, maps::*, program, repo, run, scene::*};

#[test]
fn map_writes_any_rectangle_on_a_transparent_background() {
    let folder = Folder::new();
    write_tiles(&folder, "tiles.png");
    let body = TILESET.to_owned() + &csv_layer("", "parallaxx=\"0.3\"", "1,2,99,4");
    let map = folder.write("a.tmx", tmx("backgroundcolor=\"#ffffff\"", &body));
    let picture = |view: &[&str]| {
        let (status, _, err) = run(program("shortfuse")
            .args(["map", &map, "--png", &folder.path("a.png")])
            .args(view));
        assert_eq!(status, Some(0), "{err}");
        assert!(err.contains("(0, 1)"), "{err}");
        image::open(folder.path("a.png")).unwrap().into_rgba8()
    };
    assert_eq!(picture(&[]).dimensions(), (16, 16));
    // Wider than a texture can be, with the map across the join.
    let wide = picture(&["--view=-2044,-2,2100,40"]);
    assert_eq!(count(&wide, RED), 64);
    assert_eq!(count(&wide, GREEN), 64);
    assert_eq!(count(&wide, shortfuse::Color::CLEAR), 2100 * 40 - 192);
    assert_pixel(&wide, 2051, 2, RED);
}

#[test]
fn a_bad_file_on_the_command_line_is_one_message_and_status_1() {
    let folder = Folder::new();
    let bad = folder.write("bad.tmx", "<map>\n<layer>");
    let out = folder.path("a.png");
    let runs = [
        ("shortfuse", ["map", &bad, "--png", &out]),
        (
            "bomb-massacre",
            ["--headless", "--ticks=1", "--level", &bad],
        ),
        (
            "bomb-massacre",
            ["--headless", "--ticks=1", "--replay", &bad],
        ),
    ];
    for (name, args) in runs {
        let (status, _, err) = run(program(name).args(args));
        assert_eq!(status, Some(1), "{err}");
        assert_eq!(err.lines().count(), 1, "{err}");
        assert!(err.contains("bad.tmx:"), "{err}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_and_no_adapter_are_one_line_on_what_to_do() {
    let (status, _, err) = run(program("bomb-massacre")
        .args(["--data-dir", &Folder::new().path("")])
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY"));
    assert_eq!(status, Some(1), "{err}");
    assert_eq!(err.lines().count(), 1, "{err}");
    assert!(err.contains("install xvfb"), "{err}");
    let folder = Folder::new();
    let without_vulkan = |backends: Option<&str>| {
        let mut game = program("bomb-massacre");
        game.args(["--headless", "--ticks", "1", "--profile", &folder.path("")])
            .env("VK_ICD_FILENAMES", "/none")
            .env("VK_DRIVER_FILES", "/none")
            .env("EGL_PLATFORM", "surfaceless");
        if let Some(backends) = backends {
            game.env("WGPU_BACKEND", backends);
        }
        run(&mut game)
    };
    let (status, _, err) = without_vulkan(Some("vulkan"));
    assert_eq!(status, Some(1), "{err}");
    assert_eq!(err.lines().count(), 1, "{err}");
    assert!(err.contains("mesa-vulkan-drivers"), "{err}");
    let (status, ..) = without_vulkan(None);
    assert_eq!(status, Some(0));
    assert_eq!(folder.json("summary.json")["backend"], "gl");
}

/// With a cache of its own, so that it knows none of the developer's games.
fn new_game(folder: &Folder, name: &str) -> (Option<i32>, String, String) {
    let mut tool = program("shortfuse");
    tool.args(["new", &folder.path(name)])
        .env_remove("CARGO_TARGET_DIR");
    for variable in ["XDG_CACHE_HOME", "LOCALAPPDATA"] {
        tool.env(variable, folder.path("cache"));
    }
    run(&mut tool)
}

#[test]
fn a_second_game_builds_only_its_own_code_even_under_the_same_name() {
    let folder = Folder::new();
    // It stands in for the engine, which takes minutes.
    folder.write(
        "engine/Cargo.toml",
        "[package]\nname = 'shortfuse'\nedition = '2024'",
    );
    folder.write("engine/build.rs", "fn main() {}");
    folder.write("engine/src/lib.rs", "");
    let build = |name: &str| {
        let manifest = "[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nshortfuse.path = '../../engine'\n[workspace]";
        folder.write(&format!("{name}/game/Cargo.toml"), manifest);
        folder.write(&format!("{name}/game/build.rs"), "fn main() {}");
        folder.write(
            &format!("{name}/game/src/main.rs"),
            format!("fn main() {{ print!({name:?}) }}"),
        );
        let mut cargo = std::process::Command::new(env!("CARGO"));
        cargo
            .args(["run", "--offline"])
            .env_remove("CARGO_TARGET_DIR");
        let (_, out, messages) = run(cargo.current_dir(folder.path(&format!("{name}/game"))));
        assert_eq!(out, name, "{messages}");
        messages.contains("Compiling shortfuse")
    };
    new_game(&folder, "first/game");
    assert!(build("first"));
    new_game(&folder, "never-built/game");
    assert_says(&new_game(&folder, "second/game").1, &["Copied", "first"]);
    assert!(!build("second"));
}

#[test]
fn new_makes_a_game_and_never_writes_over_one() {
    let folder = Folder::new();
    let new = || new_game(&folder, "My 1st Game");
    let (status, ..) = new();
    assert_eq!(status, Some(0));
    assert_says(
        &folder.read("My 1st Game/Cargo.toml"),
        &[
            "name = \"my-1st-game\"",
            &format!("path = {}", shortfuse::json!(repo("engine"))),
        ],
    );
    let code = ["src/main.rs", "src/level.rs", "build.rs"]
        .map(|file| folder.read(&format!("My 1st Game/{file}")))
        .concat();
    assert!(code.contains("App::new(\"My 1st Game\")"));
    folder.write("My 1st Game/src/main.rs", "mine");
    let (status, ..) = new();
    assert_eq!(status, Some(1));
    assert_eq!(folder.read("My 1st Game/src/main.rs"), "mine");
}
