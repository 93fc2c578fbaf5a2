//! Atlases in the JSON of TexturePacker, which Aseprite and most other packers write too.

use super::{AssetFile, AssetKind, Assets};
use crate::{
    base::error::{At, Error, Result},
    draw::{Clip, Sprite, picture},
};
use image::{RgbaImage, imageops};
use serde::Deserialize;
use serde_json::Value;
use std::{collections::BTreeMap, rc::Rc};

/// What the frames of one file can take together, with their trimmed margins put back.
const MAX_BYTES: u64 = 2 * picture::MAX_BYTES;
const NAMES_IN_ERROR: usize = 8;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Place {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    /// Its size is the one that it has upright.
    frame: Place,
    /// Then it lies turned by a quarter, clockwise.
    #[serde(default)]
    rotated: bool,
    /// Where it lay before it was trimmed.
    sprite_source_size: Option<Place>,
    source_size: Option<Place>,
}

/// The sprites of a packer's atlas, by name. Letter case and an image's extension don't matter.
#[derive(Clone)]
pub struct Packed {
    path: String,
    sprites: Rc<BTreeMap<String, Sprite>>,
}

fn plain_name(name: &str) -> String {
    let name = name.to_lowercase().replace('\\', "/");
    match name.rsplit_once('.') {
        Some((stem, "png" | "jpg" | "jpeg" | "bmp" | "gif" | "webp" | "ase" | "aseprite")) => {
            stem.to_owned()
        }
        _ => name,
    }
}

impl Packed {
    /// The names of its sprites, in lower case and in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sprites.keys().map(String::as_str)
    }

    fn lacks(&self, what: String) -> Error {
        let some: Vec<&str> = self.names().take(NAMES_IN_ERROR).collect();
        Error::at(
            &self.path,
            format_args!("it has no {what}; among its sprites are {some:?}"),
        )
    }

    /// One sprite, upright and at the size that it had before it was trimmed.
    pub fn sprite(&self, name: &str) -> Result<Sprite> {
        let found = self.sprites.get(&plain_name(name)).copied();
        found.ok_or_else(|| self.lacks(format!("sprite `{name}`")))
    }

    /// A clip of the sprites that have this name and then a number, as `run_9` and `run_10` have
    /// `run`, at this many frames a second.
    pub fn clip(&self, name: &str, rate: f32) -> Result<Clip> {
        let stem = plain_name(name);
        let number_of = |name: &str| {
            let rest = name.strip_prefix(&stem)?;
            let is_digit = |sign: char| sign.is_ascii_digit();
            if stem.ends_with(is_digit) && rest.starts_with(is_digit) {
                return None;
            }
            rest.trim_matches(|sign: char| sign.is_ascii_punctuation() || sign == ' ')
                .parse::<u32>()
                .ok()
        };
        let numbered = self
            .sprites
            .iter()
            .filter_map(|(name, sprite)| Some((number_of(name)?, *sprite)));
        let frames: BTreeMap<u32, Sprite> = numbered.collect();
        if frames.is_empty() {
            return Err(self.lacks(format!("sprites named `{name}` and a number")));
        }
        Ok(Clip::timed(
            frames.into_values().map(|sprite| (sprite, 1.0 / rate)),
        ))
    }
}

impl Frame {
    fn whole_size(&self) -> (u32, u32) {
        let Place { w, h, .. } = self.source_size.unwrap_or(self.frame);
        (w, h)
    }

    /// The picture as it was before it was packed.
    fn unpack(&self, page: &RgbaImage) -> Result<RgbaImage> {
        let Place { x, y, mut w, mut h } = self.frame;
        if self.rotated {
            std::mem::swap(&mut w, &mut h);
        }
        let (width, height) = page.dimensions();
        if x.saturating_add(w) > width || y.saturating_add(h) > height {
            return Err(Error::new(format!(
                "it reaches past the image's {width}x{height} pixels"
            )));
        }
        let mut trimmed = imageops::crop_imm(page, x, y, w, h).to_image();
        if self.rotated {
            trimmed = imageops::rotate270(&trimmed);
        }
        let (width, height) = self.whole_size();
        let corner = self.sprite_source_size.unwrap_or_default();
        let mut whole = RgbaImage::new(width, height);
        imageops::replace(&mut whole, &trimmed, corner.x.into(), corner.y.into());
        Ok(whole)
    }
}

/// The frames of one image, which are an array or an object, each with its name.
fn frames_of(page: &Value) -> Result<Vec<(String, Frame)>> {
    let entries: Vec<(String, &Value)> = match &page["frames"] {
        Value::Array(frames) => frames
            .iter()
            .enumerate()
            .map(|(index, frame)| (index.to_string(), frame))
            .collect(),
        Value::Object(frames) => frames
            .iter()
            .map(|(name, frame)| (name.clone(), frame))
            .collect(),
        _ => return Err(Error::new("not a packer's atlas: it has no `frames`")),
    };
    let mut frames = Vec::new();
    for (key, value) in entries {
        let frame = Frame::deserialize(value).at(format_args!("frame `{key}`"))?;
        frames.push((frame.filename.clone().unwrap_or(key), frame));
    }
    Ok(frames)
}

#[derive(PartialEq)]
struct PackedFile;

/// A packer's image, which is read for its frames and not kept.
#[derive(PartialEq)]
struct PageFile;

impl AssetKind for PageFile {
    type Asset = RgbaImage;
    const IS_KEPT: bool = false;

    fn load(&self, file: AssetFile, _: &mut Assets) -> Result<RgbaImage> {
        picture::decode(&file.bytes, None)
    }
}

/// The sprite for a frame. One that was loaded before keeps its handle.
fn keep(assets: &mut Assets, path: &str, name: &str, pixels: RgbaImage) -> Result<Sprite> {
    let blank = |assets: &mut Assets| assets.resources.atlas.add_pixels(RgbaImage::new(0, 0));
    let sprite = assets.make_once(format!("frame {name} of {path}"), blank)?;
    assets.resources.atlas.replace(sprite, pixels)?;
    Ok(assets.resources.atlas.sprite(sprite.id))
}

impl AssetKind for PackedFile {
    type Asset = Packed;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Packed> {
        let root: Value = serde_json::from_str(file.text()?).at("not JSON")?;
        // An atlas of several images lists them.
        let pages = root["textures"]
            .as_array()
            .map_or(std::slice::from_ref(&root), Vec::as_slice);
        let mut pictures = BTreeMap::new();
        let mut bytes = 0;
        for page in pages {
            let frames = frames_of(page)?;
            let image = page["image"].as_str().or(page["meta"]["image"].as_str());
            let image = image.ok_or_else(|| Error::new("it names no `image`"))?;
            let pixels = assets.load(&file.beside(image), PageFile)?;
            for (name, frame) in frames {
                let place = format_args!("frame `{name}`");
                let (width, height) = frame.whole_size();
                picture::check_size(width, height).at(place)?;
                bytes += u64::from(width * height) * 4;
                if bytes > MAX_BYTES {
                    return Err(Error::new(format!(
                        "its frames are past the limit of {} MB",
                        MAX_BYTES >> 20
                    )));
                }
                if pictures
                    .insert(plain_name(&name), frame.unpack(&pixels).at(place)?)
                    .is_some()
                {
                    return Err(Error::at(
                        place,
                        "another has the same name, but for its case or extension",
                    ));
                }
            }
        }
        let mut sprites = BTreeMap::new();
        for (name, pixels) in pictures {
            let sprite = keep(assets, &file.path, &name, pixels)?;
            sprites.insert(name, sprite);
        }
        Ok(Packed {
            path: file.path,
            sprites: Rc::new(sprites),
        })
    }
}

impl Assets {
    /// Loads a packer's atlas: a JSON file as TexturePacker or Aseprite writes it, and its images.
    /// When one of those is saved, [`Game::reload`](crate::Game::reload) is called.
    pub fn packed(&mut self, path: &str) -> Result<Packed> {
        self.load(path, PackedFile)
    }
}
