//! A ready-made screen for the player's [`Settings`], with rebinding.

use super::{Menu, MenuContext};
use crate::{
    base::geometry::Rect,
    content::settings::Settings,
    draw::{Align, Canvas},
    input::{Button, Device, Input},
};
use glam::Vec2;
use std::fmt::{self, Write};

const FRAME_CAPS: [u32; 6] = [0, 30, 60, 120, 144, 240];
const FRAME_CAP_NAMES: [&str; 6] = ["None", "30", "60", "120", "144", "240"];
/// Ticks until waiting for a button is given up, since a gamepad has no Esc.
const PATIENCE: u32 = 300;
/// The rows that a question takes above its answers.
const QUESTION_ROWS: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Main,
    Controls(Device),
    /// Asks before the sliders and switches are reset.
    ResetOptions,
    /// Asks before all controls are reset, from this device's page.
    ResetControls(Device),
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
    device: Device,
}

impl fmt::Display for Buttons<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let buttons = self.input.buttons(self.action).iter();
        let mut on_device = buttons.filter(|button| button.device() == self.device);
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

/// An action's name as a label.
struct Label(&'static str);

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, letter) in self.0.chars().enumerate() {
            match letter {
                _ if index == 0 => f.write_char(letter.to_ascii_uppercase())?,
                '_' => f.write_char(' ')?,
                _ => f.write_char(letter)?,
            }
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
            Page::Controls(device) => Some(self.controls(ctx, device)),
            Page::ResetOptions => Some(self.ask(ctx, Page::Main, reset_options)),
            Page::ResetControls(device) => {
                Some(self.ask(ctx, Page::Controls(device), |settings| {
                    settings.bindings.clear();
                }))
            }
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
        for (label, device) in [
            ("Keyboard controls", Device::Keyboard),
            ("Gamepad controls", Device::Gamepad),
        ] {
            if ui.item(label, "→") {
                next = Some(Page::Controls(device));
            }
        }
        if ui.button("Back") || ui.back() {
            next = None;
        }
        next
    }

    fn controls(&mut self, ctx: &mut MenuContext, device: Device) -> Page {
        if let Some(rebinding) = self.rebinding {
            self.rebinding = self.wait_for_button(ctx, device, rebinding);
        }
        let mut ui = self.menu.begin(ctx);
        for action in ctx.input.bindings.rebindable() {
            if self
                .rebinding
                .is_some_and(|rebinding| rebinding.action == action)
            {
                ui.item(
                    Label(action),
                    if device == Device::Gamepad {
                        "Press a button…"
                    } else {
                        "Press a key, or click here…"
                    },
                );
            } else if ui.item(
                Label(action),
                Buttons {
                    input: ctx.input,
                    action,
                    device,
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
            next = Page::ResetControls(device);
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
        device: Device,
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
        let escape_binds = device == Device::Keyboard && defaults.contains(&Button::Escape);
        if (is_mouse && !is_on_row) || (button == Button::Escape && !escape_binds) {
            return None;
        }
        if button.device() != device || (button == Button::MouseLeft && input.clicks.is_double) {
            return waiting;
        }
        rebind(ctx, rebinding.action, button);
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

fn rebind(ctx: &mut MenuContext, action: &'static str, button: Button) {
    let rebound = match ctx.input.bindings.rebound(action, button) {
        Ok(rebound) => rebound,
        Err(rival) => {
            ctx.messages.say(format_args!(
                "{} needs {}: no other button is free.",
                Label(rival),
                ctx.input.label(button)
            ));
            return;
        }
    };
    for changed in rebound.actions {
        if changed.buttons == ctx.input.buttons(changed.name) {
            continue;
        }
        let gained = changed
            .buttons
            .iter()
            .find(|button| !ctx.input.buttons(changed.name).contains(button));
        if let Some(&gained) = gained
            && changed.name != action
        {
            ctx.messages.say(format_args!(
                "{} has moved to {}.",
                Label(changed.name),
                ctx.input.label(gained)
            ));
        }
        ctx.settings
            .bindings
            .insert(changed.name.to_owned(), changed.buttons);
    }
}
