// Adds the glow, times the first number. It only ever nears white, so large bright things don't burn out.

fn effect(at: vec2f) -> vec4f {
    let own = scene(at);
    let glow = 1.0 - exp(-second_smooth(at).rgb * param(0u));
    return own + vec4f(glow * (1.0 - own.rgb), 0.0);
}
