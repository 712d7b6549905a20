//! A data set: a header names the columns, and each later row is a record.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::formats::FieldRole;
use crate::formats::brackets::Node;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::table::is_numbering;
use crate::formats::line::record::is_packed_grid;
use crate::formats::prose::holds_cells;
use crate::puzzle::Shape;
use crate::read::lines::{Lines, MAX_LINE};
use crate::read::record::{Read, Record, Records};
use crate::read::schema::Schema;
use crate::read::skipped::SkippedKind;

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
    let is_name = |name: &Field<'_>| {
        name.width() > 1
            && name.text.starts_with(char::is_alphabetic)
            && !name.is_blank()
            && !name.text.contains('/')
    };
    let ids = names.len() - names.len().isqrt().pow(2);
    let are_names = names[ids..].iter().all(is_name)
        || ids == 1 && !names[0].text.contains(char::is_numeric) && is_numbering(names[1..].iter());
    (names.len() >= Shape::CLASSIC.cell_count() && ids <= 1 && are_names).then_some(ids)
}

impl Dataset {
    /// If the next line is a header. It takes no line.
    pub fn start(lines: &mut Lines<'_>, records: &mut Records) -> Option<Self> {
        /// A title can look like a header, so one of this many rows must hold a puzzle.
        const SAMPLE: usize = 32;
        let line = lines.look_ahead(1).first()?.clone();
        let has_name = line
            .text
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| FieldRole::of(word) != FieldRole::Other);
        let is_asked =
            records.options.puzzle_field.is_some() && line.text.contains([',', ';', '\t']);
        let may_be = has_name || is_asked || line.text.len() > 2 * Shape::CLASSIC.cell_count();
        let (mut own, schema) = Self::with_header(Some(&line).filter(|_| may_be)?, records)?;
        let mut rows = Lines::of(lines.look_ahead(1 + SAMPLE)[1..].to_vec());
        let is_puzzle = |(k, field): (usize, &OwnedField)| match schema.puzzles.contains(&k) {
            true if schema.names.len() == 1 && !field.text.contains('\n') => false,
            true => {
                is_packed_grid(&field.text)
                    || records.field(field.field(), &records.options).is_ok()
            }
            false => {
                schema.puzzles.is_empty()
                    && (holds_cells(&field.text)
                        || field.text.split_whitespace().any(is_packed_grid))
            }
        };
        let is_sure = own.ids_before_cells.is_some()
            || is_asked && !schema.puzzles.is_empty()
            || schema.puzzles.iter().any(|&k| FieldRole::of(&schema.names[k]) == FieldRole::Puzzle)
                && schema.solution.is_some();
        let mut sample = std::iter::from_fn(|| {
            Some((own.fields(rows.next()?, &mut rows).unwrap_or_default(), own.width))
        });
        let is_dataset = is_sure
            || sample
                .any(|(row, width)| row.len() == width && row.iter().enumerate().any(is_puzzle));
        is_dataset.then(|| records.schema = schema).map(|()| own)
    }

    fn with_header(line: &OwnedField, records: &Records) -> Option<(Self, Schema)> {
        let count = |sign: &u8| line.text.bytes().filter(|byte| byte == sign).count();
        let parser = ReaderBuilder::new()
            .delimiter(b"|;\t,".iter().copied().max_by_key(count)?)
            .build()
            .into();
        let mut own = Self {
            parser,
            header: line.text.clone(),
            width: 0,
            ids_before_cells: None,
            unquoted: Vec::new(),
        };
        let fields = own.fields(line.clone(), &mut Lines::of(Vec::new()))?;
        let names: Vec<Field<'_>> = fields.iter().map(|field| field.field().trim()).collect();
        (own.width, own.ids_before_cells) = (names.len(), ids_before_cells(&names));
        let named = &names[..=names.iter().rposition(|name| !name.is_empty())?];
        let names = match own.ids_before_cells {
            Some(ids) => named[..ids]
                .iter()
                .map(|name| name.text)
                .chain(["puzzle"])
                .map(str::to_owned)
                .collect(),
            None => named.iter().map(|name| name.text.to_owned()).collect(),
        };
        let schema = Schema::new(names, &records.options);
        let is_header =
            !named.iter().any(|name| is_packed_grid(name.text) || holds_cells(name.text))
                && (!schema.puzzles.is_empty()
                    || named.len() > 1
                        && (schema.solution.is_some() || records.options.puzzle_field.is_some()));
        is_header.then_some((own, schema))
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

    pub fn next(
        &mut self,
        lines: &mut Lines<'_>,
        records: &mut Records,
        mut skip: impl FnMut(SkippedKind, Field<'_>),
    ) -> Option<Read> {
        loop {
            let line = lines.next()?;
            let is_blank = |c: char| c.is_whitespace() || ",;|\":-`".contains(c);
            if line.text == self.header
                || line.text.chars().all(is_blank) && line.text.len() < 16 * self.width
            {
                skip(SkippedKind::Header, line.field());
                continue;
            }
            let Some(mut fields) = self.fields(line.clone(), lines) else {
                // The rest of its field goes with it.
                while lines
                    .next_if(|next| {
                        self.fields(next.clone(), &mut Lines::of(Vec::new()))
                            .map_or(next.text.ends_with('"'), |row| row.len() < self.width)
                    })
                    .is_some()
                {}
                return Some(Err(line.place.error("a quote in this row is never closed")));
            };
            let is_header = |&k: &usize| {
                fields.get(k).is_some_and(|it| {
                    it.text.len() < 16 && FieldRole::of(&it.text) == FieldRole::Puzzle
                })
            };
            if line.text.trim_start_matches('"').starts_with('#')
                && (fields.len() != self.width
                    || fields[1..].iter().all(|it| it.text.is_empty())
                        && !fields[0].text.starts_with("#N/A"))
            {
                skip(SkippedKind::Comment, line.field());
                continue;
            } else if records.schema.puzzles.iter().any(is_header)
                && let Some((own, schema)) = Self::with_header(&line, records)
            {
                (*self, records.schema) = (own, schema);
                skip(SkippedKind::Header, line.field());
                continue;
            } else if let Some(ids) = self.ids_before_cells.filter(|&ids| ids < fields.len()) {
                let cells = fields.split_off(ids);
                let text = Vec::from_iter(cells.iter().map(|cell| &*cell.text)).join(",");
                fields.push(OwnedField { text, place: cells[0].place });
            }
            while fields.len() > records.schema.names.len()
                && fields.pop_if(|field| field.text.is_empty()).is_some()
            {}
            let values = &Vec::from_iter(fields.iter().map(|field| Node::new(field.field())));
            return Some(records.read(&Record { values, is_object: false, start: line.place }));
        }
    }
}
