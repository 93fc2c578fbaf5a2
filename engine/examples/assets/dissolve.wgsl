// Burns a sprite away where the noise is below `amount`, with a rim of `edge`.
struct Params { amount: f32, edge: vec4f }
var<uniform> params: Params;
var noise: texture_2d<f32>;

fn paint(pixel: Pixel) -> vec4f {
    let left = sample(noise, pixel.uv).r - params.amount;
    let color = select(pixel.color, params.edge * pixel.color.a, left < 0.12);
    return color * step(0.0, left);
}
