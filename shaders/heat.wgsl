// Shows how often each pixel was drawn on, which `engine_count` has added up in its red.
// The colours are those of `HEAT` in debug/views.rs.

fn effect(at: vec2f) -> vec4f {
    let share = (at - draw.values[0].xy) / draw.values[0].zw;
    let size = vec2f(textureDimensions(scene_texture));
    let texel = vec2i(clamp(share * size, vec2f(0.0), size - 1.0));
    let count = textureLoad(scene_texture, texel, 0).r * 255.0;
    var colors = array(0x000000u, 0x1d2b6bu, 0x1f8a8au, 0x4fb548u, 0xffe15au, 0xf2612fu, 0xffffffu);
    // A colour for 0, 1, 2, 3 to 4, 5 to 8, 9 to 16, and more.
    let band = select(min(u32(ceil(log2(count - 0.25) + 1.0)), 6u), 0u, count < 0.5);
    let color = colors[band];
    return vec4f(vec3f(vec3u(color >> 16u, color >> 8u, color) & vec3u(255u)) / 255.0, 1.0);
}
