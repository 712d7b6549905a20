//! When an answer and the puzzle disagree: is the solver at fault, or the formula?

use std::io::BufRead;
use std::time::Duration;

use super::clause_source::ClauseSource;
use super::error::DecodeError;
use super::header::Header;
use crate::cnf::{Assignment, ClauseSink, Counting, Lit};
use crate::formats::{Figure, grid};
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle, Violation, join_words};
use crate::sat::{Decision, DimacsError, SatSolver};
use crate::solve::{ClaimChecker, Faults};
use crate::stop::Deadline;

/// How long varisat may take to decide a formula that may have been changed.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// A larger grid would fill the screen.
const LARGEST_DRAWN: usize = 36;

/// For a model that keeps every clause, but whose grid breaks the rules.
pub(super) fn diagnose_grid(
    header: &Header,
    model: &Assignment,
    grid: &Grid,
    faults: &[Violation],
) -> DecodeError {
    let (puzzle, shape) = (&header.puzzle, header.puzzle.shape());
    let digits = |cell| header.map.digits(shape, cell, model).len();
    let is_unset = |&cell: &Cell| {
        digits(cell) == 0
            && header.map.choices(shape, cell).iter().any(|&(_, lit)| model.value(lit).is_none())
    };
    if let Some(cell) = shape.cells().find(is_unset) {
        return DecodeError::BadAnswer(format!(
            "it is truncated or incomplete: it gives {cell} no digit"
        ));
    }
    let mut forgotten = Vec::new();
    forgotten.extend(
        shape.cells().any(|cell| digits(cell) == 0).then(|| "a digit in each cell".to_owned()),
    );
    forgotten.extend(
        shape
            .cells()
            .any(|cell| digits(cell) > 1)
            .then(|| "at most one digit in each cell".to_owned()),
    );
    for house in puzzle.houses() {
        let filled = || house.cells.iter().filter_map(|&cell| grid.get(cell));
        if filled().collect::<DigitSet>().len() < filled().count() {
            forgotten.push(format!("no repeat in each {}", house.kind));
        }
    }
    forgotten.dedup();
    let mut text = "the model keeps every clause, but its grid breaks the rules".to_owned();
    if !forgotten.is_empty() {
        let rules = join_words(forgotten.iter().map(|rule| format!("\"{rule}\"")).collect());
        text += &format!(", so the formula does not say {rules}");
    }
    match shape.cells().find(|&cell| digits(cell) > 1) {
        Some(cell) => {
            let several = puzzle.alphabet().name_digits(header.map.digits(shape, cell, model));
            text += &format!("\n{cell} has {several} at once; such cells are drawn as blanks");
        }
        None => text += &format!("\n{}", Faults(faults)),
    }
    if shape.rows().max(shape.columns()) <= LARGEST_DRAWN {
        let marked: Vec<Cell> = faults.iter().flat_map(Violation::cells).copied().collect();
        let shown = Puzzle::new(grid.clone()).with_alphabet(puzzle.alphabet().clone());
        let drawn = grid::write::drawn(Figure { marked: &marked, ..Figure::puzzle(&shown) }, false);
        text += &format!("\nthis grid is WRONG:\n{}", drawn.join("\n"));
    }
    DecodeError::WrongAnswer(text)
}

/// The number of the first clause that a model sets wholly false, of those that `send` sends.
pub(super) fn broken_clause(
    model: &Assignment,
    send: impl FnOnce(&mut dyn ClauseSink) -> Result<(), DimacsError>,
) -> Result<Option<u64>, DimacsError> {
    struct Finder<'a> {
        model: &'a Assignment,
        seen: u64,
        first: Option<u64>,
    }
    impl ClauseSink for Finder<'_> {
        fn add_clause(&mut self, clause: &[Lit]) {
            self.seen += 1;
            if clause.iter().all(|&lit| self.model.value(lit) == Some(false)) {
                self.first.get_or_insert(self.seen);
            }
        }
    }
    let mut finder = Finder { model, seen: 0, first: None };
    send(&mut finder).map(|()| finder.first)
}

/// Checks "unsatisfiable" by looking for a solution beyond the excluded one: with the backtracker,
/// and if that gives up, with varisat. With the solution come words for who found it.
pub(super) fn other_solution(
    puzzle: &Puzzle,
    excluded: Option<&Grid>,
) -> Result<Option<(Grid, String)>, DecodeError> {
    let found = ClaimChecker::new(puzzle, 0, true, Deadline::NEVER)
        .solutions(puzzle, 1 + u64::from(excluded.is_some()))
        .map_err(DecodeError::wrong)?;
    let described = found.to_string();
    Ok(found.other_than(excluded).map(|grid| (grid, described)))
}

/// For an answer that says "unsatisfiable".
pub(super) fn diagnose_refutation(
    header: &Header,
    clauses: &mut ClauseSource<impl BufRead>,
) -> Result<(), DecodeError> {
    let puzzle = &header.puzzle;
    let Some((solution, described)) = other_solution(puzzle, header.excluded.as_ref())? else {
        // A damaged file is refused even so.
        return Ok(clauses.send(&mut Counting(Deadline::NEVER))?);
    };
    let chosen = header.lits_of(&solution);

    let varisat = SatSolver::default();
    let mut solver = varisat.start(&Deadline::new(Some(TIME_LIMIT), None));
    clauses.send(&mut *solver)?;
    let mut allows = |assumed| {
        solver.solve(assumed).ok().map(|decision| matches!(decision, Decision::Satisfiable(_)))
    };
    Err(if allows(&chosen) == Some(false) && allows(&[]) != Some(true) {
        DecodeError::ChangedFormula(format!(
            "a clause was added or changed, and rules out the solution {solution}"
        ))
    } else {
        DecodeError::wrong(format!("it says unsatisfiable, but {described}"))
    })
}
