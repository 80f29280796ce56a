// The formula of this crate, for a GPU.

// `pixel` need not be whole, so the domes stay round at any magnification.
fn normal_at(pixel: vec2f) -> vec3f {
    let across_cell = fract(pixel / CELL) * 2.0 - 1.0;
    let r2 = dot(across_cell, across_cell);
    if r2 < 1.0 {
        return vec3f(across_cell, sqrt(1.0 - r2));
    }
    return vec3f(0.0, 0.0, 1.0);
}
