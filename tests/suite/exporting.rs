//! `encode`, `decode` and `prove`, with no external program.

use std::fs;

use sudoku_sat::{
    Amo, DecodeError, EncodeOptions, Encoding, Puzzle, SolveOptions, Verdict, count, decode, encode,
};
use varisat::Solver;

use crate::support::{
    INKALA, INKALA_SOLUTION, SEVEN, TYPO, in_project, large_grid, pipe, run, text,
};

pub fn every_option() -> Vec<EncodeOptions> {
    let mut all = Vec::new();
    for encoding in [Encoding::Minimal, Encoding::Efficient, Encoding::Extended, Encoding::Triad] {
        for amo in
            [Amo::Pairwise, Amo::Ladder, Amo::Commander, Amo::Bimander, Amo::Bitwise, Amo::Product]
        {
            for simplify in [None, Some(sudoku_sat::SimplifyLevel::Full)] {
                let mut options = EncodeOptions::default();
                (options.encoding, options.amo, options.simplify) = (encoding, amo, simplify);
                all.push(options);
            }
        }
    }
    all
}

fn export(puzzle: &str, options: &EncodeOptions) -> String {
    let mut cnf = Vec::new();
    encode(&puzzle.parse().unwrap(), options, &mut cnf).unwrap();
    String::from_utf8(cnf).unwrap()
}

/// What a solver would print. varisat's own parser insists on an exact header.
pub fn answer(cnf: &str) -> String {
    let mut solver = Solver::new();
    solver.add_dimacs_cnf(cnf.as_bytes()).unwrap();
    if !solver.solve().unwrap() {
        return "s UNSATISFIABLE\n".to_owned();
    }
    let lits: String = solver.model().unwrap().iter().map(|lit| format!("v {lit}\n")).collect();
    format!("s SATISFIABLE\n{lits}v 0\n")
}

fn verdict(cnf: &str, answer: &str) -> Result<Verdict, DecodeError> {
    decode(cnf.as_bytes(), answer.as_bytes()).map(|decoded| decoded.verdict)
}

fn solved(grid: &str) -> Verdict {
    Verdict::Solved(grid.parse::<Puzzle>().unwrap().givens().clone())
}

#[test]
fn every_encoding_has_exactly_the_288_grids() {
    // Each model is verified and then blocked on its cell variables, so a model that is no grid
    // is an error, and a grid that is no model changes the count.
    let empty = "................".parse().unwrap();
    for encoding in every_option() {
        let mut options = SolveOptions::default();
        options.encoding = Some(encoding);
        let counted = count(&empty, &options, None, |_| ()).unwrap();
        assert_eq!((counted.count, counted.complete), (288, true), "{encoding:?}");
    }
}

#[test]
fn the_textbook_encodings_have_their_published_sizes() {
    for (encoding, size) in [("minimal", 8829), ("efficient", 11745), ("extended", 11988)] {
        let args = ["encode", &".".repeat(81), "--encoding", encoding];
        assert!(run(&args).out.contains(&format!("\np cnf 729 {size}\n")));
        run(&[&args[..], &["--stats"]].concat())
            .prints(&[&format!("729 variables, {size} clauses")]);
    }
    pipe(&["encode", "--stats"], large_grid(10, 0))
        .prints(&["1000000 variables, 198040000 clauses"]);
}

#[test]
fn givens_are_unit_clauses_in_the_textbook_numbering() {
    let cnf = export(INKALA, &EncodeOptions::default());
    let units: Vec<&str> = cnf
        .lines()
        .filter_map(|line| line.strip_suffix(" 0"))
        .filter(|lits| !lits.contains(' '))
        .collect();
    // r1c1 = 8 and r2c3 = 3.
    assert_eq!((units.len(), &units[..2]), (21, &["8", "102"][..]));
}

#[test]
fn a_simplified_formula_has_each_clause_once() {
    let cnf = run(&["encode", INKALA, "--simplify"]).out;
    let mut clauses: Vec<Vec<&str>> = cnf
        .lines()
        .filter(|l| !l.starts_with(['c', 'p']))
        .map(|l| l.split(' ').collect())
        .collect();
    clauses.iter_mut().for_each(|clause| clause.sort_unstable());
    clauses.sort();
    assert!(clauses.len() > 1000 && clauses.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn every_encoding_makes_the_round_trip() {
    let tall = "2.31...3..14............41..5...64.1 # sudoku-sat: box=3x2";
    for options in every_option() {
        for (puzzle, status) in
            [(tall, true), (INKALA, true), (INKALA_SOLUTION, true), ("11..............", false)]
        {
            let cnf = export(puzzle, &options);
            let decoded = decode(cnf.as_bytes(), answer(&cnf).as_bytes()).unwrap();
            assert_eq!(decoded.puzzle, puzzle.parse().unwrap());
            assert_eq!(decoded.verdict.solution().is_some(), status, "{options:?} {puzzle}");
        }
    }
}

#[test]
fn candidates_restrict_the_export() {
    let marked =
        "12 34 1234 1234\n".to_owned() + &"1234 1234 1234 1234\n".repeat(2) + "1234 1234 1234 /\n";
    let cnf = export(&marked, &EncodeOptions::default());
    assert!(cnf.contains("c sudoku-sat candidates r1c2 3 4\n"));
    assert_eq!(answer(&cnf), "s UNSATISFIABLE\n");
}

#[test]
fn files_of_every_released_format_still_decode() {
    for (name, grid) in [
        ("format-1", "2134342143121243"),
        ("format-1-simplified", "3412123423414123"),
        ("format-1-variant", "2134341243211243"),
        ("format-2-rcd", "2134342143121243"),
        ("format-2-explicit", "2134342143121243"),
        ("format-3", "size 2x4\ndigits 0-3\n20131320"),
        ("format-4", "2134342143121243"),
    ] {
        let cnf = fs::read_to_string(in_project(&format!("tests/exports/{name}.cnf"))).unwrap();
        let stored =
            fs::read_to_string(in_project(&format!("tests/exports/{name}.answer"))).unwrap();
        assert_eq!(verdict(&cnf, &stored), Ok(solved(grid)), "{name}");
    }
}

#[test]
fn a_long_comment_is_continued_and_reads_back() {
    let cnf = run(&["encode", "puzzles/killer.txt"]).out;
    let label = "long \\ label ".repeat(70);
    let labelled = pipe(&["encode"], format!("{INKALA} {label}end")).out;
    for cnf in [&cnf, &labelled] {
        assert!(cnf.lines().filter(|line| line.starts_with('c')).all(|line| line.len() < 1000));
        assert!(verdict(cnf, &answer(cnf)).unwrap().solution().is_some());
    }
    assert!(labelled.starts_with("c sudoku-sat format 4"));
    let decoded = decode(labelled.as_bytes(), answer(&labelled).as_bytes()).unwrap();
    assert_eq!(decoded.label, Some(label + "end"));
}

#[test]
fn each_bad_answer_has_its_own_message_and_no_grid() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("inkala.cnf");
    run(&["encode", INKALA, "-o", text(&path)]).exits(0);
    let good = answer(&fs::read_to_string(&path).unwrap());
    let other = answer(&export(SEVEN, &EncodeOptions::default()));
    pipe(&["decode", text(&path)], &good).exits(0).prints(&[INKALA_SOLUTION]);
    for (answer, code, message) in [
        (&good[..good.len() / 2], 2, "truncated"),
        ("s SATISFIABLE\nv -1 -2 -3\n", 2, "truncated"),
        ("SATISFIABLE\n", 2, "result file"),
        ("s UNKNOWN\n", 3, "gave up"),
        ("", 3, "no answer"),
        (&other, 4, "some other formula"),
        ("s SATISFIABLE\nv 730 0\n", 4, "some other formula"),
        ("s UNSATISFIABLE\n", 4, "the backtracker found"),
    ] {
        let done = pipe(&["decode", text(&path)], answer).exits(code).says(message);
        assert!(!done.out.contains(char::is_numeric), "{done:?}");
    }
}

#[test]
fn false_variables_may_be_left_out() {
    let cnf = export(INKALA, &EncodeOptions::default());
    let positive: String = answer(&cnf)
        .lines()
        .filter(|line| !line.contains('-'))
        .flat_map(|line| [line, "\n"])
        .collect();
    assert_eq!(verdict(&cnf, &positive), Ok(solved(INKALA_SOLUTION)));
}

#[test]
fn a_file_that_is_not_ours_or_not_whole_is_refused() {
    let cnf = export(INKALA, &EncodeOptions::default());
    let good = answer(&cnf);
    for (damaged, cause) in [
        ("p cnf 729 0\n".to_owned(), "no usual numbering"),
        (cnf.replace("format 1", "format 99"), "upgrade"),
        (cnf.replacen("givens 8", "givens 10", 1), "damaged"),
        (cnf[..cnf[..cnf.len() / 2].rfind('\n').unwrap()].to_owned(), "promises 12009 clauses"),
    ] {
        let error = verdict(&damaged, &good).unwrap_err();
        assert!(matches!(&error, DecodeError::BadFormula(text) if text.contains(cause)), "{error}");
    }
}

#[test]
fn several_puzzles_need_a_directory_and_labels_do_not_name_files() {
    let input = format!("{INKALA} ../../escape\n{}\n{SEVEN} /etc/x\n", &INKALA[..80]);
    pipe(&["encode"], &input).exits(2).prints(&[]);
    pipe(&["encode", INKALA, SEVEN], "").exits(2).prints(&[]).says("-o DIR");
    let directory = tempfile::tempdir().unwrap();
    let out = directory.path().join("formulas");
    pipe(&["encode", "-o", text(&out)], &input).exits(2);
    let mut names: Vec<_> =
        fs::read_dir(&out).unwrap().map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["000001.cnf", "000003.cnf"]);
}

#[test]
fn a_formula_past_the_limit_is_refused_before_it_starts() {
    let grid = large_grid(10, 90);
    pipe(&["encode"], &grid).exits(2).prints(&[]).says("clauses").says("--simplify");
    pipe(&["encode", "--simplify"], &grid).exits(0);
}

#[test]
fn a_proof_s_formula_is_the_puzzle_without_its_solution() {
    let directory = tempfile::tempdir().unwrap();
    let out = directory.path().join("proof");
    let both = run(&["prove", SEVEN, "-o", text(&out)]).exits(1).says("several solutions");
    assert!(both.lines()[0] != both.lines()[1] && !out.exists());

    run(&["prove", INKALA, "-o", text(&out)])
        .exits(0)
        .prints(&[INKALA_SOLUTION])
        .says("proof.drat");
    let cnf = fs::read_to_string(out.join("formula.cnf")).unwrap();
    assert!(matches!(verdict(&cnf, &answer(&cnf)), Ok(Verdict::Unique(_))));
    let without_last =
        cnf[..=cnf.trim_end().rfind('\n').unwrap()].replace("729 12010", "729 12009");
    assert!(answer(&without_last).starts_with("s SATISFIABLE"));
    run(&["prove", TYPO, "-o", text(&out)]).exits(0).prints(&["unsolvable"]);
}
