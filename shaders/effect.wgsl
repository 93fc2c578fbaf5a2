// Goes with every full-screen shader, which supplies `fn effect(at: vec2f) -> vec4f`.

@group(0) @binding(4) var scene_sampler: sampler;
@group(1) @binding(1) var scene_texture: texture_2d<f32>;
// A game's shader has its own first texture here, and so can't read this.
@group(1) @binding(3) var second_texture: texture_2d<f32>;

// The size of the picture being drawn, in the game's units.
fn screen_size() -> vec2f {
    return draw.surface_size;
}

fn in_scene(at: vec2f) -> vec2f {
    return at * draw.density - draw.origin;
}

// The pixel that was drawn at this place.
fn scene(at: vec2f) -> vec4f {
    let last_pixel = vec2i(textureDimensions(scene_texture)) - 1;
    return textureLoad(scene_texture, clamp(vec2i(in_scene(at)), vec2i(0), last_pixel), 0);
}

// The same, blended with its neighbours. A scene of another size is stretched over the target.
fn scene_smooth(at: vec2f) -> vec4f {
    return textureSampleLevel(scene_texture, scene_sampler, in_scene(at) / draw.target_size, 0.0);
}

// The same for the picture that the earlier passes of a blur or a bloom have made.
fn second_smooth(at: vec2f) -> vec4f {
    return textureSampleLevel(second_texture, scene_sampler, in_scene(at) / draw.target_size, 0.0);
}

@vertex
fn engine_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return to_clip(draw.origin + corner_of(index) * draw.target_size);
}

@fragment
fn engine_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = (pixel.xy + draw.origin) / draw.density;
    if MASKED {
        return mix(scene(at), effect(at), mask_at(pixel.xy));
    }
    return effect(at);
}
