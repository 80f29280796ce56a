// The formulas of this crate, for a GPU. A frame is a matrix whose columns are T, B and N.

fn tangent_frame(normal: vec3f, tangent: vec3f, handedness: f32) -> mat3x3f {
    return mat3x3f(tangent, bitangent(normal, vec4f(tangent, handedness)), normal);
}

fn to_world(frame: mat3x3f, local: vec3f) -> vec3f {
    return frame * local;
}

fn to_tangent(frame: mat3x3f, world: vec3f) -> vec3f {
    return transpose(frame) * world;
}

fn mapped_normal(frame: mat3x3f, texel: vec3f) -> vec3f {
    return renormalise(to_world(frame, texel));
}

// This and `stretched_normal` handle stretched textures. You can ignore both in this lesson.
fn uv_per_length(along_u: vec2f, along_v: vec2f) -> mat2x2f {
    let area = along_u.x * along_v.y - along_v.x * along_u.y;
    let scale = select(0.0, 1.0 / area, abs(area) > 1e-30);
    return mat2x2f(along_v.y, -along_u.y, -along_v.x, along_u.x) * scale;
}

fn stretched_normal(texel: vec3f, span: vec2f, per_length: mat2x2f) -> vec3f {
    return vec3f(transpose(per_length) * (texel.xy * span), texel.z);
}

fn highlight(normal: vec3f, to_light: vec3f, to_eye: vec3f) -> f32 {
    let half_vector = renormalise(to_light + to_eye);
    return pow(max(dot(normal, half_vector), 0.5), 32.0) * max(dot(normal, to_light), 0.0);
}

fn blinn_phong(
    colour: vec3f, gloss: f32, normal: vec3f, to_light: vec3f, to_eye: vec3f, sun: f32,
) -> vec3f {
    let diffuse = mix(AMBIENT, brightness(normal, to_light), sun);
    return colour * diffuse + sun * gloss * highlight(normal, to_light, to_eye);
}
