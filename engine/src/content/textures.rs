//! Pictures that a game makes, changes, reads back and frees.

use super::Assets;
use crate::{
    base::{
        color::Color,
        error::{At, Error, Result},
        geometry::Area,
        hash,
    },
    draw::{
        Readback, Shading, Sprite, Target, Tile,
        atlas::{Content, Owner, was_freed},
        picture,
        shader::{Purpose, built_in},
        shading::Bound,
    },
};
use glam::{IVec2, uvec2};
use image::{GenericImageView, Rgba, RgbaImage};

pub(super) fn check_inside(part: Area, size: IVec2) -> Result<()> {
    if !part.is_empty() && part.intersection(Area::at(IVec2::ZERO, size)) == part {
        return Ok(());
    }
    Err(Error::new(format!(
        "the part from {} to {} is empty, or not inside the sprite's {}x{} pixels",
        part.min, part.max, size.x, size.y
    )))
}

fn check_length(size: IVec2, rgba: &[u8]) -> Result<()> {
    let needed = size.element_product() as usize * size_of::<Color>();
    if rgba.len() == needed {
        return Ok(());
    }
    Err(Error::new(format!(
        "{}x{} pixels are {needed} bytes of RGBA, not {}",
        size.x,
        size.y,
        rgba.len()
    )))
}

fn checked_size(what: &str, width: u16, height: u16) -> Result<IVec2> {
    let place = format_args!("{what} of {width}x{height}");
    if width == 0 || height == 0 {
        return Err(Error::at(place, "each side must be at least 1"));
    }
    picture::check_size(width.into(), height.into()).at(place)?;
    Ok(IVec2::new(width.into(), height.into()))
}

impl Assets {
    /// Makes a sprite from the colour of each pixel. The same pixels give the same handle.
    pub fn paint(
        &mut self,
        width: u16,
        height: u16,
        mut color_at: impl FnMut(IVec2) -> Color,
    ) -> Result<Sprite> {
        picture::check_size(width.into(), height.into())
            .at(format_args!("a sprite of {width}x{height}"))?;
        let pixels = RgbaImage::from_fn(width.into(), height.into(), |x, y| {
            let Color { r, g, b, a } = color_at(uvec2(x, y).as_ivec2());
            Rgba([r, g, b, a])
        });
        let recipe = format!("{width}x{height} {:x}", hash::of_bytes(&pixels));
        self.make_once(recipe, |assets| assets.resources.atlas.add_pixels(pixels))
    }

    /// Makes a new sprite from rows of bytes: red, green, blue and straight alpha for each pixel.
    pub fn texture(&mut self, width: u16, height: u16, rgba: &[u8]) -> Result<Sprite> {
        check_length(checked_size("a texture", width, height)?, rgba)?;
        let mut pixels = RgbaImage::new(width.into(), height.into());
        pixels.copy_from_slice(rgba);
        self.resources.atlas.add_pixels(pixels)
    }

    pub(super) fn size_of(&self, sprite: Sprite) -> Result<IVec2> {
        let (_, area) = self
            .resources
            .atlas
            .source(sprite.id)
            .ok_or_else(was_freed)?;
        Ok(area.size())
    }

    /// Gives a sprite new pixels of the same size, as bytes like those of [`texture`](Self::texture).
    pub fn update(&mut self, sprite: Sprite, rgba: &[u8]) -> Result<()> {
        self.update_part(sprite, Area::at(IVec2::ZERO, self.size_of(sprite)?), rgba)
    }

    /// The same for some of its pixels, and only those are uploaded. A sprite from a file no longer
    /// follows that file, and loading the file again gives a fresh one.
    pub fn update_part(&mut self, sprite: Sprite, part: Area, rgba: &[u8]) -> Result<()> {
        check_inside(part, self.size_of(sprite)?)?;
        check_length(part.size(), rgba)?;
        let image = self
            .resources
            .atlas
            .image(sprite.id)
            .ok_or_else(was_freed)?;
        let whole = image.whole();
        let owner = image.owner;
        let is_first_change = image.revision == 0;
        if owner == Owner::Engine || (is_first_change && self.made.is_shared(whole)) {
            return Err(Error::new(
                "this sprite is shared with whatever has the same pixels; `assets.texture` makes one to update",
            ));
        }
        self.resources.atlas.write(sprite.id, part, rgba)?;
        if is_first_change {
            self.made.forget_image(whole);
        }
        let updater = self.resources.atlas.owner;
        if let (Owner::File(number), Owner::Game(_)) = (owner, updater) {
            self.forget_numbered(number);
            for image in self
                .resources
                .atlas
                .images_mut()
                .filter(|image| image.owner == owner)
            {
                image.owner = updater;
            }
        }
        Ok(())
    }

    /// The colour of one of a loaded sprite's pixels. A [`Tile`] will do as well.
    pub fn pixel(&self, sprite: impl Into<Tile>, at: IVec2) -> Option<Color> {
        self.resources.atlas.pixel(sprite.into().sprite_id(), at)
    }

    /// Asks for a sprite's pixels. Those of a target or a generated sprite are as the next frame
    /// leaves them, and arrive a few ticks later: how many can differ between a run and its replay.
    /// Any others are there at once.
    pub fn read(&mut self, sprite: Sprite) -> Result<Readback> {
        let (image, area) = self
            .resources
            .atlas
            .source(sprite.id)
            .ok_or_else(was_freed)?;
        let readback = Readback::new(sprite);
        if let Content::Pixels(pixels) = &image.content {
            let corner = area.min.as_uvec2();
            let size = area.size().as_uvec2();
            let mut picture = pixels.view(corner.x, corner.y, size.x, size.y).to_image();
            picture::make_straight(&mut picture);
            readback.deliver(picture);
        } else {
            self.resources.readbacks.push(readback.clone());
        }
        Ok(readback)
    }

    /// Frees the whole picture that a sprite is a part of, or [its file](Self::free_file). Its
    /// sprites draw nothing from then on.
    ///
    /// What a game makes in code is also freed when the game is loaded anew.
    pub fn free(&mut self, sprite: Sprite) {
        match self
            .resources
            .atlas
            .image(sprite.id)
            .map(|image| image.owner)
        {
            None | Some(Owner::Engine) => return,
            Some(Owner::File(number)) => self.free_numbered(number),
            Some(Owner::Game(_) | Owner::Several) => self.resources.atlas.free(sprite.id),
        }
        self.made.forget_freed(&self.resources.atlas);
    }

    /// What is made from now on belongs to a game that is about to be loaded anew.
    pub(crate) fn begin_new_game(&mut self) {
        if let Owner::Game(number) = &mut self.resources.atlas.owner {
            *number += 1;
        }
    }

    /// Frees what the games before it made.
    pub(crate) fn free_earlier_games(&mut self) {
        let latest = self.resources.atlas.owner;
        self.resources
            .atlas
            .free_owned(&|owner| matches!(owner, Owner::Game(_)) && owner != latest);
        self.made.forget_freed(&self.resources.atlas);
    }

    /// A sprite that a shader paints on the GPU: on the next frame, and again when the shader is
    /// reloaded or the device lost. So keep the textures that it is given.
    pub fn generated(
        &mut self,
        shader: impl Into<Shading>,
        width: u16,
        height: u16,
    ) -> Result<Sprite> {
        let bound = self
            .resources
            .shaders
            .bind(&shader.into(), Purpose::Effect, &[])?;
        self.generate(bound, checked_size("a generated sprite", width, height)?)
    }

    fn generate(&mut self, bound: Bound, size: IVec2) -> Result<Sprite> {
        let (name, _) = self.resources.shaders.name_and_text(bound.shader);
        let is_loaded = self.resources.shaders.loaded(bound.shader).is_some();
        let as_it_is_now =
            |sprite: Sprite| Some((sprite.id, self.resources.atlas.image(sprite.id)?.revision));
        let textures = bound.textures.map(|sprite| sprite.and_then(as_it_is_now));
        let recipe = format!("{is_loaded} {name} {size} {:?} {textures:?}", bound.words);
        self.make_once(recipe, |assets| {
            assets
                .resources
                .atlas
                .add(size, Content::Generated(Box::new(bound)))
        })
    }

    /// A white disc of 64x64 pixels, generated on the GPU: a stand-in for missing art.
    pub fn circle(&mut self) -> Result<Sprite> {
        self.generate(Bound::new(built_in!("circle"), &[]), IVec2::splat(64))
    }

    /// A sprite to draw into.
    pub fn target(&mut self, width: u16, height: u16) -> Result<Target> {
        let size = checked_size("a target", width, height)?;
        self.resources.atlas.add(size, Content::Target).map(Target)
    }

    /// A target that always has the screen's size and sharpness. When the window is resized, its
    /// picture is stretched with it.
    pub fn screen_target(&mut self) -> Result<Target> {
        let atlas = &mut self.resources.atlas;
        let (size, pixels) = atlas.screen;
        atlas.add(size, Content::ScreenTarget(pixels)).map(Target)
    }
}
