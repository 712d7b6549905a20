//! Runs one engine, verifies each grid it gives, and has the other engine check the outcome.

use std::fmt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::engine::Lister;
use super::sat_engine::SatEngine;
use super::{Agreement, CrossCheck, Engine, SolveError, SolveOptions, Stats};
use crate::backtrack::Budget;
use crate::puzzle::{Grid, Puzzle, verify};
use crate::sat::SatSolver;
use crate::stop::{Deadline, GaveUp};

/// How long to wait for a SAT solver that checks work which `took` this long.
fn patience(took: Duration, deadline: &Deadline) -> Deadline {
    deadline.or_after(Duration::from_secs(2) + took * 10)
}

/// The verified outcome of one engine's run.
#[derive(Debug)]
pub(crate) struct Tally {
    pub count: u64,
    pub first: Option<Grid>,
    pub second: Option<Grid>,
    /// Whether there is no further solution.
    pub complete: bool,
    pub gave_up: Option<GaveUp>,
}

impl Tally {
    /// Runs an engine until it has given `limit` solutions. `each` sees them once verified.
    pub fn of(
        engine: &dyn Lister,
        puzzle: &Puzzle,
        limit: u64,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        mut each: impl FnMut(&Grid),
    ) -> Result<Self, SolveError> {
        let (mut count, mut kept, mut faults) = (0, [None, None], None);
        let result = engine.list(puzzle, budget, stats, &mut |grid| {
            if let Err(violations) = verify(puzzle, &grid) {
                faults = Some(violations);
                return ControlFlow::Break(());
            }
            each(&grid);
            if count < 2 {
                kept[count as usize] = Some(grid);
            }
            count += 1;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if let Some(violations) = faults {
            return Err(SolveError::BadModel(violations));
        }
        let gave_up = match result {
            Ok(()) => None,
            Err(SolveError::GaveUp(why)) => Some(why),
            Err(error) => return Err(error),
        };
        let [first, second] = kept;
        Ok(Self { count, first, second, complete: gave_up.is_none() && count < limit, gave_up })
    }

    /// Varisat's opinion, where the backtracker could not check what an external solver, which
    /// `took` this long, has ruled out.
    pub fn by_varisat(
        puzzle: &Puzzle,
        limit: u64,
        took: Duration,
        deadline: &Deadline,
    ) -> Result<Self, SolveError> {
        let (varisat, patience) = (SatSolver::default(), patience(took, deadline));
        let (engine, budget) = (SatEngine::new(&varisat, None), &mut Budget::until(&patience));
        match Self::of(&engine, puzzle, limit, budget, &mut Stats::default(), |_| ()) {
            Err(SolveError::TooLarge(_)) => Ok(Self {
                count: 0,
                first: None,
                second: None,
                complete: false,
                gave_up: Some(GaveUp::OutOfBudget),
            }),
            result => result,
        }
    }

    /// A solution that was found, if it is not this one.
    pub fn other_than(self, known: Option<&Grid>) -> Option<Grid> {
        [self.first, self.second].into_iter().flatten().find(|grid| Some(grid) != known)
    }

    /// Whether this finished run rules out what the other one found.
    fn contradicts(&self, other: &Self) -> bool {
        let other_grid = self.count == 1 && other.count == 1 && self.first != other.first;
        self.complete && (other.count > self.count || other_grid)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.complete { "exactly" } else { "at least" };
        match self.count {
            0 => return f.write_str("no solution"),
            1 => write!(f, "{bound} one solution")?,
            count => write!(f, "{bound} {count} solutions")?,
        }
        [&self.first, &self.second]
            .into_iter()
            .flatten()
            .try_for_each(|grid| write!(f, " ({grid})"))
    }
}

/// Runs `decider`, then `checker` if the options ask for it.
pub(super) fn cross_checked(
    [decider, checker]: [&dyn Lister; 2],
    puzzle: &Puzzle,
    options: &SolveOptions,
    deadline: &Deadline,
    limit: u64,
    each: impl FnMut(&Grid),
) -> Result<(Tally, Agreement, Stats), SolveError> {
    let (start, mut stats) = (Instant::now(), Stats::default());
    let ours = Tally::of(decider, puzzle, limit, &mut Budget::until(deadline), &mut stats, each)?;
    let took = start.elapsed();
    stats.solve_time = took.saturating_sub(stats.encode_time);

    let soon;
    let mut budget = match options.cross_check {
        CrossCheck::Never => return Ok((ours, Agreement::Off, stats)),
        _ if ours.gave_up.is_some() => return Ok((ours, Agreement::Inconclusive, stats)),
        CrossCheck::Always => Budget::until(deadline),
        // The backtracker's budget is in guesses, so that the outcome repeats.
        CrossCheck::Auto if options.engine == Engine::Sat => {
            Budget::for_checking(puzzle, deadline).with_room_for(ours.count)
        }
        // Only the clock can stop a SAT solver.
        CrossCheck::Auto => {
            soon = patience(took, deadline);
            Budget::until(&soon)
        }
    };
    let encode_time = stats.encode_time;
    let mut theirs = Tally::of(checker, puzzle, limit, &mut budget, &mut stats, |_| ());
    let mut checker = checker.name();
    let is_strangers_word =
        options.engine == Engine::Sat && options.solver.is_external() && ours.complete;
    let is_unchecked = |theirs: &Tally| theirs.gave_up.is_some() && !ours.contradicts(theirs);
    if is_strangers_word && theirs.as_ref().is_ok_and(is_unchecked) {
        (checker, theirs) = ("varisat", Tally::by_varisat(puzzle, limit, took, deadline));
    }
    stats.encode_time = encode_time;
    stats.cross_check_time = start.elapsed() - took;
    let agreement = match theirs {
        Err(SolveError::TooLarge(_)) => Agreement::Inconclusive,
        Err(error) => return Err(error),
        Ok(theirs) if ours.contradicts(&theirs) || theirs.contradicts(&ours) => {
            let both = format!("{} found {ours}; {checker} found {theirs}", decider.name());
            return Err(SolveError::Disagreement(both));
        }
        Ok(theirs) if theirs.gave_up.is_some() => Agreement::Inconclusive,
        Ok(_) => Agreement::Agreed,
    };
    Ok((ours, agreement, stats))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backtrack::Found;
    use crate::encode::{Formula, Plan};
    use crate::puzzle::Shape;
    use crate::solve::engine::Backtracker;
    use crate::testing::{INKALA, INKALA_SOLUTION, SEVEN_SOLUTIONS, grid, puzzle, solutions};

    /// An engine that says what it is told to.
    struct Scripted(Vec<Grid>, Result<(), GaveUp>);

    impl Lister for Scripted {
        fn name(&self) -> &'static str {
            "the script"
        }

        fn list(
            &self,
            _: &Puzzle,
            _: &mut Budget<'_>,
            _: &mut Stats,
            found: Found<'_>,
        ) -> Result<(), SolveError> {
            let stopped = self.0.iter().cloned().try_for_each(found).is_break();
            if stopped { Ok(()) } else { Ok(self.1.clone()?) }
        }
    }

    fn check(engines: [&dyn Lister; 2], text: &str) -> Result<Agreement, SolveError> {
        let run = cross_checked(
            engines,
            &puzzle(text),
            &SolveOptions::default(),
            Deadline::NEVER,
            2,
            |_| (),
        );
        run.map(|(_, agreement, _)| agreement)
    }

    fn disagreement(engines: [&dyn Lister; 2], text: &str) -> String {
        match check(engines, text) {
            Err(SolveError::Disagreement(both)) => both,
            other => panic!("no disagreement: {other:?}"),
        }
    }

    #[test]
    fn a_false_unsolvable_is_caught_from_either_side() {
        let liar = Scripted(vec![], Ok(()));
        let both = disagreement([&liar, &Backtracker], INKALA);
        assert!(both.contains("the script found no solution") && both.contains(INKALA_SOLUTION));
        assert!(disagreement([&Backtracker, &liar], INKALA).contains(INKALA_SOLUTION));
    }

    #[test]
    fn a_false_unique_is_caught() {
        let all = solutions(&puzzle(SEVEN_SOLUTIONS));
        let liar = Scripted(vec![all[0].clone()], Ok(()));
        assert!(disagreement([&liar, &Backtracker], SEVEN_SOLUTIONS).contains("at least 2"));
        let other = Scripted(vec![all[1].clone()], Err(GaveUp::OutOfBudget));
        assert!(disagreement([&liar, &other], SEVEN_SOLUTIONS).contains(&all[1].to_string()));
    }

    #[test]
    fn different_grids_of_an_ambiguous_puzzle_agree() {
        let all = solutions(&puzzle(SEVEN_SOLUTIONS));
        let [a, b] = [0, 3].map(|from| Scripted(all[from..].to_vec(), Ok(())));
        assert_eq!(check([&a, &b], SEVEN_SOLUTIONS).unwrap(), Agreement::Agreed);
    }

    #[test]
    fn a_spent_budget_is_inconclusive() {
        let tired = Scripted(vec![], Err(GaveUp::OutOfBudget));
        assert_eq!(check([&Backtracker, &tired], INKALA).unwrap(), Agreement::Inconclusive);
    }

    #[test]
    fn a_wrong_grid_never_gets_out() {
        let liar = Scripted(vec![grid(INKALA_SOLUTION)], Ok(()));
        let (puzzle, options) = (puzzle(SEVEN_SOLUTIONS), SolveOptions::default());
        let run =
            cross_checked([&liar, &Backtracker], &puzzle, &options, Deadline::NEVER, 2, |_| {
                panic!("shown")
            });
        assert!(matches!(run, Err(SolveError::BadModel(_))));
    }

    #[test]
    fn an_encoding_without_box_clauses_is_caught() {
        // Boxes of 1x9 are the rows over again, so this formula has no box clauses.
        let latin = Puzzle::new(grid(INKALA).reshaped(Shape::with_boxes(1, 9).unwrap()));
        let model = crate::model::lower(&latin, Deadline::NEVER).unwrap();
        let plan = Plan::fastest(&model);
        let formula = Formula::new(model, plan, Deadline::NEVER).unwrap().unwrap();
        let varisat = SatSolver::default();
        let mut solver = varisat.start(Deadline::NEVER);
        formula.write(&mut *solver);
        let mut models = Vec::new();
        for _ in 0..2 {
            let grid = formula
                .map()
                .decode(Shape::CLASSIC, &solver.solve(&[]).unwrap().unwrap().assignment().unwrap());
            solver.add_clause(&formula.map().excluding(&grid));
            models.push(grid);
        }
        match check([&Scripted(models, Ok(())), &Backtracker], INKALA) {
            Err(SolveError::BadModel(faults)) => {
                assert!(faults.iter().all(|fault| fault.to_string().contains("box")));
            }
            other => panic!("not caught: {other:?}"),
        }
    }
}
