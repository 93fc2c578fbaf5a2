// Rainbow bands and a glint, which slide over a rare card.
struct Params { phase: f32 }
var<uniform> params: Params;

fn paint(pixel: Pixel) -> vec4f {
    let slant = pixel.at.x * 0.004 + pixel.at.y * 0.003 - params.phase;
    let rainbow = 0.5 + 0.5 * cos(slant * 5.0 + vec3f(0.0, 2.1, 4.2));
    let glint = pow(0.5 + 0.5 * sin(slant * 4.0), 60.0);
    // Multiplying leaves the ink dark.
    let foil = pixel.color.rgb * (0.8 + 0.38 * rainbow + 0.45 * glint);
    return vec4f(min(foil, vec3f(pixel.color.a)), pixel.color.a);
}
