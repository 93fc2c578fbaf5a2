//! Shaders over what is drawn so far, and the ready-made ones.

use super::{
    Canvas, Draw,
    layer::{Chain, Command, Effect},
    state::SurfaceId,
};
use crate::{
    base::color::Color,
    draw::{
        Shading, Sprite,
        shader::{Purpose, built_in},
        shading::{Bound, MAX_PARAMS},
    },
};

/// An outline is no wider than this many of its sprite's pixels.
const MAX_OUTLINE: f32 = 16.0;

/// How bright things glow. Start from [`Bloom::DEFAULT`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bloom {
    /// How bright the glow is.
    pub strength: f32,
    /// What is darker than this, from 0 to 1, doesn't glow.
    pub threshold: f32,
    /// About how far the glow reaches, in the screen's units.
    pub radius: f32,
}

impl Bloom {
    /// A soft glow round what is brighter than mid grey.
    pub const DEFAULT: Self = Self {
        strength: 3.0,
        threshold: 0.6,
        radius: 32.0,
    };
}

impl Canvas<'_> {
    fn run(&mut self, effect: Effect) {
        self.list.command(self.key, Command::Effect(effect));
    }

    /// Runs a shader over what is drawn so far, by layer, inside this canvas's clip and mask.
    /// It can have up to twelve numbers, besides those that are [named](crate::Shader::with).
    pub fn effect(&mut self, shader: impl Into<Shading>, params: &[f32]) {
        if params.len() > MAX_PARAMS {
            self.list.messages.say(format_args!(
                "canvas.effect was given {} numbers, and a shader gets only {MAX_PARAMS}.",
                params.len()
            ));
        }
        match self
            .resources
            .shaders
            .bind(&shader.into(), Purpose::Effect, params)
        {
            Ok(bound) => {
                let index = self.list.add_shading(bound);
                self.run(Effect::Shader(index));
            }
            Err(error) => self.list.messages.say(error),
        }
    }

    /// An [effect](Self::effect) that blurs, by a radius in the screen's units.
    pub fn blur(&mut self, radius: f32) {
        let chain = Chain {
            shrink: built_in!("shrink"),
            spread: built_in!("blur"),
            finish: built_in!("blur_finish"),
        };
        if radius > 0.0 && radius.is_finite() {
            self.run(Effect::Blur(radius, chain));
        }
    }

    /// An [effect](Self::effect) that makes bright things glow.
    pub fn bloom(&mut self, bloom: Bloom) {
        let chain = Chain {
            shrink: built_in!("shrink"),
            spread: built_in!("bloom"),
            finish: built_in!("bloom_finish"),
        };
        let is_finite = (bloom.strength + bloom.threshold + bloom.radius).is_finite();
        if is_finite && bloom.strength > 0.0 && bloom.radius > 0.0 {
            self.run(Effect::Bloom(bloom, chain));
        }
    }

    /// Shows the picture as on an old tube, by an amount from 0 to 1: bulging, with scan lines.
    ///
    /// On the screen it covers all layers, and is drawn in the window's own pixels. In a viewport
    /// or a target it is an [effect](Self::effect).
    pub fn crt(&mut self, amount: f32) {
        if amount.is_nan() || amount <= 0.0 {
            return;
        }
        // The renderer fills the first four in.
        let numbers = [0.0, 0.0, 0.0, 0.0, amount.min(1.0), self.size().y];
        let bound = Bound::new(built_in!("crt"), &numbers);
        if self.state().surface == SurfaceId::SCREEN {
            self.list.display = Some(bound);
        } else {
            let index = self.list.add_shading(bound);
            self.run(Effect::Display(index));
        }
    }
}

impl Draw<'_> {
    /// A [shader](Self::shader) that draws a line round what is opaque, up to 16 of the sprite's
    /// pixels wide. It is tinted with the sprite.
    pub fn outline(&mut self, width: f32, color: Color) -> &mut Self {
        if width.is_nan() || width <= 0.0 {
            return self;
        }
        let width = width.min(MAX_OUTLINE);
        let [r, g, b, a] = color.premultiplied().into();
        self.built_in_shader(Bound {
            margin: width.ceil() + 1.0,
            ..Bound::new(built_in!("outline"), &[r, g, b, a, width])
        })
    }

    /// A [shader](Self::shader) that swaps colours. The top row of `palettes` has the sprite's own,
    /// up to 256, and each row below has what they can turn into.
    pub fn palette(&mut self, palettes: Sprite, row: u32) -> &mut Self {
        let mut bound = Bound::new(built_in!("palette"), &[row as f32]);
        bound.textures[0] = Some(palettes);
        self.built_in_shader(bound)
    }
}
