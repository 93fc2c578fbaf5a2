//! A fast 2D engine for game jams.
//!
//! A game is your own struct that implements [`Game`]. [`App`] runs it, [`Context`] is all that it
//! can reach while it updates, and [`Canvas`] is what it draws on. Everything is in pixels, with
//! y down, and one import brings it all: `use shortfuse::prelude::*`.
//!
//! | For | See |
//! | --- | --- |
//! | Files | [`Assets`], [`embed_assets!`] |
//! | Drawing | [`Canvas`], [`Draw`], [`Text`], [`Camera`], [`Animator`], [`Particles`] |
//! | Input and sound | [`Input`], `Audio` |
//! | Levels | [`Map`], [`Terrain`], [`Mover`], `Physics` |
//! | Menus and saves | [`Menu`], [`OptionsScreen`], [`Save`] |
//! | Tests and speed | [`Harness`], [`Profiler`] |
//!
//! The cargo features `audio`, `gamepad`, `physics` and `tiled` are on by default, as are the formats
//! `flac`, `gif`, `mp3` and `webp`. `tracy` sends scopes to the Tracy profiler.

mod animation;
mod app;
mod assets;
#[cfg(feature = "audio")]
mod audio;
mod camera;
mod canvas;
mod clock;
mod color;
mod error;
#[cfg(feature = "gamepad")]
mod gamepad;
mod geometry;
mod gpu;
mod grid;
mod hash;
mod headless;
mod input;
mod map;
mod mover;
mod notice;
mod particles;
#[cfg(feature = "physics")]
mod physics;
mod platform;
mod profiler;
mod replay;
mod rng;
mod schedule;
mod settings;
mod storage;
mod terrain;
mod text;
mod tween;
mod ui;
mod window;

/// All that a game usually needs.
pub mod prelude {
    #[cfg(feature = "audio")]
    pub use crate::audio::{Sound, Voice, Wave};
    #[cfg(feature = "physics")]
    pub use crate::physics::{Body, BodyId, Contact, Joint, JointId, Motion, Physics, Shape};
    pub use crate::{
        animation::{Animator, Clip},
        app::{App, Context, Game},
        assets::{Assets, Shader, Sheet, Sprite, Target, Tile, Tuning},
        camera::Camera,
        canvas::Canvas,
        clock::{DT, ticks},
        color::Color,
        embed_assets,
        error::{At, Error, Result},
        geometry::{Area, Rect, angle_of, approach, crossing, direction},
        grid::Grid,
        headless::Harness,
        input::{Button, Device, DeviceEvent, Input},
        map::{Layer, LayerContent, Map, Object, ObjectShape},
        mover::Mover,
        particles::{Burst, Particles},
        rng::Rng,
        schedule::{EventId, Schedule},
        storage::Save,
        terrain::{Material, Terrain},
        text::{Align, Font},
        tween::{Ease, Tween},
        ui::{Menu, OptionsScreen, Theme, Transition},
    };
    pub use glam::{IVec2, Vec2, ivec2, vec2};
    pub use serde_json::{Value, json};
}

pub use assets::{Aseprite, Embedded};
#[cfg(feature = "audio")]
pub use audio::{Audio, Cue, SoundBank};
pub use canvas::Draw;
pub use gpu::RawPass;
#[doc(hidden)]
pub use include_dir;
pub use map::{Orientation, Properties, Property, TileInfo};
#[cfg(feature = "physics")]
pub use physics::Hit;
#[doc(inline)]
pub use prelude::*;
pub use profiler::{FrameStats, Profiler, Scope};
#[cfg(feature = "physics")]
pub use rapier2d;
pub use settings::Settings;
pub use storage::Saves;
pub use text::Text;
pub use ui::Ui;
pub use {glam, image, wgpu};
