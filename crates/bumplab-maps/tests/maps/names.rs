//! What the names of textures say.

use std::path::Path;

use bumplab_maps::{Name, Rank, Role, rank_sources};
use texture::Green;

#[test]
fn names_give_roles_and_derived_names() {
    use Role::*;
    for (name, role, derived) in [
        ("wall_height.png", Some(Height), "wall_normal.png"),
        ("wall.JPG", None, "wall_normal.png"),
        ("displacement.jpg", Some(Height), "normal.png"),
        ("Bricks102_1K-JPG_Displacement.jpg", Some(Height), "Bricks102_1K-JPG_Normal.png"),
        ("rough_metal_disp_2k.exr", Some(Height), "rough_metal_normal_2k.png"),
        ("WallHeightMap.tif", Some(Height), "WallNormal.png"),
        ("WALL_HEIGHT.TGA", Some(Height), "WALL_NORMAL.png"),
        ("T_Wall_H.tga", Some(Height), "T_Wall_Normal.png"),
        ("Wall_Base_Color.png", Some(Colour), "Wall_Normal.png"),
        ("mur doré_diff.png", Some(Colour), "mur doré_normal.png"),
        ("v1.2.column.png", None, "v1.2.column_normal.png"),
        ("metal.png", Some(Metallic), "metal_normal.png"),
        ("wall_normal.png", Some(Normal), "wall_normal_normal.png"),
    ] {
        let parsed = Name::of(Path::new(name));
        assert_eq!((parsed.role, parsed.with_role("normal", "png")), (role, derived.into()));
    }
}

#[test]
fn names_give_the_way_that_green_points() {
    let green = |name| Name::of(Path::new(name)).green;
    assert_eq!(green("Bricks_NormalDX.jpg"), Some(Green::Down));
    assert_eq!(green("wall_Normal_DirectX.png"), Some(Green::Down));
    assert_eq!(green("sofa_nor_gl_1k.jpg"), Some(Green::Up));
    assert_eq!(green("wall_Normal_OpenGL.png"), Some(Green::Up));
    assert_eq!(green("glass_normal.png"), None);
}

#[test]
fn the_textures_of_one_material_share_its_name() {
    let material = |name| Name::of(Path::new(name)).material();
    for name in ["Bricks102_1K-JPG_AmbientOcclusion.jpg", "Bricks102_NormalGL.png", "Bricks102.png"]
    {
        assert_eq!(material(name), "bricks102");
    }
    assert_ne!(material("land_height_1.png"), material("land_height_2.png"));
}

#[test]
fn each_material_has_its_own_best_source() {
    let names = ["a_color", "a_height", "a_NormalDX", "a_NormalGL", "b_ao", "c/a_color"];
    let ranks = |wanted| rank_sources(&names.map(Path::new), wanted);
    use Rank::*;
    assert_eq!(ranks(Role::Normal), [Below(1), Best, Below(1), Below(1), Useless, Best]);
    assert_eq!(ranks(Role::Height), [Below(3), Below(3), Below(3), Best, Best, Best]);
}

#[test]
fn a_name_with_a_green_has_a_twin_in_the_same_style() {
    for (name, twin) in [
        ("Bricks_NormalDX.jpg", "Bricks_NormalGL"),
        ("sofa_nor_gl_1k.jpg", "sofa_nor_dx_1k"),
        ("wall_Normal_DirectX.png", "wall_Normal_OpenGL"),
        ("WALL_NORMALDX.TGA", "WALL_NORMALGL"),
    ] {
        assert_eq!(Name::of(Path::new(name)).with_other_green()[0], twin);
    }
    assert!(Name::of(Path::new("wall_normal.png")).with_other_green().is_empty());
}

#[test]
fn normals_in_another_space_are_another_map() {
    let role = |name| Name::of(Path::new(name)).role;
    for name in
        ["rock_world_space_normals", "Rock_Normal_WorldSpace", "a_WorldNormal", "a_bent_normal"]
    {
        assert_eq!(role(name), Some(Role::Other), "{name}");
    }
    for name in ["world_map_normal", "bent_old_iron_pipe_normal", "object_normal"] {
        assert_eq!(role(name), Some(Role::Normal), "{name}");
    }
}

#[test]
fn occlusion_roughness_and_metal_are_told_from_their_opposites_and_from_packed_maps() {
    for (name, role) in [
        ("Bricks102_1K-JPG_AmbientOcclusion", Role::Occlusion),
        ("metal_plate_rough_1k", Role::Roughness),
        ("Gold_Metalness", Role::Metallic),
        ("wall_smoothness", Role::Other),
        ("wall_orm", Role::Other),
    ] {
        assert_eq!(Name::of(Path::new(name)).role, Some(role), "{name}");
    }
}
