//! A ready-made screen for the player's [`Settings`], with rebinding.

use super::{Menu, MenuContext};
use crate::{
    base::geometry::Rect,
    content::settings::Settings,
    draw::{Align, Canvas},
    input::{Button, Device, Input, Layout},
};
use glam::Vec2;
use std::fmt;

const FRAME_CAPS: [u32; 6] = [0, 30, 60, 120, 144, 240];
const FRAME_CAP_NAMES: [&str; 6] = ["None", "30", "60", "120", "144", "240"];
/// Ticks until waiting for a button is given up, since a gamepad has no Esc.
const PATIENCE: u32 = 300;
/// The rows that a question takes above its answers.
const QUESTION_ROWS: f32 = 2.0;

/// The bindings that one page shows.
#[derive(Clone, Copy, PartialEq)]
struct Sheet {
    layout: Layout,
    device: Device,
}

impl Sheet {
    /// The shared keyboard's and gamepad's, then those that players have for themselves.
    fn all(input: &Input) -> impl Iterator<Item = Self> + use<> {
        let keys = |layout| Self {
            layout,
            device: Device::Keyboard,
        };
        let pad = |layout| Self {
            layout,
            device: Device::Gamepad,
        };
        let parts = (0..input.players.keyboard_parts())
            .map(Layout::KeyboardPart)
            .map(keys);
        let pads = (0..input.players.count()).map(Layout::PadOfPlayer).map(pad);
        [keys(Layout::Shared), pad(Layout::Shared)]
            .into_iter()
            .chain(parts)
            .chain(pads)
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.layout, self.device) {
            (Layout::Shared, Device::Keyboard) => f.write_str("Keyboard controls"),
            (Layout::Shared, Device::Gamepad) => f.write_str("Gamepad controls"),
            (Layout::KeyboardPart(part), _) => write!(f, "Keyboard, part {}", part + 1),
            (Layout::PadOfPlayer(player), _) => write!(f, "Player {}'s gamepad", player + 1),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Main,
    Controls(Sheet),
    /// Asks before the sliders and switches are reset.
    ResetOptions,
    /// Asks before all controls are reset, from this device's page.
    ResetControls(Sheet),
}

impl Page {
    fn question(self) -> Option<&'static str> {
        match self {
            Self::Main | Self::Controls(_) => None,
            Self::ResetOptions => Some("Put these options back to their defaults?"),
            Self::ResetControls(_) => Some("Put all controls back to their defaults?"),
        }
    }
}

#[derive(Clone, Copy)]
struct Rebinding {
    action: &'static str,
    ticks_left: u32,
}

/// Volumes, display, comfort and controls. The engine stores what the player changes.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn update(options: &mut Option<OptionsScreen>, ctx: &mut Context) {
///     if let Some(screen) = options {
///         let has_left = screen.update(ctx);
///         if has_left {
///             *options = None;
///         }
///     }
/// }
/// ```
#[derive(Clone)]
pub struct OptionsScreen {
    menu: Menu,
    page: Page,
    /// The row that led to the question that is showing.
    focus_before_question: usize,
    /// The action that waits for a button.
    rebinding: Option<Rebinding>,
}

/// An action's buttons on one device.
struct Buttons<'i> {
    input: &'i Input,
    action: &'static str,
    sheet: Sheet,
}

impl fmt::Display for Buttons<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let buttons = self
            .input
            .layout(self.sheet.layout)
            .buttons(self.action)
            .iter();
        let mut on_device = buttons.filter(|button| button.device() == self.sheet.device);
        let Some(&first) = on_device.next() else {
            return f.write_str("None");
        };
        f.write_str(self.input.label(first))?;
        for &button in on_device {
            write!(f, ", {}", self.input.label(button))?;
        }
        Ok(())
    }
}

impl OptionsScreen {
    /// The screen with the middle of its top edge here, and no lower than `bottom`.
    pub(crate) fn with_rows(top: Vec2, bottom: f32, row_height: f32) -> Self {
        let mut menu = Menu::new(top, row_height * 15.0);
        menu.most_rows = (((bottom - top.y) / row_height) as usize).max(1);
        Self {
            menu,
            page: Page::Main,
            focus_before_question: 0,
            rebinding: None,
        }
    }

    /// Runs one tick of it. True when the player leaves.
    pub(crate) fn tick(&mut self, ctx: &mut MenuContext) -> bool {
        let next = match self.page {
            Page::Main => self.main(ctx),
            Page::Controls(sheet) => Some(self.controls(ctx, sheet)),
            Page::ResetOptions => Some(self.ask(ctx, Page::Main, reset_options)),
            Page::ResetControls(sheet) => Some(self.ask(ctx, Page::Controls(sheet), |settings| {
                settings.bindings.clear();
            })),
        };
        let Some(page) = next else { return true };
        if page != self.page {
            self.turn_to(page, ctx);
        }
        false
    }

    /// Starts a menu for the page, and describes it at once, so that no frame shows it empty.
    fn turn_to(&mut self, page: Page, ctx: &mut MenuContext) {
        let mut menu = Menu::new(self.menu.top, self.menu.width);
        menu.most_rows = self.menu.most_rows;
        if page.question().is_some() {
            self.focus_before_question = self.menu.focus;
            menu.top.y += QUESTION_ROWS * self.menu.theme.row_height;
        } else if self.page.question().is_some() {
            menu.focus = self.focus_before_question;
            menu.top.y -= QUESTION_ROWS * self.menu.theme.row_height;
        }
        self.menu = menu;
        self.page = page;
        self.tick(ctx);
    }

    /// Draws it.
    pub fn draw(&self, canvas: &mut Canvas) {
        if let Some(question) = self.page.question() {
            let Menu {
                top, width, theme, ..
            } = &self.menu;
            let row = Rect::new(
                top.x - width / 2.0,
                top.y - QUESTION_ROWS * theme.row_height,
                *width,
                theme.row_height,
            );
            canvas.panel(row.grown(4.0), theme);
            let at = row.center() - Vec2::Y * (canvas.line_height(theme.font) / 2.0).floor();
            canvas
                .text(question, at)
                .font(theme.font)
                .tint(theme.accent)
                .align(Align::Center);
        }
        canvas.menu(&self.menu);
    }

    fn ask(&mut self, ctx: &mut MenuContext, parent: Page, reset: fn(&mut Settings)) -> Page {
        let mut ui = self.menu.begin(ctx);
        let declines = ui.button("No, keep them") || ui.back();
        let agrees = ui.button("Yes, reset them");
        if agrees {
            reset(ctx.settings);
        }
        if agrees || declines {
            parent
        } else {
            self.page
        }
    }

    fn main(&mut self, ctx: &mut MenuContext) -> Option<Page> {
        let mut ui = self.menu.begin(ctx);
        let settings = &mut *ctx.settings;
        ui.slider("Volume", &mut settings.volume, 0.0..=1.0, 0.1);
        ui.slider("Music", &mut settings.music_volume, 0.0..=1.0, 0.1);
        ui.slider("Effects", &mut settings.effects_volume, 0.0..=1.0, 0.1);
        ui.toggle("Fullscreen", &mut settings.fullscreen);
        ui.toggle("Vsync", &mut settings.vsync);
        let mut cap = FRAME_CAPS
            .iter()
            .rposition(|cap| *cap <= settings.frame_cap)
            .unwrap_or(0);
        if ui.choice("Frame cap", &mut cap, &FRAME_CAP_NAMES) {
            settings.frame_cap = FRAME_CAPS[cap];
        }
        ui.slider("Screen shake", &mut settings.shake, 0.0..=1.0, 0.1);
        ui.slider("Flashes", &mut settings.flash, 0.0..=1.0, 0.1);
        ui.slider("Game speed", &mut settings.game_speed, 0.5..=1.0, 0.1);
        let mut next = Some(Page::Main);
        if ui.button("Reset these options") {
            next = Some(Page::ResetOptions);
        }
        for sheet in Sheet::all(ctx.input) {
            if ui.item(sheet, "→") {
                next = Some(Page::Controls(sheet));
            }
        }
        if ui.button("Back") || ui.back() {
            next = None;
        }
        next
    }

    fn controls(&mut self, ctx: &mut MenuContext, sheet: Sheet) -> Page {
        if let Some(rebinding) = self.rebinding {
            self.rebinding = self.wait_for_button(ctx, sheet, rebinding);
        }
        let mut ui = self.menu.begin(ctx);
        for action in ctx.input.bindings.rebindable() {
            if self
                .rebinding
                .is_some_and(|rebinding| rebinding.action == action)
            {
                ui.item(
                    ctx.input.action_label(action),
                    if sheet.device == Device::Gamepad {
                        "Press a button…"
                    } else {
                        "Press a key, or click here…"
                    },
                );
            } else if ui.item(
                ctx.input.action_label(action),
                Buttons {
                    input: ctx.input,
                    action,
                    sheet,
                },
            ) {
                self.rebinding = Some(Rebinding {
                    action,
                    ticks_left: PATIENCE,
                });
            }
        }
        let mut next = self.page;
        if ui.button("Reset all controls") {
            next = Page::ResetControls(sheet);
        }
        if ui.button("Back") || ui.back() {
            next = Page::Main;
        }
        if self.rebinding.is_some() {
            ctx.input.listen();
        }
        next
    }

    /// Gives the rebinding back for as long as it goes on waiting.
    fn wait_for_button(
        &self,
        ctx: &mut MenuContext,
        sheet: Sheet,
        rebinding: Rebinding,
    ) -> Option<Rebinding> {
        let waiting = rebinding
            .ticks_left
            .checked_sub(1)
            .map(|ticks_left| Rebinding {
                ticks_left,
                ..rebinding
            });
        let Some(button) = ctx.input.button() else {
            return waiting;
        };
        let input = &ctx.input;
        let is_mouse = matches!(
            button,
            Button::MouseLeft | Button::MouseRight | Button::MouseMiddle
        );
        let is_on_row = self
            .menu
            .row_rect(self.menu.focus)
            .is_some_and(|row| row.contains(input.pointer()));
        let defaults = &input.bindings.actions[input.bindings.index(rebinding.action)].defaults;
        let escape_binds = sheet.device == Device::Keyboard && defaults.contains(&Button::Escape);
        if (is_mouse && !is_on_row) || (button == Button::Escape && !escape_binds) {
            return None;
        }
        if button.device() != sheet.device
            || (button == Button::MouseLeft && input.clicks.is_double)
        {
            return waiting;
        }
        rebind(ctx, sheet.layout, rebinding.action, button);
        None
    }
}

/// Fullscreen stays, since it is no matter of taste but where the player is looking.
fn reset_options(settings: &mut Settings) {
    let bindings = std::mem::take(&mut settings.bindings);
    *settings = Settings {
        bindings,
        fullscreen: settings.fullscreen,
        ..Settings::default()
    };
}

fn rebind(ctx: &mut MenuContext, layout: Layout, action: &'static str, button: Button) {
    let other_part = |button| {
        ctx.input
            .players
            .part_with(button)
            .filter(|part| layout != Layout::KeyboardPart(*part))
    };
    if let Some(part) = other_part(button) {
        ctx.messages.say(format_args!(
            "Part {} of the keyboard has {}.",
            part + 1,
            ctx.input.label(button)
        ));
        return;
    }
    let before = ctx.input.layout(layout);
    let rebound = match before.rebound(action, button, |spare| other_part(spare).is_none()) {
        Ok(rebound) => rebound,
        Err(rival) => {
            ctx.messages.say(format_args!(
                "{} needs {}: no other button is free.",
                ctx.input.action_label(rival),
                ctx.input.label(button)
            ));
            return;
        }
    };
    for changed in rebound.actions {
        if changed.buttons == before.buttons(changed.name) {
            continue;
        }
        let gained = changed
            .buttons
            .iter()
            .find(|button| !before.buttons(changed.name).contains(button));
        if let Some(&gained) = gained
            && changed.name != action
        {
            ctx.messages.say(format_args!(
                "{} has moved to {}.",
                ctx.input.action_label(changed.name),
                ctx.input.label(gained)
            ));
        }
        ctx.settings
            .bindings
            .insert(layout.setting(changed.name), changed.buttons);
    }
}
