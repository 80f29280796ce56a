//! `cargo xtask bench`: installs the peers, builds the programs and starts the benchmarks.

use std::process::Command;

use anyhow::Result;

use crate::checkout::{cargo, released, root, run, target};

const RVT: &str = "rvt-py==2.2.3";

pub fn bench(groups: &[&str]) -> Result<()> {
    let (system_python, python) =
        if cfg!(windows) { ("python", "Scripts/python.exe") } else { ("python3", "bin/python") };
    let environment = target().join("peers");
    let python = environment.join(python);
    run(Command::new(system_python).args(["-m", "venv"]).arg(&environment))?;
    let install = |options: &[&str], list: &str| {
        let list = root().join("crates/bumplab-bench/peers").join(list);
        let mut pip = Command::new(&python);
        run(pip.args(["-m", "pip", "install", "--quiet"]).args(options).arg("-r").arg(list))
    };
    install(&[], "requirements.txt")?;
    if groups.is_empty() || groups.contains(&"bake") {
        // Blender asks for an older NumPy than the other peers do, and bakes without it.
        install(&["--no-deps"], "requirements-blender.txt")?;
    }
    // It asks for GDAL and Jupyter, but the function that is timed needs only NumPy and SciPy.
    run(Command::new(&python).args(["-m", "pip", "install", "--quiet", "--no-deps", RVT]))?;
    run(&mut cargo("build --release --package bumplab --package bumplab-bench --features peers"))?;
    run(Command::new(released("bumplab-bench")).arg(released("bumplab")).arg(python).args(groups))
}
