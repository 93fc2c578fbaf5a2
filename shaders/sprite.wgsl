// Pixel art from the atlas, and round shapes: all that most frames have. paint.wgsl can draw them too.

@group(0) @binding(1) var atlas: texture_2d_array<f32>;
@group(0) @binding(2) var nearest: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    // xy: where in the atlas or the shape. z: the packed source. w: the flash.
    @location(0) surface: vec4f,
    @location(1) tint: vec4f,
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

// `PICTURE` for a page.
fn unpack_shape(source: f32) -> u32 {
    return u32(max(-source, 0.0) / f32(SHAPE_SPAN));
}

fn unpack_hole(source: f32, shape: u32) -> f32 {
    return -source - f32(shape * SHAPE_SPAN) - SHAPE_MARGIN;
}

@vertex
fn engine_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let record = record_of(index);
    // One more pixel all round leaves room for a soft edge.
    let growth = vec2f(select(0.0, 1.0, is_round(record.shape)));
    let placed = place_corner(record, quad_of(record), index, growth);
    var uv = (record.texels.xy + placed.uv * record.texels.zw) * draw.texel_size;
    var source = pack_page(record.page);
    if is_round(record.shape) {
        uv = placed.uv;
        source = pack_round_shape(record.shape, record.texels.x / WHOLE_RADIUS);
    }
    let coloring = coloring_of(record, vec4f(1.0));
    return Corner(to_clip(placed.pixel), vec4f(uv, source, coloring.flash), coloring.tint);
}

@fragment
fn engine_fragment(in: Corner) -> @location(0) vec4f {
    let uv = in.surface.xy;
    let source = in.surface.z;

    var texel = textureSample(atlas, nearest, uv, unpack_page(source));
    if ANY_SHAPE {
        let shape = unpack_shape(source);
        let coverage = round_coverage(uv, shape, unpack_hole(source, shape));
        texel = select(vec4f(coverage), texel, shape == PICTURE);
    }
    return colored(texel, Coloring(in.tint, in.surface.w));
}
