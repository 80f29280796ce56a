// Getting maps ready: mip levels, heights from a picture, and normals from heights.

struct Baking {
    wrap: vec2f,
    // From black to white, in texels.
    depth: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var<uniform> baking: Baking;

// The mean of what a texel of the next level covers: two texels each way, or parts of three.
fn mean(pixel: vec2f) -> vec4f {
    let size = textureDimensions(source);
    let span = vec2f(size) / vec2f(max(size / 2u, vec2u(1u)));
    let start = floor(pixel) * span;
    var sum = vec4f(0.0);
    for (var i = 0u; i < 9u; i++) {
        let texel = floor(start) + vec2f(vec2u(i % 3u, i / 3u));
        let share = saturate(min(texel + 1.0, start + span) - max(texel, start)) / span;
        sum += share.x * share.y * textureLoad(source, min(vec2u(texel), size - 1u), 0);
    }
    return sum;
}

@fragment
fn halve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return mean(pixel.xy);
}

@fragment
fn halve_normals(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(encode(decode(mean(pixel.xy).rgb)), 1.0);
}

// Means that keep their length, less the flat normal: half floats are precise only near 0.
@fragment
fn mean_normals(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    var sum = vec3f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let texel = min(2u * vec2u(pixel.xy) + vec2u(i % 2u, i / 2u), textureDimensions(source) - 1u);
        sum += decode(textureLoad(source, texel, 0).rgb);
    }
    return vec4f(sum / 4.0 - vec3f(0.0, 0.0, 1.0), 1.0);
}

@fragment
fn heights(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(luminance(textureLoad(source, vec2u(pixel.xy), 0).rgb));
}

fn beside(pixel: vec2f, across: f32, down: f32) -> f32 {
    let size = vec2f(textureDimensions(source));
    return textureLoad(source, index(vec2u(baking.wrap), floor(pixel) + vec2f(across, down), size), 0).r;
}

@fragment
fn normals(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = pixel.xy;
    let rise = gradient(beside(at, -1, 0), beside(at, 1, 0), beside(at, 0, -1), beside(at, 0, 1));
    return vec4f(encode(normal_from_slope(rise * baking.depth)), 1.0);
}
