//! A puzzle's place in an HTML booklet, with its level and its solution.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::batch::Batch;
use super::job::Job;
use super::report::{Exit, Outcome};
use crate::formats::Figure;
use crate::logic::{Grade, LogicError, grade};
use crate::record::Record;
use crate::render::Format;
use crate::{Booklet, ConfirmError, PerPage, Puzzle, SolveError, SolveOptions, Verdict, solve};

/// Unless there is a `--timeout`, a level is not worth a longer wait than this.
const TIME_TO_GRADE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct BookletArgs {
    /// With --format html, print the solutions at the end
    #[arg(long)]
    solutions: bool,
    /// With --format html, the title on every page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// With --format html, how many puzzles a page has [default: 4, or 1 above 12x12]
    #[arg(long, value_name = "N")]
    per_page: Option<PerPage>,
}

impl BookletArgs {
    pub fn booklet(&self, batch: &Batch, timeout: Option<Duration>) -> Result<PuzzlePrinter> {
        ensure!(
            !self.solutions || batch.format() == Format::Html,
            "--solutions is for --format html; `solve` gives them in any other"
        );
        ensure!(
            self.title.is_none() && self.per_page.is_none() || batch.format() == Format::Html,
            "--title and --per-page are for --format html"
        );
        batch.set_booklet(Booklet { title: self.title.clone(), per_page: self.per_page });
        Ok(PuzzlePrinter { has_solutions: self.solutions, timeout })
    }
}

pub(super) struct PuzzlePrinter {
    has_solutions: bool,
    timeout: Option<Duration>,
}

impl PuzzlePrinter {
    pub fn solving(&self) -> SolveOptions {
        SolveOptions::within(self.timeout.or((!self.has_solutions).then_some(TIME_TO_GRADE)))
    }

    /// Prints a puzzle that did not pass the gate, with no level and no solution.
    pub fn print_unconfirmed(&self, job: &mut Job<'_>, puzzle: &Puzzle, why: &ConfirmError) {
        job.say("warning", format_args!("it is printed with no level: {why}"));
        job.page().printable(Figure::puzzle(puzzle), "");
        job.outcome(("read", Exit::Done));
        if self.has_solutions {
            job.outcome(("without a solution", Exit::BadInput));
            job.appendix().status("incomplete");
        }
    }

    /// Prints a puzzle, whose grade may be `known`. Any format but HTML gets the record.
    pub fn print(
        &self,
        job: &mut Job<'_>,
        puzzle: &Puzzle,
        record: &impl Record,
        known: Option<Grade>,
        outcome: Outcome,
    ) {
        if job.format() != Format::Html {
            return job.answer(record, outcome);
        }
        job.outcome(outcome);
        let verdict = self
            .has_solutions
            .then(|| solve(puzzle, &SolveOptions::within(job.time_left(self.timeout))));
        let to_grade = job.time_left(self.timeout).or(Some(TIME_TO_GRADE));
        let grade =
            known.map_or_else(|| job.analyze(to_grade, |options| grade(puzzle, options)), Ok);
        match grade {
            Err(LogicError::Solve(
                error @ (SolveError::Disagreement(_) | SolveError::BadModel(_)),
            )) => {
                return job.fail_to_solve(error);
            }
            Err(ref why) => job.say("warning", format_args!("it is printed with no level: {why}")),
            Ok(_) => {}
        }
        job.section.level = grade.as_ref().ok().map(|grade| grade.rating.level());
        let level = grade.map_or(String::new(), |grade| grade.remark());
        job.page().printable(Figure::puzzle(puzzle), &level);
        if let Some(answer) = verdict {
            append_solution(job, puzzle, answer.map(|answer| answer.verdict));
        }
    }
}

fn append_solution(job: &mut Job<'_>, puzzle: &Puzzle, verdict: Result<Verdict, SolveError>) {
    let (grid, remark) = match verdict {
        Ok(Verdict::Unique(grid) | Verdict::Solved(grid)) => (grid, ""),
        Ok(Verdict::Multiple(grid, _)) => (grid, "one of several"),
        Ok(Verdict::Unsolvable) => return job.appendix().status("unsolvable"),
        Ok(Verdict::Unknown(why, _)) => {
            job.say("error", format_args!("gave up on its solution: {why}"));
            job.outcome(("without a solution", Exit::GaveUp));
            return job.appendix().status("unknown");
        }
        Err(error) => return job.fail_to_solve(error),
    };
    job.appendix().printable(Figure::solution(puzzle, &grid), remark);
}
