//! Draws the images that only the GPU has, and finds the texture of any image.

use super::{Destination, Planner, Start, plain_surface};
use crate::{
    base::color::Color,
    base::sorting,
    draw::{
        atlas::Content,
        canvas::state::{Role, SurfaceId},
        shader::built_in,
        shading::Bound,
    },
    gpu::{
        plan::Transfer,
        texture::{Place, Texture},
    },
};
use glam::UVec2;

impl Planner<'_> {
    /// Generates images, blanks new targets, and stretches those whose screen has a new size.
    pub(super) fn unpainted_images(&mut self) {
        let atlas = &self.resources.atlas;
        let mut unpainted = std::mem::take(&mut self.textures.unpainted);
        // A shader can read an older one.
        sorting::sort_by_key(&mut unpainted, |&sprite| {
            atlas.image(sprite).map(|image| image.birth)
        });
        for image in unpainted
            .into_iter()
            .filter_map(|sprite| atlas.image(sprite))
        {
            let size = image.pixels();
            let earlier = self.textures.own.take(image);
            while self.textures.own.take(image).is_some() {}
            if !self.fits_device(size) {
                continue;
            }
            if image.pieces.is_empty() {
                let follows_screen = matches!(image.content, Content::ScreenTarget(_));
                let levels = if follows_screen { 1 } else { atlas.levels() };
                self.textures
                    .own
                    .add_blank(self.device, image, image.bounds(), size, levels);
            }
            let scratch = self.scratch(size);
            if let Content::Generated(bound) = &image.content {
                self.stats.generated += 1;
                self.filter_pass(bound, None, None, &scratch);
            } else if earlier.is_some() {
                let stretch = Bound::new(built_in!("stretch"), &[]);
                self.filter_pass(&stretch, earlier.as_ref(), None, &scratch);
            } else {
                self.begin_pass(
                    plain_surface(size),
                    Some(scratch.clone()),
                    Some(Color::CLEAR),
                );
            }
            if let Some(home) = self.textures.home_of(image) {
                self.keep(scratch, home);
            }
        }
    }

    /// Draws into the targets, oldest first.
    pub(super) fn targets(&mut self) {
        let atlas = &self.resources.atlas;
        let mut targets = std::mem::take(&mut self.notes.targets);
        for (index, surface) in self.list.surfaces.iter().enumerate() {
            if let Role::Target { sprite, .. } = surface.role
                && let Some(image) = atlas.image(sprite.id)
            {
                targets.push((image.birth, SurfaceId(index)));
            }
        }
        targets.sort_unstable();
        for (_, id) in targets.drain(..) {
            self.target(id);
        }
        self.notes.targets = targets;
    }

    /// It is drawn on a copy, so that it can show itself.
    fn target(&mut self, id: SurfaceId) -> Option<()> {
        let surface = *self.list.surface(id);
        let Role::Target {
            sprite,
            starts_blank,
        } = surface.role
        else {
            return None;
        };
        let image = self.resources.atlas.image(sprite.id)?;
        let home = self.textures.home_of(image)?;
        let start = if starts_blank || surface.clear.is_some() {
            Start::Clear(surface.clear.unwrap_or(Color::CLEAR))
        } else if self.list.layers_on(id).all(|layer| layer.is_empty()) {
            return None;
        } else {
            let scratch = self.scratch(image.pixels());
            self.transfer(
                home.clone(),
                scratch.start(),
                image.pixels(),
                self.plan.passes.len(),
            );
            Start::Keep(scratch)
        };
        let picture = self.surface(id, surface, start, Destination::Scratch)?;
        self.keep(picture, home);
        Some(())
    }

    fn transfer(&mut self, from: Place, to: Place, size: UVec2, passes_before: usize) {
        self.plan.transfers.push(Transfer {
            passes_before,
            from,
            to,
            size,
        });
    }

    /// Copies a scratch texture to its home, with its mipmaps, and gives it back.
    fn keep(&mut self, picture: Texture, home: Place) {
        let smaller_home = home.smaller();
        self.transfer(
            picture.start(),
            home,
            picture.size(),
            self.plan.passes.len(),
        );
        if let Some(smaller_home) = smaller_home {
            let smaller = self.scratch((picture.size() + 1) / 2);
            self.filter_pass(
                &Bound::new(built_in!("halve"), &[]),
                Some(&picture),
                None,
                &smaller,
            );
            self.keep(smaller, smaller_home);
        }
        self.caches.give_back(&picture);
    }

    /// A texture that holds this sprite and nothing else, for a call in the present pass.
    pub(super) fn texture_of(&mut self, sprite: u32) -> Option<Texture> {
        let atlas = &self.resources.atlas;
        let (image, part) = atlas.source(sprite).filter(|(_, part)| !part.is_empty())?;
        let known = self.textures.own.get(image, part).cloned();
        if let Content::Pixels(pixels) = &image.content {
            if known.is_some() {
                return known;
            }
            let (texture, sent) =
                self.textures
                    .own
                    .add_pixels(self.device, image, pixels, part, atlas.levels());
            self.stats.bytes_uploaded += sent;
            return Some(texture);
        }
        if image.pieces.is_empty() && part == image.bounds() {
            return known;
        }
        let (from, size) = self.textures.part_of(image, part)?;
        let copy = known.unwrap_or_else(|| {
            self.textures
                .own
                .add_blank(self.device, image, part, size, 1)
        });
        self.transfer(from, copy.start(), size, self.plan.passes.len() - 1);
        Some(copy)
    }
}
