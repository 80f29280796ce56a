//! Writing a file so that a failure never damages the one that was there.
//!
//! The bytes go to a temporary file in the same folder, which takes the real name once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A file was not written. Whatever had its name is unchanged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system would not write it.
    #[error("cannot write {}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// It is one of the files that the result is made of.
    #[error("{} is an input, and the result would replace it", .0.display())]
    IsInput(PathBuf),
}

impl Error {
    pub(crate) fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io { path: path.to_owned(), cause }
    }

    /// The way out, where there is one.
    pub fn advice(&self) -> Option<&'static str> {
        use io::ErrorKind::*;
        let Self::Io { cause, .. } = self else { return None };
        match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                Some("free some space, or write elsewhere")
            }
            PermissionDenied | ReadOnlyFilesystem => Some("write to a place where you may"),
            _ => None,
        }
    }
}

/// The file that a result goes to.
#[derive(Clone, Debug)]
pub struct Output {
    /// Its name, whose extension decides the format.
    pub path: PathBuf,
    /// Whether it may replace a file that the result is made of.
    pub may_replace_input: bool,
}

impl Output {
    /// An output that replaces no input.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), may_replace_input: false }
    }

    /// Fails if it would replace one of `inputs`, and may not.
    pub fn protect<P: AsRef<Path>>(
        &self,
        inputs: impl IntoIterator<Item = P>,
    ) -> Result<(), Error> {
        let target = identity(&self.path);
        let is_input = inputs.into_iter().any(|input| identity(input.as_ref()) == target);
        if is_input && !self.may_replace_input {
            Err(Error::IsInput(self.path.clone()))
        } else {
            Ok(())
        }
    }
}

/// One spelling for all the paths that lead to the same file, whether or not it exists yet.
pub fn identity(path: &Path) -> PathBuf {
    let resolved = resolve(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    if ignores_case { resolved.to_string_lossy().to_lowercase().into() } else { resolved }
}

fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let Some(parent) = path.parent().map(resolve) else { return path.to_owned() };
        // Folders that are missing will be made, so `missing/..` is the folder that it is in.
        let whole = match path.file_name() {
            Some(name) => parent.join(name),
            None => parent.parent().unwrap_or(&parent).to_owned(),
        };
        whole.canonicalize().unwrap_or(whole)
    })
}

/// The temporary files that are being written.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes `bytes` to `path`, whole or not at all. Missing folders are made.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    write_with(path, |file| file.write_all(bytes.as_ref()))
}

/// Lets `fill` write to `path`, whole or not at all. Missing folders are made.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Error> {
    let fill = |file| {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        fill(&mut buffered)?;
        buffered.flush()
    };
    let written = match fs::metadata(path) {
        // A device or a pipe has no old content to keep, and must not be replaced by a file.
        Ok(old) if !old.is_file() => File::create(path).and_then(fill),
        old => Draft::start(path, old.ok()).and_then(|(file, draft)| {
            fill(file)?;
            draft.finish()
        }),
    };
    written.map_err(|cause| Error::io(path, cause))
}

/// Removes the temporary files of all writes under way, and lets no write start or finish after
/// that. It is for a program that is about to end on Ctrl-C.
pub fn abandon() {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = fs::remove_file(path);
    }
    std::mem::forget(paths);
}

/// A temporary file, which is removed unless it is finished.
struct Draft {
    temporary: tempfile::TempPath,
    target: PathBuf,
    _listed: Listed,
}

/// An entry of [`UNFINISHED`].
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

impl Draft {
    fn start(path: &Path, old: Option<fs::Metadata>) -> io::Result<(File, Self)> {
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A link stays a link: the file that it leads to is replaced.
        let target = if old.is_some() { path.canonicalize() } else { std::path::absolute(path) }?;
        let folder = target.parent().unwrap_or(&target);
        if !folder.exists() {
            fs::create_dir_all(folder)?;
        }
        let mut paths = unfinished();
        let mut names = tempfile::Builder::new();
        names.prefix(".bumplab-").suffix(".tmp");
        let (file, temporary) = names.make_in(folder, |name| File::create_new(name))?.into_parts();
        paths.push(temporary.to_path_buf());
        drop(paths);
        let draft = Self { _listed: Listed(temporary.to_path_buf()), temporary, target };
        if let Some(old) = old {
            // Some file systems keep no permissions, and refuse to set them.
            let _ = file.set_permissions(old.permissions());
        }
        Ok((file, draft))
    }

    fn finish(self) -> io::Result<()> {
        self.temporary.persist(&self.target).map_err(|failure| failure.error)
    }
}
