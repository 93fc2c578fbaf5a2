// Shared by every pipeline. Colours are premultiplied, and positions are pixels with y down.
// A game's shader is joined to this file and to effect.wgsl, so a new name in either can clash
// with one of the game's.

struct Draw {
    // The target's size, then one over the atlas's size.
    sizes: vec4f,
    // Their meaning belongs to each pipeline.
    values: array<vec4f, 3>,
}

@group(0) @binding(0) var<uniform> draw: Draw;

// The corner of a four-vertex strip, from (0, 0) to (1, 1).
fn corner_of(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn to_clip(pixel: vec2f) -> vec4f {
    let share = pixel / draw.sizes.xy;
    return vec4f(share * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}
