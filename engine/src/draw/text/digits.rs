//! Lets texts that differ only in their numbers share one shaping, as a score on every tick does.
//!
//! Such a text is shaped with zeros, and its own digits are put in afterwards.

use super::glyph::Glyph;

/// What a number is made of and stands between.
const SYMBOLS: &[u8; 11] = b"0123456789 ";
const SPACE: usize = 10;
/// Stands for the start or end of a line.
const EDGE: usize = 11;
/// A font that groups thousands, or has any other rule for several digits, gets this one wrong.
const PROBE: &str = "1234567890 9876543210 1000000 11111 1 2 00 7";

fn symbol(byte: Option<&u8>) -> Option<usize> {
    match byte {
        Some(digit @ b'0'..=b'9') => Some(usize::from(digit - b'0')),
        Some(b' ') => Some(SPACE),
        Some(b'\n') | None => Some(EDGE),
        Some(_) => None,
    }
}

/// Whether a byte is a digit that touches no letter or sign, which a font might join it with.
fn is_free_digit(text: &[u8], index: usize) -> bool {
    text.get(index).is_some_and(u8::is_ascii_digit)
        && symbol(text.get(index.wrapping_sub(1))).is_some()
        && symbol(text.get(index + 1)).is_some()
}

/// Writes the text with zeros for its free digits, unless it has none.
pub(super) fn with_zeros<'b>(text: &str, buffer: &'b mut Vec<u8>) -> Option<&'b str> {
    let bytes = text.as_bytes();
    let first = (0..bytes.len()).find(|&index| is_free_digit(bytes, index))?;
    // Among other scripts, a font can have other digits.
    if !text.is_ascii() {
        return None;
    }
    buffer.clear();
    buffer.extend_from_slice(bytes);
    for (index, byte) in buffer.iter_mut().enumerate().skip(first) {
        if is_free_digit(bytes, index) {
            *byte = b'0';
        }
    }
    str::from_utf8(buffer).ok()
}

fn look_alike(a: &Glyph, b: &Glyph) -> bool {
    a.ink == b.ink && a.offset == b.offset
}

/// How a font sets its digits.
pub(super) struct Digits {
    glyphs: [Glyph; SYMBOLS.len()],
    /// By symbol, and then by what follows it.
    advances: [[f32; EDGE + 1]; SYMBOLS.len()],
}

impl Digits {
    /// None for a font that does more than kern them.
    pub fn learn(mut shape: impl FnMut(&str) -> Vec<Glyph>) -> Option<Self> {
        let mut digits = Self {
            glyphs: Default::default(),
            advances: Default::default(),
        };
        for index in 0..SYMBOLS.len() {
            let [alone] = shape(str::from_utf8(&SYMBOLS[index..=index]).ok()?)[..] else {
                return None;
            };
            digits.glyphs[index] = alone;
            digits.advances[index][EDGE] = alone.advance;
        }
        for (first, &first_byte) in SYMBOLS.iter().enumerate() {
            for (second, &second_byte) in SYMBOLS.iter().enumerate() {
                let [a, b] = shape(str::from_utf8(&[first_byte, second_byte]).ok()?)[..] else {
                    return None;
                };
                let is_only_kerned = look_alike(&a, &digits.glyphs[first])
                    && look_alike(&b, &digits.glyphs[second])
                    && b.advance == digits.advances[second][EDGE];
                if !is_only_kerned {
                    return None;
                }
                digits.advances[first][second] = a.advance;
            }
        }
        let mut guess = shape(with_zeros(PROBE, &mut Vec::new())?);
        let truth = shape(PROBE);
        let is_right = digits.put_in(PROBE, &mut guess)
            && guess.len() == truth.len()
            && std::iter::zip(&guess, &truth)
                .all(|(a, b)| look_alike(a, b) && a.advance == b.advance);
        is_right.then_some(digits)
    }

    /// Turns the glyphs of a text [`with_zeros`] into its own. False if a zero has been joined or replaced.
    pub fn put_in(&self, text: &str, glyphs: &mut [Glyph]) -> bool {
        let bytes = text.as_bytes();
        let mut missing = (0..bytes.len())
            .filter(|&at| is_free_digit(bytes, at))
            .count();
        for glyph in glyphs {
            let at = glyph.byte as usize;
            let Some(own @ ..EDGE) = symbol(bytes.get(at)) else {
                continue;
            };
            let is_free = is_free_digit(bytes, at);
            if is_free {
                if missing == 0 || !look_alike(glyph, &self.glyphs[0]) {
                    return false;
                }
                glyph.ink = self.glyphs[own].ink;
                glyph.offset = self.glyphs[own].offset;
                missing -= 1;
            }
            if (is_free || is_free_digit(bytes, at + 1))
                && let Some(next) = symbol(bytes.get(at + 1))
            {
                glyph.advance = self.advances[own][next];
            }
        }
        missing == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::text::glyph::Ink;

    /// A font in which each glyph's advance can depend on all that follows it.
    fn font(advance: fn(&[u8]) -> f32) -> impl Fn(&str) -> Vec<Glyph> {
        move |text| {
            let glyph = |(byte, letter): (usize, char)| Glyph {
                ink: Ink::Sprite(letter.into()),
                advance: advance(&text.as_bytes()[byte..]),
                byte: byte as u32,
                ..Glyph::default()
            };
            text.char_indices().map(glyph).collect()
        }
    }

    #[test]
    fn digits_that_are_kerned_and_of_many_widths_get_their_own_advances() {
        let shape =
            font(|rest| f32::from(rest[0]) - f32::from(rest.get(1).map_or(0, |next| next % 7)));
        let digits = Digits::learn(&shape).unwrap();
        for text in ["71", "x 17 y", "a91b 4 118.25 3"] {
            let mut glyphs = shape(with_zeros(text, &mut Vec::new()).unwrap());
            assert!(digits.put_in(text, &mut glyphs));
            for (got, shaped) in glyphs.iter().zip(shape(text)) {
                assert!(
                    look_alike(got, &shaped) && got.advance == shaped.advance,
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn a_font_that_groups_thousands_is_left_to_the_shaper() {
        let shape = font(|rest| {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            if digits == 4 { 12.0 } else { 8.0 }
        });
        assert!(Digits::learn(shape).is_none());
    }
}
