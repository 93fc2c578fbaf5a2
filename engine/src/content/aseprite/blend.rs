//! Aseprite's blend modes. All but the last three are those of the W3C's "Compositing and Blending".

use aseprite::BlendMode;
use glam::{DVec3, DVec4, Vec4Swizzles};

/// One pixel put on another, both with straight alpha. `opacity` is from 0 to 1.
pub fn blend(mode: BlendMode, under: [u8; 4], over: [u8; 4], opacity: f64) -> [u8; 4] {
    if over[3] == 0 {
        return under;
    }
    if over[3] == 255 && opacity == 1.0 && mode == BlendMode::Normal {
        return over;
    }
    let under = DVec4::from(under.map(f64::from)) / 255.0;
    let over = DVec4::from(over.map(f64::from)) / 255.0;
    let cover = over.w * opacity;
    let alpha = cover + under.w - cover * under.w;
    // Over a pixel that is partly clear, Aseprite applies this much of the mode.
    let strength = under.w + (1.0 - under.w) * under.w * cover;
    let source = over
        .xyz()
        .lerp(mix(mode, under.xyz(), over.xyz()), strength);
    let color = if alpha > 0.0 {
        under.xyz().lerp(source, cover / alpha)
    } else {
        DVec3::ZERO
    };
    color
        .extend(alpha)
        .to_array()
        .map(|level| (level * 255.0).round_ties_even() as u8)
}

fn mix(mode: BlendMode, under: DVec3, over: DVec3) -> DVec3 {
    match mode {
        BlendMode::Hue => {
            with_luminosity(with_saturation(over, saturation(under)), luminosity(under))
        }
        BlendMode::Saturation => {
            with_luminosity(with_saturation(under, saturation(over)), luminosity(under))
        }
        BlendMode::Color => with_luminosity(over, luminosity(under)),
        BlendMode::Luminosity => with_luminosity(under, luminosity(over)),
        _ => DVec3::from(std::array::from_fn(|channel| {
            mix_channel(mode, under[channel], over[channel])
        })),
    }
}

fn mix_channel(mode: BlendMode, under: f64, over: f64) -> f64 {
    let divided = |a: f64, b: f64| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        BlendMode::Multiply => under * over,
        BlendMode::Screen => under + over - under * over,
        BlendMode::Overlay => mix_channel(BlendMode::HardLight, over, under),
        BlendMode::Darken => under.min(over),
        BlendMode::Lighten => under.max(over),
        BlendMode::ColorDodge => divided(under, 1.0 - over),
        BlendMode::ColorBurn => 1.0 - divided(1.0 - under, over),
        BlendMode::HardLight if over <= 0.5 => 2.0 * under * over,
        BlendMode::HardLight => mix_channel(BlendMode::Screen, under, 2.0 * over - 1.0),
        BlendMode::SoftLight if over <= 0.5 => under - (1.0 - 2.0 * over) * under * (1.0 - under),
        BlendMode::SoftLight => {
            let lifted = if under <= 0.25 {
                ((16.0 * under - 12.0) * under + 4.0) * under
            } else {
                under.sqrt()
            };
            under + (2.0 * over - 1.0) * (lifted - under)
        }
        BlendMode::Difference => (under - over).abs(),
        BlendMode::Exclusion => under + over - 2.0 * under * over,
        BlendMode::Addition => (under + over).min(1.0),
        BlendMode::Subtract => (under - over).max(0.0),
        BlendMode::Divide => divided(under, over),
        _ => over,
    }
}

fn luminosity(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.3, 0.59, 0.11))
}

fn saturation(color: DVec3) -> f64 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: DVec3, wanted: f64) -> DVec3 {
    if saturation(color) > 0.0 {
        (color - color.min_element()) * wanted / saturation(color)
    } else {
        DVec3::ZERO
    }
}

/// What would leave the range from 0 to 1 is pulled towards grey.
fn with_luminosity(color: DVec3, wanted: f64) -> DVec3 {
    let from_grey = color - luminosity(color);
    let mut share = 1.0_f64;
    if wanted + from_grey.min_element() < 0.0 {
        share = share.min(wanted / -from_grey.min_element());
    }
    if wanted + from_grey.max_element() > 1.0 {
        share = share.min((1.0 - wanted) / from_grey.max_element());
    }
    wanted + from_grey * share.max(0.0)
}
