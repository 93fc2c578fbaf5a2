//! Sprites and sheets: from files, from code and from the GPU.

use super::{AssetFile, AssetKind, Assets};
use crate::{
    base::{
        color::Color,
        error::{At, Error, Result},
        geometry::Area,
        hash,
    },
    draw::{
        Shader, Sheet, Sprite, Target, Tile,
        atlas::{Content, PAGE_SIZE},
        picture,
    },
};
use glam::{IVec2, uvec2};
use image::{Rgba, RgbaImage};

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

        let mut frames = Vec::new();
        for place in Area::at(IVec2::ZERO, counts).cells() {
            let part = Area::at(place * stride + margin, frame);
            frames.push(self.resources.atlas.cut(whole, part)?);
        }
        let Some(&first) = frames.first() else {
            return Err(Error::new(format!(
                "it is {image_size}, and holds no frame of {frame_size}"
            )));
        };
        // Some programs leave a margin or a gap after the last frame, and others don't.
        let left_over = room - counts * stride;
        if left_over.max_element() > margin + spacing {
            self.messages.say(format_args!(
                "{path}: it is {image_size}, which frames of {frame_size} don't fill. \
                If they have gaps between them, give those to `spaced_sheet`."
            ));
        }
        Ok(Sheet {
            first,
            count: frames.len() as u32,
        })
    }

    /// Makes a sprite from the colour of each pixel. The same pixels give the same handle.
    pub fn paint(
        &mut self,
        width: u16,
        height: u16,
        mut color_at: impl FnMut(IVec2) -> Color,
    ) -> Result<Sprite> {
        let pixels = RgbaImage::from_fn(width.into(), height.into(), |x, y| {
            let Color { r, g, b, a } = color_at(uvec2(x, y).as_ivec2());
            Rgba([r, g, b, a])
        });
        let recipe = format!("{width}x{height} {:x}", hash::of_bytes(&pixels));
        self.make_once(recipe, |assets| assets.resources.atlas.add_pixels(pixels))
    }

    /// The colour of one of a loaded sprite's pixels. A [`Tile`] will do as well.
    pub fn pixel(&self, sprite: impl Into<Tile>, at: IVec2) -> Option<Color> {
        self.resources.atlas.pixel(sprite.into().sprite_id(), at)
    }

    /// A sprite that a shader paints on the GPU, once. At most 2048 pixels a side.
    pub fn generated(&mut self, shader: Shader, width: u16, height: u16) -> Result<Sprite> {
        self.make_once(format!("{shader:?} {width}x{height}"), |assets| {
            assets.drawable(width, height, Content::Generated(shader))
        })
    }

    /// A white disc of 64x64 pixels, generated on the GPU: a stand-in for missing art.
    pub fn circle(&mut self) -> Result<Sprite> {
        self.generated(Shader::CIRCLE, 64, 64)
    }

    /// A sprite to draw into. At most 2048 pixels a side.
    pub fn target(&mut self, width: u16, height: u16) -> Result<Target> {
        self.drawable(width, height, Content::Target).map(Target)
    }

    fn drawable(&mut self, width: u16, height: u16, content: Content) -> Result<Sprite> {
        let size = IVec2::new(width.into(), height.into());
        if size.min_element() == 0 || size.max_element() > PAGE_SIZE {
            return Err(Error::new(format!(
                "a target of {width}x{height}: each side must be from 1 to {PAGE_SIZE}"
            )));
        }
        self.resources.atlas.add(size, content)
    }
}
