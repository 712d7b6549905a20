//! What backs each verdict, giant grids, a second thread, and counts that are too large to list.

use serde_json::Value;

use crate::support::{INKALA, SEVEN, TYPO, in_project, large_grid, pipe};

fn answer(args: &[&str], input: &str) -> Value {
    pipe(&[args, &["--format", "json"]].concat(), input).record()
}

fn loose_draft() -> String {
    format!("{}\nthermo r2c2 r3c1 r3c2 r3c3\narrow r5c7 r4c7 r4c8 r4c9\n", ".".repeat(81))
}

#[test]
fn each_verdict_names_its_evidence() {
    for (args, puzzle, evidence) in [
        (&["solve"][..], INKALA, "cross-check"),
        (&["solve"], TYPO, "cross-check"),
        (&["solve", "--engine", "backtrack"], INKALA, "cross-check"),
        (&["solve", "--first"], INKALA, "grids"),
        (&["solve", "--cross-check", "never"], SEVEN, "grids"),
        (&["solve", "--cross-check", "never"], INKALA, "none"),
        (&["count"], SEVEN, "cross-check"),
        (&["count", "--limit", "3"], SEVEN, "grids"),
    ] {
        assert_eq!(answer(args, puzzle)["evidence"], evidence, "{args:?} {puzzle}");
    }
}

#[test]
fn local_search_fills_a_giant_twice_and_needs_no_apology() {
    let run = pipe(&["solve", "--format", "json"], large_grid(6, 20));
    let found = run.record();
    let fields = ["status", "decided_by", "evidence"].map(|field| found[field].as_str().unwrap());
    assert_eq!(fields, ["multiple", "local-search", "grids"]);
    assert!(!run.err.contains("cross-check"), "{}", run.err);
}

#[test]
fn a_second_thread_changes_no_answer() {
    let killer = std::fs::read_to_string(in_project("puzzles/killer.txt")).unwrap();
    for puzzle in [killer, loose_draft(), large_grid(5, 70)] {
        for check in ["auto", "never"] {
            let [one, two] = ["1", "2"]
                .map(|jobs| answer(&["solve", "-j", jobs, "--cross-check", check], &puzzle));
            assert_eq!(one, two);
        }
    }
}

#[test]
fn a_count_that_reaches_its_limit_is_the_backtrackers() {
    let counted = answer(&["count", "--limit", "2000"], &loose_draft());
    assert_eq!((&counted["count"], &counted["complete"]), (&2000.into(), &false.into()));
    assert_eq!([&counted["decided_by"], &counted["evidence"]], ["backtracker", "grids"]);
    let listed = pipe(&["count", "--list", "--limit", "500"], loose_draft());
    assert_eq!(listed.lines().iter().collect::<std::collections::HashSet<_>>().len(), 500);
}

#[test]
fn few_solutions_are_counted_and_many_are_estimated() {
    pipe(&["count", "--estimate"], SEVEN).prints(&["7"]);
    pipe(&["count", "--estimate"], TYPO).exits(1).prints(&["0"]);
    let found = answer(&["count", "--estimate", "--seed", "1"], &".".repeat(36));
    let [low, estimate, high] =
        ["low", "estimate", "high"].map(|field| found[field].as_f64().unwrap());
    assert!(
        low < estimate && estimate < high && (0.8..1.25).contains(&(estimate / 28_200_960.0)),
        "{found}"
    );
}

#[test]
fn presolve_sees_that_a_sum_is_out_of_reach_for_digits_that_differ() {
    // Three digits of each of three boxes make 18 at the least.
    let puzzle =
        format!("{}\nsum 17 r1c1 r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9\n", ".".repeat(81));
    let found = answer(&["solve"], &puzzle);
    assert_eq!([&found["status"], &found["decided_by"]], ["unsolvable", "presolve"]);
}

#[test]
fn sums_of_uncertain_length_keep_the_right_grids_at_any_size() {
    let sandwich = |row: &[u64]| {
        let is_crust = |digit: &&u64| [1, row.len() as u64].contains(digit);
        let after_first = row.iter().skip_while(|digit| !is_crust(digit)).skip(1);
        after_first.take_while(|digit| !is_crust(digit)).sum::<u64>()
    };
    let x_sum = |row: &[u64]| row[..row[0] as usize].iter().sum::<u64>();
    for box_side in [3, 4] {
        let (full, blank) = (large_grid(box_side, 100), "0 ".repeat(box_side * box_side) + "\n");
        let rest: String = full.split_inclusive('\n').skip(2).collect();
        let puzzle = blank.repeat(2) + &rest;
        let listed = pipe(&["count", "--list", "--format", "json"], &puzzle).records();
        let first_rows: Vec<Vec<u64>> = listed
            .iter()
            .filter_map(|record| serde_json::from_value(record["solution"][0].clone()).ok())
            .collect();
        for (name, clue) in [("sandwich", &sandwich as &dyn Fn(&[u64]) -> u64), ("x-sum", &x_sum)] {
            let value = clue(&first_rows[0]);
            let kept = first_rows.iter().filter(|row| clue(row) == value).count();
            assert!(kept < first_rows.len(), "{name} rules nothing out");
            let counted = answer(&["count"], &format!("{puzzle}{name} {value} r1c0\n"));
            assert_eq!(counted["count"], kept, "{name} {value}");
        }
    }
}

#[test]
fn a_race_is_checked_only_on_request() {
    for threads in ["1", "2"] {
        for puzzle in [crate::support::INKALA, "puzzles/killer.txt"] {
            let race = |more: &[&str]| {
                let record = crate::support::run(
                    &[&["solve", puzzle, "--engine", "race", "-j", threads, "-f", "json"], more]
                        .concat(),
                )
                .record();
                ["status", "cross_check", "evidence"].map(|field| record[field].clone())
            };
            assert_eq!(race(&[]), ["unique", "off", "none"]);
            assert_eq!(race(&["--cross-check", "always"]), ["unique", "agreed", "cross-check"]);
        }
        crate::support::run(&[
            "count",
            "--engine",
            "race",
            "-j",
            threads,
            "--limit",
            "0",
            &".".repeat(16),
        ])
        .prints(&["288"]);
    }
}
