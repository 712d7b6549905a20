//! Arrows, with circles or pills.

use super::captures::MarkKind::Arrow;
use super::common::*;
use super::noun::Noun;
use super::phrase::{Phrase, any, many, opt, seq};
use super::wording::Wording;
use crate::formats::infer::meaning::Meaning;

const ATTACHED: &str =
    "attached|connected|connecting|corresponding|associated|adjoining|respective|linked|own";

pub(super) fn arrow() -> Noun {
    let from_it = seq![
        "extending from|coming from|that extend from|attached to|connected to",
        "it|that circle"
    ];
    Noun::on_cells(seq![
        opt!["its|their"],
        opt![ATTACHED],
        opt![colour()],
        "arrow",
        opt!["line|shaft|'s line|'s shaft|'s path"],
        opt![from_it]
    ])
}

pub(super) fn wordings() -> Vec<Wording> {
    let (arrow, attached) = (arrow(), ATTACHED);
    let that_arrow = seq!["the|that|its|their|each|this|an|the same", opt![attached], "arrow"];
    let its = any!["the|a|its|their|each|that", seq![that_arrow, opt!["'s"]]];
    let of_arrow = any![
        seq![any!["of", seq![opt!["that is"], attached, "to"]], any![that_arrow, "it"]],
        seq![
            "at",
            any![
                seq!["the", "base|start|beginning|tail|end", opt!["of", that_arrow]],
                "its base|its start"
            ]
        ],
        seq!["it is|they are", attached, "to"],
        "they start from|it starts from",
        "from which it starts|from which it emerges|from which the arrow emerges|where it starts",
    ];
    let round = "circle|bulb|circled cell|circle cell|pill|oval|circle or pill|circle / pill";
    let bulb =
        seq![opt![its], many![any![attached, "white|grey|round|arrow"]], round, opt![of_arrow]];
    let reading = aside(seq![
        "read|reading",
        opt!["from"],
        "left to right",
        opt!["or|and", opt!["from"], "top to bottom|downwards"]
    ]);
    let number = seq![opt!["the|a|each"], opt!["2 digit"], "digit|number|value|total"];
    let formed = seq!["formed|made", "by|from", digits()];
    let in_bulb =
        seq![number, opt![any![shown(), "placed|contained", formed]], "in|inside|within", bulb];
    let total = any![
        seq![opt!["the value of"], bulb],
        seq![
            in_bulb,
            opt!["or", in_bulb],
            opt![opt![","], "which is|read as", "a 2 digit number"],
            opt![reading]
        ],
        seq![opt![its], opt![attached], "circled", digit(), opt![of_arrow]],
    ];
    vec![
        arrow.summing_to(total).means([Meaning::Arrows]).about(Arrow),
        seq![
            "if more than 1 arrow is",
            attached,
            "to the same circle",
            opt![","],
            "they each|each",
            opt!["independently|separately"],
            sum_to(),
            total
        ]
        .means([Meaning::Arrows])
        .about(Arrow),
        arrow.may_have_repeats().means([Meaning::Remark]).about(Arrow),
    ]
}
