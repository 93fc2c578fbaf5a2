//! Finds the shaders. `shaders` is a link to the workspace's folder, so that `cargo package`
//! takes them along; a checkout without links has a text file there instead.

use std::path::Path;

fn main() {
    let manifest = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets this");
    let linked = Path::new(&manifest).join("shaders");
    let folder = if linked.is_dir() {
        linked
    } else {
        Path::new(&manifest).join("../shaders")
    };
    println!("cargo::rustc-env=SHORTFUSE_SHADERS={}", folder.display());
    // A debug game builds the engine optimised and without debug assertions, so those don't tell.
    println!(
        "cargo::rustc-env=SHORTFUSE_PROFILE={}",
        std::env::var("PROFILE").expect("cargo sets this")
    );
    println!("cargo::rerun-if-changed=build.rs");
}
