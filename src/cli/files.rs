//! Output files: written whole or not at all, and never over an input.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::new_file::{NewFile, cannot_write};

/// The inputs of this run, which no output may replace.
pub(super) struct Protected {
    inputs: Vec<OsString>,
    /// The inputs by a hash of their identity. Handles themselves would keep every file open.
    by_identity: OnceLock<HashMap<u64, Vec<OsString>>>,
}

/// Only regular files are opened: opening a pipe would block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn input_handle(name: &OsString) -> Option<Handle> {
    if name == "-" { Handle::stdin().ok() } else { handle(name.as_ref()) }
}

impl Protected {
    pub fn new(inputs: &[OsString]) -> Self {
        let inputs = if inputs.is_empty() { vec!["-".into()] } else { inputs.to_vec() };
        Self { inputs, by_identity: OnceLock::new() }
    }

    fn includes(&self, path: &Path) -> bool {
        let Some(output) = handle(path) else { return false };
        let hash =
            |handle: &Handle| BuildHasherDefault::<DefaultHasher>::default().hash_one(handle);
        let by_identity = self.by_identity.get_or_init(|| {
            let mut all = HashMap::<_, Vec<_>>::new();
            for name in &self.inputs {
                input_handle(name)
                    .inspect(|input| all.entry(hash(input)).or_default().push(name.clone()));
            }
            all
        });
        let alike = by_identity.get(&hash(&output)).into_iter().flatten();
        alike.filter_map(input_handle).any(|input| input == output)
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
