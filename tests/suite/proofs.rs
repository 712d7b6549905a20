//! Proofs in LRAT, and proofs by other solvers.

use std::collections::{HashMap, HashSet};
use std::fs;

use crate::support::{INKALA, INKALA_SOLUTION, TYPO, command, finish, installed, pipe, run, text};
use crate::workbench::clauses;

/// Whether each step follows from its hints by unit propagation, up to the empty clause.
fn lrat_holds(formula: &str, proof: &str) -> bool {
    let mut known: HashMap<i64, Vec<i64>> = (1..).zip(clauses(formula)).collect();
    for line in proof.lines().filter(|line| !line.contains('d')) {
        let numbers: Vec<i64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let parts: Vec<&[i64]> = numbers[1..].split(|&number| number == 0).collect();
        let mut falsified: HashSet<i64> = parts[0].iter().copied().collect();
        let mut left = None;
        for hint in parts[1] {
            let open: HashSet<i64> =
                known[hint].iter().copied().filter(|lit| !falsified.contains(lit)).collect();
            left = Some(open.len());
            if open.len() != 1 {
                break;
            }
            falsified.extend(open.iter().map(|lit| -lit));
        }
        if left != Some(0) {
            return false;
        }
        known.insert(numbers[0], parts[0].to_vec());
    }
    known.values().any(Vec::is_empty)
}

#[test]
fn lrat_proofs_hold_for_their_formula_and_no_other() {
    let clash = INKALA_SOLUTION.replacen('8', "1", 1);
    for puzzle in [INKALA, TYPO, &clash, INKALA_SOLUTION, "puzzles/killer.json"] {
        let directory = tempfile::tempdir().unwrap();
        run(&["prove", puzzle, "--proof", "lrat", "-o", text(directory.path())]).exits(0);
        let [formula, proof] = ["formula.cnf", "proof.lrat"]
            .map(|name| fs::read_to_string(directory.path().join(name)).unwrap());
        assert!(lrat_holds(&formula, &proof), "{puzzle}");
        assert!(!lrat_holds(&format!("1 2 0\n{formula}"), &proof), "{puzzle}");
    }
}

#[test]
fn another_solver_writes_the_proof() {
    let directory = tempfile::tempdir().unwrap();
    let prove = |solver| run(&["prove", INKALA, "--solver", solver, "-o", text(directory.path())]);
    prove("minisat").exits(2).says("{proof}");
    #[cfg(unix)]
    prove("sh -c 'echo UNSAT' {} {proof}").exits(3).says("wrote no proof");
    #[cfg(unix)]
    prove("sh -c 'echo UNSAT; echo o 1 8 0 >$1' {} {proof}").exits(3).says("is not in DRAT");
    if installed("cadical") && installed("rate") {
        prove("cadical").exits(0).prints(&[INKALA_SOLUTION]);
        let [formula, proof] =
            ["formula.cnf", "proof.drat"].map(|name| directory.path().join(name));
        assert!(
            finish(command("rate", &[text(&formula), text(&proof)]), "").out.contains("s VERIFIED")
        );
    }
}

#[test]
fn no_label_can_pass_for_the_header() {
    let cnf = pipe(&["encode"], format!("{INKALA} Sudoku cnf 12")).exits(0).out;
    assert_eq!(cnf.matches("cnf").count(), 1);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, cnf).unwrap();
    let chosen =
        INKALA_SOLUTION.bytes().zip(0..).map(|(digit, cell)| cell * 9 + i32::from(digit - b'0'));
    let decoded = pipe(
        &["decode", text(file.path()), "-f", "json"],
        format!("{:?}", chosen.collect::<Vec<_>>()),
    );
    assert_eq!(decoded.record()["label"], "Sudoku cnf 12");
}

#[cfg(unix)]
#[test]
fn a_proof_that_does_not_hold_is_not_written() {
    let directory = tempfile::tempdir().unwrap();
    for (format, junk) in [("drat", "1 2 0"), ("drat", "0"), ("lrat", "20000 0 1 2 0")] {
        let solver = format!("sh -c 'echo UNSAT; echo {junk} >$1' {{}} {{proof}}");
        run(&[
            "prove",
            INKALA,
            "--proof",
            format,
            "--solver",
            &solver,
            "-o",
            text(directory.path()),
        ])
        .exits(4)
        .says("is not valid");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    }
}

#[test]
fn an_empty_clause_in_the_formula_still_gets_its_step() {
    let directory = tempfile::tempdir().unwrap();
    run(&["prove", ".Cage~18~R1C1~R1C2", "--proof", "lrat", "-o", text(directory.path())]).exits(0);
    let [formula, proof] = ["formula.cnf", "proof.lrat"]
        .map(|name| fs::read_to_string(directory.path().join(name)).unwrap());
    assert!(proof.lines().count() == 1 && lrat_holds(&formula, &proof));
}

#[test]
fn advice_names_only_the_options_of_its_command() {
    let large = "size 64\nlittle-killer 2000 r1c1 r64c64\nlittle-killer 2000 r1c64 r64c1";
    let directory = tempfile::tempdir().unwrap();
    let refused = pipe(&["prove", "-o", text(directory.path())], large).exits(2).says("too large");
    assert!(
        !refused.err.contains("--engine") && !refused.err.contains("--simplify"),
        "{refused:?}"
    );
}
