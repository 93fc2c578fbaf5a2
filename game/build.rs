//! Finds the assets and shaders. Each is a link to the workspace's folder, so that `cargo package`
//! takes it along; a checkout without links has a text file there instead.

use std::path::PathBuf;

fn main() {
    let manifest = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets this"));
    for (variable, name) in [("GAME_ASSETS", "assets"), ("GAME_SHADERS", "shaders")] {
        let folder = if manifest.join(name).is_dir() {
            manifest.join(name)
        } else {
            manifest.join("..").join(name)
        };
        println!("cargo::rustc-env={variable}={}", folder.display());
        // A new file must be embedded too.
        println!("cargo::rerun-if-changed={}", folder.display());
    }
}
