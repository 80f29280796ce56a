// The formulas of this crate, for a GPU. Its samplers filter colours and normals, but not every
// GPU filters 32-bit floats, so heights are filtered here.

const REPEAT = 0u;
const CLAMP = 1u;

// The texel in `0..size` that stands for `texel`, under a rule for each axis.
fn index(wrap: vec2u, texel: vec2f, size: vec2f) -> vec2u {
    let repeated = texel - size * floor((texel + 0.5) / size);
    let folded = texel - 2.0 * size * floor((texel + 0.5) / (2.0 * size));
    let mirrored = min(folded, 2.0 * size - 1.0 - folded);
    let chosen = select(select(mirrored, texel, wrap == vec2u(CLAMP)), repeated, wrap == vec2u(REPEAT));
    return vec2u(clamp(chosen, vec2f(0.0), size - 1.0));
}

fn texel_position(coordinate: vec2f, size: vec2f) -> vec2f {
    return coordinate * size - 0.5;
}

// The corners are given by rows.
fn bilinear(corners: vec4f, share: vec2f) -> f32 {
    let rows = mix(corners.xz, corners.yw, share.x);
    return mix(rows.x, rows.y, share.y);
}

// The value at `uv`, whose v points up, in one level of a map of plain numbers.
fn sample(map: texture_2d<f32>, wrap: vec2u, uv: vec2f, level: u32) -> f32 {
    let size = vec2f(textureDimensions(map, level));
    let position = texel_position(vec2f(uv.x, 1.0 - uv.y), size);
    let low = index(wrap, floor(position), size);
    let high = index(wrap, floor(position) + 1.0, size);
    let corners = vec4f(
        textureLoad(map, low, level).r, textureLoad(map, vec2u(high.x, low.y), level).r,
        textureLoad(map, vec2u(low.x, high.y), level).r, textureLoad(map, high, level).r,
    );
    return bilinear(corners, fract(position));
}

fn renormalise(mean: vec3f) -> vec3f {
    return select(vec3f(0.0, 0.0, 1.0), normalize(mean), dot(mean, mean) > 0.0);
}

fn linear_to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// A GPU has an anisotropic filter of its own, but no two makes agree on it.
struct Footprint {
    across: vec2f,
    down: vec2f,
}

struct Taps {
    along: vec2f,
    count: f32,
    level: f32,
}

fn mip_level(across: vec2f, down: vec2f) -> f32 {
    return 0.5 * rough_log2(max(dot(across, across), dot(down, down)));
}

fn rough_log2(x: f32) -> f32 {
    return f32(bitcast<i32>(x)) / 8388608.0 - 127.0;
}

fn taps(footprint: Footprint, size: vec2f) -> Taps {
    let across = footprint.across * size;
    let down = footprint.down * size;
    let along = select(footprint.down, footprint.across, dot(across, across) > dot(down, down));
    let long = max(length(along * size), 1e-9);
    let width = max(abs(across.x * down.y - across.y * down.x) / long, long / MOST_TAPS);
    return Taps(along, max(floor(long / max(width, 1.0) + 0.5), 1.0), mip_level(vec2f(width, 0.0), vec2f()));
}

fn tap_offset(taps: Taps, number: f32) -> vec2f {
    return taps.along * ((number + 0.5) / taps.count - 0.5);
}
