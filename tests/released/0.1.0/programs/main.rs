//! The examples and the template of release 0.1.0, built against today's engine with their tests.
//! `tests/docs.rs` does the same for the pages in `docs/`.
//!
//! They stand for the games that people have made. If one fails, mend the engine, not the copy.
#![allow(warnings, clippy::all)]

#[rustfmt::skip]
mod examples {
    mod camera;
    mod input;
    mod map;
    mod menus;
    mod particles;
    mod physics;
    mod profiling;
    mod puzzle;
    mod raw_wgpu;
    mod shader;
    mod shapes;
    mod shooter;
    mod sound;
    mod sprite;
    mod terrain;
}

#[rustfmt::skip]
#[path = "template/src/main.rs"]
mod template;
