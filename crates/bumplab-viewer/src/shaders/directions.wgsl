// Every direction that faces the viewer, as its colour. x runs to the right and y down the picture.

struct Inputs {
    side: f32,
}

@group(0) @binding(0) var<uniform> inputs: Inputs;

const OFF_THE_DISC = vec3f(0.15, 0.16, 0.18);

@fragment
fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let across = pixel.xy / inputs.side * 2.0 - 1.0;
    let z2 = 1.0 - dot(across, across);
    let colour = encode(vec3f(across, sqrt(max(z2, 0.0))));
    // The rim fades over one pixel.
    let inside = saturate(z2 * inputs.side / 4.0 + 1.0);
    return vec4f(mix(OFF_THE_DISC, saturate(colour), inside), 1.0);
}
