//! A file that takes its name only when it is complete, compressed if the name says so.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};

use super::file_name::{Compression, compression};
use super::report::say;
use crate::cleanup::{self, Guard, Resource};

/// A file with finished answers in it, and what it takes to complete it after an interruption.
struct Unfinished {
    sink: Shared,
    temporary: PathBuf,
    path: PathBuf,
    ending: Ending,
}

static UNFINISHED: Mutex<Option<Unfinished>> = Mutex::new(None);

/// `None` once it is finished.
type Shared = Arc<Mutex<Option<Sink>>>;
/// Makes what closes a file in its format.
pub(super) type Ending = Arc<dyn Fn() -> Vec<u8> + Send + Sync>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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
        Ok(match compression(name) {
            None => Self::Plain(file),
            Some(Compression::Gzip) => {
                Self::Gzip(GzEncoder::new(file, flate2::Compression::default()).into())
            }
            Some(Compression::Xz) => Self::Xz(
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
    sink: Shared,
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
            let sink = Arc::new(Mutex::new(Some(Sink::new(file, name)?)));
            return Ok(Self { sink, path: path.to_owned(), temporary: None });
        }
        // A link keeps pointing at the file, which is what gets replaced.
        let path = link_target(path)?;
        let directory = path.parent().unwrap_or(&path);
        fs::metadata(directory)?;
        let ((file, temporary), guard) = cleanup::track(|| {
            let made = tempfile::Builder::new()
                .prefix(".sudoku-sat-")
                .make_in(directory, |path| File::create_new(path));
            let (file, temporary) = made?.keep()?;
            Ok(((file, temporary.clone()), Resource::Path(temporary)))
        })?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        let sink = Arc::new(Mutex::new(Some(Sink::new(file, name)?)));
        Ok(Self { sink, path, temporary: Some((temporary, guard)) })
    }

    /// Says that what has been written is worth keeping if the run is interrupted.
    pub fn keep_if_interrupted(&self, ending: &Ending) {
        if let Some((temporary, _)) = &self.temporary {
            lock(&UNFINISHED).get_or_insert_with(|| Unfinished {
                sink: self.sink.clone(),
                temporary: temporary.clone(),
                path: self.path.clone(),
                ending: ending.clone(),
            });
        }
    }

    pub fn commit(self) -> Result<()> {
        let mut sink = lock(&self.sink);
        let finished =
            sink.take().map_or(Ok(()), Sink::finish).and_then(|()| match &self.temporary {
                Some((temporary, _)) => fs::rename(temporary, &self.path),
                None => Ok(()),
            });
        finished.with_context(|| cannot_write(&self.path))
    }

    fn with_writer<T>(&self, work: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        work(lock(&self.sink).as_mut().ok_or(io::ErrorKind::BrokenPipe)?.writer())
    }
}

/// Where a symbolic link leads, even if nothing is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let last =
        std::iter::successors(Some(std::path::absolute(path)?), follow).take(MOST_LINKS).last();
    last.filter(|path| !path.is_symlink())
        .ok_or_else(|| io::Error::other("its symbolic links make a circle"))
}

impl Write for NewFile {
    /// All at once, so that an interruption never cuts an answer in two.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_writer(|writer| writer.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_writer(|writer| writer.flush())
    }
}

/// Keeps finished answers as `NAME.partial`, since under their own name they would pass for all.
/// The process must end after this.
pub(super) fn keep_unfinished() {
    let Some(Unfinished { sink, temporary, path, ending }) = lock(&UNFINISHED).take() else {
        return;
    };
    let mut guard = lock(&sink);
    let Some(mut open) = guard.take() else { return };
    // The workers wait from here on, instead of failing to write.
    std::mem::forget(guard);
    // Even a file that could not be completed has answers in it.
    let _ = open.writer().write_all(&ending()).and_then(|()| open.finish());
    let endings = (1..).map(|n| if n == 1 { "partial".to_owned() } else { format!("partial-{n}") });
    let mut names = endings.map(|ending| PathBuf::from(format!("{}.{ending}", path.display())));
    if let Some(kept) = names.find(|name| !name.exists())
        && fs::rename(temporary, &kept).is_ok()
    {
        say(&format!("note: interrupted; the answers so far are in {}", kept.display()));
    }
}
