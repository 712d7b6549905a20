//! Formulas in anyone's numbering, through `check-cnf`, `decode` and `encode`.

use std::collections::HashSet;
use std::fs;

use serde_json::Value;

use crate::exporting::answer;
use crate::support::{INKALA, INKALA_SOLUTION, Run, pipe, run, text};
use crate::workbench::{clauses, dimacs};

const DIGIT_FIRST: &str = "81*(d-1)+9*(r-1)+c";
const COLUMN_FIRST: &str = "81*(c-1)+9*(r-1)+d";

/// The clauses that `encode` writes, without the comments that describe them.
fn encoded(args: &[&str]) -> Vec<Vec<i64>> {
    clauses(&run(&[&["encode"], args].concat()).exits(0).out)
}

fn check(cnf: impl AsRef<[u8]>, args: &[&str]) -> Run {
    pipe(&[&["check-cnf", "-", "-f", "json"], args].concat(), cnf)
}

fn verdict(record: &Value) -> [&str; 2] {
    ["status", "numbering"].map(|key| record[key].as_str().unwrap())
}

fn decode(cnf: &str, args: &[&str]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, cnf).unwrap();
    pipe(&[&["decode", text(file.path())], args].concat(), answer(cnf))
}

#[test]
fn each_usual_numbering_is_found_with_its_size() {
    for (grid, numbering) in [
        (&["--size", "9"][..], DIGIT_FIRST),
        (&["--size", "9"], "100*d+10*r+c"),
        (&["--size", "9"], "100*(r-1)+10*(c-1)+d"),
        (&["--size", "9"], "81*r+9*c+d"),
        (&["--size", "9"], "81*(r-1)+9*(d-1)+c"),
        (&["--size", "9"], "90*(r-1)+10*(c-1)+d"),
        (&["--size", "9"], "256*(r-1)+16*(c-1)+d"),
        (&["--size", "4"], "rcd"),
        (&["--size", "6"], "36*(d-1)+6*(r-1)+c"),
        (&["--size", "6", "--box", "3x2"], "textbook"),
        (&["--size", "12"], "10000*r+100*c+d"),
    ] {
        for encoding in [&["--encoding", "minimal"], &["--amo", "ladder"]] {
            let cnf = dimacs(&encoded(&[grid, encoding, &["--numbering", numbering]].concat()));
            assert_eq!(verdict(&check(cnf, &[]).record()), ["correct", numbering], "{grid:?}");
        }
    }
}

#[test]
fn a_faulty_formula_shows_its_numbering_too() {
    let right = encoded(&[INKALA, "--numbering", DIGIT_FIRST, "--encoding", "minimal"]);
    let no_boxes = dimacs(&right[..right.len() - 2916]);
    for puzzle in [&[INKALA][..], &[]] {
        assert_eq!(verdict(&check(&no_boxes, puzzle).exits(1).record()), ["too-weak", DIGIT_FIRST]);
    }
    let diagonals = encoded(&["--size", "9", "--rule", "diagonals", "--numbering", DIGIT_FIRST]);
    let record = check(dimacs(&diagonals), &[]).exits(1).record();
    assert_eq!(verdict(&record), ["too-strong", DIGIT_FIRST]);
    assert_eq!(check(dimacs(&diagonals), &["--rule", "diagonals"]).record()["status"], "correct");
}

#[test]
fn a_numbering_that_does_not_fit_gets_no_verdict() {
    let numbered = |numbering| dimacs(&encoded(&[INKALA, "--numbering", numbering]));
    let lower = |lit: i64| lit - lit.signum();
    let from_zero = encoded(&[INKALA]).into_iter().map(|it| it.into_iter().map(lower).collect());
    for (cnf, words) in [
        (numbered("rcd"), "fit the numbering rcd, not textbook"),
        (numbered(DIGIT_FIRST), DIGIT_FIRST),
        (numbered("81r+9c+d"), "81*r+9*c+d"),
        (dimacs(&Vec::from_iter(from_zero)), "counts variables from 0"),
        (dimacs(&encoded(&["--size", "4"])), "for a 4x4 grid"),
    ] {
        let done = check(&cnf, &[INKALA, "--numbering", "textbook"]).exits(2).says(words);
        assert_eq!(done.record()["status"], "invalid");
    }
    decode(&numbered("81r+9c+d"), &["--numbering", "textbook"]).exits(2).says("81*r+9*c+d");
    check(dimacs(&encoded(&[INKALA, "--shuffle", "1"])), &[]).exits(2).says("with --numbering");
}

#[test]
fn transposed_givens_are_a_fault_only_if_the_numbering_is_stated() {
    let cnf = dimacs(&encoded(&[INKALA, "--numbering", COLUMN_FIRST]));
    check(&cnf, &[INKALA]).exits(2).says(COLUMN_FIRST).says("with --numbering");
    check(&cnf, &[INKALA, "--numbering", COLUMN_FIRST]).exits(0);
    let record = check(&cnf, &[INKALA, "--numbering", "textbook"]).exits(1).record();
    assert!(
        record["reason"].as_str().unwrap().starts_with("Its rows and columns seem to be swapped")
    );
}

#[test]
fn our_own_files_need_no_numbering_and_no_puzzle() {
    let killer = "size 4\n1...\n....\n....\n....\ncage 7 r1c2 r1c3";
    for options in [
        &["--simplify"][..],
        &["--simplify=givens", "--numbering", "rcd"],
        &["--simplify=units", "--encoding", "triad"],
        &["--shuffle", "1"],
        &["--numbering", "100d+10r+c", "--amo", "ladder"],
    ] {
        for puzzle in [INKALA, killer] {
            let cnf = run(&[&["encode", puzzle], options].concat()).exits(0).out;
            check(&cnf, &[]).exits(0);
            check(&cnf, &[puzzle]).exits(0);
            decode(&cnf, &[]).exits(0);
        }
    }
    let simplified = run(&["encode", INKALA, "--simplify"]).out;
    let record = check(&simplified, &["--size", "9"]).exits(1).record();
    assert_eq!(verdict(&record), ["too-strong", "listed"]);
    check(&simplified, &["--numbering", "rcd"]).exits(2).says("its comments describe");
}

#[test]
fn what_the_givens_settle_may_be_left_out() {
    let mut reduced = encoded(&[INKALA, "--simplify=givens", "--numbering", DIGIT_FIRST]);
    assert_eq!(verdict(&check(dimacs(&reduced), &[INKALA]).record()), ["correct", DIGIT_FIRST]);
    for numbering in ["textbook", "rcd", DIGIT_FIRST] {
        let args =
            [INKALA, "--simplify=givens", "--encoding", "extended", "--numbering", numbering];
        let record = check(dimacs(&encoded(&args)), &[INKALA]).record();
        assert_eq!(verdict(&record), ["correct", numbering]);
    }
    check("p cnf 729 0\n", &[INKALA, "--numbering", "textbook"]).exits(1);
    reduced.extend(encoded(&[INKALA, "--part", "givens", "--numbering", DIGIT_FIRST]));
    decode(&dimacs(&reduced), &[]).exits(0).says("givens (21)").prints(&[INKALA_SOLUTION]);
}

#[test]
fn a_miscounted_header_is_named_and_is_no_fault() {
    let right = dimacs(&encoded(&[INKALA]));
    for count in ["7", "12009.0"] {
        let record = check(right.replacen("12009", count, 1), &[INKALA]).exits(0).record();
        assert!(record["reason"].as_str().unwrap().contains(&format!(" {count}`, but should be")));
    }
    let record = check(&right, &["--size", "9"]).exits(1).record();
    assert!(record["reason"].as_str().unwrap().contains("name its puzzle"));
}

#[test]
fn a_formula_must_give_each_candidate_its_own_variable() {
    for (numbering, words) in [
        ("9r+3c+d", "both get the number"),
        ("81(r-1)+9(c-1)+d-1", "start at 1"),
        ("r*c", "such as"),
    ] {
        run(&["encode", INKALA, "--numbering", numbering]).exits(2).says(words);
        check("p cnf 729 0\n", &["--numbering", numbering]).exits(2).says(words);
    }
}

#[test]
fn one_seed_shares_no_grid_between_options() {
    let mut seen = HashSet::new();
    for options in [
        &[][..],
        &["--symmetry", "rotate180"],
        &["--symmetry", "mirror"],
        &["--fill", "40"],
        &["--fill", "50"],
        &["--alphabet", "A-I"],
        &["--variant", "killer"],
        &["--clues", "30"],
        &["--clues", "30", "--symmetry", "rotate180"],
    ] {
        let made = run(&[&["generate", "-n", "3", "--seed", "1", "-f", "json"], options].concat());
        assert!(
            made.records().iter().all(|it| seen.insert(it["solution"].to_string())),
            "{options:?}"
        );
    }
    assert_eq!(seen.len(), 27);
}

#[test]
fn a_formula_of_several_grids_is_not_taken_for_one() {
    let samurai = dimacs(&encoded(&["puzzles/samurai.txt"]));
    check(&samurai, &[]).exits(2).says("more cells than a 9x9 grid");
    assert_eq!(check(&samurai, &["puzzles/samurai.txt"]).record()["status"], "correct");
}

#[test]
fn a_table_shows_no_puzzle_where_none_was_named() {
    let cnf = dimacs(&encoded(&["--size", "4"]));
    let table = pipe(&["check-cnf", "-", "-f", "table"], cnf).exits(0).out;
    assert!(table.contains(",,correct,"), "{table}");
}
