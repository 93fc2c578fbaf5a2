//! Plays a route through a level and records the replay.

use bomb_massacre::Style;
use shortfuse::prelude::*;

const USAGE: &str =
    "usage: route [--human SEED | --wrecker SEED | --demo FILE] LEVEL ROUTE REPLAY [FLAGS...]";

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    let seed = |text: &str| text.parse::<u64>().at("the seed");
    let mut demo = None;
    let (style, args) = match args.as_slice() {
        ["--human", text, rest @ ..] => (Style::Human { seed: seed(text)? }, rest),
        ["--wrecker", text, rest @ ..] => (Style::Wrecker { seed: seed(text)? }, rest),
        ["--demo", file, rest @ ..] => {
            demo = Some(file);
            (Style::Gold, rest)
        }
        all => (Style::Gold, all),
    };
    let &[level, route, replay, ref flags @ ..] = args else {
        return Err(Error::new(USAGE));
    };
    let own = ["--mode", "bomb", "--level", level, "--record", replay];
    let app = bomb_massacre::app().args([&own, flags].concat());
    let steps = std::fs::read_to_string(route).at(route)?;
    let outcome = bomb_massacre::play_route(app, route, &steps, style)?;
    if let Some(file) = demo {
        std::fs::write(file, json!(outcome.recording).to_string() + "\n").at(file)?;
    }
    for setback in &outcome.setbacks {
        println!("{setback}");
    }
    let state = &outcome.state;
    println!(
        "{replay}: won in {:.1} s with {} tokens, a score of {} and {} setbacks",
        state["time"].as_f64().unwrap_or_default(),
        state["tokens"],
        state["score"],
        outcome.setbacks.len()
    );
    Ok(())
}
