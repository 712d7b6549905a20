//! From an exported file and a solver's answer back to verified grids.

use std::collections::HashSet;
use std::io::BufRead;
use std::ops::ControlFlow;
use std::time::Duration;

use super::header::Header;
use crate::backtrack::Budget;
use crate::cnf::{Assignment, ClauseList, ClauseSink, Counting, Lit};
use crate::puzzle::{Grid, Puzzle, verify};
use crate::sat::{AnswerError, DimacsError, DimacsReader, SolverAnswer, read_answer};
use crate::solve::{Backtracker, Faults, Lister, Stats, Tally, Verdict};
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
    /// the backtracker's budget and two seconds of varisat go.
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

/// Finds the first clause that a model sets wholly false.
struct Falsified<'a> {
    model: &'a Assignment,
    seen: u64,
    first: Option<u64>,
}

impl ClauseSink for Falsified<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.seen += 1;
        if self.first.is_none() && clause.iter().all(|&lit| self.model.value(lit) == Some(false)) {
            self.first = Some(self.seen);
        }
    }
}

/// The distinct solutions so far.
struct Solutions<'a> {
    header: &'a Header,
    grids: Vec<Grid>,
    seen: HashSet<Grid>,
}

impl Solutions<'_> {
    /// Adds a model's grid, once `clauses` has shown the model every clause.
    fn add(
        &mut self,
        model: &Assignment,
        clauses: impl FnOnce(&mut Falsified<'_>) -> Result<(), DimacsError>,
    ) -> Result<(), DecodeError> {
        let mut falsified = Falsified { model, seen: 0, first: None };
        clauses(&mut falsified)?;
        if let Some(clause) = falsified.first {
            return Err(DecodeError::WrongAnswer(format!("its model breaks clause {clause}")));
        }
        let grid = verified_grid(self.header, model)?;
        if self.seen.insert(grid.clone()) {
            self.grids.push(grid);
        }
        Ok(())
    }

    /// Checks each model as it comes. For one, the clauses pass by; only for several are they kept.
    fn read(
        &mut self,
        mut cnf: DimacsReader<impl BufRead>,
        answer: impl BufRead,
    ) -> Result<SolverAnswer, DecodeError> {
        let variables = cnf.size()?.variables;
        let (mut unread, mut clauses) = (Some(cnf), ClauseList::default());
        let (mut waiting, mut result) = (None, Ok(()));
        let mut add = |solutions: &mut Self, model: &Assignment, is_last: bool| {
            match unread.take() {
                Some(cnf) if is_last => {
                    return solutions.add(model, |sink| cnf.read_clauses(sink));
                }
                Some(cnf) => cnf.read_clauses(&mut clauses)?,
                None => {}
            }
            solutions.add(model, |sink| {
                clauses.iter().for_each(|clause| sink.add_clause(clause));
                Ok(())
            })
        };
        let said = read_answer(answer, variables, &mut |model| {
            result = waiting.replace(model).map_or(Ok(()), |earlier| add(self, &earlier, false));
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        result?;
        waiting.map(|last| add(self, &last, true)).transpose()?;
        // Even with no model, a damaged formula is refused.
        unread.map(|cnf| cnf.read_clauses(&mut Counting(Deadline::NEVER))).transpose()?;
        Ok(said)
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
    let known: Vec<Grid> = header.excluded.iter().cloned().collect();
    if known.iter().any(|known| verify(&header.puzzle, known).is_err()) {
        return Err(DecodeError::BadFormula("the grid that it excludes is no solution".to_owned()));
    }
    let mut found =
        Solutions { header: &header, seen: known.iter().cloned().collect(), grids: known };
    let is_refuted = found.read(reader, answer)? == SolverAnswer::Unsatisfiable;
    let solutions = found.grids;
    if is_refuted {
        check_refutation(&header.puzzle, solutions.len() as u64)?;
    }
    let verdict = match &solutions[..] {
        [] => Verdict::Unsolvable,
        [only] if is_refuted => Verdict::Unique(only.clone()),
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
            && map.choices(puzzle.shape(), cell).iter().any(|&(_, lit)| model.value(lit).is_none())
    };
    Err(match puzzle.shape().cells().find(is_unset) {
        Some(cell) => DecodeError::BadAnswer(format!(
            "it is truncated or incomplete: it gives {cell} no digit"
        )),
        None => DecodeError::WrongAnswer(Faults(&faults).to_string()),
    })
}

/// Looks for a solution beyond the `known` ones: with the backtracker, and if that gives up, with
/// varisat.
fn check_refutation(puzzle: &Puzzle, known: u64) -> Result<(), DecodeError> {
    let budget = &mut Budget::for_checking(puzzle, Deadline::NEVER);
    let (mut checker, limit) = (Backtracker.name(), known + 1);
    let mut tally = Tally::of(&Backtracker, puzzle, limit, budget, &mut Stats::default(), |_| ());
    if tally.as_ref().is_ok_and(|tally| tally.gave_up.is_some()) {
        (checker, tally) =
            ("varisat", Tally::by_varisat(puzzle, limit, Duration::ZERO, Deadline::NEVER));
    }
    match tally {
        Ok(tally) if tally.count <= known => Ok(()),
        Ok(tally) => Err(DecodeError::WrongAnswer(format!(
            "it says unsatisfiable, but {checker} found {tally}"
        ))),
        Err(error) => Err(DecodeError::WrongAnswer(error.to_string())),
    }
}
