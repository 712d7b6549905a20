//! The verdict against a comparison of all models and all solutions.

use proptest::prelude::*;

use super::*;
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::export::{Cnf, Presentation, encode, write_dimacs};
use crate::puzzle::{Grid, Puzzle, Shape, verify};
use crate::stop::Deadline;
use crate::testing::strategies::{cases, variant};
use crate::testing::{puzzle, solutions};

fn judge(written: &Puzzle, options: EncodeOptions, meant: &Puzzle) -> CnfReport {
    let mut cnf = Vec::new();
    encode(written, &options, &mut cnf).unwrap();
    check_cnf(&cnf[..], meant, Numbering::Textbook, &AnalysisOptions::default()).unwrap()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_formula_of_one_puzzle_is_judged_against_another(
        whole in variant(Shape::with_side(4).unwrap(), 0.0, 3),
        dropped in [0..4usize, 0..4usize],
        amo in prop::sample::select(vec![Amo::Pairwise, Amo::Ladder]),
    ) {
        let [written, meant] = dropped.map(|dropped| whole.stripped(whole.givens().clone(), |rule| rule != dropped));
        let has_more = |a: &Puzzle, b: &Puzzle| solutions(a).iter().any(|grid| verify(b, grid).is_err());
        let report = judge(&written, EncodeOptions { amo, ..EncodeOptions::default() }, &meant);
        prop_assert!(report.complete);
        prop_assert_eq!(report.allows.is_some(), has_more(&written, &meant));
        prop_assert_eq!(report.forbids.is_some(), has_more(&meant, &written));
    }

    #[test]
    fn a_negated_check_has_the_grids_that_fail_it(meant in variant(Shape::with_side(4).unwrap(), 0.0, 2)) {
        let (blank, options) = (puzzle("size 4"), AnalysisOptions::default());
        let (mut cnf, context) = (Vec::new(), Context::start(&options));
        encode(&blank, &EncodeOptions::default(), &mut cnf).unwrap();
        let meant = meant.stripped(Grid::empty(meant.shape()), |_| true);
        let file = ForeignCnf::read(open(&cnf[..]).unwrap(), &context.deadline).unwrap();
        let meaning = file.meaning(None, (&meant).into(), Some(Numbering::Textbook)).unwrap();
        let formula = Formula::new(file.clauses, &meaning, &context);
        let (solver, definitions) = (&mut *formula.load(&context.deadline), crate::puzzle::Definitions::new(&meant));
        let checks = |(index, rule)| match meant.is_expanded(index) {
            true => vec![meant.check_as_written(index)],
            false => definitions.checks(rule).take(3).collect(),
        };
        for check in meant.rules().iter().enumerate().flat_map(checks) {
            // A full rank compares too many cells at once.
            let Some(passes) = negation::true_if_passed(&check, &formula, solver) else { continue };
            for grid in solutions(&blank).iter().step_by(17) {
                let assumed: Vec<_> = grid.filled().map(|(cell, digit)| formula.lit(cell, digit)).chain([!passes]).collect();
                let can_fail = solver.solve(&assumed).unwrap().assignment().is_some();
                let is_broken = check.is_broken(&|cell| Some(meant.shape().number(grid.get(cell)?)));
                // A test of a set also fails here if digits repeat, which another check forbids.
                prop_assert!(can_fail == is_broken || can_fail && verify(&meant, grid).is_err());
            }
        }
    }
}

#[test]
fn every_encoding_of_the_empty_grid_is_correct_without_sampling() {
    let blank = puzzle("size 6");
    for encoding in [Encoding::Minimal, Encoding::Efficient, Encoding::Extended, Encoding::Triad] {
        for amo in
            [Amo::Pairwise, Amo::Ladder, Amo::Commander, Amo::Bimander, Amo::Bitwise, Amo::Product]
        {
            let report = judge(&blank, EncodeOptions { encoding, amo, simplify: None }, &blank);
            assert_eq!(
                (report.status, report.complete),
                (CnfStatus::Correct, true),
                "{encoding:?} {amo:?}"
            );
        }
    }
}

#[test]
fn a_wrong_total_is_found_among_many_solutions() {
    let [right, wrong] =
        [20, 21].map(|total| puzzle(&format!("size 9\nsum {total} r1c1 r2c4 r3c7 r5c5")));
    assert_eq!(judge(&right, EncodeOptions::default(), &right).status, CnfStatus::Correct);
    assert_eq!(judge(&wrong, EncodeOptions::default(), &right).status, CnfStatus::Both);
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_numbering_of_a_variant_is_found_and_never_refuted(
        puzzle in prop_oneof![variant(Shape::with_side(4).unwrap(), 0.2, 4), variant(Shape::with_side(6).unwrap(), 0.2, 4)],
        encoding in prop::sample::select(vec![Encoding::Minimal, Encoding::Extended, Encoding::Triad]),
        amo in prop::sample::select(vec![Amo::Pairwise, Amo::Ladder, Amo::Commander, Amo::Product]),
        numbering in prop::sample::select(vec!["textbook", "rcd", "100d+10r+c"]),
    ) {
        let (numbering, mut cnf) = (numbering.parse().unwrap(), Vec::new());
        let formula = Cnf::new(&puzzle, &EncodeOptions { encoding, amo, simplify: None }).unwrap();
        write_dimacs(formula.numbered(numbering), Presentation::default(), &mut cnf).unwrap();
        let file = ForeignCnf::read(open(&cnf[..]).unwrap(), Deadline::NEVER).unwrap();
        for stated in [Some(numbering), None] {
            let found = file.meaning(None, (&puzzle).into(), stated).map(|meaning| meaning.numbering);
            prop_assert_eq!(found, Ok(Some(numbering)));
        }
    }
}
