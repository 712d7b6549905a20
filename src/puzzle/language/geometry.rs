//! The names and functions that speak of the grid's cells and houses.

use super::program::Program;
use crate::puzzle::Puzzle;
use crate::puzzle::cell::Cell;
use crate::puzzle::house::{House, HouseKind};
use crate::puzzle::shape::Shape;

pub(super) const NAMES: [&str; 7] =
    ["grid", "rows", "columns", "boxes", "houses", "dominoes", "digits"];

/// What one of those names or functions gives.
pub(super) enum Part {
    Number(i64),
    Cell(Cell),
    List(Vec<Part>),
}

fn cells(cells: impl IntoIterator<Item = Cell>) -> Part {
    Part::List(cells.into_iter().map(Part::Cell).collect())
}

fn lists<Cells: IntoIterator<Item = Cell>>(lists: impl IntoIterator<Item = Cells>) -> Part {
    Part::List(lists.into_iter().map(cells).collect())
}

/// The rows, the columns or the boxes, even where digits may repeat in them.
fn houses(puzzle: &Puzzle, kind: HouseKind) -> Vec<Vec<Cell>> {
    let all: Vec<House> = match kind {
        HouseKind::Row | HouseKind::Column => {
            House::lines(puzzle.shape()).filter(|house| house.kind == kind).collect()
        }
        _ if puzzle.has_irregular_regions() || puzzle.shape().has_boxes() => puzzle.region_houses(),
        _ => Vec::new(),
    };
    all.into_iter().map(|house| house.cells).collect()
}

pub(crate) fn is_built_in_name(word: &str) -> bool {
    NAMES.contains(&word)
}

/// The cells that are up to `reach` steps away among the eight around one, in reading order.
pub(super) fn near(cell: Cell, reach: isize, shape: Shape) -> impl Iterator<Item = Cell> {
    let steps = (-1..=1isize).flat_map(|down| (-1..=1isize).map(move |right| (down, right)));
    let steps =
        steps.filter(move |(down, right)| (1..=reach).contains(&(down.abs() + right.abs())));
    steps.filter_map(move |step| shape.step(cell, step))
}

/// Each two neighbours, in reading order.
pub(super) fn edges(shape: Shape, with_corners: bool) -> Vec<[Cell; 2]> {
    let later = |a| {
        near(a, 1 + isize::from(with_corners), shape).filter(move |&b| a < b).map(move |b| [a, b])
    };
    shape.cells().flat_map(later).collect()
}

/// Unknown regions are not among the boxes and houses here.
pub(super) fn named(name: &str, puzzle: &Puzzle, program: &Program) -> Option<Part> {
    let shape = puzzle.shape();
    Some(match name {
        "grid" => cells(shape.cells()),
        "rows" => lists(houses(puzzle, HouseKind::Row)),
        "columns" => lists(houses(puzzle, HouseKind::Column)),
        "boxes" if program.regions.is_some() => Part::List(Vec::new()),
        "boxes" => lists(houses(puzzle, HouseKind::Box)),
        "houses" => {
            let kinds = [HouseKind::Row, HouseKind::Column, HouseKind::Box].into_iter();
            lists(
                kinds
                    .filter(|kind| !program.missing.contains(kind))
                    .flat_map(|kind| houses(puzzle, kind)),
            )
        }
        "dominoes" => lists(edges(shape, false)),
        "digits" => Part::List((shape.lowest()..=shape.highest()).map(Part::Number).collect()),
        _ => return None,
    })
}

/// A function of a cell and some numbers.
pub(super) fn of_cell(name: &str, cell: Cell, numbers: &[i64], puzzle: &Puzzle) -> Part {
    let shape = puzzle.shape();
    let house = |kind| {
        cells(houses(puzzle, kind).into_iter().find(|it| it.contains(&cell)).unwrap_or_default())
    };
    match (name, numbers) {
        ("row_number", _) => Part::Number(cell.row() as i64 + 1),
        ("column_number", _) => Part::Number(cell.column() as i64 + 1),
        ("row", _) => house(HouseKind::Row),
        ("column", _) => house(HouseKind::Column),
        ("box", _) => house(HouseKind::Box),
        ("neighbours" | "neighbors", _) => cells(near(cell, 1, shape)),
        ("ray", &[down, right]) if (down, right) != (0, 0) => {
            let step = |&cell: &Cell| shape.step(cell, (down as isize, right as isize));
            cells(std::iter::successors(Some(cell), step).skip(1))
        }
        ("ray", _) => cells([]),
        _ => cells(near(cell, 2, shape)),
    }
}

/// From 1.
pub(super) fn cell(row: i64, column: i64, puzzle: &Puzzle) -> Option<Cell> {
    let [row, column] = [row, column].map(|number| usize::try_from(number - 1).ok());
    puzzle.shape().cell(row?, column?)
}

/// Each block of this size, with its cells in reading order.
pub(super) fn windows(height: i64, width: i64, puzzle: &Puzzle) -> impl Iterator<Item = Part> {
    let shape = puzzle.shape();
    let fits = (1..=shape.rows() as i64).contains(&height)
        && (1..=shape.columns() as i64).contains(&width);
    shape.cells().filter(move |_| fits).filter_map(move |first| {
        let step = |k: i64| shape.step(first, ((k / width) as isize, (k % width) as isize));
        step(height * width - 1)?;
        (0..height * width).map(step).collect::<Option<Vec<Cell>>>().map(cells)
    })
}
