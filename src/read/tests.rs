//! The invariant: each line that is not empty is in a span, and no cells or rules are trivia.

use proptest::prelude::*;

use super::group::Grouper;
use super::span::{Span, Trivia};
use crate::formats::ReadOptions;
use crate::formats::error::Place;
use crate::formats::field::Field;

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

fn spans(text: &str) -> Vec<Span> {
    let mut grouper = Grouper::new(ReadOptions::default());
    for (text, line) in text.lines().zip(1..) {
        grouper.line(Field { text, place: Place::start_of(line) });
    }
    grouper.finish();
    grouper.around.finished
}

fn document(pieces: Vec<&'static str>) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 1..12).prop_map(|pieces| pieces.join("\n"))
}

proptest! {
    #![proptest_config(crate::testing::strategies::cases(3000))]

    #[test]
    fn every_line_is_in_a_span_or_a_rule_of_one(text in document([&DATA[..], &OTHER, &OPENERS].concat())) {
        let spans = spans(&text);
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let holds = |span: &Span| match span {
                Span::Puzzles(puzzles) => {
                    puzzles.lines.contains(&number) || puzzles.rules.iter().any(|rule| rule.lines().contains(&number))
                }
                Span::Trivia(skipped) => skipped.lines.contains(&number),
            };
            prop_assert!(spans.iter().any(holds), "line {number}, {line:?}, is lost in\n{text}");
        }
    }

    #[test]
    fn cells_and_rules_are_never_trivia(text in document([&DATA[..], &OTHER].concat())) {
        let lines: Vec<&str> = text.lines().collect();
        for span in spans(&text) {
            if let Span::Trivia(skipped) = span {
                let line = lines[*skipped.lines.start() as usize - 1];
                let is_data = DATA.iter().flat_map(|data| data.lines()).any(|data| data == line);
                prop_assert!(!is_data || skipped.kind == Trivia::Section, "{skipped} in\n{text}");
            }
        }
    }
}
