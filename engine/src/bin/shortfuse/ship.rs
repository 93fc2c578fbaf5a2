//! `shortfuse ship`: a game as players get it.

use crate::{
    Outcome, licences, mac_app,
    project::{Project, output},
};
use lexopt::{Arg, Parser, ValueExt};
use shortfuse::At;
use std::{
    fs::{self, File},
    io::Write,
    path::Path,
    process::Command,
};
use zip::{ZipWriter, write::SimpleFileOptions};

const WEB: &str = "wasm32-unknown-unknown";
const LICENCES: &str = "LICENSES.txt";
/// Optimising across crates drops what the game never calls, but is too slow for every release build.
const DESKTOP_PROFILE: [&str; 4] = [
    "inherits='release'",
    "lto=true",
    "codegen-units=1",
    "strip=true",
];
/// These are large and take no part in a frame's cost, so the desktop builds them for size.
const COLD_CRATES: &[&str] = &[
    "arboard",
    "calloop",
    "codespan-reporting",
    "gilrs",
    "gilrs-core",
    "khronos-egl",
    "moxcms",
    "native-dialog",
    "regex-lite",
    "sctk-adwaita",
    "serde_path_to_error",
    "signal-hook-registry",
    "smithay-client-toolkit",
    "symphonia-metadata",
    "tiny-skia",
    "tiny-skia-path",
    "toml",
    "toml_parser",
    "wayland-backend",
    "wayland-client",
    "wayland-cursor",
    "wayland-protocols",
    "winit",
    "x11-dl",
    "x11rb",
    "x11rb-protocol",
    "xcursor",
];
/// These load files or are called a few times a frame. They are built for size, but not at any cost.
const COOL_CRATES: &[&str] = &[
    "alsa",
    "aseprite-io",
    "ash",
    "color_quant",
    "gif",
    "glow",
    "image",
    "naga",
    "naga-types",
    "quick-xml",
    "ruzstd",
    "symphonia-common",
    "symphonia-core",
    "symphonia-format-ogg",
    "symphonia-format-riff",
    "tiled",
    "weezl",
    "wgpu-core",
    "wgpu-types",
    "zune-jpeg",
];
/// Downloads must be small, so the web has a profile of its own. Only hot code is built for speed.
const WEB_PROFILE: [&str; 8] = [
    "inherits='release'",
    "opt-level='z'",
    "package.shortfuse.opt-level='s'",
    "package.glam.opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip='debuginfo'",
];

/// A file that players get.
pub struct ZipEntry {
    /// Its path in the zip.
    name: String,
    bytes: Vec<u8>,
}

impl ZipEntry {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.to_owned(),
            bytes: bytes.into(),
        }
    }

    pub fn read(folder: &Path, name: &str) -> Outcome<Self> {
        let bytes = fs::read(folder.join(name)).at(name)?;
        Ok(Self::new(name, bytes))
    }
}

pub fn run(mut args: Parser) -> Outcome {
    let mut is_web = false;
    let mut package = None;
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Long("web") => is_web = true,
            Arg::Long("package") | Arg::Short('p') => package = Some(args.value()?.string()?),
            _ => return Err(arg.unexpected().into()),
        }
    }
    if is_web {
        return ship_web(&Project::find(package.as_deref(), WEB)?);
    }
    ship_desktop(&Project::find(
        package.as_deref(),
        &crate::project::host()?,
    )?)
}

/// Puts the C runtime inside the game. A plain Windows PC doesn't have it.
fn link_c_runtime_statically(cargo: &mut Command, target: &str) {
    const FLAG: &str = "-Ctarget-feature=+crt-static";
    // Cargo ignores the flags in its configuration while this variable is set.
    if let Ok(flags) = std::env::var("RUSTFLAGS") {
        cargo.env("RUSTFLAGS", format!("{flags} {FLAG}"));
    } else {
        cargo.arg(format!("--config=target.{target}.rustflags=['{FLAG}']"));
    }
}

/// The operating system of a target, as the zip's name has it.
fn system_name(target: &str) -> &'static str {
    if target.contains("-windows-") {
        "windows"
    } else if target.ends_with("-apple-darwin") {
        "macos"
    } else {
        std::env::consts::OS
    }
}

fn ship_desktop(project: &Project) -> Outcome {
    let mut cargo = project.cargo_build("ship", &DESKTOP_PROFILE);
    for (crates, level) in [(COLD_CRATES, 'z'), (COOL_CRATES, 's')] {
        // Cargo warns of a crate that the game doesn't have.
        for name in crates
            .iter()
            .filter(|name| project.version_of(name).is_some())
        {
            cargo.arg(format!(
                "--config=profile.ship.package.{name}.opt-level='{level}'"
            ));
        }
    }
    if project.target.ends_with("-msvc") {
        link_c_runtime_statically(&mut cargo, &project.target);
    }
    let built = project.build(&mut cargo)?;

    let dist = project.folder.join("dist");
    let system = system_name(&project.target);
    let suffix = if system == "windows" { ".exe" } else { "" };
    let name = format!("{}{suffix}", project.binary);
    let executable = dist.join(&name);
    fs::create_dir_all(&dist).at(dist.display())?;
    fs::copy(&built, &executable).at(executable.display())?;
    print_size(&executable)?;

    let mut files = match system {
        "macos" => mac_app::make(project, &built, &dist)?,
        _ => vec![ZipEntry::new(&name, fs::read(built)?)],
    };
    files.push(ZipEntry::new(LICENCES, licences::gather(project)?));
    let zip_name = format!("{}-{system}.zip", project.binary);
    write_zip(&dist.join(zip_name), &files)
}

/// Says which command installs what is missing, before the long build and not after it.
fn check_web_tools(project: &Project) -> Outcome {
    let libraries =
        output(Command::new("rustc").args(["--print", "target-libdir", "--target", WEB]))?;
    let version = project
        .version_of("wasm-bindgen")
        .ok_or("the game doesn't depend on shortfuse")?;
    let installed = output(Command::new("wasm-bindgen").arg("--version")).unwrap_or_default();

    let mut missing = String::new();
    if !Path::new(libraries.trim()).is_dir() {
        missing += &format!("\n  rustup target add {WEB}");
    }
    // It prints `wasm-bindgen VERSION`.
    if installed.split_whitespace().nth(1) != Some(version) {
        missing += &format!("\n  cargo install --locked wasm-bindgen-cli --version {version}");
    }
    if missing.is_empty() {
        Ok(())
    } else {
        Err(format!("a web build needs more than is installed. Run:{missing}").into())
    }
}

fn ship_web(project: &Project) -> Outcome {
    check_web_tools(project)?;
    let mut cargo = project.cargo_build("web", &WEB_PROFILE);
    cargo.args(["--target", WEB]);
    let built = project.build(&mut cargo)?;

    let dist = project.folder.join("dist");
    let folder = dist.join("web");
    let mut bindgen = Command::new("wasm-bindgen");
    bindgen.args(["--target", "web"]);
    bindgen.args(["--no-typescript", "--remove-name-section"]);
    bindgen.args(["--out-name", "game"]);
    bindgen.arg("--out-dir").arg(&folder).arg(built);
    output(&mut bindgen)?;
    let wasm = ZipEntry::read(&folder, "game_bg.wasm")?;
    let script = ZipEntry::read(&folder, "game.js")?;

    // A crate's name has no sign that means anything in HTML.
    let html = include_str!("index.html")
        .replace("{{name}}", &project.binary)
        .replace("{{bytes}}", &wasm.bytes.len().to_string());
    let page = ZipEntry::new("index.html", html);
    let licences = ZipEntry::new(LICENCES, licences::gather(project)?);
    for file in [&page, &licences] {
        fs::write(folder.join(&file.name), &file.bytes).at(&file.name)?;
    }
    print_size(&folder.join(&wasm.name))?;

    let zip_name = format!("{}-web.zip", project.binary);
    write_zip(&dist.join(zip_name), &[page, licences, script, wasm])
}

fn write_zip(path: &Path, files: &[ZipEntry]) -> Outcome {
    let mut zip = ZipWriter::new(File::create(path).at(path.display())?);
    for file in files {
        let is_program = Path::new(&file.name).extension().is_none();
        let permissions = if is_program { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(permissions);
        zip.start_file(&file.name, options)?;
        zip.write_all(&file.bytes).at(path.display())?;
    }
    zip.finish().at(path.display())?;
    print_size(path)
}

fn print_size(file: &Path) -> Outcome {
    let megabytes = file.metadata()?.len() as f64 / 1e6;
    println!("{}  {megabytes:.2} MB", file.display());
    Ok(())
}
