//! Where and how a run of instances is drawn.

use crate::{
    base::{color::Color, geometry::Area},
    draw::Sprite,
};
use glam::{Affine2, UVec2, Vec2};

/// How what is drawn mixes with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// It covers it.
    #[default]
    Normal,
    /// It adds its light. [`additive`](crate::Draw::additive) does so with no draw call.
    Add,
    /// It takes its light away.
    Subtract,
    /// It darkens, as a shadow or tinted glass does. White changes nothing.
    Multiply,
    /// It lightens, and never burns out. Black changes nothing.
    Screen,
    /// It makes a target or a viewport transparent again.
    Erase,
}

/// How a picture is read between its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// For pixel art: each pixel is a square, and upright sprites sit on whole pixels.
    Nearest,
    /// For smooth art: pixels are blended, and sprites lie wherever they are put.
    Linear,
}

/// An index into a draw list's surfaces.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SurfaceId(pub usize);

impl SurfaceId {
    /// Or, in a batch's own list, the batch.
    pub const SCREEN: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Screen,
    /// The window itself, above the enlarged screen.
    Overlay,
    Target {
        sprite: Sprite,
        starts_blank: bool,
    },
    // These are drawn before the surface that they belong to.
    Lights(SurfaceId),
    Viewport(SurfaceId),
    Mask(SurfaceId),
}

/// Something that is drawn onto.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub role: Role,
    /// In the units that the game draws in.
    pub size: Vec2,
    /// Pixels to a unit.
    pub density: f32,
    /// Its pixels. Only a mask's start anywhere but at the origin.
    pub area: Area,
    /// A light map has one only if it is used.
    pub clear: Option<Color>,
    pub lights: Option<SurfaceId>,
    /// Whether its texture has half of its pixels each way, as a large map of soft lights has.
    pub is_coarse: bool,
}

impl Surface {
    pub fn new(role: Role, size: Vec2, density: f32) -> Self {
        Self {
            role,
            size,
            density,
            area: Area::at(glam::IVec2::ZERO, (size * density).round().as_ivec2()),
            clear: None,
            lights: None,
            is_coarse: false,
        }
    }

    /// The size of the texture that it is drawn into.
    pub fn texels(&self) -> UVec2 {
        let pixels = self.area.size().as_uvec2();
        if self.is_coarse {
            (pixels + 1) / 2
        } else {
            pixels
        }
    }

    pub fn parent(&self) -> Option<SurfaceId> {
        match self.role {
            Role::Lights(parent) | Role::Viewport(parent) | Role::Mask(parent) => Some(parent),
            Role::Screen | Role::Overlay | Role::Target { .. } => None,
        }
    }
}

/// What a run's instances show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Atlas,
    /// The texture of the image whose whole is this sprite.
    Image(u32),
    Viewport(SurfaceId),
    /// One instance stands in the order for the list's batch with this index.
    Batch(usize),
    /// The same for a swarm of particles.
    Swarm(usize),
    Lamps,
}

/// All that can split a draw call.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Look {
    pub clip: Option<Area>,
    pub mask: Option<SurfaceId>,
    pub source: Source,
    pub filter: Filter,
    pub blend: Blend,
    /// An index into the list's shadings.
    pub shading: Option<usize>,
}

/// A transform that is more than a move and an even scale. It splits no draw call.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Warp {
    /// From the view's pixels to the surface's.
    pub matrix: Affine2,
    /// Its angle, if it only turns.
    pub turn: Option<f32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct State {
    pub surface: SurfaceId,
    pub look: Look,
    pub warp: Option<Warp>,
}

impl State {
    pub fn plain(surface: SurfaceId, filter: Filter) -> Self {
        Self {
            surface,
            look: Look {
                clip: None,
                mask: None,
                source: Source::Atlas,
                filter,
                blend: Blend::Normal,
                shading: None,
            },
            warp: None,
        }
    }
}

/// A state's index and a layer in one number, so that a sprite pays one comparison for both.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Key(u64);

impl Key {
    /// No canvas has it.
    pub const NONE: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(state: u32, layer: i32) -> Self {
        Self((u64::from(state) << 32) | u64::from(layer.cast_unsigned()))
    }

    #[inline(always)]
    pub fn state(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn layer(self) -> i32 {
        (self.0 as u32).cast_signed()
    }

    #[inline(always)]
    pub fn on(self, layer: i32) -> Self {
        Self::new(self.state(), layer)
    }
}

impl Default for Key {
    fn default() -> Self {
        Self::NONE
    }
}
