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

const WEB: &str = "wasm32-unknown-unknown";
const LICENCES: &str = "LICENSES.txt";
/// Optimising across crates drops what the game never calls, but is too slow for every release build.
/// The shader compiler is large and runs only while loading, so it is built for size.
const DESKTOP_PROFILE: [&str; 5] = [
    "inherits='release'",
    "lto=true",
    "codegen-units=1",
    "strip=true",
    "package.naga.opt-level='s'",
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

/// Paths in a zip, with their contents.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn run(mut args: Parser) -> Outcome {
    let (mut is_web, mut package) = (false, None);
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Long("web") => is_web = true,
            Arg::Long("package") | Arg::Short('p') => package = Some(args.value()?.string()?),
            _ => return Err(arg.unexpected().into()),
        }
    }
    if is_web {
        return web(&Project::find(package.as_deref(), WEB)?);
    }
    let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    desktop(&Project::find(package.as_deref(), host.trim())?)
}

/// Puts the C runtime inside the game. A plain Windows PC doesn't have it.
fn link_c_runtime_statically(cargo: &mut Command, target: &str) {
    const FLAG: &str = "-Ctarget-feature=+crt-static";
    // Cargo ignores the flags in its configuration while this variable is set.
    match std::env::var("RUSTFLAGS") {
        Ok(flags) => cargo.env("RUSTFLAGS", format!("{flags} {FLAG}")),
        Err(_) => cargo.arg(format!("--config=target.{target}.rustflags=['{FLAG}']")),
    };
}

fn desktop(project: &Project) -> Outcome {
    let (system, suffix) = match &project.target {
        target if target.contains("-windows-") => ("windows", ".exe"),
        target if target.ends_with("-apple-darwin") => ("macos", ""),
        _ => (std::env::consts::OS, ""),
    };
    let mut cargo = project.cargo_build("ship", &DESKTOP_PROFILE);
    if project.target.ends_with("-msvc") {
        link_c_runtime_statically(&mut cargo, &project.target);
    }
    let built = project.build(&mut cargo)?;

    let dist = project.folder.join("dist");
    let name = format!("{}{suffix}", project.binary);
    let executable = dist.join(&name);
    fs::create_dir_all(&dist).at(dist.display())?;
    fs::copy(&built, &executable).at(executable.display())?;
    report(&executable)?;

    let mut files = match system {
        "macos" => mac_app::make(project, &built, &dist)?,
        _ => vec![(name, fs::read(built)?)],
    };
    files.push((LICENCES.to_owned(), licences::gather(project)?.into_bytes()));
    zip(
        &dist.join(format!("{}-{system}.zip", project.binary)),
        &files,
    )
}

/// Says which command installs what is missing, before the long build and not after it.
fn check_web_tools(project: &Project) -> Outcome {
    let libraries =
        output(Command::new("rustc").args(["--print", "target-libdir", "--target", WEB]))?;
    let version = project
        .version_of("wasm-bindgen")
        .ok_or("the game doesn't depend on shortfuse")?;
    let installed = output(Command::new("wasm-bindgen").arg("--version")).unwrap_or_default();
    let needs = [
        (
            Path::new(libraries.trim()).is_dir(),
            format!("\n  rustup target add {WEB}"),
        ),
        (
            installed.split_whitespace().nth(1) == Some(version),
            format!("\n  cargo install --locked wasm-bindgen-cli --version {version}"),
        ),
    ];
    let missing: String = needs
        .into_iter()
        .filter(|(is_there, _)| !is_there)
        .map(|(_, command)| command)
        .collect();
    if missing.is_empty() {
        Ok(())
    } else {
        Err(format!("a web build needs more than is installed. Run:{missing}").into())
    }
}

fn web(project: &Project) -> Outcome {
    check_web_tools(project)?;
    let built = project.build(
        project
            .cargo_build("web", &WEB_PROFILE)
            .args(["--target", WEB]),
    )?;
    let folder = project.folder.join("dist").join("web");
    let bind = [
        "--target",
        "web",
        "--no-typescript",
        "--remove-name-section",
        "--out-name",
        "game",
        "--out-dir",
    ];
    output(
        Command::new("wasm-bindgen")
            .args(bind)
            .arg(&folder)
            .arg(built),
    )?;

    let [script, wasm] =
        ["game.js", "game_bg.wasm"].map(|name| fs::read(folder.join(name)).at(name));
    let wasm = wasm?;
    // A crate's name has no sign that means anything in HTML.
    let page = include_str!("index.html")
        .replace("{{name}}", &project.binary)
        .replace("{{bytes}}", &wasm.len().to_string());
    let files = [
        ("index.html".to_owned(), page.into_bytes()),
        (LICENCES.to_owned(), licences::gather(project)?.into_bytes()),
        ("game.js".to_owned(), script?),
        ("game_bg.wasm".to_owned(), wasm),
    ];
    files[..2]
        .iter()
        .try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes).at(name))?;
    report(&folder.join("game_bg.wasm"))?;
    zip(
        &folder.with_file_name(format!("{}-web.zip", project.binary)),
        &files,
    )
}

fn zip(path: &Path, files: &[(String, Vec<u8>)]) -> Outcome {
    let mut zip = zip::ZipWriter::new(File::create(path).at(path.display())?);
    for (name, bytes) in files {
        let is_program = Path::new(name).extension().is_none();
        zip.start_file(
            name,
            zip::write::SimpleFileOptions::default().unix_permissions(if is_program {
                0o755
            } else {
                0o644
            }),
        )?;
        zip.write_all(bytes).at(path.display())?;
    }
    zip.finish().at(path.display())?;
    report(path)
}

fn report(file: &Path) -> Outcome {
    println!(
        "{}  {:.2} MB",
        file.display(),
        file.metadata()?.len() as f64 / 1e6
    );
    Ok(())
}
