// Adds the glow, times the first number.

fn effect(at: vec2f) -> vec4f {
    return scene(at) + vec4f(second_smooth(at).rgb * param(0u), 0.0);
}
