//! A file that takes its name only when it is complete, packed if the name says so.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};

use super::file_name::{Packing, packing};
use super::report::say;
use crate::cleanup::{self, Guard, Leftover};

/// The file that holds finished answers, and the name that it is to take.
static UNFINISHED: Mutex<Option<[PathBuf; 2]>> = Mutex::new(None);

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

enum Sink {
    Plain(File),
    Gzip(Box<GzEncoder<File>>),
    Xz(Box<XzWriter<BufWriter<File>>>),
}

impl Sink {
    fn new(file: File, name: &Path) -> io::Result<Self> {
        /// Higher presets take several times as long for a few percent.
        const XZ_PRESET: u32 = 3;
        Ok(match packing(name) {
            None => Self::Plain(file),
            Some(Packing::Gzip) => Self::Gzip(GzEncoder::new(file, Compression::default()).into()),
            Some(Packing::Xz) => Self::Xz(
                XzWriter::new(BufWriter::new(file), XzOptions::with_preset(XZ_PRESET))?.into(),
            ),
        })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(file) => file,
            Self::Gzip(packer) => packer,
            Self::Xz(packer) => packer,
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Gzip(packer) => packer.finish().map(drop),
            Self::Xz(packer) => packer.finish()?.flush(),
        }
    }
}

pub(super) struct NewFile {
    file: Sink,
    path: PathBuf,
    /// `None` for a device or a pipe, which is written to directly.
    temporary: Option<(PathBuf, Guard)>,
}

impl NewFile {
    pub fn create(name: &Path) -> io::Result<Self> {
        let path = name;
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|file| !file.is_file())
            || path.starts_with("/dev") && existing.is_some() && !path.starts_with("/dev/shm")
        {
            let file = File::options().append(true).open(path)?;
            return Ok(Self {
                file: Sink::new(file, name)?,
                path: path.to_owned(),
                temporary: None,
            });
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
        Ok(Self { file: Sink::new(file, name)?, path, temporary: Some((temporary, guard)) })
    }

    /// Says that what has been written is worth keeping if the run is interrupted.
    pub fn keep_if_interrupted(&self) {
        if let Some((temporary, _)) = &self.temporary {
            let mut unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
            unfinished.get_or_insert_with(|| [temporary.clone(), self.path.clone()]);
        }
    }

    pub fn commit(self) -> Result<()> {
        self.file.finish().with_context(|| cannot_write(&self.path))?;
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
        self.file.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.writer().flush()
    }
}

/// Keeps finished answers as `NAME.partial`, since under their own name they would pass for all.
pub(super) fn keep_unfinished() {
    let unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).take();
    let Some([temporary, path]) = unfinished else { return };
    let endings = (1..).map(|n| if n == 1 { "partial".to_owned() } else { format!("partial-{n}") });
    let mut names = endings.map(|ending| PathBuf::from(format!("{}.{ending}", path.display())));
    if let Some(kept) = names.find(|name| !name.exists())
        && fs::rename(temporary, &kept).is_ok()
    {
        say(&format!("note: interrupted; the answers so far are in {}", kept.display()));
    }
}
