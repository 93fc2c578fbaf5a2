// A white disc that fills its texture.

fn effect(at: vec2f) -> vec4f {
    let middle = screen_size() / 2.0;
    return vec4f(saturate(middle.x - distance(at, middle) + 0.5));
}
