//! The invariants: cells and rules are never passed over, and pauses in the input change nothing.

use std::io::Read;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudoku_sat::{Entry, ReadError, ReadOptions, Reader};

use crate::support::{SEVEN, blank_as, read, rows};

const LINE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// These may never be passed over, outside a construct that has been left open.
const DATA: [&str; 8] = [
    LINE,
    "1..2\n..3.\n.4..\n2..1",
    "[[1,0,0,2],[0,0,3,0],[0,4,0,0],[2,0,0,1]]",
    "8 0 0 0 0 0 0 0 0",
    "given(1,2,3). given(2,3,4). given(3,1,2). given(4,4,1).",
    "anti-knight",
    "cage 17 r1c1 r1c2",
    "1122\n1122\n3344\n3344",
];
const OTHER: [&str; 22] = [
    "",
    "",
    " ",
    "A title",
    "Thermo 3",
    "# remark",
    "3",
    "2026",
    "9 9",
    "1 2 3",
    "-----",
    "+--+--+",
    " ^  ^",
    ",,,,",
    "```",
    "> ",
    "id,puzzle",
    "[Puzzle]",
    "(see 1, 2, 3)",
    "[1, 2, 3]",
    "-",
    "# sudoku-sat: box=2x2",
];
const OPENERS: [&str; 6] =
    ["[[1, 2, 3,", "{\"a\":", "<opensudoku>", "</opensudoku> more", "7,\"open", "[State]"];

/// Hands over a few bytes at a time.
struct Slow<'a>(&'a [u8], usize);

impl Read for Slow<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}

/// Each result, without its place.
fn results(input: impl Read + Send) -> Vec<String> {
    let describe = |result: Result<Entry, ReadError>| match result {
        Ok(entry) => format!("{} {:?} {:?}", entry.puzzle, entry.label, entry.unread),
        Err(error) => error
            .to_string()
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ':')
            .to_owned(),
    };
    Reader::new(input, &ReadOptions::default()).map(describe).collect()
}

fn document(pieces: Vec<&'static str>) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 1..12).prop_map(|pieces| pieces.join("\n"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_pause_changes_nothing(text in document([&DATA[..], &OTHER, &OPENERS].concat()), size in 1..9usize) {
        prop_assert_eq!(results(Slow(text.as_bytes(), size)), results(text.as_bytes()), "in\n{}", text);
    }

    #[test]
    fn cells_and_rules_change_the_result_or_are_refused(
        before in document(OTHER.to_vec()),
        data in prop::sample::select(&DATA[..]),
        after in document(OTHER.to_vec()),
    ) {
        let [with, without] = [data, "#"].map(|piece| format!("{before}\n{piece}\n{after}"));
        let is_refused = Reader::new(with.as_bytes(), &ReadOptions::default()).any(|result| result.is_err_and(|error| error.line().is_some()));
        prop_assert!(is_refused || results(with.as_bytes()) != results(without.as_bytes()), "in\n{}", with);
    }

    #[test]
    fn cells_and_rules_are_never_skipped(text in document([&DATA[..], &OTHER].concat())) {
        let (lines, mut all): (Vec<&str>, _) = (text.lines().collect(), Vec::new());
        let reader = Reader::new(text.as_bytes(), &ReadOptions::default());
        reader.on_skip(|skipped| all.push(skipped.clone())).for_each(drop);
        for skipped in all {
            let line = lines[*skipped.lines().start() as usize - 1];
            let is_data = DATA.iter().flat_map(|data| data.lines()).any(|data| data == line);
            prop_assert!(!is_data || skipped.to_string().contains(": section "), "{skipped} in\n{text}");
        }
    }
}

/// A keyboard on which nothing more is typed.
struct Idle;

impl Read for Idle {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        panic!("it waited for more input")
    }
}

#[test]
fn at_a_terminal_a_whole_grid_comes_at_once() {
    for typed in ["1...\n..2.\n.3..\n...4\n", "1.....2..3.....4 Monday\n"] {
        let mut reader =
            Reader::new(typed.as_bytes().chain(Idle), &ReadOptions::default()).interactive();
        assert_eq!(reader.next().unwrap().unwrap().puzzle.givens().filled().count(), 4);
    }
}

#[test]
fn a_row_that_does_not_line_up_is_the_one_named() {
    let mut lines = rows(SEVEN, " ", blank_as(" "));
    lines[2].insert_str(0, "      ");
    let results = read(String::from_iter(lines.iter().map(|row| format!("|{row}|\n"))));
    let [Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!(error.line(), Some(3), "{error}");
}

#[test]
fn a_border_is_no_row_of_a_grid_that_an_empty_line_parts() {
    let results = read(". 1 | . .\n. . | 2 .\n---------\n. 3 | . .\n\n. . | 4 .\n");
    assert!(matches!(results[..], [Ok(_)]), "{results:?}");
}

#[test]
fn an_unread_line_between_two_lists_of_facts_is_kept() {
    let facts = "1 1 1\n2 3 2\n3 2 3\n4 4 4\n";
    let results = read(format!("{facts}unread \"x\"\n\n{facts}"));
    let [Ok(first), Ok(second)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((first.unread.len(), second.unread.len()), (1, 0));
}
