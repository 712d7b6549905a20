//! The model against the rules' plain definitions.

use itertools::Itertools;
use proptest::prelude::*;

use super::{Model, Var, lower};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle, Rule, RuleIndex, Shape, verify};
use crate::stop::Deadline;
use crate::testing::solutions;
use crate::testing::strategies::{cases, small_killer, small_special_shape, variant, with_rules};

/// The grid's digits, and then the one digit that its definition leaves each auxiliary variable.
fn with_defined_variables(model: &Model, grid: &Grid) -> Vec<Digit> {
    let mut domains: Vec<DigitSet> = grid.digits().flatten().map(DigitSet::only).collect();
    domains.extend(&model.domains()[model.cells..]);
    for var in model.constraints().iter().filter_map(|it| it.defines).dedup() {
        let own = Vec::from_iter(model.constraints().iter().filter(|it| it.defines == Some(var)));
        let fits = |digit: &Digit| {
            let mut domains = domains.clone();
            domains[var.index()] = DigitSet::only(*digit);
            own.iter().all(|it| it.primitive.holds(&domains, model.all_digits()))
        };
        let left: DigitSet = model.domains()[var.index()].into_iter().filter(fits).collect();
        assert_eq!(left.len(), 1, "the digits of {grid} must settle each auxiliary variable");
        domains[var.index()] = left;
    }
    domains.into_iter().filter_map(DigitSet::lowest).collect()
}

/// The rules of each group and constraint that the grid breaks.
fn broken<'a>(model: &'a Model, grid: &Grid) -> Vec<&'a [RuleIndex]> {
    let digits = with_defined_variables(model, grid);
    let differ = |vars: &[Var]| {
        vars.iter().map(|&var| digits[var]).collect::<DigitSet>().len() == vars.len()
    };
    let groups = model.groups().all().iter().filter(|group| !differ(&group.vars));
    let domains: Vec<DigitSet> = digits.iter().copied().map(DigitSet::only).collect();
    let constraints = model.constraints().iter();
    let constraints =
        constraints.filter(|constraint| !constraint.primitive.holds(&domains, model.all_digits()));
    groups
        .map(|group| &group.rules[..])
        .chain(constraints.map(|constraint| &constraint.rules[..]))
        .collect()
}

/// On every grid that fits the houses: whatever breaks a part of the model breaks one of the
/// rules that this part lists, and whatever breaks a rule breaks a part that lists it alone.
fn assert_follows_from_its_rules(puzzle: &Puzzle) {
    let model = lower(puzzle, Deadline::NEVER).unwrap();
    let with_only = |kept: Option<RuleIndex>| {
        puzzle.stripped(Grid::empty(puzzle.shape()), |rule| Some(rule) == kept)
    };
    let alone: Vec<Puzzle> = (0..puzzle.rules().len()).map(|rule| with_only(Some(rule))).collect();
    for grid in solutions(&with_only(None)) {
        let is_kept: Vec<bool> = alone.iter().map(|puzzle| verify(puzzle, &grid).is_ok()).collect();
        let broken = broken(&model, &grid);
        for rules in &broken {
            assert!(rules.iter().any(|&rule| !is_kept[rule]), "{grid} keeps the rules {rules:?}");
        }
        for rule in (0..is_kept.len()).filter(|&rule| !is_kept[rule]) {
            assert!(
                broken.contains(&&[rule][..]),
                "{grid} breaks rule {rule}, and the model allows it"
            );
        }
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn every_implied_sum_follows_from_the_rules_that_it_lists(puzzle in small_killer()) {
        assert_follows_from_its_rules(&puzzle);
    }

    #[test]
    fn every_constraint_follows_from_the_rules_that_it_lists(puzzle in variant(Shape::with_side(4).unwrap(), 0.0, 4)) {
        assert_follows_from_its_rules(&puzzle);
    }

    #[test]
    fn the_same_holds_on_other_shapes(puzzle in small_special_shape().prop_flat_map(|shape| variant(shape, 0.0, 2))) {
        assert_follows_from_its_rules(&puzzle);
    }
}

#[test]
fn a_sum_lists_the_cage_that_makes_its_cells_differ() {
    let cage = |names: [&str; 3], total| Rule::Cage {
        cells: names.map(|name| name.parse::<Cell>().unwrap()).into(),
        total: Some(total),
    };
    let cages = [
        cage(["r1c2", "r1c3", "r1c4"], 9),
        cage(["r2c1", "r2c2", "r2c4"], 9),
        cage(["r1c1", "r2c3", "r3c1"], 6),
    ];
    assert_follows_from_its_rules(&with_rules(
        Puzzle::new(Grid::empty(Shape::with_side(4).unwrap())),
        cages,
    ));
}

#[test]
fn a_model_can_be_shared_between_threads() {
    let model =
        lower(&crate::testing::puzzle("2x2k:p,l____________,10c10c10c10c"), Deadline::NEVER)
            .unwrap();
    let seen = std::thread::scope(|scope| scope.spawn(|| model.constraints().len()).join());
    assert_eq!(
        std::thread::spawn(move || model.constraints().len()).join().unwrap(),
        seen.unwrap()
    );
}
