//! A shader together with the values of its parameters.

use super::{
    Shader, Sprite, Target,
    shader::{Purpose, Shaders, Slot},
};
use crate::base::{
    color::Color,
    error::{Error, Result},
};
use glam::Vec2;

/// How many numbers a shader gets through `param`, and how many parameters it can name.
pub(crate) const MAX_PARAMS: usize = 12;
pub(crate) const MAX_TEXTURES: usize = 4;
/// The room for named parameters, in words of four bytes.
pub(crate) const PARAM_WORDS: usize = MAX_PARAMS * 4;

/// The value of a shader's parameter. Anything that converts to it can be given to [`Shader::with`].
#[derive(Clone, Copy, Debug)]
pub enum Param {
    /// For an `f32`, `i32` or `u32`.
    Number(f32),
    /// For the same.
    Integer(i32),
    /// For a `vec2f`.
    Vec2(Vec2),
    /// For a `vec3f`.
    Vec3([f32; 3]),
    /// For a `vec4f`.
    Vec4([f32; 4]),
    /// For a `vec4f`, which gets it premultiplied, or a `vec3f`.
    Color(Color),
    /// For a `texture_2d<f32>`.
    Texture(Sprite),
}

macro_rules! param_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Param {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}
param_from!(f32 => Number, i32 => Integer, Vec2 => Vec2, [f32; 3] => Vec3, [f32; 4] => Vec4, Color => Color, Sprite => Texture);

impl From<Target> for Param {
    fn from(target: Target) -> Self {
        Self::Texture(target.sprite())
    }
}

/// A shader with values for its parameters, from [`Shader::with`]. Those that are left out are zero.
#[derive(Clone, Copy, Debug)]
pub struct Shading {
    shader: Shader,
    values: [(&'static str, Param); MAX_PARAMS],
    /// How many were given, which may be more than were kept.
    count: usize,
}

impl From<Shader> for Shading {
    fn from(shader: Shader) -> Self {
        Self {
            shader,
            values: [("", Param::Number(0.0)); _],
            count: 0,
        }
    }
}

impl Shader {
    /// Sets a field of the shader's `params`, or one of its textures.
    ///
    /// ```
    /// # use shortfuse::prelude::*;
    /// fn draw(canvas: &mut Canvas, hero: Sprite, dissolve: Shader, noise: Sprite) {
    ///     let half_gone = dissolve.with("amount", 0.5).with("noise", noise);
    ///     canvas.sprite(hero, vec2(40.0, 40.0)).shader(half_gone);
    /// }
    /// ```
    #[must_use = "it gives the shader with this value, to draw with"]
    pub fn with(self, name: &'static str, value: impl Into<Param>) -> Shading {
        Shading::from(self).with(name, value)
    }
}

impl Shading {
    /// Sets one more, up to twelve.
    #[must_use = "it gives the shader with this value, to draw with"]
    pub fn with(mut self, name: &'static str, value: impl Into<Param>) -> Self {
        if let Some(place) = self.values.get_mut(self.count) {
            *place = (name, value.into());
        }
        self.count += 1;
        self
    }
}

/// A shader with its parameters as the GPU reads them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bound {
    pub shader: Shader,
    /// What `param` gives.
    pub numbers: [f32; MAX_PARAMS],
    /// The struct of named parameters.
    pub words: [u32; PARAM_WORDS],
    pub textures: [Option<Sprite>; MAX_TEXTURES],
    /// How many of its own pixels a sprite's quad grows by, on every side.
    pub margin: f32,
}

impl Bound {
    /// Numbers past the twelfth are left out.
    pub fn new(shader: Shader, numbers: &[f32]) -> Self {
        let mut bound = Self {
            shader,
            numbers: [0.0; _],
            words: [0; _],
            textures: [None; _],
            margin: 0.0,
        };
        for (place, number) in bound.numbers.iter_mut().zip(numbers) {
            *place = *number;
        }
        bound
    }

    /// False if the value is of another type.
    fn set(&mut self, slot: Slot, value: Param) -> bool {
        match (slot, value) {
            (Slot::Texture(index), Param::Texture(sprite)) => self.textures[index] = Some(sprite),
            (Slot::Integer { offset }, Param::Number(number)) => {
                self.words[offset] = (number as i64) as u32;
            }
            (Slot::Integer { offset }, Param::Integer(number)) => {
                self.words[offset] = number.cast_unsigned();
            }
            (Slot::Floats { offset, count }, _) => {
                let floats: [f32; 4] = match (count, value) {
                    (1, Param::Number(number)) => [number; 4],
                    (1, Param::Integer(number)) => [number as f32; 4],
                    (2, Param::Vec2(Vec2 { x, y })) => [x, y, 0.0, 0.0],
                    (3, Param::Vec3([x, y, z])) => [x, y, z, 0.0],
                    (3, Param::Color(color)) => color.into(),
                    (4, Param::Vec4(floats)) => floats,
                    (4, Param::Color(color)) => color.premultiplied().into(),
                    _ => return false,
                };
                self.words[offset..offset + count]
                    .copy_from_slice(&floats.map(f32::to_bits)[..count]);
            }
            _ => return false,
        }
        true
    }
}

fn type_name(slot: Slot) -> String {
    match slot {
        Slot::Floats { count: 1, .. } | Slot::Integer { .. } => "number".to_owned(),
        Slot::Floats { count, .. } => format!("vec{count}f"),
        Slot::Texture(_) => "texture".to_owned(),
    }
}

impl Shaders {
    /// Checks that a shader suits its use and has these parameters, and lays them out.
    pub fn bind(&self, shading: &Shading, purpose: Purpose, numbers: &[f32]) -> Result<Bound> {
        let mut bound = Bound::new(shading.shader, numbers);
        let Some(source) = self.loaded(shading.shader) else {
            return Err(Error::new("the shader was loaded by another game"));
        };
        let fault = |cause: String| Err(Error::at(&source.name, cause));
        if source.purpose != purpose {
            return fault(match purpose {
                Purpose::Effect => "an effect needs `fn effect`, and it has `fn paint`".to_owned(),
                Purpose::Paint => "a sprite needs `fn paint`, and it has `fn effect`".to_owned(),
            });
        }
        if shading.count > MAX_PARAMS {
            return fault(format!("more than {MAX_PARAMS} parameters were set"));
        }
        for &(name, value) in &shading.values[..shading.count] {
            let Some(&(_, slot)) = source.slots.iter().find(|(known, _)| known == name) else {
                let names: Vec<&str> = source.slots.iter().map(|(name, _)| &**name).collect();
                return fault(format!("it has no parameter `{name}`, only {names:?}"));
            };
            if !bound.set(slot, value) {
                return fault(format!("`{name}` takes a {}", type_name(slot)));
            }
            match (name, value) {
                ("margin", Param::Number(margin)) => bound.margin = margin.max(0.0),
                ("margin", Param::Integer(margin)) => bound.margin = margin.max(0) as f32,
                _ => {}
            }
        }
        Ok(bound)
    }
}
