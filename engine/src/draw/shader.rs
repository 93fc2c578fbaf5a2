//! Handles to WGSL shaders, and their text.

/// The text of a file in `shaders/`.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("SHORTFUSE_SHADERS"), "/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

/// One of the engine's own shaders. A game that never names it doesn't ship it.
macro_rules! built_in {
    ($name:literal) => {
        $crate::draw::Shader($crate::draw::shader::Handle::BuiltIn(
            &$crate::draw::shader::BuiltIn {
                name: $name,
                wgsl: $crate::draw::shader::wgsl!($name),
            },
        ))
    };
}
pub(crate) use built_in;

/// WGSL that gives a pixel's premultiplied colour, in one of two functions.
///
/// `fn effect(at: vec2f) -> vec4f` is for [`Canvas::effect`](crate::Canvas::effect) and
/// [`Assets::generated`](crate::Assets::generated). It can call `scene(at)`, `scene_smooth(at)`,
/// `screen_size()` and `param(index)`.
///
/// `fn paint(pixel: Pixel) -> vec4f` is for [`Draw::shader`](crate::Draw::shader). A pixel has
/// `color`, `uv`, `size` and `at`, and `picture(uv)` reads the sprite elsewhere.
///
/// Either can declare `var<uniform> params: YourStruct;` and `var name: texture_2d<f32>;`, which
/// are set [`with`](Self::with) their names. `sample(name, uv)` reads such a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shader(pub(crate) Handle);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Handle {
    BuiltIn(&'static BuiltIn),
    Loaded(usize),
}

#[derive(Debug, Eq)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub wgsl: &'static str,
}

impl PartialEq for BuiltIn {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::hash::Hash for BuiltIn {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

/// Which function a shader defines.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Effect,
    Paint,
}

/// Where a named parameter goes. Offsets count words of four bytes.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Floats { offset: usize, count: usize },
    Integer { offset: usize },
    Texture(usize),
}

pub(crate) struct Source {
    pub name: String,
    /// The game's text, with bindings put before its parameters.
    pub wgsl: String,
    pub purpose: Purpose,
    pub slots: Vec<(String, Slot)>,
    /// Rises each time that it is replaced.
    pub revision: u32,
}

/// The shaders that the game has loaded.
#[derive(Default)]
pub(crate) struct Shaders(Vec<Source>);

impl Shaders {
    /// Adds a shader, or replaces the one of that name.
    pub fn set(&mut self, mut source: Source) -> Shader {
        let known = self.0.iter().position(|old| old.name == source.name);
        match known {
            Some(index) => {
                source.revision = self.0[index].revision + 1;
                self.0[index] = source;
            }
            None => self.0.push(source),
        }
        Shader(Handle::Loaded(known.unwrap_or(self.0.len() - 1)))
    }

    pub fn all(&self) -> impl Iterator<Item = (Shader, Purpose)> {
        let sources = self.0.iter().enumerate();
        sources.map(|(index, source)| (Shader(Handle::Loaded(index)), source.purpose))
    }

    pub fn loaded(&self, shader: Shader) -> Option<&Source> {
        match shader.0 {
            Handle::BuiltIn(_) => None,
            Handle::Loaded(index) => self.0.get(index),
        }
    }

    pub fn name_and_text(&self, shader: Shader) -> (&str, &str) {
        match shader.0 {
            Handle::BuiltIn(built_in) => (built_in.name, built_in.wgsl),
            Handle::Loaded(index) => (&self.0[index].name, &self.0[index].wgsl),
        }
    }
}
