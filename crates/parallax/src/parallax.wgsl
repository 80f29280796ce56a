// The formulas of this crate, for a GPU, where each pixel follows one ray. The shader that
// includes them supplies `surface(uv)`, the height of the map.

fn ray_travel(to_eye: vec3f, depth: f32) -> vec2f {
    return to_eye.xy * (-depth / max(to_eye.z, 0.05));
}

fn offset_uv(uv: vec2f, travel: vec2f, height: f32) -> vec2f {
    return uv + travel * (1.0 - height);
}

fn step_count(texels: f32, pixels: f32) -> f32 {
    return clamp(ceil(min(texels, pixels / 3.0)), 1.0, MOST_STEPS);
}

fn secant(above: f32, gap_above: f32, below: f32, gap_below: f32) -> f32 {
    return mix(above, below, min(gap_above / max(gap_above - gap_below, 1e-12), 1.0));
}

// The height at which the ray first meets the surface, between `top` and `bottom`.
fn march(uv: vec2f, travel: vec2f, bottom: f32, top: f32, steps: f32) -> f32 {
    // Each point on the ray is its height, and its gap over the surface.
    var above = vec2f(top, 0.0);
    var below = vec2f(bottom, 0.0);
    for (var step = 0.0; step <= steps; step += 1.0) {
        let height = mix(top, bottom, step / steps);
        let probe = vec2f(height, height - surface(offset_uv(uv, travel, height)));
        if probe.y <= 0.0 {
            below = probe;
            break;
        }
        above = probe;
    }
    for (var halving = 0; halving < HALVINGS; halving++) {
        let height = (above.x + below.x) / 2.0;
        let probe = vec2f(height, height - surface(offset_uv(uv, travel, height)));
        above = select(above, probe, probe.y > 0.0);
        below = select(probe, below, probe.y > 0.0);
    }
    return secant(above.x, above.y, below.x, below.y);
}

// The share of the light that reaches the height `start` at `uv`. `travel` is the light's.
fn self_shadow(uv: vec2f, travel: vec2f, start: f32, top: f32, steps: f32) -> f32 {
    var deepest = 0.0;
    for (var step = 1.0; step <= steps; step += 1.0) {
        let height = mix(start, top, step / steps);
        deepest = max(deepest, surface(uv + travel * (start - height)) - height);
    }
    return soft_shadow(deepest);
}

fn soft_shadow(deepest: f32) -> f32 {
    return max(1.0 - 20.0 * deepest, 0.0);
}
