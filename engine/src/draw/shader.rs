//! Full-screen WGSL shaders, checked when they are loaded.

use crate::base::error::{Error, Result};
use wgpu::naga::{self, valid};

/// The text of a file in `shaders/`.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("SHORTFUSE_SHADERS"), "/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

const MAX_BYTES: usize = 64 << 10;

/// A full-screen shader, for [`Canvas::effect`](crate::Canvas::effect) or
/// [`Assets::generated`](crate::Assets::generated).
///
/// Its WGSL defines `fn effect(at: vec2f) -> vec4f`, the premultiplied colour of a pixel. It can
/// call `scene(at)`, `scene_smooth(at)`, `screen_size()` and `param(index)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shader(pub(crate) usize);

impl Shader {
    pub(crate) const UPSCALE: Self = Self(0);
    pub(crate) const LIGHTING: Self = Self(1);
    pub(crate) const CIRCLE: Self = Self(2);
}

pub(crate) struct Source {
    pub wgsl: String,
    pub revision: u32,
}

pub(crate) fn built_in() -> Vec<Source> {
    [wgsl!("upscale"), wgsl!("lighting"), wgsl!("circle")]
        .map(|own| Source {
            wgsl: complete(own),
            revision: 0,
        })
        .into()
}

/// The shader's own text comes first, so that its line numbers hold.
fn complete(own: &str) -> String {
    [own, wgsl!("common"), wgsl!("effect")].join("\n")
}

/// The whole module for a shader's text, or what is wrong with it.
pub(crate) fn check(name: &str, own: &str) -> Result<String> {
    if own.len() > MAX_BYTES {
        return Err(Error::at(
            name,
            format_args!("larger than the limit of {} KB", MAX_BYTES >> 10),
        ));
    }
    let wgsl = complete(own);
    let fault = |place: Option<naga::SourceLocation>, cause: &str| match place {
        Some(place) if (place.offset as usize) < own.len() => {
            Error::at(format_args!("{name}:{}", place.line_number), cause)
        }
        _ => Error::at(
            name,
            format_args!("it must be whole, and define `fn effect(at: vec2f) -> vec4f` ({cause})"),
        ),
    };
    let module = naga::front::wgsl::parse_str(&wgsl)
        .map_err(|error| fault(error.location(&wgsl), error.message()))?;
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    validator.validate(&module).map_err(|error| {
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| {
                cause.source()
            });
        fault(
            error.location(&wgsl),
            &causes
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join(": "),
        )
    })?;
    if module
        .global_variables
        .iter()
        .filter(|(_, global)| global.binding.is_some())
        .count()
        > 3
    {
        return Err(Error::at(
            name,
            "it can't have bindings of its own; pass numbers with `param`",
        ));
    }
    Ok(wgsl)
}
