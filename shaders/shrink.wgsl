// Halves a picture smoothly. If the first number isn't 0, it keeps only what is brighter than that.

// Brightness fades in over this much on either side of the threshold.
const KNEE = 0.15;

fn bright(at: vec2f) -> vec4f {
    let color = scene_smooth(at);
    let brightness = max(color.r, max(color.g, color.b));
    let share = smoothstep(param(0u) - KNEE, param(0u) + KNEE, brightness);
    return color * select(share, 1.0, param(0u) == 0.0);
}

// Four blended samples weigh four texels each way as 1, 3, 3, 1, so small things don't flicker.
fn effect(at: vec2f) -> vec4f {
    let step = vec2f(0.375, -0.375);
    return (bright(at + step.xx) + bright(at + step.xy) + bright(at + step.yx) + bright(at + step.yy)) / 4.0;
}
