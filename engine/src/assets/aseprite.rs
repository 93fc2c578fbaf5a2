//! Aseprite files, with their tags as clips.

use super::{Assets, files::normalise, picture};
use crate::{
    animation::Clip,
    error::{At, Error, Result},
};
use aseprite_loader::{
    binary::{blend_mode::BlendMode, chunk::Chunk, chunks::tags::AnimationDirection, raw_file::parse_raw_file},
    loader::AsepriteFile,
};
use image::RgbaImage;
use std::collections::BTreeMap;

/// The clips of an Aseprite file.
#[derive(Clone, Debug)]
pub struct Aseprite {
    path: String,
    whole: Clip,
    tags: BTreeMap<String, Clip>,
}

impl Aseprite {
    /// The frames of a tag, with their durations and the tag's direction. Letter case is ignored.
    pub fn clip(&self, tag: &str) -> Result<Clip> {
        self.tags.get(&tag.to_lowercase()).cloned().ok_or_else(|| {
            let known: Vec<_> = self.tags.keys().map(String::as_str).collect();
            Error::at(&self.path, format_args!("no tag `{tag}` (there are: {})", known.join(", ")))
        })
    }

    /// Every frame in order.
    pub fn all_frames(&self) -> Clip {
        self.whole.clone()
    }
}

fn render(file: &AsepriteFile, frame: usize) -> Result<RgbaImage> {
    let (width, height) = (u32::from(file.size().0), u32::from(file.size().1));
    let bytes = u64::from(width) * u64::from(height) * 4 * file.frames().len() as u64;
    if width.max(height) > picture::MOST_SIDE || bytes > picture::MOST_BYTES {
        return Err(Error::new(format!("its frames are larger than the limit of {} MB", picture::MOST_BYTES >> 20)));
    }
    let mut pixels = RgbaImage::new(width, height);
    file.render_frame(frame, &mut pixels, &aseprite_loader::loader::LayerSelection::Visible)
        .at(format_args!("frame {}", frame + 1))?;
    Ok(pixels)
}

fn parse(bytes: &[u8]) -> Result<AsepriteFile<'_>> {
    // The parser's own errors print the whole file, and it panics on a cel that has no layer.
    let damaged = || Error::new("not an Aseprite file of image layers, or damaged or cut short");
    let mut layers = 0;
    for chunk in parse_raw_file(bytes).map_err(|_| damaged())?.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Layer(_) => layers += 1,
            Chunk::Cel(cel) if u32::from(cel.layer_index) >= layers => return Err(damaged()),
            _ => {}
        }
    }
    let file = AsepriteFile::load(bytes).map_err(|_| damaged())?;
    // Rendering panics on a cel that doesn't decode, so each is tried first.
    for (index, cel) in file.images.iter().enumerate() {
        let pixels = u64::from(cel.width) * u64::from(cel.height);
        let stored = pixels * u64::from(file.file.header.color_depth.bpp() / 8);
        let fits = pixels * 4 <= picture::MOST_BYTES && (cel.compressed || cel.data.len() as u64 == stored);
        if !fits || file.load_image(index, &mut vec![0; pixels as usize * 4]).is_err() {
            return Err(Error::new(format!("cel {} is damaged", index + 1)));
        }
    }
    match file.layers.iter().find(|layer| matches!(layer.blend_mode, BlendMode::Unknown(_))) {
        Some(layer) => Err(Error::new(format!("the layer `{}` has an unknown blend mode", layer.name))),
        None => Ok(file),
    }
}

impl Assets {
    /// Loads an `.aseprite` or `.ase` file, with its visible layers merged.
    pub fn aseprite(&mut self, path: &str) -> Result<Aseprite> {
        let path = normalise(path);
        if let Some(loaded) = self.cached(&path) {
            return Ok(loaded);
        }
        let bytes = self.read(&path)?;
        let file = parse(&bytes).at(&path)?;
        let mut frames = Vec::new();
        for (index, frame) in file.frames().iter().enumerate() {
            let sprite = render(&file, index).and_then(|pixels| self.atlas.add_pixels(pixels)).at(&path)?;
            frames.push((sprite, f32::from(frame.duration) / 1000.0));
        }
        let mut tags = BTreeMap::new();
        for tag in file.tags() {
            let range = usize::from(*tag.range.start())..=usize::from(*tag.range.end());
            let tagged = frames.get(range).ok_or("it names frames that aren't there");
            let mut order = tagged.at(format_args!("{path}: the tag `{}`", tag.name))?.to_vec();
            if matches!(tag.direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
                order.reverse();
            }
            if matches!(tag.direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) {
                let back: Vec<_> = order.iter().skip(1).rev().skip(1).copied().collect();
                order.extend(back);
            }
            let clip = Clip::timed(order);
            tags.insert(tag.name.to_lowercase(), if tag.repeat == Some(1) { clip.once() } else { clip });
        }
        let whole = Clip::timed(frames.clone());
        self.watch(&path, move |assets, path| {
            let bytes = assets.read(path)?;
            let file = parse(&bytes).at(path)?;
            let mut kept = frames.iter().take(file.frames().len()).enumerate();
            kept.try_for_each(|(index, (sprite, _))| assets.atlas.replace(*sprite, render(&file, index)?)).at(path)
        });
        Ok(self.remember(&path, Aseprite { path: path.clone(), whole, tags }))
    }
}
