// Enlarges the logical screen. Only the window pixel that straddles two logical ones is blended,
// so whole scales are exact and the others stay crisp and even.

fn effect(at: vec2f) -> vec4f {
    let corner_in_window = draw.values[0].xy;
    let logical_size = vec2f(textureDimensions(scene_texture));
    let scale = draw.values[0].zw / logical_size;

    let texel = (at - corner_in_window) / scale;
    let edge = round(texel);
    let pixels_past_edge = (texel - edge) * max(scale, vec2f(1.0));
    let sharp = edge + clamp(pixels_past_edge, vec2f(-0.5), vec2f(0.5));
    return textureSampleLevel(scene_texture, scene_sampler, sharp / logical_size, 0.0);
}
