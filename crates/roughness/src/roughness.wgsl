// The formulas of this crate, for a GPU.

const PI = 3.14159265;

struct Surface {
    colour: vec3f,
    roughness: f32,
    metallic: f32,
}

struct Lamp {
    direction: vec3f,
    rim: f32,
    brightness: f32,
}

fn reflectance(surface: Surface, normal: vec3f, to_light: vec3f, to_eye: vec3f) -> vec3f {
    let width = alpha(surface.roughness);
    let half_vector = renormalise(to_light + to_eye);
    let specular = distribution(dot(normal, half_vector), width)
        * visibility(abs(dot(normal, to_light)), abs(dot(normal, to_eye)), width);
    let cos_facet = dot(to_eye, half_vector);
    let dielectric = mix(surface.colour / PI, vec3f(specular), fresnel(DIELECTRIC, cos_facet));
    let metal = mix(surface.colour, vec3f(1.0), fresnel(0.0, cos_facet)) * specular;
    return mix(dielectric, metal, surface.metallic);
}

fn alpha(roughness: f32) -> f32 {
    let clamped = max(roughness, LEAST_ROUGHNESS);
    return clamped * clamped;
}

fn distribution(cosine: f32, alpha: f32) -> f32 {
    let squared = alpha * alpha;
    let bell = cosine * cosine * (squared - 1.0) + 1.0;
    return select(0.0, squared / (PI * bell * bell), cosine > 0.0);
}

fn visibility(cos_light: f32, cos_eye: f32, alpha: f32) -> f32 {
    let cosines = vec2f(cos_light, cos_eye);
    let widened = sqrt(mix(cosines * cosines, vec2f(1.0), alpha * alpha));
    return 0.5 / max(dot(cosines.yx, widened), 1e-9);
}

fn fresnel(head_on: f32, cosine: f32) -> f32 {
    let grazing = 1.0 - cosine;
    return mix(head_on, 1.0, grazing * (grazing * grazing) * (grazing * grazing));
}

fn spread(mean_length: f32) -> f32 {
    return 2.0 * max(1.0 - mean_length, 0.0) / max(mean_length, 1e-6);
}

fn roughened(roughness: f32, spread: f32) -> f32 {
    let width = roughness * roughness;
    return sqrt(sqrt(min(width * width + spread, 1.0)));
}

fn area_level(footprint: Footprint, size: vec2f) -> f32 {
    let area = determinant(mat2x2f(footprint.across, footprint.down)) * size.x * size.y;
    return 0.5 * mip_level(vec2f(area, 0.0), vec2f());
}

fn studio_light(
    surface: Surface, normal: vec3f, to_light: vec3f, to_eye: vec3f, sun: f32, occlusion: f32,
) -> vec3f {
    let width = alpha(surface.roughness);
    let cos_eye = dot(normal, to_eye);
    let reflection = renormalise(mix(2.0 * cos_eye * normal - to_eye, normal, width));
    var scattered = WALLS;
    var mirrored = WALLS;
    for (var i = 0; i < LAMP_COUNT; i++) {
        let lamp = LAMPS[i];
        scattered += lamp.brightness * diffuse_share(lamp.rim, dot(lamp.direction, normal));
        mirrored += lamp.brightness * blurred_share(lamp.rim, dot(lamp.direction, reflection), width);
    }
    let sunlight = PI * SUN * sun * max(dot(normal, to_light), 0.0);
    return reflectance(surface, normal, to_light, to_eye) * sunlight
        + room_light(surface, abs(cos_eye), scattered, mirrored) * occlusion;
}

fn room_light(surface: Surface, cos_eye: f32, scattered: f32, mirrored: f32) -> vec3f {
    let width = alpha(surface.roughness);
    let grazing = 1.0 - cos_eye;
    let lost = width * (1.0 - 0.93 * width + cos_eye * (3.46 * width - 1.23));
    let escapes = 1.0 / (1.0 + max(lost, 0.0));
    let sheen = (fresnel(0.0, cos_eye) + 2.38 * width * grazing * grazing) / (1.0 + width * (5.6 + 70.0 * width));
    let head_on = vec4f(surface.colour, DIELECTRIC);
    let specular = mix(head_on, vec4f(1.0), sheen) * mix(vec4f(escapes), vec4f(1.0), head_on);
    let dielectric = mix(surface.colour * scattered, vec3f(mirrored), specular.w);
    return mix(dielectric, specular.xyz * mirrored, surface.metallic);
}

fn diffuse_share(rim: f32, cosine: f32) -> f32 {
    let quadratic = 5.0 / 32.0 * rim * (3.0 * cosine * cosine - 1.0);
    return 0.5 * (1.0 - rim) + (1.0 - rim * rim) * (0.5 * cosine + quadratic);
}

fn blurred_share(rim: f32, cosine: f32, alpha: f32) -> f32 {
    let width = alpha / (1.0 + alpha);
    let blur = 2.0 * width * width / (1.0 + width * width);
    let inside = (1.0 - blur) * cosine - rim;
    return 0.5 + 0.5 * inside / sqrt(inside * inside + blur * (2.0 - blur) * (1.0 - rim * rim));
}

fn neutral_tone(light: vec3f) -> vec3f {
    let knee = 0.8 - DIELECTRIC;
    let darkest = min(min(light.r, light.g), min(light.b, 2.0 * DIELECTRIC));
    let own = light - (darkest - darkest * darkest * (0.25 / DIELECTRIC));
    let peak = max(max(own.r, own.g), max(own.b, knee));
    let new_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3f(new_peak), own * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
}
