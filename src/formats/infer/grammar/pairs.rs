//! Any relation between two digits: along a line, at a dot, side by side, or a chess move apart.

use super::captures::{Captures, MarkKind};
use super::common::*;
use super::edges::dot;
use super::lines::{line, neighbours_on_line};
use super::noun::{Noun, joined, pair};
use super::phrase::{Phrase, any, many, opt, seq};
use super::quantities::{is_or_not, quantity, relation};
use super::whole_grid::{a_move, neighbours};
use super::wording::Wording;
use crate::formats::infer::formula::Formula;
use crate::formats::infer::lists::Items;
use crate::formats::infer::meaning::Meaning;

/// For each two cells in a row, `a` and `b`.
fn along_lines(condition: &str) -> Meaning {
    let each =
        |lines: &str, pairs: &str| format!("{lines}: for a, b in {pairs}: require {condition}");
    let open = Formula::on(&[Items::Lines], each("for l in LIST", "adjacent(l)"));
    let closed =
        Formula::on(&[Items::Loops], each("for l in LIST", "adjacent(l) [[l[len(l)], l[1]]]"));
    let branching = each("for branches in LIST: for l in branches", "adjacent(l)");
    Meaning::Formula(open.and(closed).and(Formula::on(&[Items::BranchingLines], branching)))
}

fn at_dots(condition: &str) -> Meaning {
    Meaning::Formula(Formula::on(&[Items::Dots], format!("for a, b in LIST: require {condition}")))
}

pub(super) fn wordings() -> Vec<Wording> {
    let (line, dot) = (line("line"), Noun::on_edge(dot()));
    let of_pairs = |phrase: Phrase, meaning: fn(&str) -> Meaning| {
        phrase.means_with(move |found: Captures, _| Some(vec![meaning(&found.relation()?)]))
    };
    let if_adjacent = seq!["if 2", digit(), "are adjacent", line.place, opt![","], opt!["then"]];
    let on_lines = |predicate: Phrase| {
        any![
            line.whose(neighbours_on_line(), predicate),
            seq![pair(), joined(), line.marks, predicate],
            seq![if_adjacent, "they", predicate]
        ]
    };
    let their_sum = seq![dot.marks, show(), opt!["that"], "their", sum(), is_or_not(), quantity()];
    let sum_at = seq!["the", sum(), "of", dot.digits, is_or_not(), quantity()];
    let domino = any![
        neighbours(),
        seq![opt![each()], "domino", in_grid()],
        seq![the(), adjacent(), digit(), in_grid()]
    ];
    let no_domino = seq![
        "no",
        any![neighbours(), seq![opt![adjacent()], "domino", in_grid()]],
        opt!["may|can"],
        relation(),
        Phrase::note(|found| found.is_denied ^= true)
    ];
    let is_multiple =
        seq!["1", opt![digit()], be(), "a multiple|a factor|an integer multiple", "of the other"];
    let is_double = seq!["1", opt![digit()], be(), "double|twice", "the other"];
    let mut all = vec![
        of_pairs(on_lines(relation()), along_lines).about(MarkKind::Line),
        any![dot.whose_digits(relation()), their_sum, sum_at]
            .means_with(|found, _| {
                Some(vec![found.kropki().map_or(at_dots(&found.relation()?), Meaning::Edges)])
            })
            .about(MarkKind::Dot),
        dot.whose_digits(seq![
            must(),
            "differ by|have",
            "the same",
            "value|amount|difference|number",
            opt![to_find()]
        ])
        .means([Meaning::Formula(Formula::on(
            &[Items::Dots],
            "for p, q in adjacent(LIST): require abs(p[1] - p[2]) = abs(q[1] - q[2])",
        ))])
        .about(MarkKind::Dot),
        of_pairs(any![seq![domino, relation()], no_domino], |condition| {
            Meaning::Statement(format!("for a, b in dominoes: require {condition}"))
        }),
        of_pairs(
            seq![pair(), opt!["that are"], a_move(seq!["knight", opt!["'s"]]), relation()],
            |condition| {
                let is_move = "(row_number(b) - row_number(a)) * abs(column_number(b) - column_number(a)) = 2";
                Meaning::Statement(format!(
                    "for a in grid: for b in grid: if {is_move}: require {condition}"
                ))
            },
        ),
        seq![if_adjacent, is_double]
            .means([along_lines("a = 2 * b or b = 2 * a")])
            .about(MarkKind::Line),
        any![
            seq![if_adjacent, is_multiple],
            seq![opt!["for|of"], neighbours_on_line(), line.place, opt![","], is_multiple]
        ]
        .means([along_lines("a % b = 0 or b % a = 0")])
        .about(MarkKind::Line),
        dot.whose_digits(is_multiple)
            .means([at_dots("a % b = 0 or b % a = 0")])
            .about(MarkKind::Dot),
    ];
    all.extend(numbered_dots());
    all
}

/// "The number in a circle between two cells is their sum."
fn numbered_dots() -> Vec<Wording> {
    let head = seq![many![any![colour(), "small|numbered"]], "dot|circle|kropki dot"];
    let (dot, it) = (Noun::on_edge(head), any![seq!["the|that|its|their", head], "it"]);
    let number = "number|digit|value|clue|total";
    let in_it = seq![the(), opt![shown()], number, opt![opt![shown()], "in|on|inside", it]];
    let clue = any![
        seq![determiner(), opt!["small|given"], number, "in|on|inside|within", dot.marks],
        seq![
            determiner(),
            opt!["small"],
            "circled",
            "clue|number",
            in_grid(),
            opt!["between", pair()]
        ],
    ];
    let beside = any![
        seq![
            the(),
            "2",
            opt![any![adjacent(), "connected|surrounding|touching"]],
            digit(),
            opt![opt!["that"], "it|they", "touch|separate|join|connect"]
        ],
        seq![
            the(),
            opt!["2"],
            digit(),
            any![
                "on either side|on either side of it|touching it|next to it",
                seq![opt!["that"], "it|they", "touch|separate|join|connect"]
            ]
        ],
        seq!["those|these", opt!["2"], digit()],
    ];
    let gives =
        |what: Phrase| seq![clue, any![show(), equals()], "the", what, "of|between", beside];
    let they_have = |what: &'static str| {
        let as_shown = any![
            seq!["a", what, "of|equal to", in_it],
            seq!["the", what, shown()],
            seq!["the", shown(), what]
        ];
        any![gives(what.into()), dot.whose_digits(seq![must(), "have", as_shown])]
    };
    let meaning = |condition: &str| {
        let each = format!("for n, pair in LIST: for a, b in [pair]: require {condition}");
        [Meaning::Formula(Formula::on(&[Items::NumbersOnEdges], each))]
    };
    let those_cells = seq![digits(), "in those 2 cell|in those cell"];
    let all = [
        any![they_have("sum"), dot.whose_digits(seq![opt![those_cells], sum_to(), in_it])]
            .means(meaning("a + b = n")),
        any![they_have("difference"), dot.whose_digits(seq![must(), "differ by", in_it])]
            .means(meaning("abs(a - b) = n")),
        they_have("product").means(meaning("a * b = n")),
        they_have("ratio").means(meaning("a = n * b or b = n * a")),
        gives("larger|largest|greater|higher|maximum".into()).means(meaning("max(a, b) = n")),
        gives("smaller|smallest|lower|minimum".into()).means(meaning("min(a, b) = n")),
    ];
    all.into_iter().map(|wording| wording.about(MarkKind::Dot)).collect()
}
