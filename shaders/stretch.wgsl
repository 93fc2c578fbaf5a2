// Copies a picture, to any size.

fn effect(at: vec2f) -> vec4f {
    return scene_smooth(at);
}
