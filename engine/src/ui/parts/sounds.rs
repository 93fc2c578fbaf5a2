//! The sounds that answer the player.

use crate::ui::MenuContext;

/// In the order of the theme's sounds.
#[derive(Clone, Copy)]
pub enum Feedback {
    Step,
    Accept,
    Back,
}

#[cfg(feature = "audio")]
pub fn play(ctx: &mut MenuContext, feedback: Feedback) {
    if let Some(sounds) = ctx.theme.sounds {
        ctx.audio.play(sounds[feedback as usize]);
    }
}

#[cfg(not(feature = "audio"))]
pub fn play(_: &mut MenuContext, _: Feedback) {}
