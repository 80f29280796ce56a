//! Published models.

use bumplab_files::models::{self, Model};
use bumplab_scene::Method;
use bumplab_testkit::shared;

use crate::oracle::{assert_agrees, degrees};

fn read(name: &str) -> Model {
    models::read(&shared(&format!("data/models/{name}"))).unwrap()
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_every_model_agrees_with_the_reference_implementation() {
    let folders = std::fs::read_dir(shared("data/models")).unwrap().flatten();
    let files =
        folders.flat_map(|folder| std::fs::read_dir(folder.path()).into_iter().flatten().flatten());
    let mut total = 0;
    for path in files.map(|file| file.path()).filter(|path| models::is_model(path)) {
        for part in
            models::read(&path).unwrap().parts.iter().filter(|part| !part.mesh.uvs.is_empty())
        {
            let (compared, worst) = assert_agrees(&part.mesh, &part.quads);
            println!("{}, {}: {compared} corners within {worst:.5}°", path.display(), part.name);
            assert_agrees(&part.mesh, &[]);
            total += compared;
        }
    }
    assert!(total > 50_000);
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_the_tangents_that_khronos_ships_are_reproduced() {
    let mesh = read("NormalTangentMirrorTest/NormalTangentMirrorTest.gltf").parts.remove(0).mesh;
    let ours = Method::MikkTSpace.corner_tangents(&mesh, &[]);
    let mut worst = 0.0_f32;
    for (ours, &vertex) in ours.into_iter().zip(mesh.triangles.as_flattened()) {
        let shipped = mesh.tangents[vertex as usize];
        assert_eq!(ours.w, shipped.w);
        worst = worst.max(degrees(ours, shipped));
    }
    println!("within {worst}°");
    assert!(worst <= 0.01);
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_spot_is_one_closed_smooth_surface_of_quads() {
    let part = read("spot/spot_quadrangulated.obj").parts.remove(0);
    assert_eq!(
        (part.quads.len(), part.mesh.positions.len(), part.mesh.open_edges()),
        (2928, 3225, 0)
    );
}
