//! Random programs, on which both engines must find just the solutions that evaluating finds.

use std::collections::HashSet;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::puzzle::{Digit, Grid, Puzzle, verify};
use crate::testing::{puzzle, rng, solutions};
use crate::{CrossCheck, EncodeOptions, SolveOptions, count};

/// Each capital letter stands for one of its forms, and the first few of those are the simplest.
#[rustfmt::skip]
const GRAMMAR: [(char, usize, &[&str]); 5] = [
    ('C', 6, &["r1c1", "r1c2", "r1c3", "r2c1", "r2c2", "r2c3", "cell(N, N)", "G[N]", "(C if B else C)"]),
    ('G', 4, &["grid", "rows[1]", "[r1c1, r2c2, r1c3]", "neighbours(r1c2)", "row(C)", "ray(C, 0, 1)", "reverse(G)",
        "[c for c in G if c > N]", "[C, C]"]),
    ('N', 6, &["C", "C", "1", "2", "U", "value(C)", "(N + N)", "(N - N)", "(N * N)", "(N // N)", "(N % N)", "abs(N)", "(B)",
        "(N if B else N)", "sum(G)", "product(G)", "min(G)", "max(G)", "len(G)", "distinct(G)", "count(c > N for c in G)",
        "run(c < N for c in G)", "sum(value(c) for c in G if B)", "(1..N)[N]", "row_number(C)", "(-N)", "(60 * N)"]),
    ('B', 4, &["N = N", "N != N", "N < N", "N >= N", "N <= N < N", "(B and B)", "(B or B)", "(not B)", "N in G", "N not in [1, 3]",
        "C is C", "C is in G", "distinct(G)", "all(c != N for c in G)", "any(a + b = N for a, b in adjacent(G))"]),
    ('S', 2, &["require B", "require B", "if B: S", "if B: { S } else: S", "for c in G: require c != N", "either { S } or { S }",
        "{ let n = N; require n + n != N }", "{ unknown own in 1..2; require own = N }", "cage (N) r1c1 r2c2", "sum (N) r1c1 -r1c2 2*r2c3",
        "thermo (C) r2c2", "renban r1c1 r2c2 (N % 3 + 1)", "white (C) (C)", "whisper (N) r1c2 r2c3", "arrow r2c1 r1c2 (N)", "product-cage (N) G",
        "index-line G", "between r1c1 r2c2 r1c3", "contains (N) r1c1 r2c2", "connected c: c != N", "region-sum rows[1]", "zipper r1c1 r2c2 r1c3",
        "sandwich (N) r1c0", "non-consecutive", "extra-region r1c1 r2c2 (N % 3 + 1)"]),
];

/// What comes before the rules, and the numbers that it gives them to speak of.
#[rustfmt::skip]
const HEADS: [(&str, &[&str]); 10] = [
    ("", &["0", "3"]),
    ("digits 0-3", &["0"]),
    ("unknown k in -1..2", &["k"]),
    ("no-columns\nhidden unknown k in [1, 3]", &["k"]),
    ("layer hot in 0..1\nrequire sum(hot[c] for c in grid) < 2\nvalue c: c * (1 + hot[c])", &["hot[C]"]),
    ("areas piece of 2..4", &["piece(C, C)", "len(piece(C))"]),
    ("hidden areas piece", &["piece(C, C)", "sum(piece(C))"]),
    ("regions unknown", &["region(C, C)", "boxes[2][N]", "sum(box(C))"]),
    ("loop track", &["track[C]", "track(C, C)"]),
    ("path walk from r1c1 to r1c3", &["walk(C, C)", "position(walk, C)"]),
];

fn spelled(form: &str, depth: usize, unknowns: &[&str], rng: &mut ChaCha8Rng) -> String {
    let of_symbol = |symbol: char| {
        let forms = match GRAMMAR.iter().find(|row| row.0 == symbol) {
            Some(&(_, simple, forms)) => {
                &forms[..if depth == 0 || rng.random_ratio(1, 3) { simple } else { forms.len() }]
            }
            None if symbol == 'U' => unknowns,
            None => return symbol.to_string(),
        };
        spelled(forms.choose(rng).unwrap(), depth.saturating_sub(1), unknowns, rng)
    };
    form.chars().map(of_symbol).collect()
}

/// Tries each grid that keeps the houses with each value of each unknown.
fn by_evaluating(puzzle: &Puzzle, grids: &[Grid]) -> HashSet<Grid> {
    let (shape, declared) = (puzzle.shape(), puzzle.declared_variables());
    let cells = declared.concat();
    let mut found = HashSet::new();
    for values in
        cells.iter().map(|&cell| Vec::from_iter(puzzle.digits_of(cell))).multi_cartesian_product()
    {
        let digit = |grid: &Grid, index| -> Option<Digit> {
            let cell = shape.cell_at(index);
            cells
                .iter()
                .position(|&own| own == cell)
                .map_or_else(|| grid.get(cell), |k| Some(values[k]))
        };
        let all =
            grids.iter().map(|grid| Grid::solution(shape, declared, |index| digit(grid, index)));
        found.extend(all.filter(|grid| verify(puzzle, grid).is_ok()));
    }
    found
}

/// Returns how many solutions there are.
fn compare(text: &str, whole: &Puzzle, grids: &[Grid]) -> usize {
    let wanted = by_evaluating(whole, grids);
    let mut found = vec![solutions(whole)];
    for encoding in [None, Some(EncodeOptions::default())] {
        let (options, mut grids) = (
            SolveOptions { encoding, cross_check: CrossCheck::Never, ..SolveOptions::default() },
            Vec::new(),
        );
        count(whole, &options, None, |grid| grids.push(grid.clone()))
            .unwrap_or_else(|error| panic!("{error} in\n{text}"));
        found.push(grids);
    }
    for (engine, grids) in found.into_iter().enumerate() {
        assert_eq!(grids.len(), wanted.len(), "engine {engine} on\n{text}");
        assert!(grids.iter().all(|grid| wanted.contains(grid)), "engine {engine} on\n{text}");
    }
    wanted.len()
}

#[test]
fn the_engines_and_the_evaluator_agree_on_random_programs() {
    let rounds =
        std::env::var("SUDOKU_SAT_FUZZ_ROUNDS").map_or(40, |rounds| rounds.parse().unwrap());
    let mut solvable = 0;
    for (head, unknowns) in HEADS {
        let frame = head
            .lines()
            .filter(|line| line.starts_with("no-") || line.starts_with("digits"))
            .join("\n");
        let grids = solutions(&puzzle(&format!("size 2x3\n{frame}")));
        for seed in 0..rounds {
            let text =
                format!("size 2x3\n{head}\n{}", spelled("S\nS", 3, unknowns, &mut rng(seed)));
            // A few are mistakes, such as a named rule on cells that depend on the solution.
            if let Ok(whole) = text.parse() {
                solvable += usize::from(compare(&text, &whole, &grids) > 0);
            }
        }
    }
    assert!(solvable as u64 > 2 * rounds, "{solvable}");
}

#[test]
fn areas_loops_and_paths_are_as_many_as_are_known() {
    // OEIS A145835, A140517 and A007764, and the 10 ways to cut a 3x3 into trominoes.
    let grid = "size 3x3\n123\n231\n312\n";
    for (statement, known) in [
        ("areas a", 1434),
        ("loop a", 13),
        ("path a from r1c1 to r3c3", 12),
        ("areas a of 3..3", 10),
    ] {
        let whole = puzzle(&format!("{grid}{statement}"));
        assert_eq!(compare(statement, &whole, &[whole.givens().clone()]), known);
    }
    // Of the 4 triangles and the 3 ways round a 2x2, two cross themselves.
    let whole = puzzle("size 2x2\n12\n21\nloop a diagonal");
    assert_eq!(compare("diagonal", &whole, &[whole.givens().clone()]), 5);
    // Areas that may be this large are held together by a forest.
    let large = puzzle("size 2x9\n123456789\n912345678\nareas a of 9..17");
    assert_eq!(
        count(
            &large,
            &SolveOptions { cross_check: CrossCheck::Always, ..SolveOptions::default() },
            None,
            |_| ()
        )
        .unwrap()
        .count,
        solutions(&large).len() as u64
    );
}

#[test]
fn under_a_value_that_changes_nothing_each_named_rule_means_the_same() {
    use proptest::prelude::*;

    use crate::testing::strategies::{cases, shape, variant};
    proptest!(cases(300), |(plain in shape(&["2x2"]).prop_flat_map(|shape| variant(shape, 0.1, 2)))| {
        let mut valued = plain.clone();
        // A few rules have no form for values.
        if valued.add_rule(crate::Rule::Statement("value c: c".parse().unwrap())).is_ok() {
            let [before, after] = [&plain, &valued].map(|own| HashSet::<Grid>::from_iter(solutions(own)));
            prop_assert!(after.iter().all(|grid| verify(&valued, grid).is_ok()));
            prop_assert_eq!(before, after);
        }
    });
}
