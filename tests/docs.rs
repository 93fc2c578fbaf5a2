//! The Rust code in these pages is compiled, and run where it can be, by `cargo test`.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/guide.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/cheat-sheet.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/profiling.md"))]
