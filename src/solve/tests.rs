//! Both engines against brute force, for every kind of rule and shape.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{CrossCheck, Engine, SolveOptions, count};
use crate::encode::EncodeOptions;
use crate::puzzle::{Grid, Puzzle, verify};
use crate::testing::solutions;
use crate::testing::strategies::{cases, shape, small_special_shape, variant};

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
