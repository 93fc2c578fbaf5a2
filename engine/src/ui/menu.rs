//! A menu's focus, scrolling and input.

use super::{MenuContext, Theme, Ui};
use crate::{
    base::{geometry::Rect, hash},
    content::Assets,
    input::{Button, Input},
};
use glam::Vec2;

const TICKS_BEFORE_REPEAT: u32 = 22;
const TICKS_BETWEEN_REPEATS: u32 = 5;
/// Between a row's edge and its text, and between its control and its value.
pub(super) const PADDING: f32 = 6.0;
const MIN_VALUE_ROOM: f32 = 40.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Button,
    Locked,
    Toggle(bool),
    /// How full it is, from 0 to 1.
    Slider(f32),
    Choice,
    Entry,
}

#[derive(Clone, Default)]
pub(super) struct Row {
    pub kind: Kind,
    pub label: String,
    pub value: String,
    /// Another place where it can be clicked.
    pub also_at: Option<Rect>,
}

/// What the player asked of the focused row on this tick.
#[derive(Clone, Default)]
pub(super) struct Intent {
    pub accept: bool,
    pub back: bool,
    /// -1, 0 or 1.
    pub nudge: i32,
    /// Where a slider is dragged to, from 0 to 1.
    pub drag: Option<f32>,
    pub typed: String,
    pub button: Option<Button>,
}

/// A column of buttons, sliders, toggles, choices and text entries, which scrolls if it is long.
///
/// Describe its rows on every tick, and draw it with [`Canvas::menu`](crate::Canvas::menu). If the
/// first click of a double click brings up other rows, the second does nothing.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn title(menu: &mut Menu, ctx: &mut Context, hard: &mut bool) {
///     let mut ui = menu.update(ctx);
///     ui.toggle("Hard mode", hard);
///     if ui.button("Quit") {
///         ctx.quit();
///     }
/// }
/// ```
#[derive(Clone)]
pub struct Menu {
    /// The middle of its top edge.
    pub top: Vec2,
    /// Its width.
    pub width: f32,
    /// It scrolls past this many rows.
    pub most_rows: usize,
    /// The row that has the focus.
    pub focus: usize,
    pub(super) theme: Theme,
    /// Only the first `count` are in use; the rest keep their strings for reuse.
    pub(super) rows: Vec<Row>,
    pub(super) count: usize,
    pub(super) scroll: usize,
    pub(super) is_typing: bool,
    pub(super) age: u32,
    pub(super) intent: Intent,
    held_for: u32,
    is_dragging: bool,
    /// The wheel's turn that hasn't yet made a whole row.
    wheel: f32,
    latest_click: Option<Click>,
    /// What is kept free for the value, to the right of a slider or a switch.
    value_room: f32,
}

#[derive(Clone, Copy, PartialEq)]
struct Click {
    number: u64,
    /// The menu's [`wording`](Menu::wording) then.
    wording: u64,
}

impl Menu {
    /// An empty menu with the middle of its top edge here.
    pub fn new(top: Vec2, width: f32) -> Self {
        Self {
            top,
            width,
            most_rows: 12,
            focus: 0,
            theme: Theme::default(),
            rows: Vec::new(),
            count: 0,
            scroll: 0,
            is_typing: false,
            age: 0,
            intent: Intent::default(),
            held_for: 0,
            is_dragging: false,
            wheel: 0.0,
            latest_click: None,
            value_room: MIN_VALUE_ROOM,
        }
    }

    /// Reads this tick's input, and starts the list of rows.
    pub(crate) fn begin(&mut self, ctx: &mut MenuContext) -> Ui<'_> {
        self.theme = ctx.theme.fitted(ctx.assets);
        self.intent = Intent::default();
        self.age += 1;
        self.make_room_for_values(ctx.assets);
        if self.count > 0 {
            self.read_input(ctx);
        }
        self.count = 0;
        Ui { menu: self }
    }

    /// It only grows, so that a bar doesn't move under the pointer as its value changes.
    fn make_room_for_values(&mut self, assets: &mut Assets) {
        let with_controls = self.rows[..self.count]
            .iter()
            .filter(|row| matches!(row.kind, Kind::Slider(_) | Kind::Toggle(_)));
        for value in with_controls.map(|row| row.value.as_str()).chain(["100%"]) {
            let width = assets.measure(value, self.theme.font, f32::INFINITY).x;
            self.value_room = self.value_room.max(width + 2.0 * PADDING);
        }
    }

    fn read_input(&mut self, ctx: &mut MenuContext) {
        self.focus = self.focus.min(self.count - 1);
        let focus_before = self.focus;
        if self.is_typing {
            self.type_into(ctx.input);
        } else {
            self.steer(ctx.input);
            self.point(ctx.input);
            if self.rows[self.focus].kind == Kind::Entry && self.intent.accept {
                self.is_typing = true;
                self.intent.accept = false;
            }
        }
        if self.is_typing {
            ctx.input.listen();
        }
        let least_scroll = (self.focus + 1).saturating_sub(self.most_rows.max(1));
        self.scroll = self.scroll.clamp(least_scroll, self.focus);
        self.sound(ctx, self.focus != focus_before);
    }

    /// Where a row is on the screen, unless it is scrolled out of sight.
    pub fn row_rect(&self, row: usize) -> Option<Rect> {
        let place = row.checked_sub(self.scroll)?;
        if place >= self.most_rows || row >= self.count {
            return None;
        }
        let height = self.theme.row_height;
        Some(Rect::new(
            self.top.x - self.width / 2.0,
            self.top.y + place as f32 * height,
            self.width,
            height,
        ))
    }

    /// The part of a row that a slider's bar takes. A switch ends where it does.
    pub(super) fn bar(&self, row: Rect) -> Rect {
        const MIN_WIDTH: f32 = 16.0;
        let right = row.max.x - self.value_room;
        let left = (row.center().x + 4.0).min(right - MIN_WIDTH);
        Rect::new(left, row.center().y - 2.0, right - left, 4.0)
    }

    fn steer(&mut self, input: &Input) {
        const FIXED: [&str; 4] = ["menu_left", "menu_right", "menu_up", "menu_down"];
        const OWN: [&str; 4] = ["left", "right", "up", "down"];
        // The player's own movement keys work too, but never against the fixed ones.
        let names = if FIXED.iter().any(|name| input.held(name)) {
            FIXED
        } else {
            OWN
        };
        if names.iter().any(|name| input.pressed(name)) {
            self.held_for = 1;
        } else if !names.iter().any(|name| input.held(name)) {
            self.held_for = 0;
        } else if self.held_for > 0 {
            // A direction that was down before the menu opened doesn't repeat.
            self.held_for += 1;
        }

        self.intent.accept = input.pressed("menu_accept");
        self.intent.back = input.pressed("menu_back");
        if self.intent.accept || self.intent.back {
            return;
        }
        let repeats = self.held_for > TICKS_BEFORE_REPEAT
            && self.held_for.is_multiple_of(TICKS_BETWEEN_REPEATS);
        let [left, right, up, down] =
            names.map(|name| input.pressed(name) || (repeats && input.held(name)));
        if down && !up {
            self.focus = (self.focus + 1) % self.count;
        } else if up && !down {
            self.focus = (self.focus + self.count - 1) % self.count;
        }
        if left != right {
            self.intent.nudge = if right { 1 } else { -1 };
        }
    }

    /// A hash of the rows' labels, which tells one page from another. Numbers in them don't count.
    fn wording(&self) -> u64 {
        let mut letters = String::new();
        for row in &self.rows[..self.count] {
            letters.extend(row.label.chars().filter(|sign| sign.is_alphabetic()));
        }
        hash::of_bytes(letters.as_bytes())
    }

    /// Whether there is a click that was meant for these rows.
    fn take_click(&mut self, input: &Input) -> bool {
        if !input.pressed("click") {
            return false;
        }
        let click = Click {
            number: input.clicks.count,
            wording: self.wording(),
        };
        let saw_first_half = self.latest_click
            == Some(Click {
                number: click.number - 1,
                ..click
            });
        self.latest_click = Some(click);
        !input.clicks.is_double || saw_first_half
    }

    fn row_at(&self, point: Vec2) -> Option<usize> {
        let holds_it = |place: Option<Rect>| place.is_some_and(|rect| rect.contains(point));
        (0..self.count)
            .find(|&row| holds_it(self.row_rect(row)) || holds_it(self.rows[row].also_at))
    }

    fn turn_wheel(&mut self, lines: f32) {
        self.wheel += lines;
        let rows_down = -self.wheel.trunc() as isize;
        self.focus = self
            .focus
            .saturating_add_signed(rows_down)
            .min(self.count - 1);
        self.wheel = if self.wheel.is_finite() {
            self.wheel.fract()
        } else {
            0.0
        };
    }

    fn point(&mut self, input: &Input) {
        /// How far past a bar's ends it can still be grabbed.
        const GRAB_REACH: f32 = 4.0;
        let pointer = input.pointer();
        let clicked = self.take_click(input);
        self.turn_wheel(input.wheel());
        if !input.held("click") {
            self.is_dragging = false;
        }
        let under = self.row_at(pointer);
        if let Some(row) = under
            && (input.pointer_moved() || clicked)
            && !self.is_dragging
        {
            self.focus = row;
        }

        let bar = self.row_rect(self.focus).map(|row| self.bar(row));
        if clicked && under.is_some() {
            if let Kind::Slider(_) = self.rows[self.focus].kind {
                self.is_dragging = bar.is_some_and(|bar| {
                    (bar.min.x - GRAB_REACH..=bar.max.x + GRAB_REACH).contains(&pointer.x)
                });
            } else {
                self.intent.accept = true;
            }
        }
        if let Some(bar) = bar
            && self.is_dragging
        {
            let along = (pointer.x - bar.min.x) / bar.size().x;
            self.intent.drag = Some(along.clamp(0.0, 1.0));
        }
    }

    fn type_into(&mut self, input: &Input) {
        use Button::*;
        self.intent.typed.push_str(input.typed());
        self.intent.button = input.button();
        self.intent.accept = matches!(
            input.button(),
            Some(Enter | NumpadEnter | PadSouth | PadStart)
        );
        let cancels = matches!(
            input.button(),
            Some(Escape | PadEast | MouseLeft | MouseRight)
        );
        if self.intent.accept || cancels {
            self.is_typing = false;
        }
    }

    #[cfg(feature = "audio")]
    fn sound(&self, ctx: &mut MenuContext, moved: bool) {
        let Some([step, accept, back]) = self.theme.sounds else {
            return;
        };
        let kind = self.rows[self.focus].kind;
        let is_nudged = self.intent.nudge != 0 && !matches!(kind, Kind::Button | Kind::Locked);
        if self.intent.back || (self.intent.accept && kind == Kind::Locked) {
            ctx.audio.play(back);
        } else if self.intent.accept {
            ctx.audio.play(accept);
        } else if moved || !self.intent.typed.is_empty() || is_nudged {
            ctx.audio.play(step);
        }
    }

    #[cfg(not(feature = "audio"))]
    fn sound(&self, _: &mut MenuContext, _moved: bool) {}
}
