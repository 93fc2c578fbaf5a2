//! What `ship` does on Windows and macOS, with stand-ins for their compilers and for `codesign`.

use crate::support::{Folder, assert_says, program, run};
use std::{os::unix::fs::PermissionsExt, process::Command};

/// Ships a game as on that system. The stand-ins leave their arguments in `calls`.
fn ship_on(host: &str, rustflags: Option<&str>) -> Folder {
    let folder = Folder::new();
    folder.write(
        "Cargo.toml",
        "[package]\nname = 'my_game'\nversion = '1.2.3'\nedition = '2024'\n[workspace]",
    );
    folder.write("src/main.rs", "fn main() {}");
    let built = folder.write("built", "the game");
    let cargo = format!(
        r#"[ $1 = build ] || PATH=${{PATH#*:}} exec cargo "$@"
        echo "$* $RUSTFLAGS" >> calls
        echo '{{"executable": "{built}"}}'"#
    );
    let codesign = r#"echo "$*" >> calls
        mkdir "$4/Contents/_CodeSignature" && echo sealed > "$4/Contents/_CodeSignature/CodeResources""#;
    for (name, script) in [
        ("cargo", &*cargo),
        ("rustc", &format!("echo {host}")),
        ("codesign", codesign),
    ] {
        let file = folder.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(file, std::fs::Permissions::from_mode(0o755)).unwrap();
    }

    let mut ship = program("shortfuse");
    ship.args(["ship", "--package", "my_game"])
        .current_dir(folder.path(""));
    ship.env(
        "PATH",
        format!("{}:{}", folder.path("bin"), std::env::var("PATH").unwrap()),
    );
    ship.env_remove("RUSTFLAGS");
    if let Some(flags) = rustflags {
        ship.env("RUSTFLAGS", flags);
    }
    let (status, _, err) = run(&mut ship);
    assert_eq!(status, Some(0), "{err}");
    folder
}

#[test]
fn a_windows_game_carries_its_c_runtime_whatever_flags_are_set() {
    let plain = ship_on("x86_64-pc-windows-msvc", None);
    let setting =
        "--config=target.x86_64-pc-windows-msvc.rustflags=['-Ctarget-feature=+crt-static']";
    assert_says(&plain.read("calls"), &[setting]);
    assert_eq!(plain.read("dist/my_game.exe"), "the game");

    let flagged = ship_on("x86_64-pc-windows-msvc", Some("-Dwarnings"));
    assert_says(
        &flagged.read("calls"),
        &["-Dwarnings -Ctarget-feature=+crt-static"],
    );
}

#[test]
fn a_mac_game_is_a_signed_app_with_a_note_on_how_to_open_it() {
    let folder = ship_on("aarch64-apple-darwin", None);
    assert_says(
        &folder.read("calls"),
        &["--force --sign - ", "dist/my_game.app"],
    );
    let zip = folder.path("dist/my_game-macos.zip");
    let (status, ..) = run(Command::new("unzip").args([&zip, "-d", &folder.path("got")]));
    assert_eq!(status, Some(0));

    let program = std::fs::metadata(folder.path("got/my_game.app/Contents/MacOS/my_game")).unwrap();
    assert_eq!(program.len(), 8);
    assert_eq!(program.permissions().mode() & 0o111, 0o111);
    assert_eq!(
        folder.read("got/my_game.app/Contents/_CodeSignature/CodeResources"),
        "sealed\n"
    );
    assert_says(
        &folder.read("got/my_game.app/Contents/Info.plist"),
        &[
            "CFBundleExecutable</key><string>my_game<",
            "game.shortfuse.my-game",
            "1.2.3",
        ],
    );
    assert_says(&folder.read("got/How to open.txt"), &["Open Anyway"]);
}
