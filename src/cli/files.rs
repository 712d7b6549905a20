//! Output files: written whole or not at all, and never over an input.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::cleanup::{self, Guard, Leftover};

/// The inputs of this run, which no output may replace.
pub(super) struct Protected(Vec<OsString>);

impl Protected {
    pub fn new(inputs: &[OsString]) -> Self {
        Self(if inputs.is_empty() { vec!["-".into()] } else { inputs.to_vec() })
    }

    fn includes(&self, path: &Path) -> bool {
        // Only regular files are opened: opening a pipe would block.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let input = |name: &OsString| {
            if name == "-" { Handle::stdin().ok() } else { handle(name.as_ref()) }
        };
        handle(path)
            .is_some_and(|output| self.0.iter().filter_map(input).any(|input| input == output))
    }

    pub fn create(&self, path: &Path) -> Result<NewFile> {
        ensure!(
            !self.includes(path),
            "{}: this is an input; refusing to write over it",
            path.display()
        );
        NewFile::create(path).with_context(|| cannot_write(path))
    }

    /// A file that is made, with its directory, only if something is written to it.
    pub fn on_demand(&self, path: PathBuf) -> OnDemand<'_> {
        OnDemand { protected: self, path, file: None }
    }

    /// Writes a whole file.
    pub fn write<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T> {
        let mut file = self.create(path)?;
        let value = write(&mut file).with_context(|| cannot_write(path))?;
        file.commit().map(|()| value)
    }
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Whether `-o` names a directory: one that exists, or any path that ends in a separator.
pub(super) fn is_directory(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

pub(super) fn create_directory(path: &Path) -> Result<()> {
    fs::create_dir_all(path)
        .with_context(|| format!("cannot make the directory {}", path.display()))
}

/// The file for one puzzle of several. Only its place in the input names it, never its label.
pub(super) fn numbered(directory: &Path, index: u64, extension: &str) -> PathBuf {
    directory.join(format!("{index:06}.{extension}"))
}

/// A file that takes its name only when it is complete.
pub(super) struct NewFile {
    file: File,
    path: PathBuf,
    /// `None` for a device or a pipe, which is written to directly.
    temporary: Option<(PathBuf, Guard)>,
}

impl NewFile {
    fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|file| !file.is_file())
            || path.starts_with("/dev") && existing.is_some() && !path.starts_with("/dev/shm")
        {
            let file = File::options().append(true).open(path)?;
            return Ok(Self { file, path: path.to_owned(), temporary: None });
        }
        // A link keeps pointing at the file, which is what gets replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let directory = path.parent().unwrap_or(&path);
        fs::metadata(directory)?;
        let ((file, temporary), guard) = cleanup::track(|| {
            let made = tempfile::Builder::new()
                .prefix(".sudoku-sat-")
                .make_in(directory, |path| File::create_new(path));
            let (file, temporary) = made?.keep()?;
            Ok(((file, temporary.clone()), Leftover::Path(temporary)))
        })?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, path, temporary: Some((temporary, guard)) })
    }

    pub fn commit(self) -> Result<()> {
        drop(self.file);
        match &self.temporary {
            Some((temporary, _)) => {
                fs::rename(temporary, &self.path).with_context(|| cannot_write(&self.path))
            }
            None => Ok(()),
        }
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(super) struct OnDemand<'a> {
    protected: &'a Protected,
    path: PathBuf,
    file: Option<NewFile>,
}

impl OnDemand<'_> {
    fn try_write(&mut self, bytes: &[u8]) -> Result<usize> {
        let file = match &mut self.file {
            Some(file) => file,
            unmade => {
                self.path.parent().map(create_directory).transpose()?;
                unmade.insert(self.protected.create(&self.path)?)
            }
        };
        file.write(bytes).with_context(|| cannot_write(&self.path))
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.map_or(Ok(()), NewFile::commit).map_err(with_causes)
    }
}

fn with_causes(error: anyhow::Error) -> io::Error {
    io::Error::other(format!("{error:#}"))
}

impl Write for OnDemand<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.try_write(bytes).map_err(with_causes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), NewFile::flush)
    }
}
