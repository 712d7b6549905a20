//! Circles and squares: odd and even cells, quadruples and counting circles.

use super::captures::MarkKind;
use super::common::*;
use super::noun::Noun;
use super::phrase::{Phrase, any, many, opt, seq};
use super::wording::Wording;
use crate::formats::infer::meaning::Meaning;

pub(super) fn wordings() -> Vec<Wording> {
    vec![
        parity("circle", "odd").means([Meaning::OddCircles]).about(MarkKind::Circle),
        parity("square", "even").means([Meaning::EvenSquares]).about(MarkKind::Square),
        quadruple().means([Meaning::Quadruples]).about(MarkKind::Circle),
        counting_circles().means([Meaning::CountingCircles]).about(MarkKind::Circle),
    ]
}

fn parity(shape: &'static str, parity: &'static str) -> Phrase {
    let mark = Noun::on_cells(seq![many![any![colour(), "shaded|filled|opaque"]], shape]);
    let digits = seq![opt!["an|only"], parity, opt![digit()]];
    any![mark.holding(digits), seq![mark.marks, show(), digits]]
}

fn quadruple() -> Phrase {
    let kind = many![any![colour(), "small|large|quadruple|quad|corner"]];
    let head = any![seq![kind, "circle"], seq!["quadruple|quad", opt!["clue"]]];
    let circle = Noun::on_cells(head);
    let it = any![seq!["the|that|those|each", head], "it|them|the clue"];
    let around =
        "surrounding|touching|around|adjacent to|next to|that touch|that surround|which touch";
    let cells = any![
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
    ];
    let times = opt![any![aside("at least once|at least once each"), "somewhere"]];
    let are_there = seq![
        must(),
        appear(),
        times,
        "in|within|among|amongst",
        opt![opt!["at least"], "1 of"],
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

fn counting_circles() -> Phrase {
    let circles = seq![opt![colour()], opt!["counting"], "circle"];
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
    any![
        seq![digit_in_one, any![show(), equals(), "count"], opt!["exactly"], count],
        seq![subject, must(), appear(), "in", opt!["exactly"], "that many", circles],
    ]
}
