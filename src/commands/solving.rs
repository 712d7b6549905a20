//! `solve`.

use super::failure::Failure;
use super::options::Options;
use super::report::{Exit, Messages, Report, Severity};
use crate::formats::Entry;
use crate::gate::ConfirmError;
use crate::puzzle::join_words;
use crate::render::record::AnswerRecord;
use crate::sat::SatSolver;
use crate::solve::{Answer, Faults, Verdict, solve as solve_puzzle, verify};

/// What [`solve`] found.
#[derive(Debug)]
pub struct Solved {
    /// The verdict and its evidence.
    pub answer: Answer,
    /// Whether the solution that came with the puzzle is one, if any came.
    pub is_stated_solution_correct: Option<bool>,
    solver: SatSolver,
}

/// Solves a puzzle, and says whether the solution is the only one.
///
/// # Errors
/// If the puzzle does not pass the gate, or no answer can be trusted. Giving up is [`Verdict::Unknown`].
pub fn solve<'a>(entry: &'a Entry, options: &Options<'_>) -> Result<Report<'a, Solved>, Failure> {
    let (puzzle, solving, started) = (&entry.puzzle, &options.solving, options.start());
    let mut answer = match options.confirm(entry) {
        Ok(Some(answer)) => answer,
        Ok(None) => solve_puzzle(puzzle, solving)?,
        Err(ConfirmError::Incomplete(why)) => {
            let as_read = why.solution_as_read(entry, solving);
            return Err(Failure::Incomplete(why, as_read.map(Box::new)));
        }
        Err(error) => return Err(error.into()),
    };
    // The gate may have shown more than was asked for.
    if let (true, Verdict::Unique(grid)) = (solving.first, &answer.verdict) {
        answer.verdict = Verdict::Solved(grid.clone());
    }
    let mut messages = Messages::default();
    let exit = match &answer.verdict {
        Verdict::Unique(_) | Verdict::Solved(_) => Exit::Done,
        Verdict::Multiple(first, second) => {
            let mut text = "there are several solutions; this is one of them".to_owned();
            let names = join_words(puzzle.only_differences(first, second));
            if !names.is_empty() {
                text += &format!(", and another differs only in {names}");
            }
            messages.say(Severity::Warning, text);
            Exit::Done
        }
        Verdict::Unsolvable => {
            messages.no_solution(entry, &started);
            Exit::No
        }
        Verdict::Unknown(why, solution) => {
            let open = solution.as_ref().map_or("", |_| "; this solution may not be the only one");
            messages.say(Severity::Error, format_args!("gave up: {why}{open}"));
            Exit::GaveUp
        }
    };
    // Any solution may be stated for an ambiguous puzzle, so the rules decide and not our grid.
    let checked = entry.stated_solution.as_ref().map(|stated| verify(puzzle, stated));
    if let Some(Err(faults)) = &checked {
        let text = format!("the solution that comes with it is wrong: {}", Faults(faults));
        messages.say(Severity::Warning, text);
    }
    let outcome = (answer.verdict.status(), exit);
    let is_stated_solution_correct = checked.map(|result| result.is_ok());
    let solved = Solved { answer, is_stated_solution_correct, solver: solving.solver.clone() };
    Ok(messages.report(puzzle, solved, outcome))
}

impl Report<'_, Solved> {
    /// What `solve` prints.
    pub fn record(&self) -> AnswerRecord<'_> {
        AnswerRecord::new(self.puzzle, &self.found.answer, &self.found.solver)
            .with_stated_solution(self.found.is_stated_solution_correct)
    }
}
