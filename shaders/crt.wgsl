// An old tube. The numbers are the corner and size of the place to draw at, the amount, and how many
// rows the game's screen has.

const BULGE = 0.045;
const LINE_DEPTH = 0.4;
const GRILLE_DEPTH = 0.16;
const VIGNETTE = 0.3;
// Scan lines that are closer than this many pixels would shimmer, so then rows share one.
const MIN_LINE_PIXELS = 3.0;

fn effect(at: vec2f) -> vec4f {
    let size = draw.values[0].zw;
    let amount = param(4u);
    let pixels = size * draw.density;

    let from_middle = (at - draw.values[0].xy) / size * 2.0 - 1.0;
    let bulged = from_middle * (1.0 + from_middle.yx * from_middle.yx * BULGE * amount);
    let uv = bulged * 0.5 + 0.5;
    let inside = saturate((1.0 - abs(bulged)) * pixels * 0.5 + 0.5);

    // The beam blends along a row, and hardly between rows.
    let texels = vec2f(textureDimensions(scene_texture));
    let edge = round(uv * texels);
    let sharpness = max(pixels / texels * vec2f(0.5, 1.0), vec2f(1.0));
    let texel = edge + clamp((uv * texels - edge) * sharpness, vec2f(-0.5), vec2f(0.5));
    let color = textureSampleLevel(scene_texture, scene_sampler, texel / texels, 0.0);

    let lines = param(5u) / ceil(param(5u) * MIN_LINE_PIXELS / pixels.y);
    let line = 1.0 + cos((uv.y * lines + 0.5) * 6.28318530718) * LINE_DEPTH * 0.5 * amount;
    let is_lit = vec3u(u32(at.x * draw.density) % 3u) == vec3u(0u, 1u, 2u);
    let grille = 1.0 + select(vec3f(-0.5), vec3f(1.0), is_lit) * GRILLE_DEPTH * amount;
    let vignette = 1.0 - dot(from_middle, from_middle) * 0.5 * VIGNETTE * amount;
    return vec4f(color.rgb * grille * line * vignette * inside.x * inside.y, color.a);
}
