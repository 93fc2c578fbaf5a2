//! A menu's focus, scrolling and input.

use super::{MenuContext, Theme, Ui};
use crate::{
    base::{geometry::Rect, hash},
    input::{Button, Input},
};
use glam::Vec2;

/// Ticks before a held direction repeats, and between repeats.
const REPEAT: (u32, u32) = (22, 5);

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
    /// The number of the latest click that it saw, and its [`wording`](Self::wording) then.
    latest_click: Option<(u64, u64)>,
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
        }
    }

    /// Reads this tick's input, and starts the list of rows.
    pub(crate) fn begin(&mut self, ctx: &mut MenuContext) -> Ui<'_> {
        self.theme = ctx.theme.fitted(ctx.assets);
        self.intent = Intent::default();
        self.age += 1;
        if self.count > 0 {
            self.focus = self.focus.min(self.count - 1);
            let before = self.focus;
            if self.is_typing {
                self.type_into(ctx.input);
            } else {
                self.steer(ctx.input);
                self.point(ctx.input);
                self.is_typing = self.rows[self.focus].kind == Kind::Entry
                    && std::mem::take(&mut self.intent.accept);
            }
            if self.is_typing {
                ctx.input.listen();
            }
            self.scroll = self.scroll.clamp(
                (self.focus + 1).saturating_sub(self.most_rows.max(1)),
                self.focus,
            );
            self.sound(ctx, self.focus != before);
        }
        self.count = 0;
        Ui(self)
    }

    /// Where a row is on the screen, unless it is scrolled out of sight.
    pub fn row_rect(&self, row: usize) -> Option<Rect> {
        let place = row
            .checked_sub(self.scroll)
            .filter(|place| *place < self.most_rows && row < self.count)?;
        let height = self.theme.row_height;
        Some(Rect::new(
            self.top.x - self.width / 2.0,
            self.top.y + place as f32 * height,
            self.width,
            height,
        ))
    }

    /// The part of a row that a slider's bar takes.
    pub(super) fn bar(row: Rect) -> Rect {
        Rect::new(
            row.center().x + 4.0,
            row.center().y - 2.0,
            row.size().x / 2.0 - 44.0,
            4.0,
        )
    }

    fn steer(&mut self, input: &Input) {
        const MENU: [&str; 4] = ["menu_left", "menu_right", "menu_up", "menu_down"];
        // The player's own movement keys work too, but never against the fixed ones.
        let names = if MENU.iter().any(|name| input.held(name)) {
            MENU
        } else {
            ["left", "right", "up", "down"]
        };
        let is_new = names.iter().any(|name| input.pressed(name));
        // A direction that was down before the menu opened doesn't repeat.
        let is_held = names.iter().any(|name| input.held(name)) && self.held_for > 0;
        self.held_for = if is_new {
            1
        } else if is_held {
            self.held_for + 1
        } else {
            0
        };
        let repeats = self.held_for > REPEAT.0 && self.held_for.is_multiple_of(REPEAT.1);
        let [left, right, up, down] =
            names.map(|name| i32::from(input.pressed(name) || (repeats && input.held(name))));
        (self.intent.accept, self.intent.back) =
            (input.pressed("menu_accept"), input.pressed("menu_back"));
        if !(self.intent.accept || self.intent.back) {
            self.focus = (self.focus as i32 + down - up).rem_euclid(self.count as i32) as usize;
            self.intent.nudge = right - left;
        }
    }

    /// A hash of the rows' labels, which tells one page from another. Numbers in them don't count.
    fn wording(&self) -> u64 {
        let letters = self.rows[..self.count]
            .iter()
            .flat_map(|row| row.label.chars().filter(|sign| sign.is_alphabetic()));
        hash::of_bytes(letters.collect::<String>().as_bytes())
    }

    /// Whether there is a click that was meant for these rows.
    fn take_click(&mut self, input: &Input) -> bool {
        if !input.pressed("click") {
            return false;
        }
        let wording = self.wording();
        let saw_first_half = self.latest_click == Some((input.clicks.count - 1, wording));
        self.latest_click = Some((input.clicks.count, wording));
        !input.clicks.is_double || saw_first_half
    }

    fn point(&mut self, input: &Input) {
        let pointer = input.pointer();
        let clicked = self.take_click(input);
        self.wheel += input.wheel();
        self.focus = self
            .focus
            .saturating_add_signed(-self.wheel.trunc() as isize)
            .min(self.count - 1);
        self.wheel = if self.wheel.is_finite() {
            self.wheel.fract()
        } else {
            0.0
        };
        self.is_dragging &= input.held("click");
        let is_under = |row: &usize| {
            [self.row_rect(*row), self.rows[*row].also_at]
                .into_iter()
                .flatten()
                .any(|rect| rect.contains(pointer))
        };
        let under = (0..self.count).find(is_under);
        if let Some(row) = under.filter(|_| (input.pointer_moved() || clicked) && !self.is_dragging)
        {
            self.focus = row;
        }
        let bar = self.row_rect(self.focus).map(Self::bar);
        if clicked && under.is_some() {
            match self.rows[self.focus].kind {
                Kind::Slider(_) => {
                    self.is_dragging = bar
                        .is_some_and(|bar| (bar.min.x - 4.0..=bar.max.x + 4.0).contains(&pointer.x))
                }
                _ => self.intent.accept = true,
            }
        }
        let dragged = bar.filter(|_| self.is_dragging);
        self.intent.drag =
            dragged.map(|bar| ((pointer.x - bar.min.x) / bar.size().x).clamp(0.0, 1.0));
    }

    fn type_into(&mut self, input: &Input) {
        use Button::*;
        self.intent.typed.push_str(input.typed());
        self.intent.button = input.button();
        self.intent.accept = matches!(
            input.button(),
            Some(Enter | NumpadEnter | PadSouth | PadStart)
        );
        self.is_typing = !self.intent.accept
            && !matches!(
                input.button(),
                Some(Escape | PadEast | MouseLeft | MouseRight)
            );
    }

    #[cfg(feature = "audio")]
    fn sound(&self, ctx: &mut MenuContext, moved: bool) {
        let Some([step, accept, back]) = self.theme.sounds else {
            return;
        };
        let kind = self.rows[self.focus].kind;
        if self.intent.back || (self.intent.accept && kind == Kind::Locked) {
            ctx.audio.play(back);
        } else if self.intent.accept {
            ctx.audio.play(accept);
        } else if moved
            || !self.intent.typed.is_empty()
            || (self.intent.nudge != 0 && !matches!(kind, Kind::Button | Kind::Locked))
        {
            ctx.audio.play(step);
        }
    }

    #[cfg(not(feature = "audio"))]
    fn sound(&self, _: &mut MenuContext, _moved: bool) {}
}
