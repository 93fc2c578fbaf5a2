//! The look and sound of menus.

use crate::{
    base::color::Color,
    content::Assets,
    draw::{Canvas, Font},
};

/// The look and sound of every menu and widget. Set `ctx.theme` once, when the game loads.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// The font of the rows.
    pub font: Font,
    /// The height of a row, unless a line of the font is higher. Borders and padding grow with each 16 pixels of it.
    pub row_height: f32,
    /// Ordinary text.
    pub text: Color,
    /// What is locked or empty.
    pub dim: Color,
    /// The focus and what is filled.
    pub accent: Color,
    /// The inside of a panel.
    pub panel: Color,
    /// The outline of a panel.
    pub ink: Color,
    /// For moving, accepting and going back.
    #[cfg(feature = "audio")]
    pub sounds: Option<[crate::audio::Sound; 3]>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            font: Font::default(),
            row_height: 16.0,
            text: Color::hex(0xd8dce8),
            dim: Color::hex(0x564a6e),
            accent: Color::hex(0xfca32b),
            panel: Color::hex(0x241a33),
            ink: Color::hex(0x120d1c),
            #[cfg(feature = "audio")]
            sounds: None,
        }
    }
}

impl Theme {
    /// The same theme, with rows that its font fits in.
    pub(crate) fn fitted(&self, assets: &Assets) -> Self {
        self.with_lines_of(assets.resources.fonts.line_height(self.font))
    }

    pub(super) fn with_lines_of(&self, line_height: f32) -> Self {
        Self {
            row_height: self.row_height.max(line_height),
            ..*self
        }
    }

    /// The size of a border or a corner, which grows with the rows.
    pub(super) fn dot(&self) -> f32 {
        (self.row_height / 16.0).floor().max(1.0)
    }

    /// Between a control's edge and its text.
    pub(super) fn padding(&self) -> f32 {
        6.0 * self.dot()
    }
}

impl Canvas<'_> {
    /// The game's `ctx.theme`, as for [`panel`](Self::panel).
    pub fn theme(&self) -> Theme {
        self.theme_as().copied().unwrap_or_default()
    }
}
