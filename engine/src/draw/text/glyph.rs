//! One piece of a shaped text.

use super::Font;
use glam::Vec2;

/// Stands in a text for an icon.
pub(crate) const ICON: char = '\u{fffc}';
const TAB_ADVANCE: f32 = 16.0;

/// What a glyph draws.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Ink {
    #[default]
    None,
    /// A sprite of pixel art.
    Crisp(u32),
    Sprite(u32),
    /// Its offset leads to the baseline, and not to a corner.
    Outline(Font, u16),
    /// A sprite that keeps its own colours, and is as wide as the advance.
    Icon(u32),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Letter,
    /// A line can break after it, and then it takes no room.
    Space,
    LineEnd,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    pub ink: Ink,
    /// From the pen, at the line's top, to the picture's top left.
    pub offset: Vec2,
    pub advance: f32,
    /// Where in the text its cluster of letters starts.
    pub byte: u32,
    pub role: Role,
    /// Whether a line can break before it, though no space is there.
    pub can_start_line: bool,
    /// Odd where the text runs from right to left.
    pub level: u8,
}

impl Glyph {
    pub fn blank(advance: f32, role: Role) -> Self {
        Self {
            advance,
            role,
            ..Self::default()
        }
    }

    /// The glyph of a character that no font has a say in.
    pub fn special(letter: char) -> Option<Self> {
        match letter {
            '\n' => Some(Self::blank(0.0, Role::LineEnd)),
            '\t' => Some(Self::blank(TAB_ADVANCE, Role::Space)),
            '\u{200b}' => Some(Self::blank(0.0, Role::Space)),
            // The soft hyphen, the joiners, marks of direction, variation selectors, the byte
            // order mark and tags.
            '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{200c}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
            | ICON => Some(Self::default()),
            _ => letter.is_control().then(Self::default),
        }
    }
}
