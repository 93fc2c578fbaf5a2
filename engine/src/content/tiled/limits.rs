//! How large a map can be. `docs/maps.md` lists these.

/// Elements inside one another, groups and classes included.
pub(super) const MAX_DEPTH: usize = 48;
/// Objects, properties and other elements in one file.
pub(super) const MAX_ELEMENTS: usize = 500_000;
/// Cells along a side of a layer or chunk.
pub(super) const MAX_SIDE: u32 = 65_536;
/// Cells in one layer or chunk.
pub(super) const MAX_LAYER_CELLS: u64 = 4096 * 4096;
/// Cells in all layers together.
pub(super) const MAX_CELLS: u64 = 3 * MAX_LAYER_CELLS;
/// Chunks in all layers of an infinite map.
pub(super) const MAX_CHUNKS: u64 = 70_000;
/// How far a chunk can be from the origin, in cells.
pub(super) const MAX_CHUNK_DISTANCE: i32 = 1 << 29;
/// Tiles in one tileset.
pub(super) const MAX_TILES: u64 = 1 << 20;
/// Files that refer to one another in a chain.
pub(super) const MAX_FILE_DEPTH: usize = 6;
/// Bytes in a JSON file, which takes far more memory to read than XML.
pub(super) const MAX_JSON_BYTES: usize = 64 << 20;
