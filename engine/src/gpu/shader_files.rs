//! Loads a game's shaders, and checks them before the GPU sees them.

use crate::{
    base::error::{Error, Result},
    content::{AssetFile, AssetKind, Assets},
    draw::{Shader, shader},
};
use wgpu::naga::{
    self, SourceLocation,
    valid::{Capabilities, ValidationFlags, Validator},
};

const MAX_BYTES: usize = 64 << 10;
/// The uniforms, the scene and its sampler.
const ENGINE_BINDINGS: usize = 3;

#[derive(PartialEq)]
struct ShaderFile;

impl AssetKind for ShaderFile {
    type Asset = Shader;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Shader> {
        assets.shader_from(&file.path, file.text()?)
    }

    fn reload(&self, _: &mut Shader, file: AssetFile, assets: &mut Assets) -> Result<bool> {
        self.load(file, assets)?;
        Ok(true)
    }
}

impl Assets {
    /// Loads and checks a WGSL file. See [`Shader`] for what it must define.
    pub fn shader(&mut self, path: &str) -> Result<Shader> {
        self.load(path, ShaderFile)
    }

    /// Checks WGSL text. Given a name again, it replaces the shader of that name.
    pub fn shader_from(&mut self, name: &str, wgsl: &str) -> Result<Shader> {
        let module = check(name, wgsl)?;
        Ok(self.resources.shaders.set(name, module))
    }
}

/// An error and all its causes, outermost first.
fn with_causes(error: &dyn std::error::Error) -> String {
    let mut text = error.to_string();
    let mut deeper = error.source();
    while let Some(cause) = deeper {
        text += &format!(": {cause}");
        deeper = cause.source();
    }
    text
}

/// The whole module for a shader's text, or what is wrong with it.
fn check(name: &str, own: &str) -> Result<String> {
    if own.len() > MAX_BYTES {
        return Err(Error::at(
            name,
            format_args!("larger than the limit of {} KB", MAX_BYTES >> 10),
        ));
    }
    let wgsl = shader::complete(own);
    let fault = |place: Option<SourceLocation>, cause: &str| match place {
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
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    if let Err(error) = validator.validate(&module) {
        return Err(fault(error.location(&wgsl), &with_causes(error.as_inner())));
    }
    let bindings = module
        .global_variables
        .iter()
        .filter(|(_, global)| global.binding.is_some());
    if bindings.count() > ENGINE_BINDINGS {
        return Err(Error::at(
            name,
            "it can't have bindings of its own; pass numbers with `param`",
        ));
    }
    Ok(wgsl)
}
