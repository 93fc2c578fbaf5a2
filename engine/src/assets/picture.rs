//! Decodes image files.

use crate::{
    color::Color,
    error::{Error, Result},
};
use image::{ImageReader, Limits, RgbaImage};
use std::io::Cursor;

pub(crate) const MOST_SIDE: u32 = 16_384;
pub(crate) const MOST_BYTES: u64 = 256 << 20;

/// The pixels of a PNG, JPEG or BMP file, with those of the key colour made transparent.
pub(crate) fn decode(bytes: &[u8], key: Option<Color>) -> Result<RgbaImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Error::new)?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height, limits.max_alloc) =
        (Some(MOST_SIDE), Some(MOST_SIDE), Some(MOST_BYTES));
    reader.limits(limits);
    let too_large =
        || Error::new(format!("larger than the limit of {MOST_SIDE} pixels a side and {} MB", MOST_BYTES >> 20));
    let image = reader.decode().map_err(|error| match error {
        image::ImageError::Limits(_) => too_large(),
        image::ImageError::Unsupported(_) => Error::new(format!("not a PNG, JPEG or BMP image ({error})")),
        _ => Error::new(format!("the image is damaged or cut short ({error})")),
    })?;
    if u64::from(image.width()) * u64::from(image.height()) * 4 > MOST_BYTES {
        return Err(too_large());
    }
    let mut pixels = image.into_rgba8();
    if let Some(key) = key {
        let colors = bytemuck::cast_slice_mut::<u8, Color>(&mut pixels);
        colors.iter_mut().filter(|color| **color == key).for_each(|color| *color = Color::CLEAR);
    }
    Ok(pixels)
}
