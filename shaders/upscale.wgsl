// Enlarges the logical screen. Only the window pixel that straddles two logical ones is blended,
// so whole scales are exact and the others stay crisp and even.
// values[0]: the picture's corner in the window, then its scale. values[1]: its logical size.

fn effect(at: vec2f) -> vec4f {
    let scale = draw.values[0].zw;
    let texel = (at - draw.values[0].xy) / scale;
    let edge = round(texel);
    let sharp = edge + clamp((texel - edge) * max(scale, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    return textureSampleLevel(scene_texture, scene_sampler, sharp / draw.values[1].xy, 0.0);
}
