//! Drag and drop.

use super::{Item, Key, Role, Widgets};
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
    pub is_by_keys: bool,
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
        if !is_by_pointer {
            self.is_hovering = false;
        }
        self.carry = Some(Carry {
            carried: Carried {
                item: id,
                center,
                zone: None,
            },
            key: item.key,
            is_by_keys: !is_by_pointer,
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

    /// Keys can't carry it anywhere but to a zone. This comes a tick after it is picked up, so that
    /// the game has locked those that refuse it.
    pub(super) fn keep_on_a_zone(&mut self) {
        let is_on_zone = self.zone_id(self.focused()).is_some();
        let Some(carry) = self.carry.as_ref().filter(|carry| carry.is_by_keys) else {
            return;
        };
        if is_on_zone && carry.carried.zone.is_some() {
            return;
        }
        let from = carry.carried.center;
        let distance = |index: &usize| self.items[*index].rect.center().distance(from);
        let zones = (0..self.count).filter(|&index| self.items[index].takes_focus(true));
        if let Some(nearest) = zones.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            self.steer_to(nearest);
        }
    }

    /// A press on another thing to carry puts this one back, and is then one like any other.
    pub(super) fn swap_at(&mut self, pointer: Vec2) {
        let Some(carry) = &self.carry else { return };
        let is_other =
            |item: &Item| matches!(item.role, Role::Draggable(_)) && item.key != carry.key;
        let mut there = self.items().iter().rev().filter(|item| item.holds(pointer));
        if self.item_at(pointer).is_none()
            && there
                .find(|item| matches!(item.role, Role::Draggable(_)))
                .is_some_and(is_other)
        {
            self.put_down(None);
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
