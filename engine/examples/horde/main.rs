//! Horde: rob a dark crypt of its gems, with 5,000 ghouls on your heels.

mod game;

fn main() -> shortfuse::Result<()> {
    game::app().run(game::Horde::load)
}
