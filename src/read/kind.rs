//! The kinds of line, and the table that chooses among them.

use super::lines::MAX_LINE;
use super::markup::{self, Line};
use crate::formats::brackets;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::row::{self, Border, LONGEST_PACKED_ROW};
use crate::formats::grid::shaped;
use crate::formats::grid::table::is_numbering;
use crate::formats::line::record::Record;
use crate::formats::statement::Statement;
use crate::formats::text::Map;
use crate::formats::{
    InLine, InputFormat, ReadError, ReadOptions, facts, foreign, iss, killer_line, link, prose,
    solo, svg,
};
use crate::puzzle::Shape;

pub(super) enum Kind<'a> {
    Empty,
    /// It shows that the whole input is something else, such as a CNF.
    Foreign(ReadError),
    Comment(Field<'a>),
    /// The head of a section of a `.sdk` file.
    Section(&'a str),
    /// The start of OpenSudoku's XML, an SVG or a booklet.
    Document,
    /// Constraints of Interactive Sudoku Solver.
    Constraints,
    /// A link or a game ID, or a line that is refused by name.
    InLine(Box<InLine>),
    /// `regions` or `cages`.
    MapHead,
    /// Puzzle text, or rules by name.
    Statements(Vec<Statement>),
    Facts,
    /// Brackets open at this byte.
    Brackets(usize),
    /// A packed puzzle, and whatever else its line holds.
    Record(Record),
    Border(Field<'a>, Border),
    /// A row, or a whole grid with its cells set apart, and any text beside it.
    Cells(Field<'a>, Option<Field<'a>>),
    /// Only `^`, which points at cells of the row above.
    Marks,
    /// It must hold no cells and name none; see [`Statement::in_prose`].
    Prose,
}

type Parser = for<'a> fn(&'a Line<'a>, &ReadOptions) -> Option<Kind<'a>>;

/// The first parser that takes a line decides its kind. Those with the surest signs come first.
const PARSERS: [Parser; 13] = [
    empty,
    foreign_file,
    document,
    comment,
    section,
    constraints,
    in_line,
    puzzle_text,
    shaped_row,
    row_in_code,
    facts,
    brackets_or_record,
    grid_line,
];

pub(super) fn classify<'a>(line: &'a Line<'a>, options: &ReadOptions) -> Kind<'a> {
    PARSERS.iter().find_map(|parse| parse(line, options)).unwrap_or(Kind::Prose)
}

fn empty<'a>(line: &'a Line<'a>, _: &ReadOptions) -> Option<Kind<'a>> {
    // More tabs are a spreadsheet's row of blanks.
    (line.whole().is_empty() && line.whole().text.matches('\t').count() < 3).then_some(Kind::Empty)
}

fn foreign_file<'a>(line: &'a Line<'a>, _: &ReadOptions) -> Option<Kind<'a>> {
    if line.raw.text.len() > MAX_LINE {
        let error = line.raw.place.error("the line is longer than the limit of 16 MiB");
        return Some(Kind::InLine((0..line.whole().text.len(), Err(error)).into()));
    }
    let is_header_of_givens = line.whole().text.trim_start().starts_with(foreign::DIMACS_HEADER);
    foreign::file(line.whole()).map(Kind::Foreign).or(is_header_of_givens.then_some(Kind::Prose))
}

fn document<'a>(line: &'a Line<'a>, _: &ReadOptions) -> Option<Kind<'a>> {
    let starts = |tag: &&str| line.whole().text.trim_start().starts_with(tag);
    ["<?xml", "<opensudoku", "<svg", svg::BOOKLET].iter().any(starts).then_some(Kind::Document)
}

pub(super) fn is_comment(line: &OwnedField, options: &ReadOptions) -> bool {
    markup::comment(line.field()).is_some() && comment(&Line::new(line), options).is_some()
}

fn comment<'a>(line: &'a Line<'a>, options: &ReadOptions) -> Option<Kind<'a>> {
    let text = markup::comment(line.whole())?;
    // `#12` before a puzzle is its id.
    let id = line
        .whole()
        .text
        .strip_prefix('#')
        .and_then(|rest| rest.split([' ', '\t', ',', ';', ':']).next());
    let is_id = id.is_some_and(|id| id.len() < Shape::MIN_SIDE.pow(2) && id.parse::<u64>().is_ok());
    (!is_id || Record::find(line.whole(), options).is_none()).then_some(Kind::Comment(text))
}

pub(super) fn section<'a>(line: &'a Line<'a>, _: &ReadOptions) -> Option<Kind<'a>> {
    let name = line.whole().text.trim().strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 1 && name.chars().all(char::is_alphabetic)).then_some(Kind::Section(name))
}

fn constraints<'a>(line: &'a Line<'a>, _: &ReadOptions) -> Option<Kind<'a>> {
    iss::is_whole_line(line.whole().text).then_some(Kind::Constraints)
}

pub(super) fn in_line<'a>(line: &'a Line<'a>, _: &ReadOptions) -> Option<Kind<'a>> {
    let line = line.whole();
    let is_json = line.text.trim_start().starts_with(['{', '['])
        && line.text.contains('"')
        && !line.text.starts_with("{id:");
    let refused = |line: Field<'_>| Some((0..line.text.len(), Err(foreign::line(line)?)));
    let readers = [refused, link::read, iss::read_column, solo::read, killer_line::read];
    let found = readers.iter().filter(|_| !is_json).filter_map(|read| read(line));
    Some(Kind::InLine(found.min_by_key(|(range, _)| range.start)?.into()))
}

fn puzzle_text<'a>(line: &'a Line<'a>, options: &ReadOptions) -> Option<Kind<'a>> {
    let bare = Some(line.bare()).filter(|bare| bare.text.contains(char::is_alphabetic))?;
    if Map::after(bare, None).is_some() {
        return Some(Kind::MapHead);
    }
    // Beside a packed puzzle, a rule is its label.
    let is_alone = || {
        Record::find(bare, options).is_none()
            || ["regex ", "automaton ", "require ", "either "]
                .iter()
                .any(|name| bare.text.starts_with(name))
    };
    let typed = Statement::frame(bare).or_else(|| Statement::rule(bare)).map(|one| vec![one]);
    let keyed = || {
        Statement::keyed(bare)
            .filter(|_| !bare.text.starts_with('{') && brackets::find_start(bare).is_none())
    };
    typed.or_else(keyed).filter(|_| is_alone()).map(Kind::Statements)
}

/// Under a stated shape, a row may be of any width.
fn shaped_row<'a>(line: &'a Line<'a>, options: &ReadOptions) -> Option<Kind<'a>> {
    let (shape, bare) = (options.special_shape()?, line.bare());
    let is_dashes = matches!(row::border(bare.text), Some(Border::Dashes(_)));
    (!is_dashes && shaped::holds_cells(bare, shape, options.alphabet.as_ref()))
        .then_some(Kind::Cells(bare, None))
}

fn row_in_code<'a>(line: &'a Line<'a>, _: &ReadOptions) -> Option<Kind<'a>> {
    let cells =
        markup::row_in_code(line.bare()).filter(|_| facts::on_line(line.bare()).is_none())?;
    let name = line.bare().part(0, line.bare().range_of(cells.text).start - 1);
    Some(Kind::Cells(cells, Some(name)))
}

fn facts<'a>(line: &'a Line<'a>, _: &ReadOptions) -> Option<Kind<'a>> {
    facts::on_line(line.bare())?;
    // `12 34 56` is a row of a 6x6, unless facts came before it.
    let is_row = matches!(row::fields(line.bare())[..], [a, b, c] if a.width() > 1 && a.number().is_some() && a.width() == b.width() && b.width() == c.width());
    (!is_row).then_some(Kind::Facts)
}

fn brackets_or_record<'a>(line: &'a Line<'a>, options: &ReadOptions) -> Option<Kind<'a>> {
    let (whole, bare) = (line.whole(), line.bare());
    let is_json = whole.text.starts_with("{\"");
    let record = (!is_json && options.format != InputFormat::Grid)
        .then(|| Record::find(whole, options))
        .flatten();
    // Short brackets that close before a packed grid are its label. Long ones are the puzzle.
    let is_label = |at: usize, record: &Record| {
        let column = record.puzzles.first().map_or(0, |grid| grid.place.column);
        let before =
            whole.text[at..].chars().take(column.saturating_sub(whole.after(at).place.column));
        let count = |marks: &str| before.clone().filter(|&c| marks.contains(c)).count();
        before.clone().count() <= 2 * Shape::MIN_SIDE.pow(2) && count("[({") <= count("])}")
    };
    if let Some(at) = brackets::find_start(whole)
        .filter(|&at| record.as_ref().is_none_or(|record| !is_label(at, record)))
    {
        return Some(Kind::Brackets(at));
    }
    // Beside other cells, a full grid is only their solution.
    let record = record.filter(|it| {
        !(it.is_solution_alone() && it.label.as_deref().is_some_and(prose::holds_cells))
    })?;
    // Sixteen symbols with nothing else on the line may be a row of a 16x16.
    let may_be_row = matches!(&record.puzzles[..], [only] if only.text == bare.trim().text && only.field().width() <= LONGEST_PACKED_ROW)
        && record.cell_count().is_some();
    let is_border = matches!(row::border(bare.text), Some(Border::Wall(_)));
    (!may_be_row && !is_border).then_some(Kind::Record(record))
}

fn grid_line<'a>(line: &'a Line<'a>, options: &ReadOptions) -> Option<Kind<'a>> {
    let (cells, aside) = markup::split_aside(line.bare())
        .map_or((line.bare(), None), |(row, text)| (row, Some(text)));
    let is_numbers =
        || is_numbering(row::fields(cells).iter().filter(|field| !field.text.is_empty()));
    match row::border(cells.text) {
        Some(border) => Some(Kind::Border(cells, border)),
        None if prose::compares_cells(cells.text) => None,
        None if prose::is_list_of_squares(cells.text) && !is_numbers() => None,
        None if cells.text.contains('^') && cells.text.chars().all(|c| "^ \t".contains(c)) => {
            Some(Kind::Marks)
        }
        None => (row::is_row(cells, options.alphabet.as_ref()) || is_numbers())
            .then_some(Kind::Cells(cells, aside)),
    }
}
