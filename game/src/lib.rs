//! Bomb Massacre: a platformer of cooked bombs and craters, and a timed drill game.

mod bomb;
mod common;
mod drill;
mod front;
#[cfg(feature = "route-bot")]
mod route_bot;
mod shell;

#[cfg(feature = "route-bot")]
pub use route_bot::{Outcome, Style, play_route};
pub use shell::BombMassacre;

use common::kit;
use shortfuse::prelude::{Button::*, *};

/// The game's title, assets, actions and flags. Run it with [`BombMassacre::load`].
pub fn app() -> App {
    App::new("Bomb Massacre")
        .version(env!("CARGO_PKG_VERSION"))
        .resolution(kit::SCREEN.x as u16, kit::SCREEN.y as u16)
        .assets(embed_assets!("$GAME_ASSETS", env!("GAME_ASSETS")))
        .action("jump", &[Space, PadSouth])
        .action("bomb", &[B, PadWest, PadRightTrigger])
        .action("drill", &[Space, E, PadSouth])
        .action("dash", &[ShiftLeft, ShiftRight, PadWest, PadRightTrigger])
        .action("restart", &[R, PadNorth])
        .action("pause", &[Escape, PadStart])
        .action_set(&["jump", "bomb"])
        .action_set(&["drill", "dash"])
        .fixed_action("debug", &[F1])
        .fixed_action("debug_freeze", &[F5])
        .fixed_action("debug_step", &[F6])
        .fixed_action("debug_reset", &[MouseRight])
        .fixed_action("share_keyboard", &[M])
        .players(4)
        .flag("mode", "bomb|drill|versus", "Skip the menus and play")
        .flag(
            "level",
            "N|FILE",
            "The level to start on; in bomb mode, also any Tiled map",
        )
        .flag(
            "effects",
            "on|off",
            "Particles, lights, shake, hit-stop and the shockwave",
        )
}
