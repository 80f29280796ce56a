//! Building and running the program that judges a learner's crate.

use std::env::consts::EXE_EXTENSION;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use bumplab_course::Step;
use bumplab_practice::{Blank, EXERCISES};
use toml::Value;
use wait_timeout::ChildExt;

use super::manifest::{dependencies, manifest, read_manifest};
use super::paths::{command, shown};
use super::{PASSED, accepted, blank, blanks, fingerprint, what_next};
use crate::checkout::{cargo, root, target};

/// A check takes a fraction of a second, and the longest search for a diagnosis a second or two.
const PATIENCE: Duration = Duration::from_secs(10);

/// Prints the report on a learner's step, and says whether it passed.
pub fn check(step: &Step, practice: &Path) -> Result<bool> {
    let (name, mut blanks, folder) = (step.name, blanks(step)?, practice.join(step.name));
    ensure!(
        folder.exists(),
        "{} is not there yet\n  help: start with `{}`",
        shown(&folder),
        command(&format!("practice {name}"), practice)
    );
    blanks.retain(|blank| !blank.is_optional || blank::find(blank, &folder).is_some());
    let judge = target()
        .join("judges")
        .join(bumplab_testkit::checksum(folder.as_os_str().as_encoded_bytes()));
    write_judge(name, &blanks, &folder, &judge)?;
    if !target().join("accepted/warm").exists() {
        eprintln!("building the checker, which takes a minute the first time…");
    }
    let built = cargo("build --quiet --message-format short").current_dir(&judge).output()?;
    fs::write(target().join("accepted/warm"), "")?;
    if !built.status.success() {
        say!(
            "{}\n{} does not compile. Mend the first error above.",
            String::from_utf8_lossy(&built.stderr).trim(),
            shown(&folder)
        );
        return Ok(false);
    }

    let passed = run_judge(&judge, &folder)?;
    if passed {
        fs::write(folder.join(PASSED), fingerprint(&folder)?)?;
        say!(
            "\n{} is done. Compare yours with crates/{name}/src.\n{}",
            step.label(),
            what_next(practice)
        );
    }
    Ok(passed)
}

fn program_name(judge: &Path) -> String {
    format!("judge-{}", judge.file_name().unwrap_or_default().display())
}

/// A package in which the step's name means the learner's crate.
fn write_judge(step: &str, blanks: &[Blank], learner: &Path, judge: &Path) -> Result<()> {
    let crates = accepted::write_packages()?;
    // Judges share one build folder, so each learner's package needs a name of its own.
    let package = format!("{step}-for-{}", program_name(judge));
    write_learners_package(&package, learner, &crates, &judge.join("learner"))?;
    let exercises = crates.join("bumplab-practice").display().to_string();
    let mut dependencies =
        dependencies(&read_manifest(&root().join("crates/bumplab-practice"))?, "")?;
    dependencies.retain(|name, _| name == "nalgebra");
    dependencies.insert(step.into(), toml::toml! { package = package path = "learner" }.into());
    let exercises = toml::toml! { path = exercises features = ["judge"] };
    dependencies.insert("bumplab-practice".into(), exercises.into());
    let mut manifest = manifest(&program_name(judge), dependencies);
    // With the workspace's profile and versions, the libraries that the lab built serve here too.
    manifest.insert("profile".into(), read_manifest(&root())?["profile"].clone());

    let attempt = |blank: &Blank| {
        let formula =
            format!("bumplab_practice::exercises::{step}::{}", blank.function.to_uppercase());
        format!("        ({formula}.blank(), &|| {formula}.judge(&{})),\n", blank.call)
    };
    let main = include_str!("judge.rs.in")
        .replace("ATTEMPTS\n", &blanks.iter().map(attempt).collect::<String>());
    fs::create_dir_all(judge.join("src"))?;
    fs::copy(root().join("Cargo.lock"), judge.join("Cargo.lock"))?;
    fs::write(judge.join("Cargo.toml"), manifest.to_string())?;
    Ok(fs::write(judge.join("src/main.rs"), main)?)
}

/// Writes a package that has the learner's sources and dependencies, but with the accepted steps in
/// `crates` in place of the real ones. The learner's own files stay as they are.
fn write_learners_package(
    package: &str,
    learner: &Path,
    crates: &Path,
    folder: &Path,
) -> Result<()> {
    let mut own = read_manifest(learner)?;
    let mut dependencies = match own.remove("dependencies") {
        Some(Value::Table(dependencies)) => dependencies,
        _ => toml::Table::new(),
    };
    for (name, source) in &mut dependencies {
        if let Some(Value::String(path)) = source.get_mut("path") {
            let is_step = EXERCISES.iter().any(|(step, _)| step == name);
            let real = if is_step { crates.join(name) } else { learner.join(&*path) };
            *path = real.display().to_string();
        }
    }
    let (mut manifest, path) = (manifest(package, dependencies), learner.join("src/lib.rs"));
    let path = path.display().to_string();
    // It lies within the judge's folder, and so belongs to that workspace.
    manifest.remove("workspace");
    manifest.extend(toml::toml! { lib.path = path lints.rust.unused = "allow" });
    fs::create_dir_all(folder)?;
    Ok(fs::write(folder.join("Cargo.toml"), manifest.to_string())?)
}

fn run_judge(judge: &Path, learner: &Path) -> Result<bool> {
    let [report, printed] = ["report.txt", "printed.txt"].map(|name| judge.join(name));
    let picture = learner.join("check.png");
    if picture.exists() {
        fs::remove_file(&picture)?;
    }
    let log = File::create(&printed)?;
    let mut program = Command::new(
        target().join("debug").join(program_name(judge)).with_extension(EXE_EXTENSION),
    );
    let mut child = program
        .arg(&report)
        .arg(shown(&picture))
        .stdin(Stdio::null())
        .stdout(log.try_clone()?)
        .stderr(log)
        .spawn()?;
    let status = child.wait_timeout(PATIENCE)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }

    let lines = BufReader::new(File::open(&printed)?).lines().map_while(Result::ok);
    lines.filter(|line| !line.is_empty()).take(10).for_each(|line| say!("printed: {line}"));
    fs::remove_file(printed)?;
    say!("{}", fs::read_to_string(report)?.trim_end());
    match status.map(|status| status.code()) {
        None => {
            say!("  it was still running after {PATIENCE:?}. Look for a loop that never ends.");
        }
        Some(Some(0 | 1)) => {}
        Some(_) => say!("  it crashed. Look for a function that calls itself without end."),
    }
    Ok(status.is_some_and(|status| status.success()))
}
