//! Text: measuring, wrapping, aligning and drawing.

use crate::draw::{Font, lines::Line};
use crate::{
    base::color::Color,
    draw::{Canvas, Draw},
};
use glam::Vec2;
use std::fmt::{Display, Write};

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

/// Text about to be drawn. Chain options; it is drawn when the statement ends.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn draw(canvas: &mut Canvas, score: u32) {
///     canvas.text(format_args!("Score {score}"), vec2(160.0, 8.0)).align(Align::Center).scale(2.0);
/// }
/// ```
pub struct Text<'c, 'f> {
    canvas: &'c mut Canvas<'f>,
    string: String,
    at: Vec2,
    font: Font,
    color: Color,
    outline: Option<Color>,
    scale: f32,
    align: Align,
    wrap: f32,
    layer: i32,
    depth: Option<f32>,
}

impl<'f> Canvas<'f> {
    /// Text whose first line has its top left at this point. `format_args!` allocates nothing.
    pub fn text(&mut self, text: impl Display, at: Vec2) -> Text<'_, 'f> {
        let mut string = std::mem::take(&mut self.list.text);
        // Writing to a String fails only if `text` itself does; what it wrote is still shown.
        let _ = write!(string, "{text}");
        Text {
            layer: self.key.layer(),
            canvas: self,
            string,
            at,
            font: Font::default(),
            color: Color::WHITE,
            outline: None,
            scale: 1.0,
            align: Align::Left,
            wrap: f32::INFINITY,
            depth: None,
        }
    }
}

impl Text<'_, '_> {
    /// Its font, in place of the built-in one.
    pub fn font(&mut self, font: Font) -> &mut Self {
        self.font = font;
        self
    }

    /// Its colour, in place of white.
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    /// A border round each letter, to be read on any background.
    pub fn outline(&mut self, color: Color) -> &mut Self {
        self.outline = Some(color);
        self
    }

    /// Multiplies its size. Whole numbers keep it crisp.
    pub fn scale(&mut self, factor: f32) -> &mut Self {
        self.scale = factor;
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

    /// As [`Draw::layer`](crate::Draw::layer).
    pub fn layer(&mut self, layer: i32) -> &mut Self {
        self.layer = layer;
        self
    }

    /// As [`Draw::depth`](crate::Draw::depth).
    pub fn depth(&mut self, depth: f32) -> &mut Self {
        self.depth = Some(depth);
        self
    }

    /// Its width and height with the options so far.
    pub fn size(&mut self) -> Vec2 {
        self.canvas
            .resources
            .measure(&self.string, self.font, self.wrap / self.scale)
            * self.scale
    }

    /// Its width and height, without drawing it.
    pub fn measure(&mut self) -> Vec2 {
        let size = self.size();
        self.string.clear();
        size
    }

    fn paint(&mut self, shifts: &[Vec2], color: Color) {
        let Canvas {
            list,
            resources,
            view,
            key,
            ..
        } = &mut *self.canvas;
        // All letters move to the next pixel together.
        let at = ((self.at * view.scale + view.offset).round() - view.offset) / view.scale;
        let (mut rest, mut top, key) = (Some(self.string.as_str()), 0.0, key.on(self.layer));
        while let Some(text) = rest {
            let Line {
                text: line,
                width,
                rest: next,
            } = resources.first_line(text, self.font, self.wrap / self.scale);
            rest = next;
            let mut pen = Vec2::new(-(width * f32::from(self.align as u8) / 2.0).floor(), top);
            for letter in line.chars() {
                let glyph = resources
                    .fonts
                    .glyph(self.font, letter, &mut resources.atlas);
                for shift in shifts.iter().filter(|_| glyph.sprite.id != 0) {
                    let corner = at + (pen + glyph.offset + shift) * self.scale;
                    let mut draw =
                        Draw::new(list, &resources.atlas, *view, key, glyph.sprite.id, corner);
                    draw.scale(self.scale).pivot(0.0, 0.0).tint(color);
                    self.depth
                        .into_iter()
                        .for_each(|depth| _ = draw.depth(depth));
                }
                pen.x += glyph.advance;
            }
            top += resources.fonts.line_height(self.font);
        }
    }
}

impl Drop for Text<'_, '_> {
    fn drop(&mut self) {
        if let Some(color) = self.outline {
            let around = [
                (-1., 0.),
                (1., 0.),
                (0., -1.),
                (0., 1.),
                (-1., 1.),
                (1., 1.),
                (-1., -1.),
                (1., -1.),
            ];
            self.paint(&around.map(Vec2::from), color);
        }
        self.paint(&[Vec2::ZERO], self.color);
        self.string.clear();
        self.canvas.list.text = std::mem::take(&mut self.string);
    }
}
