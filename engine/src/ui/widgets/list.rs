//! Scrolling.

use crate::{base::geometry::Rect, ui::Theme};
use glam::Vec2;

/// The share of its speed that a flung list keeps on each tick.
const GLIDE: f32 = 0.94;

#[derive(Clone, Default)]
pub(super) struct List {
    pub rect: Rect,
    /// How many widgets had been described at its end.
    pub end_item: usize,
    pub content_height: f32,
    pub scroll: f32,
    /// Pixels a tick: a finger's, and then its own.
    speed: f32,
    is_flung: bool,
}

impl List {
    fn reach(&self) -> f32 {
        (self.content_height - self.rect.size().y).max(0.0)
    }
}

/// In the order in which they are described.
#[derive(Clone, Default)]
pub(super) struct Lists {
    pub all: Vec<List>,
    pub count: usize,
}

impl Lists {
    pub fn begin(&mut self) {
        self.all.truncate(self.count);
        self.count = 0;
    }

    pub fn add(&mut self, rect: Rect) -> usize {
        if self.count == self.all.len() {
            self.all.push(List::default());
        }
        self.all[self.count].rect = rect;
        self.count += 1;
        self.count - 1
    }

    /// The list under a point, unless the widget there lies on top of it.
    pub fn at(&self, point: Vec2, item_there: Option<usize>) -> Option<usize> {
        self.all[..self.count].iter().rposition(|list| {
            list.rect.contains(point) && item_there.is_none_or(|item| item < list.end_item)
        })
    }

    pub fn can_scroll(&self, list: usize) -> bool {
        self.all.get(list).is_some_and(|list| list.reach() > 0.0)
    }

    pub fn scroll(&mut self, list: usize, by: f32) {
        if let Some(list) = self.all.get_mut(list)
            && by.is_finite()
        {
            list.scroll = (list.scroll + by).clamp(0.0, list.reach());
        }
    }

    /// Scrolls just far enough for a widget to show.
    pub fn show(&mut self, list: usize, widget: Rect) {
        let window = self.all[list].rect;
        let below = (widget.max.y - window.max.y).max(0.0);
        self.stop(list);
        self.scroll(list, below.min(widget.min.y - window.min.y));
    }

    pub fn stop(&mut self, list: usize) {
        self.all[list].speed = 0.0;
        self.all[list].is_flung = false;
    }

    /// Follows a finger, and goes on by itself once that lets go.
    pub fn pull(&mut self, list: usize, by: f32, lets_go: bool) {
        self.scroll(list, by);
        match self.all.get_mut(list) {
            Some(list) if lets_go => list.is_flung = true,
            Some(list) => list.speed = list.speed.midpoint(by),
            None => {}
        }
    }

    /// Also keeps each within what it holds, which may have shrunk.
    pub fn glide(&mut self) {
        for index in 0..self.count {
            let list = &mut self.all[index];
            let by = if list.is_flung { list.speed } else { 0.0 };
            list.speed -= by * (1.0 - GLIDE);
            if by.abs() < 0.1 {
                list.is_flung = false;
            }
            self.scroll(index, by);
        }
    }

    /// What is kept free for the bar, on the right.
    pub fn bar_room(theme: &Theme) -> f32 {
        5.0 * theme.dot()
    }

    /// The bar's thumb, if there is anything to scroll.
    pub fn bar(&self, list: usize, theme: &Theme) -> Option<Rect> {
        let list = self.all.get(list).filter(|list| list.reach() > 0.0)?;
        let height = list.rect.size().y;
        let length = (height * height / list.content_height).max(theme.row_height / 2.0);
        let top = list.rect.min.y + (height - length) * (list.scroll / list.reach()).min(1.0);
        let width = 3.0 * theme.dot();
        Some(Rect::new(
            list.rect.max.x - width,
            top.round(),
            width,
            length.round(),
        ))
    }

    /// Brings the thumb's middle here.
    pub fn drag_bar(&mut self, index: usize, y: f32) {
        let Some(list) = self.all.get(index) else {
            return;
        };
        let height = list.rect.size().y;
        let wanted = (y - list.rect.min.y) / height * list.content_height - height / 2.0;
        self.scroll(index, wanted - list.scroll);
    }
}
