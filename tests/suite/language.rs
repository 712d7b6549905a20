//! Rules of one's own, through each command.

use std::fs;

use serde_json::json;

use crate::exporting::answer;
use crate::support::{in_project, pipe, run, text};

const FULL: &str = "1234\n3412\n2143\n4321\n";

fn count(puzzle: &str) -> u64 {
    let counts = ["sat", "backtrack"].map(|engine| {
        let options = ["count", "--engine", engine, "--cross-check", "always", "-f", "json"];
        pipe(&options, puzzle).record()["count"].as_u64().unwrap()
    });
    assert_eq!(counts[0], counts[1], "{puzzle}");
    counts[0]
}

#[test]
fn each_example_in_the_manual_has_a_solution_and_keeps_its_text() {
    let page = fs::read_to_string(in_project("docs/language.md")).unwrap();
    let examples = Vec::from_iter(page.split("```text\n").skip(1));
    assert!(examples.len() >= 10);
    for example in examples.into_iter().map(|rest| rest.split("```").next().unwrap()) {
        pipe(&["solve", "--first", "--cross-check", "never"], example).exits(0);
        let shown = pipe(&["show", "-f", "text"], example).out;
        let is_kept = |line: &&str| !line.starts_with("let ") && !line.starts_with("r1c2=");
        let mut lines = example.lines().map(str::trim).filter(is_kept);
        assert!(lines.all(|line| shown.contains(line)), "{example}\n{shown}");
    }
}

#[test]
fn an_unknown_is_part_of_a_solution_unless_it_is_hidden() {
    let record = pipe(&["solve", "-f", "json"], format!("{FULL}unknown k in 1..2")).record();
    assert_eq!(
        (&record["status"], &record["differing_unknowns"]),
        (&json!("multiple"), &json!(["k"]))
    );
    assert_eq!(count(&format!("{FULL}unknown k in 1..2")), 2);
    assert_eq!(count(&format!("{FULL}hidden unknown k in 1..2")), 1);
    assert_eq!(count(&format!("{FULL}hidden unknown k in 1..2\nrequire k = r1c3")), 0);
}

#[test]
fn a_loop_may_go_through_cells_side_by_side() {
    let expected = count("size 4\nodd r1c1 r2c2 r3c3");
    for cells in ["r1c1 r2c2 r3c3", "r1c1-r3c3", "[r1c1] [r2c2, r3c3]"] {
        assert_eq!(count(&format!("size 4\nfor c in {cells}: odd c")), expected, "{cells}");
    }
}

/// On one full grid, against the same rule in a form that takes no shortcut.
#[test]
fn sums_and_counts_over_an_area_reach_their_extremes() {
    let with = |rule: &str| count(&format!("{FULL}areas a of 2..2\n{rule}"));
    assert_eq!(with(""), 36);
    for (over_area, plain) in [
        ("require sum(a(r2c2)) = 7", "require a(r2c2, r2c1)"),
        ("require sum(-c for c in a(r2c2)) = -7", "require a(r2c2, r2c1)"),
        ("require len(a(r2c2)) = 2", ""),
        ("require distinct(c % 2 for c in a(r2c2))", "require not a(r2c2, r1c2)"),
        ("require distinct(c % 2 for c in a(r2c2)) = 1", "require a(r2c2, r1c2)"),
    ] {
        assert_eq!(with(over_area), with(plain), "{over_area}");
    }
}

#[test]
fn a_connected_area_of_a_stated_size_may_be_a_straight_line() {
    let rules = "layer s in 0..1\nconnected c: s[c]\nrequire count(s[c] for c in grid) = 4";
    // The ways to place a tetromino in a 4x4.
    assert_eq!(count(&format!("{FULL}{rules}")), 113);
}

#[test]
fn verify_looks_for_unknowns_that_complete_the_digits() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("answer.txt");
    let solution = run(&["solve", "puzzles/chaos.txt"]).out;
    fs::write(&path, &solution).unwrap();
    run(&["verify", "puzzles/chaos.txt", text(&path)]).exits(0);
    // The givens have no 1 and no 3.
    fs::write(&path, solution.replace('1', "x").replace('3', "1").replace('x', "3")).unwrap();
    run(&["verify", "puzzles/chaos.txt", text(&path)]).exits(1);
}

#[test]
fn an_export_decodes_to_the_same_unknowns_and_is_judged_correct() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("puzzle.cnf");
    for sample in ["puzzles/chaos.txt", "puzzles/doublers.txt", "puzzles/loop.txt"] {
        let solved = run(&["solve", "-f", "json", sample]).record();
        for options in [&["--annotate"][..], &["--simplify"], &["--shuffle", "1"]] {
            run(&[&["encode", sample, "-o", text(&path)], options].concat()).exits(0);
            let model = answer(&fs::read_to_string(&path).unwrap());
            let decoded = pipe(&["decode", "-f", "json", text(&path)], model).record();
            assert_eq!(decoded["unknowns"], solved["unknowns"], "{sample} {options:?}");
        }
        run(&["check-cnf", text(&path)]).exits(0);
    }
}

#[test]
fn a_stored_export_with_unknowns_still_decodes() {
    let files = ["tests/exports/format-6.cnf", "tests/exports/format-6.answer"];
    let record = run(&["decode", "-f", "json", files[0], files[1]]).record();
    assert_eq!(
        (&record["solution"][0], &record["unknowns"]["k"]),
        (&json!([2, 1, 3, 4]), &json!(1))
    );
    assert_eq!(record["unknowns"]["s"][0], json!([0, 1, 1, 0]));
}

#[test]
fn hints_take_a_rule_of_ones_own_and_name_the_unknowns_that_they_refuse() {
    pipe(&["hint", "--draft"], "size 4\nfor c in row(r1c1): require c = column_number(c)").exits(0);
    run(&["hint", "puzzles/loop.txt"]).exits(2).says("track");
}

#[test]
fn a_mistake_is_told_with_its_place_and_cause() {
    for (line, message) in [
        ("require summ(r1c1) = 3", "2:9: `summ` is no function; the nearest is `sum`"),
        ("for c in grdi: odd c", "2:10: `grdi` has no meaning here; the nearest is `grid`"),
        ("if 0: require grid = 1", "2:15: this is a list"),
        ("for a in 1..9999: for b in 1..9999: require r1c1 != a * b + 9", "limit of 5000000 steps"),
    ] {
        pipe(&["solve"], format!("size 4\n{line}")).exits(2).says(message);
    }
    pipe(&["solve"], "size 16\nregions unknown").exits(2).says("limit of 225 cells");
}

#[test]
fn spare_digits_that_only_a_var_cell_needs_are_dropped() {
    let cells =
        (1..=4).flat_map(|row| (1..=4).map(move |column| format!("~R{row}C{column}_1_2_3_4")));
    let wide = format!(".Shape~4x4~7.{}.Var~A.Arrow~VA~R1C1~R1C2", String::from_iter(cells));
    assert!(!pipe(&["show", "-f", "text"], &wide).out.contains("digits"));
    assert_eq!(count(&wide), 288);
    assert_eq!(count(&format!("{wide}.~VA_7")), 48);
}

#[test]
fn a_list_right_below_the_grid_is_no_row() {
    for list in ["let l = [[r1c1, r1c2, r1c3, r1c4]]", "draw line r0.5c1 r0.5c2 r0.5c3 r0.5c4"] {
        assert_eq!(count(&format!("size 4\n{FULL}{list}")), 1, "{list}");
    }
}
