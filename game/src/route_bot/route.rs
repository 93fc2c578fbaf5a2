//! Reads a route. `docs/levels.md` describes its steps.

use crate::bomb::sim::Weakness;
use shortfuse::prelude::*;

/// Places are the middles of cells, and times are ticks.
#[derive(Clone, Copy)]
pub enum Step {
    Go(Vec2),
    Touch(Vec2),
    Blast(Vec2, u32),
    Clear(Vec2, u32),
    Kill(Vec2, u32),
    Boss(Weakness, u32),
    Launch(u32),
    Lift(Vec2),
    Wait(u32),
}

pub struct Line {
    pub step: Step,
    /// The file, the line's number and its text, for errors.
    pub place: String,
}

fn parse_step(text: &str) -> Result<Step> {
    let mut words = text.split_whitespace();
    let verb = words.next().unwrap_or_default().to_lowercase();
    let numbers: Vec<f32> = words
        .map(|word| word.parse().at(word))
        .collect::<Result<_>>()?;
    let middle = |x, y| vec2(x, y) + 0.5;
    Ok(match (verb.as_str(), numbers.as_slice()) {
        ("go", &[x, y]) => Step::Go(middle(x, y)),
        ("touch", &[x, y]) => Step::Touch(middle(x, y)),
        ("blast", &[x, y, cook]) => Step::Blast(middle(x, y), ticks(cook)),
        ("clear", &[x, y, cook]) => Step::Clear(middle(x, y), ticks(cook)),
        ("kill", &[x, y, cook]) => Step::Kill(middle(x, y), ticks(cook)),
        ("boss", &[phase @ 1.0..=3.0, cook]) => {
            Step::Boss(Weakness::ALL[phase as usize - 1], ticks(cook))
        }
        ("launch", &[cook]) => Step::Launch(ticks(cook)),
        ("lift", &[x, y]) => Step::Lift(middle(x, y)),
        ("wait", &[seconds]) => Step::Wait(ticks(seconds)),
        _ => {
            return Err(Error::new(
                "expected go, touch or lift with X Y; blast, clear or kill with X Y SECONDS; \
                 boss with PHASE SECONDS; or launch or wait with SECONDS",
            ));
        }
    })
}

/// The lines of the way to gold, or else those of the plain way.
pub fn parse(name: &str, route: &str, is_for_gold: bool) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(route.trim_start_matches('\u{feff}').lines()) {
        let text = line.split('#').next().unwrap_or_default().trim();
        let left_out = if is_for_gold { '-' } else { '+' };
        if text.is_empty() || text.starts_with(left_out) {
            continue;
        }
        let place = format!("{name}:{number}: `{text}`");
        let step = parse_step(text.trim_start_matches(['+', '-'])).at(&place)?;
        if matches!(step, Step::Launch(_)) && !is_for_gold {
            return Err(Error::at(
                place,
                "a bomb jump is for gold alone: mark it with +",
            ));
        }
        lines.push(Line { step, place });
    }
    Ok(lines)
}
