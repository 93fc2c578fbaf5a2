// Places and colours the quads of sprites, shapes and glyphs, for sprite.wgsl and paint.wgsl.

const RADIANS_PER_ANGLE_STEP = 6.28318530718 / 65536.0;
// `Instance.texels.x` for a hole as wide as its ring.
const WHOLE_RADIUS = 65535.0;
// A hole below this share of the radius is only an error of interpolation.
const SMALLEST_HOLE = 0.0001;
// A little over a half, so that both edges of a quad on half pixels round the same way.
const ROUND_UP = 0.502;
// How far samples of pixel art keep from a sprite's edge, in texels.
const EDGE_INSET = 1.0 / 128.0;
// A turned quad keeps one part in this many of a pixel further from it.
const TURNED_INSET_PARTS = 64.0;

struct Quad {
    center: vec2f,
    // From the centre to the middles of two sides.
    across: vec2f,
    down: vec2f,
    // Their lengths.
    reach: vec2f,
    is_upright: bool,
}

struct Placed {
    pixel: vec2f,
    // From (0, 0) to (1, 1) over the sprite or shape.
    uv: vec2f,
}

fn is_round(shape: u32) -> bool {
    return ANY_SHAPE && (shape == RING || shape == GLOW);
}

fn quad_of(record: Record) -> Quad {
    let place = bitcast<vec4f>(record.place);
    var heading = vec2f(1.0, 0.0);
    if record.angle_steps != 0u {
        let angle = f32(record.angle_steps) * RADIANS_PER_ANGLE_STEP;
        heading = vec2f(cos(angle), sin(angle));
    }
    let across = heading * place.z;
    let down = vec2f(-heading.y, heading.x) * place.w;
    var quad = Quad(place.xy, across, down, abs(place.zw), record.angle_steps == 0u);
    if IN_BATCH {
        quad.center = turned(quad.center) + draw.offset;
        quad.across = turned(across);
        quad.down = turned(down);
        quad.reach = vec2f(length(quad.across), length(quad.down));
        quad.is_upright = quad.is_upright && draw.across.y == 0.0 && draw.down.x == 0.0;
    }
    return quad;
}

// A corner of a quad that has grown by this many pixels on every side.
fn place_corner(record: Record, quad: Quad, index: u32, growth: vec2f) -> Placed {
    let side = corner_of(index) * 2.0 - 1.0;
    let out = side * (1.0 + growth / quad.reach);
    var pixel = quad.center + quad.across * out.x + quad.down * out.y;
    var uv = 0.5 + out * 0.5;
    if !SMOOTH && !is_round(record.shape) {
        // No sample may reach a neighbour in the atlas. An upright quad sits on whole pixels, so its
        // samples are half a pixel inside; a turned one gives up a sliver of its edge instead.
        var inset = EDGE_INSET / max(record.texels.zw, vec2f(1.0));
        if quad.is_upright {
            pixel = floor(pixel + ROUND_UP);
        } else {
            inset = min(inset + 1.0 / (quad.reach * TURNED_INSET_PARTS), vec2f(0.5));
        }
        uv -= side * inset;
    }
    return Placed(pixel, uv);
}

// What multiplies a texel, and how much white is added to it.
struct Coloring {
    tint: vec4f,
    flash: f32,
}

fn coloring_of(record: Record, own_color: vec4f) -> Coloring {
    var color = record.color * own_color;
    if IN_BATCH {
        color *= draw.tint;
    }
    // With premultiplied colours, what hides nothing behind it is added to it.
    let covers = select(1.0, 0.0, record.is_additive && !ALWAYS_COVERS);
    return Coloring(vec4f(color.rgb * (1.0 - record.flash), covers) * color.a, record.flash * color.a);
}

fn colored(texel: vec4f, coloring: Coloring) -> vec4f {
    return texel * coloring.tint + vec4f(vec3f(texel.a * coloring.flash), 0.0);
}

// How much of a pixel a round shape covers. It has no branch, as `dpdx` needs.
fn round_coverage(uv: vec2f, shape: u32, hole: f32) -> f32 {
    let from_center = uv * 2.0 - 1.0;
    let radius = length(from_center);
    let outward = from_center / max(radius, 1e-9);
    let slope = length(vec2f(dot(outward, dpdx(from_center)), dot(outward, dpdy(from_center))));
    // With no hole, the inner edge lies out of reach.
    let inner_radius = select(-1.0, hole, hole > SMALLEST_HOLE);
    let pixels_inside = min(1.0 - radius, radius - inner_radius) / max(slope, 1e-9);
    let ring = select(step(0.0, pixels_inside), saturate(pixels_inside + 0.5), SMOOTH_EDGES);
    return select(ring, falloff(radius * radius), shape == GLOW);
}
