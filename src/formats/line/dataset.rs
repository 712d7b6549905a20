//! Data sets: a header row names the columns, and each later row holds a puzzle.

use std::sync::Arc;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::record::{Record, is_packed_grid, join_label};
use crate::formats::error::Place;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::row;
use crate::formats::grid::table::is_numbering;
use crate::formats::statement::Statement;
use crate::formats::{Columns, settings};

/// What a column or a JSON key holds, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Solution,
    Other,
}

impl Role {
    pub fn of(name: &str) -> Self {
        const PUZZLE: [&str; 10] = [
            "puzzle", "quiz", "quizz", "quizze", "question", "problem", "givens", "grid", "board",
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
    /// The columns that may state a rule, and their names.
    rules: Vec<(usize, String)>,
    /// A title can look like a header; only a row that holds a puzzle proves it one.
    confirmed: bool,
}

impl Dataset {
    pub fn from_header(line: Field<'_>) -> Option<Self> {
        let delimiter =
            *b"|,;\t".iter().max_by_key(|&&d| line.text.bytes().filter(|&b| b == d).count())?;
        let mut parser = ReaderBuilder::new().delimiter(delimiter).build();
        let names = split(&mut parser, line);
        let column = |role| names.iter().position(|(name, _)| Role::of(name) == role);
        let named = names.iter().rposition(|(name, _)| !name.trim().is_empty())? + 1;
        let (puzzle, solution) = (column(Role::Puzzle)?, column(Role::Solution));
        let names: Arc<[String]> =
            names.into_iter().take(named).map(|(name, _)| name.trim().to_owned()).collect();
        let rules = names
            .iter()
            .cloned()
            .enumerate()
            .filter(|(_, name)| Statement::may_be_under(name))
            .collect();
        (named > 1).then_some(Self {
            parser,
            names,
            puzzle,
            solution,
            rules,
            confirmed: solution.is_some(),
        })
    }

    /// Whether the line ends inside a quoted field, which then goes on in the next line.
    pub fn is_unfinished(&self, line: &str) -> bool {
        let opens_field = |at: usize| at == 0 || line[..at].ends_with([',', ';', '\t']);
        line.matches('"').count() % 2 == 1 && line.match_indices('"').any(|(at, _)| opens_field(at))
    }

    /// `None` if the line is not a row of this table. With the record come the settings after its puzzle.
    pub fn record(&mut self, line: Field<'_>) -> Option<(Record, Option<OwnedField>)> {
        let columns = split(&mut self.parser, line);
        let field = |column: usize| {
            let (text, place) = columns.get(column)?;
            let field = Field { text, place: *place };
            // Spaces may be blanks, and `'0…` or `="0…"` keeps a spreadsheet from dropping zeros.
            Some(if text.len() == 81 { field } else { field.trim_by(|c| " '`=\"\n".contains(c)) })
        };
        let (puzzle, stated) = settings::split(field(self.puzzle)?);
        let puzzle = if stated.is_some() { puzzle.trim() } else { puzzle };
        let stated = stated.map(OwnedField::from);
        let holds_grid = |text: &str| {
            is_packed_grid(text) || text.len() >= 81 && text.matches([' ', ',']).count() > 8
        };
        if holds_grid(puzzle.text) {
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
        let label = join_label(others.map(|k| columns[k].0.as_str()));
        let rules = self.rules.iter().filter_map(|(k, name)| Statement::under(name, field(*k)?));
        let (puzzles, solution, rules) =
            (vec![puzzle.into()], solution.map(Into::into), rules.collect());
        let mut values: Vec<String> = columns.into_iter().map(|(text, _)| text).collect();
        while values.len() > self.names.len() && values.pop_if(|value| value.is_empty()).is_some() {
        }
        let columns = Some(Box::new(Columns { names: self.names.clone(), values }));
        Some((Record { puzzles, solution, label, rules, columns }, stated))
    }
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
    parser.reset();
    let (mut input, mut output) = (line.text.as_bytes(), vec![0; line.text.len() + 1]);
    let (mut fields, mut place, mut length) = (Vec::new(), line.place, 0);
    let mut column = place.column;
    while fields.len() < MOST_COLUMNS {
        let (result, read, written) = parser.read_field(input, &mut output[length..]);
        column += String::from_utf8_lossy(&input[..read]).chars().count();
        (input, length) = (&input[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                fields.push((String::from_utf8_lossy(&output[..length]).into_owned(), place));
                (place.column, length) = (column, 0);
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => break,
        }
    }
    fields
}
