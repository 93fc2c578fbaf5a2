// One page of a tile layer: each pixel looks its tile up, so the cost is the screen's.
// values[0]: the rectangle to cover. values[1]: where the page starts, then cells a pixel.
// values[2]: the tint.

@group(0) @binding(1) var atlas: texture_2d_array<f32>;
// For each sprite: x | y << 16, then width | height << 12 | page << 24.
@group(0) @binding(3) var sprites: texture_2d<u32>;
// For each cell: a sprite, and Tiled's flip flags in the top bits.
@group(1) @binding(0) var cells: texture_2d<u32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return to_clip(mix(draw.values[0].xy, draw.values[0].zw, corner_of(index)));
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = clamp((pixel.xy - draw.values[1].xy) * draw.values[1].zw, vec2f(0.0), vec2f(511.9999));
    let tile = textureLoad(cells, vec2i(at), 0).r;
    let sprite = textureLoad(sprites, vec2u(tile & 1023u, (tile >> 10u) & 2047u), 0).rg;

    var within = fract(at);
    within = select(within, 0.99999 - within, vec2((tile & 0x80000000u) != 0u, (tile & 0x40000000u) != 0u));
    within = select(within, within.yx, (tile & 0x20000000u) != 0u);
    let size = vec2f(vec2u(sprite.y & 4095u, (sprite.y >> 12u) & 4095u));
    let texel = vec2i(vec2u(sprite.x & 65535u, sprite.x >> 16u)) + vec2i(within * size);
    // Sprite 0, the empty cell, is a transparent texel.
    return textureLoad(atlas, texel, i32(sprite.y >> 24u), 0) * draw.values[2];
}
