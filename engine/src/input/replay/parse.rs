//! Reads a replay file.

use super::{MAGIC, VERSION};
use crate::{
    base::error::{self, At, Error, Result},
    base::sorting,
    input::{Bindings, Button, Control, Edit, Event, Seat},
};
use glam::Vec2;
use std::{
    collections::{BTreeMap, BTreeSet},
    str::FromStr,
};

#[derive(Clone, Default)]
pub(crate) struct Replay {
    pub name: String,
    /// Whether `--record` wrote it.
    pub recorded: bool,
    pub game: Option<String>,
    pub seed: Option<u64>,
    pub day: Option<u32>,
    pub flags: BTreeMap<String, String>,
    pub saves: BTreeMap<String, String>,
    /// The hash of each level and tuning file.
    pub rules: BTreeMap<String, u64>,
    /// In order of their ticks.
    pub events: Vec<(u64, Event)>,
    /// The state's hash after this many ticks.
    pub hashes: BTreeMap<u64, u64>,
    pub end: Option<u64>,
    /// Actions that a recording has and this game lacks.
    pub lost_actions: BTreeSet<String>,
    /// Players that a recording has and this game has no room for.
    pub lost_players: BTreeSet<usize>,
    pub room_for_players: usize,
}

/// The first word, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim_start()),
        None => (text, ""),
    }
}

fn button(word: &str) -> Result<Button> {
    Button::named(word).ok_or_else(|| Error::new(format!("no button `{word}`")))
}

fn edit(words: &str) -> Result<Edit> {
    let (verb, reach) = split_word(words);
    Edit::named(verb, reach).ok_or_else(|| {
        Error::new(format!(
            "expected an edit such as `move left`, found `{words}`"
        ))
    })
}

fn number<T: FromStr>(word: &str) -> Result<T> {
    word.parse()
        .map_err(|_| Error::new(format!("expected a number, found `{word}`")))
}

fn finite(word: &str) -> Result<f32> {
    let value: f32 = number(word)?;
    if !value.is_finite() {
        return Err(Error::new(format!("`{word}` is not a finite number")));
    }
    Ok(value)
}

fn point(words: &str) -> Result<Vec2> {
    let (x, y) = split_word(words);
    Ok(Vec2::new(finite(x)?, finite(y)?))
}

fn hash(word: &str) -> Result<u64> {
    u64::from_str_radix(word, 16).at(format_args!("the hash `{word}`"))
}

/// A JSON string, or else the text as it stands, and what follows it.
fn quoted(text: &str) -> Result<(String, &str)> {
    if !text.starts_with('"') {
        return Ok((uncommented(text).to_owned(), ""));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    let string = strings
        .next()
        .transpose()
        .at("the quoted text")?
        .unwrap_or_default();
    Ok((string, text[strings.byte_offset()..].trim_start()))
}

/// The same, at the end of a line.
fn last_text(text: &str) -> Result<String> {
    let (string, _) = quoted(text)?;
    Ok(string)
}

/// A name, which is one word or a JSON string, and what follows it.
fn name(text: &str) -> Result<(String, &str)> {
    if text.starts_with('"') {
        return quoted(text);
    }
    let end = text
        .find(|sign: char| sign.is_whitespace() || sign == '#')
        .unwrap_or(text.len());
    Ok((text[..end].to_owned(), text[end..].trim_start()))
}

fn uncommented(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim_end()
}

impl Replay {
    pub fn parse(name: &str, bytes: &[u8], bindings: &Bindings, players: usize) -> Result<Self> {
        let mut replay = Self {
            name: name.to_owned(),
            room_for_players: players,
            ..Self::default()
        };
        let lines = error::text(bytes)
            .at(name)?
            .lines()
            .flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines) {
            replay
                .line(line.trim(), bindings)
                .at(format_args!("{name}:{number}"))?;
        }
        sorting::sort_by_key(&mut replay.events, |(tick, _)| *tick);
        Ok(replay)
    }

    /// How many ticks it lasts.
    pub fn length(&self) -> u64 {
        let after_last_event = self
            .events
            .last()
            .map_or(0, |(tick, _)| tick.saturating_add(1));
        let last_hash = self.hashes.last_key_value().map_or(0, |(tick, _)| *tick);
        self.end.unwrap_or(after_last_event.max(last_hash))
    }

    fn line(&mut self, line: &str, bindings: &Bindings) -> Result<()> {
        if uncommented(line).is_empty() {
            return Ok(());
        }
        let (first, rest) = split_word(line);
        match first.to_ascii_lowercase().as_str() {
            MAGIC => {
                let version: u32 = number(uncommented(rest))?;
                if version > VERSION {
                    return Err(Error::new(format!(
                        "format {version} needs a newer game; this one reads {VERSION}"
                    )));
                }
                self.recorded = true;
            }
            "game" => self.game = Some(last_text(rest)?),
            "seed" => self.seed = Some(number(uncommented(rest))?),
            "day" => self.day = Some(number(uncommented(rest))?),
            "flag" => {
                let (flag, value) = name(rest)?;
                self.flags.insert(flag, last_text(value)?);
            }
            "save" => {
                let (save, json) = name(rest)?;
                serde_json::from_str::<serde_json::Value>(json)
                    .at(format_args!("the save `{save}`"))?;
                self.saves.insert(save, json.to_owned());
            }
            "rule" => {
                let (digest, file) = split_word(rest);
                self.rules.insert(last_text(file)?, hash(digest)?);
            }
            _ => match first.parse() {
                Ok(tick) => self.event(tick, rest, bindings)?,
                Err(_) => {
                    return Err(Error::new(format!(
                        "expected a tick, as in `10 +right`, found `{first}`"
                    )));
                }
            },
        }
        Ok(())
    }

    fn event(&mut self, tick: u64, text: &str, bindings: &Bindings) -> Result<()> {
        let (word, values) = split_word(uncommented(text));
        let event = match word.to_ascii_lowercase().as_str() {
            "pointer" => Event::Pointer(point(values)?),
            "screen" => Event::Screen(point(values)?),
            "player" => return self.player(tick, text[word.len()..].trim_start(), bindings),
            "finger" => {
                let (id, at) = split_word(values);
                Event::Finger(number(id)?, point(at)?)
            }
            "lift" => Event::Lift(number(values)?),
            "motion" => Event::Motion(point(values)?),
            "music" => Event::Music(finite(values)?),
            "wheel" => Event::Wheel(finite(values)?),
            "text" => Event::Text(last_text(text[word.len()..].trim_start())?),
            "compose" => Event::Compose(last_text(text[word.len()..].trim_start())?),
            "edit" => Event::Edit(edit(values)?),
            "interrupt" => Event::Interrupt,
            "button" => Event::Button(button(values)?),
            "key-down" => Event::Key {
                button: button(values)?,
                is_down: true,
            },
            "key-up" => Event::Key {
                button: button(values)?,
                is_down: false,
            },
            "hash" => {
                self.hashes.insert(tick, hash(values)?);
                return Ok(());
            }
            "end" => {
                self.end = Some(tick);
                return Ok(());
            }
            _ => return self.control(tick, None, text, bindings),
        };
        self.events.push((tick, event));
        Ok(())
    }

    /// Whether it may come from other rules, and must open all the same. In a written replay, what
    /// the game lacks is a typo.
    fn is_recording(&self) -> bool {
        self.recorded && self.game.is_some()
    }

    fn player(&mut self, tick: u64, text: &str, bindings: &Bindings) -> Result<()> {
        let (word, rest) = split_word(text);
        let player: usize = number(word)?;
        let room = self.room_for_players;
        if player < room {
            self.control(tick, Some(player), rest, bindings)
        } else if self.is_recording() {
            self.lost_players.insert(player);
            Ok(())
        } else {
            Err(Error::new(format!(
                "there is no player {player}: the game has room for {room}, counted from 0"
            )))
        }
    }

    fn control(&mut self, tick: u64, seat: Seat, text: &str, bindings: &Bindings) -> Result<()> {
        let (word, values) = split_word(uncommented(text));
        let control = match word.to_ascii_lowercase().as_str() {
            "left-stick" => Control::Stick(0, point(values)?),
            "right-stick" => Control::Stick(1, point(values)?),
            "left-trigger" => Control::Trigger(0, finite(values)?),
            "right-trigger" => Control::Trigger(1, finite(values)?),
            "join" if seat.is_some() => Control::Join,
            "unplug" if seat.is_some() => Control::Unplug,
            "reconnect" if seat.is_some() => Control::Reconnect,
            _ => return self.edges(tick, seat, text, bindings),
        };
        self.events.push((tick, Event::Control(seat, control)));
        Ok(())
    }

    /// Reads one or more of `+action` and `-action`.
    fn edges(&mut self, tick: u64, seat: Seat, mut text: &str, bindings: &Bindings) -> Result<()> {
        loop {
            let Some(unsigned) = text.strip_prefix(['+', '-']) else {
                let (found, _) = split_word(text);
                return Err(Error::new(format!(
                    "expected `+action` or `-action`, found `{found}`"
                )));
            };
            // 0.1 recorded a name of several words without quotes.
            let (action, rest) = if bindings.find(unsigned).is_some() {
                (unsigned.to_owned(), "")
            } else {
                name(unsigned)?
            };
            let edge = if text.starts_with('+') {
                Control::Press
            } else {
                Control::Release
            };
            match bindings.find(&action) {
                Some(index) => self.events.push((tick, Event::Control(seat, edge(index)))),
                None if self.is_recording() => {
                    self.lost_actions.insert(action);
                }
                None => return Err(Error::new(bindings.unknown(&action))),
            }
            if uncommented(rest).is_empty() {
                return Ok(());
            }
            text = rest;
        }
    }
}
