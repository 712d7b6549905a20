//! Circles and squares: odd and even cells, quadruples and counting circles.

use super::captures::MarkKind;
use super::common::*;
use super::noun::Noun;
use super::phrase::{Phrase, any, many, opt, seq};
use super::wording::Wording;
use crate::formats::infer::formula::Formula;
use crate::formats::infer::lists::Items;
use crate::formats::infer::meaning::Meaning;

pub(super) fn wordings() -> Vec<Wording> {
    let absent = "for listed, cells in LIST: for c in cells: require c not in listed";
    let absent = Meaning::Formula(Formula::on(&[Items::Quadruples], absent));
    let in_others = |kind| {
        Meaning::Formula(Formula::on(
            &[kind],
            "for c in LIST: require c = count(other = c for other in LIST)",
        ))
    };
    let circle = seq![opt![colour()], "circle"];
    vec![
        parity("circle", "odd").means([Meaning::OddCircles]).about(MarkKind::Circle),
        parity("square", "even").means([Meaning::EvenSquares]).about(MarkKind::Square),
        quadruple(must()).means([Meaning::Quadruples]).about(MarkKind::Circle),
        quadruple(must_not()).means([absent]).about(MarkKind::Circle),
        seq![any!["all", each()], circle, contain(), opt!["a"], different(), digit()]
            .means([Meaning::Formula(Formula::on(&[Items::Circles], "require distinct(LIST)"))])
            .about(MarkKind::Circle),
        counting("diamond").means([in_others(Items::Diamonds)]),
        counting("square").means([in_others(Items::Squares)]),
        counting("circle").means([Meaning::CountingCircles]).about(MarkKind::Circle),
    ]
}

fn parity(shape: &'static str, parity: &'static str) -> Phrase {
    let mark = Noun::on_cells(seq![many![any![colour(), "shaded|filled|opaque"]], shape]);
    let digits = seq![opt!["an|only"], parity, opt![digit()]];
    any![
        mark.holding(digits),
        seq![mark.marks, show(), digits],
        seq![opt![the(), "cell", "marked with|with"], mark.marks, contain(), digits]
    ]
}

/// The four cells at a circle.
pub(super) fn cells_around(head: Phrase) -> Phrase {
    let it = any![seq!["the|that|those|each", head], "it|them|the clue"];
    let around =
        "surrounding|touching|around|adjacent to|next to|that touch|that surround|which touch";
    any![
        seq![the(), opt!["4"], any![adjacent(), "surrounding|touching"], opt!["4"], "cell"],
        seq![
            the(),
            opt!["4"],
            "cell",
            any![seq![around, it], seq![opt!["that"], it, "touch|is touching"]]
        ],
        "the 4 cell",
        seq!["the 2 x 2", "area|square|region|box|cell", around, it],
        seq!["the surrounding 2 x 2", opt!["area|square|region|box|cell"]],
    ]
}

/// `verb` is "must" or "must not".
fn quadruple(verb: Phrase) -> Phrase {
    let kind = many![any![colour(), "small|large|quadruple|quad|corner"]];
    let head = any![seq![kind, "circle"], seq!["quadruple|quad", opt!["clue"]]];
    let circle = Noun::on_cells(head);
    let cells = cells_around(head);
    let times =
        opt![any![aside("once|at least once|at least once each|at least one time"), "somewhere"]];
    let are_there = seq![
        verb,
        appear(),
        times,
        "in|within|among|amongst",
        opt![opt!["at least"], "1 of|any of"],
        cells,
        times
    ];
    any![
        circle.whose_digits(are_there),
        seq![
            any![circle.digits, circle.marks],
            show(),
            opt!["the|a"],
            digit(),
            "that|which",
            are_there
        ],
    ]
}

fn counting(shape: &'static str) -> Phrase {
    let circles = seq![opt!["small"], opt![colour()], opt!["counting"], shape];
    let circle = Noun::on_cells(circles);
    let digit_in_one = any![
        circle.digits,
        seq![determiner(), "circled", digit()],
        seq![digits(), "in a circled cell"]
    ];
    let that_digit = seq!["that|this|the same", "digit|number|value"];
    let in_circles =
        seq!["in", opt!["a|the|all|all the"], any![circles, "circled cell"], in_grid()];
    let count = any![
        seq![
            "how many|the number of|the total number of",
            any![circles, "circled cell"],
            in_grid(),
            any![seq![opt!["that|which"], have()], "containing"],
            that_digit
        ],
        seq![
            "how many time|the number of time|the total number of time",
            opt!["that"],
            any![that_digit, "it"],
            must(),
            appear(),
            in_circles
        ],
    ];
    let subject =
        any![digit_in_one, seq!["if a", digit(), appear(), circle.place, opt![","], "it"]];
    let that_many = seq![opt!["exactly"], "that many"];
    let instances = seq![
        that_many,
        "instance|copies|occurrence",
        "of",
        that_digit,
        must(),
        appear(),
        in_circles
    ];
    let there_are = seq![
        "there are",
        that_many,
        circles,
        "containing|that contain|with",
        that_digit,
        in_grid()
    ];
    any![
        seq![
            "if a",
            digit(),
            "is|appear",
            circle.place,
            opt![","],
            opt!["then"],
            any![instances, there_are]
        ],
        seq![digit_in_one, "n", must(), appear(), "in", opt!["exactly"], "n", circles],
        seq![digit_in_one, must(), appear(), in_circles, that_many, "time"],
        seq![digit_in_one, any!["mean", show()], opt!["that"], there_are],
        seq![digit_in_one, any![show(), equals(), "count|say|state"], opt!["exactly"], count],
        seq![subject, must(), appear(), "in", opt!["exactly"], "that many", circles],
    ]
}
