// Up to three rings that bend the picture. Each has four numbers: x, y, radius and strength.

// How far a ring reaches to either side of its radius, in pixels.
const WIDTH = 14.0;

struct Ring {
    center: vec2f,
    radius: f32,
    strength: f32,
}

fn bend(at: vec2f, ring: Ring) -> vec2f {
    let outward = at - ring.center;
    let reach = max(length(outward), 0.001);
    let across = clamp((reach - ring.radius) / WIDTH, -1.0, 1.0);
    let crest = 1.0 - across * across;
    return outward / reach * crest * crest * ring.strength;
}

fn ring_from(first_param: u32) -> Ring {
    let center = vec2f(param(first_param), param(first_param + 1u));
    return Ring(center, param(first_param + 2u), param(first_param + 3u));
}

fn effect(at: vec2f) -> vec4f {
    return scene(at - bend(at, ring_from(0u)) - bend(at, ring_from(4u)) - bend(at, ring_from(8u)));
}
