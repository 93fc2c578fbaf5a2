//! A ready-made screen for the player's [`Settings`], with rebinding.

use super::Menu;
use crate::{
    app::Context,
    canvas::Canvas,
    input::{Button, Device, Input},
    settings::Settings,
};
use glam::Vec2;
use std::fmt;

const FRAME_CAPS: [(u32, &str); 6] = [(0, "None"), (30, "30"), (60, "60"), (120, "120"), (144, "144"), (240, "240")];
/// Ticks until waiting for a button is given up, since a gamepad has no Esc.
const PATIENCE: u32 = 300;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Main,
    Controls(Device),
}

/// Volumes, display, comfort and controls. The engine stores what the player changes.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn update(options: &mut Option<OptionsScreen>, ctx: &mut Context) {
///     options.take_if(|screen| screen.update(ctx));
/// }
/// ```
#[derive(Clone)]
pub struct OptionsScreen {
    menu: Menu,
    page: Page,
    /// The action that waits for a button, and the ticks that are left for it.
    rebinding: Option<(&'static str, u32)>,
}

/// An action's buttons on one device.
struct Buttons<'i>(&'i Input, &'static str, Device);

impl fmt::Display for Buttons<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut labels = self
            .0
            .buttons(self.1)
            .iter()
            .filter(|button| button.device() == self.2)
            .map(|&button| self.0.label(button));
        f.write_str(labels.next().unwrap_or("None"))?;
        labels.try_for_each(|label| write!(f, ", {label}"))
    }
}

/// An action's name as a label.
struct Label(&'static str);

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = |(index, letter): (usize, char)| {
            if index == 0 {
                letter.to_ascii_uppercase()
            } else if letter == '_' {
                ' '
            } else {
                letter
            }
        };
        self.0.chars().enumerate().map(shown).try_for_each(|letter| write!(f, "{letter}"))
    }
}

impl OptionsScreen {
    /// The screen with the middle of its top edge here, and no lower than `bottom`.
    pub fn new(top: Vec2, bottom: f32, ctx: &Context) -> Self {
        let mut menu = Menu::new(top, ctx.theme.row_height * 15.0);
        menu.most_rows = (((bottom - top.y) / ctx.theme.row_height) as usize).max(1);
        Self { menu, page: Page::Main, rebinding: None }
    }

    /// Runs one tick of it. True when the player leaves.
    pub fn update(&mut self, ctx: &mut Context) -> bool {
        let next = match self.page {
            Page::Main => self.main(ctx),
            Page::Controls(device) => Some(self.controls(ctx, device)),
        };
        if let Some(page) = next.filter(|page| *page != self.page) {
            (self.page, self.menu.focus) = (page, 0);
        }
        next.is_none()
    }

    /// Draws it.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.menu);
    }

    fn main(&mut self, ctx: &mut Context) -> Option<Page> {
        let mut ui = self.menu.update(ctx);
        let settings = &mut ctx.settings;
        ui.slider("Volume", &mut settings.volume, 0.0..=1.0, 0.1);
        ui.slider("Music", &mut settings.music_volume, 0.0..=1.0, 0.1);
        ui.slider("Effects", &mut settings.effects_volume, 0.0..=1.0, 0.1);
        ui.toggle("Fullscreen", &mut settings.fullscreen);
        ui.toggle("Vsync", &mut settings.vsync);
        let mut cap = FRAME_CAPS.iter().rposition(|(cap, _)| *cap <= settings.frame_cap).unwrap_or(0);
        if ui.choice("Frame cap", &mut cap, &FRAME_CAPS.map(|(_, name)| name)) {
            settings.frame_cap = FRAME_CAPS[cap].0;
        }
        ui.slider("Screen shake", &mut settings.shake, 0.0..=1.0, 0.1);
        ui.slider("Flashes", &mut settings.flash, 0.0..=1.0, 0.1);
        ui.slider("Game speed", &mut settings.game_speed, 0.5..=1.0, 0.1);
        let pages = [("Keyboard controls", Device::Keyboard), ("Gamepad controls", Device::Gamepad)];
        let chosen = pages.map(|(label, device)| ui.item(label, "→").then_some(Page::Controls(device)));
        let leaves = ui.button("Back") || ui.back();
        (!leaves).then(|| chosen.into_iter().flatten().next().unwrap_or(Page::Main))
    }

    fn controls(&mut self, ctx: &mut Context, device: Device) -> Page {
        if let Some((action, patience)) = self.rebinding.take() {
            match ctx.input.button() {
                Some(Button::Escape) if action != "pause" || device == Device::Gamepad => {}
                Some(button) if button.device() == device => rebind(&ctx.input, &mut ctx.settings, action, button),
                _ => self.rebinding = patience.checked_sub(1).map(|patience| (action, patience)),
            }
        }
        let mut ui = self.menu.update(ctx);
        for action in ctx.input.bindings.rebindable() {
            if self.rebinding.is_some_and(|(waiting, _)| waiting == action) {
                ui.item(Label(action), if device == Device::Gamepad { "Press a button…" } else { "Press a key…" });
            } else if ui.item(Label(action), Buttons(&ctx.input, action, device)) {
                self.rebinding = Some((action, PATIENCE));
            }
        }
        if ui.button("Reset all controls") {
            ctx.settings.bindings.clear();
        }
        let leaves = ui.button("Back") || ui.back();
        if self.rebinding.is_some() {
            ctx.input.listen();
        }
        if leaves { Page::Main } else { self.page }
    }
}

/// Makes a button an action's only one on its device. Another action that had that button gives it
/// up, and gets the old one if it would be left with none: so every action stays reachable.
fn rebind(input: &Input, settings: &mut Settings, action: &str, button: Button) {
    let same_device = |other: &Button| other.device() == button.device();
    let (old, mut own): (Vec<_>, Vec<_>) = input.buttons(action).iter().copied().partition(same_device);
    // Actions that share a button already, as those of two modes may, go on sharing it.
    let rivals =
        input.bindings.rebindable().filter(|other| !old.contains(&button) && input.buttons(other).contains(&button));
    for rival in rivals {
        let mut theirs: Vec<_> = input.buttons(rival).iter().copied().filter(|other| *other != button).collect();
        if !theirs.iter().any(same_device) {
            theirs.insert(0, old.first().copied().unwrap_or(button));
        }
        settings.bindings.insert(rival.to_owned(), theirs);
    }
    own.insert(0, button);
    settings.bindings.insert(action.to_owned(), own);
}
