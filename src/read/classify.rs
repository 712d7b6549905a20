//! What one line is, judged by itself.

use super::markup;
use crate::formats::field::Field;
use crate::formats::grid::layout::Wall;
use crate::formats::grid::row::{self, Kind, LONGEST_PACKED_ROW};
use crate::formats::json::brackets;
use crate::formats::line::dataset::{self, Dataset};
use crate::formats::line::record::Record;
use crate::formats::statement::Statement;
use crate::formats::text::{Item, Map};
use crate::formats::{
    Entry, InputFormat, ReadError, ReadOptions, Whole, facts, foreign, iss, killer_line, link, solo,
};
use crate::puzzle::Shape;

pub(super) enum Class<'a> {
    Empty,
    Comment(&'a str),
    /// The head of a section of a `.sdk` file.
    Section {
        is_puzzle: bool,
        is_progress: bool,
    },
    Xml,
    /// Brackets open at this byte.
    Brackets(usize),
    /// The whole input is something that holds no puzzle.
    Foreign(ReadError),
    /// A link, a game ID or a line that is refused by name.
    Whole(Box<Result<Entry, ReadError>>),
    Record(Record),
    Header(Box<Dataset>),
    /// The names of this many columns, one for each cell and perhaps one for an id.
    CellHeader(usize),
    /// A row, or a whole grid with its cells set apart.
    Cells {
        cells: Field<'a>,
        remark: Option<&'a str>,
    },
    /// A border, or a row of blanks in a grid whose blank is this mark.
    Dashes(Field<'a>, char),
    Border(Wall),
    /// Only `^`, which points at cells of the row above.
    Marks,
    Facts,
    Rule(Statement),
    /// The head of a map in puzzle text.
    Map,
    /// Constraints of Interactive Sudoku Solver.
    Iss,
    Text,
}

/// The text of a line that is all comment. `#12` before a puzzle is its id.
pub(super) fn comment<'a>(line: Field<'a>, options: &ReadOptions) -> Option<&'a str> {
    let id =
        line.text.strip_prefix('#').and_then(|rest| rest.split([' ', '\t', ',', ';', ':']).next());
    let is_id = |id: &str| id.len() < Shape::MIN_SIDE.pow(2) && id.parse::<u64>().is_ok();
    markup::comment(line.text)
        .filter(|_| !(id.is_some_and(is_id) && Record::find(line, options).is_some()))
}

/// The class of a line without its markup, and any text that stands beside its cells.
pub(super) fn classify<'a>(
    line: Field<'a>,
    options: &ReadOptions,
) -> (Class<'a>, Option<Field<'a>>) {
    if let Some(class) = by_signature(line, options).or_else(|| with_whole_grid(line, options)) {
        return (class, None);
    }
    let (bare, remark) = markup::split_remark(line);
    let (bare, aside) =
        markup::split_aside(bare).map_or((bare, None), |(row, text)| (row, Some(text)));
    let is_slug = || options.alphabet.is_none() && row::is_slug(bare.text);
    let class = match row::classify(bare) {
        Kind::Empty => Class::Empty,
        Kind::Dashes(mark) => Class::Dashes(bare, mark),
        Kind::Border { heavy } => Class::Border(if heavy { Wall::Heavy } else { Wall::Light }),
        Kind::Row if !is_slug() => Class::Cells { cells: bare, remark },
        Kind::Row | Kind::Prose if bare.text.chars().all(|c| matches!(c, '^' | ' ' | '\t')) => {
            Class::Marks
        }
        Kind::Row | Kind::Prose => {
            Dataset::from_header(line).map_or(Class::Text, |header| Class::Header(header.into()))
        }
    };
    (class, aside)
}

/// The forms that have an unmistakable start or build.
fn by_signature<'a>(line: Field<'a>, options: &ReadOptions) -> Option<Class<'a>> {
    let start = line.text.trim_start();
    let is_json = start.starts_with(['{', '[']) && start.contains('"');
    let whole = || {
        let within = || within_line(line).map(|whole| with_rest(whole, options));
        foreign::line(line).map(Err).or_else(within).or_else(|| killer_line::read(line))
    };
    let bare = markup::split_remark(line).0;
    // `12 34 56` is a row of a 6x6, unless facts came before it.
    let is_row = || matches!(row::fields(bare)[..], [a, b, c] if a.width() > 1 && a.number().is_some() && a.width() == b.width() && b.width() == c.width());
    if let Some(name) = markup::section(line.text) {
        Some(Class::Section {
            is_puzzle: name.eq_ignore_ascii_case("puzzle"),
            is_progress: markup::is_progress(name),
        })
    } else if ["<?xml", "<opensudoku", "<svg"].iter().any(|tag| start.starts_with(tag))
        || line.text.starts_with(crate::formats::svg::BOOKLET)
    {
        Some(Class::Xml)
    } else if let Some(text) = comment(line, options) {
        Some(Class::Comment(text))
    } else if let Some(error) = foreign::file(line) {
        Some(Class::Foreign(error))
    } else if start.starts_with(foreign::DIMACS_HEADER) {
        Some(Class::Text)
    } else if iss::is_whole_line(start) {
        Some(Class::Iss)
    } else if !is_json && let Some(result) = whole() {
        Some(Class::Whole(result.into()))
    } else if !bare.text.contains(|c: char| !c.is_ascii_digit() && c != '.') {
        // Packed cells, the commonest line of all, are no fact and no rule.
        None
    } else if Map::after(bare, None).is_some() {
        Some(Class::Map)
    } else if let Some(item) =
        Item::on_line(bare).filter(|item| is_sure(item) || Record::find(line, options).is_none())
    {
        Some(Class::Rule(Statement::typed(item, bare)))
    } else if facts::on_line(bare).is_some() && !is_row() {
        Some(Class::Facts)
    } else {
        Statement::on_line(bare)
            .filter(|_| !is_json && Record::find(line, options).is_none())
            .map(Class::Rule)
    }
}

/// The first puzzle on the line that is a link, constraints or a game ID.
fn within_line(line: Field<'_>) -> Option<Whole<'_>> {
    let found = [link::read(line), iss::read_labelled(line), solo::read(line)];
    found.into_iter().flatten().min_by_key(|whole| whole.rest.place.column)
}

/// What follows a puzzle is mostly its solution or a rating, but may be a rule or another puzzle.
fn with_rest(Whole { result, rest }: Whole<'_>, options: &ReadOptions) -> Result<Entry, ReadError> {
    let mut entry = result?;
    let packed = Record::find(rest, options).map(|record| record.read(None, options));
    let others = within_line(rest).map(|whole| whole.result).into_iter();
    let is_another = |other: Entry| {
        !other.puzzle.givens().is_full() && other.puzzle.givens() != entry.puzzle.givens()
            || !other.puzzle.rules().is_empty()
    };
    if others.chain(packed.into_iter().flatten()).flatten().any(is_another) {
        entry.notes.push("ignored a second puzzle on its line; give each a line".to_owned());
        return Ok(entry);
    }
    // A link that was broken at its spaces goes on in the rest, so mere words count for nothing.
    match Statement::in_label(rest.trim_by(|c| " \t,;#".contains(c))) {
        Some(rule) if !rule.is_prose() => rule.apply(entry),
        _ => Ok(entry),
    }
}

/// Whether a line is puzzle text even if a long word on it could be a packed grid.
fn is_sure(item: &Item) -> bool {
    match item {
        Item::Rule(line) => ["regex ", "automaton ", "require ", "either "]
            .iter()
            .any(|name| line.text.starts_with(name)),
        _ => true,
    }
}

/// The forms that can hold a whole grid in one line, or start one.
fn with_whole_grid<'a>(line: Field<'a>, options: &ReadOptions) -> Option<Class<'a>> {
    let (bare, remark) = markup::split_remark(line);
    if let Some(cells) = markup::row_in_code(bare) {
        return Some(Class::Cells { cells, remark });
    }
    let record = Record::find(line, options).filter(|_| options.format != InputFormat::Grid);
    if let Some(start) = brackets::find_start(line)
        && !facts::is_call(bare.text)
        && record.as_ref().is_none_or(|record| !is_label(line.after(start), record))
    {
        return Some(Class::Brackets(start));
    }
    if let Some(columns) = dataset::cell_columns(line) {
        return Some(Class::CellHeader(columns));
    }
    // Beside other cells, a full grid is only their solution.
    let record = record.filter(|record| {
        !(record.is_solution_alone() && record.label.as_deref().is_some_and(row::looks_like_data))
    })?;
    // Sixteen symbols with little else on the line may be a row of a 16x16.
    let may_be_row = record.puzzles[0].field().width() <= LONGEST_PACKED_ROW
        && record.cell_count().is_some()
        && record.solution.is_none()
        && record.label.as_deref() == remark;
    match row::classify(bare) {
        Kind::Border { .. } => None,
        Kind::Row if may_be_row => None,
        _ => Some(Class::Record(record)),
    }
}

/// Short brackets that close before a packed grid are its label. Long ones are the puzzle, and the
/// grid is its solution.
fn is_label(brackets: Field<'_>, record: &Record) -> bool {
    /// The smallest grid, with a comma after each cell.
    const LONGEST: usize = 2 * Shape::MIN_SIDE.pow(2);
    let length = record.puzzles[0].place.column.saturating_sub(brackets.place.column);
    let count =
        |marks: &str| brackets.text.chars().take(length).filter(|&c| marks.contains(c)).count();
    length <= LONGEST && count("[({") <= count("])}")
}
