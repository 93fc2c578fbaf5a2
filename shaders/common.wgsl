// Shared by every pipeline. Colours are premultiplied, and positions are pixels with y down.
//
// The engine adds a `const` for most fields of `Switches` in gpu/program.rs.

// `Uniform` in gpu/plan.rs.
struct Draw {
    target_size: vec2f,
    // The surface's pixel that lies at the target's top left.
    origin: vec2f,
    // Their meaning belongs to each pipeline.
    values: array<vec4f, 3>,
    tint: vec4f,
    // A transform.
    across: vec2f,
    down: vec2f,
    offset: vec2f,
    // One over the size of the atlas, or of the picture's own texture.
    texel_size: vec2f,
    texels_per_unit: vec2f,
    mask_origin: vec2f,
    // In the game's units.
    surface_size: vec2f,
    // Pixels to a unit.
    density: f32,
    margin: f32,
    first_record: u32,
    last_level: f32,
    // The cells that each layer of a stack of tile layers has in its texture, and how many they are.
    layer_size: vec2i,
    tile_layers: u32,
}

@group(0) @binding(0) var<uniform> draw: Draw;
@group(0) @binding(3) var repeating: sampler;
@group(1) @binding(2) var mask_texture: texture_2d<f32>;

// A quad's corner, from (0, 0) to (1, 1).
fn corner_of(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
}

fn to_clip(pixel: vec2f) -> vec4f {
    let share = (pixel - draw.origin) / draw.target_size;
    return vec4f(share * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

fn turned(vector: vec2f) -> vec2f {
    return draw.across * vector.x + draw.down * vector.y;
}

// How much shows at this pixel of the target.
fn mask_at(in_target: vec2f) -> f32 {
    if MASKED {
        return textureLoad(mask_texture, vec2i(in_target + draw.origin - draw.mask_origin), 0).a;
    }
    return 1.0;
}

// One of the twelve numbers that the game passed.
fn param(index: u32) -> f32 {
    return draw.values[index / 4u][index % 4u];
}

// Reads a texture that the game passed. It repeats outside (0, 0) to (1, 1).
fn sample(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSample(image, repeating, uv);
}

// Takes the place of `engine_fragment` for the profiler's heat map.
@fragment
fn engine_count() -> @location(0) vec4f {
    return vec4f(1.0 / 255.0);
}
