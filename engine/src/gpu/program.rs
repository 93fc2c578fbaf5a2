//! What a pipeline is built from: its WGSL and its blending.

use super::wgsl::join;
use crate::draw::{Blend, Shader, shader::wgsl};
use wgpu::{BlendComponent, BlendFactor as Factor, BlendOperation, BlendState};

const UNPAINTED: &str = "fn paint(pixel: Pixel) -> vec4f { return pixel.color; }";

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Kind {
    /// Pixel art from the atlas, and round shapes.
    Sprites,
    /// Any instance.
    Paint,
    /// Instances that only the program's shader understands.
    Records,
    Tiles,
    Lighting,
    Effect,
}

/// Constants that leave out of a shader what a call doesn't need.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(super) struct Switches {
    pub any_shape: bool,
    pub smooth: bool,
    pub smooth_edges: bool,
    pub own_texture: bool,
    pub masked: bool,
    pub in_batch: bool,
    /// Whether its records are worked out, and not read.
    pub is_swarm: bool,
    /// For masks and other blends, which go by alpha even of what is additive.
    pub always_covers: bool,
    /// How many tile layers it draws, where more than two count as three.
    pub tile_layers: u32,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Program {
    pub kind: Kind,
    pub shader: Option<Shader>,
    pub blend: Blend,
    pub switches: Switches,
    /// Whether it only adds one to each pixel that it would shade.
    pub counts: bool,
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Sprites => "sprites",
            Self::Paint => "sprites and meshes",
            Self::Records => "records",
            Self::Tiles => "tiles",
            Self::Lighting => "lighting",
            Self::Effect => "effect",
        }
    }

    fn files(self) -> &'static [&'static str] {
        const RECORDS: &str = wgsl!("records");
        const QUADS: &str = wgsl!("quads");
        const REGIONS: &str = wgsl!("regions");
        match self {
            Self::Sprites => &[RECORDS, QUADS, wgsl!("sprite")],
            Self::Paint => &[RECORDS, QUADS, REGIONS, wgsl!("paint")],
            Self::Records => &[RECORDS],
            Self::Tiles => &[REGIONS, wgsl!("tiles")],
            Self::Lighting => &[wgsl!("lighting")],
            Self::Effect => &[wgsl!("effect")],
        }
    }

    /// The whole module round a shader's own text. That comes first, so that its line numbers hold.
    pub fn module(self, own: Option<&str>, switches: Switches) -> String {
        let mut engine = wgsl!("common").to_owned() + &self.files().concat();
        if switches.is_swarm {
            engine += wgsl!("swarm");
        } else if matches!(self, Self::Sprites | Self::Paint | Self::Records) {
            engine += wgsl!("stored");
        }
        for (name, is_on) in [
            ("ANY_SHAPE", switches.any_shape),
            ("SMOOTH", switches.smooth),
            ("SMOOTH_EDGES", switches.smooth_edges),
            ("OWN_TEXTURE", switches.own_texture),
            ("MASKED", switches.masked),
            ("IN_BATCH", switches.in_batch),
            ("ALWAYS_COVERS", switches.always_covers),
            ("TWO_LAYERS", switches.tile_layers == 2),
            ("MANY_LAYERS", switches.tile_layers > 2),
        ] {
            engine += &format!("const {name} = {is_on};\n");
        }
        match own {
            Some(own) if self == Self::Paint => join(own, &engine, "paint"),
            Some(own) => join(own, &engine, "effect"),
            None if self == Self::Paint => engine + UNPAINTED,
            None => engine,
        }
    }
}

const fn sum(src_factor: Factor, dst_factor: Factor) -> BlendComponent {
    BlendComponent {
        src_factor,
        dst_factor,
        operation: BlendOperation::Add,
    }
}

impl Program {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            shader: None,
            blend: Blend::Normal,
            switches: Switches::default(),
            counts: false,
        }
    }

    pub fn blend_state(&self) -> Option<BlendState> {
        const KEPT: BlendComponent = sum(Factor::Zero, Factor::One);
        const ADDED: BlendComponent = sum(Factor::One, Factor::One);
        const TAKEN: BlendComponent = BlendComponent {
            operation: BlendOperation::ReverseSubtract,
            ..ADDED
        };
        const ERASED: BlendComponent = sum(Factor::Zero, Factor::OneMinusSrcAlpha);
        let (color, alpha) = match (self.kind, self.blend) {
            _ if self.counts => (ADDED, ADDED),
            (Kind::Effect, _) => return None,
            // Twice the product.
            (Kind::Lighting, _) => (sum(Factor::Dst, Factor::Src), KEPT),
            (_, Blend::Normal) => (BlendComponent::OVER, BlendComponent::OVER),
            (_, Blend::Add) => (ADDED, KEPT),
            (_, Blend::Subtract) => (TAKEN, KEPT),
            (_, Blend::Multiply) => (sum(Factor::Dst, Factor::OneMinusSrcAlpha), KEPT),
            (_, Blend::Screen) => (sum(Factor::One, Factor::OneMinusSrc), BlendComponent::OVER),
            (_, Blend::Erase) => (ERASED, ERASED),
        };
        Some(BlendState { color, alpha })
    }
}
