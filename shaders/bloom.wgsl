// Mixes a glow with a smaller and wider one, which gets the first number as its share.

fn effect(at: vec2f) -> vec4f {
    let step = vec2f(1.0, -1.0);
    let upper = second_smooth(at + step.xy) + second_smooth(at + step.yy);
    let lower = second_smooth(at + step.xx) + second_smooth(at + step.yx);
    return mix(scene_smooth(at), (upper + lower) / 4.0, param(0u));
}
