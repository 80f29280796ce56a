//! Every command and link that the docs show.

use std::fs;
use std::path::PathBuf;

use bumplab_testkit::workspace;

use crate::samples::samples;
use crate::sandbox::Sandbox;

/// Each Markdown file, with its text.
fn docs() -> Vec<(PathBuf, String)> {
    let below = ["crates", "xtask"].map(|folder| walkdir::WalkDir::new(workspace().join(folder)));
    let files = below.into_iter().flat_map(|walk| {
        walk.into_iter().filter_entry(|entry| entry.file_name() != "node_modules")
    });
    let paths = files.map(|file| file.unwrap().into_path()).chain([workspace().join("README.md")]);
    paths
        .filter(|path| path.extension() == Some("md".as_ref()))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Runs the lines in one fresh folder. Any that is not ours must be a line of a CI script.
fn run<'a>(lines: impl Iterator<Item = &'a str>) {
    let ci = ["run", "install"]
        .map(|script| fs::read_to_string(workspace().join(".ci").join(script)).unwrap())
        .concat();
    let sandbox = samples();
    for line in
        lines.map(|line| line.split('#').next().unwrap().trim()).filter(|line| !line.is_empty())
    {
        let Some(args) = line.strip_prefix("bumplab ") else {
            assert!(ci.contains(line), "nothing runs `{line}`");
            continue;
        };
        // A test must not open a browser.
        let keep_closed =
            if args.starts_with("view") && !args.contains(" -o ") { " -o page.html" } else { "" };
        sandbox.ok(&(args.replace(" --open", "") + keep_closed));
    }
}

#[test]
fn every_example_in_the_docs_works() {
    let docs = docs();
    let blocks: Vec<_> = docs.iter().flat_map(|(_, text)| text.split("```sh\n").skip(1)).collect();
    assert!(blocks.len() > 10);
    blocks.iter().for_each(|block| run(block.lines().take_while(|line| *line != "```")));
}

#[test]
fn every_command_has_examples_in_its_help_and_they_work() {
    let help = Sandbox::new().ok("--help").stdout;
    let listed =
        help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    // A description that runs on to a second line is indented further.
    let names = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let commands: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(commands.contains(&"view"), "{help}");
    for command in commands {
        let help = Sandbox::new().ok(&format!("{command} --help")).stdout;
        let (_, examples) =
            help.split_once("Examples:").unwrap_or_else(|| panic!("{command} has no examples"));
        let own = format!("  bumplab {command} ");
        let examples: Vec<_> = examples.lines().filter(|line| !line.trim().is_empty()).collect();
        assert!(!examples.is_empty(), "{command} has no examples");
        for example in examples {
            assert!(example.starts_with(&own), "`{example}` is no example of {command}");
            run([example].into_iter());
        }
    }
}

#[test]
fn every_relative_link_leads_somewhere() {
    for (path, text) in docs() {
        let targets =
            text.split("](").skip(1).filter_map(|rest| rest.split([')', ' ', '#']).next());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            assert!(
                path.parent().unwrap().join(target).exists(),
                "{} links to {target}",
                path.display()
            );
        }
    }
}
