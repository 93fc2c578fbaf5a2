//! Plays a replay twice, and names the first thing that differs.

use crate::{
    app::{Game, Runner},
    base::error::{Error, Result},
    os,
};
use serde_json::Value;
use std::time::Duration;
use web_time::Instant;

/// The first run's states are kept for this many ticks at a time.
const STRETCH: u64 = 10_000;
/// So that even a clock of whole seconds reads differently in the two runs.
const PAUSE: Duration = Duration::from_millis(1100);

/// The first key at which two states differ, as in `enemies[3].x`, with both of its values.
fn difference(path: &str, first: &Value, second: &Value) -> Option<String> {
    match (first, second) {
        _ if first == second => None,
        (Value::Object(firsts), Value::Object(seconds)) => {
            firsts.keys().chain(seconds.keys()).find_map(|key| {
                let path = if path.is_empty() {
                    key.clone()
                } else {
                    format!("{path}.{key}")
                };
                difference(&path, &first[key], &second[key])
            })
        }
        (Value::Array(firsts), Value::Array(seconds)) => (0..firsts.len().max(seconds.len()))
            .find_map(|index| {
                difference(&format!("{path}[{index}]"), &first[index], &second[index])
            }),
        _ => Some(format!(
            "`{path}` is {:.80} in one and {:.80} in the other",
            first.to_string(),
            second.to_string()
        )),
    }
}

fn pause() {
    os::sleep_until(Instant::now() + PAUSE);
}

fn compare(runner: &Runner<impl Game>, first: &str) -> Result<()> {
    let second = runner.state().to_string();
    if first == second {
        return Ok(());
    }
    let [first, second] =
        [first, &second].map(|text| serde_json::from_str(text).unwrap_or_default());
    let what = difference("", &first, &second).unwrap_or_else(|| "their keys differ".to_owned());
    Err(Error::new(format!(
        "two runs differ at tick {}: {what}. Look for a clock, the order of a HashMap or HashSet, a static, or a change made in `draw`",
        runner.ctx.tick
    )))
}

/// Gives how many ticks agreed. Only the first run is drawn, and only it is held up after it loads.
pub(crate) fn verify<G: Game>(mut start: impl FnMut() -> Result<Runner<G>>) -> Result<u64> {
    let mut first = start()?;
    let mut states = vec![first.state().to_string()];
    first.tick();
    if first.game.state().is_null() {
        return Err(Error::new(
            "there is nothing to compare until the game has a `state`",
        ));
    }
    pause();
    let mut second = None;
    loop {
        states.push(first.state().to_string());
        if !first.is_done() && !first.ctx.tick.is_multiple_of(STRETCH) {
            first.draw(1.0, |_, _| {});
            first.tick();
            continue;
        }
        pause();
        let second = match &mut second {
            Some(second) => second,
            None => second.insert(start()?),
        };
        for state in states.drain(..) {
            compare(second, &state)?;
            second.tick();
        }
        if first.is_done() {
            return Ok(first.ctx.tick);
        }
        first.tick();
    }
}
