//! `check-cnf`, the dialects for MUS and MaxSAT tools, and `compare`.

use std::fs;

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
    assert_eq!(statuses(&["--size", "9"]), ["too-strong", "invalid", "correct"]);
    assert_eq!(statuses(&[]), ["correct", "invalid", "correct"]);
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
    let wrapped = |bits: &str| -> String {
        bits.as_bytes()
            .chunks(80)
            .map(|part| format!("v {}\n", str::from_utf8(part).unwrap()))
            .collect()
    };
    // With 8 and 1 exchanged, r1c1 keeps its given, and five others are lost.
    let other: String = bits
        .as_bytes()
        .chunks(9)
        .flat_map(|it| [7, 1, 2, 3, 4, 5, 6, 0, 8].map(|k| it[k] as char))
        .collect();
    let both = decode(format!("s OPTIMUM FOUND\n{}{}", wrapped(&other), wrapped(&bits))).exits(0);
    assert_eq!(both.lines()[..2], ["# drop r1c1=1", INKALA_SOLUTION]);
    assert_eq!(both.lines()[2], "# drop r6c4=1 r7c3=1 r7c9=8 r8c3=8 r8c8=1");
    decode(format!("s OPTIMUM FOUND\n{}", wrapped(&bits[..700]))).exits(2).says("truncated");
    let excluding = directory.path().join("x.wcnf");
    run(&["encode", INKALA, "--exclude-solution", "-o", text(&excluding)]).exits(0);
    pipe(&["decode", text(&excluding)], wrapped(&bits)).exits(4).says("a hard clause excludes");
    fs::write(&excluding, fs::read_to_string(&path).unwrap() + "h -8 0\n").unwrap();
    pipe(&["decode", text(&excluding)], wrapped(&bits)).exits(4).says("hard clause 11989");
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
fn a_mus_is_named_and_checked() {
    let directory = tempfile::tempdir().unwrap();
    let decode = |name: &str, puzzle: &str, answer: &str| {
        let path = directory.path().join(name);
        pipe(&["encode", "-o", text(&path)], puzzle).exits(0);
        pipe(&["decode", text(&path)], answer)
    };
    let puzzle = "size 4\n4...\n...1\n....\n....\nthermo r3c1 r3c2\ncage 3 r1c1 r1c2";
    let done = decode("p.gcnf", puzzle, "c first call\ns UNSATISFIABLE\nv 1 4 0\n").exits(1);
    assert_eq!(done.lines()[0], "# MUS: r1c1=4");
    assert!(
        done.lines()[1].starts_with("# MUS: killer cage of 3") && done.lines()[2] == "unsolvable"
    );
    decode("p.wcnf", puzzle, "v 1 0\nc oracle time: 0.1\n")
        .exits(1)
        .prints(&["# MUS: r1c1=4", "unsolvable"]);
    decode("p.gcnf", puzzle, "s UNSATISFIABLE\nv 1 3 0\n").exits(4).says("keeps all that it lists");
    decode("p.gcnf", puzzle, "s UNSATISFIABLE\nv 1 5 0\n").exits(4).says("from 1 to 4");
    decode("p.gcnf", puzzle, "s SATISFIABLE\n").exits(2).says("no MUS");
}

#[test]
fn cnf_files_are_compared_as_they_are() {
    let directory = tempfile::tempdir().unwrap();
    let [yes, no] = ["yes.cnf", "no"].map(|name| directory.path().join(name));
    fs::write(&yes, "p cnf 3 2\n1 -3 0\n3 0\n").unwrap();
    fs::write(&no, "p cnf 1 2\n1 0\n-1 0\n").unwrap();
    let records = run(&["compare", text(&yes), INKALA, text(&no), "-f", "json"]).exits(0).records();
    let row =
        |it: &serde_json::Value| format!("{} {} {}", it["encoding"], it["solved"], it["variables"]);
    assert_eq!(Vec::from_iter(records.iter().map(row)), ["\"extended\" 1 729", "\"file\" 2 2"]);
    if cfg!(unix) {
        let with = |answer: &str| {
            let liar = format!("sh -c 'echo {answer}' {{}}");
            run(&["compare", text(&yes), "--solver", "varisat", "--solver", &liar]).exits(4)
        };
        with("UNSAT").says("the verdicts differ");
        with("v -1 3 0").says("breaks clause 1");
    }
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
