//! One widget, as it was last described.

use crate::{
    base::geometry::Rect,
    draw::{Align, Font},
    ui::{Theme, parts::Control},
};
use glam::Vec2;

/// Tells a widget from the others from one tick to the next, as they come and go.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Key {
    pub name: u64,
    /// Among those with the same name.
    pub number: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Panel,
    Label,
    Control,
    Field,
    Dialogue,
    Area,
    Draggable(usize),
    DropZone(usize),
}

#[derive(Clone, Default)]
pub(super) struct Item {
    pub key: Key,
    pub role: Role,
    pub rect: Rect,
    /// The list that it scrolls with, and what that shows.
    pub list: Option<usize>,
    pub clip: Option<Rect>,
    /// A field's label is its hint, and a dialogue's is its speaker.
    pub control: Control,
    pub font: Font,
    pub align: Align,
    pub tooltip: String,
    pub asks_for_focus: bool,
}

impl Item {
    pub fn theme(&self, shared: &Theme) -> Theme {
        Theme {
            font: self.font,
            ..*shared
        }
    }

    pub fn holds(&self, point: Vec2) -> bool {
        self.rect.contains(point) && self.clip.is_none_or(|clip| clip.contains(point))
    }

    pub fn is_in_sight(&self) -> bool {
        self.clip.is_none_or(|clip| clip.overlaps(self.rect))
    }

    pub fn is_zone(&self) -> bool {
        matches!(self.role, Role::DropZone(_))
    }

    /// Whether keys can bring the focus to it. Something that is carried goes only to drop zones.
    pub fn takes_focus(&self, is_carrying: bool) -> bool {
        match self.role {
            Role::Panel | Role::Label => false,
            Role::DropZone(_) => is_carrying && !self.control.is_locked,
            _ => !is_carrying,
        }
    }
}
