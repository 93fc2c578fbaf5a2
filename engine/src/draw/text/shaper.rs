//! Shapes text in any script, from any number of fonts.

use super::{
    Face, Faces, Font, Strike, Typeface, Typesetter,
    digits::{self, Digits},
    glyph::{Glyph, Ink, Role},
    pictures::Raster,
    shaped::Shaped,
};
use glam::Vec2;
use rustc_hash::FxHashMap;
use swash::{
    scale::ScaleContext,
    shape::{Direction, ShapeContext},
    text::{
        Codepoint, Script, analyze,
        cluster::{Boundary, CharCluster, CharInfo, Parser, Token},
    },
};
use unicode_bidi::ParagraphBidiInfo;

const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
const SOFT_HYPHEN: char = '\u{ad}';

#[derive(Clone, Copy)]
struct Letter {
    letter: char,
    byte: usize,
    info: CharInfo,
    can_start_line: bool,
    script: Script,
    level: u8,
    /// None for a [special](Glyph::special) one.
    font: Option<Font>,
}

#[derive(Default)]
pub(super) struct Shaper {
    shaped: Shaped,
    shaping: ShapeContext,
    scaling: ScaleContext,
    letters: Vec<Letter>,
    /// None for a font whose numbers must be shaped.
    digits: FxHashMap<Font, Option<Digits>>,
    zeroed: Vec<u8>,
}

/// Whether it takes the script of what it stands among, as digits and spaces do.
fn is_neutral(script: Script) -> bool {
    matches!(script, Script::Common | Script::Inherited | Script::Unknown)
}

fn has_letter(faces: &Faces, font: Font, letter: char) -> bool {
    match faces.get(font) {
        Face::Bitmap(face) => face.get(letter).is_some(),
        Face::Outline { typeface, .. } => {
            faces.typefaces[typeface.0].font().charmap().map(letter) != 0
        }
        Face::Family(_) => false,
    }
}

/// The first of the fonts that has a letter. An accent or a joiner stays with the letter before it.
fn font_for(faces: &Faces, members: &[Font], letter: char, previous: Option<Font>) -> Option<Font> {
    if Glyph::special(letter).is_some() {
        return previous.filter(|_| JOINERS.contains(&letter));
    }
    if let [only] = members {
        return Some(*only);
    }
    let base = previous.filter(|_| letter.script() == Script::Inherited);
    let mut fonts = base.into_iter().chain(members.iter().copied());
    fonts
        .find(|&font| has_letter(faces, font, letter))
        .or(Some(members[0]))
}

/// Finds the script, direction and font of each letter of a paragraph that starts at this byte.
fn analyse(
    faces: &Faces,
    font: Font,
    paragraph: &str,
    first_byte: usize,
    letters: &mut Vec<Letter>,
) {
    letters.clear();
    let mut scripts = paragraph.chars().map(Codepoint::script);
    let mut script = scripts
        .find(|&script| !is_neutral(script))
        .unwrap_or(Script::Latin);
    let mut analysis = analyze(paragraph.chars());
    for ((byte, letter), (properties, boundary)) in paragraph.char_indices().zip(&mut analysis) {
        if !is_neutral(properties.script()) {
            script = properties.script();
        }
        let previous = letters.last();
        letters.push(Letter {
            letter,
            byte: first_byte + byte,
            info: CharInfo::new(properties, boundary),
            // A break at a soft hyphen would have to show one.
            can_start_line: boundary == Boundary::Line
                && previous.is_some_and(|it| it.letter != SOFT_HYPHEN),
            script,
            level: 0,
            font: font_for(
                faces,
                faces.members(&font),
                letter,
                previous.and_then(|it| it.font),
            ),
        });
    }
    if analysis.needs_bidi_resolution() {
        let levels = ParagraphBidiInfo::new(paragraph, None).levels;
        for letter in letters {
            letter.level = levels[letter.byte - first_byte].number();
        }
    }
}

/// Letters of one font, script and direction.
struct Run<'a> {
    letters: &'a [Letter],
    font: Font,
    typeface: &'a Typeface,
    pixels: f32,
}

impl Run<'_> {
    /// Adds its glyphs, with offsets from the baseline.
    fn shape(&self, context: &mut ShapeContext, glyphs: &mut Vec<Glyph>) {
        let Letter { script, level, .. } = self.letters[0];
        let is_reversed = level % 2 == 1;
        let direction = if is_reversed {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let font = self.typeface.font();
        let mut shaper = context
            .builder(font)
            .script(script)
            .direction(direction)
            .size(self.pixels)
            .build();
        let tokens = self.letters.iter().map(|letter| Token {
            ch: letter
                .letter
                .mirror()
                .filter(|_| is_reversed)
                .unwrap_or(letter.letter),
            offset: letter.byte as u32,
            len: letter.letter.len_utf8() as u8,
            info: letter.info,
            data: 0,
        });
        let mut parser = Parser::new(script, tokens);
        let mut cluster = CharCluster::new();
        let charmap = font.charmap();
        while parser.next(&mut cluster) {
            cluster.map(|letter| charmap.map(letter));
            shaper.add_cluster(&cluster);
        }
        shaper.shape_with(|cluster| {
            for glyph in cluster.glyphs {
                glyphs.push(Glyph {
                    ink: Ink::Outline(self.font, glyph.id),
                    offset: Vec2::new(glyph.x, -glyph.y),
                    advance: glyph.advance,
                    byte: cluster.source.start,
                    ..Glyph::default()
                });
            }
        });
    }
}

/// Tells the glyphs of a run what their first letters know.
fn describe(glyphs: &mut [Glyph], letters: &[Letter]) {
    let mut letters = letters.iter().peekable();
    for glyph in glyphs {
        while letters
            .next_if(|letter| letter.byte < glyph.byte as usize)
            .is_some()
        {}
        let Some(letter) = letters.peek() else { return };
        glyph.level = letter.level;
        glyph.can_start_line = letter.can_start_line;
        if matches!(letter.letter, ' ' | '\u{3000}') {
            glyph.role = Role::Space;
            glyph.ink = Ink::None;
        }
    }
}

impl Shaper {
    fn shape_run(
        &mut self,
        faces: &Faces,
        letters: &[Letter],
        text: &str,
        baseline: f32,
        glyphs: &mut Vec<Glyph>,
    ) {
        let first = glyphs.len();
        let mut drop = baseline;
        match letters[0].font.map(|font| (font, faces.get(font))) {
            Some((font, &Face::Outline { typeface, pixels })) => {
                let run = Run {
                    letters,
                    font,
                    typeface: &faces.typefaces[typeface.0],
                    pixels,
                };
                run.shape(&mut self.shaping, glyphs);
            }
            Some((_, Face::Bitmap(face))) => {
                let last = letters[letters.len() - 1];
                let bytes = letters[0].byte..last.byte + last.letter.len_utf8();
                face.shape(&text[bytes], letters[0].byte, glyphs);
                drop -= face.ascent;
            }
            _ => glyphs.extend(letters.iter().map(|letter| Glyph {
                byte: letter.byte as u32,
                ..Glyph::special(letter.letter).unwrap_or_default()
            })),
        }
        describe(&mut glyphs[first..], letters);
        for glyph in &mut glyphs[first..] {
            glyph.offset.y += drop;
            if faces.is_pixel_art {
                glyph.offset = glyph.offset.round();
                glyph.advance = glyph.advance.round();
            }
        }
    }

    fn shape_anew(&mut self, faces: &Faces, font: Font, text: &str, glyphs: &mut Vec<Glyph>) {
        let baseline = faces.metrics(font).ascent;
        let mut letters = std::mem::take(&mut self.letters);
        let mut first_byte = 0;
        for paragraph in text.split_inclusive('\n') {
            analyse(faces, font, paragraph, first_byte, &mut letters);
            let are_alike =
                |a: &Letter, b: &Letter| (a.font, a.script, a.level) == (b.font, b.script, b.level);
            for run in letters.chunk_by(are_alike) {
                self.shape_run(faces, run, text, baseline, glyphs);
            }
            first_byte += paragraph.len();
        }
        self.letters = letters;
    }

    fn shape_once(&mut self, faces: &Faces, font: Font, text: &str, glyphs: &mut Vec<Glyph>) {
        if !self.shaped.get(font, text, glyphs) {
            let first = glyphs.len();
            self.shape_anew(faces, font, text, glyphs);
            self.shaped.keep(font, text, &glyphs[first..]);
        }
    }

    fn digits_of(&mut self, faces: &Faces, font: Font) -> Option<&Digits> {
        if !self.digits.contains_key(&font) {
            let digits = Digits::learn(|text| {
                let mut glyphs = Vec::new();
                self.shape_anew(faces, font, text, &mut glyphs);
                glyphs
            });
            self.digits.insert(font, digits);
        }
        self.digits[&font].as_ref()
    }
}

impl Typesetter for Shaper {
    fn shape(&mut self, faces: &Faces, font: Font, text: &str, glyphs: &mut Vec<Glyph>) {
        let first = glyphs.len();
        let mut buffer = std::mem::take(&mut self.zeroed);
        let is_done = digits::with_zeros(text, &mut buffer).is_some_and(|zeroed| {
            self.shape_once(faces, font, zeroed, glyphs);
            let digits = self.digits_of(faces, font);
            digits.is_some_and(|digits| digits.put_in(text, &mut glyphs[first..]))
        });
        self.zeroed = buffer;
        if !is_done {
            glyphs.truncate(first);
            self.shape_once(faces, font, text, glyphs);
        }
    }

    fn rasterise(&mut self, faces: &Faces, strike: Strike) -> Option<Raster> {
        let Face::Outline { typeface, .. } = faces.get(strike.font) else {
            return None;
        };
        faces.typefaces[typeface.0].rasterise(strike, faces.is_pixel_art, &mut self.scaling)
    }

    fn begin_frame(&mut self) {
        self.shaped.begin_frame();
    }

    fn forget(&mut self) {
        self.shaped = Shaped::default();
        self.digits.clear();
    }
}
