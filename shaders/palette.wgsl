// Swaps each colour of the palettes' top row for the one below it, in the row of the first number.

@group(1) @binding(3) var palettes: texture_2d<f32>;

const MAX_COLORS = 256u;
// How far a channel can be off for the colour to count as the same.
const TOLERANCE = 1.5 / 255.0;

fn swapped(color: vec4f) -> vec4f {
    let size = textureDimensions(palettes);
    let row = min(u32(param(0u)), size.y - 1u);
    for (var column = 0u; column < min(size.x, MAX_COLORS); column++) {
        let own = textureLoad(palettes, vec2u(column, 0u), 0);
        if own.a > 0.0 && all(abs(own.rgb * color.a - color.rgb) < vec3f(TOLERANCE)) {
            return textureLoad(palettes, vec2u(column, row), 0) * color.a;
        }
    }
    return color;
}

fn swapped_texel(texel: vec2f, size: vec2f) -> vec4f {
    return swapped(read_region(shown_region, texel / size * shown_region.size, 0.0));
}

fn paint(pixel: Pixel) -> vec4f {
    if !SMOOTH || is_round(shown_kind) || shown_kind >= LINEAR_GRADIENT {
        return swapped(pixel.color);
    }
    // A blend of two colours is in no palette, so texels are swapped first and blended afterwards.
    let at = pixel.uv * pixel.size;
    let first = floor(at - 0.5) + 0.5;
    let share = at - first;
    let step = vec2f(0.0, 1.0);
    let upper = mix(swapped_texel(first, pixel.size), swapped_texel(first + step.yx, pixel.size), share.x);
    let lower = mix(swapped_texel(first + step.xy, pixel.size), swapped_texel(first + step.yy, pixel.size), share.x);
    return mix(upper, lower, share.y);
}
