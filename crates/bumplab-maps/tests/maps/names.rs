//! What the names of textures say.

use std::path::Path;

use bumplab_maps::{Channel, FileSet, Name, Rank, Role, SetError, rank_sources};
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

/// Each role's file as `role=name`, or the error.
fn set(names: &str, chosen: Option<&str>) -> Result<String, SetError> {
    let images: Vec<_> =
        names.split_whitespace().map(|name| format!("{name}.png").into()).collect();
    let chosen = chosen.map(|name| format!("{name}.png"));
    let FileSet { maps, .. } = FileSet::among(&images, chosen.as_ref().map(Path::new))?;
    let word = |(role, path): (Role, &Path)| {
        format!("{}={}", role.name(), path.with_extension("").display())
    };
    Ok(maps.iter().map(|(&role, path)| word((role, path))).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_vendors_set_is_sorted_by_its_names() {
    for (names, expected) in [
        (
            "Metal1 Metal1_1K-JPG_Color Metal1_1K-JPG_Metalness Metal1_1K-JPG_NormalDX Metal1_1K-JPG_NormalGL",
            "colour=Metal1_1K-JPG_Color normal=Metal1_1K-JPG_NormalGL metallic=Metal1_1K-JPG_Metalness",
        ),
        (
            "metallic_a_arm_1k metallic_a_diff_1k metallic_a_rough_1k",
            "colour=metallic_a_diff_1k occlusion=metallic_a_arm_1k roughness=metallic_a_rough_1k metallic=metallic_a_arm_1k",
        ),
        (
            "B_BUMP_2K B_COL_VAR1_2K B_COL_VAR2_2K B_DISP16_2K B_GLOSS_2K",
            "colour=B_COL_VAR1_2K height=B_DISP16_2K roughness=B_GLOSS_2K",
        ),
        ("albedo ao emissive", "colour=albedo emission=emissive occlusion=ao"),
        ("wall wall_normal", "colour=wall normal=wall_normal"),
        ("T_A_D T_A_N T_A_R", "colour=T_A_D normal=T_A_N roughness=T_A_R"),
    ] {
        assert_eq!(set(names, None).unwrap(), expected);
    }
}

#[test]
fn of_several_materials_one_must_be_chosen() {
    let names = "wall_ao wall_color wall_old_color wall_old_roughness";
    assert!(matches!(set(names, None), Err(SetError::Several(files)) if files.len() == 2));
    assert_eq!(set(names, Some("wall_ao")).unwrap(), "colour=wall_color occlusion=wall_ao");
    assert_eq!(set("cat normal", Some("cat")).unwrap(), "colour=cat");
    assert_eq!(set("cat dog", None), Err(SetError::NoMaps));
}

#[test]
fn a_name_tells_how_its_channels_are_packed() {
    for (name, expected) in [
        ("a_ORM.png", [Some(0), Some(1), Some(2)]),
        ("a_rma.png", [Some(2), Some(0), Some(1)]),
        ("a_OcclusionRoughnessMetallic.png", [Some(0), Some(1), Some(2)]),
        ("a_MetallicSmoothness.png", [None, Some(3), Some(0)]),
        ("robot_arm_roughness.png", [None; 3]),
    ] {
        assert_eq!(
            Role::ORM.map(|role| Some(Channel::named(Path::new(name), role)?.index)),
            expected
        );
    }
}
