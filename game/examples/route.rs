//! Plays a route through a level and records the replay: `route LEVEL ROUTE REPLAY [FLAGS...]`.

use shortfuse::prelude::*;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [level, route, replay, flags @ ..] = args.as_slice() else {
        return Err(Error::new("usage: route LEVEL ROUTE REPLAY [FLAGS...]"));
    };
    let own = ["--mode", "bomb", "--level", level, "--record", replay];
    let flags: Vec<_> = own
        .into_iter()
        .chain(flags.iter().map(String::as_str))
        .collect();
    let steps = std::fs::read_to_string(route).at(route)?;
    let state = bomb_massacre::play_route(bomb_massacre::app().args(&flags), route, &steps)?;
    println!(
        "{replay}: won in {:.1} s with {} tokens",
        state["time"].as_f64().unwrap_or_default(),
        state["tokens"]
    );
    Ok(())
}
