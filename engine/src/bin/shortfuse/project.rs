//! Asks cargo about the game in this folder, and has it build that.

use crate::Outcome;
use serde_json::Value;
use std::{
    path::PathBuf,
    process::{Command, Stdio},
};

/// A program's output. Its messages go to the terminal.
pub fn output(command: &mut Command) -> Outcome<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("running {program}: {error}"))?;
    if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err(format!("{program} failed").into())
    }
}

/// The items of a JSON array. Any other value has none.
pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A JSON string. Any other value is empty.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub struct Project {
    /// From `cargo metadata`.
    pub metadata: Value,
    /// The game's entry in that.
    pub package: Value,
    pub binary: String,
    /// The folder of the nearest `Cargo.toml`.
    pub folder: PathBuf,
    /// The system that it is built for, as rustc names it.
    pub target: String,
}

fn binaries(package: &Value) -> impl Iterator<Item = &str> {
    items(&package["targets"])
        .filter(|target| target["kind"][0] == "bin")
        .map(|target| text(&target["name"]))
}

/// The one package that makes a program and has this name or, with no name, uses the engine.
fn find_game<'a>(metadata: &'a Value, name: Option<&str>) -> Outcome<&'a Value> {
    let mut games = Vec::new();
    for package in items(&metadata["packages"]) {
        let is_here = items(&metadata["workspace_default_members"]).any(|id| *id == package["id"]);
        let uses_engine =
            items(&package["dependencies"]).any(|dependency| dependency["name"] == "shortfuse");
        let is_wanted = match name {
            Some(name) => package["name"] == name,
            None => is_here && uses_engine,
        };
        if is_wanted && binaries(package).next().is_some() {
            games.push(package);
        }
    }
    let [game] = games[..] else {
        let advice = "run it in a game's folder, or pick one with --package";
        return Err(format!("found {} games here; {advice}", games.len()).into());
    };
    Ok(game)
}

/// The target that this machine is.
pub fn host() -> Outcome<String> {
    Ok(
        output(Command::new("rustc").args(["--print", "host-tuple"]))?
            .trim()
            .to_owned(),
    )
}

impl Project {
    pub fn find(package_name: Option<&str>, target: &str) -> Outcome<Self> {
        let mut locate = Command::new("cargo");
        locate.args(["locate-project", "--message-format", "plain"]);
        let manifest = PathBuf::from(output(&mut locate)?.trim_end());

        let mut describe = Command::new("cargo");
        describe.args(["metadata", "--format-version", "1"]);
        describe.args(["--filter-platform", target]);
        let metadata: Value = serde_json::from_str(&output(&mut describe)?)?;

        let package = find_game(&metadata, package_name)?;
        let binary = match package["default_run"].as_str() {
            Some(binary) => binary,
            None => binaries(package).next().unwrap_or_default(),
        };
        Ok(Self {
            package: package.clone(),
            binary: binary.to_owned(),
            folder: manifest.with_file_name(""),
            target: target.to_owned(),
            metadata,
        })
    }

    /// The command that builds the game under a cargo profile.
    pub fn cargo_command(&self, message_format: &str, profile: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--message-format", message_format]);
        cargo.args(["--package", text(&self.package["id"])]);
        cargo.args(["--bin", &self.binary]);
        cargo.args(["--profile", profile]);
        cargo
    }

    pub fn target_folder(&self) -> PathBuf {
        text(&self.metadata["target_directory"]).into()
    }

    /// The folders of the game's workspace, and of the crates that it takes by their path.
    pub fn local_folders(&self) -> Vec<PathBuf> {
        let packages = self.metadata["packages"].as_array().into_iter().flatten();
        let local = packages.filter(|package| package["source"].is_null());
        let mut folders: Vec<_> = local
            .map(|package| PathBuf::from(text(&package["manifest_path"])).with_file_name(""))
            .collect();
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        folders
    }

    /// The command that builds the game under a cargo profile made of these settings.
    pub fn cargo_build(&self, profile: &str, settings: &[&str]) -> Command {
        let mut cargo = self.cargo_command("json-render-diagnostics", profile);
        for setting in settings {
            cargo.arg(format!("--config=profile.{profile}.{setting}"));
        }
        cargo
    }

    /// Runs such a command, and gives the file that cargo made.
    pub fn build(&self, cargo: &mut Command) -> Outcome<PathBuf> {
        for line in output(cargo)?.lines().rev() {
            if let Ok(message) = serde_json::from_str::<Value>(line)
                && let Some(executable) = message["executable"].as_str()
            {
                return Ok(PathBuf::from(executable));
            }
        }
        Err(format!("cargo built no executable for {}", self.target).into())
    }

    /// The version of a crate that the game is built with.
    pub fn version_of(&self, name: &str) -> Option<&str> {
        let package = items(&self.metadata["packages"]).find(|package| package["name"] == name)?;
        package["version"].as_str()
    }
}
