//! Where results go, and in which format.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::Result;

use super::args::OutputArgs;
use super::file_name::results_format;
use super::files::{self, Protected};
use super::new_file::{Ending, NewFile};
use crate::render::html;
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
    /// For each puzzle of a booklet, what comes after the last one.
    appendices: Arc<Mutex<BTreeMap<u64, Vec<u8>>>>,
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
                appendices: Arc::default(),
            },
            file,
        ))
    }

    pub fn keep_for_the_end(&self, index: u64, appendix: Vec<u8>) {
        self.appendices.lock().unwrap_or_else(PoisonError::into_inner).insert(index, appendix);
    }

    /// What closes the output, which only a booklet needs.
    pub fn ending(&self) -> Ending {
        let appendices = self.appendices.clone();
        Arc::new(move || {
            let appendices =
                std::mem::take(&mut *appendices.lock().unwrap_or_else(PoisonError::into_inner));
            if appendices.is_empty() {
                return Vec::new();
            }
            html::end(&appendices.into_values().flatten().collect::<Vec<_>>())
        })
    }

    /// The table, if results go into one. The first call decides its columns.
    pub fn table(&self, first: Option<EntryInfo<'_>>) -> Option<&Table> {
        let new = || Table::new(first, self.fields, self.with_stats);
        (self.format == Format::Table).then(|| self.table.get_or_init(new))
    }
}
