//! Data sets: a header row names the columns, and each later row holds a puzzle.

use std::sync::Arc;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::record::{Record, is_packed_grid};
use crate::formats::error::Place;
use crate::formats::field::Field;
use crate::formats::grid::row;
use crate::formats::grid::table::is_numbering;
use crate::formats::look_alikes::normalize;
use crate::formats::statement::{Key, Statement};
use crate::formats::{Columns, ReadOptions, Source, settings};

/// What a column or a JSON key holds, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Solution,
    Other,
}

impl Role {
    pub fn of(name: &str) -> Self {
        const PUZZLE: [&str; 11] = [
            "initial_board",
            "puzzle",
            "quiz",
            "quizz",
            "quizze",
            "question",
            "problem",
            "givens",
            "grid",
            "board",
            "sudoku",
        ];
        const SOLUTION: [&str; 3] = ["solution", "answer", "solved"];
        let name = name.trim().to_ascii_lowercase();
        let among = |names: &[&str]| {
            names.contains(&&*name) || name.strip_suffix('s').is_some_and(|n| names.contains(&n))
        };
        match (among(&PUZZLE), among(&SOLUTION)) {
            (true, _) => Self::Puzzle,
            (_, true) => Self::Solution,
            _ => Self::Other,
        }
    }
}

pub(crate) struct Dataset {
    parser: Reader,
    names: Arc<[String]>,
    puzzle: usize,
    solution: Option<usize>,
    /// The other columns that may say something about the rules.
    keys: Vec<(usize, Key)>,
    /// A title can look like a header; only a row that holds a puzzle proves it one.
    confirmed: bool,
}

impl Dataset {
    pub fn from_header(line: Field<'_>, options: &ReadOptions) -> Option<Self> {
        let delimiter =
            *b"|,;\t".iter().max_by_key(|&&d| line.text.bytes().filter(|&b| b == d).count())?;
        // Building the parser takes longer than reading a puzzle.
        line.text.find(char::from(delimiter))?;
        let mut parser = ReaderBuilder::new().delimiter(delimiter).build();
        let names = split(&mut parser, line);
        let column = |role| names.iter().position(|(name, _)| Role::of(name) == role);
        let named = names.iter().rposition(|(name, _)| !name.trim().is_empty())? + 1;
        let (puzzle, solution) = (column(Role::Puzzle)?, column(Role::Solution));
        let names: Arc<[String]> =
            names.into_iter().take(named).map(|(name, _)| name.trim().to_owned()).collect();
        // In a table that this program wrote, the label and the results state nothing. Where the
        // puzzle is one of the results, it has taken in all that the input's columns state.
        let is_own = names.windows(2).any(|pair| pair == ["index", "error"]);
        let results = names.iter().position(|name| is_own && name == "status").unwrap_or(named);
        let may_state = |&k: &usize| {
            puzzle < results
                && k != puzzle
                && Some(k) != solution
                && !options.is_answer(&names[k])
                && !(is_own && names[k] == "label")
        };
        let keys = (0..results).filter(may_state).map(|k| (k, Key::new(&names[k]))).collect();
        (named > 1).then_some(Self {
            parser,
            names,
            puzzle,
            solution,
            keys,
            confirmed: solution.is_some(),
        })
    }

    /// Whether the line ends inside a quoted field, which then goes on in the next line.
    pub fn is_unfinished(&self, line: &str) -> bool {
        let opens_field = |at: usize| at == 0 || line[..at].ends_with([',', ';', '\t']);
        line.matches('"').count() % 2 == 1 && line.match_indices('"').any(|(at, _)| opens_field(at))
    }

    /// `None` if the line is not a row of this table.
    pub fn record(&mut self, line: Field<'_>) -> Option<Record> {
        let columns = split(&mut self.parser, line);
        let plain: Vec<_> = columns.iter().map(|(text, place)| (normalize(text), *place)).collect();
        let whole =
            |column: usize| plain.get(column).map(|(text, place)| Field { text, place: *place });
        let field = |column: usize| whole(column).map(without_padding);
        let (puzzle, stated) = settings::split(whole(self.puzzle)?);
        let puzzle = without_padding(if stated.is_some() { puzzle.trim() } else { puzzle });

        let holds_grid = |text: &str| {
            is_packed_grid(text) || text.len() >= 81 && text.matches([' ', ',']).count() > 8
        };
        if holds_grid(puzzle.text) || stated.is_some() {
            self.confirmed = true;
        } else {
            let filled = columns.iter().filter(|(text, _)| !text.trim().is_empty()).count();
            let is_id = |(text, _): &(String, Place)| text.trim().parse::<u64>().is_ok();
            let is_footer = filled == 1
                && !columns.iter().any(is_id)
                && !puzzle.text.contains(|c: char| c.is_ascii_digit());
            let is_elsewhere = (0..columns.len()).any(|k| {
                Some(k) != self.solution && field(k).is_some_and(|f| is_packed_grid(f.text))
            });
            let is_header = Role::of(puzzle.text) == Role::Puzzle;
            if !self.confirmed
                || columns.len() < self.names.len()
                || filled == 0
                || is_footer
                || is_elsewhere
                || is_header
            {
                return None;
            }
        }
        let solution = self.solution.and_then(field).filter(|field| !field.text.is_empty());
        let others = (0..columns.len()).filter(|&k| k != self.puzzle && Some(k) != self.solution);
        let label = Columns::label(
            others.map(|k| (self.names.get(k).map_or("-", String::as_str), columns[k].0.as_str())),
        );
        let stated_by = |(k, key): &(usize, Key)| field(*k).map(|value| key.statements(value));
        let statements = self
            .keys
            .iter()
            .filter_map(stated_by)
            .flatten()
            .chain(stated.map(Statement::settings))
            .collect();
        let (puzzles, solution) = (vec![puzzle.into()], solution.map(Into::into));
        let mut values: Vec<String> = columns.into_iter().map(|(text, _)| text).collect();
        while values.len() > self.names.len() && values.pop_if(|value| value.is_empty()).is_some() {
        }
        let columns = Some(Box::new(Columns {
            names: self.names.clone(),
            values,
            source: Source::Row { puzzle: self.puzzle },
        }));
        Some(Record { puzzles, solution, label, statements, columns })
    }
}

/// Spaces may be blanks, and `'0…` or `="0…"` keeps a spreadsheet from dropping zeros.
fn without_padding(field: Field<'_>) -> Field<'_> {
    if field.text.len() == 81 { field } else { field.trim_by(|c| " '`=\"\n".contains(c)) }
}

/// The number of columns, if the line is a header with a name for each cell of a 9x9 or larger
/// grid, and perhaps one for an id before them.
pub(crate) fn cell_columns(line: Field<'_>) -> Option<usize> {
    let names =
        row::delimiter(line.text).filter(|_| line.text.len() > 200).map(|_| row::fields(line))?;
    let is_name = |name: &Field<'_>| {
        name.width() > 1
            && name.text.starts_with(char::is_alphabetic)
            && !name.is_blank()
            && !name.text.contains('/')
    };
    let ids = names.len() - names.len().isqrt().pow(2);
    let are_names = names[ids..].iter().all(is_name)
        || ids == 1 && !names[0].text.contains(char::is_numeric) && is_numbering(names[1..].iter());
    (names.len() >= 81 && ids <= 1 && are_names).then_some(names.len())
}

/// The unquoted fields of one CSV row, with their places.
fn split(parser: &mut Reader, line: Field<'_>) -> Vec<(String, Place)> {
    const MOST_COLUMNS: usize = 1024;
    let starts_character = |byte: u8| byte & 0xc0 != 0x80;
    parser.reset();
    let (mut input, mut output) = (line.text.as_bytes(), vec![0; line.text.len() + 1]);
    let (mut fields, mut place, mut length) = (Vec::new(), line.place, 0);
    let mut column = place.column;
    while fields.len() < MOST_COLUMNS {
        let (result, read, written) = parser.read_field(input, &mut output[length..]);
        column += input[..read].iter().filter(|&&byte| starts_character(byte)).count();
        (input, length) = (&input[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                // Only ASCII quotes were taken out, so it is still UTF-8.
                fields.push((
                    str::from_utf8(&output[..length]).unwrap_or_default().to_owned(),
                    place,
                ));
                (place.column, length) = (column, 0);
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => break,
        }
    }
    fields
}
