//! From an exported file and a solver's answer back to verified grids.

use std::collections::HashSet;
use std::io::BufRead;

use super::header::Header;
use crate::backtrack::Budget;
use crate::cnf::{Assignment, ClauseSink, Lit};
use crate::model::Var;
use crate::puzzle::{Grid, Puzzle, verify};
use crate::sat::{AnswerError, DimacsError, DimacsReader, SolverAnswer, read_answer};
use crate::solve::{Backtracker, Faults, Stats, Tally, Verdict};
use crate::stop::Deadline;

/// What a solver's answer says about the puzzle in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The puzzle that the file describes.
    pub puzzle: Puzzle,
    /// Its label, if it had one.
    pub label: Option<String>,
    /// The verdict. That a formula has no model is the solver's word, checked only as far as
    /// the backtracker's budget goes.
    pub verdict: Verdict,
    /// Every distinct solution, each verified.
    pub solutions: Vec<Grid>,
}

/// Why an answer gives no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The CNF file is damaged, or was not written by this program.
    #[error("cannot use the CNF file: {0}")]
    BadFormula(String),
    /// The answer is truncated or malformed.
    #[error("cannot use the answer: {0}")]
    BadAnswer(String),
    /// The solver gave up, or printed no answer.
    #[error("no verdict: {0}")]
    GaveUp(String),
    /// The answer is false for this formula.
    #[error("the answer is wrong, or belongs to some other formula: {0}")]
    WrongAnswer(String),
}

impl From<DimacsError> for DecodeError {
    fn from(error: DimacsError) -> Self {
        Self::BadFormula(error.to_string())
    }
}

impl From<AnswerError> for DecodeError {
    fn from(error: AnswerError) -> Self {
        match error {
            AnswerError::GaveUp | AnswerError::Missing => Self::GaveUp(error.to_string()),
            AnswerError::ForeignVariable { .. } => Self::WrongAnswer(error.to_string()),
            _ => Self::BadAnswer(error.to_string()),
        }
    }
}

/// Finds the first clause that some model sets wholly false.
struct Falsified<'a> {
    models: &'a [Assignment],
    seen: u64,
    first: Option<u64>,
}

impl ClauseSink for Falsified<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.seen += 1;
        let falsifies =
            |model: &Assignment| clause.iter().all(|&lit| model.value(lit) == Some(false));
        if self.first.is_none() && self.models.iter().any(falsifies) {
            self.first = Some(self.seen);
        }
    }
}

/// Turns a SAT solver's `answer` to the file `cnf`, which [`encode`](crate::encode()) wrote, back
/// into grids.
///
/// # Errors
/// If either text is unusable, the solver gave up, or its answer is false.
pub fn decode(cnf: impl BufRead, answer: impl BufRead) -> Result<Decoded, DecodeError> {
    let mut reader = DimacsReader::new(cnf);
    let header = Header::read(&mut reader)?;
    let models = match read_answer(answer, reader.size()?.variables)? {
        SolverAnswer::Models(models) => models,
        SolverAnswer::Unsatisfiable => Vec::new(),
    };
    let mut falsified = Falsified { models: &models, seen: 0, first: None };
    reader.read_clauses(&mut falsified)?;
    if let Some(clause) = falsified.first {
        return Err(DecodeError::WrongAnswer(format!("its model breaks clause {clause}")));
    }

    let mut solutions: Vec<Grid> = header.excluded.iter().cloned().collect();
    if solutions.iter().any(|known| verify(&header.puzzle, known).is_err()) {
        return Err(DecodeError::BadFormula("the grid that it excludes is no solution".to_owned()));
    }
    let mut seen: HashSet<Grid> = solutions.iter().cloned().collect();
    for model in &models {
        let grid = verified_grid(&header, model)?;
        if seen.insert(grid.clone()) {
            solutions.push(grid);
        }
    }
    if models.is_empty() {
        check_refutation(&header.puzzle, solutions.len() as u64)?;
    }
    let verdict = match &solutions[..] {
        [] => Verdict::Unsolvable,
        [only] if models.is_empty() => Verdict::Unique(only.clone()),
        [only] => Verdict::Solved(only.clone()),
        [first, second, ..] => Verdict::Multiple(first.clone(), second.clone()),
    };
    Ok(Decoded { puzzle: header.puzzle, label: header.label, verdict, solutions })
}

fn verified_grid(
    Header { puzzle, map, .. }: &Header,
    model: &Assignment,
) -> Result<Grid, DecodeError> {
    let grid = map.decode(puzzle.shape(), model);
    let Err(faults) = verify(puzzle, &grid) else { return Ok(grid) };
    let is_unset = |&cell: &_| {
        grid.get(cell).is_none()
            && map.choices(Var::of(puzzle.shape(), cell)).any(|(_, lit)| model.value(lit).is_none())
    };
    Err(match puzzle.shape().cells().find(is_unset) {
        Some(cell) => DecodeError::BadAnswer(format!(
            "it is truncated or incomplete: it gives {cell} no digit"
        )),
        None => DecodeError::WrongAnswer(Faults(&faults).to_string()),
    })
}

/// Has the backtracker look for a solution beyond the `known` ones.
fn check_refutation(puzzle: &Puzzle, known: u64) -> Result<(), DecodeError> {
    let budget = &mut Budget::for_checking(puzzle, Deadline::NEVER);
    match Tally::of(&Backtracker, puzzle, known + 1, budget, &mut Stats::default(), |_| ()) {
        Ok(tally) if tally.count <= known => Ok(()),
        Ok(tally) => Err(DecodeError::WrongAnswer(format!(
            "it says unsatisfiable, but the backtracker found {tally}"
        ))),
        Err(error) => Err(DecodeError::WrongAnswer(error.to_string())),
    }
}
