//! Works widgets by the mouse and by a finger.

use super::{Key, Role, Widgets};
use crate::{
    input::Input,
    ui::parts::{Intent, Kind},
};
use glam::Vec2;

/// What the button or finger that is down has hold of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Grip {
    #[default]
    Nothing,
    /// It may yet be a click, or become one of those below.
    Pressed {
        item: Option<Key>,
        list: Option<usize>,
    },
    Slider(Key),
    Caret,
    List(usize),
    ScrollBar(usize),
    Carry,
}

impl Widgets {
    /// The topmost widget that the pointer can reach.
    pub(super) fn item_at(&self, point: Vec2) -> Option<usize> {
        let is_carrying = self.carry.is_some();
        self.items().iter().rposition(|item| {
            let is_solid = match item.role {
                Role::Panel => true,
                _ if is_carrying => item.is_zone(),
                Role::Label | Role::DropZone(_) => !item.tooltip.is_empty(),
                _ => true,
            };
            is_solid && item.holds(point)
        })
    }

    pub(super) fn obey_pointer(&mut self, input: &Input) {
        let pointer = input.pointer();
        let gesture = self.gesture;
        if gesture.pressed {
            self.swap_at(pointer);
        }
        let under = self.item_at(pointer);
        let list = self.lists.at(pointer, under);
        let was_busy = self.grip != Grip::Nothing || self.carry.is_some();
        self.is_under_pointer = was_busy || under.is_some() || list.is_some();
        if let Some(list) = list {
            self.lists
                .scroll(list, -input.wheel() * 2.0 * self.theme.row_height);
        }
        let hovers = matches!(
            self.grip,
            Grip::Nothing | Grip::Pressed { .. } | Grip::Carry
        );
        let has_slipped = self.is_hovering && under != self.focused();
        if gesture.pressed || (hovers && (input.pointer_moved() || has_slipped)) {
            self.hover(under, pointer);
        }
        if gesture.pressed {
            self.grip = self.press(under, list, input);
        }
        if gesture.is_down || gesture.released {
            self.hold(pointer);
        }
        if gesture.released {
            self.release(under);
        }
    }

    fn hover(&mut self, under: Option<usize>, pointer: Vec2) {
        let target = under.filter(|&index| self.items[index].role != Role::Panel);
        match target {
            Some(index) => self.give_focus(index),
            None if self.is_hovering || self.gesture.pressed => self.is_focus_shown = false,
            None => {}
        }
        self.is_hovering = target.is_some();
        if let Some(carry) = &mut self.carry {
            carry.is_by_keys = false;
            let center = pointer + carry.offset;
            self.carry_over(center, under);
        }
    }

    fn press(&mut self, under: Option<usize>, list: Option<usize>, input: &Input) -> Grip {
        let pointer = input.pointer();
        let key = under.map(|index| self.items[index].key);
        let clicked_before = std::mem::replace(&mut self.clicked, key);
        let is_same_again = input.clicks.is_double && clicked_before == key;
        if self
            .typing
            .as_ref()
            .is_some_and(|typing| Some(typing.key) != key)
        {
            self.stop_typing();
        }
        if self.carry.is_some() {
            return Grip::Carry;
        }
        if let Some(list) = list {
            self.lists.stop(list);
            if self
                .lists
                .bar(list, &self.theme)
                .is_some_and(|bar| pointer.x >= bar.min.x - self.theme.dot())
            {
                return Grip::ScrollBar(list);
            }
        }
        let Some(index) = under else {
            return if list.is_some() {
                Grip::Pressed { item: None, list }
            } else {
                Grip::Nothing
            };
        };
        let item = &self.items[index];
        let is_open = !item.control.is_locked;
        // The first half of a double click brought this widget up.
        if input.clicks.is_double && !is_same_again && item.role != Role::Dialogue {
            Grip::Pressed { item: None, list }
        } else if is_open
            && matches!(item.control.kind, Kind::Slider(_))
            && self.value_room.grabs(item.rect, &self.theme, pointer)
        {
            Grip::Slider(item.key)
        } else if is_open
            && item.role == Role::Field
            && !(self.gesture.is_finger && self.typing.is_none())
        {
            self.start_typing(index);
            if is_same_again {
                self.select_all();
                return Grip::Pressed {
                    item: None,
                    list: None,
                };
            }
            Grip::Caret
        } else {
            Grip::Pressed { item: key, list }
        }
    }

    fn hold(&mut self, pointer: Vec2) {
        let gesture = self.gesture;
        match self.grip {
            Grip::Pressed { item, list } if gesture.has_strayed => self.stray(item, list, pointer),
            Grip::Slider(key) => {
                if let Some(index) = self.index_of(key) {
                    let along = self
                        .value_room
                        .along(self.items[index].rect, &self.theme, pointer);
                    self.asked = Some((
                        key,
                        Intent {
                            drag: Some(along),
                            ..Intent::default()
                        },
                    ));
                }
            }
            Grip::List(list) => self.lists.pull(list, -gesture.step.y, gesture.released),
            Grip::ScrollBar(list) => self.lists.drag_bar(list, pointer.y),
            _ => {}
        }
    }

    /// A press has moved too far to be a click. A finger that goes up or down a list scrolls it.
    fn stray(&mut self, item: Option<Key>, list: Option<usize>, pointer: Vec2) {
        let way = pointer - self.gesture.start;
        let list = list.filter(|&list| self.gesture.is_finger && self.lists.can_scroll(list));
        let draggable = item.and_then(|key| self.index_of(key)).filter(|&index| {
            let item = &self.items[index];
            matches!(item.role, Role::Draggable(_)) && !item.control.is_locked
        });
        if let Some(index) = draggable
            && (list.is_none() || way.x.abs() > way.y.abs())
        {
            self.choose(index);
            self.grip = Grip::Carry;
            self.hover(self.item_at(pointer), pointer);
        } else if let Some(list) = list {
            self.grip = Grip::List(list);
            self.is_focus_shown = false;
            self.lists.scroll(list, -way.y);
        }
    }

    fn release(&mut self, under: Option<usize>) {
        // A finger that waited for a tooltip wanted only that.
        let only_asked = self.gesture.is_finger && self.explained().is_some();
        match std::mem::take(&mut self.grip) {
            Grip::Pressed {
                item: Some(key), ..
            } if !only_asked => {
                if let Some(index) = under.filter(|&index| self.items[index].key == key) {
                    self.choose(index);
                }
            }
            Grip::Carry => self.put_down(self.item_at(self.gesture.latest)),
            _ => {}
        }
        if self.gesture.is_finger {
            self.is_focus_shown = false;
            self.is_hovering = false;
        }
    }
}
