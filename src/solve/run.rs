//! Has one engine decide, and gathers the evidence for its verdict.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::answer::{Agreement, Evidence, SolveError, Stats};
use super::engine::Lister;
use super::options::{CrossCheck, Engine, SolveOptions};
use super::proof::{self, MOST_EXCLUDED};
use super::tally::{Tally, patience};
use crate::backtrack::Budget;
use crate::puzzle::{Grid, Puzzle};
use crate::stop::{Cancel, Deadline};

/// The backtracker may go past its budget for this many times as long as the search took, which
/// is about what a proof would cost.
const OVERTIME: u32 = 2;

pub(super) struct Run<'a> {
    /// The one that decides, and the one that checks.
    pub engines: [&'a dyn Lister; 2],
    pub puzzle: &'a Puzzle,
    pub options: &'a SolveOptions,
    pub deadline: &'a Deadline,
    /// Where to stop listing.
    pub limit: u64,
}

pub(super) struct Outcome {
    pub tally: Tally,
    pub cross_check: Agreement,
    pub evidence: Evidence,
    pub stats: Stats,
}

/// What the checking engine found, and the work that it took.
pub(super) struct Opinion(pub Result<Tally, SolveError>, pub Stats);

/// The deciding engine's verdict, before any check.
struct Claim {
    tally: Tally,
    /// All its solutions, unless they are too many to exclude in a proof.
    grids: Vec<Grid>,
    stats: Stats,
    took: Duration,
    end: Instant,
}

impl Run<'_> {
    /// Decides, and then checks unless the checking engine has given its `opinion` already.
    pub fn checked(
        &self,
        opinion: Option<Opinion>,
        each: impl FnMut(&Grid),
    ) -> Result<Outcome, SolveError> {
        self.weigh(self.decide(each)?, opinion)
    }

    /// The same with the backtracker's check on a second thread.
    pub fn checked_beside(&self, each: impl FnMut(&Grid)) -> Result<Outcome, SolveError> {
        let (no_need, time_is_up) = (Cancel::new(), Cancel::new());
        let deadline = self.deadline.or_when(&no_need);
        let mut budget = self.budget_to_confirm(&deadline, Deadline::NEVER.or_when(&time_is_up));
        let (sender, receiver) = mpsc::channel();
        let (claim, opinion) = thread::scope(|scope| {
            // If no thread can be had, no opinion comes, and the check runs afterwards.
            let check = move || _ = sender.send(self.opinion(&mut budget));
            _ = thread::Builder::new().spawn_scoped(scope, check);
            let claim = self.decide(each);
            let opinion =
                claim.as_ref().ok().filter(|claim| claim.tally.complete).and_then(|claim| {
                    receiver.recv_timeout(claim.took * OVERTIME).ok().or_else(|| {
                        time_is_up.cancel();
                        receiver.recv().ok()
                    })
                });
            no_need.cancel();
            (claim, opinion)
        });
        self.weigh(claim?, opinion)
    }

    fn decide(&self, mut each: impl FnMut(&Grid)) -> Result<Claim, SolveError> {
        let (start, mut stats, mut grids) = (Instant::now(), Stats::default(), Vec::new());
        let budget = &mut Budget::until(self.deadline);
        let tally =
            Tally::of(self.engines[0], self.puzzle, self.limit, budget, &mut stats, |grid| {
                each(grid);
                if self.limit > 2 && grids.len() < MOST_EXCLUDED {
                    grids.push(grid.clone());
                }
            })?;
        let end = Instant::now();
        stats.solve_time = (end - start).saturating_sub(stats.encode_time);
        Ok(Claim { tally, grids, stats, took: end - start, end })
    }

    fn opinion(&self, budget: &mut Budget<'_>) -> Opinion {
        let mut stats = Stats::default();
        let tally = Tally::of(self.engines[1], self.puzzle, self.limit, budget, &mut stats, |_| ());
        Opinion(tally, stats)
    }

    fn budget_to_confirm<'a>(&self, deadline: &'a Deadline, overtime: Deadline) -> Budget<'a> {
        match self.options.cross_check {
            CrossCheck::Always => Budget::until(deadline),
            _ => Budget::for_confirming(self.puzzle, deadline, overtime),
        }
    }

    fn opinion_on(&self, Claim { tally, took, .. }: &Claim) -> Opinion {
        let soon;
        let budget = match (self.options.cross_check, self.options.engine) {
            (CrossCheck::Always, _) => Budget::until(self.deadline),
            // Only the clock can stop a SAT solver.
            (_, Engine::Backtrack) => {
                soon = patience(*took, self.deadline);
                Budget::until(&soon)
            }
            _ if tally.complete => {
                self.budget_to_confirm(self.deadline, Deadline::NEVER.or_after(*took * OVERTIME))
            }
            _ => Budget::for_checking(self.puzzle, self.deadline),
        };
        self.opinion(&mut budget.with_room_for(tally.count))
    }

    fn weigh(&self, mut claim: Claim, opinion: Option<Opinion>) -> Result<Outcome, SolveError> {
        let has_verdict = claim.tally.gave_up.is_none();
        // There the backtracker would only spend its budget on a verdict that the grids prove.
        let is_giant = self.puzzle.shape().side() > 25;
        let cross_check = match self.options.cross_check {
            CrossCheck::Never => Agreement::Off,
            _ if !has_verdict => Agreement::Inconclusive,
            CrossCheck::Auto if !claim.tally.complete && is_giant => Agreement::Inconclusive,
            _ => {
                let Opinion(theirs, work) = opinion.unwrap_or_else(|| self.opinion_on(&claim));
                claim.stats += Stats { encode_time: Duration::ZERO, ..work };
                self.compare(&claim, theirs)?
            }
        };
        let evidence = match cross_check {
            _ if !has_verdict => Evidence::None,
            _ if !claim.tally.complete => Evidence::Grids,
            Agreement::Agreed => Evidence::CrossCheck,
            Agreement::Inconclusive if self.is_proved(&claim)? => Evidence::Proof,
            _ => Evidence::None,
        };
        if cross_check != Agreement::Off {
            claim.stats.cross_check_time = claim.end.elapsed();
        }
        Ok(Outcome { tally: claim.tally, cross_check, evidence, stats: claim.stats })
    }

    fn compare(
        &self,
        claim: &Claim,
        theirs: Result<Tally, SolveError>,
    ) -> Result<Agreement, SolveError> {
        let ours = &claim.tally;
        let mut theirs = match theirs {
            Err(SolveError::TooLarge(_)) => return Ok(Agreement::Inconclusive),
            other => other?,
        };
        let is_strangers_word = self.options.engine == Engine::Sat
            && self.options.solver.is_external()
            && ours.complete;
        if is_strangers_word && !ours.contradicts(&theirs) {
            theirs = theirs.or_by_varisat(self.puzzle, self.limit, claim.took, self.deadline)?;
        }
        if ours.contradicts(&theirs) || theirs.contradicts(ours) {
            return Err(SolveError::Disagreement(format!("{ours}; {theirs}")));
        }
        Ok(if theirs.gave_up.is_some() { Agreement::Inconclusive } else { Agreement::Agreed })
    }

    /// If varisat was the one that failed to check, it would fail to prove too.
    fn is_proved(&self, Claim { tally, grids, took, .. }: &Claim) -> Result<bool, SolveError> {
        let grids = if tally.count < 2 { tally.first.as_slice() } else { grids };
        let is_own_word = self.options.engine == Engine::Sat && !self.options.solver.is_external();
        Ok(is_own_word
            && grids.len() as u64 == tally.count
            && proof::has_no_other(self.puzzle, grids, &patience(*took, self.deadline))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backtrack::Found;
    use crate::encode::{Formula, Plan};
    use crate::puzzle::Shape;
    use crate::sat::SatSolver;
    use crate::solve::engine::Backtracker;
    use crate::stop::GaveUp;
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
        outcome(engines, text, |_| ()).map(|outcome| outcome.cross_check)
    }

    fn outcome(
        engines: [&dyn Lister; 2],
        text: &str,
        each: impl FnMut(&Grid),
    ) -> Result<Outcome, SolveError> {
        let (puzzle, options) = (&puzzle(text), &SolveOptions::default());
        Run { engines, puzzle, options, deadline: Deadline::NEVER, limit: 2 }.checked(None, each)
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
    fn where_the_budget_is_spent_a_proof_backs_the_verdict_or_refutes_it() {
        let tired = Scripted(vec![], Err(GaveUp::OutOfBudget));
        let clash = format!("88{}", &INKALA[2..]);
        for text in [INKALA, INKALA_SOLUTION, &clash] {
            let Outcome { cross_check, evidence, .. } =
                outcome([&Backtracker, &tired], text, |_| ()).unwrap();
            assert_eq!((cross_check, evidence), (Agreement::Inconclusive, Evidence::Proof));
        }
        let liar = Scripted(solutions(&puzzle(SEVEN_SOLUTIONS))[..1].to_vec(), Ok(()));
        assert!(disagreement([&liar, &tired], SEVEN_SOLUTIONS).contains("found one more"));
    }

    #[test]
    fn a_wrong_grid_never_gets_out() {
        let liar = Scripted(vec![grid(INKALA_SOLUTION)], Ok(()));
        let run = outcome([&liar, &Backtracker], SEVEN_SOLUTIONS, |_| panic!("shown"));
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
