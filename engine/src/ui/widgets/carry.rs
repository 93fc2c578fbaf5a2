//! Drag and drop.

use super::{Key, Role, Widgets};
use crate::ui::parts::Feedback;
use glam::Vec2;

/// Something [draggable](super::WidgetUi::draggable) that is on its way, or has just been let go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried {
    /// Its id.
    pub item: usize,
    /// Where its middle is.
    pub center: Vec2,
    /// The id of the [drop zone](super::WidgetUi::drop_zone) that it is over, unless that is locked.
    pub zone: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Carry {
    carried: Carried,
    key: Key,
    /// From the pointer to its middle.
    pub offset: Vec2,
}

impl Widgets {
    /// What the player is dragging now, to draw it there.
    pub fn carried(&self) -> Option<Carried> {
        self.carry.as_ref().map(|carry| carry.carried)
    }

    pub(super) fn pick_up(&mut self, index: usize) {
        let item = &self.items[index];
        let Role::Draggable(id) = item.role else {
            return;
        };
        let center = item.rect.center();
        let is_by_pointer = self.gesture.is_down || self.gesture.released;
        self.carry = Some(Carry {
            carried: Carried {
                item: id,
                center,
                zone: None,
            },
            key: item.key,
            offset: if is_by_pointer {
                center - self.gesture.start
            } else {
                Vec2::ZERO
            },
        });
    }

    /// The game can take away or lock what is carried.
    pub(super) fn check_carry(&mut self) {
        let index = self
            .carry
            .as_ref()
            .and_then(|carry| self.index_of(carry.key));
        if index.is_none_or(|index| self.items[index].control.is_locked) {
            self.carry = None;
        }
    }

    fn zone_id(&self, index: Option<usize>) -> Option<usize> {
        let item = &self.items[index?];
        match item.role {
            Role::DropZone(id) if !item.control.is_locked => Some(id),
            _ => None,
        }
    }

    pub(super) fn carry_over(&mut self, center: Vec2, under: Option<usize>) {
        let zone = self.zone_id(under);
        if let Some(carry) = &mut self.carry {
            carry.carried.center = center;
            carry.carried.zone = zone;
        }
    }

    /// For keys, which can't carry it anywhere else.
    pub(super) fn carry_to_nearest_zone(&mut self, from: usize) {
        let from = self.items[from].rect.center();
        let distance = |index: &usize| self.items[*index].rect.center().distance(from);
        let zones = (0..self.count).filter(|&index| self.items[index].takes_focus(true));
        if let Some(nearest) = zones.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            self.steer_to(nearest);
        }
    }

    pub(super) fn put_down(&mut self, under: Option<usize>) {
        let Some(carry) = self.carry.take() else {
            return;
        };
        let zone = self.zone_id(under);
        self.dropped = Some(Carried {
            zone,
            ..carry.carried
        });
        self.feedback = Some(if zone.is_some() {
            Feedback::Accept
        } else {
            Feedback::Back
        });
        self.focus = Some(carry.key);
        self.focus_index = self.focused().unwrap_or(0);
        self.is_focus_shown = !self.gesture.released;
        self.is_hovering = false;
        self.rested_for = None;
    }
}
