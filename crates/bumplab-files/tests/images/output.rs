//! Writing a file never damages the one that was there, or what leads to it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use bumplab_files::output::{self, Error, Output};

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/folder/a.txt");
    output::write(&path, "old").unwrap();
    let failure = output::write_with(&path, |file| {
        file.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(failure.unwrap_err().advice().unwrap().contains("free some space"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_permissions_and_the_links_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    output::write(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(output::write(&file, "newer").unwrap_err().to_string().contains("read-only"));
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_owner_and_group() {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "old").unwrap();
    // Only root can make a file of another's.
    if chown(&path, Some(1234), Some(5678)).is_ok() {
        output::write(&path, "new").unwrap();
        let about = path.metadata().unwrap();
        assert_eq!((about.uid(), about.gid()), (1234, 5678));
    }
}

#[cfg(unix)]
#[test]
fn writing_through_dangling_links_makes_the_file_and_keeps_them() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let [first, second, file, circle] =
        ["first", "second", "new/file", "circle"].map(|name| folder.path().join(name));
    symlink("second", &first).unwrap();
    symlink("new/file", &second).unwrap();
    assert_eq!(output::identity(&first), output::identity(&file));
    output::write(&first, "new").unwrap();
    assert!(first.is_symlink() && second.is_symlink());
    assert_eq!(fs::read(file).unwrap(), b"new");

    symlink("circle", &circle).unwrap();
    assert!(output::write(&circle, "new").is_err() && circle.is_symlink());
}

#[test]
fn a_hard_link_to_an_input_is_that_input_and_a_copy_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link, copy] = ["input", "link", "copy"].map(|name| folder.path().join(name));
    fs::write(&input, "old").unwrap();
    fs::hard_link(&input, &link).unwrap();
    fs::copy(&input, &copy).unwrap();
    let write = |output: Output| output.write_with(&[&input], |file| file.write_all(b"new"));
    assert!(matches!(write(Output::new(&link)), Err(Error::IsInput(_))));
    write(Output::new(copy)).unwrap();
    write(Output { path: link.clone(), may_replace_input: true }).unwrap();
    assert_eq!(fs::read(link).unwrap(), b"new");
}

#[test]
fn abandoning_lists_exactly_the_files_that_were_written() {
    const FOLDER: &str = "BUMPLAB_ABANDONED_FOLDER";
    // No write can follow, so this test does its work in a process of its own.
    if let Some(folder) = std::env::var_os(FOLDER) {
        return abandon_busy_writers(folder.into());
    }
    let folder = tempfile::tempdir().unwrap();
    let child = Command::new(std::env::current_exe().unwrap())
        .arg("abandoning_lists_exactly")
        .env(FOLDER, folder.path())
        .output()
        .unwrap();
    assert!(child.status.success(), "{}", String::from_utf8_lossy(&child.stdout));
    assert!(listing(folder.path()).len() >= 50);
}

fn abandon_busy_writers(folder: PathBuf) {
    let (sender, written) = std::sync::mpsc::channel();
    for thread in 0..4 {
        let (folder, sender) = (folder.clone(), sender.clone());
        std::thread::spawn(move || {
            for count in 0..1000 {
                output::write(&folder.join(format!("{thread}-{count}")), "new").unwrap();
                let _ = sender.send(());
            }
        });
    }
    drop(sender);
    written.iter().take(50).for_each(drop);
    let mut completed = output::abandon();
    completed.sort();
    assert_eq!(completed, listing(&folder));
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|e| e.unwrap().path()).collect();
    paths.sort();
    paths
}
