// A material's finish, lit as step 23 does it.

struct Finish {
    orm: vec3f,
    emission: vec3f,
}

// `places` are those of the four maps, before parallax has moved them by `shift`.
fn finish(places: array<Place, 4>, shift: vec2f) -> Finish {
    let shares = vec3f(
        read(occlusion_map, occlusion_sampler, moved(places[0], shift)).r,
        read(roughness_map, roughness_sampler, moved(places[1], shift)).g,
        read(metallic_map, metallic_sampler, moved(places[2], shift)).b,
    );
    let glow = read(emission_map, emission_sampler, moved(places[3], shift)).rgb;
    return Finish(mix(material.orm_black, material.orm_white, shares), glow * material.emission);
}

// The spread of the bumps that the filter has averaged away.
fn lost_spread(point: Point, at: Place) -> f32 {
    let is_baked = material.has_normals == 0.0;
    if view.technique == TEXTURE || (is_baked && (material.has_heights == 0.0 || view.technique == DISPLACE)) {
        return 0.0;
    }
    let level = area_level(at.footprint, vec2f(textureDimensions(mean_normals)));
    let mean = textureSampleLevel(mean_normals, means_sampler, flipped(at.uv), level).xyz + vec3f(0.0, 0.0, 1.0);
    let diagonal = vec3f(1.0, 1.0, 0.0);
    let slope = select(diagonal * material.normal_scale * view.depth, unbaked(point, diagonal), is_baked);
    // Level −1 of the means is the normal map itself, which has lost nothing.
    return spread(length(mean)) * saturate(level + 1.0) * dot(slope, slope) / 2.0;
}

fn in_studio(colour: vec3f, own: Finish, lost: f32, normal: vec3f, to_eye: vec3f, sun: f32) -> vec3f {
    let axes = transpose(mat3x3f(view.right, view.up, cross(view.right, view.up)));
    let matter = Surface(colour, roughened(own.orm.g, lost), own.orm.b);
    let light = studio_light(matter, axes * normal, axes * view.to_light, axes * to_eye, sun, own.orm.r);
    return neutral_tone(light + own.emission);
}
