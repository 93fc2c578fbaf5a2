// Lays the light map and the ambient tint over the picture. The blend state multiplies the two, and doubles that.

@group(0) @binding(4) var blending: sampler;
@group(1) @binding(1) var light_map: texture_2d<f32>;

const UNCHANGED = vec4f(0.5);

@vertex
fn engine_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return to_clip(draw.origin + corner_of(index) * draw.target_size);
}

fn light_at(pixel: vec2f) -> vec4f {
    // The map is coarser than the picture.
    if SMOOTH {
        return textureSampleLevel(light_map, blending, pixel / draw.target_size, 0.0);
    }
    return textureLoad(light_map, vec2i(pixel), 0);
}

@fragment
fn engine_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let light = draw.tint * 0.5 + light_at(pixel.xy);
    return mix(UNCHANGED, saturate(light), mask_at(pixel.xy));
}
