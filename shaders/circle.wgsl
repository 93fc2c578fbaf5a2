// A white disc that fills its texture.

fn effect(at: vec2f) -> vec4f {
    let middle = screen_size() / 2.0;
    let radius = middle.x;
    let coverage = saturate(radius - distance(at, middle) + 0.5);
    return vec4f(coverage);
}
