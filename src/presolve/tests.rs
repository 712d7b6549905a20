//! Both presolvers keep every solution, and each primitive prunes.

use proptest::prelude::*;

use super::{presolve, presolve_and_probe};
use crate::model::{Var, lower};
use crate::puzzle::{Cell, DigitSet, Grid, Line, Puzzle, Rule, Shape, verify};
use crate::stop::Deadline;
use crate::testing::solutions;
use crate::testing::strategies::{cases, marked, shape, small_killer, variant, with_rules};

fn assert_keeps_every_solution(puzzle: &Puzzle) {
    let (model, solutions) = (lower(puzzle, Deadline::NEVER).unwrap(), solutions(puzzle));
    for presolver in [presolve, presolve_and_probe] {
        let Some(domains) = presolver(&model, Deadline::NEVER).unwrap() else {
            assert_eq!(solutions, []);
            continue;
        };
        for solution in &solutions {
            let is_kept =
                solution.digits().flatten().zip(&domains).all(|(digit, kept)| kept.contains(digit));
            assert!(is_kept, "{solution} is lost");
        }
        // No solver looks at a grid that presolve has filled.
        let digits = domains.iter().map(|digits| digits.single());
        let settled = Grid::from_digits(puzzle.shape(), digits.clone().take(model.cells));
        assert!(
            digits.into_iter().any(|digit| digit.is_none()) || verify(puzzle, &settled).is_ok(),
            "{settled} is wrong"
        );
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn every_solution_of_a_classic_is_kept(puzzle in marked(Shape::CLASSIC, 0.42)) {
        assert_keeps_every_solution(&puzzle);
    }

    #[test]
    fn every_solution_of_a_variant_is_kept(
        puzzle in shape(&["2x2", "2x2", "1x5", "2x3"]).prop_flat_map(|shape| variant(shape, 0.13 * (shape.side() - 3) as f64, 3))
    ) {
        assert_keeps_every_solution(&puzzle);
    }

    #[test]
    fn every_solution_of_a_killer_is_kept(puzzle in small_killer()) {
        assert_keeps_every_solution(&puzzle);
    }
}

#[test]
fn each_primitive_prunes() {
    let cells: Vec<Cell> = ["r1c1", "r1c2", "r2c4"].map(|name| name.parse().unwrap()).into();
    for (rule, digits) in [
        (Rule::Odd(cells[0]), 0b1_0101_0101),
        (Rule::Line(Line::Thermometer, cells.clone()), 0b111_1111),
        (Rule::Cage { cells: cells.clone(), total: Some(7) }, 0b1011),
        (Rule::Arrow { bulb: vec![cells[0]], shaft: cells[1..].to_vec() }, 0b1_1111_1110),
    ] {
        let puzzle = with_rules(Puzzle::new(Grid::empty(Shape::CLASSIC)), [rule]);
        let domains =
            presolve(&lower(&puzzle, Deadline::NEVER).unwrap(), Deadline::NEVER).unwrap().unwrap();
        assert_eq!(
            domains[Var::of(Shape::CLASSIC, cells[0])],
            DigitSet::from_mask(digits),
            "{puzzle}"
        );
    }
}
