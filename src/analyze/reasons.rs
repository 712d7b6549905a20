//! Why a puzzle has no solution, as far as that can be seen on the grid.

use crate::model::{GroupIndex, Var, lower_as_stated};
use crate::presolve::{Contradiction, visible_contradiction};
use crate::puzzle::{Cell, Puzzle, Violation, cage_faults, clashes, join_words, name_cells};
use crate::stop::{Deadline, GaveUp};

/// The rules that the givens break as they stand, or else a fault that is one look away.
pub(super) fn reasons(puzzle: &Puzzle, deadline: &Deadline) -> Result<Vec<Violation>, GaveUp> {
    let clashes = [cage_faults(puzzle), clashes(puzzle, puzzle.givens())].concat();
    if !clashes.is_empty() {
        return Ok(clashes);
    }
    let model = lower_as_stated(puzzle, deadline)?;
    let (houses, alphabet) = (puzzle.houses(), puzzle.alphabet());
    let cells =
        |vars: &[Var]| -> Vec<Cell> { vars.iter().map(|var| var.cell(puzzle.shape())).collect() };
    let cells_of = |group: GroupIndex| cells(&model.groups().all()[group].vars);
    let name = |group: GroupIndex| match model.groups().all()[group].rules[..] {
        [rule, ..] => format!("the {}", puzzle.describe(&puzzle.rules()[rule])),
        [] => houses[group].to_string(),
    };
    let name_all = |groups: &[GroupIndex]| {
        let numbers = groups.iter().map(|&house| (houses[house].number + 1).to_string());
        let plural = if groups.len() > 1 { "s" } else { "" };
        let first = &houses[groups[0]];
        format!("{}{plural} {}{}", first.kind, join_words(numbers.collect()), first.of_grid())
    };
    let (cells, message) = match visible_contradiction(&model) {
        None | Some(Contradiction::Primitive) => return Ok(Vec::new()),
        Some(Contradiction::NoDigit(var)) => {
            (cells(&[var]), format!("no digit is left for {}", var.cell(puzzle.shape())))
        }
        Some(Contradiction::NoPlace { group, digit }) => (
            cells_of(group),
            format!("{} has no place left for {}", name(group), alphabet.spell(digit)),
        ),
        Some(Contradiction::HallSet { group, vars, digits }) => {
            let (cells, count) = (cells(&vars), digits.len());
            let message = format!(
                "{} cells of {} share too few digits: {} must all differ, but can take only {}{}",
                cells.len(),
                name(group),
                name_cells(&cells),
                if count > 1 { format!("the {count} digits ") } else { String::new() },
                alphabet.name_digits(digits)
            );
            (cells, message)
        }
        Some(Contradiction::Fish { digit, base, cover }) => (
            base.iter().flat_map(|&house| cells_of(house)).collect(),
            format!(
                "in {}, {} fits only {}",
                name_all(&base),
                alphabet.spell(digit),
                name_all(&cover)
            ),
        ),
    };
    Ok(vec![Violation::new(cells, message)])
}
