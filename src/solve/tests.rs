//! Both engines against brute force, for every kind of rule and shape.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{CrossCheck, Engine, SolveOptions, count};
use crate::cnf::ClauseList;
use crate::encode::{EncodeOptions, Formula, FormulaSpec, SimplifyLevel};
use crate::model::lower;
use crate::puzzle::{Grid, Puzzle, verify};
use crate::stop::Deadline;
use crate::testing::solutions;
use crate::testing::strategies::{cases, marked, shape, small_special_shape, variant};

fn any_small_puzzle() -> impl Strategy<Value = Puzzle> {
    prop_oneof![shape(&["2x2", "2x2", "1x4"]), small_special_shape()]
        .prop_flat_map(|shape| variant(shape, 0.0, 3))
}

proptest! {
    #![proptest_config(cases(1200))]

    #[test]
    fn each_engine_finds_the_grids_that_verify(puzzle in any_small_puzzle()) {
        let houses_alone = puzzle.stripped(Grid::empty(puzzle.shape()), |_| false);
        let expected: HashSet<Grid> = solutions(&houses_alone).into_iter().filter(|grid| verify(&puzzle, grid).is_ok()).collect();
        for (engine, encoding) in [(Engine::Sat, None), (Engine::Sat, Some(EncodeOptions::default())), (Engine::Backtrack, None)] {
            let (options, mut found) = (SolveOptions { engine, encoding, cross_check: CrossCheck::Never, ..SolveOptions::default() }, HashSet::new());
            count(&puzzle, &options, None, |grid| _ = found.insert(grid.clone())).unwrap();
            prop_assert!(found == expected, "{engine:?}, {encoding:?}: {} and not {} for {puzzle}", found.len(), expected.len());
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_short_way_to_unit_propagation_gives_the_same_clauses(puzzle in shape(&["2x2", "2x3", "3x3"]).prop_flat_map(|shape| marked(shape, 0.3))) {
        let units = FormulaSpec::from(EncodeOptions { simplify: Some(SimplifyLevel::Units), ..EncodeOptions::default() });
        let [long, short] = [false, true].map(|is_short| {
            let (model, mut clauses) = (lower(&puzzle, Deadline::NEVER).unwrap(), ClauseList::default());
            let spec = if is_short { units.shortened(&model) } else { units };
            Formula::new(model, spec, Deadline::NEVER).unwrap().write(&mut clauses);
            clauses.iter().map(<[_]>::to_vec).collect::<Vec<_>>()
        });
        prop_assert_eq!(long, short);
    }
}
