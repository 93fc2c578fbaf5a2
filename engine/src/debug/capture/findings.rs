//! Picks the three things that are most worth fixing, and puts them into words.

use super::{
    blame::{Blames, Cause, MANY_ALLOCATIONS, Suspect, suspect_in_pass},
    survey::Survey,
    tally::tally,
    verdict::Balance,
};
use crate::base::{
    clock::DT,
    profiler::{Head, Name, Names},
    sorting,
};
use serde_json::{Value, json};

const FINDINGS: usize = 3;
/// A cost of every frame counts from this share of all the work.
const MIN_SHARE: f32 = 0.05;
/// Work that takes this share of the budget will miss it on a slightly slower machine.
const TIGHT: f32 = 0.8;

/// The most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// It holds the picture up for a tick or more.
    Hitch,
    /// It is in every frame, on a processor that has no time to spare.
    OverBudget,
    Spike,
    /// Nothing that the game does explains it.
    Unexplained,
    Steady,
}

struct Finding {
    urgency: Urgency,
    /// What ranks it among those as urgent.
    weight: f32,
    suspect: Suspect,
    /// In how many frames it grew, unless it is in all.
    frames: Option<usize>,
    example: Head,
}

fn spikes(blames: &Blames) -> impl Iterator<Item = Finding> {
    blames.spikes.iter().map(|spike| Finding {
        urgency: match spike.worst {
            Suspect {
                cause: Cause::System,
                ..
            } => Urgency::Unexplained,
            Suspect { ms, .. } if ms >= DT * 1e3 => Urgency::Hitch,
            _ => Urgency::Spike,
        },
        weight: spike.total_ms,
        suspect: spike.worst,
        frames: Some(spike.frames),
        example: spike.frame,
    })
}

fn steady_costs(
    blames: &Blames,
    survey: &Survey,
    balance: &Balance,
    names: &Names,
) -> Vec<Finding> {
    let frame = &blames.usual_frame;
    let gpu_ms = balance.gpu_ms.unwrap_or(0.0);
    let mut findings = Vec::new();
    for item in tally(frame) {
        let usual = survey.usual(item.name);
        let on_cpu = |cause, amount| Suspect {
            cause,
            name: item.name,
            ms: usual.own_ms,
            amount,
        };
        let suspect = if item.is_pass && survey.gpu_ms.0.is_empty() {
            suspect_in_pass(
                frame,
                &item,
                gpu_ms * item.pixels / frame.pixels().max(1.0),
                names,
            )
        } else if item.is_pass {
            suspect_in_pass(frame, &item, usual.own_ms, names)
        } else if item.name.is_idle() || item.name == Name::PROFILER {
            continue;
        } else if item.name == Name::SUBMIT {
            on_cpu(Cause::Submit, frame.head.draw_calls as f32)
        } else if item.name == Name::UPLOAD {
            on_cpu(Cause::Upload, 0.0)
        } else if usual.allocations >= MANY_ALLOCATIONS {
            on_cpu(Cause::Allocations, usual.allocations)
        } else {
            on_cpu(Cause::Scope, 0.0)
        };
        let processor_ms = if item.is_pass { gpu_ms } else { balance.cpu_ms };
        if suspect.ms >= (balance.cpu_ms + gpu_ms) * MIN_SHARE {
            findings.push(Finding {
                urgency: if processor_ms >= balance.budget_ms * TIGHT {
                    Urgency::OverBudget
                } else {
                    Urgency::Steady
                },
                weight: suspect.ms,
                suspect,
                frames: None,
                example: frame.head,
            });
        }
    }
    findings
}

impl Suspect {
    /// What takes the time, to start a sentence with.
    fn subject(&self, names: &Names) -> String {
        let name = names.text(self.name);
        let amount = self.amount;
        match self.cause {
            Cause::Scope => format!("The scope “{}”", names.label(self.name)),
            Cause::Load => format!("Loading “{name}” in play"),
            Cause::Upload => "Sending pictures to the GPU".to_owned(),
            Cause::ShaderBuild => format!("Building the shader “{name}”"),
            Cause::Save => format!("Saving “{name}”"),
            Cause::Allocations => format!("Making {amount:.0} allocations in “{name}”"),
            Cause::Submit if amount < 2.0 => "Submitting the sprites".to_owned(),
            Cause::Submit => format!("Submitting the sprites, in {amount:.0} draw calls,"),
            Cause::Overdraw => {
                format!("Overdraw in the pass “{name}”, which shades each pixel {amount:.1} times,")
            }
            Cause::Shader => format!("The shader “{name}”"),
            Cause::Fill => format!("Filling the pass “{name}”"),
            Cause::System => format!("An unexplained delay in “{}”", names.label(self.name)),
        }
    }

    fn advice(&self) -> &'static str {
        match self.cause {
            Cause::Scope => {
                "Do less there, or spread it over several ticks. Scopes inside it show which part is slow."
            }
            Cause::Load => "Load it when the game starts, or behind a change of screen.",
            Cause::Upload => {
                "Make pictures when the game starts, and update only the pixels that change."
            }
            Cause::ShaderBuild => {
                "Only the usual ways to draw are built at the start. Draw in this way once behind a change of screen."
            }
            Cause::Save => "Store less at a time, or where the player isn't moving.",
            Cause::Allocations => {
                "Keep the lists and strings, and clear them in place of making new ones."
            }
            Cause::Submit => {
                "The frame's passes say why each call was split. What never changes can be a batch."
            }
            Cause::Overdraw => {
                "Clear and hidden pixels cost as much as those that show. The overlay's heat map shows where they are."
            }
            Cause::Shader => "Make it simpler, or run it on fewer pixels, as in a smaller target.",
            Cause::Fill => "Draw fewer or smaller things in it, or at a lower resolution.",
            Cause::System => {
                "It had no more to draw than usual. Look to other programs, the driver, or a shader whose cost varies."
            }
        }
    }
}

pub(super) fn top(
    blames: &Blames,
    survey: &Survey,
    balance: &Balance,
    names: &Names,
) -> Vec<Value> {
    let mut findings = steady_costs(blames, survey, balance, names);
    findings.extend(spikes(blames));
    sorting::sort_by(&mut findings, |a, b| {
        a.urgency
            .cmp(&b.urgency)
            .then(b.weight.total_cmp(&a.weight))
    });
    // One word on each thing is enough, and one on the system.
    let mut said = Vec::new();
    findings.retain(|Finding { suspect, .. }| {
        let topic = (suspect.cause != Cause::System).then_some(suspect.name);
        let is_new = !said.contains(&topic);
        said.push(topic);
        is_new
    });
    let describe = |finding: &Finding| {
        let suspect = &finding.suspect;
        let subject = suspect.subject(names);
        let ms = suspect.ms;
        let words = match finding.frames {
            None => format!("{subject} takes {ms:.2} ms of every frame."),
            Some(1) => format!("{subject} added {ms:.1} ms to one frame."),
            Some(frames) => format!("{subject} added up to {ms:.1} ms to {frames} frames."),
        };
        json!({
            "cause": suspect.cause,
            "name": names.text(suspect.name),
            "words": words,
            "advice": suspect.advice(),
            "frame": finding.example.number,
            "tick": finding.example.tick,
        })
    };
    findings.iter().take(FINDINGS).map(describe).collect()
}
