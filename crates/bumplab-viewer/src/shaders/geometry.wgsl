// The shape's inputs, and its vertices. WebGPU has no tessellation stage, so each triangle is one
// instance of a triangular grid of points, `cuts` to a side.

// One side of the divider, as renderer.js writes it. A switch is 0 or 1.
struct View {
    eye: vec3f,
    near: f32,
    right: vec3f,
    focal: f32,
    up: vec3f,
    technique: f32,
    to_light: vec3f,
    depth: f32,
    size: vec2f,
    cuts: f32,
    steps: f32,
    show: f32,
    wireframe: f32,
    flip_green: f32,
    ignore_frame: f32,
    shadows: f32,
    frame_length: f32,
    frame_stride: f32,
    line_width: f32,
    in_tangent_space: f32,
}

// As materials.js writes it.
struct Material {
    colour: vec3f,
    gloss: f32,
    height_wrap: vec2f,
    height_range: vec2f,
    alpha_cutoff: f32,
    normal_scale: f32,
    has_normals: f32,
    has_heights: f32,
    depth: f32,
    // The depth in texels at which `baked_map` was made from the heights.
    baked_depth: f32,
    // The mean area, in the texture, of a triangle before it is cut.
    triangle_uv_area: f32,
    // Occlusion, roughness and metal where their maps are black, and where they are white.
    orm_black: vec3f,
    orm_white: vec3f,
    emission: vec3f,
}

// As meshes.rs writes them.
struct Vertex {
    position: vec3f,
    // How many vertices further on the next one at the same point is. They form a ring.
    next: i32,
    normal: vec3f,
    // The way that displacement moves it.
    direction: vec3f,
    colour: vec3f,
    tangent: vec4f,
    // ∂P/∂u and ∂P/∂v, along the tangent and the bitangent.
    stretch: vec4f,
    // The UV of the bumps, and that of the colour.
    uvs: vec4f,
    // From the colour's UV to those of occlusion and roughness, and of metal and emission.
    shifts: mat2x4f,
}

struct Triangle {
    corners: array<u32, 3>,
    // Where the edge opposite a corner is a seam: 1 + the number of the corner that faces it.
    seams: array<u32, 3>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var<storage> vertices: array<Vertex>;
@group(1) @binding(1) var<storage> triangles: array<Triangle>;
@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var colour_map: texture_2d<f32>;
@group(2) @binding(2) var colour_sampler: sampler;
@group(2) @binding(3) var normal_map: texture_2d<f32>;
@group(2) @binding(4) var normal_sampler: sampler;
@group(2) @binding(5) var baked_map: texture_2d<f32>;
@group(2) @binding(6) var baked_sampler: sampler;
@group(2) @binding(7) var height_map: texture_2d<f32>;
@group(2) @binding(8) var mean_normals: texture_2d<f32>;
@group(2) @binding(9) var means_sampler: sampler;
@group(2) @binding(10) var occlusion_map: texture_2d<f32>;
@group(2) @binding(11) var occlusion_sampler: sampler;
@group(2) @binding(12) var roughness_map: texture_2d<f32>;
@group(2) @binding(13) var roughness_sampler: sampler;
@group(2) @binding(14) var metallic_map: texture_2d<f32>;
@group(2) @binding(15) var metallic_sampler: sampler;
@group(2) @binding(16) var emission_map: texture_2d<f32>;
@group(2) @binding(17) var emission_sampler: sampler;

// Whether the light is that of step 23, or else that of step 13.
override STUDIO = false;

struct Point {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) stretch: vec4f,
    @location(4) uvs: vec4f,
    @location(5) colour: vec3f,
    // Each of these is whole along one family of the grid's edges.
    @location(6) grid: vec3f,
    // The displaced surface's own normal, in tangent space.
    @location(7) tilt: vec3f,
    @location(8) occlusion_and_roughness_uvs: vec4f,
    @location(9) metallic_and_emission_uvs: vec4f,
}

// Depth is `near` over the distance, which is precise at any distance and needs no far plane.
fn project(position: vec3f) -> vec4f {
    let offset = position - view.eye;
    let across = vec2f(dot(offset, view.right), dot(offset, view.up)) * view.focal / view.size;
    return vec4f(across, view.near, dot(offset, cross(view.up, view.right)));
}

fn height_in_level(uv: vec2f, level: f32) -> f32 {
    let wrap = vec2u(material.height_wrap);
    let fine = sample(height_map, wrap, uv, u32(level));
    return mix(fine, sample(height_map, wrap, uv, u32(ceil(level))), fract(level));
}

// On a seam each side has its own UV, and so its own height. They take the mean, or they would part.
fn agreed_height(triangle: Triangle, weights: vec3f, uv: vec2f, level: f32) -> f32 {
    var sum = vec2f(height_in_level(uv, level), 1.0);
    for (var k = 0u; k < 3u; k++) {
        let after = weights[(k + 1u) % 3u];
        let before = weights[(k + 2u) % 3u];
        if after + before == 0.0 {
            let first = i32(triangle.corners[k]);
            for (var i = first + vertices[first].next; i != first; i += vertices[i].next) {
                sum += vec2f(height_in_level(vertices[i].uvs.xy, level), 1.0);
            }
        } else if weights[k] == 0.0 && after * before > 0.0 && triangle.seams[k] > 0u {
            let facing = triangle.seams[k] - 1u;
            let corners = triangles[facing / 3u].corners;
            let there = vertices[corners[(facing + 1u) % 3u]].uvs.xy * before
                + vertices[corners[(facing + 2u) % 3u]].uvs.xy * after;
            sum += vec2f(height_in_level(there, level), 1.0);
        }
    }
    return sum.x / sum.y;
}

// The normal of the displaced grid, from the heights of the points `spacing` away in UV.
fn tilt(point: Point, spacing: f32, level: f32) -> vec3f {
    let uv = point.uvs.xy;
    let across = vec2f(spacing, 0.0);
    let rise = gradient(
        height_in_level(uv - across, level), height_in_level(uv + across, level),
        height_in_level(uv + across.yx, level), height_in_level(uv - across.yx, level),
    );
    let per_uv = rise * material.depth * view.depth / spacing;
    return normal_from_slope(per_uv * uv_per_length(point.stretch.xy, point.stretch.zw));
}

@vertex
fn place(@builtin(vertex_index) spot: u32, @builtin(instance_index) instance: u32) -> Point {
    let displacing = view.technique == DISPLACE && material.has_heights > 0.0;
    let cuts = select(1u, u32(view.cuts), displacing);
    let along = vec2u(spot % (cuts + 1u), spot / (cuts + 1u));
    let grid = vec3f(vec3u(cuts - along.x - along.y, along));
    let weights = grid / f32(cuts);
    let triangle = triangles[instance];
    let a = vertices[triangle.corners[0]];
    let b = vertices[triangle.corners[1]];
    let c = vertices[triangle.corners[2]];

    var point: Point;
    point.position = mat3x3f(a.position, b.position, c.position) * weights;
    point.normal = mat3x3f(a.normal, b.normal, c.normal) * weights;
    point.tangent = mat3x4f(a.tangent, b.tangent, c.tangent) * weights;
    point.stretch = mat3x4f(a.stretch, b.stretch, c.stretch) * weights;
    point.uvs = mat3x4f(a.uvs, b.uvs, c.uvs) * weights;
    point.colour = mat3x3f(a.colour, b.colour, c.colour) * weights;
    let shifts = a.shifts * weights.x + b.shifts * weights.y + c.shifts * weights.z;
    point.occlusion_and_roughness_uvs = point.uvs.zwzw + shifts[0];
    point.metallic_and_emission_uvs = point.uvs.zwzw + shifts[1];
    point.grid = grid;
    if displacing {
        let size = vec2f(textureDimensions(height_map));
        let texels = size.x * size.y * material.triangle_uv_area / f32(cuts * cuts);
        let level = min(level_for_triangles(texels), f32(textureNumLevels(height_map) - 1u));
        let height = agreed_height(triangle, weights, point.uvs.xy, level);
        let direction = mat3x3f(a.direction, b.direction, c.direction) * weights;
        point.position = displaced(point.position, direction, height, 1.0, material.depth * view.depth);
        point.tilt = tilt(point, sqrt(2.0 * material.triangle_uv_area) / f32(cuts), level);
    }
    point.pixel = project(point.position);
    return point;
}
