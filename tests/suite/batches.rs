//! Many puzzles: order, damage, pipes and output files.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::support::{
    INKALA, INKALA_SOLUTION, SEVEN, TYPO, in_project, large_grid, pipe, run, sudoku_sat, text,
};

#[test]
fn line_k_answers_puzzle_k_on_any_number_of_threads() {
    let round = [INKALA, &INKALA[..80], TYPO, "not a puzzle", INKALA_SOLUTION, "..6..7"];
    let input = (round.join("\n") + "\n").repeat(100);
    let answers = [INKALA_SOLUTION, "invalid", "unsolvable", "invalid", INKALA_SOLUTION, "invalid"]
        .repeat(100);
    for jobs in ["1", "5"] {
        let done = pipe(&["solve", "-j", jobs], &input).exits(2).prints(&answers);
        done.says("<stdin>:596:1: ")
            .says("600 puzzles in")
            .says("200 unique, 300 invalid, 100 unsolvable");
    }
}

#[test]
fn indices_run_on_across_inputs() {
    let records = run(&["solve", "puzzles/inkala.csv", "missing.txt", SEVEN, "-f", "json"])
        .exits(2)
        .records();
    let seen: Vec<String> =
        records.iter().map(|r| format!("{} {}", r["index"], r["status"])).collect();
    assert_eq!(seen, [r#"1 "unique""#, r#"2 "invalid""#, r#"3 "multiple""#]);
    assert_eq!(records[1]["error"], "missing.txt: no such file");
}

#[test]
fn a_slow_pipe_reads_as_a_file_does() {
    for (grid, rule) in
        [("....\n".repeat(4), "thermo r1c1 r1c2\n"), (".".repeat(16) + "\n", "anti-knight\n")]
    {
        let mut child = sudoku_sat(&["count"]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(grid.as_bytes()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(200));
        stdin.write_all(rule.as_bytes()).unwrap();
        drop(stdin);
        assert_eq!(
            child.wait_with_output().unwrap().stdout,
            pipe(&["count"], grid + rule).out.as_bytes()
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let empty = ".".repeat(81);
    for args in [
        &["count", &empty, "--list", "--limit", "0"][..],
        &["encode", &".".repeat(256), "--box", "4x4"],
    ] {
        let mut child = sudoku_sat(args).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let output = child.wait_with_output().unwrap();
        assert!(
            first.is_some() && output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
}

#[test]
fn an_output_file_never_replaces_an_input_or_outlasts_a_failure() {
    let directory = tempfile::tempdir().unwrap();
    let (input, output) = (directory.path().join("in.txt"), directory.path().join("out.txt"));
    fs::write(&input, INKALA).unwrap();
    let same = directory.path().join(".").join("in.txt");
    for command in ["solve", "encode", "show"] {
        run(&[command, text(&input), "-o", text(&same)]).exits(2).says("refusing to write over it");
        run(&[command, "missing.txt", "-o", text(&input)]).exits(2);
    }
    assert_eq!(fs::read_to_string(&input).unwrap(), INKALA);
    run(&["solve", text(&input), "-o", text(&output)]).exits(0).prints(&[]);
    assert_eq!(fs::read_to_string(&output).unwrap().trim_end(), INKALA_SOLUTION);
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
}

#[test]
fn a_json_record_is_one_line_to_answer() {
    let killer = std::fs::read_to_string(in_project("puzzles/killer.txt")).unwrap();
    for puzzle in [INKALA, &killer, &large_grid(4, 80)] {
        let record = pipe(&["show", "--format", "json"], puzzle).exits(0).out;
        let answer = pipe(&["solve", "--input-format", "line"], record).exits(0);
        assert_eq!(answer.out, pipe(&["solve"], puzzle).out);
    }
}
