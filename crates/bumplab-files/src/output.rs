//! Writing a file so that a failure never damages the one that was there.
//!
//! The bytes go to a temporary file in the same folder, which takes the real name once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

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
    /// It is an input that holds more than the result would.
    #[error("replacing {} would lose {}", path.display(), listed(things))]
    WouldLose {
        /// The file.
        path: PathBuf,
        /// What it holds, each as a phrase such as "its other pages".
        things: Vec<String>,
    },
}

/// "a", "a and b", or "a, b and c".
fn listed(things: &[String]) -> String {
    match things {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => things.concat(),
    }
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
        if !self.may_replace_input && self.is_one_of(inputs) {
            return Err(Error::IsInput(self.path.clone()));
        }
        Ok(())
    }

    /// Whether it is one of `inputs`, by any spelling, symbolic link or hard link.
    pub fn is_one_of<P: AsRef<Path>>(&self, inputs: impl IntoIterator<Item = P>) -> bool {
        // Telling a hard link takes opening the file, and opening a pipe could wait for ever.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let (name, file) = (identity(&self.path), open(&self.path));
        inputs.into_iter().any(|input| {
            identity(input.as_ref()) == name || file.is_some() && open(input.as_ref()) == file
        })
    }

    /// Applies [`protect`](Self::protect), and then is like [`write_with`]. A file that replaces an
    /// input is on the disk before it does, so that a power cut cannot take both.
    pub fn write_with<P: AsRef<Path>>(
        &self,
        inputs: &[P],
        fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.protect(inputs)?;
        let replaces_input = self.may_replace_input && self.is_one_of(inputs);
        write_with(&self.path, |file| {
            fill(file)?;
            if replaces_input && self.path.is_file() {
                file.flush()?;
                file.get_ref().sync_all()?;
            }
            Ok(())
        })
    }
}

/// One spelling for all the paths that lead to the same name, whether or not it exists yet.
pub fn identity(path: &Path) -> PathBuf {
    let resolved = resolve(&follow_links(path).unwrap_or_else(|_| path.to_owned()));
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    if ignores_case { resolved.to_string_lossy().to_lowercase().into() } else { resolved }
}

/// The absolute name at the end of a chain of symbolic links, whether or not a file has it.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("it is a link that leads round in a circle"))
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

/// The writes of this process. A temporary file is made or renamed only under its lock.
struct Writes {
    /// The temporary files that are being written.
    unfinished: Vec<PathBuf>,
    /// The files that have been written, as their callers named them.
    completed: Vec<PathBuf>,
}

fn writes() -> MutexGuard<'static, Writes> {
    static WRITES: Mutex<Writes> =
        Mutex::new(Writes { unfinished: Vec::new(), completed: Vec::new() });
    WRITES.lock().unwrap_or_else(PoisonError::into_inner)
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
            draft.finish(path)
        }),
    };
    written.map_err(|cause| Error::io(path, cause))
}

/// Removes the temporary files of all writes under way, and lets no write start or finish after
/// that. It is for a program that is about to end on Ctrl-C.
///
/// Returns every file that this process has written, in order, and as its caller named it.
pub fn abandon() -> Vec<PathBuf> {
    let mut writes = writes();
    for path in &writes.unfinished {
        let _ = fs::remove_file(path);
    }
    let completed = std::mem::take(&mut writes.completed);
    std::mem::forget(writes);
    completed
}

/// A temporary file, which is removed unless it is finished.
struct Draft {
    temporary: tempfile::TempPath,
    target: PathBuf,
    _listed: Listed,
}

/// An entry of [`Writes::unfinished`].
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        writes().unfinished.retain(|path| *path != self.0);
    }
}

impl Draft {
    fn start(path: &Path, old: Option<fs::Metadata>) -> io::Result<(File, Self)> {
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A link stays a link: the file that it leads to is replaced.
        let target = follow_links(path)?;
        let folder = target.parent().unwrap_or(&target);
        if !folder.exists() {
            fs::create_dir_all(folder)?;
        }
        let mut writes = writes();
        let mut names = tempfile::Builder::new();
        names.prefix(".bumplab-").suffix(".tmp");
        let (file, temporary) = names.make_in(folder, |name| File::create_new(name))?.into_parts();
        writes.unfinished.push(temporary.to_path_buf());
        drop(writes);
        let draft = Self { _listed: Listed(temporary.to_path_buf()), temporary, target };
        if let Some(old) = old {
            #[cfg(unix)]
            keep_owner(&file, &old);
            // Some file systems keep no permissions, and refuse to set them.
            let _ = file.set_permissions(old.permissions());
        }
        Ok((file, draft))
    }

    fn finish(self, name: &Path) -> io::Result<()> {
        let mut writes = writes();
        self.temporary.persist(&self.target)?;
        writes.completed.push(name.to_owned());
        Ok(())
    }
}

/// Only root may give a file away. Anyone else can still keep a group that they belong to.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}
