//! Text: measuring, wrapping, aligning and drawing.

use super::{
    Canvas,
    style::{Style, style_options},
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::Font,
};
use glam::{Vec2, vec2};
use std::fmt::{Display, Write};

/// An outline is the text drawn again at each of these.
const OUTLINE_SHIFTS: [Vec2; 8] = [
    vec2(-1.0, 0.0),
    vec2(1.0, 0.0),
    vec2(0.0, -1.0),
    vec2(0.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
];

/// Which part of each line lies at the text's x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

impl Align {
    /// Where a line of this width starts, from the text's x.
    fn start(self, width: f32) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => -(width / 2.0).floor(),
            Self::Right => -width.floor(),
        }
    }
}

/// Text about to be drawn. Chain options; it is drawn when the statement ends.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn draw(canvas: &mut Canvas, score: u32) {
///     canvas.text(format_args!("Score {score}"), vec2(160.0, 8.0)).align(Align::Center).scale(2.0);
/// }
/// ```
pub struct Text<'c, 'f> {
    canvas: Canvas<'c>,
    _frame: std::marker::PhantomData<&'f ()>,
    string: String,
    at: Vec2,
    font: Font,
    outline: Option<Color>,
    align: Align,
    wrap: f32,
    style: Style,
}

impl<'f> Canvas<'f> {
    /// White text whose first line has its top left at this point. `format_args!` allocates nothing.
    pub fn text(&mut self, text: impl Display, at: Vec2) -> Text<'_, 'f> {
        let mut string = std::mem::take(&mut self.resources.workspace.text);
        // Writing to a String fails only if `text` itself does; what it wrote is still shown.
        let _ = write!(string, "{text}");
        Text {
            style: Style::new(Color::WHITE, self.current_layer()),
            canvas: self.child(),
            _frame: std::marker::PhantomData,
            string,
            at,
            font: Font::default(),
            outline: None,
            align: Align::Left,
            wrap: f32::INFINITY,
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

    /// A border round each letter, to be read on any background.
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

    /// Its width and height with the options so far, before it is turned.
    pub fn size(&mut self) -> Vec2 {
        self.unscaled_size() * self.style.scale
    }

    /// Its width and height, without drawing it.
    pub fn measure(&mut self) -> Vec2 {
        let size = self.size();
        self.string.clear();
        size
    }

    /// The width that its lines have before they are scaled.
    fn room(&self) -> f32 {
        self.wrap / self.style.scale.x.abs()
    }

    fn unscaled_size(&mut self) -> Vec2 {
        let room = self.room();
        self.canvas.resources.measure(&self.string, self.font, room)
    }

    fn paint(&mut self, whole: Rect, shifts: &[Vec2], color: Color) {
        // All letters move to the next pixel together.
        let view = self.canvas.view;
        let at = ((self.at * view.scale + view.offset).round() - view.offset) / view.scale;
        let style = Style {
            color,
            ..self.style
        };
        let is_plain = style.is_plain();
        let faded = color.faded(style.opacity);
        let room = self.room();
        let mut rest = Some(self.string.as_str());
        let mut top = 0.0;
        while let Some(text) = rest {
            let line = self.canvas.resources.first_line(text, self.font, room);
            let mut pen = vec2(self.align.start(line.width), top);
            for letter in line.text.chars() {
                let resources = &mut *self.canvas.resources;
                let glyph = resources
                    .fonts
                    .glyph(self.font, letter, &mut resources.atlas);
                if glyph.sprite.id != 0 {
                    for shift in shifts {
                        let corner = pen + glyph.offset + shift;
                        if is_plain {
                            // Most text is plain, and this takes a third less time.
                            let mut draw =
                                self.canvas.sprite(glyph.sprite, at + corner * style.scale);
                            style.order(draw.scale(style.scale).pivot(0.0, 0.0).tint(faded));
                        } else {
                            let part = Rect::at(corner, glyph.sprite.size());
                            let center = style.transform(at, whole).transform_point2(part.center());
                            style.place(&mut self.canvas.sprite(glyph.sprite, center), part);
                        }
                    }
                }
                pen.x += glyph.advance;
            }
            top += self.canvas.line_height(self.font);
            rest = line.rest;
        }
    }
}

impl Drop for Text<'_, '_> {
    fn drop(&mut self) {
        let mut whole = Rect::default();
        if self.style.needs_whole() {
            let size = self.unscaled_size();
            whole = Rect::at(vec2(self.align.start(size.x), 0.0), size);
        }
        if let Some(color) = self.outline {
            self.paint(whole, &OUTLINE_SHIFTS, color);
        }
        self.paint(whole, &[Vec2::ZERO], self.style.color);
        self.string.clear();
        self.canvas.resources.workspace.text = std::mem::take(&mut self.string);
    }
}
