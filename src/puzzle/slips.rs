//! The slips that someone who types in a variant makes most often.

use super::fit::check_once_each;
use super::{Cell, Line, Puzzle, Rule, Violation, name_cells, shorten};

/// What is plainly wrong with cages that are meant to cover the grid once. A cell in two cages or
/// in none is no fault by itself, so this is only for a puzzle that has no solution.
pub(crate) fn cage_faults(puzzle: &Puzzle) -> Vec<Violation> {
    let shape = puzzle.shape();
    let (mut times, mut stated) = (vec![0; shape.cell_count()], Some(0));
    for rule in puzzle.rules() {
        if let Rule::Cage { cells, total } = rule {
            cells.iter().for_each(|&cell| times[shape.index(cell)] += 1);
            stated = stated.zip(*total).map(|(sum, total)| sum + i64::from(total));
        }
    }
    let cells_with = |test: fn(u32) -> bool| {
        shape.cells().filter(|&cell| test(times[shape.index(cell)])).collect::<Vec<Cell>>()
    };
    let (twice, never) = (cells_with(|times| times > 1), cells_with(|times| times == 0));
    // With more than a tenth of the cells astray, the cages were not meant to cover the grid.
    if 10 * (twice.len() + never.len()) > shape.cell_count().max(20)
        || never.len() == shape.cell_count()
    {
        return Vec::new();
    }
    let fault = |(cells, what): (Vec<Cell>, &str)| {
        let message = format!(
            "{} {} in {what}",
            shorten(name_cells(&cells), 200),
            if cells.len() == 1 { "is" } else { "are" }
        );
        (!cells.is_empty()).then(|| Violation::new(cells, message))
    };
    let faults: Vec<_> =
        [(twice, "more than one cage"), (never, "no cage")].into_iter().filter_map(fault).collect();
    let needed = shape.cell_count() as i64 * (shape.lowest() + shape.highest()) / 2;
    let has_known_total = faults.is_empty()
        && shape.is_one_grid()
        && shape.side() == shape.rows().max(shape.columns());
    match stated.filter(|&stated| has_known_total && stated != needed) {
        Some(stated) => vec![Violation::new(
            Vec::new(),
            format!(
                "the cages' totals add up to {stated}, but the digits of a full grid add up to {needed}"
            ),
        )],
        None => faults,
    }
}

/// The rules that are sound, but surely not what was meant, each with the reason.
pub fn likely_slips(puzzle: &Puzzle) -> Vec<String> {
    let slip = |rule: &Rule| {
        let mut cells = rule.cells();
        let cause = match rule {
            Rule::Dot([a, b], _) => {
                let touch = a.row().abs_diff(b.row()) <= 1 && a.column().abs_diff(b.column()) <= 1;
                (!touch).then(|| "its cells do not touch".to_owned())
            }
            Rule::Line(..) | Rule::Cycle(..) | Rule::Arrow { .. } => {
                // A loop names its first cell again.
                let may_close =
                    !matches!(rule, Rule::Line(Line::Thermometer, _) | Rule::Arrow { .. });
                if may_close && cells.len() > 3 && cells.first() == cells.last() {
                    cells.pop();
                }
                check_once_each(&cells).err().map(|error| error.to_string())
            }
            _ => None,
        };
        Some(format!(
            "the {} may be mistyped: {}",
            shorten(puzzle.describe(rule).to_string(), 200),
            cause?
        ))
    };
    puzzle.rules().iter().filter_map(slip).collect()
}
