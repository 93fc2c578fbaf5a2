//! Decodes image files.

use crate::base::{
    color::Color,
    error::{Error, Result},
};
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage,
    metadata::Orientation,
};
use std::io::Cursor;

pub(crate) const MAX_SIDE: u32 = 16_384;
pub(crate) const MAX_BYTES: u64 = 256 << 20;

fn too_large() -> Error {
    Error::new(format!(
        "larger than the limit of {MAX_SIDE} pixels a side and {} MB",
        MAX_BYTES >> 20
    ))
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    let bytes = u64::from(width) * u64::from(height) * size_of::<Color>() as u64;
    if width.max(height) > MAX_SIDE || bytes > MAX_BYTES {
        return Err(too_large());
    }
    Ok(())
}

fn explain(error: ImageError, format: Option<ImageFormat>) -> Error {
    match (&error, format) {
        (ImageError::Limits(_), _) => too_large(),
        (_, Some(ImageFormat::Gif)) if cfg!(not(feature = "gif")) => {
            Error::new("a GIF needs the cargo feature `gif`")
        }
        (_, Some(ImageFormat::WebP)) if cfg!(not(feature = "webp")) => {
            Error::new("a WebP image needs the cargo feature `webp`")
        }
        (ImageError::Unsupported(_), _) => {
            Error::new(format!("not a PNG, JPEG, BMP, GIF or WebP image ({error})"))
        }
        _ => Error::new(format!("the image is damaged or cut short ({error})")),
    }
}

/// `DynamicImage` does this too, but with code for every kind of pixel, which a game would ship.
fn upright(pixels: RgbaImage, orientation: Orientation) -> RgbaImage {
    use image::imageops::{flip_horizontal, flip_vertical, rotate90, rotate180, rotate270};
    match orientation {
        Orientation::NoTransforms => pixels,
        Orientation::Rotate90 => rotate90(&pixels),
        Orientation::Rotate180 => rotate180(&pixels),
        Orientation::Rotate270 => rotate270(&pixels),
        Orientation::FlipHorizontal => flip_horizontal(&pixels),
        Orientation::FlipVertical => flip_vertical(&pixels),
        Orientation::Rotate90FlipH => flip_horizontal(&rotate90(&pixels)),
        Orientation::Rotate270FlipH => flip_horizontal(&rotate270(&pixels)),
    }
}

/// The pixels of an image file, upright, with those of the key colour made transparent.
pub(crate) fn decode(bytes: &[u8], key: Option<Color>) -> Result<RgbaImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(Error::new)?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    limits.max_alloc = Some(MAX_BYTES);
    reader.limits(limits);
    let format = reader.format();
    let mut decoder = reader
        .into_decoder()
        .map_err(|error| explain(error, format))?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if decoder.total_bytes() > MAX_BYTES {
        return Err(too_large());
    }
    // A camera stores a photo as its sensor lay, and notes which way is up.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let pixels = DynamicImage::from_decoder(decoder)
        .map_err(|error| explain(error, format))?
        .into_rgba8();
    let mut pixels = upright(pixels, orientation);
    if let Some(key) = key {
        for color in bytemuck::cast_slice_mut::<u8, Color>(&mut pixels) {
            if *color == key {
                *color = Color::CLEAR;
            }
        }
    }
    Ok(pixels)
}

/// Undoes premultiplied alpha.
pub(crate) fn make_straight(pixels: &mut RgbaImage) {
    for color in bytemuck::cast_slice_mut::<u8, Color>(pixels) {
        if color.a < u8::MAX {
            *color = color.straight();
        }
    }
}
