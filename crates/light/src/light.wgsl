// The formulas of this crate, for a GPU, where a channel runs from 0 to 1.

fn brightness(normal: vec3f, to_light: vec3f) -> f32 {
    let cosine = dot(normal, normalize(to_light));
    return AMBIENT + (1.0 - AMBIENT) * max(cosine, 0.0);
}

fn lit(normal: vec3f, to_light: vec3f) -> vec3f {
    return BASE_COLOUR * brightness(normal, to_light);
}
