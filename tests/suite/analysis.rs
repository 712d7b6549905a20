//! `explain`, `candidates`, `minimize` and `generate`. The backtracker checks each claim, except
//! for the last two commands, where it made the claim and varisat checks it.

use std::collections::{BTreeSet, HashSet};

use rand::RngExt;
use serde_json::{Value, json};
use sudoku_sat::{Digit, Engine, Grid, Puzzle, count};

use crate::properties::{alone, random_givens};
use crate::support::{
    INKALA, INKALA_SOLUTION, SEVEN, TYPO, large_grid, packed, pipe, read, rng, run,
};

type Triple = [usize; 3];

fn triples(list: &Value) -> Vec<Triple> {
    serde_json::from_value(list.clone()).unwrap()
}

fn givens(grid: &Grid) -> Vec<Triple> {
    grid.filled().map(|(cell, digit)| [cell.row() + 1, cell.column() + 1, digit.value()]).collect()
}

/// The grid with these cells set, or blanked where the digit is 0.
fn changed(grid: &Grid, changes: impl IntoIterator<Item = Triple>) -> Grid {
    let mut grid = grid.clone();
    for [row, column, digit] in changes {
        grid.set(grid.shape().cell(row - 1, column - 1).unwrap(), Digit::new(digit));
    }
    grid
}

fn without(grid: &Grid, dropped: &[Triple]) -> Grid {
    changed(grid, dropped.iter().map(|&[row, column, _]| [row, column, 0]))
}

/// 0, 1, or 2 for more.
fn solutions_by(engine: Engine, grid: &Grid) -> u64 {
    count(&Puzzle::new(grid.clone()), &alone(engine), Some(2), |_| ()).unwrap().count
}

fn solutions(grid: &Grid) -> u64 {
    solutions_by(Engine::Backtrack, grid)
}

/// Puzzles of all three verdicts, and what a command says of each.
fn answers(command: &str, seed: u64) -> impl Iterator<Item = (Grid, Value)> {
    let mut rng = rng(seed);
    let kinds =
        [("2x2", 40), ("2x3", 45), ("3x2", 55), ("3x3", 45), ("3x3", 60), ("4x4", 80)].repeat(15);
    let mut grids: Vec<Grid> = kinds
        .iter()
        .map(|(boxes, percent)| random_givens(boxes.parse().unwrap(), *percent, &mut rng))
        .collect();
    // Typos that clash with no other given.
    let inkala = INKALA.parse::<Puzzle>().unwrap().givens().clone();
    let typos = std::iter::repeat_with(|| {
        changed(&inkala, [[0; 3]; 2].map(|digits| digits.map(|_: usize| rng.random_range(1..=9))))
    });
    grids.extend(typos.take(25));
    let input: String =
        grids.iter().map(|grid| format!("{grid} # sudoku-sat: box={}\n", grid.shape())).collect();
    let records = pipe(&[command, "--format", "json"], input).exits(1).records();
    assert_eq!(records.len(), grids.len());
    grids.into_iter().zip(records)
}

fn check_unsolvable(grid: &Grid, record: &Value) {
    let conflict = triples(&record["conflict"]);
    let core = changed(&Grid::empty(grid.shape()), conflict.clone());
    assert!(conflict.iter().all(|given| givens(grid).contains(given)));
    assert_eq!(solutions(&core), 0);
    assert!(conflict.iter().all(|&given| solutions(&without(&core, &[given])) > 0));

    let all_changes = givens(grid).into_iter().flat_map(|[row, column, _]| {
        (1..=grid.shape().side()).map(move |digit| [row, column, digit])
    });
    let repairs: Vec<Triple> =
        all_changes.filter(|&change| solutions(&changed(grid, [change])) == 1).collect();
    assert_eq!(triples(&record["repairs"]), repairs);
    if repairs.is_empty() {
        let removal = triples(&record["removals"]);
        assert!(solutions(&without(grid, &removal)) > 0);
        let one_is_enough =
            givens(grid).iter().any(|&given| solutions(&without(grid, &[given])) > 0);
        assert!(removal.len() <= 2 && (removal.len() == 1) == one_is_enough);
    }
}

#[test]
fn every_claim_of_explain_holds() {
    let mut statuses = HashSet::new();
    for (grid, record) in answers("explain", 1) {
        println!("{grid:?} {record}");
        assert_eq!(
            record["status"],
            ["unsolvable", "unique", "multiple"][solutions(&grid) as usize]
        );
        statuses.insert(record["status"].to_string());
        match solutions(&grid) {
            0 => check_unsolvable(&grid, &record),
            1 => {
                let redundant = givens(&grid)
                    .into_iter()
                    .filter(|&given| solutions(&without(&grid, &[given])) == 1);
                assert_eq!(triples(&record["redundant"]), redundant.collect::<Vec<_>>());
            }
            _ => {
                let additions = triples(&record["additions"]);
                let mended = changed(&grid, additions.clone());
                assert_eq!(solutions(&mended), 1);
                assert!(additions.iter().all(|&given| solutions(&without(&mended, &[given])) == 2));
                let unfixed =
                    grid.shape().cells().zip(union(&grid)).filter(|(_, digits)| digits.len() > 1);
                assert_eq!(
                    record["unfixed"],
                    unfixed
                        .map(|(cell, _)| json!([cell.row() + 1, cell.column() + 1]))
                        .collect::<Value>()
                );
            }
        }
    }
    assert_eq!(statuses.len(), 3);
}

/// For each cell, its digits in all the solutions.
fn union(grid: &Grid) -> Vec<BTreeSet<usize>> {
    let mut union = vec![BTreeSet::new(); grid.shape().side().pow(2)];
    let note = |solution: &Grid| {
        solution
            .filled()
            .zip(&mut union)
            .for_each(|((_, digit), seen)| _ = seen.insert(digit.value()))
    };
    count(&Puzzle::new(grid.clone()), &alone(Engine::Backtrack), None, note).unwrap();
    union
}

#[test]
fn candidates_are_the_union_of_all_solutions() {
    for (grid, record) in answers("candidates", 2) {
        let found: Vec<Vec<BTreeSet<usize>>> =
            serde_json::from_value(record["candidates"].clone()).unwrap();
        assert_eq!(found.concat(), union(&grid), "{grid:?}");
    }
}

#[test]
fn candidates_read_back_and_do_not_list_every_solution() {
    for format in ["grid", "line", "csv", "json"] {
        pipe(&["count"], run(&["candidates", SEVEN, "-f", format]).exits(0).out).prints(&["7"]);
    }
    let printed = run(&["candidates", &".".repeat(81)]).exits(0).out;
    assert_eq!(printed.matches("123456789").count(), 81);
}

#[test]
fn a_typo_is_marked_and_mended_in_words() {
    let text = run(&["explain", TYPO]).exits(1).out;
    assert!(text.contains("|[1] . ") && text.contains("r1c1: 1 → 8"), "{text}");
    run(&["solve", TYPO]).says("sudoku-sat explain");
    run(&["solve", SEVEN]).says("sudoku-sat explain");
    assert!(!run(&["solve", SEVEN, TYPO]).err.contains("explain"));
}

#[test]
fn a_pigeonhole_gets_its_reason_in_words() {
    // Three cells of the top row that can each take only 1 or 2.
    let record = run(&["explain", "puzzles/pigeonhole.txt", "-f", "json"]).exits(1).record();
    let reason = "3 cells of row 1 share too few digits: r1c1, r1c4 and r1c7 must all differ, but can take only the 2 digits 1 and 2";
    assert_eq!(record["reasons"], json!([reason]));
}

#[test]
fn candidates_at_fault_are_named() {
    let record = pipe(&["explain", "-f", "json"], "1 . . .\n1/2 2 . .\n. . . .\n. . . 3\n")
        .exits(1)
        .record();
    assert_eq!(record["conflict"], json!([[1, 1, 1], [2, 2, 2]]));
    assert_eq!(record["conflict_rules"], json!(["the candidates of r2c1 (1 and 2)"]));
    assert_eq!(record["culprits"], record["conflict_rules"]);
}

fn assert_minimal(grid: &Grid, partner: impl Fn(Triple) -> Triple) {
    assert_eq!(solutions_by(Engine::Sat, grid), 1, "{grid:?}");
    for given in givens(grid) {
        assert_ne!(without(grid, &[partner(given)]), *grid, "{grid:?} is not symmetric");
        assert_eq!(
            solutions_by(Engine::Sat, &without(grid, &[given, partner(given)])),
            2,
            "{grid:?}"
        );
    }
}

fn generated(args: &[&str]) -> Vec<Grid> {
    let out = run(&[&["generate", "--seed", "3"], args].concat()).exits(0).out;
    read(out).into_iter().map(|entry| entry.unwrap().puzzle.givens().clone()).collect()
}

#[test]
fn generated_puzzles_are_unique_and_minimal() {
    for (boxes, count) in [("2x2", "9"), ("3x2", "9"), ("3x3", "5"), ("2x5", "1")] {
        let grids = generated(&["--box", boxes, "--count", count]);
        assert_eq!(
            (grids.len().to_string(), grids[0].shape().to_string()),
            (count.to_owned(), boxes.to_owned())
        );
        grids.iter().for_each(|grid| assert_minimal(grid, |given| given));
    }
    for grid in generated(&["--symmetry", "rotate180", "--count", "5"]) {
        assert_minimal(&grid, |[row, column, digit]| [10 - row, 10 - column, digit]);
    }
}

#[test]
fn the_seed_alone_decides_the_puzzles() {
    let first = run(&["generate", "--count", "40", "-j", "4"]).exits(0).says("seed: ");
    let seed = first.err.lines().next().unwrap().trim_start_matches("seed: ");
    assert_eq!(run(&["generate", "--count", "40", "-j", "1", "--seed", seed]).out, first.out);
    assert_eq!(first.lines().into_iter().collect::<HashSet<_>>().len(), 40);
}

#[test]
fn generating_reaches_every_4x4_grid() {
    // Shuffles of one pattern reach only 96 or 192 of them.
    let puzzles = run(&["generate", "--size", "4", "--count", "4000", "--seed", "1"]).out;
    let solved = pipe(&["solve", "--box", "2x2"], puzzles).exits(0);
    assert_eq!(solved.lines().into_iter().collect::<HashSet<_>>().len(), 288);
}

#[test]
fn minimize_keeps_the_solution_and_refuses_what_has_not_one() {
    let givens = packed(
        &run(&["minimize", INKALA_SOLUTION, "--seed", "1", "-f", "json"]).exits(0).record()["givens"],
    );
    run(&["verify", &givens, INKALA_SOLUTION]).exits(0);
    assert_minimal(givens.parse::<Puzzle>().unwrap().givens(), |given| given);
    run(&["minimize", SEVEN, TYPO]).exits(1).prints(&["multiple", "unsolvable"]);
}

#[test]
fn work_that_is_cut_short_says_so() {
    // The first solve is at once, and each of the 10,000 givens then takes one more.
    let full = large_grid(10, 100);
    for command in ["minimize", "explain"] {
        let done = pipe(&[command, "--timeout", "2", "-f", "json"], &full).exits(3);
        assert_eq!(done.record()["complete"], false);
        done.says("time limit");
    }
    pipe(&["candidates", "--timeout", "0.2"], large_grid(7, 45)).exits(3).prints(&["unknown"]);
}
