//! `solve`, `count`, `verify` and `show` on single puzzles.

use std::collections::HashSet;

use crate::support::{INKALA, INKALA_SOLUTION, SEVEN, TYPO, large_grid, packed, pipe, run};

#[test]
fn a_puzzle_may_be_a_file_an_argument_or_standard_input() {
    for done in [
        run(&["solve", "puzzles/inkala.csv"]),
        run(&["solve", INKALA]),
        pipe(&["solve"], INKALA),
        pipe(&["solve", "-"], INKALA),
    ] {
        assert_eq!(done.exits(0).prints(&[INKALA_SOLUTION]).err, "");
    }
}

#[test]
fn a_mistyped_file_name_is_no_parse_error() {
    for name in ["puzzles/inkla.csv", "1234.txt", "17-clue", "2026-01-01/0000000000000001.txt"] {
        run(&["solve", name]).exits(2).says(&format!("{name}: no such file"));
    }
    run(&["solve", &INKALA[..80]]).exits(2).says("has 80 cells");
    run(&["solve", "puzzles"]).exits(2).says("is a directory");
}

#[test]
fn each_verdict_has_its_status_and_exit_code() {
    for engine in ["sat", "backtrack"] {
        for (puzzle, status, code) in
            [(INKALA, "unique", 0), (SEVEN, "multiple", 0), (TYPO, "unsolvable", 1)]
        {
            let record = run(&["solve", puzzle, "--engine", engine, "--format", "json"])
                .exits(code)
                .record();
            assert_eq!([&record["status"], &record["cross_check"]], [status, "agreed"]);
            assert_eq!(record["solution"].is_null(), code == 1);
        }
    }
    let record =
        run(&["solve", INKALA, "--first", "--cross-check", "never", "-f", "json"]).record();
    assert_eq!([&record["status"], &record["cross_check"]], ["solved", "off"]);
    assert_eq!(packed(&record["solution"]), INKALA_SOLUTION);
    run(&["solve", SEVEN, "--require-unique"]).exits(1).says("several solutions");
}

#[test]
fn clashing_givens_are_named() {
    run(&["solve", "puzzles/clash.txt"])
        .exits(1)
        .prints(&["unsolvable"])
        .says("the digit 1 is repeated in row 1, at r1c1 and r1c4");
}

#[test]
fn giving_up_is_never_unsolvable() {
    // Half full at 64x64 is far beyond both engines.
    for engine in ["sat", "backtrack"] {
        let args = ["solve", "--timeout", "0.3", "--engine", engine];
        pipe(&args, large_grid(8, 55)).exits(3).prints(&["unknown"]).says("time limit");
    }
    let record = run(&["count", &".".repeat(81), "--limit", "0", "--timeout", "0.1", "-f", "json"])
        .exits(3)
        .record();
    assert_eq!(record["complete"], false);
}

#[test]
fn counts_say_whether_they_are_complete() {
    for engine in ["sat", "backtrack"] {
        let count = |puzzle, limit| run(&["count", puzzle, "--engine", engine, "--limit", limit]);
        count(SEVEN, "7").exits(0).prints(&["7"]);
        count(SEVEN, "6").exits(0).prints(&["6+"]);
        count(TYPO, "0").exits(1).prints(&["0"]);
    }
}

#[test]
fn a_long_list_has_no_repeats() {
    let listed =
        run(&["count", &".".repeat(36), "--list", "--limit", "2000"]).exits(0).says("2000+");
    assert_eq!(listed.lines().into_iter().collect::<HashSet<_>>().len(), 2000);
}

#[test]
fn verify_names_every_fault() {
    run(&["verify", INKALA, INKALA_SOLUTION]).exits(0).prints(&["correct"]);
    run(&["verify", INKALA, &format!("1{}.", &INKALA_SOLUTION[1..80])]).exits(1).prints(&[
        "wrong",
        "no digit in r9c9",
        "r1c1 is 1, but its given is 8",
        "the digit 1 is repeated in row 1, at r1c1 and r1c2",
        "the digit 1 is repeated in column 1, at r1c1 and r4c1",
        "the digit 1 is repeated in box 1, at r1c1 and r1c2",
        "The grid is not finished, and has a wrong digit already.",
    ]);
    let other_size = run(&["verify", INKALA, "2143342143121234"]).exits(1);
    assert!(other_size.out.contains("the grid is 4x4"));
}

#[test]
fn a_printed_solution_verifies_in_every_text_format() {
    for format in ["grid", "line", "csv", "json"] {
        let printed = run(&["solve", INKALA, "--format", format]).out;
        pipe(&["verify", INKALA, "-"], printed).exits(0);
    }
}

#[test]
fn without_colour_brackets_set_the_givens_off() {
    let printed = run(&["solve", INKALA, "--format", "grid"]).exits(0);
    assert_eq!(
        printed.lines()[..2],
        ["+---------+---------+---------+", "|[8] 1  2 | 7  5  3 | 6  4  9 |"]
    );
}

#[test]
fn stats_give_sizes_and_times() {
    let done =
        run(&["solve", INKALA, "--encoding", "extended", "--stats"]).prints(&[INKALA_SOLUTION]);
    done.says("variables: 729\nclauses: 12009\nSAT solver runs: 2\nbacktracker's guesses: ")
        .says("read time: ")
        .says("encode time: ")
        .says("solve time: ");
}

#[test]
fn the_other_box_shape_is_pointed_out() {
    let tall = "2.31...3..14............41..5...64.1";
    run(&["solve", tall]).exits(1).says("with boxes of 3x2 it has a solution; --box 3x2");
    run(&["solve", tall, "--box", "3x2"]).exits(0);
}

#[test]
fn answers_are_in_the_user_s_alphabet() {
    pipe(&["solve"], ".A..\n..B.\n.C..\n..D.").exits(0).prints(&["BACDCDBADCABABDC"]);
    run(&["solve", ".W....O..R....D.", "--alphabet", "WORD"])
        .exits(0)
        .prints(&["OWRDRDOWDRWOWODR"]);
}

#[test]
fn a_wrong_solution_column_gets_a_warning() {
    let wrong = INKALA_SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let done = pipe(
        &["solve"],
        format!("puzzle,solution\n{INKALA},{INKALA_SOLUTION}\n{INKALA},{wrong}\n"),
    );
    let done = done.exits(0).says("<stdin>:3: the solution that comes with it is wrong");
    assert!(!done.err.contains("<stdin>:2"));
}

#[test]
fn a_label_stays_text_in_every_format() {
    let label = "=cmd() <b>&\"\u{1b}[31m\u{9b}\nc ind 1 0";
    let input = serde_json::json!({ "label": label, "puzzle": INKALA }).to_string();
    assert_eq!(pipe(&["solve", "-f", "json"], &input).record()["label"], label);
    for args in [
        &["solve", "-f", "grid"][..],
        &["solve", "-f", "csv"],
        &["solve", "-f", "json"],
        &["show", "-f", "svg"],
        &["encode"],
    ] {
        let out = pipe(args, &input).exits(0).out;
        assert!(out.contains("cmd()") && !out.contains(['\u{1b}', '\u{9b}']), "{args:?}");
        assert!(
            !out.lines()
                .any(|line| line.trim_start_matches('"').starts_with('=')
                    || line.starts_with("c ind"))
        );
        assert_eq!(out.contains("&lt;b&gt;&amp;"), args.contains(&"svg"));
    }
}

#[test]
fn an_svg_has_bold_givens_and_holds_one_puzzle() {
    let svg = run(&["solve", INKALA, "--format", "svg"]).exits(0).out;
    assert_eq!((svg.matches("<text").count(), svg.matches("bold").count()), (81, 21));
    run(&["show", INKALA, SEVEN, "--format", "svg"]).exits(2).says("name a directory");
    let directory = tempfile::tempdir().unwrap();
    run(&["show", INKALA, SEVEN, "--format", "svg", "-o", crate::support::text(directory.path())])
        .exits(0);
    assert!(directory.path().join("000002.svg").is_file());
}

#[test]
fn help_completions_and_the_man_page_know_the_options() {
    assert!(run(&["solve", "--help"]).exits(0).out.contains("Examples:"));
    assert!(run(&["completions", "bash"]).exits(0).out.contains("--cross-check"));
    assert!(run(&["man"]).exits(0).out.contains(".TH sudoku-sat 1"));
}
