//! Names, batches, safe writing and exit codes, which all commands share.

use std::fs;
use std::process::{Command, Stdio};

use bumplab_files::images;
use walkdir::WalkDir;

use super::{grey_8, rgba_8, speckle};
use crate::sandbox::Sandbox;

const BUMPLAB: &str = env!("CARGO_BIN_EXE_bumplab");

/// A folder with a small height map under each name.
fn with_heights(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        images::write(&sandbox.path(name), &grey_8(64, 64, speckle)).unwrap();
    }
    sandbox
}

/// All the files in and below a folder, hidden ones too.
fn listing(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let root = sandbox.path(folder);
    let entries = WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .map(|f| f.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"))
        .collect()
}

#[test]
fn a_result_goes_beside_its_input_and_replaces_nothing_unless_forced() {
    let sandbox = with_heights(&["mur doré_height.PNG"]);
    sandbox.write("mur doré_normal.png", "precious");
    let refusal = sandbox.run(&["normal", "mur doré_height.PNG"]);
    assert!(refusal.code == Some(1) && refusal.stderr.contains("--force"), "{refusal:?}");
    assert_eq!(sandbox.read("mur doré_normal.png"), b"precious");
    assert_eq!(sandbox.run(&["normal", "mur doré_height.PNG", "--force"]).code, Some(0));
    assert_eq!(sandbox.picture("mur doré_normal.png").0, 64);
}

#[test]
fn an_input_is_not_replaced_under_any_spelling_unless_forced() {
    let sandbox = with_heights(&["a.png"]);
    let original = sandbox.read("a.png");
    for out in ["a.png", "./a.png", "missing/../a.png"] {
        assert!(sandbox.exits(1, &format!("normal a.png -o {out}")).stderr.contains("is an input"));
    }
    assert_eq!(sandbox.read("a.png"), original);
    sandbox.ok("normal a.png -o a.png --force");
    assert_ne!(sandbox.read("a.png"), original);
}

#[test]
fn two_inputs_with_one_output_are_an_error_before_any_work() {
    let sandbox = with_heights(&["a.png", "b.png", "b.tga"]);
    let outcome = sandbox.exits(1, "normal a.png b.png b.tga --force");
    assert!(outcome.stderr.contains("b.png and b.tga would both be written"), "{outcome:?}");
    assert_eq!(listing(&sandbox, ""), ["a.png", "b.png", "b.tga"]);
}

#[test]
fn bad_files_are_each_named_and_do_not_stop_the_rest() {
    let sandbox = with_heights(&["a.png", "z.png"]);
    sandbox.write("cut.png", &sandbox.read("a.png")[..2000]);
    sandbox.write("empty.png", "");
    sandbox.write("text.png", "not a picture");
    let outcome = sandbox.exits(1, "normal a.png cut.png empty.png gone text.png z.png -o out");
    assert_eq!(listing(&sandbox, "out"), ["a_normal.png", "z_normal.png"]);
    let errors: Vec<_> = outcome.stderr.lines().filter_map(|l| l.strip_prefix("error: ")).collect();
    let starts =
        ["cut.png is damaged", "empty.png is empty", "gone does not", "text.png is not", "4 of 6"];
    assert_eq!(errors.len(), starts.len(), "{errors:?}");
    assert!(errors.iter().zip(starts).all(|(error, start)| error.starts_with(start)), "{errors:?}");
}

#[test]
fn a_library_of_materials_gives_one_map_for_each_and_keeps_its_folders() {
    let sandbox = with_heights(&[
        "lib/wall/wall_height.png",
        "lib/wall/wall_bump.png",
        "lib/wall/wall_color.png",
        "lib/wall/wall_rough.png",
        "lib/wall/wall_ao.png",
        "lib/rock/displacement.tif",
        "lib/rock/albedo.png",
        "lib/paint_diffuse.png",
        "lib/paint_roughness.png",
        "lib/rough_stone.png",
        "lib/.hidden/a.png",
    ]);
    sandbox.write("lib/notes.txt", "");
    let expected =
        ["paint_normal.tga", "rock/normal.tga", "rough_stone_normal.tga", "wall/wall_normal.tga"];
    for force in ["", "--force"] {
        let outcome = sandbox.ok(&format!("normal lib -o lib/out --format tga {force}"));
        assert!(outcome.stdout.contains("wall_height.png → "), "{outcome:?}");
        assert_eq!(listing(&sandbox, "lib/out"), expected);
    }
}

#[test]
fn a_normal_map_is_refused_when_named_and_skipped_in_a_folder() {
    let sandbox = with_heights(&["maps/a.png"]);
    sandbox.ok("normal maps/a.png -o maps/b.png");
    assert!(sandbox.exits(1, "normal maps/b.png").stderr.contains("is a normal map already"));
    assert!(sandbox.ok("normal maps").stderr.contains("skipped"));
    assert_eq!(listing(&sandbox, "maps"), ["a.png", "a_normal.png", "b.png"]);
    sandbox.ok("normal maps/b.png --from photo");
}

#[test]
fn wrong_usage_exits_with_2_and_writes_nothing() {
    let sandbox = with_heights(&["a.png", "b.png"]);
    for (options, hint) in [
        ("--depth 8", "a number and a unit"),
        ("--depth -2%", "from 0"),
        ("--depth 1u", "model's units"),
        ("--blur nan", "from 0 to 100"),
        ("--cell 0x8", "at least 1"),
        ("--threads 0", "--threads"),
        ("-o c.jpg", ".png, .tga"),
        ("-o c.tga --bits 16", "c.tga cannot hold 16-bit"),
        ("-o c.png --format exr", "disagree"),
        ("b.png -o c.png", "must name a folder"),
    ] {
        let outcome = sandbox.exits(2, &format!("normal a.png {options}"));
        assert!(outcome.stderr.contains(hint) && outcome.stdout.is_empty(), "{outcome:?}");
    }
    assert!(sandbox.exits(1, "normal a.png --cell 10x10").stderr.contains("a.png is 64x64"));
    assert_eq!(listing(&sandbox, ""), ["a.png", "b.png"]);
}

#[test]
fn timings_go_to_stderr_and_results_to_stdout() {
    let outcome = with_heights(&["a.png"]).ok("normal a.png --timing");
    let stages: Vec<_> =
        outcome.stderr.lines().map(|line| line.split_once(": ").unwrap().0).collect();
    assert_eq!(stages, ["read", "examine", "measure", "compute and write"]);
    assert!(outcome.stdout.starts_with("a.png → a_normal.png: height map, depth 2px"));
}

#[test]
fn completions_know_the_options() {
    assert!(Sandbox::new().ok("completions fish").stdout.contains("-l to-green"));
}

#[test]
fn the_work_goes_on_when_nobody_reads_the_results() {
    let sandbox = with_heights(&["a.png", "b.png"]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = sandbox.finish(Command::new(BUMPLAB).args(["normal", "."]).stdout(writer));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""));
    assert_eq!(listing(&sandbox, "").len(), 4);
}

/// Runs a line of arguments under a limit of the shell's `ulimit`.
#[cfg(unix)]
fn limited(sandbox: &Sandbox, limit: &str, line: &str) -> crate::sandbox::Outcome {
    let script = format!("ulimit {limit} && exec \"$0\" {line} --threads 24");
    sandbox.finish(Command::new("sh").args(["-c", &script, BUMPLAB]))
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    for side in [64, 600] {
        for out in ["old.png", "old.tga", "old.tif", "old.exr"] {
            let sandbox = Sandbox::new();
            images::write(&sandbox.path("a.png"), &grey_8(side, side, speckle)).unwrap();
            sandbox.write(out, "precious");
            let outcome = limited(&sandbox, "-f 2", &format!("normal a.png -o {out}"));
            assert!(
                outcome.code == Some(1) && outcome.stderr.contains("free some space"),
                "{outcome:?}"
            );
            assert_eq!(sandbox.read(out), b"precious");
            assert_eq!(listing(&sandbox, ""), ["a.png", out]);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_image_too_large_for_a_memory_cap_is_refused_and_the_rest_are_done() {
    let sandbox = with_heights(&["small.png"]);
    // A square RAW file of 2 GiB, which takes no room on disk.
    fs::File::create(sandbox.path("huge.r16")).unwrap().set_len(2 << 30).unwrap();
    let outcome = limited(&sandbox, "-v 1048576", "normal huge.r16 small.png");
    assert_eq!(outcome.code, Some(1));
    assert!(outcome.stderr.contains("huge.r16 is 32768x32768 and needs 2048 MiB"), "{outcome:?}");
    assert_eq!(listing(&sandbox, ""), ["huge.r16", "small.png", "small_normal.png"]);
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_do_not_use_up_a_memory_cap() {
    let sandbox = Sandbox::new();
    fs::File::create(sandbox.path("land.r16")).unwrap().set_len(2 * 6000 * 6000).unwrap();
    let outcome = limited(&sandbox, "-v 500000", "normal land.r16");
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_old_file_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;
    let sandbox = Sandbox::new();
    let photo = rgba_8(3000, 3000, |x, y| [speckle(x, y), 9, 9, 255]);
    images::write(&sandbox.path("a.tga"), &photo).unwrap();
    sandbox.write("old.exr", "precious");
    let mut child = Command::new(BUMPLAB)
        .args("normal a.tga -o old.exr --threads 1".split(' '))
        .current_dir(sandbox.path(""))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while fs::read_dir(sandbox.path("")).unwrap().count() < 3 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it was interrupted");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!(sandbox.read("old.exr"), b"precious");
    assert_eq!(listing(&sandbox, ""), ["a.tga", "old.exr"]);
}
