// The least that draws the sprite scenes. The program puts SCREEN, SIZE and CAMERA before this.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) at: vec2f, @location(1) tint: vec4f) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f((at + uv * SIZE - CAMERA) / SCREEN * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv, tint);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    return textureSample(image, nearest, in.uv) * in.tint;
}
