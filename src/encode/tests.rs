//! The encoders on models that no square grid makes, and on what only large grids reach.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Amo, EncodeOptions, Encoding, Formula, SimplifyLevel};
use crate::cnf::Lit;
use crate::model::{Groups, Model, Var, lower};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Line, Puzzle, Rule, Shape, verify};
use crate::sat::SatSolver;
use crate::stop::Deadline;
use crate::testing::solutions;
use crate::testing::strategies::{area, cage_in, cases, shape, solution, some_of, with_rules};

fn every_encoding() -> impl Iterator<Item = EncodeOptions> {
    let encodings = [Encoding::Minimal, Encoding::Efficient, Encoding::Extended, Encoding::Triad];
    let both = |encoding| {
        let plain = EncodeOptions { encoding, ..EncodeOptions::default() };
        let simplified =
            |(amo, simplify_level)| EncodeOptions { amo, simplify: Some(simplify_level), ..plain };
        let levels = [
            (Amo::Pairwise, SimplifyLevel::Full),
            (Amo::Ladder, SimplifyLevel::Full),
            (Amo::Pairwise, SimplifyLevel::Givens),
            (Amo::Ladder, SimplifyLevel::Units),
            (Amo::Pairwise, SimplifyLevel::FailedLiterals),
        ];
        levels.map(simplified).into_iter().chain([plain])
    };
    encodings.into_iter().flat_map(both)
}

/// Every solution, by varisat.
fn by_sat(model: Model, options: EncodeOptions) -> HashSet<Vec<Digit>> {
    let formula = Formula::new(model, options.into(), Deadline::NEVER).unwrap();
    let (varisat, map, mut all) = (SatSolver::default(), formula.map(), HashSet::new());
    let mut solver = varisat.start(Deadline::NEVER);
    formula.write(&mut *solver);
    while let Some(values) = solver.solve(&[]).unwrap().assignment() {
        let chosen = |var| formula.choices(var).find(|&(_, lit)| values.satisfies(lit)).unwrap();
        let (digits, lits): (Vec<Digit>, Vec<Lit>) = map.vars().map(chosen).unzip();
        let blocked = lits.into_iter().map(|lit| !lit).filter(|&lit| lit != Lit::FALSE);
        solver.add_clause(&blocked.collect::<Vec<_>>());
        all.insert(digits);
    }
    all
}

/// Every way to go on from `chosen`, by trying each digit in turn.
fn by_brute_force(model: &Model, chosen: &mut Vec<Digit>, all: &mut HashSet<Vec<Digit>>) {
    let Some(var) = model.vars().nth(chosen.len()) else {
        all.insert(chosen.clone());
        return;
    };
    let peers = model.groups().of(var).iter().flat_map(|&group| &model.groups().all()[group].vars);
    let taken =
        |peer: &Var| chosen.get(peer.index()).copied().or(model.domains()[peer.index()].single());
    let taken: DigitSet = peers.filter(|&&peer| peer != var).filter_map(taken).collect();
    for digit in model.domains()[var.index()] - taken {
        chosen.push(digit);
        by_brute_force(model, chosen, all);
        chosen.pop();
    }
}

/// Grids of `rows` by `columns` at these corners, with boxes of `height` by `width`. The givens
/// are those cells of a pattern that `is_given` picks.
fn laid_out(
    corners: &[(usize, usize)],
    (rows, columns): (usize, usize),
    (height, width): (usize, usize),
    is_given: fn(usize, usize) -> bool,
) -> Model {
    let digits = height * width;
    let block = |(top, left): (usize, usize), (rows, columns): (usize, usize)| {
        (0..rows * columns).map(move |k| (top + k / columns, left + k % columns))
    };
    let cells: BTreeSet<_> =
        corners.iter().flat_map(|&corner| block(corner, (rows, columns))).collect();
    let vars: BTreeMap<_, _> = cells.iter().copied().zip(Var::all(cells.len())).collect();
    let (mut groups, mut known) = (Groups::new(cells.len(), digits), BTreeMap::new());
    for &(top, left) in corners {
        let [lines, stacks, boxes] = [(1, columns), (rows, 1), (height, width)].map(|size| {
            let starts = block((0, 0), (rows / size.0, columns / size.1));
            let house = |(down, right)| {
                let house: Vec<Var> = block((top + down * size.0, left + right * size.1), size)
                    .map(|at| vars[&at])
                    .collect();
                *known.entry(house.clone()).or_insert_with(|| groups.add(house, Vec::new()))
            };
            starts.map(house).collect::<Vec<_>>()
        });
        for (base, cover) in [(&lines, &stacks), (&lines, &boxes), (&stacks, &boxes)] {
            if groups.is_full(base[0]) && groups.is_full(cover[0]) {
                groups.cross(base.clone(), cover.clone());
            }
        }
    }
    let domain = |&(row, column): &(usize, usize)| {
        let digit =
            Digit::from_index((width * (row % height) + row / height % width + column) % digits);
        if is_given(row, column) { DigitSet::only(digit) } else { DigitSet::up_to(digits) }
    };
    Model::new(cells.iter().map(domain).collect(), groups)
}

fn assert_every_encoding_has_its_solutions(model: impl Fn() -> Model) {
    let mut expected = HashSet::new();
    by_brute_force(&model(), &mut Vec::new(), &mut expected);
    assert!((2..500).contains(&expected.len()), "{}", expected.len());
    for options in every_encoding() {
        assert!(by_sat(model(), options) == expected, "{options:?}");
    }
}

#[test]
fn a_samurai_is_a_model() {
    const CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
    let samurai = || {
        laid_out(&CORNERS, (9, 9), (3, 3), |row, column| {
            !matches!(row, 0 | 1 | 7 | 10) || column % 3 == 1
        })
    };
    assert_eq!((samurai().vars().count(), samurai().groups().all().len()), (369, 131));
    assert_every_encoding_has_its_solutions(samurai);
}

#[test]
fn a_6x8_grid_is_a_model() {
    // Its columns are too short to hold every digit.
    assert_every_encoding_has_its_solutions(|| {
        laid_out(&[(0, 0)], (6, 8), (2, 4), |row, column| row < 4 || column < 2)
    });
}

/// A grid above 9x9 whose first two rows are nearly empty, with cages and renbans there that
/// hold in one of its solutions.
fn large_with_combinations() -> impl Strategy<Value = Puzzle> {
    shape(&["2x5", "3x4", "4x4"]).prop_flat_map(solution).prop_flat_map(|grid| {
        let shape = grid.shape();
        // Nine cells of 16 digits have too many combinations, and become a running total.
        let cages = vec(area(shape, 2..=9), 0..3);
        let renbans = vec((0..shape.side(), 0..shape.side() - 4, 2..=5usize), 0..3);
        (some_of(grid.clone(), 0.1), cages, renbans).prop_map(move |(some, cages, renbans)| {
            let is_open = |cell: Cell| cell.row() < 2 && some.get(cell).is_none();
            let givens = Grid::from_fn(shape, |cell| grid.get(cell).filter(|_| !is_open(cell)));
            let in_top_rows = |cells: Vec<Cell>| {
                let mut seen = HashSet::new();
                let moved =
                    cells.into_iter().filter_map(|cell| shape.cell(cell.row() % 3, cell.column()));
                moved.filter(|&cell| seen.insert(grid.get(cell))).collect()
            };
            let cages = cages.into_iter().map(|cells| cage_in(&grid, in_top_rows(cells)));
            let renban = |(row, lowest, length): (usize, usize, usize)| {
                let in_run = |&(cell, digit): &(Cell, Digit)| {
                    cell.row() == row % 2 && (lowest..lowest + length).contains(&digit.index())
                };
                Rule::Line(
                    Line::Renban,
                    grid.filled().filter(in_run).map(|(cell, _)| cell).collect(),
                )
            };
            with_rules(Puzzle::new(givens), cages.chain(renbans.into_iter().map(renban)))
        })
    })
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn cages_and_renbans_above_9x9_have_the_right_models(puzzle in large_with_combinations(), simplify: bool) {
        let all = solutions(&Puzzle::new(puzzle.givens().clone()));
        let kept = all.iter().filter(|grid| verify(&puzzle, grid).is_ok());
        let expected: HashSet<Vec<Digit>> = kept.map(|grid| grid.digits().flatten().collect()).collect();
        let options = EncodeOptions { simplify: simplify.then_some(SimplifyLevel::Full), ..EncodeOptions::default() };
        prop_assert_eq!(by_sat(lower(&puzzle, Deadline::NEVER).unwrap(), options), expected);
    }
}

#[test]
fn a_deadline_stops_loading() {
    let model = lower(&Puzzle::new(Grid::empty(Shape::CLASSIC)), Deadline::NEVER).unwrap();
    let formula = Formula::new(model, EncodeOptions::default().into(), Deadline::NEVER).unwrap();
    let loaded = |deadline| formula.write(&mut *SatSolver::default().start(deadline)).clauses;
    assert_eq!(loaded(Deadline::NEVER), 11_988);
    assert_eq!(loaded(&Deadline::new(Some(Duration::ZERO), None)), 0);
}
