// Shows how often each pixel was drawn on, which `engine_count` has added up in its red.
// The colours are those of `HEAT` in debug/views.rs.

fn rgb_of(hex: u32) -> vec3f {
    return vec3f(vec3u(hex >> 16u, hex >> 8u, hex) & vec3u(255u)) / 255.0;
}

fn effect(at: vec2f) -> vec4f {
    let share = (at - draw.values[0].xy) / draw.values[0].zw;
    let size = vec2f(textureDimensions(scene_texture));
    let texel = vec2i(clamp(share * size, vec2f(0.0), size - 1.0));
    let count = u32(round(textureLoad(scene_texture, texel, 0).r * 255.0));
    // For 1, 2, 4, 8, 16 and 32.
    var colors = array(0x1d2b6bu, 0x1f8a8au, 0x4fb548u, 0xffe15au, 0xf2612fu, 0xffffffu);
    let place = log2(f32(clamp(count, 1u, 32u)));
    let lower = min(u32(place), 4u);
    let color = mix(rgb_of(colors[lower]), rgb_of(colors[lower + 1u]), place - f32(lower));
    // Odd counts are darker, so that one more shows over any number.
    let shade = select(1.0, 0.8, count % 2u == 1u && count > 1u);
    return vec4f(color * shade * f32(count > 0u), 1.0);
}
