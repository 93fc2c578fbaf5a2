//! Text, and its options.

use super::{
    Canvas,
    letters::{Lettering, Pass},
    style::{Style, style_options},
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{
        Filter, Font, Sprite,
        text::{Layout, Span, glyph::ICON},
    },
};
use glam::{Vec2, vec2};
use std::{
    fmt::{Display, Write},
    marker::PhantomData,
};

/// Which part of each line lies at the text's x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

impl Align {
    /// Where a line of this width starts, from the text's x.
    pub(crate) fn start(self, width: f32, filter: Filter) -> f32 {
        let before = match self {
            Self::Left => return 0.0,
            Self::Center => width / 2.0,
            Self::Right => width,
        };
        if filter == Filter::Nearest {
            -before.floor()
        } else {
            -before
        }
    }
}

/// Text about to be drawn. Chain options; it is drawn when the statement ends.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn draw(canvas: &mut Canvas, score: u32, coin: Sprite) {
///     canvas.text(format_args!("Score {score}"), vec2(160.0, 8.0)).align(Align::Center).scale(2.0);
///     canvas.text("It costs ", vec2(8.0, 40.0)).span(12, Color::YELLOW).icon(coin).more(" today.");
/// }
/// ```
pub struct Text<'c, 'f> {
    canvas: Canvas<'c>,
    /// Lent by the canvas, and there until it is dropped.
    layout: Option<Box<Layout>>,
    at: Vec2,
    font: Font,
    outline: Option<Color>,
    align: Align,
    wrap: f32,
    line_spacing: f32,
    revealed: usize,
    style: Style,
    frame: PhantomData<&'f ()>,
}

impl<'f> Canvas<'f> {
    /// White text whose first line has its top left at this point. `format_args!` allocates nothing.
    pub fn text(&mut self, text: impl Display, at: Vec2) -> Text<'_, 'f> {
        let mut layout = self.resources.workspace.text.take().unwrap_or_default();
        layout.clear();
        // Writing to a String fails only if `text` itself does; what it wrote is still shown.
        let _ = write!(layout.text, "{text}");
        Text {
            style: Style::new(Color::WHITE, self.current_layer()),
            canvas: self.child(),
            layout: Some(layout),
            at,
            font: Font::default(),
            outline: None,
            align: Align::Left,
            wrap: f32::INFINITY,
            line_spacing: 1.0,
            revealed: usize::MAX,
            frame: PhantomData,
        }
    }
}

impl Text<'_, '_> {
    style_options!();

    /// Its font, in place of the built-in one.
    pub fn font(&mut self, font: Font) -> &mut Self {
        self.font = font;
        self
    }

    /// A border round each letter, to be read on any background. It fades with the text.
    pub fn outline(&mut self, color: Color) -> &mut Self {
        self.outline = Some(color);
        self
    }

    /// Which part of each line lies at the position.
    pub fn align(&mut self, align: Align) -> &mut Self {
        self.align = align;
        self
    }

    /// Breaks lines that would be wider than this, between words where it can.
    pub fn wrap(&mut self, width: f32) -> &mut Self {
        self.wrap = width;
        self
    }

    /// Multiplies the distance from one line to the next.
    pub fn line_spacing(&mut self, factor: f32) -> &mut Self {
        self.line_spacing = factor;
        self
    }

    /// Shows only this many characters, each where it is once all show. An icon counts as one.
    pub fn reveal(&mut self, characters: usize) -> &mut Self {
        self.revealed = characters;
        self
    }

    fn append(&mut self, text: &dyn Display, color: Option<Color>) -> &mut Self {
        if let Some(layout) = &mut self.layout {
            let start = layout.text.len();
            layout.spans.push(Span { start, color });
            let _ = write!(layout.text, "{text}");
        }
        self
    }

    /// Goes on with text in a colour of its own.
    pub fn span(&mut self, text: impl Display, color: Color) -> &mut Self {
        self.append(&text, Some(color))
    }

    /// Goes on with text in the colour of its [`tint`](Self::tint).
    pub fn more(&mut self, text: impl Display) -> &mut Self {
        self.append(&text, None)
    }

    /// Goes on with a sprite, which wraps as a letter does. One that is higher than a line is shrunk.
    pub fn icon(&mut self, sprite: Sprite) -> &mut Self {
        if let Some(layout) = &mut self.layout {
            layout.icons.push((layout.text.len(), sprite));
        }
        self.append(&ICON, Some(Color::WHITE))
    }

    /// Its width and height with the options so far, before it is turned.
    pub fn size(&mut self) -> Vec2 {
        self.arrange();
        self.unscaled_size() * self.style.scale
    }

    /// Its width and height, without drawing it.
    pub fn measure(&mut self) -> Vec2 {
        self.revealed = 0;
        self.size()
    }

    fn arrange(&mut self) {
        let room = self.wrap / self.style.scale.x.abs();
        if let Some(layout) = &mut self.layout {
            layout.arrange(self.canvas.resources, self.font, room);
        }
    }

    /// From one line's top to the next one's.
    fn line_step(&self) -> f32 {
        let step = self.canvas.line_height(self.font) * self.line_spacing;
        if self.canvas.resources.art.filter == Filter::Nearest {
            step.round()
        } else {
            step
        }
    }

    fn unscaled_size(&self) -> Vec2 {
        let Some(layout) = &self.layout else {
            return Vec2::ZERO;
        };
        let above_last = (layout.lines.len() - 1) as f32 * self.line_step();
        vec2(
            layout.width(),
            above_last + self.canvas.line_height(self.font),
        )
    }

    fn paint(&mut self) {
        self.arrange();
        let mut whole = Rect::default();
        if self.style.needs_whole() {
            let size = self.unscaled_size();
            let left = self.align.start(size.x, self.canvas.resources.art.filter);
            whole = Rect::at(vec2(left, 0.0), size);
        }
        let line_step = self.line_step();
        let Some(layout) = &self.layout else { return };
        let mut hidden_from = layout.text.len();
        if self.revealed < hidden_from {
            hidden_from = layout
                .text
                .char_indices()
                .nth(self.revealed)
                .map_or(hidden_from, |(byte, _)| byte);
        }
        let mut lettering = Lettering::new(self.canvas.child(), self.at, self.style, whole);
        lettering.align = self.align;
        lettering.line_step = line_step;
        lettering.hidden_from = hidden_from;
        if let Some(color) = self.outline {
            lettering.draw(layout, Pass::Borders(color));
        }
        lettering.draw(layout, Pass::Letters);
    }
}

impl Drop for Text<'_, '_> {
    fn drop(&mut self) {
        if self.revealed > 0 {
            self.paint();
        }
        self.canvas.resources.workspace.text = self.layout.take();
    }
}
