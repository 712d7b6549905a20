//! The adapter for varisat 0.2.2. Every workaround for that release stands here, with its test.

use std::cell::{Cell, RefCell};
use std::io::{self, Read, Seek, Write};
use std::rc::Rc;
use std::sync::Arc;

use varisat::checker::{CheckedProofStep, Checker, CheckerData, CheckerError, ProofProcessor};
use varisat::config::SolverConfigUpdate;
use varisat::{ExtendFormula, ProofFormat};
use varisat_lrat::WriteLrat;

use super::solver::{Decision, ProgressHook, Refutation, SatError, SearchLimits, Solver};
use crate::cnf::{ClauseList, ClauseSink, Lit};
use crate::schedule::TimeShare;
use crate::stop::{Deadline, GaveUp};

/// A little below varisat's 0.95, which suits longer searches than these.
const ACTIVITY_DECAY: f32 = 0.9;
const OTHER_ACTIVITY_DECAY: f32 = 0.97;

/// Conflicts between prunings of the learned clauses. With varisat's 15,000, propagating them
/// takes most of the time on hard killers.
const REDUCE_INTERVAL: u64 = 1500;

/// What is learned in one cube is soon of no use, and the cubes already do the work of restarts.
const REDUCE_INTERVAL_IN_CUBES: u64 = 250;
const RESTART_SCALE_IN_CUBES: u64 = 1000;

/// In bytes, which is about a minute of search.
const LONGEST_KEPT_PROOF: usize = 200_000_000;

/// varisat tries false first and has no setting for it, so it gets every variable negated.
/// Placing a digit tells the search far more than ruling one out.
fn to_varisat(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.variable() - 1, !lit.is_positive())
}

/// A proof for others must speak of the literals as they were exported, so they are not negated.
fn as_exported(lit: Lit) -> varisat::Lit {
    to_varisat(!lit)
}

fn from_varisat(lit: varisat::Lit) -> Lit {
    Lit::positive(lit.index() + 1).with_sign(lit.is_negative())
}

/// Restarts stay as they are: fewer save a fifth on variants, but cost more on killers and 25x25.
fn configured<'a>() -> varisat::Solver<'a> {
    let mut config = SolverConfigUpdate::new();
    config.vsids_decay = Some(ACTIVITY_DECAY);
    config.reduce_locals_interval = Some(REDUCE_INTERVAL);
    config.reduce_mids_interval = Some(2 * REDUCE_INTERVAL);
    let mut solver = varisat::Solver::new();
    solver.config(&config).expect("the settings are in range");
    solver
}

/// Hands clauses to varisat.
struct Loader<'a> {
    solver: varisat::Solver<'a>,
    deadline: Deadline,
    translate: fn(Lit) -> varisat::Lit,
    buffer: Vec<varisat::Lit>,
}

/// Takes a proof, and mostly throws it away. varisat has no way to pause or interrupt it, but it waits while a piece of its
/// proof is written, and stops if that fails.
struct Interrupter {
    /// What is left for the present question.
    work: Rc<Cell<usize>>,
    time_share: Option<Arc<TimeShare>>,
    hook: Option<ProgressHook>,
    proof: Option<Rc<RefCell<Vec<u8>>>>,
}

impl Write for Interrupter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.time_share.iter().for_each(|share| share.wait_for_turn());
        self.proof.iter().for_each(|proof| proof.borrow_mut().extend_from_slice(bytes));
        if let Some(proof) = self.proof.take_if(|proof| proof.borrow().len() > LONGEST_KEPT_PROOF) {
            proof.take();
        }
        self.work.set(self.work.get().saturating_sub(bytes.len()));
        let is_stopped = self.hook.as_mut().is_some_and(|hook| hook(bytes.len()).is_break());
        match is_stopped || self.work.get() == 0 {
            true => Err(io::Error::other("the search was stopped")),
            false => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Loader<'_> {
    fn for_search(limits: SearchLimits<'_>, work_left: &Rc<Cell<usize>>) -> Self {
        let (SearchLimits { deadline, work, time_share, hook, proof }, mut solver) =
            (limits, configured());
        // Writing a proof takes time, so there is none unless it may be needed.
        let may_stop =
            deadline.can_pass() || work.is_some() || time_share.is_some() || hook.is_some();
        if may_stop || proof.is_some() {
            let interrupter = Interrupter { work: work_left.clone(), time_share, hook, proof };
            solver.write_proof(deadline.guard(interrupter), ProofFormat::Varisat);
        }
        Self { solver, deadline: deadline.clone(), translate: to_varisat, buffer: Vec::new() }
    }
}

impl ClauseSink for Loader<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(clause.iter().copied().map(self.translate));
        self.solver.add_clause(&self.buffer);
    }

    /// Loading cannot be stopped from inside, so the encoder asks between groups of clauses.
    fn has_stopped(&mut self) -> bool {
        self.deadline.has_passed()
    }
}

pub(super) struct Varisat {
    loader: Loader<'static>,
    variables: u64,
    /// For each question, and what is left of it.
    work: (usize, Rc<Cell<usize>>),
    /// After a core of one literal, varisat's later cores can be wrong. Whoever wants cores
    /// then gets a fresh solver, loaded from this copy.
    copy: Option<ClauseList>,
    gave_unit_core: bool,
}

impl Varisat {
    pub fn new(limits: SearchLimits<'_>) -> Self {
        let work = (limits.work.unwrap_or(usize::MAX), Rc::new(Cell::new(usize::MAX)));
        let loader = Loader::for_search(limits, &work.1);
        Self { loader, variables: 0, work, copy: None, gave_unit_core: false }
    }

    pub fn set_up_for_cubes(&mut self) {
        let mut config = SolverConfigUpdate::new();
        config.reduce_locals_interval = Some(REDUCE_INTERVAL_IN_CUBES);
        config.reduce_mids_interval = Some(2 * REDUCE_INTERVAL_IN_CUBES);
        config.luby_restart_interval_scale = Some(RESTART_SCALE_IN_CUBES);
        self.loader.solver.config(&config).expect("the settings are in range");
    }

    fn decide(&mut self, assumptions: &[Lit]) -> Result<Decision, GaveUp> {
        // A solver that was stopped panics if it is asked again, and a deadline stays passed.
        self.loader.deadline.check()?;
        if let Some(copy) = self.copy.as_ref().filter(|_| self.gave_unit_core) {
            self.loader =
                Loader::for_search(SearchLimits::new(&self.loader.deadline), &self.work.1);
            copy.iter().for_each(|clause| self.loader.add_clause(clause));
            self.gave_unit_core = false;
        }
        let Loader { solver, deadline, .. } = &mut self.loader;
        solver.assume(&assumptions.iter().copied().map(to_varisat).collect::<Vec<_>>());
        self.work.1.set(self.work.0);
        let has_model = solver.solve();
        let why = match self.work.1.replace(usize::MAX) {
            0 => GaveUp::OutOfBudget,
            _ => GaveUp::Cancelled,
        };
        if has_model.map_err(|_| deadline.check().err().unwrap_or(why))? {
            let values = solver.model().into_iter().flatten();
            return Ok(Decision::Satisfiable(values.map(from_varisat).collect()));
        }
        let core: Vec<Lit> = match solver.failed_core().filter(|_| !self.gave_unit_core) {
            Some(core) => core.iter().copied().map(from_varisat).collect(),
            None => assumptions.to_vec(),
        };
        self.gave_unit_core |= core.len() == 1;
        Ok(Decision::Unsatisfiable { core })
    }
}

impl ClauseSink for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.loader.add_clause(clause);
        if let Some(copy) = &mut self.copy {
            copy.add_clause(clause);
        }
    }

    fn declare_variables(&mut self, count: u64) {
        self.variables = self.variables.max(count);
    }

    fn has_stopped(&mut self) -> bool {
        self.loader.has_stopped()
    }
}

impl Solver for Varisat {
    /// varisat hears of it with its first clause: its own `new_var` spoils a model.
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables as usize)
    }

    fn vary(&mut self) {
        let mut config = SolverConfigUpdate::new();
        config.vsids_decay = Some(OTHER_ACTIVITY_DECAY);
        self.loader.solver.config(&config).expect("the setting is in range");
    }

    fn want_small_cores(&mut self) {
        self.copy = Some(ClauseList::default());
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Decision, SatError> {
        Ok(self.decide(assumptions)?)
    }
}

/// Solves the formula that `load` writes and, if it has no model, leaves a DRAT proof in `proof`.
/// Returns whether it was refuted.
pub(super) fn write_drat(
    load: &dyn Fn(&mut dyn ClauseSink),
    proof: &mut dyn Write,
    deadline: &Deadline,
) -> Result<bool, SatError> {
    let refuted = refute(load, ProofFormat::Drat, proof, deadline)?;
    // A contradiction met while loading leaves no empty clause of its own.
    if refuted {
        proof.write_all(b"0\n")?;
    }
    Ok(refuted)
}

/// The same in LRAT, which varisat's checker makes of varisat's own proof.
pub(super) fn write_lrat(
    load: &dyn Fn(&mut dyn ClauseSink),
    proof: &mut dyn Write,
    deadline: &Deadline,
) -> Result<bool, SatError> {
    /// The number of the first empty clause, and of the last clause.
    struct EmptyClause(Option<u64>, u64);
    impl ClauseSink for EmptyClause {
        fn add_clause(&mut self, clause: &[Lit]) {
            self.1 += 1;
            self.0 = self.0.or(clause.is_empty().then_some(self.1));
        }
    }
    // varisat writes no step for such a formula, and checkers ask for one.
    let mut seen = EmptyClause(None, 0);
    load(&mut seen);
    if let EmptyClause(Some(empty), last) = seen {
        writeln!(proof, "{} 0 {empty} 0", last + 1)?;
        return Ok(true);
    }
    let mut lrat = WriteLrat::new(proof, false);
    match refute_and_check(load, &mut lrat, deadline)? {
        Refutation::Checked => Ok(lrat.flush().map(|()| true).map_err(io::Error::other)?),
        Refutation::HasModel => Ok(false),
        Refutation::Rejected(why) => Err(io::Error::other(why).into()),
    }
}

/// Has varisat refute the formula that `load` writes, and its checker follow each step.
pub(crate) fn checked_refutation(
    load: &dyn Fn(&mut dyn ClauseSink),
    deadline: &Deadline,
) -> Result<Refutation, SatError> {
    ending_in_contradiction(|seen| refute_and_check(load, seen, deadline))
}

/// Has the checker follow the proof of a search. `load` writes the clauses that it had at its first
/// question; the later ones stand in the proof.
pub(crate) fn check_search(
    load: &dyn Fn(&mut dyn ClauseSink),
    proof: &[u8],
    deadline: &Deadline,
) -> Result<Refutation, SatError> {
    ending_in_contradiction(|seen| check(load, to_varisat, proof, seen, deadline))
}

/// The checker also accepts a proof that proves nothing.
fn ending_in_contradiction(
    check: impl FnOnce(&mut dyn ProofProcessor) -> Result<Refutation, SatError>,
) -> Result<Refutation, SatError> {
    struct SeesEmptyClause(bool);
    impl ProofProcessor for SeesEmptyClause {
        fn process_step(&mut self, step: &CheckedProofStep, _: CheckerData) -> anyhow::Result<()> {
            use CheckedProofStep::{AddClause, AtClause};
            self.0 |= matches!(step, AddClause { clause: [], .. } | AtClause { clause: [], .. });
            Ok(())
        }
    }
    let mut seen = SeesEmptyClause(false);
    Ok(match check(&mut seen)? {
        Refutation::Checked if !seen.0 => {
            Refutation::Rejected("it ends in no contradiction".into())
        }
        other => other,
    })
}

fn refute_and_check(
    load: &dyn Fn(&mut dyn ClauseSink),
    processor: &mut dyn ProofProcessor,
    deadline: &Deadline,
) -> Result<Refutation, SatError> {
    let mut native = tempfile::tempfile()?;
    if !refute(load, ProofFormat::Varisat, &mut native, deadline)? {
        return Ok(Refutation::HasModel);
    }
    native.rewind()?;
    check(load, as_exported, native, processor, deadline)
}

/// The checker runs afterwards, and loads the formula for itself. Run beside the solver, it would
/// number what is learned while loading in among the formula's clauses.
fn check(
    load: &dyn Fn(&mut dyn ClauseSink),
    translate: fn(Lit) -> varisat::Lit,
    proof: impl Read,
    processor: &mut dyn ProofProcessor,
    deadline: &Deadline,
) -> Result<Refutation, SatError> {
    struct Checking<'a> {
        checker: Checker<'a>,
        loaded: Result<(), CheckerError>,
        translate: fn(Lit) -> varisat::Lit,
        buffer: Vec<varisat::Lit>,
    }
    impl ClauseSink for Checking<'_> {
        fn add_clause(&mut self, clause: &[Lit]) {
            self.buffer.clear();
            self.buffer.extend(clause.iter().copied().map(self.translate));
            if self.loaded.is_ok() {
                self.loaded = self.checker.add_clause(&self.buffer);
            }
        }
    }
    let mut checking =
        Checking { checker: Checker::new(), loaded: Ok(()), translate, buffer: Vec::new() };
    checking.checker.add_processor(processor);
    load(&mut checking);
    let Checking { mut checker, loaded, .. } = checking;
    Ok(match loaded.and_then(|()| checker.check_proof(deadline.guard(proof))) {
        Ok(()) => Refutation::Checked,
        Err(error) => deadline.check().map(|()| Refutation::Rejected(error.to_string()))?,
    })
}

/// The solver is a fresh one because varisat's DRAT output panics on any incremental use.
fn refute(
    load: &dyn Fn(&mut dyn ClauseSink),
    format: ProofFormat,
    proof: &mut dyn Write,
    deadline: &Deadline,
) -> Result<bool, SatError> {
    let mut solver = configured();
    solver.write_proof(deadline.guard(proof), format);
    let mut loader =
        Loader { solver, deadline: deadline.clone(), translate: as_exported, buffer: Vec::new() };
    load(&mut loader);
    deadline.check()?;
    let solved = loader.solver.solve();
    let solved = solved.and_then(|answer| loader.solver.close_proof().map(|()| answer));
    drop(loader);
    match (solved, deadline.check()) {
        (Ok(has_model), _) => Ok(!has_model),
        (Err(_), Err(why)) => Err(why.into()),
        (Err(varisat::solver::SolverError::ProofIoError { cause }), _) => Err(cause.into()),
        (Err(other), _) => Err(io::Error::other(other.to_string()).into()),
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::time::Duration;

    use super::*;
    use crate::stop::Cancel;

    /// Thirty pigeons in 29 holes: far beyond any clause-learning solver.
    fn load_pigeons(sink: &mut dyn ClauseSink) {
        let sits = |pigeon: usize, hole: usize| Lit::positive(pigeon * 29 + hole + 1);
        for pigeon in 0..30 {
            sink.add_clause(&(0..29).map(|hole| sits(pigeon, hole)).collect::<Vec<_>>());
            for (other, hole) in (0..pigeon).flat_map(|p| (0..29).map(move |h| (p, h))) {
                sink.add_clause(&[!sits(pigeon, hole), !sits(other, hole)]);
            }
        }
    }

    fn soon() -> Deadline {
        Deadline::new(Some(Duration::from_millis(100)), None)
    }

    fn lits(numbers: &[i64]) -> Vec<Lit> {
        numbers.iter().filter_map(|&number| Lit::from_dimacs(number)).collect()
    }

    #[test]
    fn a_deadline_stops_the_search_and_later_calls_do_not_panic() {
        let mut solver = Varisat::new(SearchLimits::new(&soon()));
        load_pigeons(&mut solver);
        assert_eq!(solver.decide(&[]), Err(GaveUp::TimedOut));
        assert_eq!(solver.decide(&[]), Err(GaveUp::TimedOut));
    }

    #[test]
    fn another_thread_cancels_the_search() {
        let cancel = Cancel::new();
        let mut solver = Varisat::new(SearchLimits::new(&Deadline::new(None, Some(&cancel))));
        load_pigeons(&mut solver);
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(50));
            cancel.cancel();
        });
        assert_eq!(solver.decide(&[]), Err(GaveUp::Cancelled));
    }

    #[test]
    fn a_deadline_stops_a_proof() {
        let refuted = write_drat(&load_pigeons, &mut io::sink(), &soon());
        assert!(matches!(refuted, Err(SatError::GaveUp(GaveUp::TimedOut))));
    }

    #[test]
    fn a_trivial_proof_ends_with_the_empty_clause() {
        let (x, mut proof) = (Lit::positive(1), Vec::new());
        let load = |sink: &mut dyn ClauseSink| [x, !x].iter().for_each(|&l| sink.add_clause(&[l]));
        assert!(write_drat(&load, &mut proof, Deadline::NEVER).unwrap());
        assert_eq!(String::from_utf8(proof).unwrap().lines().last(), Some("0"));
    }

    #[test]
    fn a_checked_refutation_needs_a_formula_with_no_model() {
        let outcome = |clauses: &[&[i64]]| {
            let load = |sink: &mut dyn ClauseSink| {
                clauses.iter().for_each(|clause| sink.add_clause(&lits(clause)))
            };
            checked_refutation(&load, Deadline::NEVER).unwrap()
        };
        assert_eq!(outcome(&[&[]]), Refutation::Checked);
        assert_eq!(outcome(&[&[1], &[-1]]), Refutation::Checked);
        assert_eq!(outcome(&[&[1, 2], &[-1, 2], &[1, -2], &[-1, -2]]), Refutation::Checked);
        assert_eq!(outcome(&[&[1, 2], &[-1, 2], &[1, -2]]), Refutation::HasModel);
    }

    #[test]
    fn a_proof_of_another_formula_is_rejected() {
        let loads = std::cell::Cell::new(0);
        let load = |sink: &mut dyn ClauseSink| {
            let clauses = [[1, 2], [-1, 2], [1, -2], [-1, -2]];
            clauses[loads.replace(1)..].iter().for_each(|clause| sink.add_clause(&lits(clause)));
        };
        let outcome = checked_refutation(&load, Deadline::NEVER).unwrap();
        assert!(matches!(outcome, Refutation::Rejected(_)), "{outcome:?}");
    }

    #[test]
    fn the_proof_of_a_search_holds_only_for_its_formula_and_only_once_it_has_no_model() {
        let clauses = [[1, 2], [-1, 2], [1, -2]].map(|clause| lits(&clause));
        let outcome = |later: &[i64], checked: &[Vec<Lit>]| {
            let proof = Rc::new(RefCell::default());
            let limits = SearchLimits::new(Deadline::NEVER);
            let mut solver = Varisat::new(SearchLimits { proof: Some(proof.clone()), ..limits });
            clauses.iter().for_each(|clause| solver.add_clause(clause));
            solver.decide(&[]).unwrap();
            solver.add_clause(&lits(later));
            solver.decide(&[]).unwrap();
            drop(solver);
            let load =
                |sink: &mut dyn ClauseSink| checked.iter().for_each(|it| sink.add_clause(it));
            check_search(&load, &proof.take(), Deadline::NEVER).unwrap()
        };
        assert_eq!(outcome(&[-1, -2], &clauses), Refutation::Checked);
        assert!(matches!(outcome(&[-1, -2], &clauses[1..]), Refutation::Rejected(_)));
        assert!(matches!(outcome(&[1, 3], &clauses), Refutation::Rejected(_)));
    }

    #[test]
    fn a_hook_gets_turns_and_can_end_the_search() {
        let mut turns = 0..3;
        let hook =
            move |_| turns.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
        let limits =
            SearchLimits { hook: Some(Box::new(hook)), ..SearchLimits::new(Deadline::NEVER) };
        let mut solver = Varisat::new(limits);
        load_pigeons(&mut solver);
        assert_eq!(solver.decide(&[]), Err(GaveUp::Cancelled));
    }

    #[test]
    fn each_question_gets_the_whole_of_the_work() {
        let limits = SearchLimits { work: Some(2000), ..SearchLimits::new(Deadline::NEVER) };
        let mut solver = Varisat::new(limits);
        solver.add_clause(&lits(&[1, 2]));
        assert!((0..2000).all(|_| solver.decide(&lits(&[-1])).is_ok()));
        load_pigeons(&mut solver);
        assert_eq!(solver.decide(&[]), Err(GaveUp::OutOfBudget));
    }

    #[test]
    fn a_core_after_one_of_a_single_literal_is_still_true() {
        for (wants_small, expected) in [(true, &[5, 8][..]), (false, &[-6, 5, 8])] {
            let mut solver = Varisat::new(SearchLimits::new(Deadline::NEVER));
            if wants_small {
                solver.want_small_cores();
            }
            solver.add_clause(&lits(&[-2]));
            let unit_core = Decision::Unsatisfiable { core: lits(&[2]) };
            assert_eq!(solver.decide(&lits(&[2])), Ok(unit_core));
            solver.add_clause(&lits(&[2, -5, -8]));
            assert!(matches!(solver.decide(&[]), Ok(Decision::Satisfiable(_))));
            // varisat itself blames 5 and -6 here.
            let Ok(Decision::Unsatisfiable { mut core }) = solver.decide(&lits(&[8, -6, 5])) else {
                panic!("5 and 8 cannot both hold");
            };
            core.sort_unstable();
            assert_eq!(core, lits(expected));
        }
    }

    #[test]
    fn a_new_variable_is_above_those_that_no_clause_mentions() {
        let mut solver = Varisat::new(SearchLimits::new(Deadline::NEVER));
        solver.add_clause(&lits(&[1]));
        solver.declare_variables(3);
        assert_eq!(vec![solver.new_variable(), solver.new_variable()], lits(&[4, 5]));
    }

    #[test]
    fn variables_past_the_assignment_count_as_false() {
        let mut solver = Varisat::new(SearchLimits::new(Deadline::NEVER));
        solver.add_clause(&lits(&[2]));
        let assignment = solver.decide(&[]).unwrap().assignment().unwrap();
        assert!(lits(&[2, -9]).into_iter().all(|lit| assignment.satisfies(lit)));
    }
}
