//! Where the timeline's parts lie, in pixels of its own.

use super::commands::{CONTROLS, Control};
use crate::{app::overlay_scale, base::geometry::Rect, ui::Flow};
use glam::{UVec2, Vec2};

pub(super) const LINE: f32 = 12.0;
pub(super) const LANE_HEIGHT: f32 = 10.0;
const MAX_LANES: usize = 4;
const TREE_WIDTH: f32 = 150.0;

pub(super) struct Layout {
    /// How many of the window's pixels one of its own takes.
    pub scale: f32,
    pub panel: Rect,
    pub status: Rect,
    pub lanes: Rect,
    pub bar: Rect,
    button_row: Rect,
    pub tree: Rect,
}

impl Layout {
    pub fn of(window: UVec2, lane_count: usize) -> Self {
        let scale = overlay_scale(window);
        let size = (window.as_vec2() / scale).ceil();
        let lanes_height = lane_count.min(MAX_LANES) as f32 * LANE_HEIGHT;
        let mut down = Flow::column(Rect::at(Vec2::ZERO, size), 0.0);
        let panel = down.take_last(lanes_height + 48.0);
        let mut rows = Flow::column(panel.grown(-3.0), 3.0);
        Self {
            scale,
            panel,
            status: rows.take(LINE),
            lanes: rows.take(lanes_height),
            bar: rows.take(7.0),
            button_row: rows.take(LINE + 1.0),
            tree: Flow::row(down.rest(), 0.0).take_last(TREE_WIDTH.min(size.x * 0.4)),
        }
    }

    /// Each is as wide as its words are long.
    pub fn buttons(&self) -> impl Iterator<Item = (Rect, &'static Control)> {
        const GAP: f32 = 2.0;
        let length =
            |control: &Control| (control.key_name.chars().count() + control.label.len() + 3) as f32;
        let room = self.button_row.size().x - GAP * (CONTROLS.len() - 1) as f32;
        let letter_width = room / CONTROLS.iter().map(length).sum::<f32>();
        let mut row = Flow::row(self.button_row, GAP);
        CONTROLS
            .iter()
            .map(move |control| (row.take((length(control) * letter_width).floor()), control))
    }

    pub fn tick_at(&self, x: f32, length: u64) -> u64 {
        let share = ((x - self.bar.min.x) / self.bar.size().x).clamp(0.0, 1.0);
        (f64::from(share) * length as f64).round() as u64
    }

    pub fn x_of(&self, tick: u64, length: u64) -> f32 {
        (self.bar.min.x + self.bar.size().x * tick as f32 / length.max(1) as f32).round()
    }

    pub fn tree_row_at(&self, point: Vec2) -> usize {
        ((point.y - self.tree.min.y) / LINE) as usize
    }
}
