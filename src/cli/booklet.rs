//! A puzzle's place in an HTML booklet, with its level and its solution.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::batch::Batch;
use super::job::Job;
use crate::formats::Figure;
use crate::logic::{Grade, grade};
use crate::render::Format;
use crate::{Puzzle, SolveOptions, Verdict, solve};

/// A level is not worth a longer wait than this.
const TIME_TO_GRADE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct BookletArgs {
    /// With --format html, print the solutions at the end
    #[arg(long)]
    solutions: bool,
}

impl BookletArgs {
    pub fn check(&self, batch: &Batch) -> Result<()> {
        ensure!(
            !self.solutions || batch.format() == Format::Html,
            "--solutions is for --format html; `solve` gives them in any other"
        );
        Ok(())
    }

    /// Prints the puzzle if the format is HTML, and says whether it was.
    pub fn print(&self, job: &mut Job<'_>, puzzle: &Puzzle, known: Option<Grade>) -> bool {
        if job.page().style.format != Format::Html {
            return false;
        }
        let graded = known
            .map_or_else(|| job.analyze(Some(TIME_TO_GRADE), |options| grade(puzzle, options)), Ok);
        let level = graded.inspect_err(|why| {
            job.say("warning", format_args!("it is printed with no level: {why}"))
        });
        job.page().printable(
            Figure::puzzle(puzzle),
            &level.map_or(String::new(), |grade| grade.remark()),
        );
        if self.solutions {
            match solve(puzzle, &SolveOptions::default()).map(|answer| answer.verdict) {
                Ok(Verdict::Unique(grid)) => {
                    job.appendix().printable(Figure::solution(puzzle, &grid), "")
                }
                Ok(Verdict::Multiple(grid, _)) => {
                    job.appendix().printable(Figure::solution(puzzle, &grid), "one of several")
                }
                Ok(verdict) => job.appendix().failure(verdict.status(), ""),
                Err(error) => job.fail_to_solve(error),
            }
        }
        true
    }
}
