// The lab's plane under a light that moves. Left of the divider it is flat, or shows its map.

struct Inputs {
    to_light: vec3f,
    side: f32,
    divider: f32,
    green: f32,
    show_normals: f32,
    map_on_left: f32,
}

@group(0) @binding(0) var<uniform> inputs: Inputs;

@fragment
fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let left = pixel.x < inputs.divider * inputs.side;
    var normal = normal_at(pixel.xy * SIZE / inputs.side - 0.5) * vec3f(1.0, inputs.green, 1.0);
    if left && inputs.map_on_left == 0.0 {
        normal = vec3f(0.0, 0.0, 1.0);
    }
    let as_colours = inputs.show_normals > 0.0 || (left && inputs.map_on_left > 0.0);
    return vec4f(select(lit(normal, inputs.to_light), encode(normal), as_colours), 1.0);
}
