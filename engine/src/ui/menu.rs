//! A menu's focus, scrolling and input.

use super::{
    MenuContext, Theme, Ui,
    parts::{self, Control, Editor, Ending, Feedback, Gesture, Intent, Kind, Steering, ValueRoom},
};
use crate::{
    base::{clock::ticks, geometry::Rect, hash},
    input::Input,
};
use glam::Vec2;

#[derive(Clone, Default)]
pub(super) struct Row {
    pub control: Control,
    /// Another place where it can be clicked.
    pub also_at: Option<Rect>,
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
    /// Ticks that are left before it shows and listens.
    pub(super) waits: u32,
    pub(super) theme: Theme,
    /// Only the first `count` are in use; the rest keep their strings for reuse.
    pub(super) rows: Vec<Row>,
    pub(super) count: usize,
    pub(super) scroll: usize,
    pub(super) is_typing: bool,
    pub(super) editor: Editor,
    /// What the player asked of the focused row on this tick.
    pub(super) intent: Intent,
    pub(super) steering: Steering,
    pub(super) value_room: ValueRoom,
    gesture: Gesture,
    is_dragging: bool,
    /// The row that a finger landed on, while it may still be a tap.
    tapped: Option<usize>,
    /// The turn of the wheel or the pull of a finger that hasn't yet made a whole row.
    wheel: f32,
    latest_click: Option<Click>,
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
            waits: 0,
            theme: Theme::default(),
            rows: Vec::new(),
            count: 0,
            scroll: 0,
            is_typing: false,
            editor: Editor::new(),
            intent: Intent::default(),
            steering: Steering::default(),
            value_room: ValueRoom::default(),
            gesture: Gesture::default(),
            is_dragging: false,
            tapped: None,
            wheel: 0.0,
            latest_click: None,
        }
    }

    /// The same menu, hidden and deaf for its first so many seconds, so that the last presses of a
    /// fight don't choose from it.
    pub fn after(self, seconds: f32) -> Self {
        Self {
            waits: ticks(seconds),
            ..self
        }
    }

    /// Reads this tick's input, and starts the list of rows.
    pub(crate) fn begin(&mut self, ctx: &mut MenuContext) -> Ui<'_> {
        self.theme = ctx.theme.fitted(ctx.assets);
        self.intent = Intent::default();
        self.steering.rest();
        let controls = self.rows[..self.count].iter().map(|row| &row.control);
        self.value_room.make_room(controls, &self.theme, ctx.assets);
        self.waits = self.waits.saturating_sub(1);
        if self.count > 0 && self.waits == 0 {
            self.read_input(ctx);
        }
        self.count = 0;
        Ui { menu: self }
    }

    fn focused(&self) -> &Control {
        &self.rows[self.focus].control
    }

    fn read_input(&mut self, ctx: &mut MenuContext) {
        self.focus = self.focus.min(self.count - 1);
        let focus_before = self.focus;
        self.gesture.update(ctx.input, self.theme.row_height / 2.0);
        if self.is_typing {
            self.type_into(ctx.input);
        } else {
            self.steer(ctx.input);
            self.point(ctx.input);
            if self.focused().kind == Kind::Entry && self.intent.accept {
                self.is_typing = true;
                self.editor = Editor::new();
                self.intent.accept = false;
            }
        }
        let least_scroll = (self.focus + 1).saturating_sub(self.most_rows.max(1));
        self.scroll = self.scroll.clamp(least_scroll, self.focus);
        if self.is_typing {
            let row = self.row_rect(self.focus).unwrap_or_default();
            self.editor.keep_keys(ctx.input, row, &self.focused().value);
        }
        if let Some(feedback) = self.feedback(self.focus != focus_before) {
            parts::play(ctx, feedback);
        }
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

    fn steer(&mut self, input: &Input) {
        self.steering.update(input);
        let Steering { accept, way, .. } = self.steering;
        self.intent.accept = accept;
        self.intent.nudge = way.x;
        self.focus = (self.focus + self.count).saturating_add_signed(way.y as isize) % self.count;
    }

    /// A hash of the rows' labels, which tells one page from another. Numbers in them don't count.
    fn wording(&self) -> u64 {
        let mut letters = String::new();
        for row in &self.rows[..self.count] {
            letters.extend(
                row.control
                    .label
                    .chars()
                    .filter(|sign| sign.is_alphabetic()),
            );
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

    /// Adds lines to the wheel's turn, and takes whole rows out of it. Down the list is positive.
    fn whole_rows(&mut self, lines: f32) -> isize {
        self.wheel += lines;
        let rows_down = -self.wheel.trunc() as isize;
        self.wheel = if self.wheel.is_finite() {
            self.wheel.fract()
        } else {
            0.0
        };
        rows_down
    }

    /// Scrolls with a finger, and keeps the focus in sight.
    fn pull(&mut self, pixels: f32) {
        let rows_down = self.whole_rows(pixels / self.theme.row_height);
        let shown = self.most_rows.clamp(1, self.count);
        self.scroll = self
            .scroll
            .saturating_add_signed(rows_down)
            .min(self.count - shown);
        self.focus = self.focus.clamp(self.scroll, self.scroll + shown - 1);
    }

    fn point(&mut self, input: &Input) {
        let pointer = input.pointer();
        let gesture = self.gesture;
        let clicked = self.take_click(input);
        let rows_down = self.whole_rows(input.wheel());
        self.focus = self
            .focus
            .saturating_add_signed(rows_down)
            .min(self.count - 1);
        if !input.held("click") {
            self.is_dragging = false;
        }
        if gesture.is_finger
            && gesture.has_strayed
            && (gesture.is_down || gesture.released)
            && !self.is_dragging
        {
            self.tapped = None;
            self.pull(gesture.step.y);
            return;
        }
        let under = self.row_at(pointer);
        if let Some(row) = under
            && (input.pointer_moved() || clicked)
            && !self.is_dragging
        {
            self.focus = row;
        }
        let rect = self.row_rect(self.focus);
        if clicked && under.is_some() {
            if let Kind::Slider(_) = self.focused().kind {
                self.is_dragging =
                    rect.is_some_and(|rect| self.value_room.grabs(rect, &self.theme, pointer));
            } else if gesture.is_finger {
                // It may yet scroll.
                self.tapped = under;
            } else {
                self.intent.accept = true;
            }
        }
        if gesture.released
            && let Some(row) = self.tapped.take().filter(|&row| row < self.count)
        {
            self.focus = row;
            self.intent.accept = true;
        }
        if let Some(rect) = rect
            && self.is_dragging
        {
            self.intent.drag = Some(self.value_room.along(rect, &self.theme, pointer));
        }
    }

    fn type_into(&mut self, input: &Input) {
        // A phone brings its keyboard back at a tap on the line.
        let taps_line = self.gesture.is_finger && self.row_at(input.pointer()) == Some(self.focus);
        let clicks_away = self.gesture.pressed && !taps_line;
        let ending = self.editor.read(input);
        self.intent.accept = ending == Some(Ending::Confirmed);
        if ending.is_some() || clicks_away {
            self.editor.finish();
            self.is_typing = false;
        }
    }

    fn feedback(&self, has_moved: bool) -> Option<Feedback> {
        let control = self.focused();
        let is_nudged = self.intent.nudge != 0 && control.kind != Kind::Button;
        if self.steering.back || (self.intent.accept && control.is_locked) {
            Some(Feedback::Back)
        } else if self.intent.accept {
            Some(Feedback::Accept)
        } else if has_moved || self.editor.has_typed() || is_nudged {
            Some(Feedback::Step)
        } else {
            None
        }
    }
}
