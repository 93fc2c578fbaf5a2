//! Wraps an executable in a macOS `.app`. A bare one would open in a terminal.

use crate::{
    Outcome,
    project::{Project, output, text},
    ship::ZipEntry,
};
use shortfuse::At;
use std::{fs, path::Path, process::Command};

const HOW_TO_OPEN: &str = "\
Apple has not checked this game, so macOS refuses to open it the first time.

1. Double-click the game, and close the warning.
2. Open System Settings, then Privacy & Security, and scroll to the bottom.
3. Click Open Anyway.

From then on it opens like any other app.
";

/// A crate's name and version have no sign that means anything in XML.
fn property_list(name: &str, version: &str) -> String {
    let identifier = name.replace('_', "-");
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>CFBundleExecutable</key><string>{name}</string>
  <key>CFBundleIdentifier</key><string>game.shortfuse.{identifier}</string>
  <key>CFBundleName</key><string>{name}</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>CFBundleShortVersionString</key><string>{version}</string>
  <key>LSApplicationCategoryType</key><string>public.app-category.games</string>
  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
"#
    )
}

/// Writes `NAME.app` in `dist`, and gives the files that players need.
pub fn make(project: &Project, executable: &Path, dist: &Path) -> Outcome<Vec<ZipEntry>> {
    let name = &project.binary;
    let app = format!("{name}.app");
    let program = format!("{app}/Contents/MacOS/{name}");
    let properties = format!("{app}/Contents/Info.plist");
    let seal = format!("{app}/Contents/_CodeSignature/CodeResources");

    fs::create_dir_all(dist.join(&program).with_file_name("")).at(&app)?;
    fs::copy(executable, dist.join(&program)).at(&program)?;
    let version = text(&project.package["version"]);
    fs::write(dist.join(&properties), property_list(name, version)).at(&properties)?;
    // With no signature at all, macOS calls a downloaded app damaged and offers no way to open it.
    let mut codesign = Command::new("codesign");
    codesign.args(["--force", "--sign", "-"]);
    codesign.arg(dist.join(&app));
    output(&mut codesign)?;

    Ok(vec![
        ZipEntry::new("How to open.txt", HOW_TO_OPEN),
        ZipEntry::read(dist, &program)?,
        ZipEntry::read(dist, &properties)?,
        ZipEntry::read(dist, &seal)?,
    ])
}
