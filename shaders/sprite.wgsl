// Sprites, shapes and glyphs: one instance each, laid out as `Instance` in canvas/list.rs.

@group(0) @binding(1) var atlas: texture_2d_array<f32>;
@group(0) @binding(2) var nearest: sampler;

// The engine adds `const ANY_SHAPE`, which is false for frames with no round shape.
const SMOOTH_RING = 1u;
const HARD_RING = 2u;

struct Instance {
    // The centre, then half the size, which is negative where flipped.
    @location(0) place: vec4f,
    // Left, top, width and height in the atlas; for a ring, x is its hole's share of the radius.
    @location(1) texels: vec4u,
    @location(2) color: vec4f,
    // Bits 0-15 angle, 16-23 page, 24-28 flash, 29 additive, 30-31 shape.
    @location(3) bits: u32,
}

struct Corner {
    @builtin(position) clip: vec4f,
    // Where in the atlas or the shape, then the page, then the flash. In a page's place a round
    // shape has -(2 * shape + 0.5 + hole).
    @location(0) uv: vec4f,
    @location(1) @interpolate(flat) tint: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let corner = corner_of(index);
    let side = corner * 2.0 - 1.0;
    let turn = instance.bits & 0xffffu;
    let shape = instance.bits >> 30u;
    let half = instance.place.zw;
    let texels = vec4f(instance.texels);

    // No sample may reach a neighbour in the atlas. An upright quad sits on whole pixels, so its
    // samples are half a pixel inside; a turned one gives up a sliver of its edge instead.
    var pixel = floor(instance.place.xy + side * half + 0.502);
    var inset = vec2f(1.0 / 128.0);
    if turn != 0u {
        let angle = f32(turn) * (6.28318530718 / 65536.0);
        let across = vec2f(cos(angle), sin(angle));
        pixel = instance.place.xy + across * side.x * half.x + vec2f(-across.y, across.x) * side.y * half.y;
        inset = min(inset + texels.zw / abs(half) / 64.0, texels.zw / 2.0);
    }
    var uv = (texels.xy + corner * texels.zw - side * inset) * draw.sizes.zw;
    var page = f32((instance.bits >> 16u) & 255u) + 0.25;
    if ANY_SHAPE && shape != 0u {
        // One more pixel all round leaves room for a soft edge.
        let reach = side * (abs(half) + 1.0);
        pixel = instance.place.xy + reach;
        uv = reach / abs(half);
        page = -(f32(shape * 2u) + 0.5 + texels.x / 65535.0);
    }

    let flash = f32((instance.bits >> 24u) & 31u) / 31.0;
    let covers = 1.0 - f32((instance.bits >> 29u) & 1u);
    let tint = vec4f(instance.color.rgb * (1.0 - flash), covers) * instance.color.a;
    return Corner(to_clip(pixel), vec4f(uv, page, flash * instance.color.a), tint);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    var texel = textureSample(atlas, nearest, in.uv.xy, i32(in.uv.z));
    if ANY_SHAPE {
        let shape = u32(max(-in.uv.z, 0.0) / 2.0);
        let hole = -in.uv.z - f32(shape * 2u) - 0.5;
        let radius = length(in.uv.xy);
        let inside = min(1.0 - radius, radius - select(-1.0, hole, hole > 0.0001)) / abs(dpdx(in.uv.x));
        let glow = max(1.0 - radius * radius, 0.0);
        let ring = select(step(0.0, inside), saturate(inside + 0.5), shape == SMOOTH_RING);
        texel = select(vec4f(select(glow * glow, ring, shape <= HARD_RING)), texel, shape == 0u);
    }
    return texel * in.tint + vec4f(vec3f(texel.a * in.uv.w), 0.0);
}
