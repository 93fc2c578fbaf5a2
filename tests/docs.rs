//! The Rust code in these pages is compiled, and run where it can be, by `cargo test`.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/guide.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/cheat-sheet.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/drawing.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/pictures.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/text.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/shaders.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/particles.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/input.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/sound.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/movers.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/physics.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/widgets.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/time-travel.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/grids.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/profiling.md"))]

/// The pages of release 0.1.0, whose code must go on working.
#[cfg(doctest)]
#[doc = include_str!("released/0.1.0/programs/docs/README.md")]
#[doc = include_str!("released/0.1.0/programs/docs/guide.md")]
#[doc = include_str!("released/0.1.0/programs/docs/cheat-sheet.md")]
mod released {}
