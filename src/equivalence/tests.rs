use proptest::prelude::*;

use super::*;
use crate::puzzle::{Digit, Grid, Puzzle, Shape, verify};
use crate::seed::Seed;
use crate::testing::strategies::{cases, shape, solution, some_of};
use crate::testing::{puzzle, solutions};

fn canonical(puzzle: &Puzzle) -> Grid {
    canonicalize(puzzle).unwrap().apply(puzzle).into_givens()
}

/// The least of all 128 arrangements of a 4x4.
fn least_by_brute_force(values: &[u8]) -> Vec<u8> {
    let line = |bits: usize, k: usize| {
        ((k / 2) ^ (bits & 1)) * 2 + ((k % 2) ^ ((bits >> (1 + k / 2)) & 1))
    };
    let arranged = |bits: usize| {
        let mut names = vec![0];
        let name = |cell: usize| {
            let (row, column) = (line(bits, cell / 4), line(bits >> 3, cell % 4));
            let value = values[if bits < 64 { row * 4 + column } else { column * 4 + row }];
            names.extend((!names.contains(&value)).then_some(value));
            names.iter().position(|&other| other == value).unwrap() as u8
        };
        (0..16).map(name).collect()
    };
    (0..128).map(arranged).min().unwrap()
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_form_is_the_least_even_where_givens_clash(values in prop::collection::vec(0..10usize, 16)) {
        let digits = values.iter().map(|&value| Digit::new(value).filter(|_| value <= 4));
        let givens = Grid::from_digits(Shape::with_side(4).unwrap(), digits);
        prop_assert_eq!(canonical(&Puzzle::new(givens.clone())).as_bytes().to_vec(), least_by_brute_force(givens.as_bytes()));
    }

    #[test]
    fn a_shuffled_puzzle_has_the_same_form_and_the_shuffled_solution(
        (full, givens) in (shape(&["2x3", "3x2", "1x5", "3x3"]).prop_flat_map(solution), 0.0..0.7).prop_flat_map(|(full, share)| (Just(full.clone()), some_of(full, share))),
        seed: u64,
    ) {
        let original = Puzzle::new(givens);
        let change = shuffle(&original, Seed::new(seed)).unwrap();
        let twin = change.apply(&original);
        prop_assert_eq!(verify(&twin, &change.apply_to_grid(&full).unwrap()), Ok(()));
        prop_assert_eq!(canonical(&twin), canonical(&original));
        prop_assert!(canonical(&twin).as_bytes() <= twin.givens().as_bytes());
    }
}

#[test]
fn a_variant_keeps_its_solutions_or_is_refused() {
    for rules in [
        "diagonals",
        "rising-diagonal",
        "anti-knight",
        "cage r1c1 r2c3 r4c4",
        "candidates 1 2 r4c4",
    ] {
        let original = puzzle(&format!("1...............\n{rules}"));
        assert!(matches!(canonicalize(&original), Err(TransformError::NotClassic(_))));
        for change in (0..16).map(|seed| shuffle(&original, Seed::new(seed)).unwrap()) {
            let (twin, all) = (change.apply(&original), solutions(&original));
            assert!(
                all.iter().all(|grid| verify(&twin, &change.apply_to_grid(grid).unwrap()).is_ok()),
                "{rules}"
            );
            assert_eq!(solutions(&twin).len(), all.len());
        }
    }
    assert!(matches!(
        shuffle(&puzzle("size 4\nodd r1c1"), Seed::new(1)),
        Err(TransformError::DependsOnValues(_))
    ));
}
