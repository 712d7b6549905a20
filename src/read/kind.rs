//! The kinds of line, and the order in which they are tried.

use super::markup::{self, Line};
use crate::formats::grid::row::{self, Border, LONGEST_PACKED_ROW};
use crate::formats::grid::shaped;
use crate::formats::grid::table::is_numbering;
use crate::formats::line::record::Record;
use crate::formats::statement::{Likeness, Statement, likeness};
use crate::formats::text::Map;
use crate::formats::{Field, InLine, InputFormat, ReadError, ReadOptions};
use crate::formats::{brackets, facts, foreign, iss, killer_line, link, prose, solo, svg};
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
    /// `title "…"` and its like, in which nothing is a remark.
    Quoted(Statement),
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

/// The first parser that takes a line decides its kind. Those with the surest signs come first.
pub(super) fn classify<'a>(line: &'a Line<'a>, options: &ReadOptions) -> Kind<'a> {
    let (whole, bare) = (line.whole(), line.bare());
    let starts = |start: &str| whole.text.trim_start().starts_with(start);
    // More tabs are a spreadsheet's row of blanks.
    (whole.is_empty() && whole.text.matches('\t').count() < 3)
        .then_some(Kind::Empty)
        .or_else(|| Statement::quoted(line.raw).map(Kind::Quoted))
        .or_else(|| foreign::file(whole).map(Kind::Foreign))
        .or_else(|| starts(foreign::DIMACS_HEADER).then_some(Kind::Prose))
        .or_else(|| DOCUMENTS.into_iter().any(starts).then_some(Kind::Document))
        .or_else(|| comment(whole, options).map(Kind::Comment))
        .or_else(|| section(whole).map(Kind::Section))
        .or_else(|| iss::is_whole_line(whole.text).then_some(Kind::Constraints))
        .or_else(|| in_line(whole).map(|found| Kind::InLine(found.into())))
        .or_else(|| Map::after(bare, None).map(|_| Kind::MapHead))
        .or_else(|| puzzle_text(bare, options).map(Kind::Statements))
        // A statement's list of cells is no row of the grid above it.
        .or_else(|| (likeness(bare.text) == Likeness::Sure).then_some(Kind::Prose))
        .or_else(|| is_shaped_row(bare, options).then_some(Kind::Cells(bare, None)))
        .or_else(|| facts_or_row_in_code(bare))
        .or_else(|| brackets_or_record(whole, bare, options))
        .unwrap_or_else(|| grid_line(bare, options))
}

const DOCUMENTS: [&str; 4] = ["<?xml", "<opensudoku", "<svg", svg::BOOKLET];

pub(super) fn comment<'a>(line: Field<'a>, options: &ReadOptions) -> Option<Field<'a>> {
    let text = markup::comment(line)?;
    // `#12` before a puzzle is its id.
    let id = line.text.split([' ', '\t', ',', ';', ':']).next()?.strip_prefix('#');
    let is_id = id.is_some_and(|id| id.len() < Shape::MIN_SIDE.pow(2) && id.parse::<u64>().is_ok());
    (!is_id || Record::find(line, options).is_none()).then_some(text)
}

pub(super) fn section(line: Field<'_>) -> Option<&str> {
    let name = line.text.trim().strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 1 && name.chars().all(char::is_alphabetic)).then_some(name)
}

pub(super) fn in_line(line: Field<'_>) -> Option<InLine> {
    let is_json = line.text.trim_start().starts_with(['{', '['])
        && line.text.contains('"')
        && !line.text.starts_with("{id:");
    let refused = |line: Field<'_>| Some((0..line.text.len(), Err(foreign::line(line)?)));
    let readers = [refused, link::read, iss::read_column, solo::read, killer_line::read];
    let found = readers.iter().filter(|_| !is_json).filter_map(|read| read(line));
    found.min_by_key(|(range, _)| range.start)
}

fn puzzle_text(line: Field<'_>, options: &ReadOptions) -> Option<Vec<Statement>> {
    /// Their operands can look like a packed puzzle. Beside one, any other rule is its label.
    const LONG_RULES: [&str; 4] = ["regex ", "automaton ", "require ", "either "];
    let line = Some(line).filter(|line| line.text.contains(char::is_alphabetic))?;
    let is_code = || line.text.starts_with('{') || brackets::find_start(line).is_some();
    let typed = Statement::frame(line).or_else(|| Statement::rule(line)).map(|one| vec![one]);
    let stated = typed.or_else(|| Statement::keyed(line).filter(|_| !is_code()))?;
    let is_long = LONG_RULES.iter().any(|name| line.text.starts_with(name));
    (is_long || Record::find(line, options).is_none()).then_some(stated)
}

/// Under a stated shape, a row may be of any width.
fn is_shaped_row(line: Field<'_>, options: &ReadOptions) -> bool {
    let holds_cells = |shape| shaped::holds_cells(line, shape, options.alphabet.as_ref());
    options.special_shape().is_some_and(holds_cells)
        && !matches!(row::border(line.text), Some(Border::Dashes(_)))
}

fn facts_or_row_in_code(line: Field<'_>) -> Option<Kind<'_>> {
    if facts::on_line(line).is_none() {
        let cells = markup::row_in_code(line)?;
        return Some(Kind::Cells(cells, Some(line.part(0, line.range_of(cells.text).start - 1))));
    }
    // `12 34 56` is a row of a 6x6, unless facts came before it.
    let fields = row::fields(line);
    let is_box = |it: &Field<'_>| it.width() == fields[0].width().max(2) && it.number().is_some();
    (fields.len() != 3 || !fields.iter().all(is_box)).then_some(Kind::Facts)
}

fn brackets_or_record<'a>(
    line: Field<'_>,
    bare: Field<'_>,
    options: &ReadOptions,
) -> Option<Kind<'a>> {
    const LONGEST_LABEL: usize = 32;
    let may_be_record = !line.text.starts_with("{\"") && options.format != InputFormat::Grid;
    let record = may_be_record.then(|| Record::find(line, options)).flatten();
    // Short brackets that close before a packed grid are its label. Long ones are the puzzle.
    let is_label = |at: usize, record: &Record| {
        let column = record.puzzles.first().map_or(0, |grid| grid.place.column);
        let before = line.after(at).symbols().take_while(|it| it.place.column < column);
        let before = Vec::from_iter(before.take(LONGEST_LABEL + 1));
        before.len() <= LONGEST_LABEL
            && before.into_iter().map(brackets::nesting).sum::<isize>() <= 0
    };
    let start = brackets::find_start(line);
    if let Some(at) = start.filter(|&at| record.as_ref().is_none_or(|it| !is_label(at, it))) {
        return Some(Kind::Brackets(at));
    }
    let record = record?;
    // Beside other cells, a full grid is only their solution.
    let is_solution =
        record.is_solution_alone() && record.label.as_deref().is_some_and(prose::holds_cells);
    // Sixteen symbols with nothing else on the line may be a row of a 16x16.
    let may_be_row = record.cell_count().is_some_and(|count| count <= LONGEST_PACKED_ROW)
        && record.puzzles[0].text == bare.trim().text;
    let is_border = matches!(row::border(bare.text), Some(Border::Wall(_)));
    (!is_solution && !may_be_row && !is_border).then_some(Kind::Record(record))
}

fn grid_line<'a>(line: Field<'a>, options: &ReadOptions) -> Kind<'a> {
    let (cells, aside) = markup::split_aside(line).unzip();
    let cells @ Field { text, .. } = cells.unwrap_or(line);
    let is_numbers = || is_numbering(row::fields(cells).iter().filter(|it| !it.text.is_empty()));
    match row::border(text) {
        Some(border) => Kind::Border(cells, border),
        _ if prose::compares_cells(text) => Kind::Prose,
        _ if text.contains('^') && text.chars().all(|c| "^ \t".contains(c)) => Kind::Marks,
        _ if row::is_row(cells, options.alphabet.as_ref()) && !prose::is_list_of_squares(text)
            || is_numbers() =>
        {
            Kind::Cells(cells, aside)
        }
        _ => Kind::Prose,
    }
}
