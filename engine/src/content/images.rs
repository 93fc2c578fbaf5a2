//! Sprites and sheets from image files.

use super::{AssetFile, AssetKind, Assets, textures::check_inside};
use crate::{
    base::{
        color::Color,
        error::{At, Error, Result},
        geometry::Area,
    },
    draw::{Sheet, Sprite, picture},
};
use glam::IVec2;

#[derive(PartialEq)]
pub(super) struct ImageFile {
    /// The colour that is made transparent.
    pub key: Option<Color>,
}

impl AssetKind for ImageFile {
    type Asset = Sprite;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Sprite> {
        let pixels = picture::decode(&file.bytes, self.key)?;
        assets.resources.atlas.add_pixels(pixels)
    }

    fn reload(&self, sprite: &mut Sprite, file: AssetFile, assets: &mut Assets) -> Result<bool> {
        let pixels = picture::decode(&file.bytes, self.key)?;
        assets.resources.atlas.replace(*sprite, pixels)?;
        Ok(true)
    }
}

/// How a sheet's frames lie in its image.
#[derive(Clone, Copy, Debug)]
struct SheetLayout {
    frame: IVec2,
    spacing: i32,
    margin: i32,
}

impl Assets {
    /// Loads a PNG, JPEG, BMP, GIF or WebP image into the atlas. An animated one gives its first frame.
    pub fn sprite(&mut self, path: &str) -> Result<Sprite> {
        self.load(path, ImageFile { key: None })
    }

    /// Loads an image and cuts it into frames of this size. If pixels are left over, it says so.
    pub fn sheet(&mut self, path: &str, frame_width: u16, frame_height: u16) -> Result<Sheet> {
        self.spaced_sheet(path, frame_width, frame_height, 0, 0)
    }

    /// The same for frames that lie `spacing` pixels apart, and `margin` from the image's edges.
    pub fn spaced_sheet(
        &mut self,
        path: &str,
        frame_width: u16,
        frame_height: u16,
        spacing: u16,
        margin: u16,
    ) -> Result<Sheet> {
        let whole = self.sprite(path)?;
        let layout = SheetLayout {
            frame: IVec2::new(frame_width.into(), frame_height.into()),
            spacing: spacing.into(),
            margin: margin.into(),
        };
        self.make_once(format!("{whole:?} {layout:?}"), |assets| {
            assets.cut_sheet(path, whole, layout).at(path)
        })
    }

    fn cut_sheet(&mut self, path: &str, whole: Sprite, layout: SheetLayout) -> Result<Sheet> {
        let SheetLayout {
            frame,
            spacing,
            margin,
        } = layout;
        let size = whole.size().as_ivec2();
        let image_size = format!("{}x{}", size.x, size.y);
        let frame_size = format!("{}x{}", frame.x, frame.y);
        let stride = frame + spacing;
        let room = size - margin + spacing;
        let counts = if frame.min_element() > 0 {
            room / stride
        } else {
            IVec2::ZERO
        };

        let places = Area::at(IVec2::ZERO, counts);
        if places.is_empty() {
            return Err(Error::new(format!(
                "it is {image_size}, and holds no frame of {frame_size}"
            )));
        }
        // Some programs leave a margin or a gap after the last frame, and others don't.
        let left_over = room - counts * stride;
        if left_over.max_element() > margin + spacing {
            self.messages.say(format_args!(
                "{path}: it is {image_size}, which frames of {frame_size} don't fill. \
                If they have gaps between them, give those to `spaced_sheet`."
            ));
        }
        let mut frames = places
            .cells()
            .map(|place| Area::at(place * stride + margin, frame));
        self.resources
            .atlas
            .cut_sheet(whole, counts.element_product() as usize, &mut frames)
    }

    /// A sprite of its own for these pixels of another. Nothing round them bleeds in.
    pub fn part(&mut self, sprite: Sprite, part: Area) -> Result<Sprite> {
        let size = self.size_of(sprite)?;
        check_inside(part, size)?;
        self.make_once(format!("{sprite:?} {part:?}"), |assets| {
            assets.resources.atlas.cut(sprite, part)
        })
    }
}
