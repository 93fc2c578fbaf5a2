//! Pictures, fonts and the draw list, with no GPU involved.

mod animation;
pub mod atlas;
mod camera;
pub mod canvas;
pub mod font;
mod lines;
mod particles;
pub mod picture;
mod resources;
pub mod shader;
mod sprite;

pub use animation::{AnimationEvents, Animator, Clip};
pub use camera::Camera;
pub use canvas::{Align, Border, Canvas, Draw, Text};
pub use font::Font;
pub use particles::{Burst, Particles};
pub(crate) use resources::Resources;
pub use shader::Shader;
pub use sprite::{Sheet, Sprite, Target, Tile};
