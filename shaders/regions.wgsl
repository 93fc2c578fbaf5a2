// Reads a sprite so that nothing round it bleeds in, at any size.

@group(0) @binding(1) var atlas: texture_2d_array<f32>;
@group(0) @binding(2) var filtered: sampler;
@group(1) @binding(1) var own_texture: texture_2d<f32>;

// Blending two levels blurs, so a picture keeps to the larger one for a little longer.
const LEVEL_BIAS = 0.3;

// Where a sprite lies, in texels.
struct Region {
    corner: vec2f,
    size: vec2f,
    page: i32,
}

// The level of the mipmap that suits this many texels to a pixel.
fn level_for(region: Region, texels_per_pixel: f32) -> f32 {
    if !SMOOTH {
        return 0.0;
    }
    let last = min(draw.last_level, floor(log2(min(region.size.x, region.size.y))));
    return clamp(log2(max(texels_per_pixel, 1.0)) - LEVEL_BIAS, 0.0, last);
}

fn read_region(region: Region, texel: vec2f, level: f32) -> vec4f {
    // Half a texel of the smaller of the two levels that are read.
    let inset = vec2f(exp2(ceil(level)) / 2.0);
    let uv = (region.corner + clamp(texel, inset, region.size - inset)) * draw.texel_size;
    if OWN_TEXTURE {
        return textureSampleLevel(own_texture, filtered, uv, level);
    }
    return textureSampleLevel(atlas, filtered, uv, region.page, level);
}
