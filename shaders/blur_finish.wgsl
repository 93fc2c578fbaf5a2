// Enlarges the blurred copy.

fn effect(at: vec2f) -> vec4f {
    return second_smooth(at);
}
