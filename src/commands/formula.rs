//! `encode`.

use super::failure::Failure;
use super::options::{Options, Started};
use super::report::{Exit, Messages, Report, Severity};
use crate::encode::EncodeOptions;
use crate::export::{Cnf, Numbering};
use crate::formats::Entry;
use crate::puzzle::Grid;
use crate::solve::{SolveError, Verdict, solve, verify};
use crate::stop::Deadline;

/// Which clauses a formula has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum FormulaPart {
    /// The rules and the givens
    #[default]
    All,
    /// The formula of the empty grid
    Rules,
    /// A unit clause for each given
    Givens,
}

/// Which [`formula`] to make.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FormulaRequest {
    /// How the rules become clauses.
    pub encoding: EncodeOptions,
    /// Which of them it has.
    pub part: FormulaPart,
    /// How the cells' variables are numbered.
    pub numbering: Option<Numbering>,
    /// End with a clause against one solution, so that it is unsatisfiable exactly if that is the only one.
    pub exclude_solution: bool,
    /// It will only be measured, so it may be past the size limit.
    pub is_only_measured: bool,
}

/// Makes a puzzle's formula. The time limit is for the gate, and for finding a solution to exclude.
///
/// # Errors
/// If the puzzle does not pass the gate, or the formula is too large or does not fit the numbering.
pub fn formula<'a>(
    entry: &'a Entry,
    request: FormulaRequest,
    options: &Options<'_>,
) -> Result<Report<'a, Cnf>, Failure> {
    let (started, mut messages) = (options.start(), Messages::default());
    options.confirm_rules(entry)?;
    let (shape, encoding) = (entry.puzzle.shape(), request.encoding);
    let numbering = request.numbering.filter(|_| !request.is_only_measured);
    numbering.map(|it| it.check(shape)).transpose().map_err(Failure::invalid)?;
    let blank = (request.part == FormulaPart::Rules)
        .then(|| entry.puzzle.stripped(Grid::empty(shape), |_| true));
    let puzzle = blank.as_ref().unwrap_or(&entry.puzzle);
    let of_any_size = || Cnf::of_any_size(puzzle, &encoding).map_err(SolveError::from);
    let cancelled = Deadline::new(None, options.solving.cancel.as_ref());
    let mut cnf = match request.part {
        FormulaPart::Givens => of_any_size()?.only_givens(),
        _ if request.is_only_measured => of_any_size()?,
        _ => Cnf::until(puzzle, encoding, &cancelled).map_err(SolveError::from)?,
    };
    if request.exclude_solution {
        let solution = some_solution(entry, &started)?;
        if solution.is_none() {
            let why = "there is no solution to exclude, so the formula is unsatisfiable as it is";
            messages.say(Severity::Note, why);
        }
        cnf = cnf.excluding(solution.as_ref());
    }
    let cnf = numbering.into_iter().fold(cnf.labelled(entry.label.clone()), Cnf::numbered);
    Ok(messages.report(&entry.puzzle, cnf, ("written", Exit::Done)))
}

/// The solution that comes with the puzzle, if that is one.
fn some_solution(
    Entry { puzzle, stated_solution, .. }: &Entry,
    started: &Started<'_, '_>,
) -> Result<Option<Grid>, SolveError> {
    if let Some(stated) = stated_solution.as_ref().filter(|grid| verify(puzzle, grid).is_ok()) {
        return Ok(Some(stated.clone()));
    }
    match solve(puzzle, &started.for_one_solution())?.verdict {
        Verdict::Unknown(why, None) => Err(why.into()),
        verdict => Ok(verdict.solution().cloned()),
    }
}
