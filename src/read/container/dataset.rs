//! A data set: a header names the columns, and each later row is a record.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use itertools::Itertools;

use crate::formats::brackets::Node;
use crate::formats::grid::table::is_numbering;
use crate::formats::line::record::is_packed_grid;
use crate::formats::prose::holds_cells;
use crate::formats::{Field, FieldRole, OwnedField, Place, ReadResult};
use crate::puzzle::Shape;
use crate::read::lines::{Lines, MAX_LINE};
use crate::read::record::{Record, Records};
use crate::read::scan::Scanner;
use crate::read::schema::Schema;
use crate::read::skipped::SkippedKind;

#[derive(Default)]
pub(super) struct Dataset {
    parser: Box<Reader>,
    header: String,
    /// How many fields a row has, with any that the header leaves unnamed.
    width: usize,
    /// Each cell has a column of its own, after this many for an id.
    ids_before_cells: Option<usize>,
    unquoted: Vec<u8>,
}

/// How many columns stand before those of the cells, if each cell of a 9x9 or larger grid has one.
fn ids_before_cells(names: &[Field<'_>]) -> Option<usize> {
    let is_name = |it: &Field<'_>| {
        it.text.starts_with(char::is_alphabetic) && !it.is_cell() && !it.text.contains('/')
    };
    let ids = names.len() - names.len().isqrt().pow(2);
    let are_names = names[ids..].iter().all(is_name)
        || ids == 1 && !names[0].text.contains(char::is_numeric) && is_numbering(names[1..].iter());
    (names.len() >= Shape::CLASSIC.cell_count() && ids <= 1 && are_names).then_some(ids)
}

fn has_grid(text: &str) -> bool {
    holds_cells(text) || text.split_whitespace().any(is_packed_grid)
}

fn names_puzzle(name: &str) -> bool {
    name.len() < 16 && FieldRole::of(name) == FieldRole::Puzzle
}

impl Dataset {
    /// If the next line is a header. It takes no line.
    pub fn start(lines: &mut Lines<'_>, records: &mut Records) -> Option<Self> {
        /// A title can look like a header, so one of this many rows must hold a puzzle.
        const SAMPLE: usize = 32;
        let line = lines.look_ahead(1).first()?;
        let mut roles = line.text.split(|c: char| !c.is_alphanumeric()).map(FieldRole::of);
        let is_asked =
            records.options.puzzle_field.is_some() && line.text.contains([',', ';', '\t']);
        let is_wide = line.text.len() > 2 * Shape::CLASSIC.cell_count();
        let may_be = is_asked || is_wide || roles.any(|role| role != FieldRole::Other);
        let (mut own, schema) = may_be.then(|| Self::with_header(line, records))??;
        let Schema { names, puzzles, solution, .. } = &schema;
        let is_sure = own.ids_before_cells.is_some()
            || is_asked && !puzzles.is_empty()
            || solution.is_some() && puzzles.iter().any(|&k| names_puzzle(&names[k]));
        let is_puzzle = |(k, field): (usize, &OwnedField)| match puzzles.contains(&k) {
            true if names.len() == 1 && !field.text.contains('\n') => false,
            true => {
                is_packed_grid(&field.text)
                    || records.field(field.field(), &records.options).is_ok()
            }
            false => puzzles.is_empty() && has_grid(&field.text),
        };
        let (width, mut rest) = (own.width, Lines::of(lines.look_ahead(1 + SAMPLE)[1..].to_vec()));
        let rows = std::iter::from_fn(|| Some(own.fields(rest.next()?, &mut rest)));
        let has_puzzle = |row: Vec<_>| row.len() == width && row.iter().enumerate().any(is_puzzle);
        (is_sure || rows.flatten().any(has_puzzle)).then(|| records.schema = schema)?;
        Some(own)
    }

    fn with_header(line: &OwnedField, records: &Records) -> Option<(Self, Schema)> {
        let count = |sign: &u8| line.text.bytes().filter(|byte| byte == sign).count();
        let delimiter = b"|;\t,".iter().copied().max_by_key(count)?;
        let parser = ReaderBuilder::new().delimiter(delimiter).build().into();
        let mut own = Self { parser, header: line.text.clone(), ..Self::default() };
        let fields = own.fields(line.clone(), &mut Lines::default())?;
        let names = fields.iter().map(|field| field.field().trim()).collect_vec();
        (own.width, own.ids_before_cells) = (names.len(), ids_before_cells(&names));
        let named = &names[..=names.iter().rposition(|name| !name.is_empty())?];
        let mut names = named.iter().map(|name| name.text.to_owned()).collect_vec();
        if let Some(ids) = own.ids_before_cells {
            names.splice(ids.., ["puzzle".to_owned()]);
        }
        let schema = Schema::new(names.into(), &records.options);
        let lacks_puzzle = schema.solution.is_some() || records.options.puzzle_field.is_some();
        let is_header = !schema.puzzles.is_empty() || named.len() > 1 && lacks_puzzle;
        (is_header && !named.iter().any(|name| has_grid(name.text))).then_some((own, schema))
    }

    /// The unquoted fields of the row that starts on this line. `None` if a quote is never closed,
    /// which then must not swallow the rows after it.
    fn fields(&mut self, first: OwnedField, lines: &mut Lines<'_>) -> Option<Vec<OwnedField>> {
        let (mut raw, mut more, mut fields) = (first.text + "\n", Vec::new(), Vec::new());
        let (mut start, mut at, mut length, mut place) = (0, 0, 0, first.place);
        self.parser.reset();
        let is_sound = loop {
            self.unquoted.resize(self.unquoted.len().max(raw.len()), 0);
            let (result, read, written) =
                self.parser.read_field(&raw.as_bytes()[at..], &mut self.unquoted[length..]);
            (at, length) = (at + read, length + written);
            if let ReadFieldResult::Field { record_end } = result {
                let text = String::from_utf8_lossy(&self.unquoted[..length]).into_owned();
                // The parser takes any quote for the end of a field, even one that opens the next.
                if text.contains('\n') && !raw[start..at - 1].trim_end().ends_with('"') {
                    break false;
                }
                fields.push(OwnedField { text, place });
                (place, start, length) =
                    (Field { text: &raw[start..], place }.after_lines(at - start).place, at, 0);
                if record_end {
                    break more.is_empty() || fields.len() <= self.width;
                }
            } else if let Some(line) = lines.next_if(|_| raw.len() < MAX_LINE) {
                raw.extend([&line.text, "\n"]);
                more.push(line);
            } else {
                break false;
            }
        };
        lines.give_back(more.into_iter().filter(|_| !is_sound));
        is_sound.then_some(fields)
    }

    pub fn next(&mut self, scanner: &mut Scanner<'_>, records: &mut Records) -> Option<ReadResult> {
        let Scanner { lines, out, .. } = scanner;
        loop {
            let line = lines.next()?;
            let is_border = line.text.chars().all(|c| c.is_whitespace() || ",;|\":-`".contains(c));
            if line.text == self.header || is_border && line.text.len() < 16 * self.width {
                out.skip(SkippedKind::Header, line.field());
                continue;
            }
            let Some(fields) = self.fields(line.clone(), lines) else {
                while lines.next_if(|next| self.is_rest_of_field(next)).is_some() {}
                return Some(Err(line.place.error("a quote in this row is never closed")));
            };
            let is_name = |&k: &usize| fields.get(k).is_some_and(|it| names_puzzle(&it.text));
            if self.is_comment(&fields) {
                out.skip(SkippedKind::Comment, line.field());
            } else if records.schema.puzzles.iter().any(is_name)
                && let Some(another) = Self::with_header(&line, records)
            {
                (*self, records.schema) = another;
                out.skip(SkippedKind::Header, line.field());
            } else {
                return Some(self.read(fields, line.place, records));
            }
        }
    }

    /// Whether a line after a quote that is never closed is no row of its own.
    fn is_rest_of_field(&mut self, line: &OwnedField) -> bool {
        let row = self.fields(line.clone(), &mut Lines::default());
        row.map_or(line.text.ends_with('"'), |row| row.len() < self.width)
    }

    fn is_comment(&self, row: &[OwnedField]) -> bool {
        let is_alone =
            || row[1..].iter().all(|it| it.text.is_empty()) && !row[0].text.starts_with("#N/A");
        row[0].text.starts_with('#') && (row.len() != self.width || is_alone())
    }

    fn read(&self, mut row: Vec<OwnedField>, start: Place, records: &Records) -> ReadResult {
        if let Some(ids) = self.ids_before_cells.filter(|&ids| ids < row.len()) {
            row[ids].text = row[ids..].iter().map(|cell| &cell.text).join(",");
            row.truncate(ids + 1);
        }
        while row.len() > records.schema.names.len()
            && row.pop_if(|it| it.text.is_empty()).is_some()
        {}
        let values = &row.iter().map(|field| Node::new(field.field())).collect_vec();
        records.read(&Record { values, is_object: false, start })
    }
}
