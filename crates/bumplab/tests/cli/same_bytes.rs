//! Output does not depend on the threads, the build or the processor.

use std::collections::BTreeMap;
use std::process::Command;

use crate::samples::samples;

const JOBS: &str = "\
noise --map height --size 701x433 --seed 3 -o made/rock.png
noise --size 300x200 --time 3 --frames 2 -o made/disc.png
normal made/rock.png --bits 16 -o made/rock_normal.png
normal wall_height.png -o made/smoothed.exr
normal photo.jpg --blur 2 -o made/photo.tif
normal photo.jpg --tile -o made/tiled.png
normal hero.png -o made/hero.exr
height hero.png --bevel 9 -o made/bevel.exr
render hero.png --size 300 -o made/hero.png
height made/rock_normal.png -o made/height.exr
convert made/rock_normal.png --green up --size 333x200 --strength 2 -o made/small.png
blend made/rock_normal.png wall_normal.png -o made/blend.png
render torus --technique all --size 400x300 -o made/all.png
displace torus --height made/rock.png --triangles 20000 -o made/torus.obj
tangents made/torus.obj -o made/torus.glb
bake made/torus.glb --triangles 300 --size 70x50 --rays 8 --maps height,occlusion,curvature -o made
view made/torus.glb --height wall_height.png -o made/page.html";

const THIS_BUILD: &str = env!("CARGO_BIN_EXE_bumplab");

/// The checksum of each file that the jobs make, when `program` runs them on so many threads.
fn checksums(program: &[&str], threads: usize, jobs: &str) -> BTreeMap<String, String> {
    let sandbox = samples();
    for job in jobs.lines() {
        let mut command = Command::new(program[0]);
        let outcome = sandbox.finish(
            command.args(&program[1..]).args(job.split(' ')).arg(format!("--threads={threads}")),
        );
        assert_eq!(outcome.code, Some(0), "{job}: {outcome:?}");
    }
    let names = sandbox
        .path("made")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    names
        .map(|name| {
            (name.clone(), bumplab_testkit::checksum(&sandbox.read(&format!("made/{name}"))))
        })
        .collect()
}

#[test]
fn one_two_and_seven_threads_agree() {
    let [one, two, seven] = [1, 2, 7].map(|threads| checksums(&[THIS_BUILD], threads, JOBS));
    assert_eq!(one.len(), JOBS.lines().count() + 4, "a bake makes five files");
    assert_eq!((&one, &one), (&two, &seven));
}

/// The emulated processor has no AVX, so every dispatch, ours and the libraries', takes its plain path.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[ignore = "needs qemu-user and `cargo build --release`"]
fn a_release_build_agrees_with_and_without_wide_vectors() {
    let release = std::path::Path::new(THIS_BUILD).with_file_name("../release/bumplab");
    let (release, jobs) = (release.to_str().unwrap(), format!("{JOBS}\nlab --out made"));
    let expected = checksums(&[THIS_BUILD], 2, &jobs);
    assert_eq!(checksums(&[release], 7, &jobs), expected);
    assert_eq!(checksums(&["qemu-x86_64", "-cpu", "Nehalem", release], 2, &jobs), expected);
}
