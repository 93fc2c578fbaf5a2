// Sprites, shapes and glyphs: one instance each, laid out as `Instance` in canvas/list.rs.

@group(0) @binding(1) var atlas: texture_2d_array<f32>;
@group(0) @binding(2) var nearest: sampler;

// The engine adds `const ANY_SHAPE`, which is false for frames with no round shape.

// The shapes. The one after the rings is a glow.
const TEXTURED = 0u;
const SMOOTH_RING = 1u;
const HARD_RING = 2u;

// The fields of `Instance.bits`.
const ANGLE_MASK = 0xffffu;
const PAGE_SHIFT = 16u;
const PAGE_MASK = 0xffu;
const FLASH_SHIFT = 24u;
const MAX_FLASH = 31u;
const ADDITIVE_BIT = 1u << 29u;
const SHAPE_SHIFT = 30u;

const RADIANS_PER_ANGLE_STEP = 6.28318530718 / 65536.0;
// `Instance.texels.x` for a hole as wide as its ring.
const WHOLE_RADIUS = 65535.0;
// A hole below this share of the radius is only an error of interpolation.
const SMALLEST_HOLE = 0.0001;
// A little over a half, so that both edges of a quad on half pixels round the same way.
const ROUND_UP = 0.502;
// How far samples keep from a sprite's edge, in texels.
const EDGE_INSET = 1.0 / 128.0;
// A turned quad keeps one part in this many of a pixel further from it.
const TURNED_INSET_PARTS = 64.0;

struct Instance {
    // The centre, then half the size, which is negative where flipped.
    @location(0) place: vec4f,
    // Left, top, width and height in the atlas; for a ring, x is its hole's share of the radius.
    @location(1) texels: vec4u,
    @location(2) color: vec4f,
    // From the lowest bit up: angle, page, flash, additive and shape.
    @location(3) bits: u32,
}

struct Corner {
    @builtin(position) clip: vec4f,
    // xy: where in the atlas or the shape. z: the packed source. w: the flash.
    @location(0) surface: vec4f,
    @location(1) @interpolate(flat) tint: vec4f,
}

// The packed source is one float that holds a sprite's page, or a round shape and its hole. On a
// software rasteriser each varying adds to the cost of every sprite, so they share one.
//
// A page is positive. A round shape is negative, and has a span of the number line to itself, in
// which the hole is a share from 0 to 1. The float is interpolated, so margins keep a small error
// from turning one page or shape into the next.
const PAGE_MARGIN = 0.25;
const SHAPE_SPAN = 2u;
const SHAPE_MARGIN = 0.5;

fn pack_page(page: u32) -> f32 {
    return f32(page) + PAGE_MARGIN;
}

fn pack_round_shape(shape: u32, hole: f32) -> f32 {
    return -(f32(shape * SHAPE_SPAN) + SHAPE_MARGIN + hole);
}

fn unpack_page(source: f32) -> i32 {
    return i32(source);
}

// `TEXTURED` for a page.
fn unpack_shape(source: f32) -> u32 {
    return u32(max(-source, 0.0) / f32(SHAPE_SPAN));
}

fn unpack_hole(source: f32, shape: u32) -> f32 {
    return -source - f32(shape * SHAPE_SPAN) - SHAPE_MARGIN;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let corner = corner_of(index);
    let side = corner * 2.0 - 1.0;
    let center = instance.place.xy;
    let half = instance.place.zw;
    let texel_corner = vec2f(instance.texels.xy);
    let texel_size = vec2f(instance.texels.zw);
    let angle_steps = instance.bits & ANGLE_MASK;
    let shape = instance.bits >> SHAPE_SHIFT;

    // No sample may reach a neighbour in the atlas. An upright quad sits on whole pixels, so its
    // samples are half a pixel inside; a turned one gives up a sliver of its edge instead.
    var pixel = floor(center + side * half + ROUND_UP);
    var inset = vec2f(EDGE_INSET);
    if angle_steps != 0u {
        let angle = f32(angle_steps) * RADIANS_PER_ANGLE_STEP;
        let across = vec2f(cos(angle), sin(angle));
        let down = vec2f(-across.y, across.x);
        pixel = center + across * side.x * half.x + down * side.y * half.y;
        inset = min(inset + texel_size / abs(half) / TURNED_INSET_PARTS, texel_size / 2.0);
    }
    var uv = (texel_corner + corner * texel_size - side * inset) * draw.sizes.zw;
    var source = pack_page((instance.bits >> PAGE_SHIFT) & PAGE_MASK);
    if ANY_SHAPE && shape != TEXTURED {
        // One more pixel all round leaves room for a soft edge.
        let reach = side * (abs(half) + 1.0);
        pixel = center + reach;
        uv = reach / abs(half);
        source = pack_round_shape(shape, f32(instance.texels.x) / WHOLE_RADIUS);
    }

    let flash = f32((instance.bits >> FLASH_SHIFT) & MAX_FLASH) / f32(MAX_FLASH);
    // With premultiplied colours, what hides nothing behind it is added to it.
    let is_additive = (instance.bits & ADDITIVE_BIT) != 0u;
    let covers = select(1.0, 0.0, is_additive);
    let tint = vec4f(instance.color.rgb * (1.0 - flash), covers) * instance.color.a;
    return Corner(to_clip(pixel), vec4f(uv, source, flash * instance.color.a), tint);
}

// How much of a pixel a round shape covers. It has no branch, as `dpdx` needs.
fn round_coverage(uv: vec2f, shape: u32, hole: f32) -> f32 {
    let radius = length(uv);
    // With no hole, the inner edge lies out of reach.
    let inner_radius = select(-1.0, hole, hole > SMALLEST_HOLE);
    let pixels_inside = min(1.0 - radius, radius - inner_radius) / abs(dpdx(uv.x));
    let hard_ring = step(0.0, pixels_inside);
    let smooth_ring = saturate(pixels_inside + 0.5);
    let ring = select(hard_ring, smooth_ring, shape == SMOOTH_RING);
    let falloff = max(1.0 - radius * radius, 0.0);
    let glow = falloff * falloff;
    return select(glow, ring, shape <= HARD_RING);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    let uv = in.surface.xy;
    let source = in.surface.z;
    let flash = in.surface.w;

    var texel = textureSample(atlas, nearest, uv, unpack_page(source));
    if ANY_SHAPE {
        let shape = unpack_shape(source);
        let coverage = round_coverage(uv, shape, unpack_hole(source, shape));
        texel = select(vec4f(coverage), texel, shape == TEXTURED);
    }
    return texel * in.tint + vec4f(vec3f(texel.a * flash), 0.0);
}
