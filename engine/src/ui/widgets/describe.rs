//! The kinds of widget.

use super::{Carried, Flow, Key, Role, Widget, Widgets, list::Lists};
use crate::{
    base::geometry::Rect,
    draw::Align,
    ui::parts::{Intent, Kind, Rules, slider_label},
};
use glam::Vec2;
use std::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
};

/// Describes one tick's [`Widgets`]. Places are in the game's screen pixels.
pub struct WidgetUi<'w> {
    widgets: &'w mut Widgets,
    /// The list that is being described, and what it shows.
    list: Option<usize>,
    clip: Option<Rect>,
}

/// Hashes a text as it is written, by FNV.
struct Name {
    hash: u64,
    has_numbers: bool,
}

impl Write for Name {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for sign in text
            .chars()
            .filter(|sign| self.has_numbers || sign.is_alphabetic())
        {
            self.hash = (self.hash ^ u64::from(sign)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}

/// A label's numbers don't count, so a button that counts something stays the same button.
fn name_of(role: Role, text: impl Display) -> u64 {
    let mut name = Name {
        hash: 1,
        has_numbers: role != Role::Control,
    };
    let _ = match role {
        Role::Draggable(id) => write!(name, "draggable {id}"),
        Role::DropZone(id) => write!(name, "zone {id}"),
        _ => write!(name, "{text}"),
    };
    name.hash
}

impl<'w> WidgetUi<'w> {
    pub(super) fn new(widgets: &'w mut Widgets) -> Self {
        Self {
            widgets,
            list: None,
            clip: None,
        }
    }

    fn next_key(&mut self, role: Role, text: impl Display) -> Key {
        let name = name_of(role, text);
        let so_far = self.widgets.names.entry(name).or_default();
        *so_far += 1;
        Key {
            name,
            number: *so_far,
        }
    }

    /// Adds a widget with no text, and gives what the player asks of it.
    fn add_keyed(&mut self, key: Key, role: Role, rect: Rect) -> (Widget<'_>, Intent) {
        let widgets = &mut *self.widgets;
        let intent = widgets
            .asked
            .filter(|(asked, _)| *asked == key)
            .map(|(_, intent)| intent)
            .unwrap_or_default();
        let has_focus = widgets.shows_focus_on(key);
        if widgets.count == widgets.items.len() {
            widgets.items.push(Default::default());
        }
        let item = &mut widgets.items[widgets.count];
        widgets.count += 1;
        item.key = key;
        item.role = role;
        item.rect = rect;
        item.list = self.list;
        item.clip = self.clip;
        item.font = widgets.theme.font;
        item.align = Align::Left;
        item.tooltip.clear();
        item.asks_for_focus = false;
        item.control.set(Kind::Button, "", "");
        (
            Widget {
                item,
                is_chosen: intent.accept,
                has_changed: false,
                has_focus,
            },
            intent,
        )
    }

    fn add(&mut self, role: Role, rect: Rect, name: impl Display) -> (Widget<'_>, Intent) {
        let key = self.next_key(role, name);
        self.add_keyed(key, role, rect)
    }

    /// Whether the player asked to go back: Esc, the pad's east button or a right click.
    pub fn back(&self) -> bool {
        self.widgets.steering.back
    }

    /// A box to put others on. The pointer can't reach what lies under it.
    pub fn panel(&mut self, rect: Rect) {
        self.add(Role::Panel, rect, "a panel");
    }

    /// A line of text.
    pub fn label(&mut self, rect: Rect, text: impl Display) -> Widget<'_> {
        let (widget, _) = self.add(Role::Label, rect, "a label");
        widget.item.control.set(Kind::Button, text, "");
        widget
    }

    /// A button. Ask whether it was [`chosen`](Widget::chosen).
    pub fn button(&mut self, rect: Rect, label: impl Display) -> Widget<'_> {
        let (widget, _) = self.add(Role::Control, rect, &label);
        widget.item.control.set(Kind::Button, label, "");
        widget
    }

    /// A switch.
    pub fn toggle(&mut self, rect: Rect, label: impl Display, on: &mut bool) -> Widget<'_> {
        let (mut widget, intent) = self.add(Role::Control, rect, &label);
        widget.has_changed = widget.item.control.toggle(intent, label, on);
        widget
    }

    /// A slider that moves in steps of this size. It shows a percentage if its range lies within 0 to 1.
    pub fn slider(
        &mut self,
        rect: Rect,
        label: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
    ) -> Widget<'_> {
        let (mut widget, intent) = self.add(Role::Control, rect, &label);
        let show = |value| slider_label(value, &range, step);
        widget.has_changed =
            widget
                .item
                .control
                .slider(intent, label, value, range.clone(), step, show);
        widget
    }

    /// One of a list of options.
    pub fn choice(
        &mut self,
        rect: Rect,
        label: impl Display,
        chosen: &mut usize,
        options: &[&str],
    ) -> Widget<'_> {
        let (mut widget, intent) = self.add(Role::Control, rect, &label);
        widget.has_changed = widget.item.control.choice(intent, label, chosen, options);
        widget
    }

    /// A line of at most `longest` characters, up to 4,096, with a caret, a selection, the clipboard
    /// and input methods. On a gamepad, up and down turn a letter, right adds one and left removes it.
    pub fn text_field(&mut self, rect: Rect, text: &mut String, longest: usize) -> Widget<'_> {
        let key = self.next_key(Role::Field, "a field");
        let typings = [&mut self.widgets.typing, &mut self.widgets.left_field];
        let typing = typings
            .into_iter()
            .flatten()
            .find(|typing| typing.key == key);
        let has_changed = typing.is_some_and(|typing| {
            typing.editor.apply(
                text,
                Rules {
                    longest,
                    letters: None,
                },
            )
        });
        let (mut widget, _) = self.add_keyed(key, Role::Field, rect);
        widget.item.control.set(Kind::Entry, "", text);
        widget.has_changed = has_changed;
        widget
    }

    /// A box whose text appears letter by letter, on as many pages as it takes. A press shows the
    /// whole page, and the next goes on. Another text starts it anew. Describe one at a time.
    pub fn dialogue(&mut self, rect: Rect, text: impl Display) -> Widget<'_> {
        let (widget, _) = self.add(Role::Dialogue, rect, format_args!("a dialogue {text}"));
        widget.item.control.set(Kind::Button, "", text);
        widget
    }

    /// A button that the game draws itself.
    pub fn area(&mut self, rect: Rect) -> Widget<'_> {
        let (widget, _) = self.add(Role::Area, rect, "an area");
        widget
    }

    /// Something that the game draws itself, and the player can carry to a [drop zone](Self::drop_zone):
    /// by dragging, by a click on it and one there, or by keys. The id is yours to choose.
    pub fn draggable(&mut self, rect: Rect, id: usize) -> Widget<'_> {
        let (widget, _) = self.add(Role::Draggable(id), rect, "");
        widget
    }

    /// Where things can be [dropped](Self::dropped). The game draws it itself.
    pub fn drop_zone(&mut self, rect: Rect, id: usize) -> Widget<'_> {
        let (widget, _) = self.add(Role::DropZone(id), rect, "");
        widget
    }

    /// What the player is dragging now.
    pub fn carried(&self) -> Option<Carried> {
        self.widgets.carried()
    }

    /// What the player let go of on this tick. With no `zone`, it was put back.
    pub fn dropped(&self) -> Option<Carried> {
        self.widgets.dropped
    }

    /// A column that scrolls by the wheel, its bar, a finger, and with the focus. Take the places
    /// of its widgets from the flow, which leaves this gap between them.
    pub fn list(&mut self, rect: Rect, gap: f32, describe: impl FnOnce(&mut WidgetUi, &mut Flow)) {
        let index = self.widgets.lists.add(rect);
        let scroll = self.widgets.lists.all[index].scroll.round();
        let top = rect.min - Vec2::Y * scroll;
        let width = rect.size().x - Lists::bar_room(&self.widgets.theme);
        let mut flow = Flow::column(Rect::at(top, rect.size().with_x(width)), gap);
        let clip = self.clip.map_or(rect, |outer| Rect {
            min: outer.clamp(rect.min),
            max: outer.clamp(rect.max),
        });
        let mut inside = WidgetUi {
            widgets: self.widgets,
            list: Some(index),
            clip: Some(clip),
        };
        describe(&mut inside, &mut flow);
        let list = &mut self.widgets.lists.all[index];
        list.content_height = flow.reached() - top.y;
        list.end_item = self.widgets.count;
    }
}
