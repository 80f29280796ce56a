// The disc of noise, or one of the stages on the way to it.

struct Inputs {
    size: vec2f,
    time: f32,
    seed: f32,
    octaves: f32,
    stage: f32,
    true_normal: f32,
}

@group(0) @binding(0) var<uniform> inputs: Inputs;

const RADIUS = 0.8;
const DRIFT = vec2f(0.02, 0.01);
const BACKGROUND = vec3f(26.0, 26.0, 38.0) / 255.0;

fn height_at(uv: vec2f) -> f32 {
    return fbm(uv * CELLS, i32(inputs.seed), u32(inputs.octaves));
}

@fragment
fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let share = pixel.xy / inputs.size;
    if length((share - 0.5) * 2.0 * vec2f(inputs.size.x / inputs.size.y, 1.0)) > RADIUS {
        return vec4f(BACKGROUND, 1.0);
    }
    let uv = share + DRIFT * inputs.time;
    let across = vec2f(STEP, 0.0);
    let height = height_at(uv);
    var normal = central_normal(
        height_at(uv - across), height_at(uv + across),
        height_at(uv - across.yx), height_at(uv + across.yx),
    );
    if inputs.true_normal == 0.0 {
        normal = diamond_normal(normal);
    }
    let diffuse = disc_diffuse(normal, orbit(inputs.time));
    let specular = disc_specular(normal, orbit(inputs.time));
    let lit = disc_colour(height, diffuse, specular);
    let stages = array(lit, vec3f(height), encode(normal), vec3f(diffuse), vec3f(specular));
    return vec4f(stages[u32(inputs.stage)], 1.0);
}
