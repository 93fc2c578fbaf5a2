// One wedge of a lamp, as canvas/lamp.rs lays it out. Its record's place is: where the lamp lies in the
// data, where its edges start, how many they are, and which wedge it is.

const WEDGES = 16u;
const WEDGE_ANGLE = 6.28318530718 / f32(WEDGES);
// An edge is cut off this many pixels before the pixel that looks at it.
const NEAR = 0.01;

struct Corner {
    @builtin(position) clip: vec4f,
    // The pixel as seen from the lamp, the lamp's radius, and the radius of what shines.
    @location(0) lamp: vec4f,
    // Its direction, and the cosines at which it starts to light and lights fully.
    @location(1) cone: vec4f,
    @location(2) color: vec3f,
    // The column and row of the first edge, and how many there are.
    @location(3) edges: vec3f,
}

@vertex
fn engine_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let record = record_of(index);
    let lamp = bitcast<vec4f>(data_at(record.place.x));
    let cone = bitcast<vec4f>(data_at(record.place.x + 1u));
    // The quad's first corner is the lamp, and its second triangle has no area.
    let corner = index % 4u;
    let angle = f32((record.place.w + corner / 2u) % WEDGES) * WEDGE_ANGLE;
    let reach = select(lamp.z / cos(WEDGE_ANGLE / 2.0), 0.0, corner == 0u);
    let from_lamp = vec2f(cos(angle), sin(angle)) * reach;
    let edges = vec3u(record.place.y % DATA_WIDTH, record.place.y / DATA_WIDTH, record.place.z);
    let color = record.color.rgb * record.color.a;
    return Corner(to_clip(lamp.xy + from_lamp), vec4f(from_lamp, lamp.zw), cone, color, vec3f(edges));
}

// An end of an edge, moved along it to lie between the pixel and the lamp, and then projected onto the
// lamp. Gives the share of the lamp that lies to one side of that. The lamp is at (0, distance).
fn share_before(end: vec2f, slope: f32, distance: f32, size: f32) -> f32 {
    let y = clamp(end.y, NEAR, distance);
    let x = end.x + (y - end.y) * slope;
    return smoothstep(-size, size, x / y * distance);
}

@fragment
fn engine_fragment(in: Corner) -> @location(0) vec4f {
    let pixel = in.lamp.xy;
    let distance = max(length(pixel), 2.0 * NEAR);
    let forward = -pixel / distance;
    let share = distance / in.lamp.z;
    let light = falloff(share * share) * smoothstep(in.cone.z, in.cone.w, dot(-forward, in.cone.xy));

    // It turns what the pixel sees so that the lamp lies along y.
    let view = mat2x2f(vec2f(-forward.y, forward.x), vec2f(forward.x, forward.y));
    let edges = vec3u(round(in.edges));
    let first = edges.x + edges.y * DATA_WIDTH;
    var hidden = 0.0;
    for (var index = 0u; index < edges.z && hidden < 1.0 && light > 0.0; index++) {
        let ends = bitcast<vec4f>(data_at(first + index));
        let start = view * (ends.xy - pixel);
        let end = view * (ends.zw - pixel);
        let is_between = max(start.y, end.y) > NEAR && min(start.y, end.y) < distance;
        if is_between {
            let slope = (end.x - start.x) / select(end.y - start.y, 1.0, end.y == start.y);
            // Negative for an edge that is seen from behind.
            let covered = share_before(start, slope, distance, in.lamp.w) - share_before(end, slope, distance, in.lamp.w);
            hidden += max(covered, 0.0);
        }
    }
    return vec4f(in.color * light * saturate(1.0 - hidden) * mask_at(in.clip.xy), 0.0);
}
