//! A fast 2D engine for game jams.
//!
//! A game is your own struct that implements [`Game`]. [`App`] runs it, [`Context`] is all that it
//! can reach while it updates, and [`Canvas`] is what it draws on. Everything is in pixels, with
//! y down, and one import brings it all: `use shortfuse::prelude::*`.
//!
//! | For | See |
//! | --- | --- |
//! | Files | [`Assets`], [`AssetKind`], [`embed_assets!`] |
//! | Drawing | [`Canvas`], [`Draw`], [`Text`], [`Camera`], [`Animator`], [`Particles`] |
//! | Input and sound | [`Input`], `Audio` |
//! | Levels | [`Map`], [`Terrain`], [`Mover`], [`Platformer`], [`Paths`], [`Neighbors`], `Physics` |
//! | Widgets and saves | [`Widgets`], [`Menu`], [`OptionsScreen`], [`Save`] |
//! | Tests and speed | [`Harness`], [`Profiler`] |
//!
//! The cargo features `audio`, `gamepad`, `physics` and `tiled` are on by default, as are the formats
//! `flac`, `gif`, `jpeg`, `mp3` and `webp`. `allocations` counts those for the profiler, and `tracy`
//! sends its scopes to Tracy.

// The layers, lowest first. Each uses only those before it.
mod base;

mod os;

mod input;

mod draw;

#[cfg(feature = "audio")]
mod audio;

mod world;

mod content;

mod ui;

mod gpu;

mod app;

mod debug;

mod host;

/// All that a game usually needs.
pub mod prelude {
    #[cfg(feature = "physics")]
    pub use crate::world::physics::{
        Body, BodyId, Collider, Contact, Hit, Joint, JointId, Motion, Motor, Parting, Physics,
        Shape, ShapeHit,
    };
    pub use crate::{
        app::{App, Context, DebugKeys, Game, Scaling},
        base::{
            clock::{DT, ticks},
            color::Color,
            error::{At, Error, Result},
            geometry::{Area, Rect, angle_of, approach, crossing, direction},
            grid::Grid,
            noise::Noise,
            profiler::{FrameStats, Profiler, Scope},
            rng::Rng,
            schedule::{EventId, Schedule},
            sequence::Sequence,
            tween::{Ease, Tween},
        },
        content::{
            Aseprite, AssetFile, AssetKind, Assets, Packed, Tuning,
            saves::{Save, Saves},
            settings::Settings,
        },
        draw::{
            Align, Animator, Batch, Blend, Bloom, Border, Burst, Camera, Canvas, Cap, Clip, Curve,
            Draw, Emitter, Filter, Font, Join, Particles, Ramp, Readback, Shader, Shading, Sheet,
            Sprite, Target, Text, Tile, Trail, Vertex,
        },
        embed_assets,
        host::Harness,
        input::{
            Button, Device, DeviceEvent, Finger, Input, Playback, PlayerInput, PressBuffer,
            Recording,
        },
        ui::{
            Carried, Flow, Menu, OptionsScreen, Theme, Transition, Ui, Widget, WidgetUi, Widgets,
        },
        world::{
            map::{
                Layer, LayerContent, Map, Object, ObjectShape, Orientation, Properties, Property,
                TileInfo,
            },
            mover::{
                Mover, MoverHit, Obstacle, Obstacles, Platform, Platformer, PlatformerFeel,
                PlatformerInput, Solids, TopDown, TopDownFeel,
            },
            neighbors::Neighbors,
            paths::Paths,
            sight::field_of_view,
            terrain::{Material, Terrain, TerrainHit},
        },
    };
    #[cfg(feature = "audio")]
    pub use crate::{
        audio::{Audio, Bus, Cue, Sound, SoundHandle, Voice, Wave},
        content::SoundBank,
    };
    pub use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
    pub use serde_json::{Value, json};
}

pub use base::tween::Tweened;
pub use draw::{AnimationEvents, BatchDraw, Figure, Lamp, Mesh, Occluder, Panel, Param};
pub use gpu::RawPass;
#[doc(hidden)]
pub use include_dir;
pub use input::{Edit, Rumble, Stride, TouchControls};
pub use os::files::Embedded;
#[doc(inline)]
pub use prelude::*;
#[cfg(feature = "physics")]
pub use rapier2d;
pub use {glam, image, wgpu};
