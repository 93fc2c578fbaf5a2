//! A dialogue box: its pages, and the letters that appear one by one.

use super::{Item, Key, Role, Widgets};
use crate::{base::geometry::Rect, content::Assets, ui::Theme};

/// Letters a tick.
const PACE: f32 = 0.75;

#[derive(Clone)]
pub(super) struct Reading {
    pub key: Key,
    /// The bytes of each page of the text. There is at least one.
    pages: Vec<std::ops::Range<usize>>,
    page: usize,
    letters_shown: f32,
}

/// The parts of a dialogue box.
pub(super) struct Places {
    pub portrait: Rect,
    pub speaker: Rect,
    pub text: Rect,
}

impl Places {
    pub fn of(dialogue: &Item, theme: &Theme, line_height: f32) -> Self {
        let padding = theme.padding();
        let inside = dialogue.rect.grown(-padding);
        let mut across = super::Flow::row(inside, padding);
        let portrait = if dialogue.control.icon.is_some() {
            across.take(inside.size().y)
        } else {
            Rect::default()
        };
        // For the mark that says to go on.
        across.take_last(2.0 * theme.dot());
        let mut down = super::Flow::column(across.rest(), 0.0);
        let speaker = down.take(if dialogue.control.label.is_empty() {
            0.0
        } else {
            line_height
        });
        Self {
            portrait,
            speaker,
            text: down.rest(),
        }
    }
}

impl Reading {
    fn new(dialogue: &Item, theme: &Theme, assets: &mut Assets) -> Self {
        let text = &dialogue.control.value;
        let line_height = assets.resources.fonts.line_height(dialogue.font);
        let room = Places::of(dialogue, theme, line_height).text.size();
        let lines_a_page = ((room.y / line_height) as usize).max(1);
        let mut starts: Vec<_> = assets
            .resources
            .laid_out(text, dialogue.font, room.x, |layout| {
                layout.line_starts().step_by(lines_a_page).collect()
            });
        starts.push(text.len());
        let mut pages: Vec<_> = starts.windows(2).map(|ends| ends[0]..ends[1]).collect();
        pages.retain(|page| !text[page.clone()].trim().is_empty());
        if pages.is_empty() {
            pages.push(0..0);
        }
        Self {
            key: dialogue.key,
            pages,
            page: 0,
            letters_shown: 0.0,
        }
    }

    pub fn page<'i>(&self, dialogue: &'i Item) -> &'i str {
        dialogue
            .control
            .value
            .get(self.pages[self.page].clone())
            .unwrap_or_default()
            .trim_end()
    }

    pub fn letters_shown(&self) -> usize {
        self.letters_shown as usize
    }

    pub fn shows_all(&self, dialogue: &Item) -> bool {
        self.letters_shown() >= self.page(dialogue).chars().count()
    }
}

impl Widgets {
    /// A new dialogue takes the focus.
    pub(super) fn read_on(&mut self, assets: &mut Assets) {
        let Some(index) = self
            .items()
            .iter()
            .rposition(|item| item.role == Role::Dialogue)
        else {
            self.reading = None;
            return;
        };
        let dialogue = &self.items[index];
        match &mut self.reading {
            Some(reading) if reading.key == dialogue.key => reading.letters_shown += PACE,
            _ => {
                self.reading = Some(Reading::new(dialogue, &self.theme, assets));
                self.focus = Some(dialogue.key);
                self.focus_index = index;
                self.is_hovering = false;
            }
        }
    }

    /// Shows all of the page, or else the next one, or else says that it has been read.
    pub(super) fn turn_page(&mut self, index: usize) {
        let dialogue = &self.items[index];
        let Some(reading) = self
            .reading
            .as_mut()
            .filter(|reading| reading.key == dialogue.key)
        else {
            return;
        };
        if !reading.shows_all(dialogue) {
            reading.letters_shown = f32::INFINITY;
        } else if reading.page + 1 < reading.pages.len() {
            reading.page += 1;
            reading.letters_shown = 0.0;
        } else {
            self.accept(dialogue.key);
        }
    }
}
