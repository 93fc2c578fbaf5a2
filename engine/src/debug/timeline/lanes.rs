//! When each action and key of a run was down.

use crate::base::sorting;
use crate::input::{Bindings, Control, Event, replay::Replay};
use std::ops::Range;

pub(super) struct Lane {
    pub name: String,
    /// In order.
    pub presses: Vec<Range<u64>>,
}

impl Lane {
    pub fn presses_within(&self, ticks: &Range<u64>) -> &[Range<u64>] {
        let first = self
            .presses
            .partition_point(|press| press.end <= ticks.start);
        let end = self
            .presses
            .partition_point(|press| press.start < ticks.end);
        &self.presses[first..end.max(first)]
    }
}

/// What an event presses or lets go, and whether it presses.
fn edge(event: &Event, bindings: &Bindings) -> Option<(String, bool)> {
    let (seat, action, is_down) = match *event {
        Event::Control(seat, Control::Press(action)) => (seat, action, true),
        Event::Control(seat, Control::Release(action)) => (seat, action, false),
        Event::Key { button, is_down } => return Some((button.label().to_owned(), is_down)),
        _ => return None,
    };
    let name = bindings.actions[action].name;
    let name = seat.map_or_else(|| name.to_owned(), |player| format!("{player} {name}"));
    Some((name, is_down))
}

/// The game's own actions first, since those of menus mostly repeat them.
pub(super) fn of(run: &Replay, bindings: &Bindings) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = Vec::new();
    for (tick, event) in &run.events {
        let Some((name, is_down)) = edge(event, bindings) else {
            continue;
        };
        let lane = match lanes.iter().position(|lane| lane.name == name) {
            Some(index) => &mut lanes[index],
            None => lanes.push_mut(Lane {
                name,
                presses: Vec::new(),
            }),
        };
        match lane
            .presses
            .last_mut()
            .filter(|press| press.end == u64::MAX)
        {
            Some(press) if !is_down => press.end = (*tick).max(press.start + 1),
            None if is_down => lane.presses.push(*tick..u64::MAX),
            _ => {}
        }
    }
    sorting::sort_by_key(&mut lanes, |lane| lane.name.contains("menu_"));
    lanes
}
