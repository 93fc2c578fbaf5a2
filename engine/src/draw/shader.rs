//! The text of full-screen WGSL shaders.

/// The text of a file in `shaders/`.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("SHORTFUSE_SHADERS"), "/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

/// A full-screen shader, for [`Canvas::effect`](crate::Canvas::effect) or
/// [`Assets::generated`](crate::Assets::generated).
///
/// Its WGSL defines `fn effect(at: vec2f) -> vec4f`, the premultiplied colour of a pixel. It can
/// call `scene(at)`, `scene_smooth(at)`, `screen_size()` and `param(index)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shader(usize);

impl Shader {
    pub(crate) const UPSCALE: Self = Self(0);
    pub(crate) const LIGHTING: Self = Self(1);
    pub(crate) const CIRCLE: Self = Self(2);
}

pub(crate) struct Source {
    pub name: String,
    /// The whole module.
    pub wgsl: String,
    /// Rises each time that it is replaced.
    pub revision: u32,
}

/// The source of every shader.
pub(crate) struct Shaders(Vec<Source>);

/// The whole module for a shader's own text. That comes first, so that its line numbers hold.
pub(crate) fn complete(own: &str) -> String {
    [own, wgsl!("common"), wgsl!("effect")].join("\n")
}

impl Shaders {
    pub fn new() -> Self {
        let mut shaders = Self(Vec::new());
        // In the order of their handles.
        shaders.set("<upscale>", complete(wgsl!("upscale")));
        shaders.set("<lighting>", complete(wgsl!("lighting")));
        shaders.set("<circle>", complete(wgsl!("circle")));
        shaders
    }

    /// Adds a shader, or replaces the one of that name.
    pub fn set(&mut self, name: &str, wgsl: String) -> Shader {
        if let Some(index) = self.0.iter().position(|source| source.name == name) {
            self.0[index].wgsl = wgsl;
            self.0[index].revision += 1;
            return Shader(index);
        }
        self.0.push(Source {
            name: name.to_owned(),
            wgsl,
            revision: 0,
        });
        Shader(self.0.len() - 1)
    }

    pub fn get(&self, shader: Shader) -> &Source {
        &self.0[shader.0]
    }
}
