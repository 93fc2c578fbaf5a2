//! Widgets anywhere on the screen.
//!
//! Each tick's input is read against what was described on the tick before, so that describing
//! them needs no context.

mod carry;
mod describe;
mod dialogue;
mod draw;
mod field;
mod flow;
mod item;
mod keys;
mod list;
mod options;
mod pointer;

pub use carry::Carried;
pub use describe::WidgetUi;
pub use flow::Flow;
pub use options::Widget;

use super::{
    MenuContext, Theme,
    parts::{self, Feedback, Gesture, Intent, Steering, ValueRoom},
};
use item::{Item, Key, Role};
use rustc_hash::FxHashMap;

/// Buttons, sliders, lists, text fields, dialogue boxes and things to drag, anywhere on the screen.
/// They work by mouse, keys, pad and touch.
///
/// Describe them on every tick, and draw them with [`Canvas::widgets`](crate::Canvas::widgets). Later ones lie on top.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn shop(widgets: &mut Widgets, ctx: &mut Context, sword: Sprite, gold: &mut u32) {
///     let mut ui = widgets.update(ctx);
///     let mut row = Flow::row(Rect::new(8.0, 150.0, 304.0, 20.0), 4.0);
///     if ui.button(row.take(80.0), "Sword").icon(sword).tooltip("Costs 5").locked(*gold < 5).chosen() {
///         *gold -= 5;
///     }
/// }
/// ```
#[derive(Clone)]
pub struct Widgets {
    /// Whether keys and pads work them. Turn it off for buttons beside a game that the same keys play.
    pub takes_keys: bool,
    theme: Theme,
    /// Only the first `count` are in use; the rest keep their strings for reuse.
    items: Vec<Item>,
    count: usize,
    /// How many have had each name on this tick.
    names: FxHashMap<u64, u32>,
    lists: list::Lists,
    value_room: ValueRoom,

    focus: Option<Key>,
    /// Where among the items it was, for when that one goes.
    focus_index: usize,
    /// Not once the pointer has left it.
    is_focus_shown: bool,
    /// Whether the pointer put it there, and so takes it along as things move.
    is_hovering: bool,
    /// Ticks for which it has stayed where the player put it.
    rested_for: Option<u32>,

    steering: Steering,
    gesture: Gesture,
    grip: pointer::Grip,
    /// What the latest click began on.
    clicked: Option<Key>,
    is_under_pointer: bool,

    /// What the player asks on this tick, and of which widget.
    asked: Option<(Key, Intent)>,
    feedback: Option<Feedback>,
    carry: Option<carry::Carry>,
    dropped: Option<Carried>,
    typing: Option<field::Typing>,
    /// The field that was left for another on this tick, which has yet to get its last letters.
    left_field: Option<field::Typing>,
    reading: Option<dialogue::Reading>,
}

impl Default for Widgets {
    fn default() -> Self {
        Self {
            takes_keys: true,
            theme: Theme::default(),
            items: Vec::new(),
            count: 0,
            names: FxHashMap::default(),
            lists: Default::default(),
            value_room: ValueRoom::default(),
            focus: None,
            focus_index: 0,
            is_focus_shown: true,
            is_hovering: false,
            rested_for: None,
            steering: Steering::default(),
            gesture: Gesture::default(),
            grip: Default::default(),
            clicked: None,
            is_under_pointer: false,
            asked: None,
            feedback: None,
            carry: None,
            dropped: None,
            typing: None,
            left_field: None,
            reading: None,
        }
    }
}

impl Widgets {
    /// Whether the pointer is on a widget or holds one, so that a click isn't meant for the game.
    pub fn has_pointer(&self) -> bool {
        self.is_under_pointer
    }

    /// Reads this tick's input, and starts the list of widgets.
    pub(crate) fn begin(&mut self, ctx: &mut MenuContext) -> WidgetUi<'_> {
        self.theme = ctx.theme.fitted(ctx.assets);
        let controls = self.items[..self.count].iter().map(|item| &item.control);
        self.value_room.make_room(controls, &self.theme, ctx.assets);
        self.asked = None;
        self.dropped = None;
        self.rested_for = self.rested_for.map(|ticks| ticks.saturating_add(1));

        self.check_carry();
        self.keep_focus();
        self.keep_on_a_zone();
        self.read_on(ctx.assets);
        self.gesture.update(ctx.input, self.theme.row_height / 3.0);
        let was_typing = self.type_on(ctx.input);
        if self.takes_keys && !was_typing {
            self.steering.update(ctx.input);
            self.obey_keys();
        } else {
            self.steering.rest();
        }
        self.obey_pointer(ctx.input);
        self.keep_typing(ctx);
        self.lists.glide();
        if let Some(feedback) = self.feedback.take() {
            parts::play(ctx, feedback);
        }

        self.count = 0;
        self.names.clear();
        self.lists.begin();
        WidgetUi::new(self)
    }

    fn items(&self) -> &[Item] {
        &self.items[..self.count]
    }

    fn index_of(&self, key: Key) -> Option<usize> {
        self.items().iter().position(|item| item.key == key)
    }

    fn focused(&self) -> Option<usize> {
        self.index_of(self.focus?)
    }

    fn shows_focus_on(&self, key: Key) -> bool {
        self.is_focus_shown && self.focus == Some(key)
    }

    /// If the widget that had it is gone, the one in its place gets it, or else the nearest before that.
    fn keep_focus(&mut self) {
        let is_carrying = self.carry.is_some();
        if let Some(index) = self.items().iter().rposition(|item| item.asks_for_focus) {
            self.focus = Some(self.items[index].key);
            self.is_hovering = false;
            self.rested_for = None;
            if let Some(list) = self.items[index].list {
                self.lists.show(list, self.items[index].rect);
            }
        }
        if self.takes_keys && self.focused().is_none() {
            let place = self.focus_index.min(self.count);
            let mut in_turn = (place..self.count).chain((0..place).rev());
            let heir = in_turn.find(|&index| self.items[index].takes_focus(is_carrying));
            self.focus = heir.map(|index| self.items[index].key);
            self.rested_for = None;
        }
        self.focus_index = self.focused().unwrap_or(0);
    }

    /// The player brings the focus here.
    fn give_focus(&mut self, index: usize) {
        let item = &self.items[index];
        if !self.shows_focus_on(item.key) {
            self.rested_for = Some(0);
            if item.takes_focus(self.carry.is_some()) {
                self.feedback.get_or_insert(Feedback::Step);
            }
        }
        self.rested_for.get_or_insert(0);
        self.focus = Some(item.key);
        self.focus_index = index;
        self.is_focus_shown = true;
    }

    /// The player clicks, taps or accepts a widget.
    fn choose(&mut self, index: usize) {
        let item = &self.items[index];
        self.rested_for = None;
        self.feedback = Some(Feedback::Accept);
        match item.role {
            Role::Panel | Role::Label | Role::DropZone(_) => self.feedback = None,
            _ if item.control.is_locked => self.feedback = Some(Feedback::Back),
            Role::Control | Role::Area => self.accept(item.key),
            Role::Field => self.start_typing(index),
            Role::Dialogue => self.turn_page(index),
            Role::Draggable(_) => self.pick_up(index),
        }
    }

    fn accept(&mut self, key: Key) {
        self.asked = Some((
            key,
            Intent {
                accept: true,
                ..Intent::default()
            },
        ));
    }

    /// The widget whose tooltip shows.
    fn explained(&self) -> Option<&Item> {
        const DELAY: u32 = 30;
        let item = &self.items[self.focused()?];
        let is_busy = self.carry.is_some() || self.typing.is_some();
        let shows = self.is_focus_shown && !is_busy && self.rested_for? >= DELAY;
        (shows && !item.tooltip.is_empty()).then_some(item)
    }
}
