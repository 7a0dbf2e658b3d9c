// Every shader. Colours are written in sRGB, and light is added up as the square of that.
// Depth is reversed, with no far plane. Fragments do as little as they can, for software adapters.

struct Globals {
    eye: vec4f,        // w: the clock
    right: vec4f,      // w: half the view's width a metre ahead
    up: vec4f,         // w: half its height
    ahead: vec4f,
    to_sun: vec4f,
    sunlight: vec4f,
    from_above: vec4f,
    from_below: vec4f,
    zenith: vec4f,     // w: 1 by night
    horizon: vec4f,    // w: one over the fog's distance
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var materials: texture_2d_array<f32>;
@group(0) @binding(2) var stamps: texture_2d_array<f32>;
@group(0) @binding(3) var lightmap: texture_2d<f32>;
@group(0) @binding(4) var tiled: sampler;
@group(0) @binding(5) var clamped: sampler;
@group(0) @binding(6) var flat_sampler: sampler;

const NEAR = 0.04;

fn project(from_eye: vec3f) -> vec4f {
    let across = vec2f(dot(from_eye, globals.right.xyz), dot(from_eye, globals.up.xyz));
    return vec4f(across / vec2f(globals.right.w, globals.up.w), NEAR, dot(from_eye, globals.ahead.xyz));
}

// For what lies on a face: a little nearer in depth, at the same pixels.
fn project_over(position: vec3f) -> vec4f {
    let clip = project(position - globals.eye.xyz);
    return vec4f(clip.xy, clip.z * 1.003, clip.w);
}

// `depth` is in fog distances.
fn fogged(colour: vec3f, depth: f32) -> vec3f {
    return mix(globals.horizon.rgb, colour, 1.0 / (1.0 + depth * (0.6 + 1.4 * depth)));
}

// Rounds off highlights, which would otherwise clip and change hue.
fn shoulder(colour: vec3f) -> vec3f {
    let held = min(colour, vec3f(1.3));
    let over = max(held - 0.7, vec3f(0.0));
    return held - over * over * (1.0 / 1.2);
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The centre of a pixel that a face only partly covers may lie in another face's chart.
    // Mesa's software driver scales a centroid by the centre's depth, which `z`, sent as 1, undoes.
    @location(4) @interpolate(perspective, centroid) charted: vec3f,
    @location(1) depth: f32,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) sun: vec3f,
}

@vertex
fn surface_vertex(
    @location(0) position: vec3f,
    @location(1) uv: vec4f,
    @location(2) tint: vec4f,
    @location(3) sun: f32,
) -> Surface {
    let clip = project(position - globals.eye.xyz);
    let layer = tint.a * 255.0 + 0.5;
    let charted = vec3f(uv.zw, 1.0);
    return Surface(clip, uv.xy, charted, clip.w * globals.horizon.w, vec4f(tint.rgb, layer), globals.sunlight.rgb * sun);
}

@fragment
fn surface_fragment(in: Surface) -> @location(0) vec4f {
    let paint = textureSample(materials, tiled, in.uv, i32(in.tint.a)).rgb * in.tint.rgb;
    let baked = textureSampleLevel(lightmap, flat_sampler, in.charted.xy / in.charted.z, 0.0);
    // Steepened, so that a shadow's edge is finer than the lightmap.
    let sunlit = saturate(baked.a * 2.0 - 0.5);
    let light = sqrt(baked.rgb * baked.rgb * 4.0 + in.sun * sunlit);
    return vec4f(fogged(shoulder(paint * light), in.depth), 1.0);
}

struct Lit {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) offset: vec4f,
    @location(2) @interpolate(flat, either) cone: vec4f,
    @location(3) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn lit_vertex(
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) offset: vec4f,
    @location(3) cone: vec4f,
    @location(4) colour: vec4f,
) -> Lit {
    return Lit(project_over(position), uv, offset, cone, colour + vec4f(0.0, 0.0, 0.0, 0.5));
}

@fragment
fn lit_fragment(in: Lit) -> @location(0) vec4f {
    let paint = textureSample(materials, tiled, in.uv, i32(in.colour.a)).rgb;
    let squared = dot(in.offset.xyz, in.offset.xyz) + 1e-6;
    let inverse = inverseSqrt(squared);
    let left = saturate(1.0 - squared * inverse);
    let within = saturate(dot(in.offset.xyz, in.cone.xyz) * inverse + in.cone.w);
    let facing = 0.55 + 0.45 * in.offset.w * inverse;
    let light = in.colour.rgb * (left * (0.7 + 0.55 * left) * within * facing);
    // Held back where it is strong, so that the texture still shows.
    return vec4f(paint * light / (1.0 + 0.6 * max(light.r, max(light.g, light.b))), 0.0);
}

struct Painted {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

struct Instance {
    @location(4) x: vec4f,
    @location(5) y: vec4f,
    @location(6) z: vec4f,
    @location(7) main: vec4f,
    @location(8) trim: vec4f,
    @location(9) aura: vec4f,
    @location(10) lamp: vec4f,
    @location(11) towards: vec4f,
}

// `finish` is how much it takes of the main colour and of the trim, its shine and its gloss.
@vertex
fn model_vertex(
    @location(0) position: vec3f,
    @location(1) facing: vec4f,
    @location(2) colour: vec4f,
    @location(3) finish: vec4f,
    it: Instance,
) -> Painted {
    let point = vec4f(position, 1.0);
    let from_eye = vec3f(dot(it.x, point), dot(it.y, point), dot(it.z, point));
    let normal = normalize(vec3f(dot(it.x.xyz, facing.xyz), dot(it.y.xyz, facing.xyz), dot(it.z.xyz, facing.xyz)));
    let to_eye = -normalize(from_eye);
    let head_on = saturate(dot(normal, to_eye));
    let rim = (1.0 - head_on) * (1.0 - head_on);

    let coated = colour.rgb * mix(mix(vec3f(1.0), it.main.rgb, finish.x), it.trim.rgb, finish.y);
    let paint = mix(coated, vec3f(0.13, 0.115, 0.11) + coated * 0.12, it.trim.a);
    let sun = globals.sunlight.rgb * it.lamp.w;
    let ambient = mix(globals.from_below.rgb, globals.from_above.rgb * 1.25, normal.y * 0.5 + 0.5);
    // The last term is from the eye, so that a figure reads in the darkest corner.
    let light = ambient * it.towards.w
        + sun * saturate(dot(normal, globals.to_sun.xyz))
        + it.lamp.rgb * saturate(dot(normal, it.towards.xyz) * 0.7 + 0.3)
        + (0.14 + 0.14 * globals.zenith.w) * head_on;
    let mirrored = reflect(-to_eye, normal);
    let glint = sun * pow(saturate(dot(mirrored, globals.to_sun.xyz)), 8.0)
        + it.lamp.rgb * pow(saturate(dot(mirrored, it.towards.xyz)), 8.0) * 0.5
        + globals.from_above.rgb * (rim + saturate(mirrored.y)) * 0.4;
    let lit = sqrt(paint * paint * light + glint * finish.w * 0.22 * (1.0 - it.trim.a));
    let shine = max(finish.z * (1.0 - it.trim.a), it.main.a);
    // What shines pales where it faces the eye and deepens at its edges, so that it keeps its form.
    let shining = mix(paint * paint * 0.5 + paint * 0.4, paint * 1.2 + 0.08, head_on * head_on);
    let shown = mix(lit, shining, shine) + it.aura.rgb * (0.12 + rim * 1.3);

    var clip = project(from_eye);
    if it.aura.w > 0.0 {
        // In the player's hands: a lens of its own, and a depth that no wall reaches.
        clip = vec4f(clip.xy * it.aura.w, 0.9 * clip.w + 0.1 * NEAR, clip.w);
    }
    return Painted(clip, fogged(shoulder(shown), max(clip.w, 0.0) * globals.horizon.w));
}

@fragment
fn model_fragment(in: Painted) -> @location(0) vec4f {
    return vec4f(in.colour, 1.0);
}

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
    @location(2) @interpolate(flat, either) layer: i32,
}

@vertex
fn sprite_vertex(@location(0) position: vec3f, @location(1) uv: vec3f, @location(2) colour: vec4f) -> Sprite {
    return Sprite(project_over(position), uv.xy, colour, i32(uv.z));
}

@fragment
fn sprite_fragment(in: Sprite) -> @location(0) vec4f {
    return in.colour * textureSample(stamps, clamped, in.uv, in.layer);
}

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) way: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let across = globals.right.xyz * globals.right.w * corner.x + globals.up.xyz * globals.up.w * corner.y;
    return Sky(vec4f(corner, 0.0, 1.0), globals.ahead.xyz + across);
}

@fragment
fn sky_fragment(in: Sky) -> @location(0) vec4f {
    let way = normalize(in.way);
    let height = saturate(way.y);
    let night = globals.zenith.w;
    let low = (1.0 - height) * (1.0 - height);
    let off_sun = 1.0 - dot(way, globals.to_sun.xyz);
    let sun = sqrt(globals.sunlight.rgb);
    let halo = (0.3 / (1.0 + off_sun * 18.0) + 0.5 / (1.0 + off_sun * 400.0)) * saturate(height * 8.0);
    var colour = mix(globals.zenith.rgb, globals.horizon.rgb, low * low) + sun * halo * (0.8 - 0.4 * night);
    colour = mix(colour, sun * 0.3 + 0.8, saturate((0.0007 - off_sun) * 12000.0) * saturate(height * 50.0));

    let overhead = way.xz / (height + 0.25) * 0.24 + globals.eye.w * 0.001;
    let thickness = textureSampleLevel(materials, tiled, overhead, 0, 0.0).rg;
    let cover = saturate((thickness.r - 0.56) * 10.0) * saturate(height * 6.0 - 0.1);
    let bright = saturate(0.75 + (thickness.r - thickness.g) * 4.0 - (thickness.r - 0.55) * 1.2);
    let cloud = mix(globals.horizon.rgb * 0.88, mix(sun * 0.6 + 0.42, globals.horizon.rgb * 1.3, night), bright);
    return vec4f(mix(colour, cloud, cover * (0.9 - 0.35 * night)), 1.0);
}
