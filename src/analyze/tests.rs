//! The analyses of random variants, claim by claim against the backtracker.

use proptest::prelude::*;

use super::cross_checker::CrossChecker;
use super::{AnalysisOptions, Explanation, candidates, explain};
use crate::puzzle::{Cell, Digit, DigitSet, Puzzle, Relation, Rule, Shape};
use crate::puzzle::{Placement, Premise, only, without};
use crate::solve::{Agreement, SolveError, Verdict};
use crate::stop::{Cancel, GaveUp};
use crate::testing::strategies::{cases, shape, small_killer, variant, with_rules};
use crate::testing::{SEVEN_SOLUTIONS, puzzle, solutions};

fn count(puzzle: &Puzzle) -> usize {
    solutions(puzzle).len()
}

fn changed(puzzle: &Puzzle, changes: impl IntoIterator<Item = (Cell, Option<Digit>)>) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    changes.into_iter().for_each(|(cell, digit)| givens.set(cell, digit));
    puzzle.with_givens(givens)
}

fn adding(puzzle: &Puzzle, givens: &[Placement]) -> Puzzle {
    changed(puzzle, givens.iter().map(|&(cell, digit)| (cell, Some(digit))))
}

/// For each cell, its digits in all the solutions.
fn union(puzzle: &Puzzle) -> Vec<DigitSet> {
    let all = solutions(puzzle);
    puzzle
        .shape()
        .cells()
        .map(|cell| all.iter().filter_map(|grid| grid.get(cell)).collect())
        .collect()
}

fn check_unsolvable(puzzle: &Puzzle, found: &Explanation) {
    let Explanation { conflict, removals, .. } = found;
    assert_eq!(count(&only(puzzle, conflict)), 0);
    for &premise in conflict {
        let fewer = only(puzzle, &without(conflict, &[premise]));
        assert!(crate::solve(&fewer, &Default::default()).unwrap().verdict.solution().is_some());
        let rest = match premise {
            Premise::Given(..) => continue,
            Premise::Rule(rule) => puzzle.without_rule(rule),
            Premise::Candidates(_) => only(puzzle, &without(&Premise::all(puzzle), &[premise])),
        };
        assert_eq!(found.culprits.contains(&premise), count(&rest) > 0, "{premise:?}");
    }
    let givens = puzzle.givens().filled();
    let changes = givens
        .flat_map(|(cell, _)| puzzle.all_digits().into_iter().map(move |digit| (cell, digit)));
    assert!(
        changes
            .filter(|&change| count(&adding(puzzle, &[change])) == 1)
            .eq(found.repairs.iter().copied())
    );
    assert!(
        removals.is_empty()
            || count(&changed(puzzle, removals.iter().map(|&(cell, _)| (cell, None)))) > 0
    );
}

fn check_every_claim(puzzle: &Puzzle) {
    let (found, union) = (explain(puzzle, &AnalysisOptions::default()).unwrap(), union(puzzle));
    assert!(found.complete);
    match (&found.verdict, count(puzzle)) {
        (Verdict::Unsolvable, 0) => check_unsolvable(puzzle, &found),
        (Verdict::Unique(_), 1) => {
            let can_go = |&(cell, _): &Placement| count(&changed(puzzle, [(cell, None)])) == 1;
            assert!(puzzle.givens().filled().filter(can_go).eq(found.redundant));
        }
        (Verdict::Multiple(..), 2..) => {
            let unfixed = puzzle.shape().cells().zip(&union).filter(|(_, digits)| digits.len() > 1);
            assert!(unfixed.map(|(cell, _)| cell).eq(found.unfixed));
            let mended = adding(puzzle, &found.additions);
            assert_eq!(count(&mended), 1);
            assert!(
                found
                    .additions
                    .iter()
                    .all(|&(cell, _)| count(&changed(&mended, [(cell, None)])) > 1)
            );
        }
        wrong => panic!("{wrong:?}"),
    }
    assert_eq!(
        candidates(puzzle, &AnalysisOptions::default()).unwrap().puzzle.all_candidates(),
        union
    );
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn every_claim_about_a_variant_holds(
        puzzle in shape(&["2x2", "2x2", "2x3"]).prop_flat_map(|shape| variant(shape, 0.14 * (shape.side() - 3) as f64, 3))
    ) {
        check_every_claim(&puzzle);
    }

    #[test]
    fn every_claim_about_overlapping_cages_holds(puzzle in small_killer()) {
        check_every_claim(&puzzle);
    }
}

#[test]
fn a_dot_that_a_negative_rule_needs_is_no_culprit() {
    // r1c1 and r1c2 total 5. The X is wrong, but without it the pair would need a V.
    let [a, b] = ["r1c1", "r1c2"].map(|name| name.parse().unwrap());
    let rules = [Rule::NegativeXv, Rule::Dot([a, b], Relation::X)];
    let puzzle = with_rules(puzzle("14.............."), rules);
    let found = explain(&puzzle, &AnalysisOptions::default()).unwrap();
    assert_eq!((found.conflict, found.culprits), (vec![Premise::Rule(1)], vec![]));
}

#[test]
fn the_referee_catches_a_lost_candidate() {
    let puzzle = puzzle(SEVEN_SOLUTIONS);
    let confirm = |seen: &[DigitSet]| {
        let options = AnalysisOptions::default();
        let context = super::context::Context::start(&options);
        let mut checker = CrossChecker::new(&puzzle, &context);
        checker.confirm_candidates(&puzzle, seen, usize::MAX).map(|()| checker.agreement())
    };
    let mut seen = union(&puzzle);
    assert_eq!(confirm(&seen).unwrap(), Agreement::Agreed);
    let r1c3 = Shape::CLASSIC.index("r1c3".parse().unwrap());
    seen[r1c3] = seen[r1c3].into_iter().take(1).collect();
    assert!(matches!(confirm(&seen), Err(SolveError::Disagreement(_))));
}

#[test]
#[cfg(unix)]
fn a_solver_that_denies_every_solution_is_caught() {
    let liar = "sh -c 'echo s UNSATISFIABLE' {}".parse().unwrap();
    let options = AnalysisOptions { solver: liar, ..AnalysisOptions::default() };
    assert!(matches!(
        candidates(&puzzle(SEVEN_SOLUTIONS), &options),
        Err(SolveError::Disagreement(_))
    ));

    // This puzzle really has no solution, so the lie is first told about its culprits.
    let odd = with_rules(puzzle("2..............."), [Rule::Odd("r1c1".parse().unwrap())]);
    let context = super::context::Context::start(&options);
    let mut oracle = super::oracle::Oracle::new(&odd, &context);
    let culprits = super::repair::culprits(&mut oracle, &[Premise::Rule(0)], &mut Vec::new());
    assert!(matches!(culprits, Err(SolveError::Disagreement(_))));
}

#[test]
fn cancelling_stops_an_analysis_at_its_next_step() {
    let cancel = Cancel::new();
    let progress = |_: &str, _| cancel.cancel();
    let options = AnalysisOptions {
        cancel: Some(cancel.clone()),
        progress: Some(&progress),
        ..AnalysisOptions::default()
    };
    let stopped = candidates(&puzzle(SEVEN_SOLUTIONS), &options);
    assert!(matches!(stopped, Err(SolveError::GaveUp(GaveUp::Cancelled))));
    assert!(!explain(&puzzle(SEVEN_SOLUTIONS), &options).unwrap().complete);
}
