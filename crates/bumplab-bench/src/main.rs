//! Times bumplab beside its peers. `cargo xtask bench` builds what it needs and starts it as
//! `bumplab-bench BUMPLAB PYTHON [GROUP…]`.

mod bench;
mod fan;
mod jobs;

use anyhow::bail;
use bench::Bench;
use jobs::JOBS;

fn main() -> anyhow::Result<()> {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [first, program, args @ ..] if first == bench::MEASURE => bench::measure(program, args),
        [bumplab, python, groups @ ..] => run(bumplab, python, groups),
        _ => bail!("run this through `cargo xtask bench`"),
    }
}

fn run(bumplab: &str, python: &str, wanted: &[String]) -> anyhow::Result<()> {
    let groups: Vec<_> = JOBS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !groups.contains(&name.as_str())) {
        bail!("there is no benchmark group {unknown:?}\n  help: choose from {}", groups.join(", "));
    }
    for (name, run) in JOBS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n### {name}\n\n| Job | Time | Peak memory | Target |\n|---|--:|--:|---|");
            run(&Bench::new(bumplab, python)?)?;
        }
    }
    Ok(())
}
