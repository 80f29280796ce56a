// The shape's pixels: follow the view ray, read the maps where it lands, and light that point.

const WIRE = vec3f(0.05, 0.95, 1.0);

// A map's UV at a pixel, and its footprint. Parallax makes UVs jump, so that is the smooth surface's.
struct Place {
    uv: vec2f,
    footprint: Footprint,
}

fn place_of(uv: vec2f) -> Place {
    return Place(uv, Footprint(dpdx(uv), dpdy(uv)));
}

// Each map's UV moves as many `pixels` across the picture as parallax moved that of the bumps.
fn moved(at: Place, pixels: vec2f) -> Place {
    return Place(at.uv + mat2x2f(at.footprint.across, at.footprint.down) * pixels, at.footprint);
}

fn surface(uv: vec2f) -> f32 {
    return sample(height_map, vec2u(material.height_wrap), uv, 0u);
}

// A GPU counts v down the rows.
fn flipped(uv: vec2f) -> vec2f {
    return vec2f(uv.x, 1.0 - uv.y);
}

fn read(map: texture_2d<f32>, filtering: sampler, at: Place) -> vec4f {
    if !STUDIO {
        return textureSampleGrad(map, filtering, flipped(at.uv), at.footprint.across, at.footprint.down);
    }
    let row = taps(at.footprint, vec2f(textureDimensions(map)));
    var sum = vec4f();
    for (var number = 0.0; number < min(row.count, MOST_TAPS); number += 1.0) {
        sum += textureSampleLevel(map, filtering, flipped(at.uv + tap_offset(row, number)), row.level);
    }
    return sum / row.count;
}

fn steps_for(way: vec2f, pixels_per_uv: mat2x2f) -> f32 {
    let texels = length(way * vec2f(textureDimensions(height_map)));
    return min(step_count(texels, length(pixels_per_uv * way)), view.steps);
}

// The normal in tangent space.
fn local_normal(point: Point, at: Place) -> vec3f {
    if view.technique != TEXTURE && material.has_normals > 0.0 {
        let scale = material.normal_scale * view.depth;
        return decode(read(normal_map, normal_sampler, at).rgb) * vec3f(scale, scale, 1.0);
    }
    if view.technique == TEXTURE || material.has_heights == 0.0 {
        return vec3f(0.0, 0.0, 1.0);
    }
    if view.technique == DISPLACE {
        return point.tilt;
    }
    let texel = decode(read(baked_map, baked_sampler, at).rgb);
    return unbaked(point, texel);
}

// Fits a normal of `baked_map` to the surface.
fn unbaked(point: Point, texel: vec3f) -> vec3f {
    let span = vec2f(textureDimensions(height_map)) * material.depth * view.depth / material.baked_depth;
    return stretched_normal(texel, span, uv_per_length(point.stretch.xy, point.stretch.zw));
}

// How much of a pixel the grid's edges cover. They fade where they would cover everything.
fn wire(grid: vec3f, per_pixel: vec3f) -> f32 {
    let pixels = abs(grid - round(grid)) / per_pixel;
    let cover = saturate(0.3 * view.line_width + 0.5 - pixels) * saturate(0.06 / per_pixel + 0.25);
    return max(cover.x, max(cover.y, cover.z));
}

@fragment
fn paint(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let steps = place_of(point.uvs.xy).footprint;
    let colour_place = place_of(point.uvs.zw);
    let finish_places = array(
        place_of(point.occlusion_and_roughness_uvs.xy), place_of(point.occlusion_and_roughness_uvs.zw),
        place_of(point.metallic_and_emission_uvs.xy), place_of(point.metallic_and_emission_uvs.zw),
    );
    let edges = wire(point.grid, max(fwidth(point.grid), vec3f(1e-6))) * view.wireframe;
    if textureSampleLevel(colour_map, colour_sampler, flipped(point.uvs.zw), 0.0).a < material.alpha_cutoff {
        discard;
    }
    let frame = tangent_frame(point.normal, point.tangent.xyz, point.tangent.w) * select(-1.0, 1.0, front);
    let to_eye = renormalise(view.eye - point.position);
    let pixels_per_uv = uv_per_length(steps.across, steps.down);

    var uv = point.uvs.xy;
    var sun = 1.0;
    if view.technique == PARALLAX && material.has_heights > 0.0 {
        let per_length = uv_per_length(point.stretch.xy, point.stretch.zw);
        let depth = material.depth * view.depth;
        let bottom = material.height_range.x;
        let top = material.height_range.y;
        let travel = per_length * ray_travel(to_tangent(frame, to_eye), depth);
        let height = march(uv, travel, bottom, top, steps_for(travel * (top - bottom), pixels_per_uv));
        uv = offset_uv(uv, travel, height);
        if view.shadows > 0.0 {
            let to_light = to_tangent(frame, view.to_light);
            let back = per_length * ray_travel(to_light, depth);
            // A shadow's edge has no halvings, so it needs a step for each pixel.
            let climb = steps_for(back * (top - height), pixels_per_uv * 3.0);
            // A ray that starts a hair under the surface would shadow itself.
            sun = self_shadow(uv, back, max(height, surface(uv)), top, climb) * f32(to_light.z > 0.0);
        }
    }

    let shift = pixels_per_uv * (uv - point.uvs.xy);
    let texel = read(colour_map, colour_sampler, moved(colour_place, shift));
    let colour = texel.rgb * point.colour * material.colour;
    let local = local_normal(point, Place(uv, steps)) * vec3f(1.0, 1.0 - 2.0 * view.flip_green, 1.0);
    let ignored = view.ignore_frame > 0.0 && view.technique != TEXTURE;
    let normal = select(mapped_normal(frame, local), renormalise(local), ignored);

    var light = blinn_phong(colour, material.gloss, normal, view.to_light, to_eye, sun);
    if STUDIO {
        let lost = lost_spread(point, Place(uv, steps));
        light = in_studio(colour, finish(finish_places, shift), lost, normal, to_eye, sun);
    } else if view.in_tangent_space > 0.0 && !ignored {
        // The other way round: the normal stays as the map has it, and the light and the eye come in.
        let local_light = renormalise(to_tangent(frame, view.to_light));
        let local_eye = renormalise(to_tangent(frame, to_eye));
        light = blinn_phong(colour, material.gloss, renormalise(local), local_light, local_eye, sun);
    }
    let shown = array(linear_to_srgb(saturate(light)), encode(normal), encode(frame[0]), encode(frame[1]));
    return vec4f(mix(shown[u32(view.show)], WIRE, edges), 1.0);
}
