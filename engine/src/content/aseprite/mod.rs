//! Aseprite files, with their tags as clips.

mod blend;
mod read;
mod render;

use super::{AssetFile, AssetKind, Assets};
use crate::{
    base::error::{At, Error, Result},
    draw::{Clip, Sprite},
};
use aseprite::{LoopDirection, Tag};
use render::render;
use std::collections::BTreeMap;

/// The most frames that a tag plays, over all of its repeats.
const MAX_PLAYED_FRAMES: usize = 1 << 16;

/// The clips of an Aseprite file.
#[derive(Clone, Debug)]
pub struct Aseprite {
    path: String,
    sprites: Vec<Sprite>,
    whole: Clip,
    tags: BTreeMap<String, Clip>,
}

impl Aseprite {
    /// The frames of a tag, with their durations and the tag's direction. It loops unless the tag
    /// has a number of repeats. Letter case is ignored.
    pub fn clip(&self, tag: &str) -> Result<Clip> {
        if let Some(clip) = self.tags.get(&tag.to_lowercase()) {
            return Ok(clip.clone());
        }
        let known: Vec<_> = self.tags.keys().map(String::as_str).collect();
        Err(Error::at(
            &self.path,
            format_args!("no tag `{tag}` (there are: {})", known.join(", ")),
        ))
    }

    /// Every frame in order.
    pub fn all_frames(&self) -> Clip {
        self.whole.clone()
    }
}

/// `frames` are all of the file's, each with its seconds.
fn clip_of(tag: &Tag, frames: &[(Sprite, f32)]) -> Result<Clip> {
    let tagged = frames
        .get(tag.from_frame..=tag.to_frame)
        .filter(|tagged| !tagged.is_empty());
    let mut pass = tagged
        .ok_or_else(|| Error::new("it names frames that aren't there"))?
        .to_vec();
    if pass.len() * usize::from(tag.repeat) > MAX_PLAYED_FRAMES {
        return Err(Error::new(format!(
            "its repeats are past the limit of {MAX_PLAYED_FRAMES} frames"
        )));
    }
    if matches!(
        tag.direction,
        LoopDirection::Reverse | LoopDirection::PingPongReverse
    ) {
        pass.reverse();
    }
    let turns_back = matches!(
        tag.direction,
        LoopDirection::PingPong | LoopDirection::PingPongReverse
    ) && pass.len() > 1;
    let mut played = pass.clone();
    if tag.repeat == 0 {
        if turns_back {
            played.extend(pass[1..pass.len() - 1].iter().rev());
        }
        return Ok(Clip::timed(played));
    }
    // Each way of a ping-pong is one repeat, and the frame at the turn isn't shown twice.
    for _ in 1..tag.repeat {
        if turns_back {
            pass.reverse();
            played.extend(&pass[1..]);
        } else {
            played.extend(&pass);
        }
    }
    Ok(Clip::timed(played).once())
}

#[derive(PartialEq)]
struct AsepriteFile;

impl AssetKind for AsepriteFile {
    type Asset = Aseprite;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Aseprite> {
        let document = read::read(&file.bytes)?;
        let mut sprites = Vec::new();
        let mut timed_frames = Vec::new();
        for (index, frame) in document.file.frames().iter().enumerate() {
            let sprite = assets
                .resources
                .atlas
                .add_pixels(render(&document, index)?)?;
            sprites.push(sprite);
            timed_frames.push((sprite, f32::from(frame.duration_ms) / 1000.0));
        }
        let mut tags = BTreeMap::new();
        for tag in document.file.tags() {
            let clip = clip_of(tag, &timed_frames).at(format_args!("the tag `{}`", tag.name))?;
            tags.insert(tag.name.to_lowercase(), clip);
        }
        Ok(Aseprite {
            path: file.path,
            sprites,
            whole: Clip::timed(timed_frames),
            tags,
        })
    }

    fn reload(&self, loaded: &mut Aseprite, file: AssetFile, assets: &mut Assets) -> Result<bool> {
        let document = read::read(&file.bytes)?;
        let frames_now = document.file.frames().len();
        for (index, sprite) in loaded.sprites.iter().take(frames_now).enumerate() {
            assets
                .resources
                .atlas
                .replace(*sprite, render(&document, index)?)?;
        }
        Ok(true)
    }
}

impl Assets {
    /// Loads an `.aseprite` or `.ase` file. Its frames look as Aseprite exports them.
    pub fn aseprite(&mut self, path: &str) -> Result<Aseprite> {
        self.load(path, AsepriteFile)
    }
}
