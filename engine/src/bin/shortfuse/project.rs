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

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub struct Project {
    /// From `cargo metadata`.
    pub metadata: Value,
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

impl Project {
    pub fn find(wanted: Option<&str>, target: &str) -> Outcome<Self> {
        let manifest = PathBuf::from(
            output(Command::new("cargo").args(["locate-project", "--message-format", "plain"]))?
                .trim_end(),
        );
        let metadata = output(Command::new("cargo").args([
            "metadata",
            "--format-version",
            "1",
            "--filter-platform",
            target,
        ]))?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let is_game = |package: &&Value| {
            let is_here = items(&metadata["workspace_default_members"])
                .any(|member| *member == package["id"]);
            let uses_engine =
                items(&package["dependencies"]).any(|dependency| dependency["name"] == "shortfuse");
            wanted.map_or(is_here && uses_engine, |name| package["name"] == name)
                && binaries(package).next().is_some()
        };
        let games: Vec<_> = items(&metadata["packages"]).filter(is_game).collect();
        let [package] = games[..] else {
            return Err(format!(
                "found {} games here; run it in a game's folder, or pick one with --package",
                games.len()
            )
            .into());
        };
        let binary = package["default_run"]
            .as_str()
            .or(binaries(package).next())
            .unwrap_or_default()
            .to_owned();
        Ok(Self {
            package: package.clone(),
            binary,
            folder: manifest.with_file_name(""),
            target: target.to_owned(),
            metadata,
        })
    }

    /// The command that builds the game under a cargo profile made of these settings.
    pub fn cargo_build(&self, profile: &str, settings: &[&str]) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args([
            "build",
            "--message-format",
            "json-render-diagnostics",
            "--package",
            text(&self.package["id"]),
            "--bin",
            &self.binary,
        ]);
        cargo.args(["--profile", profile]);
        cargo.args(
            settings
                .iter()
                .map(|setting| format!("--config=profile.{profile}.{setting}")),
        );
        cargo
    }

    /// Runs such a command, and gives the file that cargo made.
    pub fn build(&self, cargo: &mut Command) -> Outcome<PathBuf> {
        let messages = output(cargo)?;
        let mut made = messages.lines().filter_map(|line| {
            Some(PathBuf::from(
                serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?,
            ))
        });
        Ok(made
            .next_back()
            .ok_or_else(|| format!("cargo built no executable for {}", self.target))?)
    }

    /// The version that the game is built with of a crate.
    pub fn version_of(&self, name: &str) -> Option<&str> {
        items(&self.metadata["packages"]).find(|package| package["name"] == name)?["version"]
            .as_str()
    }
}
