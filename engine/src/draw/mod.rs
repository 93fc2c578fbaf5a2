//! Pictures, fonts and the draw list, with no GPU involved.

mod animation;
pub mod atlas;
mod camera;
pub mod canvas;
mod figures;
mod occluder;
pub mod particles;
pub mod picture;
mod readback;
mod resources;
pub mod shader;
pub mod shading;
mod sprite;
pub mod text;
mod trail;

pub use animation::{AnimationEvents, Animator, Clip};
pub use camera::Camera;
pub use canvas::{
    Align, Batch, BatchDraw, Blend, Bloom, Border, Canvas, Draw, Figure, Filter, Lamp, Mesh, Panel,
    Text, Vertex,
};
pub use figures::{Cap, Curve, Join};
pub use occluder::Occluder;
pub(crate) use occluder::clockwise_edges;
pub use particles::{Burst, Emitter, Particles, Ramp};
pub use readback::Readback;
pub(crate) use resources::{Art, Resources};
pub use shader::Shader;
pub use shading::{Param, Shading};
pub use sprite::{Sheet, Sprite, Target, Tile};
pub use text::Font;
pub use trail::Trail;
