// Copies the finished picture to a target that encodes sRGB itself, and so wants it linear.

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn decode_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn decode_fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let colour = textureLoad(picture, vec2i(at.xy), 0).rgb;
    let curved = pow((colour + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, colour / 12.92, colour <= vec3f(0.04045)), 1.0);
}
