// A line round what is opaque. The numbers are its colour, and its width in the sprite's pixels.

// A wide line is found with this many rings of samples, so that thin parts aren't missed.
const MAX_RINGS = 4.0;

fn paint(pixel: Pixel) -> vec4f {
    let width = param(4u);
    let rings = min(ceil(width), MAX_RINGS);
    // Pixel art looks best with no corners on a line of one pixel.
    let directions = select(select(16.0, 24.0, width > 6.0), 4.0, !SMOOTH && width <= 1.0);
    var near = 0.0;
    for (var index = 0.0; index < directions; index += 1.0) {
        let angle = index / directions * 6.28318530718;
        let reach = vec2f(cos(angle), sin(angle)) * width;
        for (var ring = 1.0; ring <= rings; ring += 1.0) {
            var offset = reach * ring / rings;
            if !SMOOTH {
                offset = round(offset);
            }
            near = max(near, picture(pixel.uv + offset / pixel.size).a);
        }
    }
    return pixel.color + draw.values[0] * near * (1.0 - pixel.color.a);
}
