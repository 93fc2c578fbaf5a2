// Every kind of instance, through a shader that supplies `fn paint(pixel: Pixel) -> vec4f`.

struct Pixel {
    // What the sprite or shape has here, before its tint.
    color: vec4f,
    // From (0, 0) at its top left to (1, 1) at its bottom right.
    uv: vec2f,
    // Its size, in its own pixels.
    size: vec2f,
    // Where on the screen this is.
    at: vec2f,
}

// A mesh's kind is `MESH` plus its `Fill`.
const REPEATED = MESH + 1u;
const LINEAR_GRADIENT = MESH + 2u;
const RADIAL_GRADIENT = MESH + 3u;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_size: vec4f,
    @location(1) tint: vec4f,
    @location(2) texels: vec4f,
    // The kind, the page, the flash and a mesh's coverage.
    @location(3) style: vec4f,
}

fn corner_with(record: Record, placed: Placed, size: vec2f, color: vec4f, kind: u32, coverage: f32) -> Corner {
    let coloring = coloring_of(record, color);
    let style = vec4f(f32(kind), f32(record.page), coloring.flash, coverage);
    return Corner(to_clip(placed.pixel), vec4f(placed.uv, size), coloring.tint, record.texels, style);
}

fn mesh_corner(record: Record, index: u32) -> Corner {
    let first = record.place[index % 4u];
    let at_and_uv = bitcast<vec4f>(data_at(first));
    let rest = data_at(first + 1u);
    var at = at_and_uv.xy;
    var feather = bitcast<vec2f>(rest.xy);
    if IN_BATCH {
        at = turned(at) + draw.offset;
        feather = turned(feather) * (length(feather) / max(length(turned(feather)), 1e-9));
    }
    let placed = Placed(at + feather, at_and_uv.zw);
    let kind = MESH + record.angle_steps;
    let size = select(record.texels.zw, vec2f(1.0), kind >= LINEAR_GRADIENT);
    return corner_with(record, placed, size, color_of(rest.z), kind, bitcast<f32>(rest.w));
}

@vertex
fn engine_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let record = record_of(index);
    if record.shape == MESH {
        return mesh_corner(record, index);
    }
    let quad = quad_of(record);
    var kind = record.shape;
    if !is_round(kind) && (!SMOOTH || (kind == PICTURE && quad.is_upright)) {
        kind = JOINED;
    }
    // A plain shape is one texel, stretched.
    let is_plain = all(record.texels.zw == vec2f(1.0));
    let size = select(record.texels.zw, quad.reach * 2.0 / draw.density, is_plain);
    let room_for_soft_edge = select(1.0, 0.0, kind == JOINED);
    let growth = draw.margin * quad.reach * 2.0 / size + room_for_soft_edge;
    return corner_with(record, place_corner(record, quad, index, growth), size, vec4f(1.0), kind, 1.0);
}

// What is being drawn, for `picture`.
var<private> shown_kind: u32;
var<private> shown_region: Region;
var<private> shown_level: f32;
var<private> texels_per_pixel: vec2f;

fn texel_at(uv: vec2f) -> vec4f {
    if is_round(shown_kind) {
        return vec4f(1.0);
    }
    var texel = select(uv, fract(uv), shown_kind == REPEATED) * shown_region.size;
    if SMOOTH && shown_kind == CRISP {
        // Only the pixel that straddles two texels is blended.
        let edge = round(texel);
        let past_edge = (texel - edge) / min(texels_per_pixel, vec2f(1.0));
        texel = edge + clamp(past_edge, vec2f(-0.5), vec2f(0.5));
    }
    return read_region(shown_region, texel, shown_level);
}

fn is_inside(uv: vec2f) -> bool {
    return all(uv >= vec2f(0.0)) && all(uv <= vec2f(1.0));
}

// The sprite's colour at another `uv`. Outside it, nothing.
fn picture(uv: vec2f) -> vec4f {
    if is_round(shown_kind) {
        let radius = length(uv * 2.0 - 1.0);
        return vec4f(f32(radius <= 1.0 && radius >= shown_region.corner.x / WHOLE_RADIUS));
    }
    return select(vec4f(0.0), texel_at(uv), shown_kind == REPEATED || is_inside(uv));
}

// Two colours lie where a sprite has its four numbers of 16 bits.
fn gradient(texels: vec4u, share: f32) -> vec4f {
    let first = color_of(texels.x | (texels.y << 16u));
    let last = color_of(texels.z | (texels.w << 16u));
    return mix(vec4f(first.rgb, 1.0) * first.a, vec4f(last.rgb, 1.0) * last.a, saturate(share));
}

// How much of a pixel lies inside the quad.
fn soft_coverage(uv: vec2f, uv_per_pixel: vec2f) -> f32 {
    let half = vec2f(0.5);
    let covered = saturate(min(uv / uv_per_pixel, half) + min((1.0 - uv) / uv_per_pixel, half));
    return covered.x * covered.y;
}

@fragment
fn engine_fragment(in: Corner) -> @location(0) vec4f {
    let uv = in.uv_and_size.xy;
    let texels = round(in.texels);
    let uv_per_pixel = max(sqrt(dpdx(uv) * dpdx(uv) + dpdy(uv) * dpdy(uv)), vec2f(1e-9));
    shown_kind = u32(round(in.style.x));
    let scaled = select(texels, texels * draw.texels_per_unit.xyxy, OWN_TEXTURE);
    shown_region = Region(scaled.xy, max(scaled.zw, vec2f(1.0)), i32(round(in.style.y)));
    texels_per_pixel = uv_per_pixel * shown_region.size;
    shown_level = level_for(shown_region, max(texels_per_pixel.x, texels_per_pixel.y));

    var color = texel_at(uv);
    var coverage = in.style.w;
    if ANY_SHAPE {
        let in_round_shape = round_coverage(uv, shown_kind, texels.x / WHOLE_RADIUS);
        if is_round(shown_kind) {
            coverage = in_round_shape;
        }
    }
    if shown_kind >= LINEAR_GRADIENT {
        color = gradient(vec4u(texels), select(uv.x, length(uv), shown_kind == RADIAL_GRADIENT));
    } else if SMOOTH && (shown_kind == PICTURE || shown_kind == CRISP) {
        coverage = soft_coverage(uv, uv_per_pixel);
    }
    // With a margin, the shader draws outside the shape too.
    if draw.margin > 0.0 && shown_kind == MESH {
        color *= f32(is_inside(uv));
    } else if draw.margin > 0.0 && shown_kind < MESH {
        color *= select(coverage, f32(is_inside(uv)), shown_kind == JOINED);
        coverage = 1.0;
    }
    let at = (in.clip.xy + draw.origin) / draw.density;
    let painted = paint(Pixel(color, uv, in.uv_and_size.zw, at));
    return colored(painted, Coloring(in.tint, in.style.z)) * coverage * mask_at(in.clip.xy);
}
