// Halves a picture smoothly. If the first number isn't 0, it keeps only what is brighter than that.

// The glow fades in over this share of the way from the threshold to white.
const KNEE = 0.6;

fn bright(at: vec2f) -> vec4f {
    let color = scene_smooth(at);
    let brightness = max(color.r, max(color.g, color.b));
    let share = smoothstep(0.0, KNEE, (brightness - param(0u)) / max(1.0 - param(0u), 0.001));
    return color * select(share, 1.0, param(0u) == 0.0);
}

// Four blended samples weigh four texels each way as 1, 3, 3, 1, so small things don't flicker.
fn effect(at: vec2f) -> vec4f {
    let step = vec2f(0.375, -0.375);
    return (bright(at + step.xx) + bright(at + step.xy) + bright(at + step.yx) + bright(at + step.yy)) / 4.0;
}
