//! A sprite's pixels on their way back to the game.

use super::Sprite;
use glam::UVec2;
use image::RgbaImage;
use std::{cell::RefCell, rc::Rc};

#[derive(Default)]
struct Delivery {
    is_made: bool,
    picture: Option<RgbaImage>,
}

/// A picture that was asked for with [`Assets::read`](crate::Assets::read).
#[derive(Clone)]
pub struct Readback {
    pub(crate) sprite: Sprite,
    delivery: Rc<RefCell<Delivery>>,
}

impl Readback {
    pub(crate) fn new(sprite: Sprite) -> Self {
        Self {
            sprite,
            delivery: Rc::default(),
        }
    }

    pub(crate) fn deliver(&self, picture: RgbaImage) {
        self.delivery.replace(Delivery {
            is_made: true,
            picture: Some(picture),
        });
    }

    /// Ends the wait for a picture that won't come.
    pub(crate) fn deliver_blank(&self, size: UVec2) {
        if !self.delivery.borrow().is_made {
            self.deliver(RgbaImage::new(size.x, size.y));
        }
    }

    /// The picture with straight alpha, once, when it has arrived.
    pub fn take(&self) -> Option<RgbaImage> {
        self.delivery.borrow_mut().picture.take()
    }
}
