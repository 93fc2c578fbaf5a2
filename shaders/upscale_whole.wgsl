// As upscale.wgsl, by a whole number: then no pixel is blended.

fn effect(at: vec2f) -> vec4f {
    let texel = (at - draw.values[0].xy) * draw.values[1].xy;
    return textureLoad(scene_texture, vec2i(texel), 0);
}
