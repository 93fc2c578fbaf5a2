//! Loads a game's shaders, and checks them before the GPU sees them.

use super::{
    bindings::{FIRST_EXTRA_BINDING, PARAMS_BINDING},
    program::{Kind, Switches},
    wgsl::{Declaration, OWN_PREFIX, declarations},
};
use crate::{
    base::error::{At, Error, Result},
    content::{AssetFile, AssetKind, Assets},
    draw::{
        Shader,
        shader::{Purpose, Slot, Source},
        shading::{MAX_TEXTURES, PARAM_WORDS},
    },
};
use wgpu::naga::{
    self, ImageClass, ImageDimension, Module, Scalar, ScalarKind, SourceLocation, TypeInner,
    valid::{Capabilities, ValidationFlags, Validator},
};

const MAX_BYTES: usize = 64 << 10;
const PADDING: &str = "engine_padding";
const WORD_BYTES: usize = size_of::<u32>();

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
        let shader = self
            .resources
            .shaders
            .set(prepare(name, wgsl.trim_start_matches('\u{feff}'))?);
        self.resources.atlas.generate_anew(shader);
        Ok(shader)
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

fn is_parameter(declaration: &Declaration) -> bool {
    declaration.keyword == "var" && matches!(declaration.address_space, None | Some("uniform"))
}

/// WebGL takes only a struct whose size is a multiple of 16 bytes. This is what to insert for that, and where.
fn padding_for(type_name: &str, declared: &[Declaration]) -> Option<(usize, String)> {
    let named = |name: &str| declared.iter().find(|found| found.name == name);
    let mut its_type = named(type_name)?;
    if its_type.keyword == "alias" {
        its_type = named(its_type.detail)?;
    }
    let last = its_type.last?;
    let comma = if last.text == "," { "" } else { "," };
    Some((
        last.offset + last.text.len(),
        format!("{comma} @align(16) {PADDING}: f32"),
    ))
}

/// The text with a binding before each parameter. Its lines stay where they are.
fn with_bindings(own: &str) -> Result<String> {
    let declared = declarations(own);
    let mut insertions = Vec::new();
    let mut textures = 0;
    let mut structs = 0;
    for variable in declared.iter().filter(|found| found.keyword == "var") {
        if variable.has_attribute {
            return Err(Error::new(format!(
                "it can't have bindings of its own: leave `@group` and `@binding` off `{}`",
                variable.name
            )));
        }
        if variable.address_space.is_none() {
            let binding = FIRST_EXTRA_BINDING + textures;
            insertions.push((variable.offset, format!("@group(1) @binding({binding}) ")));
            textures += 1;
        } else if is_parameter(variable) {
            insertions.push((
                variable.offset,
                format!("@group(0) @binding({PARAMS_BINDING}) "),
            ));
            structs += 1;
            insertions.extend(padding_for(variable.detail, &declared));
        }
    }
    if structs > 1 || textures > MAX_TEXTURES {
        return Err(Error::new(format!(
            "it can have one `var<uniform>` and {MAX_TEXTURES} textures, and no more"
        )));
    }
    insertions.sort();
    let mut text = own.to_owned();
    for (offset, insertion) in insertions.iter().rev() {
        text.insert_str(*offset, insertion);
    }
    Ok(text)
}

fn check(name: &str, own: &str, purpose: Purpose) -> Result<Module> {
    let kind = match purpose {
        Purpose::Effect => Kind::Effect,
        Purpose::Paint => Kind::Paint,
    };
    let wgsl = kind.module(Some(own), Switches::default());
    let fault = |place: Option<SourceLocation>, cause: &str| match place {
        Some(place) if place.line_number as usize <= own.lines().count() => {
            Error::at(format_args!("{name}:{}", place.line_number), cause)
        }
        _ => Error::at(
            name,
            format_args!(
                "it must be whole, and define `fn effect(at: vec2f) -> vec4f` \
                or `fn paint(pixel: Pixel) -> vec4f` ({cause})"
            ),
        ),
    };
    let module = naga::front::wgsl::parse_str(&wgsl)
        .map_err(|error| fault(error.location(&wgsl), error.message()))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    if let Err(error) = validator.validate(&module) {
        return Err(fault(error.location(&wgsl), &with_causes(error.as_inner())));
    }
    if let Some((_, unset)) = module
        .overrides
        .iter()
        .find(|(_, constant)| constant.init.is_none())
    {
        let constant = unset.name.as_deref().unwrap_or_default();
        return Err(Error::at(
            name,
            format_args!("nothing sets the override `{constant}`; give it a value"),
        ));
    }
    Ok(module)
}

/// The name as the game wrote it.
fn own_name(name: Option<&String>, own: &str) -> String {
    let name = name.map_or("", String::as_str);
    let unprefixed = name
        .strip_prefix(OWN_PREFIX)
        .filter(|_| !own.contains(name));
    unprefixed.unwrap_or(name).to_owned()
}

/// Where a value of this type goes, at this many bytes into the parameters.
fn slot_for(name: &str, inner: &TypeInner, offset: u32) -> Result<(String, Slot)> {
    let offset = offset as usize / WORD_BYTES;
    let (slot, words) = match *inner {
        TypeInner::Scalar(Scalar::F32) => (Slot::Floats { offset, count: 1 }, 1),
        TypeInner::Scalar(Scalar::I32 | Scalar::U32) => (Slot::Integer { offset }, 1),
        TypeInner::Vector {
            size,
            scalar: Scalar::F32,
        } => {
            let count = size as usize;
            (Slot::Floats { offset, count }, count)
        }
        _ => {
            return Err(Error::new(format!(
                "the parameter `{name}` must be an f32, i32, u32, vec2f, vec3f or vec4f"
            )));
        }
    };
    if offset + words > PARAM_WORDS {
        return Err(Error::new(format!(
            "the parameter `{name}` lies past the limit of {} bytes",
            PARAM_WORDS * WORD_BYTES
        )));
    }
    Ok((name.to_owned(), slot))
}

fn slots_of(module: &Module, own: &str) -> Result<Vec<(String, Slot)>> {
    let mut slots = Vec::new();
    let mut textures = 0;
    for parameter in declarations(own).into_iter().filter(is_parameter) {
        let name = parameter.name;
        let mut globals = module.global_variables.iter().map(|(_, global)| global);
        let Some(global) = globals.find(|global| own_name(global.name.as_ref(), own) == name)
        else {
            continue;
        };
        match &module.types[global.ty].inner {
            TypeInner::Image {
                dim: ImageDimension::D2,
                arrayed: false,
                class:
                    ImageClass::Sampled {
                        kind: ScalarKind::Float,
                        multi: false,
                    },
            } => {
                slots.push((name.to_owned(), Slot::Texture(textures)));
                textures += 1;
            }
            _ if parameter.address_space.is_none() => {
                return Err(Error::new(format!(
                    "`{name}` must be a texture_2d<f32>; `sample` reads one with no sampler"
                )));
            }
            TypeInner::Struct { members, .. } => {
                for member in members {
                    let name = &own_name(member.name.as_ref(), own);
                    if name == PADDING {
                        continue;
                    }
                    slots.push(slot_for(
                        name,
                        &module.types[member.ty].inner,
                        member.offset,
                    )?);
                }
            }
            _ => {
                return Err(Error::new(format!(
                    "`{name}` must be a struct of parameters"
                )));
            }
        }
    }
    Ok(slots)
}

/// A shader that is ready to be used, or what is wrong with its text.
fn prepare(name: &str, own: &str) -> Result<Source> {
    if own.len() > MAX_BYTES {
        return Err(Error::at(
            name,
            format_args!("larger than the limit of {} KB", MAX_BYTES >> 10),
        ));
    }
    let defines = |function: &str| declarations(own).iter().any(|found| found.name == function);
    let purpose = if defines("paint") && (own.contains("Pixel") || !defines("effect")) {
        Purpose::Paint
    } else {
        Purpose::Effect
    };
    let wgsl = with_bindings(own).at(name)?;
    let module = check(name, &wgsl, purpose)?;
    Ok(Source {
        name: name.to_owned(),
        slots: slots_of(&module, &wgsl).at(name)?,
        wgsl,
        purpose,
        revision: 0,
    })
}
