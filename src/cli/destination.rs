//! Where results go, and in which format.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::Result;

use super::args::OutputArgs;
use super::file_name::results_format;
use super::files::{self, Protected};
use super::new_file::{Ending, NewFile};
use crate::render::html::{Booklet, Section};
use crate::render::{EntryInfo, Format, Table};

pub(super) struct Destination {
    pub format: Format,
    /// Whether givens may be bold.
    pub color: bool,
    pub protected: Protected,
    /// Where each puzzle gets a file of its own.
    pub directory: Option<PathBuf>,
    pub with_stats: bool,
    pub is_quiet: bool,
    /// The fields of the command's records, which are a table's columns.
    fields: Fields,
    table: OnceLock<Table>,
    /// A booklet's layout, and its puzzles by their index. It is laid out when all have come.
    booklet: Arc<Mutex<(Booklet, BTreeMap<u64, Section>)>>,
}

pub(super) type Fields = &'static [&'static str];

impl Destination {
    /// With it comes the one file for all results, if they go to one.
    pub fn new(
        args: &OutputArgs,
        inputs: &[OsString],
        fields: Fields,
    ) -> Result<(Self, Option<NewFile>)> {
        let protected = Protected::new(inputs);
        let path = args.output.as_ref().filter(|path| path.as_os_str() != "-");
        let directory = path.filter(|path| files::is_directory(path)).cloned();
        directory.iter().try_for_each(|directory| files::create_directory(directory))?;
        let file = path.filter(|_| directory.is_none());
        let format = file.map_or(Ok(args.format), |path| results_format(path, args.format))?;
        let file = file.map(|path| protected.create(path)).transpose()?;
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let format = format.unwrap_or(if on_terminal { Format::Grid } else { Format::Line });
        let color = on_terminal
            && !is_set("NO_COLOR")
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let (with_stats, is_quiet, table) = (args.stats, args.quiet, OnceLock::new());
        Ok((
            Self {
                format,
                color,
                protected,
                directory,
                with_stats,
                is_quiet,
                fields,
                table,
                booklet: Arc::default(),
            },
            file,
        ))
    }

    fn booklet(&self) -> MutexGuard<'_, (Booklet, BTreeMap<u64, Section>)> {
        self.booklet.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_booklet(&self, layout: Booklet) {
        self.booklet().0 = layout;
    }

    /// Returns the HTML of a puzzle that has a file to itself. Any other waits for the end.
    pub fn add_section(&self, index: u64, section: Section) -> Vec<u8> {
        if self.directory.is_some() {
            return self.booklet().0.html(&[section]);
        }
        self.booklet().1.insert(index, section);
        Vec::new()
    }

    /// What closes the output: all of a booklet, and nothing in any other format.
    pub fn ending(&self) -> Ending {
        let booklet = self.booklet.clone();
        Arc::new(move || {
            let (layout, sections) = &mut *booklet.lock().unwrap_or_else(PoisonError::into_inner);
            let sections: Vec<_> = std::mem::take(sections).into_values().collect();
            if sections.is_empty() { Vec::new() } else { layout.html(&sections) }
        })
    }

    /// The table, if results go into one. The first call decides its columns.
    pub fn table(&self, first: Option<EntryInfo<'_>>) -> Option<&Table> {
        let new = || Table::new(first, self.fields, self.with_stats);
        (self.format == Format::Table).then(|| self.table.get_or_init(new))
    }
}
