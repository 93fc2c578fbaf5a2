//! The real game under test, read through its state.

use super::{Folder, maps};
use bomb_massacre::BombMassacre;
use shortfuse::prelude::*;

pub type Play = Harness<BombMassacre>;

pub fn start(args: &[&str]) -> Result<Play> {
    Harness::new(bomb_massacre::app().args(args), BombMassacre::load)
}

pub fn write_level(folder: &Folder, rows: &[&str], objects: &str) -> String {
    maps::write_tiles(folder, "tiles.png");
    folder.write("test.tmx", maps::level(rows, objects))
}

/// The bomb mode on a level of [`maps::level`]'s letters, with the hero settled.
pub fn bomb_with(rows: &[&str], objects: &str) -> Play {
    let folder = Folder::new();
    let level = write_level(&folder, rows, objects);
    let mut play = start(&["--mode", "bomb", "--level", &level]).unwrap();
    play.step(10);
    play
}

pub fn bomb(rows: &[&str]) -> Play {
    bomb_with(rows, "")
}

/// A level with open sky above these rows, each of which goes on as it ends to 40 cells.
pub fn field(rows: &[&str]) -> Vec<String> {
    let sky = ["."; 8];
    let mut level = Vec::new();
    for row in sky.iter().chain(rows) {
        let last_letter = &row[row.len() - 1..];
        level.push(format!("{row}{}", last_letter.repeat(40 - row.len())));
    }
    level
}

pub fn bomb_field(rows: &[&str]) -> Play {
    let level = field(rows);
    let rows: Vec<_> = level.iter().map(String::as_str).collect();
    bomb(&rows)
}

pub fn number(value: &Value) -> f32 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number")) as f32
}

pub fn place(value: &Value) -> Vec2 {
    vec2(number(&value["x"]), number(&value["y"]))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn cell(state: &Value, at: IVec2) -> char {
    let row = state["terrain"][at.y as usize].as_str().unwrap_or_default();
    row.as_bytes()
        .get(at.x as usize)
        .map_or('.', |letter| char::from(*letter))
}

pub trait Playing {
    fn player(&self) -> Vec2;
    fn get(&self, key: &str) -> Value;
    /// Steps until the state passes, and gives the ticks that it took.
    fn until(&mut self, passes: impl Fn(&Value) -> bool) -> u32;
    /// Takes a bomb, and throws it this many ticks later.
    fn cook_and_throw(&mut self, ticks: u64) -> &mut Self;
    /// Steps until the next blast, and gives it.
    fn next_blast(&mut self) -> Value;
    /// Taps each of these menu actions, with time for a wipe after each.
    fn choose(&mut self, actions: &str) -> &mut Self;
}

impl Playing for Play {
    fn player(&self) -> Vec2 {
        place(&self.state()["player"])
    }

    fn get(&self, key: &str) -> Value {
        self.state()[key].take()
    }

    #[track_caller]
    fn until(&mut self, passes: impl Fn(&Value) -> bool) -> u32 {
        for ticks in 1..6000 {
            self.step(1);
            if passes(&self.state()) {
                return ticks;
            }
        }
        panic!("it never happened: {}", self.state());
    }

    fn cook_and_throw(&mut self, ticks: u64) -> &mut Self {
        self.tap("bomb").step(ticks - 1).tap("bomb")
    }

    #[track_caller]
    fn next_blast(&mut self) -> Value {
        let before = list(&self.get("blasts")).len();
        self.until(|state| list(&state["blasts"]).len() > before);
        self.get("blasts")[before].take()
    }

    fn choose(&mut self, actions: &str) -> &mut Self {
        for action in actions.split(' ') {
            self.tap(&format!("menu_{action}")).step(26);
        }
        self
    }
}
