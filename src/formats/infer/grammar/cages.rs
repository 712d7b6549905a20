//! Killer cages.

use super::captures::MarkKind::Cage;
use super::common::*;
use super::noun::{Noun, about_total, no_subject};
use super::phrase::{Phrase, any, many, opt, phrases, seq};
use super::wording::Wording;
use crate::formats::infer::meaning::Meaning::Cages;

phrases! {
    head = seq![many!["killer|dashed|dotted|outlined|own|dashed line|dotted line|given|minmax"], "cage"];
    its = any!["the|its|it 's|their", seq!["the|that|each|its|their|a", head(), opt!["'s"]]];
    of_cage = opt!["of|for|in|on", "the|a|that|each|its|their|those|this", head()];
    top_left = seq!["top|upper", opt!["most"], "left|leftmost", opt!["most|hand"]];
    in_corner =
        seq!["in|at|on", opt![its()], any![seq![opt![top_left()], "corner"], top_left()], of_cage()];
    if_given = aside(seq![
        "if|when|where",
        opt!["one is|it is|there is one|a total is|a clue is|a sum is"],
        any![shown(), "present|any|available|applicable|there is one|it has one|known|visible"],
    ]);
    kind = many![any![shown(), top_left(), "small|little|corner|cage|corresponding|respective|target"]];
    a_clue = seq!["a", kind(), "clue|number|total|value", opt![shown()], in_corner()];
    /// The number on a cage.
    clue = {
        let first_cell =
            any![seq![top_left(), "cell"], seq!["leftmost cell", "of|in", its(), "top row|topmost row"]];
        let in_first_cell = seq!["in", its(), first_cell, of_cage()];
        // "The digit in its first cell" would be the one that the solver puts there.
        let clue = any![
            seq![
                "clue|number|total|sum|value|amount",
                opt![opt!["that is"], shown()],
                opt![any![in_corner(), in_first_cell]],
                of_cage()
            ],
            seq!["digit", opt![shown()], in_corner()],
        ];
        let clue = seq![opt![its()], kind(), clue, opt![shown()]];
        seq![any![clue, a_clue(), seq!["a", shown(), "total|sum"]], opt![if_given()]]
    };
}

pub(super) fn cage() -> Noun {
    Noun::on_cells(any![head(), seq!["their own|its own", head()]])
}

pub(super) fn wordings() -> Vec<Wording> {
    let (cage, head, kind) = (cage(), head(), kind());
    let (clue, a_clue, in_corner, if_given) = (clue(), a_clue(), in_corner(), if_given());
    let its_sum = any![seq!["their|its", sum()], seq!["the", sum(), "of", "their|its", digit()]];
    let their_sums = seq![show(), its_sum, opt![in_corner], opt![if_given], about_total()];
    let a_clue = any![a_clue, seq!["a", kind, "clue|total"]];
    let with_clue = any![
        seq![cage.digits, "with", a_clue],
        seq![
            "if",
            cage.marks,
            "has",
            a_clue,
            opt![","],
            opt!["then"],
            any!["its digit", seq![digits(), cage.same_place]]
        ],
    ];
    let gives = any![show(), equals()];
    let clue_in = any![seq!["clue|number|total", in_corner, "of"], "clue in|small number in"];
    let sum_there = any![its_sum, seq!["the", sum(), "of", digits(), cage.same_place]];
    let sum_of_cage = seq!["the", sum(), "of", any![cage.digits, cage.marks]];
    let totals = any![
        seq![opt![if_given], cage.summing_to(clue), opt![if_given]],
        seq![
            opt![if_given],
            any![cage.marks, "some cage", seq![opt!["which"], no_subject()]],
            their_sums
        ],
        seq!["cage total|cage sum", "are", shown(), in_corner, opt![if_given], about_total()],
        seq![cage.marks, "'s clue", gives, its_sum, about_total()],
        seq![with_clue, sum_to(), "that|this|the", "clue|number|total"],
        seq![clue, gives, "the|that", head, opt!["'s"], sum(), about_total()],
        seq![determiner(), kind, clue_in, cage.marks, gives, sum_there, about_total()],
        seq![sum_of_cage, be(), shown(), in_corner, opt![if_given], about_total()],
    ];
    let distinct_digits = seq![
        cage.holding(seq![any![different(), "non repeating"], digit()]),
        any![seq!["that|which", sum_to()], "summing to|adding up to"],
        clue
    ];
    vec![
        totals.means([Cages { have_totals: true, repeats: None }]).about(Cage),
        any![
            distinct_digits,
            seq![totals, any![without_repeats(), seq!["and", contain(), no_repeats()]]]
        ]
        .means([Cages { have_totals: true, repeats: Some(false) }])
        .about(Cage),
        cage.has_no_repeats()
            .means([Cages { have_totals: false, repeats: Some(false) }])
            .about(Cage),
        cage.may_have_repeats()
            .means([Cages { have_totals: false, repeats: Some(true) }])
            .about(Cage),
    ]
}
