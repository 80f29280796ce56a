// The formulas of this crate, for a GPU, where a channel runs from 0 to 1.

// There is no × 255 here: the GPU turns a channel from 0 to 1 into a byte itself.
fn encode(normal: vec3f) -> vec3f {
    return normal * 0.5 + 0.5;
}

fn decode(rgb: vec3f) -> vec3f {
    let direction = rgb * 2.0 - 1.0;
    return select(vec3f(0.0, 0.0, 1.0), normalize(direction), dot(direction, direction) > 0.0);
}
