//! Every technique is sound wherever it applies, and every puzzle gets a whole path.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::methods::{METHODS, Method};
use super::path::{SolvingPath, digits_of, only_solution};
use super::words::Words;
use super::{Level, LogicError, Step, draft_hint, grade, hint};
use crate::analyze::{AnalysisOptions, Context, Symmetry, Variant, generate, generate_variant};
use crate::model::lower_as_stated;
use crate::puzzle::{Cell, Digit, Grid, NamedRule, Puzzle, Shape};
use crate::seed::Seed;
use crate::testing::strategies::{cases, shape, variant};
use crate::testing::{INKALA, INKALA_SOLUTION, SEVEN_SOLUTIONS, puzzle, solutions};

/// Tries each method at each point of the path where the easiest have run out. Returns the
/// positions of those that applied.
fn sound_methods(puzzle: &Puzzle) -> BTreeSet<usize> {
    let options = AnalysisOptions::default();
    let context = Context::start(&options);
    let (solution, model) = (
        only_solution(puzzle, &context).unwrap(),
        lower_as_stated(puzzle, &context.deadline).unwrap(),
    );
    let (mut path, mut applied) = (
        SolvingPath::new(puzzle, &model, digits_of(&solution), &context).unwrap(),
        BTreeSet::new(),
    );
    while !path.is_finished() {
        let mut is_first = true;
        for (k, &(lowest, method)) in METHODS.iter().enumerate() {
            let found = match (method, &path.clues) {
                (Method::Pattern(find), _) => find(&path.board),
                (Method::Clue(find), Some(clues)) => find(&path.board, clues),
                _ => None,
            };
            let Some(found) = found else { continue };
            let text = found.explain(&Words { puzzle, groups: model.groups() });
            assert!(
                path.is_true(&found) && (found.rating.0 >= lowest || !is_first),
                "{puzzle}: {}: {text}",
                found.rating
            );
            assert!(
                found.remove.iter().all(|&(var, digit)| path.board.marks[var].contains(digit)),
                "{puzzle}: {text}"
            );
            applied.insert(k);
            is_first = false;
            if found.technique == "hidden single" {
                break;
            }
        }
        path.step().unwrap();
    }
    applied
}

fn positions(is_wanted: fn(Method) -> bool) -> BTreeSet<usize> {
    (0..METHODS.len()).filter(|&k| is_wanted(METHODS[k].1)).collect()
}

fn made(blank: &Puzzle, seed: u64) -> Puzzle {
    generate(blank, Symmetry::None, Seed::new(seed), &AnalysisOptions::default()).unwrap().puzzle
}

#[test]
fn every_technique_applies_to_some_random_classic_and_is_sound() {
    let blank = Puzzle::new(Grid::empty(Shape::CLASSIC));
    let applied: BTreeSet<usize> =
        (0..400).flat_map(|seed| sound_methods(&made(&blank, seed))).collect();
    assert_eq!(applied, positions(|method| matches!(method, Method::Pattern(_))));
}

#[test]
fn techniques_are_sound_on_other_groups() {
    let mut diagonal = Puzzle::new(Grid::empty(Shape::CLASSIC));
    diagonal.add_named_rule(NamedRule::Diagonals).unwrap();
    let others = [Shape::with_boxes(2, 4), Shape::with_boxes(1, 7)]
        .map(|shape| Puzzle::new(Grid::empty(shape.unwrap())));
    for blank in others.iter().chain([&diagonal]) {
        let applied: BTreeSet<usize> =
            (0..12).flat_map(|seed| sound_methods(&made(blank, seed))).collect();
        assert!(applied.len() > 8, "{applied:?}");
    }
}

#[test]
fn killers_are_solved_by_sound_named_techniques() {
    let (blank, options) = (Puzzle::new(Grid::empty(Shape::CLASSIC)), AnalysisOptions::default());
    let killer = |seed| {
        generate_variant(&blank, Variant::Killer, Symmetry::None, Seed::new(seed), &options)
            .unwrap()
            .puzzle
    };
    let lines = "size 6\nthermo r4c1 r5c1 r5c2\narrow r1c1 r2c2 r3c3 r3c4\narrow r6c6 r5c6 r5c5\nsandwich 5 r2c0";
    let whispers = "size 9\nwhisper r1c1 r1c2 r1c3\nwhisper r4c4 r5c5 r6c4 r7c4\nwhite r8c8 r8c9";
    let puzzles =
        [killer(1), killer(2), killer(3), made(&puzzle(lines), 1), made(&puzzle(whispers), 1)];
    let applied: BTreeSet<usize> = puzzles.iter().flat_map(sound_methods).collect();
    assert!(
        applied.is_superset(&positions(|method| matches!(method, Method::Clue(_)))),
        "{applied:?}"
    );
    let steps = hint(&puzzle(include_str!("../../puzzles/killer.txt")), None, true, &options)
        .unwrap()
        .steps;
    assert!(
        steps
            .iter()
            .all(|step| !step.technique.ends_with("rule") && !step.technique.ends_with("rules"))
    );
    assert!(
        steps.iter().any(|step| step.because.contains("adds up to 45") && step.place.is_some())
    );
}

const NEEDS_NISHIO: &str =
    "..9.......3..2..1...196.7....37..8.95......2..4......3.9..7...5..8.36..1.....1...";

/// Checks that each fact of a chain follows, by one look, from those that it names.
fn check_chain(step: &Step, marks: &BTreeSet<(Cell, Digit)>, houses: &[Vec<Cell>]) {
    for (k, link) in step.chain.iter().enumerate() {
        let own @ (cell, digit) = link.candidate;
        assert!(marks.contains(&own) && link.from.iter().all(|&from| from < k), "{}", step.because);
        let known: Vec<_> = link
            .from
            .iter()
            .map(|&from| (step.chain[from].candidate, step.chain[from].holds))
            .collect();
        let rivals = |test: &dyn Fn(Cell, Digit) -> bool| {
            Vec::from_iter(
                marks.iter().copied().filter(|&mark| mark != own && test(mark.0, mark.1)),
            )
        };
        let in_houses = houses
            .iter()
            .filter(|house| house.contains(&cell))
            .map(|house| rivals(&|at, other| other == digit && house.contains(&at)));
        let mut all = in_houses.chain([rivals(&|at, _| at == cell)]);
        let follows = match known[..] {
            [] => true,
            [supposed, a, b] if supposed == (own, true) => a.0 == b.0 && a.1 != b.1 && !link.holds,
            _ if link.holds => {
                all.any(|rivals| rivals.iter().all(|&mark| known.contains(&(mark, false))))
            }
            _ => all.any(|rivals| rivals.iter().any(|&mark| known.contains(&(mark, true)))),
        };
        assert!(follows, "fact {k} of {}", step.because);
    }
    let has =
        |mark, holds| step.chain.iter().any(|link| (link.candidate, link.holds) == (mark, holds));
    let fails = step.because.contains("contradiction");
    let shown =
        step.remove.iter().map(|&mark| (mark, false)).chain(step.place.map(|mark| (mark, true)));
    assert!(
        shown.into_iter().all(|(mark, holds)| has(mark, holds) || fails && has(mark, !holds)),
        "{}",
        step.because
    );
}

#[test]
fn every_kind_of_chain_can_be_checked_fact_by_fact() {
    let blank = Puzzle::new(Grid::empty(Shape::CLASSIC));
    let houses: Vec<Vec<Cell>> = blank.houses().into_iter().map(|house| house.cells).collect();
    let mut kinds = BTreeSet::new();
    for puzzle in (0..400).map(|seed| made(&blank, seed)).chain([INKALA, NEEDS_NISHIO].map(puzzle))
    {
        let found = hint(&puzzle, None, true, &AnalysisOptions::default()).unwrap();
        let cells = found.with_marks.iter().flat_map(Puzzle::marked_cells);
        let mut marks: BTreeSet<_> = cells
            .flat_map(|(cell, digits)| digits.into_iter().map(move |digit| (cell, digit)))
            .collect();
        for step in &found.steps {
            if !step.chain.is_empty() {
                check_chain(step, &marks, &houses);
                kinds.insert(step.technique.trim_end_matches(" forcing chain"));
            }
            let named = step.technique.parse::<super::Technique>().map(super::Technique::ratings);
            let is_listed = named.is_ok_and(|ratings| ratings.contains(&step.rating));
            assert!(is_listed || step.rating.number() >= 9.0, "{} {}", step.technique, step.rating);
            assert!(step.rating.number() < 7.0 || !step.chain.is_empty(), "{}", step.because);
            marks.retain(|mark| !step.remove.contains(mark));
            if let Some((cell, digit)) = step.place {
                let sees =
                    |at| houses.iter().any(|house| house.contains(&at) && house.contains(&cell));
                marks.retain(|&(at, other)| at != cell && !(other == digit && sees(at)));
            }
        }
    }
    assert_eq!(
        kinds,
        ["Nishio", "cell", "cycle", "dynamic", "forcing chain", "nested", "region"].into()
    );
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
            sound_methods(&puzzle);
        }
    }

    #[test]
    fn a_draft_loses_just_the_candidates_of_no_solution(draft in shape(&["2x2"]).prop_flat_map(|shape| variant(shape, 0.1, 2))) {
        let all = solutions(&draft);
        let Ok(found) = draft_hint(&draft, &AnalysisOptions::default()) else {
            prop_assert!(all.is_empty());
            return Ok(());
        };
        for cell in draft.shape().cells().filter(|&cell| draft.givens().get(cell).is_none()) {
            let digits: BTreeSet<_> = all.iter().filter_map(|grid| grid.get(cell)).collect();
            let placed = found.steps.iter().filter_map(|step| step.place).find(|place| place.0 == cell);
            prop_assert_eq!(placed.map(|place| place.1), digits.first().copied().filter(|_| digits.len() == 1));
            prop_assert!(found.steps.iter().flat_map(|step| &step.remove).all(|gone| gone.0 != cell || !digits.contains(&gone.1)));
        }
    }
}
