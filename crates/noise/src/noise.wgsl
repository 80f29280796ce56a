// The formulas of this crate, for a GPU. Each pixel hashes its own corners.

// The low digits of a sine. No two GPUs agree on them.
fn hash(point: vec2f) -> f32 {
    return fract(sin(dot(point, vec2f(127.1, 311.7))) * 43758.547);
}

// Whole numbers are never rounded, so this is the same on every GPU, and in Rust.
fn integer_hash(point: vec2u, seed: u32) -> f32 {
    let bits = scramble(point.x ^ scramble(point.y ^ scramble(seed)));
    return f32(bits >> 8u) / 16777216.0;
}

fn scramble(start: u32) -> u32 {
    var bits = (start ^ (start >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// A negative seed chooses the sine hash.
fn corner(point: vec2f, seed: i32) -> f32 {
    if seed < 0 {
        return hash(point);
    }
    return integer_hash(vec2u(vec2i(point)), u32(seed));
}

fn noise(corners: vec4f, within: vec2f) -> f32 {
    let weight = smoothstep(vec2f(0.0), vec2f(1.0), within);
    let top_and_bottom = mix(corners.xz, corners.yw, weight.x);
    return mix(top_and_bottom.x, top_and_bottom.y, weight.y);
}

fn noise_at(point: vec2f, seed: i32) -> f32 {
    let cell = floor(point);
    let top = vec2f(corner(cell, seed), corner(cell + vec2f(1.0, 0.0), seed));
    let bottom = vec2f(corner(cell + vec2f(0.0, 1.0), seed), corner(cell + 1.0, seed));
    return noise(vec4f(top, bottom), point - cell);
}

fn fbm(point: vec2f, seed: i32, octaves: u32) -> f32 {
    var height = 0.0;
    for (var octave = 0u; octave < octaves; octave++) {
        height += 0.5 / frequency(octave) * noise_at(point * frequency(octave), seed);
    }
    return height;
}

fn frequency(octave: u32) -> f32 {
    return f32(1u << octave);
}

fn central_normal(left: f32, right: f32, above: f32, below: f32) -> vec3f {
    return normalize(vec3f(left - right, above - below, 2.0 * STEP / DEPTH));
}

fn diamond_normal(normal: vec3f) -> vec3f {
    return normalize(vec3f(normal.xy, 1.0 - abs(normal.x) - abs(normal.y)));
}

fn orbit(time: f32) -> vec3f {
    return normalize(vec3f(0.5 * cos(time / 2.0), 0.5 * sin(time / 2.0), 1.0));
}

fn disc_diffuse(normal: vec3f, to_light: vec3f) -> f32 {
    return max(dot(normal, to_light), 0.0);
}

fn disc_specular(normal: vec3f, to_light: vec3f) -> f32 {
    let half_vector = normalize(to_light + vec3f(0.0, 0.0, 1.0));
    return pow(max(dot(normal, half_vector), 0.5), 64.0);
}

fn disc_colour(height: f32, diffuse: f32, specular: f32) -> vec3f {
    let rock = vec3f(0.4, 0.3, 0.2) + 0.2 * height;
    return rock * (0.1 + 0.8 * diffuse) + vec3f(1.0, 0.9, 0.8) * (0.5 * specular);
}
