// A height map in three bands: its heights, the normals that they give, and those normals lit.

struct Inputs {
    to_light: vec3f,
    side: f32,
    // From black to white, as a share of the map's width.
    depth: f32,
    // 0 for all three bands, or the number of the one that fills the picture.
    show: f32,
}

@group(0) @binding(0) var<uniform> inputs: Inputs;
@group(0) @binding(1) var heights: texture_2d<f32>;

fn height_at(uv: vec2f) -> f32 {
    return sample(heights, vec2u(REPEAT), uv, 0u);
}

@fragment
fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let uv = vec2f(pixel.x, inputs.side - pixel.y) / inputs.side;
    let texels = f32(textureDimensions(heights).x);
    let across = vec2f(1.0 / texels, 0.0);
    let rise = gradient(
        height_at(uv - across), height_at(uv + across),
        height_at(uv + across.yx), height_at(uv - across.yx),
    );
    let normal = normal_from_slope(rise * inputs.depth * texels);
    let bands = array(vec3f(height_at(uv)), encode(normal), lit(normal, inputs.to_light));
    return vec4f(bands[u32(select(inputs.show - 1.0, uv.x * 3.0, inputs.show == 0.0))], 1.0);
}
