//! `--solver` with real programs where they are installed, and with scripts that misbehave.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::support::{
    INKALA, INKALA_SOLUTION, SEVEN, TYPO, command, finish, installed, pipe, run, sudoku_sat, text,
};

const SOLVERS: [&str; 5] = ["cadical", "minisat", "picosat", "cryptominisat5", "z3"];

#[test]
fn real_solvers_give_every_verdict() {
    for solver in SOLVERS.into_iter().filter(|solver| installed(solver)) {
        let puzzles = [INKALA, INKALA_SOLUTION, SEVEN, TYPO, "11.............."].join("\n");
        for encoding in [&[][..], &["--encoding", "triad", "--amo", "ladder"]] {
            let records =
                pipe(&[&["solve", "--solver", solver, "-f", "json"], encoding].concat(), &puzzles)
                    .exits(1)
                    .records();
            let statuses: Vec<_> = records.iter().map(|record| &record["status"]).collect();
            assert_eq!(
                statuses,
                ["unique", "unique", "multiple", "unsolvable", "unsolvable"],
                "{solver}"
            );
        }
        run(&["count", SEVEN, "--solver", solver]).exits(0).prints(&["7"]);
    }
}

#[test]
fn real_solvers_output_decodes() {
    let directory = tempfile::tempdir().unwrap();
    let (cnf, result) = (directory.path().join("seven.cnf"), directory.path().join("result"));
    let (cnf, result) = (text(&cnf), text(&result));
    run(&["encode", SEVEN, "-o", cnf]).exits(0);
    let calls: [(&str, &[&str], usize); 5] = [
        ("cadical", &[cnf], 1),
        ("minisat", &[cnf, result], 1),
        ("picosat", &["--all", cnf], 7),
        ("cryptominisat5", &["--maxsol", "20", cnf], 7),
        ("z3", &["-dimacs", cnf], 1),
    ];
    for (solver, args, models) in calls.into_iter().filter(|(solver, ..)| installed(solver)) {
        let printed = finish(command(solver, args), "").out;
        let answer = if solver == "minisat" { result } else { "-" };
        assert_eq!(
            pipe(&["decode", cnf, answer], printed).exits(0).lines().len(),
            models,
            "{solver}"
        );
    }
}

#[test]
fn an_independent_checker_accepts_the_proofs_and_no_others() {
    if !installed("rate") {
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let [formula, proof] = ["formula.cnf", "proof.drat"].map(|name| directory.path().join(name));
    let is_verified =
        || finish(command("rate", &[text(&formula), text(&proof)]), "").out.contains("s VERIFIED");
    for puzzle in [INKALA_SOLUTION, TYPO, "puzzles/clash.txt", INKALA] {
        for options in [&[][..], &["--encoding", "triad", "--amo", "commander"]] {
            run(&[&["prove", puzzle, "-o", text(directory.path())], options].concat()).exits(0);
            assert!(is_verified(), "{puzzle}");
        }
    }
    run(&["encode", INKALA, "-o", text(&formula)]).exits(0);
    assert!(!is_verified());
}

fn script(body: &str) -> String {
    format!("sh -c '{body}' {{}}")
}

#[test]
fn a_missing_solver_says_what_to_install() {
    let mut solve = sudoku_sat(&["solve", INKALA, "--solver", "cryptominisat5"]);
    solve.env("PATH", "/nowhere");
    finish(solve, "").exits(2).prints(&[]).says("install the package `cryptominisat`");
}

#[test]
fn a_solver_with_no_answer_is_quoted() {
    for body in
        ["echo out of memory >&2", "echo s UNSATISFIABLE; echo out of memory >&2; kill -9 $$"]
    {
        run(&["solve", INKALA, "--solver", &script(body)])
            .exits(3)
            .prints(&["unknown"])
            .says("it said: out of memory");
    }
}

#[test]
fn a_lying_solver_is_caught() {
    let solve =
        |body| run(&["solve", INKALA, "--solver", &script(body)]).exits(4).prints(&["unknown"]);
    solve("echo s UNSATISFIABLE").says("the SAT solver found no solution").says(INKALA_SOLUTION);
    solve("echo s SATISFIABLE; echo v 1 0").says("breaks the rules");
}

fn wait_for(what: &str, done: impl Fn() -> bool) {
    let waited = (0..3000).find(|_| {
        done() || {
            std::thread::sleep(Duration::from_millis(10));
            false
        }
    });
    assert!(waited.is_some(), "{what}");
}

fn is_running(pid: &str) -> bool {
    // A process that has died but was never reaped still has an entry.
    let state = finish(command("ps", &["-o", "stat=", "-p", pid]), "").out;
    !state.trim().is_empty() && !state.contains('Z')
}

#[test]
fn no_child_or_file_outlives_a_timeout_or_an_interrupt() {
    for interrupt in [false, true] {
        let (scratch, temporary) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let pid_file = scratch.path().join("pid");
        let solver = script(&format!("sleep 600 & echo $! > {}; wait", text(&pid_file)));
        let output = temporary.path().join("out.txt");
        let limit = if interrupt { ["-o", text(&output)] } else { ["--timeout", "1"] };
        let mut solve = sudoku_sat(&[&["solve", INKALA, "--solver", &solver], &limit[..]].concat());
        let mut child = solve.env("TMPDIR", temporary.path()).spawn().unwrap();
        let pid = |path: &Path| fs::read_to_string(path).unwrap_or_default();
        wait_for("the solver starts", || pid(&pid_file).ends_with('\n'));
        if interrupt {
            finish(command("sh", &["-c", &format!("kill -INT {}", child.id())]), "").exits(0);
        }
        assert_eq!(child.wait().unwrap().code(), Some(if interrupt { 130 } else { 3 }));
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
        if installed("ps") {
            wait_for("the solver's own child ends", || !is_running(pid(&pid_file).trim()));
        }
    }
}
