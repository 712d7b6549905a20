//! Marks between two cells: Kropki dots, X and V, and inequalities.

use super::captures::{Captures, MarkKind};
use super::common::*;
use super::noun::{Noun, joined, no_subject, pair, refers_back, these};
use super::phrase::{Phrase, any, opt, phrases, seq};
use super::wording::Wording;
use crate::formats::infer::colour::Colour;
use crate::formats::infer::meaning::Meaning::{self, AllGiven, Edges};
use crate::formats::infer::meaning::{BLACK_DOT, WHITE_DOT};
use crate::puzzle::Relation;

phrases! {
    dot = any![
        seq![opt![colour()], "dot|kropki dot|kropki|( kropki ) dot"],
        seq![colour(), "circle"],
    ];
    one_to_two = {
        let numbers = "1 : 2|2 : 1|1 to 2|2 to 1|1 / 2";
        let ratio = "ratio|relationship";
        let of_numbers = seq![ratio, opt!["of"], numbers];
        seq![opt!["a|the"], any![seq![numbers, ratio], of_numbers, "ratio of 2"]]
    };
    x = letter("x");
    v = letter("v");
    are_given = seq![opt!["are|is|have been|has been"], shown(), in_grid()];
    all = seq!["all|every|all the|all of the", opt!["such possible|possible|existing"]];
}

fn letter(name: &'static str) -> Phrase {
    seq![opt!["black"], opt!["letter"], name, opt!["'s"], opt!["clue|sign|symbol|mark|pair"]]
}

pub(super) fn wordings() -> Vec<Wording> {
    let dot = Noun::on_edge(dot());
    let respectively = |[first, second]: [&'static str; 2], totals: &'static str| {
        let letters = seq![opt![a()], opt!["black"], first, "or|/", opt![a()], second];
        seq![pair(), joined(), letters, sum_to(), totals]
    };
    let mut all = vec![
        consecutive(dot).means([Edges(WHITE_DOT)]).about(MarkKind::Dot),
        double(dot).means([Edges(BLACK_DOT)]).about(MarkKind::Dot),
        with_total(x(), "10").means([Edges(Relation::X)]).about(MarkKind::X),
        with_total(v(), "5").means([Edges(Relation::V)]).about(MarkKind::V),
        any![
            respectively(
                ["x", "v"],
                "10 or 5 respectively|10 or 5 , respectively|10 / 5|10 ( x ) or 5 ( v )"
            ),
            respectively(["v", "x"], "5 or 10 respectively|5 or 10 , respectively|5 / 10")
        ]
        .means([Edges(Relation::X), Edges(Relation::V)]),
        inequality().means([Edges(Relation::Greater)]),
    ];
    all.extend(negative_rules());
    all
}

fn consecutive(dot: Noun) -> Phrase {
    let by_one = seq![opt!["exactly"], "1"];
    let predicate =
        any![seq![must(), "differ", opt!["in value"], "by", by_one], seq![be(), by_one, "apart"],];
    let object = any![
        seq![opt!["2|a pair of"], "consecutive", opt![digit()]],
        seq!["a difference of", by_one]
    ];
    let between = opt!["between|in", pair()];
    any![
        dot.whose_digits(predicate),
        seq![dot.holding(object), between],
        elliptic(dot, object),
        seq![colour(), "=", object]
    ]
}

fn double(dot: Noun) -> Phrase {
    let the_other =
        seq![opt!["of"], opt!["the value of|that of"], "the other", opt![any![digit(), "one"]]];
    let twice = any![
        seq!["double|twice|2 times|half|exactly double|exactly twice", the_other],
        seq!["twice as", "large|big|much", "as the other"]
    ];
    let one = seq!["1", opt![any![digit(), "of them|of which|of the digit|of the 2 digit"]]];
    let is_double = seq![one, any![be(), contain()], twice];
    let in_ratio = seq![
        opt!["in"],
        one_to_two(),
        opt!["between|in|with|to", any![pair(), "the connected cell|each other|them"]]
    ];
    any![
        dot.whose_digits(is_double),
        dot.whose_digits(seq![must(), "have", digit(), in_ratio]),
        dot.holding(any![in_ratio, seq!["1", digit(), opt!["that is"], twice]]),
        seq!["1 of", dot.digits, be(), twice],
        seq![is_double, "in|for", dot.digits],
        dot.holding(seq![pair(), opt![","], opt!["where|such that|in which"], is_double]),
        dot.holding(seq![pair(), any!["with|that are|which are|that have", opt![","]], in_ratio]),
        elliptic(dot, in_ratio),
        seq![colour(), "=", in_ratio],
    ]
}

/// "…, and black dots digits in a ratio", with the verb of the clause before.
fn elliptic(dot: Noun, object: Phrase) -> Phrase {
    seq![no_subject(), dot.marks, opt![digit()], object]
}

fn with_total(letter: Phrase, total: &'static str) -> Phrase {
    let mark = Noun::on_edge(letter);
    any![
        mark.summing_to(total.into()),
        mark.holding(seq![opt![pair(), "with"], "a", sum(), "of", total]),
    ]
}

fn inequality() -> Phrase {
    let sign = any![
        seq!["inequality|greater than|less than|<|>|< or >|> or <", "sign|symbol"],
        "inequality|inequalities",
        "small arrow|arrow|chevron"
    ];
    let sign = Noun::on_edge(seq![
        sign,
        opt![any![seq!["(", "<|>|< or >|> or <|< , >|> or ^|< or ^", ")"], "<|>"]],
        opt!["symbol"]
    ]);
    let smaller = seq![
        "the",
        "smaller|lower|lesser|smallest|lowest",
        any![
            digit(),
            "one",
            seq!["of the 2|of 2|of its|of the", opt![any![adjacent(), "connected"]], opt![digit()]]
        ],
        opt!["surrounding|beside|either side of|next to", "it|the symbol|the sign"],
    ];
    let from_larger = opt!["from", "a|the", "larger|greater|higher", digit()];
    let smaller = any![smaller, seq![a(), opt![adjacent()], "smaller|lower", digit()]];
    seq![sign.marks, must(), "point", from_larger, "to|towards|toward|at", smaller]
}

/// "All dots are given."
fn negative_rules() -> Vec<Wording> {
    let all_given = |marks: Phrase| {
        any![
            seq![all(), marks, are_given()],
            seq![all(), these(), any![marks, "pair|clue"], are_given()],
            seq![refers_back(), "all", are_given()],
        ]
    };
    let kropki = seq![opt![colour()], "dot|kropki dot|kropki"];
    let both_dots = seq!["black and white|white and black", opt!["kropki"], "dot"];
    let both_letters = any![seq![x(), "and|/|,", v()], seq![v(), "and|/|,", x()], letter("xv")];
    let (x_given, v_given) = (AllGiven(Some(Relation::X)), AllGiven(Some(Relation::V)));
    vec![
        all_given(kropki).means_with(|found, _| dots_given(found)).about(MarkKind::Dot),
        all_given(x()).means([x_given.clone()]).about(MarkKind::X),
        all_given(v()).means([v_given.clone()]).about(MarkKind::V),
        seq![all(), both_dots, are_given()]
            .means([AllGiven(Some(WHITE_DOT)), AllGiven(Some(BLACK_DOT))]),
        any![seq![all(), both_letters, are_given()], "xv , all given"].means([x_given, v_given]),
        Phrase::from("kropki , all given").means([AllGiven(None)]),
    ]
}

fn dots_given(found: Captures) -> Option<Vec<Meaning>> {
    let is = |name| found.colour == Colour::named(name);
    Some(vec![AllGiven(match found.colour {
        None => None,
        _ if is("white") => Some(WHITE_DOT),
        _ if is("black") => Some(BLACK_DOT),
        _ => return None,
    })])
}
