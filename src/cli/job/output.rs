//! Where a job's records go: into its batch's report, or into a file of its own.

use std::io::Write;

use anyhow::{Context, Result};

use super::Job;
use crate::Format;
use crate::cli::destination::Destination;
use crate::cli::files::{self, Protected};
use crate::cli::new_file::{NewFile, cannot_write};
use crate::cli::report::Outcome;
use crate::record::Record;
use crate::render::{EntryInfo, Page, StatsRecord};

impl Job<'_> {
    pub fn format(&self) -> Format {
        self.destination.format
    }

    /// Whether the output shows a record's fields, and not its text.
    pub fn shows_fields(&self) -> bool {
        matches!(self.format(), Format::Json | Format::Table)
    }

    /// Writes the puzzle's last record, and counts its outcome.
    pub fn answer(&mut self, record: &impl Record, outcome: Outcome) {
        let stats =
            self.destination.with_stats.then(|| StatsRecord::new(self.start.elapsed(), self.stats));
        self.outcome(outcome);
        self.page().record(record, outcome.0, stats);
    }

    /// Writes a record that others will follow.
    pub fn write(&mut self, record: &impl Record) {
        self.page().record(record, "", None);
    }

    pub fn page(&mut self) -> Page<'_> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin();
        }
        let Destination { format, color, .. } = *self.destination;
        let table = self.destination.table(self.subject.input());
        Page {
            out: if format == Format::Html {
                &mut self.section.puzzle
            } else {
                &mut self.report.out
            },
            format,
            color,
            index: self.index,
            info: self.subject.info,
            table,
        }
    }

    /// The puzzle's place among the solutions at the end of a booklet.
    pub fn appendix(&mut self) -> Page<'_> {
        let info = EntryInfo { label: self.subject.info.label, ..EntryInfo::default() };
        Page {
            out: &mut self.section.solution,
            format: Format::Html,
            color: false,
            index: self.index,
            info,
            table: None,
        }
    }

    /// Writes the head of a table, if this is the first puzzle in its file.
    fn begin(&mut self) {
        let is_first = self.index == 1 || self.destination.directory.is_some();
        let Some(table) = self.destination.table(self.subject.input()) else { return };
        if is_first {
            table.write_header(&mut self.report.out);
        }
        let names = table.place(self.subject.info).1.join(", ");
        if !names.is_empty() {
            self.say(
                "warning",
                format_args!("the table has the first puzzle's columns, and no place for {names}"),
            );
        }
    }

    pub fn files(&self) -> &Protected {
        &self.destination.protected
    }

    /// Writes out what there is so far, for results that would be too many to hold.
    pub fn stream(&mut self) {
        if self.destination.directory.is_none() {
            self.printer.stream(self.report);
        } else if let Err(error) = self.write_own_file() {
            self.abort(error);
            self.printer.stream(self.report);
        }
    }

    /// Completes this puzzle's file, if each has its own.
    pub fn finish(mut self) {
        if !self.section.puzzle.is_empty() {
            let html = self.destination.add_section(self.index, std::mem::take(&mut self.section));
            self.report.out.extend(html);
            self.report.has_section = true;
        }
        let written = self.write_own_file();
        if let Err(error) =
            written.and_then(|()| self.own_file.take().map_or(Ok(()), NewFile::commit))
        {
            self.abort(error);
        }
    }

    fn write_own_file(&mut self) -> Result<()> {
        let Destination { format, protected, directory: Some(directory), .. } = self.destination
        else {
            return Ok(());
        };
        let path = files::numbered(directory, self.index, format.extension());
        let text = std::mem::take(&mut self.report.out);
        let written = match &mut self.own_file {
            Some(file) => file.write_all(&text),
            unmade => unmade.insert(protected.create(&path)?).write_all(text.trim_ascii_start()),
        };
        written.with_context(|| cannot_write(&path))
    }
}
