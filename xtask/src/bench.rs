//! `cargo xtask bench`: installs the peers, builds the programs and starts the benchmarks.

use std::process::Command;

use anyhow::Result;

use crate::checkout::{cargo, released, root, run, target};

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
    install(&["--no-deps"], "requirements-bare.txt")?;
    run(&mut cargo("build --release --package bumplab --package bumplab-bench --features peers"))?;
    run(Command::new(released("bumplab-bench")).arg(released("bumplab")).arg(python).args(groups))
}
