// One page of a stack of tile layers: each pixel looks its tiles up, so the cost is the screen's.
//
// The values are the four corners in pixels, and the first and last place in the texture of cells.
// The transform goes from pixels, measured from its offset, to that texture.

// For each sprite, a `TableEntry` as in gpu/sprite_table.rs.
@group(0) @binding(5) var sprites: texture_2d<u32>;
// For each cell: a sprite, and Tiled's flip flags in the top bits.
@group(1) @binding(0) var cells: texture_2d<u32>;

const EMPTY = 0u;
// As in gpu/caches.rs.
const LAYERS_TO_A_COLUMN = 4u;

const FLIP_X = 0x80000000u;
const FLIP_Y = 0x40000000u;
const FLIP_DIAGONAL = 0x20000000u;

// A sprite's id is its row and column in `sprites`, and their generation.
const COLUMN_MASK = 1023u;
const ROW_SHIFT = 10u;
const ROW_MASK = 2047u;
const GENERATION_SHIFT = 21u;
const GENERATION_MASK = 127u;

// Each half of a `TableEntry` has two lengths, and a byte above them.
const LENGTH_MASK = 0xfffu;
const SECOND_SHIFT = 12u;
const BYTE_SHIFT = 24u;

// Just short of the far edge of a cell.
const CELL_END = 0.99999;

fn lengths_of(half: u32) -> vec2f {
    return vec2f(vec2u(half, half >> SECOND_SHIFT) & vec2u(LENGTH_MASK));
}

fn region_of(tile: u32) -> Region {
    let place = vec2u(tile & COLUMN_MASK, (tile >> ROW_SHIFT) & ROW_MASK);
    var entry = textureLoad(sprites, place, 0).xy;
    // A sprite that was freed is like the empty cell: the transparent texel that the atlas starts with.
    if (entry.x >> BYTE_SHIFT) != ((tile >> GENERATION_SHIFT) & GENERATION_MASK) {
        entry = vec2u(0u);
    }
    return Region(lengths_of(entry.x), lengths_of(entry.y), i32(entry.y >> BYTE_SHIFT));
}

// The place in a tile's sprite that shows at this place in its cell, both from 0 to 1.
fn flip(in_cell: vec2f, tile: u32) -> vec2f {
    let is_mirrored = vec2((tile & FLIP_X) != 0u, (tile & FLIP_Y) != 0u);
    let mirrored = select(in_cell, CELL_END - in_cell, is_mirrored);
    return select(mirrored, mirrored.yx, (tile & FLIP_DIAGONAL) != 0u);
}

@vertex
fn engine_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let row = select(draw.values[0], draw.values[1], index >= 2u);
    return to_clip(select(row.xy, row.zw, index % 2u == 1u));
}

fn tile_in(cell: vec2i, layer: u32) -> u32 {
    let place = vec2u(layer / LAYERS_TO_A_COLUMN, layer % LAYERS_TO_A_COLUMN);
    return textureLoad(cells, cell + vec2i(place) * draw.layer_size, 0).r;
}

fn color_in(tile: u32, in_cell: vec2f) -> vec4f {
    var region = region_of(tile);
    let texel = flip(in_cell, tile) * region.size;
    if SMOOTH {
        region.size = max(region.size, vec2f(1.0));
        let texels_per_pixel = max(length(draw.across * region.size), length(draw.down * region.size));
        return read_region(region, texel, level_for(region, texels_per_pixel));
    }
    return textureLoad(atlas, vec2i(region.corner) + vec2i(texel), region.page, 0);
}

// Goes from the top down, past empty cells, until nothing more can show.
fn color_of_many(at: vec2f) -> vec4f {
    var color = vec4f(0.0);
    var layer = draw.tile_layers;
    loop {
        var tile = EMPTY;
        loop {
            layer -= 1u;
            tile = tile_in(vec2i(at), layer);
            continuing {
                break if tile != EMPTY || layer == 0u;
            }
        }
        color += color_in(tile, fract(at)) * draw.tint * (1.0 - color.a);
        continuing {
            break if layer == 0u || color.a >= 1.0;
        }
    }
    return color;
}

// For one or two, the loops would cost more than they save.
fn color_of_few(at: vec2f) -> vec4f {
    var color = vec4f(0.0);
    if TWO_LAYERS {
        color = color_in(tile_in(vec2i(at), 1u), fract(at)) * draw.tint;
    }
    if color.a < 1.0 {
        color += color_in(tile_in(vec2i(at), 0u), fract(at)) * draw.tint * (1.0 - color.a);
    }
    return color;
}

@fragment
fn engine_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = clamp(turned(pixel.xy - draw.offset), draw.values[2].xy, draw.values[2].zw);
    if MANY_LAYERS {
        return color_of_many(at) * mask_at(pixel.xy);
    }
    return color_of_few(at) * mask_at(pixel.xy);
}
