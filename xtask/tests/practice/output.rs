//! The commands that xtask prints, and the links that it writes, work from where they stand.

use std::fs;

use bumplab_practice::EXERCISES;

use crate::folder::PracticeFolder;

#[test]
#[cfg(unix)]
fn a_shell_reads_the_same_folder_from_every_printed_command() {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("Ann's $HOME work");
    let folder = PracticeFolder { path, ..PracticeFolder::new("") };
    for line in ["practice", "check gfx", "practice gfx", "practice gfx", "practice"] {
        let printed = folder.xtask(line).1;
        let commands: Vec<_> = printed.split("cargo xtask ").skip(1).collect();
        assert!(!commands.is_empty(), "{printed}");
        for command in commands {
            let words = command.lines().next().unwrap().trim_end_matches('`');
            let script = format!("printf '%s\\n' {words}");
            let read = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            let read = String::from_utf8(read.stdout).unwrap();
            assert!(read.ends_with(&format!("--dir\n{}\n", folder.path.display())), "{printed}");
        }
    }
}

#[test]
fn every_link_in_an_exercises_readme_leads_to_a_file() {
    let parent = tempfile::tempdir().unwrap();
    let folder = PracticeFolder { path: parent.path().join("a/b c"), ..PracticeFolder::new("") };
    let mut followed = 0;
    for &(step, _) in EXERCISES {
        assert!(folder.xtask(&format!("practice {step}")).0);
        let exercise = folder.path.join(step);
        let readme = fs::read_to_string(exercise.join("README.md")).unwrap();
        let links =
            readme.split("](").skip(1).filter_map(|rest| rest.split([')', '#', ' ']).next());
        for link in links.filter(|link| link.contains('/') && !link.starts_with("http")) {
            assert!(exercise.join(unescaped(link)).is_file(), "{step}: {link}");
            followed += 1;
        }
    }
    assert!(followed > EXERCISES.len());
}

/// The path that a link stands for.
fn unescaped(link: &str) -> String {
    let mut parts = link.trim_start_matches("file:///").split('%');
    let mut bytes = Vec::from(parts.next().unwrap());
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    String::from_utf8(bytes).unwrap()
}
