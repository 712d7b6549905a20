//! `check-cnf`, the dialects for MUS and MaxSAT tools, and `compare`.

use std::fs;

use crate::exporting::answer;
use crate::support::{INKALA, INKALA_SOLUTION, Run, SEVEN, TYPO, in_project, pipe, run, text};
use crate::workbench::{clauses, dimacs};

fn encoded(args: &[&str]) -> Vec<Vec<i64>> {
    clauses(&run(&[&["encode"], args].concat()).exits(0).out)
}

fn check(clauses: &[Vec<i64>], args: &[&str]) -> Run {
    pipe(
        &[&["check-cnf", "-", "--numbering", "textbook", "-f", "json"], args].concat(),
        dimacs(clauses),
    )
}

fn says(done: Run, status: &str, words: &str) -> serde_json::Value {
    let record = done.exits((status != "correct").into()).record();
    assert!(
        record["status"] == status && record["reason"].as_str().unwrap().contains(words),
        "{record}"
    );
    record
}

#[test]
fn a_fault_is_shown_with_its_rule_or_its_clause() {
    let minimal = encoded(&["--size", "9", "--encoding", "minimal"]);
    says(check(&minimal, &[]), "correct", "exactly the solutions");
    says(check(&minimal[..minimal.len() - 2916], &[]), "too-weak", "box ");
    let empty_cell = says(check(&minimal[1..], &[]), "too-weak", "r1c1 has no digit");
    assert_eq!(empty_cell["allows"][0][0], serde_json::json!([]));
    let strong = says(
        check(&[&[vec![-1, -122]], &minimal[..]].concat(), &[]),
        "too-strong",
        "r1c1 is not 1, or r2c5 is not 5",
    );
    assert_eq!([&strong["line"], &strong["forbids"][0][0], &strong["forbids"][1][4]], [2, 1, 5]);
    // The same through an auxiliary variable.
    let hidden = says(
        check(&[&[vec![-1, 800], vec![-800, -122]], &minimal[..]].concat(), &[]),
        "too-strong",
        "several clauses",
    );
    assert!(hidden["line"].is_null());
}

#[test]
fn the_usual_slips_are_named_first() {
    let right = encoded(&[INKALA]);
    let renamed = |name: &dyn Fn(i64) -> i64| -> Vec<Vec<i64>> {
        right
            .iter()
            .map(|clause| clause.iter().map(|lit| name(lit.abs()) * lit.signum()).collect())
            .collect()
    };
    let transposed = |v: i64| (v - 1) / 9 % 9 * 81 + (v - 1) / 81 * 9 + (v - 1) % 9 + 1;
    for (formula, words) in [
        (encoded(&[INKALA, "--numbering", "rcd"]), "It seems to use the rcd numbering"),
        (renamed(&transposed), "Its rows and columns seem to be swapped"),
        (renamed(&|v| v - 1), "It seems to count variables from 0"),
        (renamed(&|v| v + 90), "Its numbering is shifted by 90"),
        (encoded(&["--size", "4"]), "It seems to be for a 4x4 grid"),
    ] {
        let record = check(&formula, &[INKALA]).exits(1).record();
        assert!(record["reason"].as_str().unwrap().starts_with(words), "{record}");
    }
    says(check(&right, &[]), "too-strong", "name its puzzle");
    let miscounted = dimacs(&right).replacen("12009", "7", 1);
    says(
        pipe(&["check-cnf", "-", INKALA, "--numbering", "textbook", "-f", "json"], miscounted),
        "correct",
        " 12009`",
    );

    let (shifted, file) = (dimacs(&renamed(&|v| v + 90)), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, &shifted).unwrap();
    pipe(&["decode", text(file.path()), "--numbering", "textbook"], answer(&shifted))
        .exits(2)
        .says("shifted by 90");
}

#[test]
fn each_file_gets_a_record_and_none_is_correct_by_default() {
    let directory = tempfile::tempdir().unwrap();
    let [right, junk, weak] = ["right", "junk.cnf", "weak"].map(|name| directory.path().join(name));
    fs::write(&right, dimacs(&encoded(&[SEVEN]))).unwrap();
    fs::write(&junk, "p cnf 1 1\nx 0\n").unwrap();
    fs::write(&weak, dimacs(&encoded(&["--size", "9"]))).unwrap();
    let statuses = |more: &[&str]| {
        let files = [
            "check-cnf",
            "--numbering",
            "textbook",
            "-f",
            "json",
            text(&right),
            text(&junk),
            text(&weak),
        ];
        Vec::from_iter(
            run(&[&files[..], more].concat())
                .records()
                .iter()
                .map(|record| record["status"].clone()),
        )
    };
    assert_eq!(statuses(&[SEVEN]), ["correct", "invalid", "too-weak"]);
    assert_eq!(statuses(&[]), ["too-strong", "invalid", "correct"]);
    assert_eq!(statuses(&["--timeout", "1e-9"]), ["unknown", "invalid", "unknown"]);
}

#[test]
fn each_group_stands_alone_for_its_rule() {
    let rules =
        ["cage 3 r1c1 r1c2", "arrow r2c1 r3c2 r4c3", "sum 9 r1c3 r2c1 r3c4 r4c2", "diagonals"];
    let gcnf = pipe(
        &["encode", "--dialect", "gcnf", "--encoding", "triad"],
        format!("size 4\n{}", rules.join("\n")),
    )
    .exits(0)
    .out;
    let group = |number: usize| {
        let prefix = format!("{{{number}}}");
        clauses(
            &gcnf
                .lines()
                .filter_map(|line| line.strip_prefix(&prefix))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    };
    assert!(
        gcnf.contains("c group 1: the killer cage of 3")
            && gcnf.lines().any(|line| line.starts_with("p gcnf") && line.ends_with(" 5"))
    );
    for (numbers, rule) in [&[1][..], &[2], &[3], &[4, 5]].into_iter().zip(rules) {
        let formula: Vec<_> = [0].iter().chain(numbers).flat_map(|&number| group(number)).collect();
        says(check(&formula, &[&format!("size 4\n{rule}")]), "correct", "exactly");
    }
}

#[test]
fn a_maxsat_answer_names_the_givens_to_drop() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("p.wcnf");
    run(&["encode", TYPO, "-o", text(&path)]).exits(0);
    let bits: String = INKALA_SOLUTION
        .chars()
        .flat_map(|digit| ('1'..='9').map(move |other| if other == digit { '1' } else { '0' }))
        .collect();
    let decode = |answer: String| pipe(&["decode", text(&path)], answer);
    decode(format!("o 1\ns OPTIMUM FOUND\nv {bits}\n"))
        .exits(0)
        .prints(&["# drop r1c1=1", INKALA_SOLUTION]);
    decode(format!("s OPTIMUM FOUND\nv 1{}\n", &bits[1..])).exits(4);
    decode("s UNSATISFIABLE\n".to_owned()).exits(4);
    decode("s OPTIMUM FOUND\no 1\n".to_owned()).exits(2).says("no model");
    let [cnf, said] =
        ["format-5.wcnf", "format-5.answer"].map(|name| in_project("tests/exports").join(name));
    run(&["decode", text(&cnf), text(&said)])
        .exits(0)
        .prints(&["# drop r1c2=1", "1234342143122143"]);
    for name in ["p.icnf", "p.mzn", "p.xcnf.gz"] {
        run(&["encode", TYPO, "-o", text(&directory.path().join(name))]).exits(2);
    }
    run(&["encode", TYPO, "--dialect", "gcnf", "-o", text(&path)])
        .exits(2)
        .says("change one of the two");
}

#[test]
fn every_combination_runs_on_every_puzzle() {
    let directory = tempfile::tempdir().unwrap();
    let [runs, plot] = ["runs.csv", "plot.svg"].map(|name| directory.path().join(name));
    let args = [
        "compare",
        INKALA,
        SEVEN,
        TYPO,
        "--encoding",
        "efficient,triad",
        "--simplify",
        "none,units",
    ];
    let records = run(&[&args[..], &["-f", "json"]].concat()).exits(0).records();
    assert_eq!(Vec::from_iter(records.iter().map(|record| record["solved"].clone())), [3; 4]);
    assert!(records[0]["variables"] == 729 && records[1]["variables"].as_u64() < Some(729));
    assert_eq!(
        run(&[&args[..], &["--runs", text(&runs), "-o", text(&plot)]].concat())
            .exits(0)
            .lines()
            .len(),
        5
    );
    assert_eq!(fs::read_to_string(runs).unwrap().lines().count(), 13);
    assert!(fs::read_to_string(plot).unwrap().contains(">varisat, triad, units<"));
}

#[cfg(unix)]
#[test]
fn a_comparison_reports_a_wrong_verdict_and_survives_an_interruption() {
    run(&["compare", INKALA, "--solver", "varisat", "--solver", "sh -c 'echo UNSAT' {}"])
        .exits(4)
        .says("the verdicts differ");
    // It answers for the small formula, and interrupts the run at the large one.
    let solver = "sh -c 'if grep -q \"p cnf 64\" $0; then echo UNSAT; else kill -INT $PPID; sleep 60; fi' {}";
    let done = run(&["compare", "11..............", INKALA, "--solver", solver, "-f", "json"])
        .exits(130)
        .says("1 of the 2");
    assert_eq!(done.record()["solved"], 1);
}
