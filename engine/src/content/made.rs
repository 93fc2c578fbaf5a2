//! Keeps what was made from no file of its own, so that asking again costs nothing.

use super::Assets;
use crate::{
    base::error::Result,
    draw::atlas::{Atlas, Owner},
};
use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
};

struct Product {
    value: Box<dyn Any>,
    /// One of its sprites. It is of no use once that is freed.
    sprite: Option<u32>,
    /// Whether that sprite's whole image was made for it.
    owns_image: bool,
    /// Whether it was handed out more than once since the game was loaded.
    is_shared: bool,
}

/// By type and recipe.
#[derive(Default)]
pub(super) struct Made(BTreeMap<(TypeId, String), Product>);

impl Product {
    /// Keeps its image for one more who asks for it.
    fn hand_out_again(&mut self, atlas: &mut Atlas) {
        let asker = atlas.owner;
        if self.owns_image
            && let Some(image) = self.sprite.and_then(|sprite| atlas.image_mut(sprite))
        {
            let is_left_over =
                matches!((image.owner, asker), (Owner::Game(old), Owner::Game(new)) if old != new);
            self.is_shared = !is_left_over;
            if is_left_over {
                image.owner = asker;
            } else if image.owner != asker {
                image.owner = Owner::Several;
            }
        }
    }

    fn is_image(&self, whole: u32) -> bool {
        self.owns_image && self.sprite == Some(whole)
    }
}

impl Made {
    pub fn forget_freed(&mut self, atlas: &Atlas) {
        self.0.retain(|_, product| {
            product
                .sprite
                .is_none_or(|sprite| atlas.image(sprite).is_some())
        });
    }

    pub fn is_shared(&self, whole: u32) -> bool {
        self.0
            .values()
            .any(|product| product.is_image(whole) && product.is_shared)
    }

    /// For an image that no longer is what its recipe says.
    pub fn forget_image(&mut self, whole: u32) {
        self.0.retain(|_, product| !product.is_image(whole));
    }
}

impl Assets {
    /// Makes something once for each recipe.
    pub(crate) fn make_once<T: Clone + 'static>(
        &mut self,
        recipe: String,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let key = (TypeId::of::<T>(), recipe);
        let atlas = &mut self.resources.atlas;
        if let Some(product) = self.made.0.get_mut(&key)
            && let Some(value) = product.value.downcast_ref::<T>().cloned()
        {
            product.hand_out_again(atlas);
            return Ok(value);
        }
        let newest = atlas.newest;
        let births = atlas.births;
        let value = make(self)?;
        let atlas = &self.resources.atlas;
        let product = Product {
            value: Box::new(value.clone()),
            sprite: (atlas.newest != newest).then_some(atlas.newest),
            owns_image: atlas.births != births,
            is_shared: false,
        };
        self.made.0.insert(key, product);
        Ok(value)
    }
}
