//! Rectangles, other ranges of digits, and overlapping grids, through every command.

use std::fs;

use sudoku_sat::{Layout, Puzzle};

use crate::exporting::answer;
use crate::puzzle_text::assert_refused;
use crate::support::{in_project, pipe, read, run, text};

pub fn samurai() -> String {
    fs::read_to_string(in_project("puzzles/samurai.txt")).unwrap()
}

#[test]
fn a_samurai_needs_no_flag_however_it_was_saved() {
    let (spaced, expected) = (samurai(), samurai().parse::<Puzzle>().unwrap());
    assert_eq!(expected.shape(), Layout::Samurai.shape());
    let packed: Vec<String> = spaced
        .lines()
        .map(|row| format!("{:21}", row.chars().step_by(2).collect::<String>()))
        .collect();
    let each_row =
        |change: &dyn Fn(&str) -> String| packed.iter().map(|row| change(row)).collect::<Vec<_>>();
    let mut forms: Vec<String> = [" ", "", ".", "-", "x", "#", "*"]
        .iter()
        .map(|gap| each_row(&|row| row.replace(' ', gap)).join("\n"))
        .collect();
    forms.extend([
        each_row(&|row| row.replace([' ', '.'], "0")).join("\r\n"),
        each_row(&|row| row.replace([' ', '.'], "-")).join("\n"),
        each_row(&|row| row.replace('.', " ")).join("\n"),
        each_row(&|row| {
            row.chars().map(|c| c.to_string().replace([' ', '.'], "")).collect::<Vec<_>>().join(",")
        })
        .join("\n"),
        packed.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join("\n\n"),
        packed.concat().replace(' ', ""),
        packed.concat().replace(' ', "."),
        [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
            .iter()
            .flat_map(|&(top, left)| {
                packed[top..top + 9].iter().map(move |row| &row[left..left + 9])
            })
            .collect(),
    ]);
    for form in forms {
        let found: Vec<_> = read(format!("{form}\n\n{form}\n"))
            .into_iter()
            .map(|entry| entry.map(|entry| entry.puzzle))
            .collect();
        assert_eq!(found, [Ok(expected.clone()), Ok(expected.clone())], "{form}");
    }
}

#[test]
fn overlapping_grids_may_come_one_after_the_other() {
    let whole: Puzzle = samurai().parse().unwrap();
    let cell = |row, column| {
        whole
            .givens()
            .get(whole.shape().cell(row, column).unwrap())
            .map_or(".".to_owned(), |it| it.to_string())
    };
    let grid = |(top, left): (usize, usize)| -> String {
        (top..top + 9)
            .map(|row| (left..left + 9).map(|column| cell(row, column)).collect::<String>() + "\n")
            .collect()
    };
    let grids = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)].map(grid);
    let lines = grids.clone().map(|grid| grid.replace('\n', ""));
    let shown = |text: String| pipe(&["show", "--layout", "samurai"], text);
    for text in [
        grids.concat(),
        grids.join("\n"),
        grids.join("\nNext grid\n"),
        lines.join("\n"),
        format!("{lines:?}"),
    ] {
        shown(text).exits(0).prints(&[&whole.to_string()]);
    }
    let mut clashing = lines;
    clashing[0].replace_range(80.., "1");
    clashing[2].replace_range(20..21, "2");
    shown(clashing.join("\n")).exits(2).says("r9c9 is `2` in this grid, but `1` in one before it");
}

#[test]
fn a_damaged_layout_is_refused_in_its_place() {
    let rows: Vec<String> = samurai().lines().map(str::to_owned).collect();
    let with_row = |row: &str| format!("layout samurai\n{row}\n{}", rows[1..].join("\n"));
    assert_refused(&with_row(&rows[0][2..]), "2:1: the row");
    assert_refused(&with_row(&rows[0].replace("       ", " . 7 . ")), "2:21: `7` stands where");
    assert_refused(
        &format!("layout samurai\n{}", rows[..20].join("\n")),
        "has 20 rows: expected 21",
    );
    assert_refused(&samurai()[2..], "cells");
    assert_refused("layout samuray", "expected samurai, butterfly");
    pipe(&["solve", "--layout", "sohei"], samurai()).exits(2);
}

#[test]
fn every_command_works_on_every_kind_of_shape() {
    let directory = tempfile::tempdir().unwrap();
    let (file, cnf) = (directory.path().join("puzzle.txt"), directory.path().join("puzzle.cnf"));
    for frame in [
        "size 4x6",
        "size 4\ndigits 0-3\ncage 1 r1c1 r1c2",
        "size 3x3\ndigits 1-5",
        "size 4\ngrids r1c1 r3c3",
        "size 2x3\ndigits 0-10",
    ] {
        let full = pipe(&["solve", "--first", "--format", "text"], frame).exits(0).out;
        fs::write(&file, pipe(&["minimize", "--seed", "1", "--format", "text"], full).exits(0).out)
            .unwrap();
        let (file, cnf) = (text(&file), text(&cnf));
        let solved =
            run(&["solve", "--require-unique", "--cross-check", "always", file]).exits(0).out;
        assert_eq!(run(&["solve", "--engine", "backtrack", file]).out, solved);
        for format in ["line", "grid", "csv", "text"] {
            pipe(&["verify", file, "-"], run(&["solve", "--format", format, file]).out).exits(0);
        }
        assert!(run(&["solve", "--format", "table", file]).out.contains(solved.trim()), "{frame}");
        for options in [&[][..], &["--simplify"], &["--numbering", "rcd"], &["--annotate"]] {
            run(&[&["encode", file, "-o", cnf], options].concat()).exits(0);
            assert_eq!(
                pipe(&["decode", cnf], answer(&fs::read_to_string(cnf).unwrap())).exits(0).out,
                solved
            );
        }
        run(&["prove", file, "-o", text(&directory.path().join("proof"))]).exits(0);
        assert_eq!(
            run(&["explain", "--format", "json", file]).record()["redundant"],
            serde_json::json!([])
        );
        pipe(&["count"], run(&["candidates", file]).out).prints(&["1"]);
    }
}

#[test]
fn json_counts_digits_from_1_and_has_null_for_no_cell() {
    let record = pipe(&["solve", "--format", "json"], "size 1x3\ndigits 0-2\n0 . 1").record();
    assert_eq!(record["solution"], serde_json::json!([[1, 3, 2]]));
    let record =
        pipe(&["show", "--format", "json"], "size 1x2\ngrids r1c1 r2c2\n1 .\n  . 1").record();
    assert_eq!(record["givens"], serde_json::json!([[1, 0, null], [null, 0, 1]]));
}

#[test]
fn a_symmetry_that_the_shape_lacks_is_refused() {
    run(&["generate", "--layout", "windmill", "--symmetry", "mirror"])
        .exits(2)
        .says("does not have that symmetry");
}
