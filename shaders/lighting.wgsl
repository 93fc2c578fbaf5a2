// Lays the light map over the picture. The blend state multiplies the two, and doubles that.

fn effect(at: vec2f) -> vec4f {
    return scene(at);
}
