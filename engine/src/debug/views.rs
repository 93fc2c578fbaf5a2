//! What the profiler's overlay can show in place of the game: its overdraw, and its atlas.

use crate::{
    app::overlay_scale,
    base::{color::Color, geometry::Rect},
    draw::{Align, Canvas},
};
use glam::{UVec2, Vec2, vec2};

/// As `heat.wgsl` has them.
const HEAT: [(&str, Color); 6] = [
    ("1", Color::hex(0x1d2b6b)),
    ("2", Color::hex(0x1f8a8a)),
    ("4", Color::hex(0x4fb548)),
    ("8", Color::hex(0xffe15a)),
    ("16", Color::hex(0xf2612f)),
    ("32", Color::WHITE),
];
const GROUND: Color = Color::hex(0x120d1c);
const PAGE: Color = Color::hex(0x3a2c4d);
const CAPTION_HEIGHT: f32 = 16.0;
const MARGIN: f32 = 6.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum View {
    #[default]
    Game,
    Overdraw,
    Atlas,
}

impl View {
    pub fn next(self) -> Self {
        match self {
            Self::Game => Self::Overdraw,
            Self::Overdraw => Self::Atlas,
            Self::Atlas => Self::Game,
        }
    }

    pub fn draw(self, window: &mut Canvas, size: UVec2) {
        let scale = overlay_scale(size);
        let canvas = &mut window.transformed(Vec2::ZERO, scale);
        let screen = Rect::at(Vec2::ZERO, size.as_vec2() / scale);
        let caption = Rect {
            min: vec2(0.0, screen.max.y - CAPTION_HEIGHT),
            ..screen
        };
        match self {
            Self::Game => {}
            Self::Overdraw => draw_overdraw(canvas, caption),
            Self::Atlas => draw_atlas(canvas, screen, caption),
        }
    }
}

fn draw_overdraw(canvas: &mut Canvas, caption: Rect) {
    canvas.show_overdraw();
    canvas.rect(caption, GROUND);
    let mut at = caption.min + vec2(MARGIN, 2.0);
    at.x += canvas.text("Times drawn:", at).size().x + MARGIN;
    for (times, color) in HEAT {
        canvas.rect(Rect::at(at + vec2(0.0, 2.0), Vec2::splat(8.0)), color);
        at.x += 11.0;
        at.x += canvas.text(times, at).size().x + MARGIN;
    }
}

fn draw_atlas(canvas: &mut Canvas, screen: Rect, caption: Rect) {
    let extent = canvas.atlas_extent();
    let page_size = extent.truncate().as_vec2();
    let room = vec2(screen.max.x, caption.min.y) - MARGIN;
    let zoom_with = |columns: u32| {
        let grid = UVec2::new(columns, extent.z.div_ceil(columns)).as_vec2();
        ((room / grid - MARGIN) / page_size).min_element()
    };
    let by_zoom = |a: &u32, b: &u32| zoom_with(*a).total_cmp(&zoom_with(*b));
    let columns = (1..=extent.z).max_by(by_zoom).unwrap_or(1);
    let size = page_size * zoom_with(columns);

    canvas.rect(screen, GROUND);
    for page in 0..extent.z {
        let cell = UVec2::new(page % columns, page / columns).as_vec2();
        let place = Rect::at(MARGIN + cell * (size + MARGIN), size);
        canvas.rect(place, PAGE);
        canvas.atlas_page(page, place);
    }
    let words = format_args!("Atlas: {} x {}x{}", extent.z, extent.x, extent.y);
    canvas
        .text(words, vec2(caption.max.x - MARGIN, caption.min.y + 2.0))
        .align(Align::Right);
}
