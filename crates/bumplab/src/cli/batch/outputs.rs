//! Choosing where each result goes, so that nothing is lost.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use bumplab::{Input, Output};
use bumplab_files::output::{self, identity};
use bumplab_files::{images, models};

use super::inputs::{Entry, find_outside};
use super::run::run;
use crate::cli::failure::Failure;

/// The arguments of a command that makes one file of each input.
#[derive(clap::Args)]
pub struct Files {
    /// Files, or folders to search
    #[arg(value_name = "IN", required = true)]
    pub inputs: Vec<PathBuf>,
    /// The file to write, or a folder for the results [default: beside each input]
    #[arg(long, short, value_name = "OUT", alias = "output")]
    pub out: Option<PathBuf>,
    /// Replace an input, or an existing file whose name you did not give
    #[arg(long, short)]
    pub force: bool,
}

impl Files {
    /// The inputs, as [`super::find`] gives them, but without what lies in the output folder.
    pub fn find(&self, wanted: impl Fn(&Path) -> bool) -> Vec<Entry> {
        find_outside(&self.inputs, self.out.as_deref(), &wanted)
    }

    /// The one file that `-o` names, unless it names a folder or is not given.
    pub fn output_file(&self) -> Option<&Path> {
        let out = self.out.as_deref()?;
        let several = self.inputs.len() > 1 || self.inputs.iter().any(|input| input.is_dir());
        let ends_like_folder = out.to_string_lossy().ends_with(path::is_separator);
        let folder = several || out.is_dir() || ends_like_folder || out.extension().is_none();
        (!folder).then_some(out)
    }

    /// Gives each input its output. `name(input)` is the file name to use where `-o` gives none.
    /// It fails before any work if two inputs would share an output.
    fn plan(
        &self,
        entries: Vec<Entry>,
        name: impl Fn(&Path) -> OsString,
    ) -> Result<(Vec<Entry>, Vec<Output>), Failure> {
        let file = self.output_file();
        if let (None, Some(folder)) = (file, &self.out) {
            check_folder(folder)?;
        }
        let originals: HashSet<_> = entries.iter().map(|entry| identity(entry.path())).collect();
        let mut sources = HashMap::new();
        let plan = |mut entry: Entry| {
            let path = match (file, &self.out) {
                (Some(file), _) => file.to_owned(),
                (None, Some(folder)) => folder.join(&entry.below).join(name(entry.path())),
                (None, None) => entry.path().with_file_name(name(entry.path())),
            };
            let target = identity(&path);
            let loss = if originals.contains(&target) {
                Some(bumplab::Error::from(output::Error::IsInput(path.clone())).into())
            } else {
                (file.is_none() && path.symlink_metadata().is_ok()).then(|| {
                    let help = "replace it with --force, or choose another name with -o";
                    Failure::new(format!("{} already exists", path.display()), help)
                })
            };
            if entry.failure.is_none()
                && let Some(other) = sources.insert(target, entry.input.path.clone())
            {
                let [first, second, both] = [&*other, entry.path(), &path].map(Path::display);
                return Err(Failure::new(
                    format!("{first} and {second} would both be written to {both}"),
                    "run them one at a time with -o, or rename one",
                ));
            }
            entry.failure = entry.failure.or(loss.filter(|_| !self.force));
            Ok((entry, Output { path, may_replace_input: self.force }))
        };
        entries.into_iter().map(plan).collect()
    }

    /// Does `work` on each entry with the output that [`Self::plan`] gives it: see [`run`].
    pub fn run(
        &self,
        entries: Vec<Entry>,
        name: impl Fn(&Path) -> OsString,
        work: impl Fn(&Input, &Output) -> Result<String, bumplab::Error> + Sync,
    ) -> Result<(), Failure> {
        let (entries, outputs) = self.plan(entries, name)?;
        run(&entries, &|index| Ok(work(entries[index].ready()?, &outputs[index])?))
    }
}

/// Refuses an `-o` that has to be a folder and plainly is not meant as one.
fn check_folder(out: &Path) -> Result<(), Failure> {
    let like_a_file = images::is_image(out) || models::Container::of(out).is_some();
    if !out.is_dir() && (out.exists() || like_a_file) {
        let problem = format!("-o must name a folder here, and {} is not one", out.display());
        return Err(Failure::usage(
            problem,
            "several inputs need a folder; one needs a name with an extension",
        ));
    }
    Ok(())
}
