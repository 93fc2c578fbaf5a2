//! Particles that are described in TOML files.

use super::{AssetFile, AssetKind, Assets, Tuning};
use crate::{
    base::{
        color::Color,
        error::{Error, Result},
    },
    draw::{
        Burst, Ramp,
        particles::{MAX_AT_ONCE, MAX_KEYS},
    },
};
use glam::Vec2;
use serde::Deserialize;
use std::ops::Range;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f32")]
struct Number(f32);

impl TryFrom<f32> for Number {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        if number.is_finite() {
            Ok(Self(number))
        } else {
            Err(format!("{number} is not a usable number"))
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a value, or a list of them")]
enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

impl<T> OneOrMore<T> {
    fn up_to(self, limit: usize) -> Result<Vec<T>, String> {
        match self {
            Self::One(value) => Ok(vec![value]),
            Self::More(values) if (1..=limit).contains(&values.len()) => Ok(values),
            Self::More(values) => Err(format!(
                "expected from 1 to {limit} values, not {}",
                values.len()
            )),
        }
    }
}

/// One number, or the least and the most.
#[derive(Deserialize)]
#[serde(try_from = "OneOrMore<Number>")]
struct Between(Range<f32>);

impl TryFrom<OneOrMore<Number>> for Between {
    type Error = String;

    fn try_from(numbers: OneOrMore<Number>) -> Result<Self, String> {
        let numbers = numbers.up_to(2)?;
        Ok(Self(numbers[0].0..numbers[numbers.len() - 1].0))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "OneOrMore<Number>")]
struct Widths(Ramp<f32>);

impl TryFrom<OneOrMore<Number>> for Widths {
    type Error = String;

    fn try_from(numbers: OneOrMore<Number>) -> Result<Self, String> {
        let widths: Vec<f32> = numbers
            .up_to(MAX_KEYS)?
            .iter()
            .map(|number| number.0)
            .collect();
        Ok(Self(Ramp::of(&widths)))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "OneOrMore<String>")]
struct Colors(Ramp<Color>);

fn parse_color(text: &str) -> Result<Color, String> {
    let digits = text.trim().trim_start_matches('#');
    match (u32::from_str_radix(digits, 16), digits.len()) {
        (Ok(rgb), 6) => Ok(Color::hex(rgb)),
        (Ok(rgba), 8) => Ok(Color::hex_rgba(rgba)),
        _ => Err(format!(
            "expected a colour as \"#rrggbb\" or \"#rrggbbaa\", not {text:?}"
        )),
    }
}

impl TryFrom<OneOrMore<String>> for Colors {
    type Error = String;

    fn try_from(texts: OneOrMore<String>) -> Result<Self, String> {
        let colors: Result<Vec<Color>, String> = texts
            .up_to(MAX_KEYS)?
            .iter()
            .map(|text| parse_color(text))
            .collect();
        Ok(Self(Ramp::of(&colors?)))
    }
}

/// `docs/particles.md` describes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Description {
    count: Option<u32>,
    rate: Option<Number>,
    image: Option<String>,
    frame: Option<[u16; 2]>,
    radius: Option<Number>,
    area: Option<[Number; 2]>,
    direction: Option<Number>,
    spread: Option<Number>,
    speed: Option<Between>,
    life: Option<Between>,
    gravity: Option<[Number; 2]>,
    drag: Option<Number>,
    size: Option<Widths>,
    color: Option<Colors>,
    angle: Option<Between>,
    spin: Option<Between>,
    #[serde(default)]
    faces_travel: bool,
    trail: Option<Number>,
    #[serde(default)]
    additive: bool,
    #[serde(default)]
    layer: i32,
}

fn read(file: &AssetFile, assets: &mut Assets) -> Result<Burst> {
    let given: Description = file.toml()?;
    let sheet = match (&given.image, given.frame) {
        (Some(image), Some([width, height])) => {
            Some(assets.sheet(&file.beside(image), width, height)?)
        }
        (Some(image), None) => Some(assets.sprite(&file.beside(image))?.into()),
        (None, Some(_)) => return Err(Error::new("`frame` needs an `image`")),
        (None, None) => None,
    };
    let usual = Burst::DEFAULT;
    let number = |given: Option<Number>, usual: f32| given.map_or(usual, |number| number.0);
    let angle =
        |given: Option<Number>, usual: f32| given.map_or(usual, |degrees| degrees.0.to_radians());
    let vector =
        |given: Option<[Number; 2]>| given.map_or(Vec2::ZERO, |[x, y]| Vec2::new(x.0, y.0));
    let angles = |given: Option<Between>| {
        given.map_or(0.0..0.0, |Between(degrees)| {
            degrees.start.to_radians()..degrees.end.to_radians()
        })
    };
    let burst = Burst {
        count: given.count.unwrap_or(usual.count),
        rate: number(given.rate, usual.rate),
        sheet,
        radius: number(given.radius, usual.radius),
        area: vector(given.area),
        direction: angle(given.direction, usual.direction),
        spread: angle(given.spread, usual.spread),
        speed: given.speed.map_or(usual.speed, |speed| speed.0),
        life: given.life.map_or(usual.life, |life| life.0),
        base_velocity: Vec2::ZERO,
        gravity: vector(given.gravity),
        drag: number(given.drag, usual.drag),
        size_ramp: given.size.map(|widths| widths.0),
        color_ramp: given.color.map(|colors| colors.0),
        angle: angles(given.angle),
        spin: angles(given.spin),
        faces_travel: given.faces_travel,
        trail: number(given.trail, usual.trail),
        additive: given.additive,
        layer: given.layer,
        ..Burst::DEFAULT
    };
    check(&burst)?;
    Ok(burst)
}

fn check(burst: &Burst) -> Result<()> {
    for (name, value) in [
        ("count", burst.count as f32),
        ("rate", burst.rate),
        ("drag", burst.drag),
        ("trail", burst.trail),
    ] {
        if !(0.0..=MAX_AT_ONCE as f32).contains(&value) {
            return Err(Error::new(format!(
                "`{name}` must be from 0 to {MAX_AT_ONCE}, not {value}"
            )));
        }
    }
    if burst.life.start.min(burst.life.end) <= 0.0 {
        return Err(Error::new("`life` must be more than 0 seconds"));
    }
    Ok(())
}

#[derive(PartialEq)]
struct BurstFile;

impl AssetKind for BurstFile {
    type Asset = Tuning<Burst>;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Tuning<Burst>> {
        Ok(Tuning::new(read(&file, assets)?))
    }

    fn reload(
        &self,
        burst: &mut Tuning<Burst>,
        file: AssetFile,
        assets: &mut Assets,
    ) -> Result<bool> {
        burst.set(read(&file, assets)?);
        Ok(true)
    }
}

impl Assets {
    /// Reads a TOML file that describes particles. What [`get`](Tuning::get) gives follows the file.
    pub fn burst(&mut self, path: &str) -> Result<Tuning<Burst>> {
        self.load(path, BurstFile)
    }
}
