//! What people who teach, learn and study SAT do with a formula.

use std::collections::BTreeSet;
use std::fs;

use varisat::{ExtendFormula, Lit, Solver};

use crate::support::{INKALA, INKALA_SOLUTION, Run, SEVEN, TYPO, packed, pipe, run, text};

const SMALL: &str = ".1....2..3....4.";
/// Singles alone solve it.
const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

pub fn clauses(cnf: &str) -> Vec<Vec<i64>> {
    let numbers = |line: &str| {
        line.split_whitespace().map(|word| word.parse().unwrap()).take_while(|&n| n != 0).collect()
    };
    cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers).collect()
}

pub fn dimacs(clauses: &[Vec<i64>]) -> String {
    let line =
        |clause: &Vec<i64>| clause.iter().map(|lit| format!("{lit} ")).collect::<String>() + "0\n";
    format!("p cnf 999 {}\n{}", clauses.len(), clauses.iter().map(line).collect::<String>())
}

/// The answer of a solver that knows nothing of this program, as PySAT prints it.
fn answer(cnf: &str) -> String {
    let mut solver = Solver::new();
    for clause in clauses(cnf) {
        solver.add_clause(
            &clause.iter().map(|&lit| Lit::from_dimacs(lit as isize)).collect::<Vec<_>>(),
        );
    }
    match solver.solve().unwrap() {
        true => format!(
            "True\n{:?}\n",
            solver.model().unwrap().iter().map(|lit| lit.to_dimacs()).collect::<Vec<_>>()
        ),
        false => "False\nNone\n".to_owned(),
    }
}

fn encode(args: &[&str]) -> String {
    run(&[&["encode"], args].concat()).exits(0).out
}

fn decode(cnf: &str, options: &[&str]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, cnf).unwrap();
    pipe(&[&["decode", text(file.path()), "-f", "json"], options].concat(), answer(cnf))
}

#[test]
fn every_mix_of_options_decodes_to_the_solution() {
    for puzzle in [INKALA, EASY, "puzzles/killer.json"] {
        let solution = run(&["solve", puzzle]).exits(0).out;
        for level in [
            "--amo=pairwise",
            "--simplify=givens",
            "--simplify=units",
            "--simplify=failed-literals",
            "--simplify",
        ] {
            for more in [
                &["--encoding=minimal", "--numbering=rcd"][..],
                &["--encoding=triad", "--shuffle=3", "--annotate"],
            ] {
                let args = [&[puzzle, level], more].concat();
                let found = decode(&encode(&args), &[]).exits(0).record();
                assert_eq!(packed(&found["solution"]), solution.trim_end(), "{args:?}");
                let refuted = decode(&encode(&[&args[..], &["--exclude-solution"]].concat()), &[]);
                assert_eq!(refuted.exits(0).record()["status"], "unique", "{args:?}");
            }
            assert_eq!(run(&["solve", puzzle, level]).exits(0).out, solution);
        }
    }
    assert_eq!(decode(&encode(&[SEVEN, "--exclude-solution"]), &[]).record()["status"], "multiple");
    for level in ["--simplify=givens", "--simplify=units", "--simplify=failed-literals"] {
        for broken in [TYPO, &INKALA_SOLUTION.replacen('8', "1", 1)] {
            run(&["solve", broken, level]).exits(1).prints(&["unsolvable"]);
            assert_eq!(
                decode(&encode(&[broken, level]), &[]).exits(1).record()["status"],
                "unsolvable"
            );
        }
    }
}

#[test]
fn format_2_is_written_only_for_the_maps_that_need_it() {
    for (option, format) in [
        ("--simplify=units", 1),
        ("--exclude-solution", 1),
        ("--annotate", 1),
        ("--shuffle=1", 2),
        ("--numbering=rcd", 2),
    ] {
        assert!(
            encode(&[INKALA, option]).starts_with(&format!("c sudoku-sat format {format}\n")),
            "{option}"
        );
    }
}

#[test]
fn each_level_deduces_what_its_name_says() {
    let variables = |puzzle, encoding, level| {
        let size = run(&["encode", puzzle, "--stats", "-f", "json", "--encoding", encoding, level]);
        size.exits(0).record()["variables"].as_u64().unwrap()
    };
    // Kwon and Jain leave a variable for each digit that no given in the cell's houses has.
    let sees = |a: usize, b: usize| {
        a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3)
    };
    let taken = |cell| {
        EASY.char_indices()
            .filter(|&(at, c)| c != '.' && sees(cell, at))
            .map(|(_, c)| c)
            .collect::<BTreeSet<_>>()
    };
    let open: usize = EASY.match_indices('.').map(|(cell, _)| 9 - taken(cell).len()).sum();
    assert_eq!(variables(EASY, "extended", "--simplify=givens"), open as u64);
    assert_eq!(variables(EASY, "extended", "--simplify=units"), 0);
    assert!(
        variables(SEVEN, "minimal", "--simplify=failed-literals")
            < variables(SEVEN, "minimal", "--simplify=units")
    );
}

#[test]
fn annotations_say_what_each_clause_and_auxiliary_variable_means() {
    let cnf = encode(&[SMALL, "--annotate"]);
    assert_eq!(clauses(&cnf), clauses(&encode(&[SMALL])));
    let rung = "x66 is an auxiliary variable: it helps to say that r1c1 has at most one digit; \
        it is true if r1c1 is 3, or r1c1 is 4; it is false if r1c1 is 1, or r1c1 is 2\n";
    assert!(encode(&[SMALL, "--annotate", "--amo=ladder"]).contains(rung));
    for pair in [
        "c given: r1c2 is 1\n5 0",
        "c row 1 has at most one 2: r1c1 is not 2, or r1c3 is not 2\n-2 -10 0",
    ] {
        assert!(cnf.contains(pair), "{pair}");
    }
    for args in [
        &[SMALL, "--amo=product", "--encoding=triad"][..],
        &["puzzles/killer.json", "--simplify=givens"],
    ] {
        let cnf = encode(&[args, &["--annotate"]].concat());
        let body: Vec<&str> = cnf.lines().skip_while(|line| !line.starts_with('p')).collect();
        assert!(body.windows(2).all(|pair| pair[1].starts_with('c') || pair[0].starts_with('c')));
        let names = |line: &&str| {
            line.split([' ', ','])
                .filter_map(|word| word.strip_prefix('x')?.parse::<u32>().ok())
                .collect::<Vec<_>>()
        };
        let explained: BTreeSet<_> = body
            .iter()
            .filter(|line| line.contains("is an auxiliary variable"))
            .map(|line| names(line)[0])
            .collect();
        assert!(
            !explained.is_empty()
                && body.iter().flat_map(names).all(|name| explained.contains(&name))
        );
    }
}

#[test]
fn families_add_up_and_name_the_rules() {
    let families = |args: &[&str]| {
        let size = run(&[&["encode", "--stats", "-f", "json"], args].concat()).exits(0).record();
        let sum: u64 =
            size["families"].as_object().unwrap().values().map(|n| n.as_u64().unwrap()).sum();
        assert_eq!((sum, &size["clauses"]), (clauses(&encode(args)).len() as u64, &sum.into()));
        size["families"].clone()
    };
    let plain = families(&[INKALA]);
    assert_eq!(
        [&plain["givens"], &plain["a digit in each cell"], &plain["no repeat in each box"]],
        [21, 81, 2916]
    );
    // Each of the 128 diagonal neighbours, of which 72 share a box, for each of 9 digits.
    assert_eq!(families(&[INKALA, "--rule", "anti-king"])["anti-king rule"], 56 * 9);
    assert!(
        families(&[
            "puzzles/killer.json",
            "--simplify=units",
            "--amo=ladder",
            "--exclude-solution"
        ])["killer cage"]
            .is_u64()
    );
}

#[test]
fn the_parts_make_the_whole_and_givens_read_back() {
    let part = |name| encode(&[INKALA, "--part", name, "--numbering", "rcd"]);
    assert_eq!([clauses(&part("givens")), clauses(&part("rules"))].concat(), clauses(&part("all")));
    assert_eq!(part("rules"), encode(&["--size", "9", "--numbering", "rcd"]));
    assert_eq!(clauses(&part("givens"))[..2], [[118], [233]]);
    pipe(&["show"], part("givens")).exits(0).prints(&[INKALA]);
    assert_eq!(clauses(&encode(&["--size", "16", "--numbering", "rcd"]))[0][0], 17 * 17 + 17 + 1);
}

#[test]
fn a_students_formula_is_marked() {
    let right = clauses(&encode(&[INKALA, "--numbering", "rcd", "--encoding", "minimal"]));
    let mark = |clauses: &[Vec<i64>]| decode(&dimacs(clauses), &["--numbering", "rcd"]);
    assert_eq!(packed(&mark(&right).exits(0).record()["solution"]), INKALA_SOLUTION);
    let no_boxes = mark(&right[..right.len() - 2916])
        .exits(4)
        .says("\"no repeat in each box\"")
        .says("\nthis grid is WRONG:\n");
    assert!(no_boxes.record()["solution"].is_null());
    mark(&[&right[..], &[vec![-121]]].concat()).exits(1).says("a clause was added or changed");
    decode(&dimacs(&right), &[]).exits(0).says("fit the numbering rcd");
    decode(&dimacs(&right), &["--numbering", "rcd", "--size", "16"])
        .exits(2)
        .says("it is for a 9x9 grid, not a 16x16");
}

#[test]
fn an_added_clause_is_not_the_solvers_fault() {
    let edited = decode(&(encode(&[INKALA]) + "-10 0\n"), &[]).exits(1).says("a clause was added");
    assert_eq!(edited.record()["status"], "changed");
}

#[test]
fn a_shuffle_depends_on_its_seed_alone() {
    let shuffled = |seed| encode(&[SMALL, "--shuffle", seed]);
    assert!(shuffled("1") == shuffled("1") && clauses(&shuffled("1")) != clauses(&shuffled("2")));
    let lengths = |cnf: &str| clauses(cnf).iter().map(Vec::len).collect::<Vec<_>>();
    assert_ne!(lengths(&shuffled("1")), lengths(&encode(&[SMALL])));
}

#[test]
fn model_counters_are_shown_the_cells_where_there_are_other_variables() {
    let shown = |cnf: String| {
        let lines = cnf
            .lines()
            .take_while(|line| !line.starts_with('p'))
            .filter_map(|line| line.strip_prefix("c p show "));
        lines.flat_map(|line| clauses(line).concat()).collect::<Vec<_>>()
    };
    assert_eq!(shown(encode(&[SMALL, "--amo", "ladder"])), Vec::from_iter(1..=64));
    assert_eq!(shown(encode(&[SMALL])), [0; 0]);
}

#[test]
fn packed_formulas_and_utf16_answers_decode() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("p.cnf.xz");
    encode(&[INKALA, "-o", text(&file)]);
    assert!(fs::read(&file).unwrap().starts_with(b"\xfd7zXZ"));
    let said = format!("\u{feff}{}", answer(&encode(&[INKALA])));
    let utf16: Vec<u8> = said.encode_utf16().flat_map(u16::to_le_bytes).collect();
    pipe(&["decode", text(&file)], utf16).exits(0).prints(&[INKALA_SOLUTION]);
}

#[test]
fn older_formulas_in_a_directory_are_pointed_out() {
    let directory = tempfile::tempdir().unwrap();
    let write = |puzzles: &[&str]| {
        run(&[&["encode", "-o", text(directory.path())], puzzles].concat()).exits(0)
    };
    assert!(!write(&[SMALL; 3]).err.contains("older") && !write(&[SMALL; 3]).err.contains("older"));
    write(&[SMALL; 2]).says("older formulas remain").says("000003.cnf");
}

#[test]
fn partly_filled_grids_are_solvable_and_repeat_by_seed() {
    for (args, kept) in [
        (&["--size", "16"][..], 179),
        (&["--size", "9", "--rule", "diagonals"], 57),
        (&["--box", "1x7"], 34),
    ] {
        let made = |seed| {
            run(&[&["generate", "--fill", "70", "--seed", seed], args].concat()).exits(0).out
        };
        assert!(made("1") == made("1") && made("1") != made("2"));
        let puzzle = pipe(&["show", "-f", "json"], made("1")).record();
        let cells =
            puzzle["givens"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        assert_eq!(cells.filter(|&cell| cell != 0).count(), kept);
        pipe(&["solve", "--first"], made("1")).exits(0);
    }
}
