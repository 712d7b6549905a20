//! The runner with engines that lie or give up.

use super::*;
use crate::backtrack::Found;
use crate::encode::{Formula, FormulaSpec};
use crate::puzzle::Shape;
use crate::sat::SatSolver;
use crate::testing::{INKALA, INKALA_SOLUTION, SEVEN_SOLUTIONS, grid, puzzle, solutions};

/// An engine that says what it is told to.
struct Scripted(Vec<Grid>, Result<(), GaveUp>);

impl Enumerator for Scripted {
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

fn check(engines: [&dyn Enumerator; 2], text: &str) -> Result<Agreement, SolveError> {
    outcome(engines, text, |_| ()).map(|outcome| outcome.cross_check)
}

fn outcome(
    engines: [&dyn Enumerator; 2],
    text: &str,
    each: impl FnMut(&Grid),
) -> Result<Outcome, SolveError> {
    let (puzzle, options) = (&puzzle(text), &SolveOptions::default());
    let (plan, [sat, backtracker]) = (&Plan::new(Task::Answer, puzzle, options, 2), engines);
    Runner {
        plan,
        sat,
        second: sat,
        backtracker,
        proof: &SearchProof::new(),
        cores: &options.spare_cores,
        puzzle,
        deadline: Deadline::NEVER,
        limit: 2,
    }
    .run(each)
}

fn disagreement(engines: [&dyn Enumerator; 2], text: &str) -> String {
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
    let plan = FormulaSpec::fastest(&model);
    let formula = Formula::new(model, plan, Deadline::NEVER).unwrap();
    let varisat = SatSolver::default();
    let mut solver = varisat.start(Deadline::NEVER);
    formula.write(&mut *solver);
    let mut models = Vec::new();
    for _ in 0..2 {
        let grid =
            formula.map().decode(Shape::CLASSIC, &solver.solve(&[]).unwrap().assignment().unwrap());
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

#[test]
fn varisat_checks_an_external_solver_where_the_backtracker_gives_up() {
    let options = SolveOptions { solver: "cadical".parse().unwrap(), ..SolveOptions::default() };
    let (puzzle, deadline) = (&puzzle(INKALA), Deadline::NEVER);
    let (sat, backtracker) =
        (&Scripted(vec![], Ok(())), &Scripted(vec![], Err(GaveUp::OutOfBudget)));
    let plan = &Plan::new(Task::Answer, puzzle, &options, 2);
    let result = Runner {
        plan,
        sat,
        second: sat,
        backtracker,
        proof: &SearchProof::new(),
        cores: &options.spare_cores,
        puzzle,
        deadline,
        limit: 2,
    }
    .run(|_| ());
    assert!(
        matches!(result, Err(SolveError::Disagreement(both)) if both.contains("varisat found"))
    );
}

fn race(first: &dyn Enumerator, second: &dyn Enumerator, cores: usize, limit: u64) -> Outcome {
    let options = SolveOptions {
        engine: crate::Engine::Race,
        spare_cores: SpareCores::new(cores),
        ..SolveOptions::default()
    };
    let (puzzle, deadline) = (&puzzle(SEVEN_SOLUTIONS), Deadline::NEVER);
    let plan =
        &Plan { first_tries: Vec::new(), ..Plan::new(Task::Answer, puzzle, &options, limit) };
    Runner {
        plan,
        sat: second,
        second,
        backtracker: first,
        proof: &SearchProof::new(),
        cores: &options.spare_cores,
        puzzle,
        deadline,
        limit,
    }
    .run(|_| ())
    .unwrap()
}

#[test]
fn either_engine_wins_a_race_that_the_other_cannot_finish() {
    struct Endless;
    impl Enumerator for Endless {
        fn name(&self) -> &'static str {
            "the endless search"
        }

        fn list(
            &self,
            _: &Puzzle,
            budget: &mut Budget<'_>,
            _: &mut Stats,
            _: Found<'_>,
        ) -> Result<(), SolveError> {
            loop {
                budget.pause()?;
            }
        }
    }
    let options = SolveOptions::default();
    let (sat, too_large) =
        (&SatEngine::new(&options), &Scripted(vec![], Err(GaveUp::TooManyChecks)));
    for cores in [0, 1] {
        for (first, second, winner) in [
            (&Endless as &dyn Enumerator, sat as &dyn Enumerator, sat.name()),
            (too_large, sat, sat.name()),
            (&Backtracker, &Endless, Backtracker.name()),
        ] {
            let Outcome { found, decided_by, evidence, .. } = race(first, second, cores, 100);
            assert_eq!(
                (found.by, found.count, found.complete, evidence),
                (winner, 7, true, Evidence::None)
            );
            assert_eq!(decided_by == DecidedBy::Backtracker, winner == Backtracker.name());
            assert_eq!(race(first, second, cores, 2).evidence, Evidence::Grids);
        }
    }
}

#[test]
fn a_count_that_misses_or_repeats_a_grid_is_caught() {
    let (puzzle, options) = (&puzzle(SEVEN_SOLUTIONS), SolveOptions::default());
    let (all, sat) = (solutions(puzzle), &SatEngine::new(&options));
    let count = |grids: Vec<Grid>| {
        let (plan, backtracker) =
            (&Plan::new(Task::Answer, puzzle, &options, 1000), &Scripted(grids, Ok(())));
        Runner {
            plan,
            sat,
            second: sat,
            backtracker,
            proof: &SearchProof::new(),
            cores: &options.spare_cores,
            puzzle,
            deadline: Deadline::NEVER,
            limit: 1000,
        }
        .run(|_| ())
    };
    let right = count(all.clone()).unwrap();
    assert_eq!((right.found.count, right.evidence), (7, Evidence::CrossCheck));
    for wrong in [all[1..].to_vec(), [&all[..], &all[..1]].concat()] {
        assert!(matches!(count(wrong), Err(SolveError::Disagreement(_))));
    }
}
