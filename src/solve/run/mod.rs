//! Carries out a [`Plan`]: one engine decides, and the evidence for its verdict is gathered.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::answer::{Agreement, DecidedBy, Evidence, SolveError, Stats};
use super::engine::{Backtracker, Enumerator, WithKnown};
use super::enumeration::Enumeration;
use super::options::SolveOptions;
use super::plan::{Allowance, Check, Fallback, GUESSES_PER_SOLUTION, Method, Plan, Task};

use super::proof::{self, MOST_EXCLUDED, SearchProof};
use super::race::Race;
use super::sat_engine::SatEngine;
use crate::backtrack::Budget;
use crate::puzzle::{Grid, Puzzle};
use crate::schedule::{Core, SpareCores};
use crate::stop::{Cancel, Deadline, GaveUp};

pub(crate) struct Outcome {
    pub found: Enumeration,
    pub decided_by: DecidedBy,
    pub cross_check: Agreement,
    pub evidence: Evidence,
    pub stats: Stats,
}

/// Lists up to `limit` solutions as the task and the options ask. `each` sees them once verified.
pub(crate) fn run(
    task: Task,
    puzzle: &Puzzle,
    options: &SolveOptions,
    deadline: &Deadline,
    limit: u64,
    each: impl FnMut(&Grid),
) -> Result<Outcome, SolveError> {
    let plan = &Plan::new(task, puzzle, options, limit);
    let proof = &SearchProof::new();
    let sat = &SatEngine::new(options).keeping((limit <= 2).then_some(proof));
    let second = &if plan.decider == Method::Sat { sat.varied() } else { *sat };
    let (backtracker, cores) = (&Backtracker, &options.spare_cores);
    Runner { plan, sat, second, backtracker, proof, cores, puzzle, deadline, limit }.run(each)
}

/// Checks a SAT solver's claims that some puzzles have no further solution, all within one budget.
pub(crate) struct ClaimChecker<'a> {
    plan: Plan,
    budget: Budget<'a>,
}

impl<'a> ClaimChecker<'a> {
    /// For about this many `claims`, on puzzles like this one.
    pub fn new(
        puzzle: &Puzzle,
        claims: u64,
        by_external_solver: bool,
        deadline: &'a Deadline,
    ) -> Self {
        let plan =
            Plan::new(Task::Claim { by_external_solver }, puzzle, &SolveOptions::default(), 1);
        let guesses = plan.check.map_or(0, |check| check.allowance.guesses);
        Self { plan, budget: Budget::of_guesses(guesses + claims * GUESSES_PER_SOLUTION, deadline) }
    }

    /// Whether no further claim can be checked.
    pub fn is_spent(&self) -> bool {
        self.budget.is_spent() && self.plan.check.is_none_or(|check| check.fallback.is_none())
    }

    /// Up to `limit` solutions, as far as the check finds them.
    pub fn solutions(&mut self, puzzle: &Puzzle, limit: u64) -> Result<Enumeration, SolveError> {
        /// Setting up a search costs about as much as one guess for every this many cells.
        const CELLS_PER_GUESS: u64 = 8;
        let (plan, deadline) = (&self.plan, self.budget.deadline);
        let backtracker = &Backtracker;
        let runner = Runner {
            plan,
            sat: backtracker,
            second: backtracker,
            backtracker,
            proof: &SearchProof::new(),
            cores: &SpareCores::default(),
            puzzle,
            deadline,
            limit,
        };
        let found = match self.budget.charge(puzzle.shape().cell_count() as u64 / CELLS_PER_GUESS) {
            Ok(()) => runner.list(Method::Backtracker, &mut self.budget).0?,
            Err(why) => Enumeration::not_started(&Backtracker, why),
        };
        runner.or_by_varisat(found, Duration::ZERO)
    }
}

struct Runner<'a> {
    plan: &'a Plan,
    sat: &'a dyn Enumerator,
    /// For the plan's second search.
    second: &'a dyn Enumerator,
    backtracker: &'a dyn Enumerator,
    /// What `sat` has left.
    proof: &'a SearchProof,
    cores: &'a SpareCores,
    puzzle: &'a Puzzle,
    deadline: &'a Deadline,
    /// Where to stop listing.
    limit: u64,
}

/// What the checking engine found, and the work that it took.
struct CheckResult(Result<Enumeration, SolveError>, Stats);

/// The deciding engine's verdict, before any check.
struct UncheckedVerdict {
    by: Method,
    found: Enumeration,
    /// All its solutions, unless they are too many to exclude in a proof.
    grids: Vec<Grid>,
    stats: Stats,
    /// On all cores together.
    took: Duration,
    end: Instant,
    /// Whether a proof backs it, once one has been tried.
    is_proved: Option<bool>,
}

impl Runner<'_> {
    fn run(&self, mut each: impl FnMut(&Grid)) -> Result<Outcome, SolveError> {
        let (mut checked, mut known) = (None, Vec::new());
        if let Some((found, grids, stats)) = self.first_try()? {
            if !found.complete || self.plan.check.is_none() {
                grids.iter().for_each(each);
                let evidence = if found.gave_up.is_none() && !found.complete {
                    Evidence::Grids
                } else {
                    Evidence::None
                };
                return Ok(Outcome {
                    found,
                    decided_by: DecidedBy::Backtracker,
                    cross_check: self
                        .plan
                        .check
                        .map_or(Agreement::Off, |_| Agreement::Inconclusive),
                    evidence,
                    stats,
                });
            }
            checked = Some(CheckResult(Ok(found), Stats { solve_time: Duration::ZERO, ..stats }));
            known = grids;
        }
        let beside = self.plan.check.filter(|check| check.is_parallel);
        match beside.and_then(|check| Some((check, self.cores.take()?))) {
            Some((check, core)) => self.decide_beside(check, core, each),
            None => self.back(self.decide(&known, &mut each)?, checked),
        }
    }

    fn engine(&self, method: Method) -> &dyn Enumerator {
        if method == Method::Sat { self.sat } else { self.backtracker }
    }

    /// What the backtracker's first tries came to, with the grids, unless its guesses ran out.
    fn first_try(&self) -> Result<Option<(Enumeration, Vec<Grid>, Stats)>, SolveError> {
        let mut stats = Stats::default();
        for &(limit, guesses) in &self.plan.first_tries {
            let (start, budget, mut grids) =
                (Instant::now(), &mut Budget::of_guesses(guesses, self.deadline), Vec::new());
            let found = Enumeration::of(
                self.backtracker,
                self.puzzle,
                limit,
                budget,
                &mut stats,
                |grid| grids.push(grid.clone()),
            )?;
            stats.solve_time += start.elapsed();
            match found.gave_up {
                Some(GaveUp::OutOfBudget | GaveUp::TooManyChecks) => break,
                None if !found.complete && limit < self.limit => {}
                _ => return Ok(Some((found, grids, stats))),
            }
        }
        Ok(None)
    }

    fn decide(
        &self,
        known: &[Grid],
        mut each: impl FnMut(&Grid),
    ) -> Result<UncheckedVerdict, SolveError> {
        let (start, mut stats, mut grids) = (Instant::now(), Stats::default(), Vec::new());
        let decider = &WithKnown(self.engine(self.plan.decider), known);
        let race = self
            .plan
            .second_search
            .map(|start| Race::new([decider, self.second], start, self.cores, self.limit));
        let engine = race.as_ref().map_or(decider as &dyn Enumerator, |race| race);
        let budget = &mut Budget::until(self.deadline);
        let found = Enumeration::of(engine, self.puzzle, self.limit, budget, &mut stats, |grid| {
            each(grid);
            if self.limit > 2 && grids.len() < MOST_EXCLUDED {
                grids.push(grid.clone());
            }
        })?;
        let end = Instant::now();
        stats.solve_time = (end - start).saturating_sub(stats.encode_time);
        let by = if race.is_some_and(|race| race.second_won()) {
            Method::Sat
        } else {
            self.plan.decider
        };
        let took = end - start + stats.effort.on_spare_cores;
        Ok(UncheckedVerdict { by, found, grids, stats, took, end, is_proved: None })
    }

    /// Decides while the check runs on a second thread. When its time is up, it goes on beside the proof.
    fn decide_beside(
        &self,
        check: Check,
        core: Core,
        each: impl FnMut(&Grid),
    ) -> Result<Outcome, SolveError> {
        let (stop, is_checked) = (Cancel::new(), &Cancel::new());
        let deadline = &self.deadline.or_when(&stop);
        let (sender, receiver) = mpsc::channel();
        let (claim, checked) = thread::scope(|scope| {
            let work = move || {
                let budget = &mut Budget::of_guesses(check.allowance.guesses, deadline);
                let result = self.list(self.plan.decider.other(), budget);
                if !matches!(result.0, Ok(Enumeration { gave_up: Some(_), .. })) {
                    is_checked.cancel();
                }
                _ = sender.send(result);
                drop(core);
            };
            // If no thread can be had, nothing comes, and the check runs afterwards.
            _ = thread::Builder::new().spawn_scoped(scope, work);
            let wait = |mut claim: UncheckedVerdict| {
                let time = check.allowance.time_after(claim.took).unwrap_or(Duration::MAX);
                match claim
                    .found
                    .complete
                    .then(|| receiver.recv_timeout(time.saturating_sub(claim.took)))
                {
                    Some(Err(RecvTimeoutError::Timeout)) => {
                        claim.is_proved =
                            Some(self.is_proved(&claim, &self.deadline.or_when(is_checked))?);
                        stop.cancel();
                        Ok((claim, receiver.recv().ok()))
                    }
                    checked => Ok((claim, checked.and_then(Result::ok))),
                }
            };
            let both = self.decide(&[], each).and_then(wait);
            stop.cancel();
            both
        })?;
        self.back(claim, checked)
    }

    fn list(&self, method: Method, budget: &mut Budget<'_>) -> CheckResult {
        let mut stats = Stats::default();
        let found = Enumeration::of(
            self.engine(method),
            self.puzzle,
            self.limit,
            budget,
            &mut stats,
            |_| (),
        );
        CheckResult(found, stats)
    }

    /// Gathers the evidence for a claim. The check may have been done already.
    fn back(
        &self,
        mut claim: UncheckedVerdict,
        checked: Option<CheckResult>,
    ) -> Result<Outcome, SolveError> {
        let decided_by = match claim.stats {
            _ if claim.by == Method::Backtracker => DecidedBy::Backtracker,
            Stats { is_by_local_search: true, .. } => DecidedBy::LocalSearch,
            Stats { solver_runs: 0, .. } => DecidedBy::Presolve,
            _ => DecidedBy::SatSolver,
        };
        let cross_check = self
            .plan
            .check
            .map_or(Ok(Agreement::Off), |check| self.cross_check(check, &mut claim, checked))?;
        let evidence = match cross_check {
            _ if claim.found.gave_up.is_some() => Evidence::None,
            _ if !claim.found.complete => Evidence::Grids,
            Agreement::Agreed => Evidence::CrossCheck,
            Agreement::Inconclusive
                if claim.is_proved.map_or_else(|| self.is_proved(&claim, self.deadline), Ok)? =>
            {
                Evidence::Proof
            }
            _ => Evidence::None,
        };
        if cross_check != Agreement::Off {
            claim.stats.cross_check_time = claim.end.elapsed();
        }
        Ok(Outcome { found: claim.found, decided_by, cross_check, evidence, stats: claim.stats })
    }

    fn cross_check(
        &self,
        check: Check,
        claim: &mut UncheckedVerdict,
        checked: Option<CheckResult>,
    ) -> Result<Agreement, SolveError> {
        let ours = &claim.found;
        let allowance =
            if ours.complete { Some(check.allowance) } else { check.allowance_with_grids };
        let Some(allowance) = allowance.filter(|_| ours.gave_up.is_none()) else {
            return Ok(Agreement::Inconclusive);
        };
        let CheckResult(theirs, work) = checked.unwrap_or_else(|| {
            let guesses = allowance.guesses.saturating_add(ours.count * GUESSES_PER_SOLUTION);
            self.list(
                claim.by.other(),
                &mut Budget::of_guesses(guesses, &allowance.deadline(self.deadline, claim.took)),
            )
        });
        claim.stats += Stats { encode_time: Duration::ZERO, ..work };
        let mut theirs = match theirs {
            Err(SolveError::TooLarge(_)) => return Ok(Agreement::Inconclusive),
            other => other?,
        };
        if ours.complete && !ours.contradicts(&theirs) {
            theirs = self.or_by_varisat(theirs, claim.took)?;
        }
        if ours.contradicts(&theirs) || theirs.contradicts(ours) {
            return Err(SolveError::Disagreement(format!("{ours}; {theirs}")));
        }
        Ok(if theirs.gave_up.is_some() { Agreement::Inconclusive } else { Agreement::Agreed })
    }

    fn falls_back_on(&self, fallback: Fallback) -> bool {
        self.plan.check.is_some_and(|check| check.fallback == Some(fallback))
    }

    /// What the check found or, if it gave up and the plan says so, what varisat finds.
    fn or_by_varisat(
        &self,
        found: Enumeration,
        verdict_took: Duration,
    ) -> Result<Enumeration, SolveError> {
        if found.gave_up.is_none() || !self.falls_back_on(Fallback::Varisat) {
            return Ok(found);
        }
        let (varisat, deadline) =
            (SolveOptions::default(), Allowance::FOR_SAT.deadline(self.deadline, verdict_took));
        let runner = Runner { sat: &SatEngine::new(&varisat), ..*self };
        match runner.list(Method::Sat, &mut Budget::until(&deadline)).0 {
            Err(SolveError::TooLarge(_)) => Ok(found),
            result => result.map(|found| Enumeration { by: "varisat", ..found }),
        }
    }

    fn is_proved(
        &self,
        UncheckedVerdict { found, grids, took, .. }: &UncheckedVerdict,
        deadline: &Deadline,
    ) -> Result<bool, SolveError> {
        let grids = if found.count < 2 { found.first.as_slice() } else { grids };
        Ok(self.falls_back_on(Fallback::Proof)
            && grids.len() as u64 == found.count
            && proof::has_no_other(
                self.puzzle,
                grids,
                self.proof,
                &Allowance::FOR_PROOF.deadline(deadline, *took),
            )?)
    }
}

#[cfg(test)]
mod tests;
