//! Work that cannot fit is refused with its limit, and a time limit is charged fairly.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{large_grid, pipe, text};

fn empty_variant(side: usize, rules: &Value) -> String {
    let mut puzzle = json!({ "size": side, "grid": vec![vec![json!({}); side]; side] });
    puzzle.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
    puzzle.to_string()
}

#[test]
fn rules_that_cannot_fit_are_refused_with_their_limit() {
    let clues: Vec<_> =
        (1..=20).map(|c| json!({ "cell": format!("R0C{c}"), "value": 675 })).collect();
    let sandwiches = empty_variant(225, &json!({ "sandwichsum": clues }));
    pipe(&["solve", "--engine", "backtrack"], sandwiches).exits(3).says("more than 10000000 cells");
    pipe(&["solve"], large_grid(15, 0)).exits(2).says("the limit for varisat");
    let refusal =
        pipe(&["encode", "--rule", "non-consecutive", "--amo", "product"], large_grid(15, 0));
    assert!(!refusal.exits(2).says("the limit is 1000000000").err.contains("--amo"));
}

#[test]
fn too_many_rules_are_refused() {
    let rules = "greater r1c1 r1c2\n".repeat(100_001);
    pipe(&["solve"], format!("size 9\n{rules}")).exits(2).says("limit of 100000 rules");
}

#[test]
fn a_line_longer_than_the_digits_has_no_solution() {
    let cells: Vec<_> = (0..10_000).map(|k| format!("R{}C{}", k / 100 + 1, k % 100 + 1)).collect();
    for kind in ["nabner", "renban"] {
        let puzzle = empty_variant(100, &json!({ kind: [{ "lines": [cells] }] }));
        assert_eq!(
            pipe(&["solve", "-f", "json"], puzzle).exits(1).record()["cross_check"],
            "agreed"
        );
    }
}

#[test]
fn waiting_to_print_is_not_charged() {
    let input = format!("{}\n{}\n", ".".repeat(81), ".".repeat(16));
    let args = ["count", "--list", "--limit", "0", "--timeout", "2", "-j", "2", "-f", "json"];
    let done = pipe(&args, input).exits(3);
    let last: Value = serde_json::from_str(done.lines().last().unwrap()).unwrap();
    assert_eq!((&last["count"], &last["complete"]), (&json!(288), &json!(true)));
}

#[test]
fn the_backtracker_stops_while_it_builds_its_checks() {
    let puzzle = empty_variant(100, &json!({ "nonconsecutive": true })).parse().unwrap();
    let mut options = sudoku_sat::SolveOptions::default();
    (options.engine, options.timeout) = (sudoku_sat::Engine::Backtrack, Some(Duration::ZERO));
    let answer = sudoku_sat::solve(&puzzle, &options).unwrap();
    assert_eq!(answer.verdict, sudoku_sat::Verdict::Unknown(sudoku_sat::GaveUp::TimedOut, None));
}

#[cfg(unix)]
#[test]
fn varisat_checks_a_refutation_that_the_backtracker_cannot() {
    let directory = tempfile::tempdir().unwrap();
    let (puzzle, cnf) = (large_grid(5, 45), directory.path().join("p.cnf"));
    let liar = "sh -c 'echo s UNSATISFIABLE' {}";
    pipe(&["solve", "--first", "--solver", liar], &puzzle).exits(4).says("at least one solution");
    pipe(&["encode", "--simplify", "-o", text(&cnf)], &puzzle).exits(0);
    pipe(&["decode", text(&cnf)], "s UNSATISFIABLE").exits(4).says("varisat found");
}

#[test]
fn a_rule_with_countless_states_meets_the_time_limit_or_the_size_limit() {
    let cells: Vec<_> = (1..=12).map(|k| format!("r{k}c{k}")).collect();
    let puzzle = format!("size 25\nrellik 150 {}\n", cells.join(" "));
    pipe(&["encode"], &puzzle).exits(2).says("more than 5000000 steps");
    for engine in ["sat", "backtrack"] {
        pipe(&["solve", "--timeout", "0.001", "--engine", engine], &puzzle).exits(3);
    }
}

#[test]
fn an_estimate_beyond_any_float_fits_in_a_table() {
    let done = pipe(&["count", "--estimate", "-f", "table"], ".".repeat(784));
    assert!(matches!(done.code, 0 | 3) && done.lines().len() == 2, "{done:?}");
}
