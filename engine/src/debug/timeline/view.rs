//! How the timeline looks.

use super::{
    Command, SPEEDS, Timeline,
    layout::{LANE_HEIGHT, LINE, Layout},
};
use crate::{
    base::{clock::TICK_RATE, color::Color, geometry::Rect},
    draw::{Align, Canvas},
};
use glam::{UVec2, Vec2, vec2};

const PANEL: Color = Color::hex(0x120d1c).faded(0.92);
const TRACK: Color = Color::hex(0x3a2d4f);
const FAINT: Color = Color::hex(0x9a90b4);
const TEXT: Color = Color::hex(0xe8eaf2);
const NOW: Color = Color::hex(0xfca32b);
const PRESS: Color = Color::hex(0x62cbe8);
const LOOP: Color = Color::hex(0x9ad552);
const NAME_WIDTH: f32 = 64.0;
/// In the lanes.
const PIXELS_A_TICK: f32 = 2.0;

fn clock(ticks: u64) -> String {
    let tenths = ticks * 10 / u64::from(TICK_RATE);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

impl Timeline {
    /// `window` is in the window's own pixels.
    pub fn draw(&self, window: &mut Canvas, size: UVec2) {
        let layout = Layout::of(size, self.lanes.len());
        let canvas = &mut window.transformed(Vec2::ZERO, layout.scale);
        canvas.rect(layout.panel, PANEL);
        self.draw_status(canvas, layout.status);
        self.draw_lanes(canvas, layout.lanes);
        self.draw_bar(canvas, &layout);
        self.draw_buttons(canvas, &layout);
        self.draw_tree(canvas, layout.tree);
    }

    fn draw_status(&self, canvas: &mut Canvas, place: Rect) {
        canvas
            .text("", place.min)
            .span(format_args!("{}  tick {}", clock(self.now), self.now), NOW)
            .span(format_args!(" of {}", self.length), FAINT);
        let mut doing = canvas.text("", place.min.with_x(place.max.x));
        doing.align(Align::Right);
        if let Some(stretch) = &self.mark.stretch {
            doing.span(
                format_args!("loop {} to {}   ", stretch.start, stretch.end),
                LOOP,
            );
        }
        let verb = if self.is_seeking {
            "seeking"
        } else if self.mark.is_playing {
            "playing"
        } else {
            "paused"
        };
        let speed = SPEEDS[self.mark.speed.min(SPEEDS.len() - 1)];
        doing.span(format_args!("{verb}   speed {speed}"), TEXT);
    }

    /// The input round this tick, which lies in the middle.
    fn draw_lanes(&self, canvas: &mut Canvas, place: Rect) {
        let track = Rect {
            min: place.min + Vec2::X * NAME_WIDTH,
            ..place
        };
        let middle = track.center().x.round();
        let reach = (track.size().x / 2.0 / PIXELS_A_TICK) as u64;
        let in_sight = self.now.saturating_sub(reach)..(self.now + reach).min(self.length);
        let x_of = |tick: u64| {
            middle
                + (tick.min(in_sight.end).max(in_sight.start) as i64 - self.now as i64) as f32
                    * PIXELS_A_TICK
        };
        let busy = self
            .lanes
            .iter()
            .filter(|lane| !lane.presses_within(&in_sight).is_empty());
        for (row, lane) in busy
            .take((place.size().y / LANE_HEIGHT) as usize)
            .enumerate()
        {
            let top = place.min.y + row as f32 * LANE_HEIGHT;
            let is_down = !lane
                .presses_within(&(self.now.saturating_sub(1)..self.now))
                .is_empty();
            canvas
                .text(&lane.name, vec2(place.min.x, top - 1.0))
                .tint(if is_down { PRESS } else { FAINT });
            let span = |from: u64, to: u64| {
                Rect::new(
                    x_of(from),
                    top + 2.0,
                    x_of(to) - x_of(from),
                    LANE_HEIGHT - 4.0,
                )
            };
            canvas.rect(span(0, self.length), TRACK.faded(0.6));
            for press in lane.presses_within(&in_sight) {
                canvas.rect(span(press.start, press.end), PRESS);
            }
        }
        canvas.rect(Rect::new(middle, place.min.y, 1.0, place.size().y), NOW);
    }

    /// The whole run.
    fn draw_bar(&self, canvas: &mut Canvas, layout: &Layout) {
        let bar = layout.bar;
        let x_of = |tick| layout.x_of(tick, self.length);
        let span = |from, to| Rect {
            min: bar.min.with_x(x_of(from)),
            max: bar.max.with_x(x_of(to)),
        };
        canvas.rect(bar, TRACK);
        canvas.rect(span(0, self.now), FAINT);
        if let Some(stretch) = &self.mark.stretch {
            canvas.rect(span(stretch.start, stretch.end), LOOP.faded(0.75));
        }
        canvas.rect(
            Rect::new(
                x_of(self.mark.tick) - 1.0,
                bar.min.y - 2.0,
                3.0,
                bar.size().y + 4.0,
            ),
            NOW,
        );
    }

    fn draw_buttons(&self, canvas: &mut Canvas, layout: &Layout) {
        for (place, control) in layout.buttons() {
            canvas.rect(
                place,
                if place.contains(self.pointer) {
                    TRACK.lerp(FAINT, 0.3)
                } else {
                    TRACK
                },
            );
            let label = if control.command == Command::Play && self.mark.is_playing {
                "Stop"
            } else {
                control.label
            };
            canvas
                .text("", vec2(place.center().x.round(), place.min.y + 1.0))
                .span(control.key_name, NOW)
                .span(format_args!(" {label}"), TEXT)
                .align(Align::Center);
        }
    }

    fn draw_tree(&self, canvas: &mut Canvas, place: Rect) {
        let rows = self.tree.rows();
        let count = rows.len().min((place.size().y / LINE) as usize);
        canvas.rect(
            Rect::at(place.min, place.size().with_y(count as f32 * LINE)),
            PANEL.faded(0.9),
        );
        for (index, row) in rows[..count].iter().enumerate() {
            let corner = place.min + vec2(3.0 + 8.0 * row.depth as f32, index as f32 * LINE);
            if let Some(is_open) = row.is_open {
                canvas
                    .text(if is_open { "-" } else { "+" }, corner)
                    .tint(PRESS);
            }
            canvas
                .text("", corner + Vec2::X * 7.0)
                .span(format_args!("{} ", row.key), FAINT)
                .span(
                    format_args!("{:.40}", row.value),
                    if row.has_changed { NOW } else { TEXT },
                );
        }
    }
}
