//! Passes that read what is drawn so far.

use super::{Planner, plain_surface};
use crate::{
    base::{
        color::Color,
        geometry::{Area, Rect},
    },
    draw::{
        Bloom,
        canvas::{
            layer::{Chain, Effect},
            state::Look,
        },
        shader::built_in,
        shading::Bound,
    },
    gpu::{program::Kind, texture::Texture},
};
use glam::{IVec2, Vec2};

/// A blur works on a copy that is so small that its deviation is at most this many pixels.
const MAX_DEVIATION: f32 = 4.0;
/// A picture is halved no more often than this.
const MAX_HALVINGS: usize = 10;
/// A faint glow would show bands in eight bits.
const GLOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;

/// A shader that enlarges has the place to draw at as its first four numbers.
fn placed(mut bound: Bound, place: Rect) -> Bound {
    let numbers: [f32; 4] = bytemuck::cast([place.min, place.size()]);
    bound.numbers[..4].copy_from_slice(&numbers);
    bound
}

/// The usual way to bring a screen of so many pixels to its place in the window.
pub(super) fn upscale(pixels: IVec2, place: Rect) -> Bound {
    let scale = place.size() / pixels.as_vec2();
    let shader = if scale == scale.round() {
        built_in!("upscale_whole")
    } else {
        built_in!("upscale")
    };
    let numbers = [
        place.min,
        place.size(),
        scale.recip(),
        scale.max(Vec2::ONE),
        pixels.as_vec2().recip(),
    ];
    Bound::new(shader, bytemuck::cast_slice(&numbers))
}

impl Planner<'_> {
    /// A pass that fills a texture with a shader, which reads up to two others of any size.
    pub(super) fn filter_pass(
        &mut self,
        bound: &Bound,
        scene: Option<&Texture>,
        second: Option<&Texture>,
        onto: &Texture,
    ) {
        self.begin_pass(
            plain_surface(onto.size()),
            Some(onto.clone()),
            Some(Color::CLEAR),
        );
        let mut draft = self.draft(Kind::Effect);
        draft.reads.picture = scene.cloned();
        draft.reads.extras[0] = second.cloned();
        self.shade(&mut draft, bound);
        self.draw(draft);
    }

    /// Puts the screen's picture into the window.
    pub(super) fn display(
        &mut self,
        bound: Bound,
        picture: Option<Texture>,
        place: Rect,
        clip: Area,
    ) {
        let mut draft = self.draft(Kind::Effect);
        draft.reads.picture = picture;
        draft.clip = clip;
        self.shade(&mut draft, &placed(bound, place));
        self.draw(draft);
    }

    /// Begins a pass that has the present one's picture, with the effect.
    pub(super) fn effect(&mut self, effect: &Effect, look: &Look, onto: Option<Texture>) {
        let Some(scene) = self.present_picture() else {
            return;
        };
        let surface = self.surface;
        let (bound, second) = match *effect {
            Effect::Shader(index) => (self.list.shadings[index], None),
            Effect::Display(index) => {
                let whole = Rect::at(Vec2::ZERO, surface.size);
                (placed(self.list.shadings[index], whole), None)
            }
            Effect::Blur(radius, chain) => {
                let blurred = self.blurred(&scene, radius * surface.density, chain);
                (Bound::new(chain.finish, &[]), Some(blurred))
            }
            Effect::Bloom(bloom, chain) => {
                let glow = self.glow(&scene, bloom, surface.density, chain);
                (Bound::new(chain.finish, &[bloom.strength]), Some(glow))
            }
        };

        self.begin_pass(surface, onto, Some(Color::CLEAR));
        if look.clip.is_some() {
            let mut unchanged = self.draft(Kind::Effect);
            unchanged.program.shader = Some(built_in!("stretch"));
            unchanged.reads.picture = Some(scene.clone());
            self.draw(unchanged);
        }
        if let Some(mut draft) = self.draft_with(Kind::Effect, look) {
            draft.reads.picture = Some(scene.clone());
            draft.reads.extras[0].clone_from(&second);
            self.shade(&mut draft, &bound);
            self.draw(draft);
        }
        for read in second.iter().chain([&scene]) {
            self.caches.give_back(read);
        }
    }

    fn shrunk(
        &mut self,
        picture: &Texture,
        shrink: &Bound,
        format: wgpu::TextureFormat,
    ) -> Texture {
        let smaller = self
            .caches
            .take_scratch(self.device, (picture.size() + 1) / 2, format);
        self.filter_pass(shrink, Some(picture), None, &smaller);
        smaller
    }

    /// A Gaussian blur, across and then down, of a smaller copy.
    fn blurred(&mut self, scene: &Texture, radius: f32, chain: Chain) -> Texture {
        let mut deviation = radius / 2.0;
        let mut picture = scene.clone();
        let replace = |planner: &mut Self, picture: &mut Texture, next: Texture| {
            if picture != scene {
                planner.caches.give_back(picture);
            }
            *picture = next;
        };
        for _ in 0..MAX_HALVINGS {
            if deviation <= MAX_DEVIATION {
                break;
            }
            let smaller = self.shrunk(&picture, &Bound::new(chain.shrink, &[0.0]), scene.format());
            replace(self, &mut picture, smaller);
            deviation /= 2.0;
        }
        for direction in [Vec2::X, Vec2::Y] {
            let numbers = [direction.x, direction.y, deviation.min(MAX_DEVIATION)];
            let next = self.scratch(picture.size());
            self.filter_pass(
                &Bound::new(chain.spread, &numbers),
                Some(&picture),
                None,
                &next,
            );
            replace(self, &mut picture, next);
        }
        picture
    }

    /// What is bright, at half the size, spread over the radius.
    fn glow(&mut self, scene: &Texture, bloom: Bloom, density: f32, chain: Chain) -> Texture {
        let bright = self.shrunk(
            scene,
            &Bound::new(chain.shrink, &[bloom.threshold]),
            GLOW_FORMAT,
        );
        // Each halving doubles the reach, and the first reaches about four pixels.
        let halvings = (bloom.radius * density / 4.0)
            .log2()
            .clamp(0.0, MAX_HALVINGS as f32);
        self.spread(bright, halvings, chain)
    }

    /// Mixes a picture with ever smaller copies of itself. The last counts for its fraction.
    fn spread(&mut self, picture: Texture, halvings: f32, chain: Chain) -> Texture {
        if halvings <= 0.0 {
            return picture;
        }
        let smaller = self.shrunk(&picture, &Bound::new(chain.shrink, &[0.0]), GLOW_FORMAT);
        let wider = self.spread(smaller, halvings - 1.0, chain);
        let mixed = self
            .caches
            .take_scratch(self.device, picture.size(), GLOW_FORMAT);
        // So every size has the same share in the end.
        let share = halvings / (halvings + 1.0);
        self.filter_pass(
            &Bound::new(chain.spread, &[share]),
            Some(&picture),
            Some(&wider),
            &mixed,
        );
        self.caches.give_back(&picture);
        self.caches.give_back(&wider);
        mixed
    }
}
