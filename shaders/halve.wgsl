// The next level of a mipmap. An odd last row or column counts twice, as on the CPU.

fn effect(at: vec2f) -> vec4f {
    let middle = at * 2.0;
    let upper = scene(middle + vec2f(-0.5, -0.5)) + scene(middle + vec2f(0.5, -0.5));
    let lower = scene(middle + vec2f(-0.5, 0.5)) + scene(middle + vec2f(0.5, 0.5));
    return (upper + lower) / 4.0;
}
