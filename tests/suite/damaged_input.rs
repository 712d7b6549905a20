//! Damage is an error in its place: never padded, dropped or taken for a title.

use std::io::Read;

use rand::RngExt;
use rand::seq::IndexedRandom;
use sudoku_sat::{ReadOptions, Reader};

use crate::input_forms::{documents, grids, lines};
use crate::support::{INKALA, INKALA_SOLUTION, SEVEN, blank_as, read, rng, rows};

/// Each result as its givens or its error.
fn outcomes(input: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |result: Result<sudoku_sat::Entry, _>| {
        result.map_or_else(
            |e: sudoku_sat::ReadError| e.to_string(),
            |e| e.puzzle.givens().to_string(),
        )
    };
    read(input).into_iter().map(describe).collect()
}

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, message: &str) {
    let outcomes = outcomes(input);
    assert!(
        matches!(&outcomes[..], [only] if only.contains(message)),
        "no {message:?} in {outcomes:#?}"
    );
}

#[test]
fn errors_give_the_place_the_text_and_what_was_expected() {
    let csv = rows(INKALA, ",", blank_as("0")).join("\n");
    let packed = rows(INKALA, "", String::from).join("\n");
    assert_refused(
        &INKALA[..80],
        "1:1: `8..........36......7..9.2...5...7.......…` has 80 cells: expected 81",
    );
    assert_refused(
        csv.replacen("3,6", "12,6", 1),
        "2:5: `12` is no cell of a 9x9 grid: expected 1-9",
    );
    assert_refused(
        csv.replacen("3,6,", "3,", 1),
        "2:1: the row `0,0,3,0,0,0,0,0` has 8 cells: expected 9",
    );
    assert_refused(packed.replacen("7..9", "7.q9", 1), "3:4: `q` is no cell");
    assert_refused(packed.replacen(".7..9.2..", "something", 1), "3:1: `s` is no cell");
    assert_refused(&packed[10..], "has 8 rows of 9 cells");
    assert_refused(format!("{packed}\n........."), "has 10 rows of 9 cells");
    assert_refused(
        "quizzes,solutions\n4.3E+78,8.64E+80",
        "2:1: `4.3E+78` is a number that a spreadsheet has rounded",
    );
    let zeros = INKALA.replace('.', "0");
    assert_refused(format!("{},{INKALA_SOLUTION}", &zeros[11..]), "lost its leading zeros");
    assert_refused(format!("{},{INKALA_SOLUTION}", &zeros[..80]), "has 80 cells: expected 81");
    assert_refused(
        "[[0, 0, 6, ..., 0, 4, 0],\n ...,\n [0, 3, 0, ..., 5, 0, 0]]",
        "printed only in part",
    );
    assert_refused("[[0, 0, 6, 1],\n [0, 3, 0, 2],", "1:1: this bracket is never closed");
    assert_refused("12345\n".repeat(5), "no boxes fit a 5x5 grid");
    assert_refused(format!(":0000:x:{}:::", INKALA.replace('3', "+3")), "HoDoKu");
    assert_refused("u5 12 6 23 3 7 9 4 8", ".sdx");
    assert_refused("", "no puzzle found");
    assert_refused("# only\n\nwords here\n", "no puzzle found");
}

#[test]
fn a_grid_that_lost_a_row_keeps_its_place() {
    // Column numbers above eight rows make a sound grid, so a note is all that can be given.
    let is_trusted = |entry: &sudoku_sat::Entry| !entry.notes.concat().contains("a row is missing");
    for (grid, good) in grids(INKALA).iter().zip(grids(SEVEN)) {
        let is_fifth_row =
            |line: &&str| line.replace(|c: char| !('2'..='9').contains(&c), "").contains("457");
        let lost = grid.lines().skip(3).find(is_fifth_row).unwrap();
        let damaged = grid.replacen(&format!("{lost}\n"), "", 1);
        for between in ["\n", "Next\n"] {
            let input = format!("{good}{between}{damaged}{between}{good}");
            let results: Vec<_> = read(&input)
                .into_iter()
                .map(|r| r.ok().filter(is_trusted).map(|e| e.puzzle.givens().to_string()))
                .collect();
            assert_eq!(
                results,
                [Some(SEVEN.to_owned()), None, Some(SEVEN.to_owned())],
                "in\n{input}"
            );
        }
    }
}

#[test]
fn a_damaged_record_costs_only_itself() {
    let nested = format!("[[{}]]", rows(INKALA, ",", blank_as("0")).join("],["));
    let html = rows(INKALA, "</td><td>", blank_as("")).join("</td></tr>\n<tr><td>");
    for (good, bad, separator) in [
        (
            format!("{{\"puzzle\": \"{INKALA}\"}}"),
            format!("{{\"puzzle\": \"{}", &INKALA[..30]),
            "\n",
        ),
        (format!("{{\"grid\": {nested}}}"), format!("{{\"grid\": {}", &nested[..61]), "\n"),
        (format!("{{\"puzzle\": \"{INKALA}\"}}"), "{\"puzzle\": \"\"}".to_owned(), "\n"),
        (format!("p = {nested}"), format!("p = {}", &nested[..61]), "\n"),
        (format!("\"{INKALA}\""), format!("\"{}\"", &INKALA[..9]), ","),
        (format!("1,{INKALA},{INKALA_SOLUTION}"), format!("2,,{INKALA_SOLUTION}"), "\n"),
        (
            format!("Grid\n{}", rows(INKALA, "", String::from).join("\n")),
            "Grid\n8000000".to_owned(),
            "\n",
        ),
        (INKALA.to_owned(), format!("Try {}.", &INKALA.replace('.', "0")[1..]), "\n"),
        (INKALA.to_owned(), format!("<tr><td>{html}</td></tr>"), "\n\n"),
    ] {
        let input = [&*good, &bad, &good].join(separator);
        let input = if separator == "," { format!("[{input}]") } else { input };
        assert_eq!(
            read(&input).iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false, true],
            "in\n{input}"
        );
    }
    let cut = read(format!("{INKALA}\n{}\n", &INKALA[..36].replace(['7', '8', '9'], ".")))
        .pop()
        .unwrap()
        .unwrap();
    assert!(cut.notes.concat().contains("cut short"));
}

#[test]
fn limits_are_refused_by_name() {
    assert_refused(("0 ".repeat(400) + "\n").repeat(400), "the largest side is 225");
    assert_refused("[".repeat(100_000), "nested deeper than the limit of 32");
    assert_refused(b"PK\x03\x04\x14\x00", "spreadsheet");
    assert_refused([0; 1000], "binary");
    assert_refused(b"1\0.\0.\0.\0\n\0", "UTF-16 with no byte-order mark");
    assert_refused(b"1\xb7..\n....\n....\n....", "1:2: this cell is not UTF-8");
    assert_refused(b"\x1f\x8b\x08\x00", "unexpected end of file");
    assert_refused("1 ".repeat(60_000), "the limit is a side of 225");
    let long = std::io::repeat(b'1').take(17 << 20).chain(&b"\n.1....2..3....4."[..]);
    let results: Vec<_> = Reader::new(long, &ReadOptions::default()).collect();
    assert!(matches!(&results[..], [Err(error), Ok(_)] if error.to_string().contains("16 MiB")));
}

/// Mutations of sound inputs reach far deeper into the readers than random bytes do.
pub fn mutate(text: &str, rng: &mut impl RngExt) -> Vec<u8> {
    const PIECES: [&str; 20] = [
        "\n", "\n\n", " ", ",", "|", "\t", "\"", "[", "]", "{", ":", "-", "0", "99", "é", "│", "/",
        "#", "\r", "\\",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.random_range(1..6) {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes.len().min(start + *[0, 1, 3, 40].choose(rng).unwrap());
        let piece = match rng.random_range(0..4) {
            0 => vec![],
            1 => vec![rng.random()],
            2 => bytes[start..end].repeat(2),
            _ => PIECES.choose(rng).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, piece);
    }
    bytes
}

#[test]
fn damage_is_reported_in_its_place_and_spares_the_puzzle_before_it() {
    let (mut rng, forms) = (rng(4), [grids(INKALA), documents(INKALA), lines(INKALA)].concat());
    for _ in 0..15_000 {
        let damaged = mutate(forms.choose(&mut rng).unwrap(), &mut rng);
        let bytes = [format!("{SEVEN}\n\n").as_bytes(), &damaged].concat();
        let last_line = 1 + bytes.iter().filter(|byte| b"\n\r".contains(byte)).count() as u64;
        let (results, shown) = (read(&bytes), String::from_utf8_lossy(&bytes));
        // What is left may look like a rule, which then is for the only grid.
        let is_spared = results[0].as_ref().map_or_else(
            |error| error.to_string().contains("rule"),
            |first| first.puzzle.to_string() == SEVEN,
        );
        assert!(is_spared, "{shown}");
        for result in &results[1..] {
            let line = result.as_ref().map_or_else(|error| error.line(), |entry| Some(entry.line));
            assert!(
                line.is_some_and(|line| (3..=last_line).contains(&line)),
                "{result:?} in {shown}"
            );
        }
    }
}

#[test]
fn no_bytes_make_decode_panic_or_print_a_wrong_grid() {
    let mut rng = rng(5);
    for name in
        ["format-1", "format-1-simplified", "format-1-variant", "format-2-explicit", "format-3"]
    {
        let stored = |ending| {
            std::fs::read_to_string(crate::support::in_project(&format!(
                "tests/exports/{name}.{ending}"
            )))
            .unwrap()
        };
        let (cnf, answer) = (stored("cnf"), stored("answer"));
        for round in 0..1500 {
            let (cnf, answer) = match round % 2 {
                0 => (mutate(&cnf, &mut rng), answer.clone().into_bytes()),
                _ => (cnf.clone().into_bytes(), mutate(&answer, &mut rng)),
            };
            if let Ok(decoded) = sudoku_sat::decode(&cnf[..], &answer[..]) {
                assert!(
                    decoded
                        .solutions
                        .iter()
                        .all(|grid| sudoku_sat::verify(&decoded.puzzle, grid).is_ok())
                );
            }
        }
    }
}
