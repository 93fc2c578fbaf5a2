// Up to three rings that bend the picture. Each has four numbers: x, y, radius and strength.

const WIDTH = 14.0;

fn bend(at: vec2f, ring: vec4f) -> vec2f {
    let outward = at - ring.xy;
    let reach = max(length(outward), 0.001);
    let across = clamp((reach - ring.z) / WIDTH, -1.0, 1.0);
    let crest = 1.0 - across * across;
    return outward / reach * crest * crest * ring.w;
}

fn ring(first: u32) -> vec4f {
    return vec4f(param(first), param(first + 1u), param(first + 2u), param(first + 3u));
}

fn effect(at: vec2f) -> vec4f {
    return scene(at - bend(at, ring(0u)) - bend(at, ring(4u)) - bend(at, ring(8u)));
}
