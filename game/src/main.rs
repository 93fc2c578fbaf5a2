//! Starts Bomb Massacre.

// A release on Windows opens no console window of its own.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> shortfuse::Result<()> {
    bomb_massacre::app().run(bomb_massacre::BombMassacre::load)
}
