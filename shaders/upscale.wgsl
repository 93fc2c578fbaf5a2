// Enlarges the logical screen. Only the window pixel that straddles two logical ones is blended,
// so whole scales are exact and the others stay crisp and even.
//
// The numbers are its place in the window, logical pixels to one of the window's, how much sharper
// than plain blending an edge is, and one over the logical size.

fn effect(at: vec2f) -> vec4f {
    let texel = (at - draw.values[0].xy) * draw.values[1].xy;
    let edge = round(texel);
    let pixels_past_edge = (texel - edge) * draw.values[1].zw;
    let sharp = edge + clamp(pixels_past_edge, vec2f(-0.5), vec2f(0.5));
    return textureSampleLevel(scene_texture, scene_sampler, sharp * draw.values[2].xy, 0.0);
}
