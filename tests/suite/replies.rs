//! Marking what people and models really reply.

use std::fs;

use serde_json::json;
use sudoku_sat::{Attempt, Entry, Grid, Puzzle, ReadOptions, Reader};

use crate::support::{INKALA, INKALA_SOLUTION, SEVEN, in_project, pipe, run, text};

/// The solution with two digits of its first row swapped.
const WRONG: &str =
    "821753649943682175675491283154237896369845721287169534521974368438526917796318452";

fn grid_in(reply: &str) -> Option<String> {
    Attempt::from(reply).grid(&INKALA.parse().unwrap()).ok().map(|grid| grid.to_string())
}

/// Each row's number and its cells with this between them, as `row` sets them out.
fn lines(grid: &str, between: &str, row: impl Fn(usize, String) -> String) -> String {
    let cells = Vec::from_iter(grid.chars().map(String::from));
    cells.chunks(9).zip(1..).map(|(cells, number)| row(number, cells.join(between))).collect()
}

fn forms(grid: &str) -> Vec<String> {
    let plain = lines(grid, " ", |_, row| format!("{row}\n"));
    let list = lines(grid, ", ", |k, row| format!("[{row}]{}", if k < 9 { ", " } else { "" }));
    let band = |k: usize, border: &str| {
        if k.is_multiple_of(3) && k < 9 { border.to_owned() } else { String::new() }
    };
    vec![
        grid.to_owned(),
        format!("The answer is {grid}."),
        format!("#### {grid}"),
        format!("答案是{grid}。"),
        format!("\\boxed{{{grid}}}"),
        format!("**{grid}**"),
        plain.clone(),
        format!("```text\n{plain}```"),
        format!("<answer>{}</answer>", plain.trim()),
        json!({ "reasoning": "Row 1 needs a 5", "final": plain }).to_string(),
        format!("grid = [{list}]"),
        format!("[{}]", list.replace("], ", "],\n ")),
        format!("[{}]", list.replace(", ", ",\n")),
        lines(grid, "", |_, row| format!("{row}/")),
        lines(grid, " ", |k, row| format!("Row {k}: {row}; ")),
        lines(grid, ",\n", |k, row| format!("\"row_{k}\": [\n{row}\n],\n")),
        lines(grid, " & ", |k, row| format!("{row} \\\\{}\n", band(k, "[4pt]\n\\hline"))),
        lines(grid, "__ __", |_, row| format!("__{row}__\n")),
        format!("So... {grid}..."),
        lines(grid, "", |k, row| format!("{k}. {row}\n")),
        lines(grid, " ", |k, row| format!("> {row}\n{}", band(k, ">\n"))),
        lines(grid, ", ", |k, row| format!("- **Row {k}:** {row} (sums to 45)\n")),
        lines(grid, " ", |k, row| format!("R{k} {row}\n\n")),
        lines(grid, " ", |k, row| format!("| {row} |\n{}", band(k, "+------+------+\n"))),
        format!(
            "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|:-:|---|\n{}",
            lines(grid, "** | **", |k, row| format!("| {k} | **{row}** |\n"))
        ),
        format!(
            "$$\\begin{{array}}{{|*{{9}}{{c|}}}}\\hline {}\\end{{array}}$$",
            lines(grid, " & \\color{red}", |_, row| format!("{row} \\\\ \\cline{{1-9}} "))
        ),
        format!(
            "<table>{}</table>",
            lines(grid, "</td><td>", |_, row| format!("<tr><td>{row}</td></tr>"))
        ),
    ]
}

#[test]
fn the_last_grid_is_the_answer_in_any_form_after_any_other() {
    for (first, last) in [(WRONG, INKALA_SOLUTION), (INKALA_SOLUTION, WRONG), (INKALA, WRONG)] {
        for answer in forms(last) {
            assert_eq!(grid_in(&answer).as_deref(), Some(last), "{answer}");
            for earlier in forms(first) {
                let reply =
                    format!("Step 1: r5c5 is 4.\n{earlier}\nWait, no thermo.\n{answer}\nDone!");
                assert_eq!(grid_in(&reply).as_deref(), Some(last), "{reply}");
            }
        }
    }
}

#[test]
fn a_check_of_the_answer_is_no_answer() {
    let digit = |k: usize| INKALA_SOLUTION.as_bytes()[k % 9 * 9 + k / 9] as char;
    let columns: String = (0..81).map(digit).collect();
    let in_order = "123456789".repeat(9);
    for check in [
        lines(&columns, " ", |k, cells| format!("Column {k}: {cells} ✓\n")),
        lines(&columns, " ", |k, cells| format!("C{k}: {cells}\n")),
        format!("Columns:\n{}", lines(&columns, " ", |_, cells| format!("{cells}\n"))),
        lines(&in_order, ",", |k, cells| format!("Row {k} has {cells}\n")),
        format!("It keeps the givens of {INKALA}"),
        lines(WRONG, " ", |k, row| if k < 5 { row + "\n" } else { String::new() }),
    ] {
        for answer in forms(INKALA_SOLUTION) {
            let reply = format!("{answer}\n\n{check}");
            assert_eq!(grid_in(&reply).as_deref(), Some(INKALA_SOLUTION), "{reply}");
        }
    }
}

#[test]
fn the_puzzle_alone_is_wrong_and_no_grid_is_invalid() {
    let replies =
        [format!("I was given {INKALA} and give up"), "No. r1c1 is 8.".into(), WRONG.into()];
    let file = replies.map(|reply| format!("{}\n", json!({"puzzle": INKALA, "reply": reply})));
    let records = pipe(&["verify", "-", "-f", "json"], file.concat()).exits(2).records();
    assert_eq!(
        Vec::from_iter(records.iter().map(|it| &it["status"])),
        ["wrong", "invalid", "wrong"]
    );
    let credit = ["cells_right", "cells_wrong", "cells_blank", "givens_changed"];
    assert_eq!(credit.map(|name| &records[0][name]), [0, 0, 60, 0]);
    assert_eq!(credit.map(|name| &records[2][name]), [58, 2, 0, 0]);
    assert!(run(&["verify", SEVEN, SEVEN, "-f", "json"]).record()["cells_right"].is_null());
}

#[test]
fn a_file_for_one_puzzle_is_one_reply() {
    let reply = format!("Let me think.\n\n{WRONG}\n\nThat fails.\n#### {INKALA_SOLUTION}\n");
    pipe(&["verify", INKALA, "-"], reply).exits(0);
    let data_set = format!("id,solution\n1,{WRONG}\n2,{INKALA_SOLUTION}\n");
    pipe(&["verify", INKALA, "-"], data_set).exits(2).says("number");
    pipe(&["verify", INKALA, "-"], format!("{WRONG}\n{INKALA_SOLUTION}\n")).exits(2).says("number");
}

#[test]
fn our_own_solutions_are_correct_in_every_format() {
    for name in ["jigsaw.txt", "killer.txt", "chaos.txt", "loop.txt", "samurai.txt"] {
        let path = in_project("puzzles").join(name);
        for format in ["line", "grid", "csv", "json", "text"] {
            let solved = run(&["solve", text(&path), "-f", format]).exits(0).out;
            pipe(&["verify", text(&path), "-"], solved).exits(0);
        }
    }
}

#[test]
fn large_grids_and_letters_are_found_too() {
    for options in [&["--size", "16"][..], &["--alphabet", "A-F"], &["--alphabet", "0-F"]] {
        let made = run(&[&["generate", "--fill", "100", "--seed", "1"], options].concat()).out;
        let entry: Entry = made.parse().unwrap();
        let drawn = pipe(&["show", "-f", "csv"], &made).out;
        let blank = entry.puzzle.with_givens(Grid::empty(entry.puzzle.shape()));
        let found = Attempt::from(&*format!("Here it is:\n{drawn}Is that 1 right?")).grid(&blank);
        assert_eq!(&found.unwrap(), entry.puzzle.givens(), "{drawn}");
    }
}

#[test]
fn a_lone_line_reads_as_it_does_in_a_stream() {
    for line in [INKALA.to_owned(), INKALA.replace('.', "0"), "1".repeat(81), ".".repeat(81)] {
        let streamed = Reader::new(line.as_bytes(), &ReadOptions::default()).next().unwrap();
        assert_eq!(format!("{:?}", line.parse::<Entry>()), format!("{streamed:?}"));
    }
}

#[test]
fn every_sample_keeps_its_rules_through_serde() {
    for name in ["jigsaw.txt", "killer.txt", "chaos.txt", "samurai.txt"] {
        let text = fs::read_to_string(in_project("puzzles").join(name)).unwrap();
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(serde_json::from_value::<Puzzle>(json!(puzzle)).unwrap(), puzzle, "{name}");
    }
    assert!(serde_json::from_str::<Puzzle>("\"123\"").is_err());
}
