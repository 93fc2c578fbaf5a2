//! Reads a track, such as `c4 - e4 g4 | c4+e4+g4 | x..x`.

use crate::base::error::{Error, Result};

pub const MAX_BARS: usize = 1024;
/// Semitones from C up to each of the letters A to G.
const LETTERS: [i32; 7] = [9, 11, 0, 2, 4, 5, 7];
/// Semitones from C0 up to A4.
const A4: i32 = 57;
const LOUD: f32 = 1.4;
const SOFT: f32 = 0.5;

pub struct Track {
    pub notes: Vec<WrittenNote>,
    pub bars: usize,
}

pub struct WrittenNote {
    pub first_step: usize,
    pub steps: usize,
    /// Semitones above A4. A drum's hit has none.
    pub pitch: Option<i32>,
    pub volume: f32,
}

enum Symbol {
    Rest,
    Hold,
    /// The pitches of a note or a chord, and its volume.
    Play(Vec<Option<i32>>, f32),
}

/// Takes this sign from the start of the text, if it is there.
fn take(text: &mut &str, sign: char) -> bool {
    let Some(rest) = text.strip_prefix(sign) else {
        return false;
    };
    *text = rest;
    true
}

fn unexpected(text: &str) -> Error {
    let found = text.split_whitespace().next().unwrap_or_default();
    Error::new(format!(
        "expected a note such as c4, f#3 or bb2, or one of `x - .`, found `{found}`"
    ))
}

fn take_pitch(text: &mut &str) -> Result<Option<i32>> {
    if take(text, 'x') {
        return Ok(None);
    }
    let (letter, shift, octave, length) = match *text.as_bytes() {
        [letter @ b'a'..=b'g', octave @ b'0'..=b'8', ..] => (letter, 0, octave, 2),
        [letter @ b'a'..=b'g', b'#', octave @ b'0'..=b'8', ..] => (letter, 1, octave, 3),
        [letter @ b'a'..=b'g', b'b', octave @ b'0'..=b'8', ..] => (letter, -1, octave, 3),
        _ => return Err(unexpected(text)),
    };
    *text = &text[length..];
    let above_c = LETTERS[usize::from(letter - b'a')] + shift;
    Ok(Some(i32::from(octave - b'0') * 12 + above_c - A4))
}

fn take_symbol(text: &mut &str) -> Result<Symbol> {
    if take(text, '.') {
        return Ok(Symbol::Rest);
    }
    if take(text, '-') {
        return Ok(Symbol::Hold);
    }
    let mut pitches = vec![take_pitch(text)?];
    while take(text, '+') {
        pitches.push(take_pitch(text)?);
    }
    let volume = if take(text, '!') {
        LOUD
    } else if take(text, '?') {
        SOFT
    } else {
        1.0
    };
    Ok(Symbol::Play(pitches, volume))
}

impl Track {
    /// Bars end at `|` and at the end of a line. The text is in lower case.
    pub fn read(text: &str, steps_per_bar: usize) -> Result<Self> {
        let mut track = Self {
            notes: Vec::new(),
            bars: 0,
        };
        for bar in text.split(['|', '\n']).map(str::trim) {
            if !bar.is_empty() {
                track
                    .add_bar(bar, steps_per_bar)
                    .map_err(|error| Error::at(format_args!("bar {}", track.bars + 1), error))?;
            }
        }
        if track.bars == 0 {
            return Err(Error::new("it is empty; a bar of silence is `.`"));
        }
        Ok(track)
    }

    fn add_bar(&mut self, mut text: &str, steps_per_bar: usize) -> Result<()> {
        if self.bars == MAX_BARS {
            return Err(Error::new(format!("past the limit of {MAX_BARS} bars")));
        }
        let mut symbols = Vec::new();
        while !text.is_empty() {
            symbols.push(take_symbol(&mut text)?);
            text = text.trim_start();
        }
        if !steps_per_bar.is_multiple_of(symbols.len()) {
            return Err(Error::new(format!(
                "its {} symbols can't share {steps_per_bar} steps evenly; count them, or change `steps`",
                symbols.len()
            )));
        }
        let steps = steps_per_bar / symbols.len();
        let mut step = self.bars * steps_per_bar;
        for symbol in symbols {
            match symbol {
                Symbol::Rest => {}
                Symbol::Hold => self.hold(step, steps)?,
                Symbol::Play(pitches, volume) => {
                    for pitch in pitches {
                        self.notes.push(WrittenNote {
                            first_step: step,
                            steps,
                            pitch,
                            volume,
                        });
                    }
                }
            }
            step += steps;
        }
        self.bars += 1;
        Ok(())
    }

    /// Lengthens the notes that would end on this step.
    fn hold(&mut self, step: usize, more_steps: usize) -> Result<()> {
        let ends_here = |note: &&WrittenNote| note.first_step + note.steps == step;
        let held = self.notes.iter().rev().take_while(ends_here).count();
        if held == 0 {
            return Err(Error::new("`-` has no note before it to hold"));
        }
        for note in self.notes.iter_mut().rev().take(held) {
            note.steps += more_steps;
        }
        Ok(())
    }
}
