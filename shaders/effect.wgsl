// Goes with every full-screen shader, which supplies `fn effect(at: vec2f) -> vec4f`.

@group(1) @binding(0) var scene_texture: texture_2d<f32>;
@group(1) @binding(1) var scene_sampler: sampler;

// The size of the picture being drawn, in pixels.
fn screen_size() -> vec2f {
    return draw.sizes.xy;
}

// One of the twelve numbers that the game passed.
fn param(index: u32) -> f32 {
    return draw.values[index / 4u][index % 4u];
}

// The pixel that was drawn at this place.
fn scene(at: vec2f) -> vec4f {
    let last_pixel = vec2i(draw.sizes.xy) - 1;
    return textureLoad(scene_texture, clamp(vec2i(at), vec2i(0), last_pixel), 0);
}

// The same, blended with its neighbours.
fn scene_smooth(at: vec2f) -> vec4f {
    return textureSampleLevel(scene_texture, scene_sampler, at / draw.sizes.xy, 0.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return to_clip(corner_of(index) * draw.sizes.xy);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return effect(pixel.xy);
}
