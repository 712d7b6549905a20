//! Solves a formula cube by cube, with a varisat on each core that is spare.
//!
//! A cube with no model becomes a clause that rules it out. The last question has no assumptions, so
//! "no model" is always varisat's word on the whole formula, whatever the cubes were.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::cubes::{Cube, split};
use super::solver::{Decision, Effort, SatError, SearchLimits, Solver};
use super::varisat::Varisat;
use crate::cnf::{ClauseList, ClauseSink, Lit};
use crate::schedule::{Core, SpareCores, TimeShare};
use crate::stop::{Cancel, Deadline, GaveUp};

/// How often it looks for a core that has become spare.
const POLL: Duration = Duration::from_millis(2);

pub(super) struct CubeAndConquer {
    clauses: ClauseList,
    variables: u64,
    choices: Vec<Vec<Lit>>,
    /// `None` until the first question.
    cubes: Option<Vec<Cube>>,
    /// The cubes that may have a model, and that no worker has.
    open: BTreeSet<usize>,
    workers: Vec<Worker>,
    answers: (Sender<Answer>, Receiver<Answer>),
    cores: SpareCores,
    time_share: Option<Arc<TimeShare>>,
    /// It also passes when the workers are no longer needed.
    deadline: Deadline,
    done: Cancel,
    effort: Effort,
}

/// Some more clauses, and what to assume.
type Question = (ClauseList, Cube);
/// From the worker with this number. A panic is passed on.
type Answer = (usize, thread::Result<Result<Decision, SatError>>);

struct Worker {
    questions: Sender<Question>,
    thread: JoinHandle<()>,
    /// How many of the clauses it has been sent.
    known: usize,
    /// The cube that it has or had last.
    cube: usize,
    is_busy: bool,
}

impl CubeAndConquer {
    pub fn new(cores: SpareCores, limits: SearchLimits<'_>) -> Self {
        let done = Cancel::new();
        Self {
            clauses: ClauseList::default(),
            variables: 0,
            choices: Vec::new(),
            cubes: None,
            open: BTreeSet::new(),
            workers: Vec::new(),
            answers: mpsc::channel(),
            cores,
            time_share: limits.time_share,
            deadline: limits.deadline.or_when(&done),
            done,
            effort: Effort::default(),
        }
    }

    /// The first worker runs on the caller's core, which then only waits.
    fn add_worker(&mut self, core: Option<Core>) -> std::io::Result<()> {
        let (questions, asked) = mpsc::channel::<Question>();
        let (number, answers) = (self.workers.len(), self.answers.0.clone());
        let deadline = self.deadline.clone();
        let time_share = self.time_share.clone().filter(|_| core.is_none());
        let thread = thread::Builder::new().spawn(move || {
            let limits = SearchLimits { time_share, ..SearchLimits::new(&deadline) };
            let (mut solver, _core) = (Varisat::new(limits), core);
            solver.set_up_for_cubes();
            for (clauses, cube) in asked {
                let answer = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                    clauses.send_until(&mut solver, &deadline);
                    solver.solve(&cube)
                }));
                _ = answers.send((number, answer));
            }
        })?;
        self.workers.push(Worker { questions, thread, known: 0, cube: 0, is_busy: false });
        Ok(())
    }

    /// Gives each idle worker the cube after its last, since what it has learned suits that one best.
    fn hand_out(&mut self, cubes: &[Cube]) {
        for number in 0..self.workers.len() {
            let is_over = self.open.is_empty() && self.workers.iter().all(|it| !it.is_busy);
            let worker = &mut self.workers[number];
            let mut near = self.open.range(worker.cube..worker.cube + 2);
            let near = near.next().filter(|_| worker.known > 0 || number == 0);
            let next = near.or_else(|| self.open.iter().nth(self.open.len() / 2)).copied();
            let Some(next) = next.or(is_over.then_some(cubes.len())).filter(|_| !worker.is_busy)
            else {
                continue;
            };
            self.open.remove(&next);
            let news = self.clauses.after(worker.known);
            (worker.known, worker.cube, worker.is_busy) = (self.clauses.len(), next, true);
            _ = worker.questions.send((news, cubes.get(next).cloned().unwrap_or_default()));
        }
    }

    fn conquer(&mut self, cubes: &[Cube]) -> Result<Decision, SatError> {
        if self.workers.is_empty() {
            let why = |error| GaveUp::NoAnswer(format!("a thread could not be started: {error}"));
            self.add_worker(None).map_err(why)?;
        }
        loop {
            self.deadline.check()?;
            while self.workers.len() < self.open.len()
                && let Some(core) = self.cores.take()
                && self.add_worker(Some(core)).is_ok()
            {}
            self.hand_out(cubes);
            let (start, answer) = (Instant::now(), self.answers.1.recv_timeout(POLL));
            self.effort.on_spare_cores += start.elapsed() * (self.workers.len() as u32 - 1);
            let Ok((number, answer)) = answer else { continue };
            let decision = answer.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            let Worker { cube, known, is_busy, .. } = &mut self.workers[number];
            *is_busy = false;
            match (&decision, cubes.get(*cube)) {
                (Decision::Unsatisfiable { .. }, None) => return Ok(decision),
                (Decision::Unsatisfiable { .. }, Some(cube)) => {
                    self.clauses.add_clause(&Vec::from_iter(cube.iter().map(|&lit| !lit)));
                }
                (Decision::Satisfiable(model), own) => {
                    self.open.extend(own.map(|_| *cube));
                    // A clause may have been added while the worker was searching.
                    let holds = |clause: &[Lit]| clause.iter().any(|&lit| model.satisfies(lit));
                    if self.clauses.after(*known).iter().all(holds) {
                        return Ok(decision);
                    }
                }
            }
        }
    }
}

impl ClauseSink for CubeAndConquer {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses.add_clause(clause);
    }

    fn declare_variables(&mut self, count: u64) {
        self.variables = self.variables.max(count);
    }

    fn declare_choice(&mut self, lits: &[Lit]) {
        self.choices.push(lits.to_vec());
    }

    fn has_stopped(&mut self) -> bool {
        self.deadline.has_passed()
    }
}

impl Solver for CubeAndConquer {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables as usize)
    }

    fn effort(&self) -> Effort {
        self.effort
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Decision, SatError> {
        assert!(assumptions.is_empty(), "the cubes are its only assumptions");
        self.effort = Effort::default();
        let cubes = match self.cubes.take() {
            Some(cubes) => cubes,
            None => {
                let cubes = split(&self.clauses, &self.choices, &self.deadline)?;
                self.open.extend(0..cubes.len());
                cubes
            }
        };
        let decision = self.conquer(&cubes);
        self.cubes = Some(cubes);
        decision
    }
}

impl Drop for CubeAndConquer {
    fn drop(&mut self) {
        self.done.cancel();
        for Worker { questions, thread, .. } in self.workers.drain(..) {
            drop(questions);
            _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::strategies::cases;

    const VARIABLES: usize = 9;

    fn count_models(solver: &mut dyn Solver, clauses: &[Vec<Lit>]) -> usize {
        let all = || (1..=VARIABLES).map(Lit::positive);
        clauses.iter().for_each(|clause| solver.add_clause(clause));
        let mut count = 0;
        while let Some(model) = solver.solve(&[]).unwrap().assignment() {
            solver.add_clause(&Vec::from_iter(all().map(|it| it.with_sign(!model.satisfies(it)))));
            count += 1;
        }
        count
    }

    proptest! {
        #![proptest_config(cases(60))]

        #[test]
        fn it_finds_each_model_once_whatever_the_cores_and_even_if_the_choices_are_false(
            numbers in prop::collection::vec(prop::collection::vec((1..=VARIABLES, any::<bool>()), 3), 10..40),
            choice_size in 1..=3usize,
            cores in 0..3usize,
        ) {
            let lit = |&(variable, sign): &(usize, bool)| Lit::positive(variable).with_sign(sign);
            let clauses: Vec<Vec<Lit>> = numbers.iter().map(|clause| clause.iter().map(lit).collect()).collect();
            let holds = |bits: &usize| clauses.iter().all(|clause| clause.iter().any(|lit| (bits >> (lit.variable() - 1) & 1 == 1) == lit.is_positive()));
            let cores = SpareCores::new(cores);
            let mut solver = CubeAndConquer::new(cores, SearchLimits::new(Deadline::NEVER));
            Vec::from_iter((1..=VARIABLES).map(Lit::positive)).chunks(choice_size).for_each(|lits| solver.declare_choice(lits));
            prop_assert_eq!(count_models(&mut solver, &clauses), (0..1usize << VARIABLES).filter(holds).count());
        }
    }
}
