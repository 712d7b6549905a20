//! Prints one record after another in a format.

use std::io::{self, Write};
use std::time::Duration;

use super::entry_info::EntryInfo;
use super::format::Format;
use super::html::{Booklet, Section};
use super::page::Page;
use super::record::{PuzzleRecord, Record};
use super::stats::StatsRecord;
use super::table::Table;
use crate::formats::{Entry, Figure};
use crate::logic::Level;
use crate::puzzle::Grid;
use crate::solve::Stats;

/// Why a [`Writer`] did not write a record.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// A second puzzle was given to an SVG.
    #[error("an SVG holds one puzzle")]
    SecondPicture,
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes puzzles and results in any of the program's output formats.
///
/// ```
/// use sudoku_sat::record::AnswerRecord;
/// use sudoku_sat::{Entry, Format, Puzzle, SolveOptions, Writer, solve};
///
/// let entry = Entry::from(".1....2..3....4.".parse::<Puzzle>()?);
/// let options = SolveOptions::default();
/// let answer = solve(&entry.puzzle, &options)?;
///
/// let mut writer = Writer::new(Vec::new(), Format::Line);
/// writer.write(&entry, &AnswerRecord::new(&entry.puzzle, &answer, &options.solver))?;
/// assert_eq!(writer.finish()?, b"2134342143121243\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A puzzle reads back from every format:
///
/// ```
/// use sudoku_sat::{Entry, Format::*, Puzzle, Writer};
///
/// let entry = Entry::from("size 4\ncage 3 r1c1 r1c2".parse::<Puzzle>()?);
/// for format in [Grid, Line, Csv, Json, Table, Svg, Html, Text, Link] {
///     let mut writer = Writer::new(Vec::new(), format);
///     writer.write_puzzle(&entry)?;
///     assert_eq!(String::from_utf8(writer.finish()?)?.parse::<Puzzle>()?, entry.puzzle);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W> {
    out: W,
    format: Format,
    /// How many records have been written.
    count: u64,
    table: Option<Table>,
    booklet: Booklet,
    /// HTML is laid out at the end.
    sections: Vec<Section>,
}

impl<W: Write> Writer<W> {
    /// Writes to `out`, once for each record.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out,
            format,
            count: 0,
            table: None,
            booklet: Booklet::default(),
            sections: Vec::new(),
        }
    }

    /// Writes HTML with this title and layout.
    pub fn booklet(out: W, booklet: Booklet) -> Self {
        Self { booklet, ..Self::new(out, Format::Html) }
    }

    /// Gives the booklet's last puzzle its level, and a solution to print at the end. Other formats take no notice.
    pub fn add_to_booklet(&mut self, entry: &Entry, level: Option<Level>, solution: Option<&Grid>) {
        let Some(section) = self.sections.last_mut() else { return };
        section.level = level;
        let mut page = Page {
            out: &mut section.solution,
            format: Format::Html,
            color: false,
            index: self.count,
            info: entry.into(),
            table: None,
        };
        solution
            .into_iter()
            .for_each(|grid| page.printable(Figure::solution(&entry.puzzle, grid), ""));
    }

    /// Writes the entry's own puzzle, with its label.
    ///
    /// # Errors
    /// As for [`Self::write`].
    pub fn write_puzzle(&mut self, entry: &Entry) -> Result<(), WriteError> {
        self.write(entry, &PuzzleRecord::from(&entry.puzzle))
    }

    /// Writes a result for this entry. The first record decides a table's columns.
    ///
    /// # Errors
    /// If an SVG has a puzzle already, or writing fails.
    pub fn write(&mut self, entry: &Entry, record: &impl Record) -> Result<(), WriteError> {
        self.write_any(entry, record, None)
    }

    /// The same with the time and the work that it took, which JSON and tables show.
    ///
    /// # Errors
    /// As for [`Self::write`].
    pub fn write_with_stats(
        &mut self,
        entry: &Entry,
        record: &impl Record,
        took: Duration,
        stats: Stats,
    ) -> Result<(), WriteError> {
        self.write_any(entry, record, Some(StatsRecord::new(took, Some(stats))))
    }

    fn write_any<R: Record>(
        &mut self,
        entry: &Entry,
        record: &R,
        stats: Option<StatsRecord>,
    ) -> Result<(), WriteError> {
        let (format, index, info) = (self.format, self.count + 1, EntryInfo::from(entry));
        if format == Format::Svg && index > 1 {
            return Err(WriteError::SecondPicture);
        }
        let mut out = Vec::new();
        if (format, index) == (Format::Table, 1) {
            self.table
                .insert(Table::new(Some(info), R::COLUMNS, stats.is_some()))
                .write_header(&mut out);
        }
        Page { out: &mut out, format, color: false, index, info, table: self.table.as_ref() }
            .record(record, "", stats);
        self.count = index;
        if format == Format::Html {
            self.sections.push(Section { puzzle: std::mem::take(&mut out), ..Section::default() });
        }
        Ok(self.out.write_all(&out)?)
    }

    /// Ends the output, which HTML needs, and gives `out` back.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self) -> io::Result<W> {
        if !self.sections.is_empty() {
            self.out.write_all(&self.booklet.html(&self.sections))?;
        }
        self.out.flush().map(|()| self.out)
    }
}
