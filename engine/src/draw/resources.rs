//! All that the handles of drawing stand for.

use super::{atlas::Atlas, font::Fonts, shader::Shaders};

pub(crate) struct Resources {
    pub atlas: Atlas,
    pub fonts: Fonts,
    pub shaders: Shaders,
}

impl Resources {
    pub fn new() -> Self {
        let mut atlas = Atlas::default();
        let fonts = Fonts::new(&mut atlas);
        Self {
            atlas,
            fonts,
            shaders: Shaders::new(),
        }
    }
}
