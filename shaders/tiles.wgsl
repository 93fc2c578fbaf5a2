// One page of a tile layer: each pixel looks its tile up, so the cost is the screen's.

@group(0) @binding(1) var atlas: texture_2d_array<f32>;
// For each sprite, a `TableEntry` as in gpu/atlas.rs.
@group(0) @binding(3) var sprites: texture_2d<u32>;
// For each cell: a sprite, and Tiled's flip flags in the top bits.
@group(1) @binding(0) var cells: texture_2d<u32>;

const FLIP_X = 0x80000000u;
const FLIP_Y = 0x40000000u;
const FLIP_DIAGONAL = 0x20000000u;

// A sprite's id is its row and column in `sprites`.
const COLUMN_MASK = 1023u;
const ROW_SHIFT = 10u;
const ROW_MASK = 2047u;

// The fields of a `TableEntry`.
const X_MASK = 0xffffu;
const Y_SHIFT = 16u;
const SIDE_MASK = 0xfffu;
const HEIGHT_SHIFT = 12u;
const PAGE_SHIFT = 24u;

// Just short of the far edge of a page, in cells, and of one cell.
const PAGE_END = 511.9999;
const CELL_END = 0.99999;

// Where a sprite lies in the atlas.
struct Region {
    corner: vec2u,
    size: vec2u,
    page: u32,
}

fn region_of(tile: u32) -> Region {
    let place = vec2u(tile & COLUMN_MASK, (tile >> ROW_SHIFT) & ROW_MASK);
    let entry = textureLoad(sprites, place, 0).xy;
    let corner = vec2u(entry.x & X_MASK, entry.x >> Y_SHIFT);
    let size = vec2u(entry.y & SIDE_MASK, (entry.y >> HEIGHT_SHIFT) & SIDE_MASK);
    return Region(corner, size, entry.y >> PAGE_SHIFT);
}

// The place in a tile's sprite that shows at this place in its cell, both from 0 to 1.
fn flip(in_cell: vec2f, tile: u32) -> vec2f {
    let is_mirrored = vec2((tile & FLIP_X) != 0u, (tile & FLIP_Y) != 0u);
    let mirrored = select(in_cell, CELL_END - in_cell, is_mirrored);
    return select(mirrored, mirrored.yx, (tile & FLIP_DIAGONAL) != 0u);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let top_left = draw.values[0].xy;
    let bottom_right = draw.values[0].zw;
    return to_clip(mix(top_left, bottom_right, corner_of(index)));
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let page_start = draw.values[1].xy;
    let cells_per_pixel = draw.values[1].zw;
    let tint = draw.values[2];

    let at = clamp((pixel.xy - page_start) * cells_per_pixel, vec2f(0.0), vec2f(PAGE_END));
    let tile = textureLoad(cells, vec2i(at), 0).r;
    let region = region_of(tile);
    let texel = vec2i(region.corner) + vec2i(flip(fract(at), tile) * vec2f(region.size));
    // Sprite 0, the empty cell, is a transparent texel.
    return textureLoad(atlas, texel, i32(region.page), 0) * tint;
}
