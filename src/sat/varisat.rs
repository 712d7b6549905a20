//! The adapter for varisat 0.2.2. Every workaround for that release stands here, with its test.

use std::io::{self, Write};

use varisat::config::SolverConfigUpdate;
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::{SatError, Session};
use crate::cnf::{ClauseSink, Lit, Model};
use crate::deadline::Deadline;

/// A little below varisat's 0.95, which suits longer searches than these.
const ACTIVITY_DECAY: f32 = 0.9;

/// Conflicts between prunings of the learned clauses. With varisat's 15,000, propagating them
/// takes most of the time on hard killers.
const FORGET_EVERY: u64 = 1500;

/// varisat tries false first and has no setting for it, so it gets every variable negated.
/// Placing a digit tells the search far more than ruling one out.
fn to_varisat(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.variable() - 1, !lit.is_positive())
}

fn from_varisat(lit: varisat::Lit) -> Lit {
    Lit::positive(lit.index() + 1).with_sign(lit.is_negative())
}

/// varisat has no way to interrupt it, but it stops when writing its proof fails.
struct Tripwire<W> {
    inner: W,
    deadline: Deadline,
}

impl<W: Write> Write for Tripwire<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.deadline.has_passed() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

pub(crate) struct Varisat<'a> {
    solver: Solver<'a>,
    deadline: Deadline,
    /// After an abort, `Solver::solve` panics.
    aborted: bool,
    /// After a core of one literal, later cores can be wrong.
    gave_unit_core: bool,
    /// A proof must speak of the literals as they were exported.
    negates: bool,
    buffer: Vec<varisat::Lit>,
}

impl<'a> Varisat<'a> {
    pub fn new(deadline: Deadline) -> Self {
        // Writing a proof takes time, so there is none without a deadline.
        Self::with_proof(deadline.is_set().then(io::sink), ProofFormat::Varisat, deadline)
    }

    fn with_proof(proof: Option<impl Write + 'a>, format: ProofFormat, deadline: Deadline) -> Self {
        let mut solver = Solver::new();
        let mut config = SolverConfigUpdate::new();
        config.vsids_decay = Some(ACTIVITY_DECAY);
        (config.reduce_locals_interval, config.reduce_mids_interval) =
            (Some(FORGET_EVERY), Some(2 * FORGET_EVERY));
        solver.config(&config).expect("the settings are in range");
        if let Some(inner) = proof {
            solver.write_proof(Tripwire { inner, deadline }, format);
        }
        let negates = !matches!(format, ProofFormat::Drat);
        Self {
            solver,
            deadline,
            negates,
            aborted: false,
            gave_unit_core: false,
            buffer: Vec::new(),
        }
    }

    /// A model in which these literals hold, or else those of them that are to blame.
    pub fn solve_assuming(&mut self, lits: &[Lit]) -> Result<Result<Model, Vec<Lit>>, SatError> {
        self.translate(lits);
        self.solver.assume(&self.buffer);
        if let Some(model) = self.solve()? {
            return Ok(Ok(model));
        }
        let trusted = self.solver.failed_core().filter(|_| self.gives_true_cores());
        let core = trusted
            .map_or_else(|| lits.to_vec(), |core| core.iter().copied().map(from_varisat).collect());
        self.gave_unit_core |= core.len() == 1;
        Ok(Err(core))
    }

    /// If not, every assumption is blamed from now on, and a fresh solver would do better.
    pub fn gives_true_cores(&self) -> bool {
        !self.gave_unit_core
    }

    fn translate(&mut self, lits: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(lits.iter().map(|&lit| to_varisat(lit.with_sign(self.negates))));
    }

    fn model(&self) -> Model {
        self.solver.model().into_iter().flatten().map(from_varisat).collect()
    }
}

impl ClauseSink for Varisat<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.translate(clause);
        self.solver.add_clause(&self.buffer);
    }

    /// Loading cannot be stopped from inside, so the encoder asks between groups of clauses.
    fn has_stopped(&mut self) -> bool {
        self.aborted |= self.deadline.has_passed();
        self.aborted
    }
}

impl Session for Varisat<'_> {
    fn solve(&mut self) -> Result<Option<Model>, SatError> {
        if !self.has_stopped() {
            match self.solver.solve() {
                Ok(satisfiable) => return Ok(satisfiable.then(|| self.model())),
                Err(_) => self.aborted = true,
            }
        }
        Err(SatError::TimedOut)
    }
}

/// Solves the formula that `load` writes and, if it has no model, leaves a DRAT proof in `proof`.
/// Returns whether it was refuted; a passed deadline is an error of the kind `TimedOut`.
///
/// The solver is a fresh one because varisat's DRAT output panics on any incremental use.
pub(crate) fn write_drat(
    load: impl FnOnce(&mut dyn ClauseSink),
    proof: &mut dyn Write,
    deadline: Deadline,
) -> io::Result<bool> {
    let to_io = |error| match error {
        varisat::solver::SolverError::ProofIoError { cause } => cause,
        other => io::Error::other(other.to_string()),
    };
    let mut session = Varisat::with_proof(Some(&mut *proof), ProofFormat::Drat, deadline);
    load(&mut session);
    if session.has_stopped() {
        return Err(io::ErrorKind::TimedOut.into());
    }
    let satisfiable = session.solver.solve().map_err(to_io)?;
    session.solver.close_proof().map_err(to_io)?;
    drop(session);
    if !satisfiable {
        // A contradiction met while loading leaves no empty clause of its own.
        proof.write_all(b"0\n")?;
    }
    Ok(!satisfiable)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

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
        Deadline::after(Some(Duration::from_millis(100)))
    }

    #[test]
    fn a_deadline_stops_the_search_and_later_calls_do_not_panic() {
        let mut solver = Varisat::new(soon());
        load_pigeons(&mut solver);
        assert_eq!(solver.solve(), Err(SatError::TimedOut));
        assert_eq!(solver.solve(), Err(SatError::TimedOut));
    }

    #[test]
    fn a_deadline_stops_loading() {
        assert!(Varisat::new(Deadline::after(Some(Duration::ZERO))).has_stopped());
        assert!(!Varisat::new(Deadline::NEVER).has_stopped());
    }

    #[test]
    fn a_deadline_stops_a_proof() {
        let error = write_drat(load_pigeons, &mut io::sink(), soon()).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::TimedOut);
    }

    #[test]
    fn a_trivial_proof_ends_with_the_empty_clause() {
        let (x, mut proof) = (Lit::positive(1), Vec::new());
        let load = |sink: &mut dyn ClauseSink| [x, !x].iter().for_each(|&l| sink.add_clause(&[l]));
        assert!(write_drat(load, &mut proof, Deadline::NEVER).unwrap());
        assert_eq!(String::from_utf8(proof).unwrap().lines().last(), Some("0"));
    }

    #[test]
    fn a_core_after_one_of_a_single_literal_is_still_true() {
        let lits = |numbers: &[i64]| {
            numbers.iter().filter_map(|&n| Lit::from_dimacs(n)).collect::<Vec<_>>()
        };
        let mut solver = Varisat::new(Deadline::NEVER);
        solver.add_clause(&lits(&[-2]));
        assert_eq!(solver.solve_assuming(&lits(&[2])), Ok(Err(lits(&[2]))));
        assert!(!solver.gives_true_cores());
        solver.add_clause(&lits(&[2, -5, -8]));
        assert!(solver.solve_assuming(&[]).unwrap().is_ok());
        // varisat itself blames 5 and -6 here.
        let core = solver.solve_assuming(&lits(&[8, -6, 5])).unwrap().unwrap_err();
        assert!(lits(&[5, 8]).iter().all(|lit| core.contains(lit)));
    }

    #[test]
    fn variables_past_the_model_count_as_false() {
        let mut solver = Varisat::new(Deadline::NEVER);
        solver.add_clause(&[Lit::positive(2)]);
        let model = solver.solve().unwrap().unwrap();
        assert!(model.satisfies(Lit::positive(2)) && model.satisfies(!Lit::positive(9)));
    }
}
