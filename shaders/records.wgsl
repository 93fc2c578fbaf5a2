// Reads a draw list's instances, laid out as in canvas/instance.rs.
//
// Each vertex fetches its own from a texture. Many tiny instances are slow in browsers, and so are
// flat varyings, so there are none of either: whole numbers are interpolated, and rounded again.

@group(1) @binding(0) var data: texture_2d<u32>;

const DATA_WIDTH = 2048u;

// The shapes.
const PICTURE = 0u;
const JOINED = 1u;
const CRISP = 2u;
const RING = 3u;
const GLOW = 4u;
const MESH = 5u;

// The fields of `Instance.bits`.
const ANGLE_MASK = 0xffffu;
const PAGE_SHIFT = 16u;
const PAGE_MASK = 127u;
const FLASH_SHIFT = 23u;
const MAX_FLASH = 31u;
const ADDITIVE_BIT = 1u << 28u;
const SHAPE_SHIFT = 29u;

struct Record {
    // As floats: the centre, then half the size, which is negative where flipped.
    place: vec4u,
    // Left, top, width and height in the atlas; for a ring, x is its hole's share of the radius.
    texels: vec4f,
    // With straight alpha.
    color: vec4f,
    angle_steps: u32,
    page: u32,
    flash: f32,
    is_additive: bool,
    shape: u32,
}

fn data_at(index: u32) -> vec4u {
    return textureLoad(data, vec2u(index % DATA_WIDTH, index / DATA_WIDTH), 0);
}

fn color_of(bytes: u32) -> vec4f {
    return vec4f((vec4u(bytes) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

// From the two halves of an instance. stored.wgsl or swarm.wgsl has `record_of`, which calls this.
fn unpack_record(place: vec4u, rest: vec4u) -> Record {
    let bits = rest.w;
    return Record(
        place,
        vec4f((rest.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu)),
        color_of(rest.z),
        bits & ANGLE_MASK,
        (bits >> PAGE_SHIFT) & PAGE_MASK,
        f32((bits >> FLASH_SHIFT) & MAX_FLASH) / f32(MAX_FLASH),
        (bits & ADDITIVE_BIT) != 0u,
        bits >> SHAPE_SHIFT,
    );
}

fn falloff(squared_share_of_radius: f32) -> f32 {
    let left = max(1.0 - squared_share_of_radius, 0.0);
    return left * left;
}
