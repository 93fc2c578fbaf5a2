//! Puts the glyphs of a text into the draw list.

use super::{Align, Canvas, Filter, instance::Shape, style::Style};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{
        Font, Sprite,
        text::{
            Layout, MAX_PIXELS, Strike,
            glyph::{Glyph, Ink},
        },
    },
};
use glam::{Affine2, Vec2, vec2};

/// Smooth text that zooms is rasterised at this many sizes for each doubling.
const SIZES_PER_DOUBLING: f32 = 3.0;
/// A border is no wider than this many texels.
const MAX_BORDER: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) enum Pass {
    Borders(Color),
    Letters,
}

/// A glyph's picture, in the text's own units.
#[derive(Clone, Copy)]
struct Piece {
    sprite: u32,
    corner: Vec2,
    /// Units to a texel.
    scale: f32,
    shape: Shape,
}

/// The size that an outline font is rasterised at.
#[derive(Clone, Copy, Default)]
struct Sizing {
    font: Font,
    zoom: f32,
    /// One over the zoom.
    scale: f32,
    pixel_bits: u32,
}

pub(super) struct Lettering<'c> {
    canvas: Canvas<'c>,
    at: Vec2,
    style: Style,
    /// From the text's own units to the canvas's, unless it is only moved and scaled.
    transform: Option<Affine2>,
    /// The texels that an outline font gets for a unit.
    zoom: f32,
    /// Whether those fall on the surface's pixels, one for one.
    is_exact: bool,
    /// For the font of the latest glyph.
    sizing: Sizing,
    pub align: Align,
    pub line_step: f32,
    /// The byte of the first character that isn't shown.
    pub hidden_from: usize,
}

impl<'c> Lettering<'c> {
    pub fn new(canvas: Canvas<'c>, mut at: Vec2, mut style: Style, whole: Rect) -> Self {
        let is_level = style.angle == 0.0 && !style.flip.any();
        if is_level && let Some(pivot) = style.pivot.take() {
            at -= (whole.min + whole.size() * pivot) * style.scale;
        }
        let is_smooth = canvas.resources.art.filter == Filter::Linear;
        let is_on_pixels = is_level && canvas.state().warp.is_none() && !canvas.is_in_batch();
        if is_on_pixels || !is_smooth {
            // All letters move to the next pixel together.
            let view = canvas.view;
            at = ((at * view.scale + view.offset).round() - view.offset) / view.scale;
        }
        let mut zoom = 1.0;
        let mut is_exact = false;
        if is_smooth {
            let density = canvas.surface().density;
            let wanted =
                (canvas.view.scale * style.scale).abs().max_element() * canvas.spare_detail();
            let steps = ((wanted / density).log2() * SIZES_PER_DOUBLING - 0.01).ceil();
            zoom = density * (steps / SIZES_PER_DOUBLING).exp2();
            is_exact = is_on_pixels
                && (style.scale * canvas.view.scale / zoom).abs_diff_eq(Vec2::ONE, 1e-4);
        }
        Self {
            transform: (!style.is_plain()).then(|| style.transform(at, whole)),
            canvas,
            at,
            style,
            zoom,
            is_exact,
            sizing: Sizing::default(),
            align: Align::Left,
            line_step: 0.0,
            hidden_from: 0,
        }
    }

    pub fn draw(&mut self, layout: &Layout, pass: Pass) {
        let strength = f32::from(self.style.color.a) / 255.0 * self.style.opacity;
        let is_sound = self.zoom > 0.0 && self.zoom.is_finite();
        if strength <= 0.0 || !is_sound {
            return;
        }
        let own_color = self.style.color.faded(self.style.opacity);
        let filter = self.canvas.resources.art.filter;
        for (number, line) in layout.lines.iter().enumerate() {
            let mut pen = vec2(
                self.align.start(line.width, filter),
                number as f32 * self.line_step,
            );
            for glyph in &layout.glyphs[line.glyphs.clone()] {
                let corner = pen + glyph.offset;
                pen.x += glyph.advance;
                if glyph.byte as usize >= self.hidden_from {
                    continue;
                }
                let Some(piece) = self.piece_of(glyph, corner) else {
                    continue;
                };
                let mut color = own_color;
                if !layout.spans.is_empty()
                    && let Some(of_span) = layout.color_at(glyph.byte)
                {
                    color = of_span.faded(strength);
                }
                match pass {
                    Pass::Letters => self.put(piece, color),
                    Pass::Borders(_) if matches!(glyph.ink, Ink::Icon(_)) => {}
                    Pass::Borders(border) => self.put_border(piece, border, color.a),
                }
            }
        }
    }

    #[inline(always)]
    fn piece_of(&mut self, glyph: &Glyph, corner: Vec2) -> Option<Piece> {
        let (sprite, scale, shape) = match glyph.ink {
            Ink::None => return None,
            Ink::Crisp(sprite) => (sprite, 1.0, Shape::Crisp),
            Ink::Sprite(sprite) => (sprite, 1.0, Shape::Picture),
            Ink::Icon(sprite) => {
                let width = self.canvas.resources.atlas.region(sprite).size.x;
                (sprite, glyph.advance / width, Shape::Picture)
            }
            Ink::Outline(font, id) => return Some(self.outline_piece(font, id, corner)),
        };
        Some(Piece {
            sprite,
            corner,
            scale,
            shape,
        })
    }

    #[cold]
    fn use_font(&mut self, font: Font) {
        let own_pixels = self.canvas.resources.fonts.pixels(font);
        let zoom = self.zoom.min(MAX_PIXELS / own_pixels);
        self.sizing = Sizing {
            font,
            zoom,
            scale: zoom.recip(),
            pixel_bits: (own_pixels * zoom).to_bits(),
        };
    }

    #[inline(always)]
    fn outline_piece(&mut self, font: Font, glyph: u16, on_baseline: Vec2) -> Piece {
        if self.sizing.font != font {
            self.use_font(font);
        }
        let Sizing {
            zoom,
            scale,
            pixel_bits,
            ..
        } = self.sizing;
        let mut in_texels = on_baseline * zoom;
        let mut phase = 0;
        if self.is_exact && zoom == self.zoom {
            // Letters on whole pixels would be unevenly spaced, and between pixels they would blur.
            let phases = i32::from(Strike::PHASES);
            let steps = (in_texels * vec2(phases as f32, 1.0)).round().as_ivec2();
            phase = steps.x.rem_euclid(phases) as u8;
            in_texels = steps.with_x(steps.x.div_euclid(phases)).as_vec2();
        }
        let strike = Strike {
            font,
            glyph,
            phase,
            pixel_bits,
        };
        let resources = &mut *self.canvas.resources;
        let picture = resources.fonts.picture(strike, &mut resources.atlas);
        Piece {
            sprite: picture.sprite.id,
            corner: (in_texels + picture.corner) * scale,
            scale,
            shape: Shape::Joined,
        }
    }

    /// The border is a unit wide, and as opaque as its letter.
    fn put_border(&mut self, piece: Piece, color: Color, letter_alpha: u8) {
        if piece.sprite == Sprite::default().id {
            return;
        }
        let resources = &mut *self.canvas.resources;
        let radius = piece.scale.recip().round().clamp(1.0, MAX_BORDER) as u8;
        let shows_through = letter_alpha < u8::MAX;
        let pictures = &mut resources.fonts.pictures;
        let border = pictures.border(piece.sprite, radius, shows_through, &mut resources.atlas);
        let piece = Piece {
            sprite: border.sprite.id,
            corner: piece.corner + border.corner * piece.scale,
            ..piece
        };
        self.put(piece, color.faded(f32::from(letter_alpha) / 255.0));
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, color: Color) {
        let sprite = Sprite {
            id: piece.sprite,
            ..Sprite::default()
        };
        if let Some(transform) = self.transform {
            return self.put_transformed(sprite, piece, color, transform);
        }
        let mut draw = self
            .canvas
            .sprite(sprite, self.at + piece.corner * self.style.scale);
        draw.scale(self.style.scale * piece.scale)
            .pivot(0.0, 0.0)
            .tint(color);
        draw.instance.set_shape(piece.shape);
        self.style.order(&mut draw);
    }

    fn put_transformed(&mut self, sprite: Sprite, piece: Piece, color: Color, transform: Affine2) {
        let part = Rect::at(piece.corner, self.canvas.sprite_size(sprite) * piece.scale);
        let mut draw = self
            .canvas
            .sprite(sprite, transform.transform_point2(part.center()));
        self.style.place(&mut draw, part);
        draw.tint(color);
        draw.instance.set_shape(piece.shape);
    }
}
