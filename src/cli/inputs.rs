//! What an `INPUT` argument names, and the stream of puzzles in all of them.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::advice::locate;
use super::feed::{Item, Source};
use super::file_name::is_for_formula;
use super::report::say;
use super::stdin::Stdin;
use crate::export::is_dimacs;
use crate::formats::iss;
use crate::{Entry, ReadError, ReadOptions, Reader};

const STDIN: &str = "<stdin>";

/// A file, or standard input for `-`.
pub(super) fn open_file(name: &OsStr, expected: &str) -> io::Result<Box<dyn Read + Send>> {
    if name == "-" {
        return Ok(Box::new(Stdin::open(expected)));
    }
    if Path::new(name).is_dir() {
        return Err(io::Error::other("this is a directory; name the files in it"));
    }
    match File::open(name) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(io::Error::other("no such file"))
        }
        Err(error) => Err(error),
    }
}

/// Whether an argument that names no file is a puzzle, sound or damaged, and no mistyped name.
fn is_puzzle_text(text: &str, options: &ReadOptions) -> bool {
    let extension = Path::new(text).extension().and_then(OsStr::to_str).unwrap_or_default();
    let has_extension = (2..=10).contains(&extension.len())
        && extension.bytes().all(|b| b.is_ascii_alphabetic())
        && !iss::is_start(text);
    match Reader::new(text.as_bytes(), options).next() {
        Some(Ok(_)) => true,
        Some(Err(error)) => {
            text.contains('\n')
                || text.contains("://")
                || error.line().is_some() && text.len() >= 12 && !has_extension
        }
        None => false,
    }
}

/// An argument's name in messages, and its bytes.
fn open(argument: &OsStr, options: &ReadOptions) -> (Arc<str>, io::Result<Box<dyn Read + Send>>) {
    let text = argument.to_string_lossy();
    if argument != "-" && !Path::new(argument).exists() && is_puzzle_text(&text, options) {
        return ("<argument>".into(), Ok(Box::new(io::Cursor::new(text.into_owned()))));
    }
    (name_of(argument), open_file(argument, "a puzzle"))
}

pub(super) fn name_of(file: &OsStr) -> Arc<str> {
    if file == "-" { STDIN.into() } else { file.to_string_lossy().into() }
}

/// An input that can be read more than once. What is no regular file is first copied to one.
pub(super) struct Rereadable {
    pub origin: Arc<str>,
    file: File,
}

impl Rereadable {
    pub fn new(argument: &OsStr, options: &ReadOptions) -> Result<Self> {
        let (origin, input) = open(argument, options);
        let keep = |mut input| match argument != "-" && Path::new(argument).is_file() {
            true => File::open(argument),
            false => tempfile::tempfile()
                .and_then(|mut copy| io::copy(&mut input, &mut copy).map(|_| copy)),
        };
        Ok(Self { file: input.and_then(keep).with_context(|| origin.to_string())?, origin })
    }

    /// Any earlier reading must be over.
    pub fn start_again(&self) -> io::Result<File> {
        (&self.file).rewind().and_then(|()| self.file.try_clone())
    }
}

/// An argument's name in messages, and all its bytes.
pub(super) fn whole(argument: &OsStr, options: &ReadOptions) -> Result<(Arc<str>, Vec<u8>)> {
    let ((origin, input), mut bytes) = (open(argument, options), Vec::new());
    input
        .and_then(|input| input.take(1 << 27).read_to_end(&mut bytes))
        .with_context(|| origin.to_string())?;
    Ok((origin, bytes))
}

/// The puzzle in an argument that must hold exactly one.
pub(super) fn only(argument: &OsStr, options: &ReadOptions) -> Result<(Arc<str>, Entry)> {
    let (origin, bytes) = whole(argument, options)?;
    let entry = Entry::read(&bytes, options).map_err(|error| anyhow!(locate(&origin, &error)))?;
    Ok((origin, entry))
}

/// The puzzles of every input, in order. Each file is opened when its turn comes.
pub(super) struct Inputs {
    waiting: std::vec::IntoIter<OsString>,
    current: Option<(Arc<str>, Reader<'static>)>,
    options: ReadOptions,
    pub lists_skipped: bool,
}

impl Inputs {
    pub fn new(arguments: &[OsString], options: ReadOptions) -> Self {
        let arguments = if arguments.is_empty() { vec!["-".into()] } else { arguments.to_vec() };
        Self { waiting: arguments.into_iter(), current: None, options, lists_skipped: false }
    }
}

impl Iterator for Inputs {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            if let Some((origin, reader)) = &mut self.current
                && let Some(entry) = reader.next()
            {
                return Some(Item::new(Some(origin.clone()), entry));
            }
            match open(&self.waiting.next()?, &self.options) {
                (origin, Ok(input)) => {
                    let (mut reader, name) = (Reader::new(input, &self.options), origin.clone());
                    if &*origin == STDIN && io::stdin().is_terminal() {
                        reader = reader.interactive();
                    }
                    if self.lists_skipped {
                        reader =
                            reader.on_skip(move |text| say(&format!("skipped: {name}:{text}")));
                    }
                    self.current = Some((origin, reader));
                }
                (origin, Err(error)) => {
                    self.current = None;
                    return Some(Item::new(Some(origin), Err(ReadError::whole(error))));
                }
            }
        }
    }
}

impl Source for Inputs {
    fn is_ready(&self) -> bool {
        self.current.as_ref().is_some_and(|(_, reader)| reader.is_ready())
    }
}

/// Whether an argument names a CNF file, going by its name or its start.
pub(super) fn is_formula(name: &OsStr) -> bool {
    let path = Path::new(name);
    is_for_formula(path) || path.is_file() && File::open(path).is_ok_and(is_dimacs)
}
