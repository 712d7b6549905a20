//! Every technique is sound wherever it applies, and every puzzle gets a whole path.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::path::{SolvingPath, only_solution};
use super::words::Words;
use super::{Level, LogicError, grade, hint, techniques};
use crate::analyze::{AnalysisOptions, Context, Symmetry, generate};
use crate::model::lower_as_stated;
use crate::puzzle::{Grid, NamedRule, Puzzle, Shape};
use crate::seed::Seed;
use crate::testing::strategies::{cases, shape, variant};
use crate::testing::{INKALA, INKALA_SOLUTION, SEVEN_SOLUTIONS, puzzle, solutions};

/// Tries each technique at each point of the path where the easy ones have run out. Returns the
/// positions of those that applied.
fn sound_techniques(puzzle: &Puzzle) -> BTreeSet<usize> {
    let options = AnalysisOptions::default();
    let context = Context::start(&options);
    let (solution, model) = (
        only_solution(puzzle, &context).unwrap(),
        lower_as_stated(puzzle, &context.deadline).unwrap(),
    );
    let (mut path, mut applied) =
        (SolvingPath::new(puzzle, &model, &solution, &context), BTreeSet::new());
    while path.simple_step().unwrap().is_some() {
        if techniques::ALL[0](&path.board).is_some() {
            applied.insert(0);
            continue;
        }
        for (k, technique) in techniques::ALL.iter().enumerate() {
            let Some(found) = technique(&path.board) else { continue };
            let text = found.explain(&Words { puzzle, groups: model.groups() });
            assert!(
                found.place.is_none_or(|(var, digit)| path.solution[var] == digit),
                "{puzzle}: {text}"
            );
            for &(var, digit) in &found.remove {
                assert!(
                    path.solution[var] != digit && path.board.marks[var].contains(digit),
                    "{puzzle}: {text}"
                );
            }
            applied.insert(k);
        }
    }
    applied
}

fn made(blank: &Puzzle, seed: u64) -> Puzzle {
    generate(blank, Symmetry::None, Seed::new(seed), &AnalysisOptions::default()).unwrap().puzzle
}

#[test]
fn every_technique_applies_to_some_random_classic_and_is_sound() {
    let blank = Puzzle::new(Grid::empty(Shape::CLASSIC));
    let applied: BTreeSet<usize> =
        (0..400).flat_map(|seed| sound_techniques(&made(&blank, seed))).collect();
    assert_eq!(applied, (0..techniques::ALL.len()).collect());
}

#[test]
fn techniques_are_sound_on_other_groups() {
    let mut diagonal = Puzzle::new(Grid::empty(Shape::CLASSIC));
    diagonal.add_named_rule(NamedRule::Diagonals).unwrap();
    let others = [Shape::with_boxes(2, 4), Shape::with_boxes(1, 7)]
        .map(|shape| Puzzle::new(Grid::empty(shape.unwrap())));
    for blank in others.iter().chain([&diagonal]) {
        let applied: BTreeSet<usize> =
            (0..12).flat_map(|seed| sound_techniques(&made(blank, seed))).collect();
        assert!(applied.len() > 8, "{applied:?}");
    }
}

fn finish(puzzle: &Puzzle) -> Grid {
    let mut found = hint(puzzle, None, true, &AnalysisOptions::default()).unwrap();
    found
        .steps
        .iter()
        .filter_map(|step| step.place)
        .for_each(|(cell, digit)| found.grid.set(cell, Some(digit)));
    found.grid
}

#[test]
fn the_hardest_classic_gets_a_whole_path_and_an_estimate() {
    assert_eq!(finish(&puzzle(INKALA)).to_string(), INKALA_SOLUTION);
    let found = grade(&puzzle(INKALA), &AnalysisOptions::default()).unwrap();
    assert_eq!(
        (found.rating.level(), found.technique, found.is_estimate),
        (Level::Diabolical, "nested chains", true)
    );
    assert!(matches!(
        grade(&puzzle(SEVEN_SOLUTIONS), &AnalysisOptions::default()),
        Err(LogicError::Multiple)
    ));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn every_unique_variant_gets_a_whole_path(blank in shape(&["2x2"]).prop_flat_map(|shape| variant(shape, 0.0, 3))) {
        if !solutions(&blank).is_empty() {
            let puzzle = made(&blank, 1);
            prop_assert_eq!(vec![finish(&puzzle)], solutions(&puzzle));
        }
    }
}
