//! Rules with more to find than digits: doublers, negators, yin-yang and chaos construction.

use super::captures::MarkKind;
use super::common::*;
use super::noun::refers_back;
use super::ordinary::houses;
use super::phrase::{Phrase, any, many, opt, seq};
use super::wording::{Role, Wording};
use crate::formats::infer::in_puzzle::has_regions;
use crate::formats::infer::meaning::Meaning;

fn parts<const N: usize>(statement: &'static str, of: u8, numbers: [u8; N]) -> [Meaning; N] {
    numbers.map(|number| Meaning::Part { statement, number, of })
}

pub(super) fn wordings() -> Vec<Wording> {
    let doubled = any![seq!["double|twice|2 times", opt!["of"], opt![own_value()]], "doubled"];
    let negated = any![
        seq![opt!["the"], "negative|minus|negation", opt!["of"], opt![own_value()]],
        "negated"
    ];
    let mut all = modifier("doublers", "doubler", doubled, "doubled");
    all.extend(modifier("negators", "negator", negated, "negated"));
    all.extend(yin_yang());
    all.extend(chaos());
    all
}

fn own_value() -> Phrase {
    seq![
        "its|their|the|that",
        opt!["normal|usual|face|original|digit 's|cell 's"],
        "value|digit",
        opt!["in it|in the cell|in that cell"]
    ]
}

/// One in each house, each digit once, and what it counts as.
fn modifier(
    statement: &'static str,
    name: &'static str,
    value: Phrase,
    done: &'static str,
) -> Vec<Wording> {
    let cell = seq![name, opt!["cell"]];
    let (one, in_houses) = (seq![opt!["exactly"], "1"], seq!["in|per", houses()]);
    let to_find = opt![to_find()];
    let placed = any![
        seq![opt!["there is|place|find"], one, opt!["hidden"], cell, to_find, in_houses],
        seq![houses(), contain(), one, opt!["hidden"], cell, to_find],
        seq![one, "cell|digit", in_houses, be(), "a", cell],
        seq![
            any![
                seq![side(), "cell", in_grid(), "are", cell],
                seq!["there are|place", side(), opt!["hidden"], cell, in_grid()]
            ],
            to_find,
            opt![",|:|(|-"],
            opt!["with"],
            one,
            in_houses,
            opt![")"]
        ],
    ];
    let in_one = seq!["in|as", any!["a", one], cell];
    let digits_once = any![
        seq![
            any![every_digit(), seq![each(), "digit", opt![every_digit()]]],
            must(),
            any![seq![appear(), opt![once()], in_one], seq![be(), done]],
            opt![once()]
        ],
        seq![
            opt!["the|all|each|every"],
            opt![side()],
            cell,
            any![contain(), be()],
            any![seq![every_digit(), opt![once()]], seq![opt!["a"], different(), "digit"]]
        ],
        seq!["these|they", refers_back(), any![contain(), be()], every_digit(), opt![once()]],
        seq!["no 2", cell, opt!["may|can"], have(), "the same digit"],
    ];
    let purpose = aside(seq![
        "for",
        opt!["the purpose of"],
        opt!["all|the|all the|any"],
        opt!["other"],
        "clue|constraint|rule|cage|cage total|cage sum|line|arrow|sum|total|equal sum line|region sum line"
    ]);
    let subject = any![
        seq![
            determiner(),
            opt!["value of", determiner()],
            opt![digit(), "in|on", determiner()],
            cell
        ],
        "which|that"
    ];
    let counts = any![
        seq![must(), "count", opt!["as|for"]],
        seq![must(), "have|has", "a value", opt!["of|equal to"]],
        seq![be(), opt!["worth|equal to"]]
    ];
    let counted = seq![opt![purpose], subject, counts, value, opt![purpose]];
    vec![
        placed
            .means_with(move |found, _| {
                (found.houses.rows && found.houses.columns && found.houses.regions)
                    .then(|| parts(statement, 3, [1]).into())
            })
            .about(MarkKind::Modifier),
        digits_once.means(parts(statement, 3, [2])).about(MarkKind::Modifier),
        counted.means(parts(statement, 3, [3])),
        Phrase::from(name).means([]).with_role(Role::Heading),
    ]
}

fn yin_yang() -> Vec<Wording> {
    let connected = |kind: &'static str| {
        let one_area = seq![opt!["a|an|1|a single"], "orthogonally connected", "area|region|group"];
        seq![
            opt!["all|the|all the"],
            kind,
            "cell",
            any![
                seq![be(), "orthogonally connected|connected orthogonally"],
                seq![must(), "form", one_area]
            ]
        ]
    };
    let shade = seq!["shade", any![seq!["some cell", in_grid()], "the grid"], "such that|so that"];
    let both =
        seq![opt![shade], connected("shaded"), opt![","], opt!["and"], connected("unshaded")];
    let wholly = opt!["fully|completely|entirely|totally|all"];
    let square = seq!["no 2 x 2", opt!["area|region|square|block|box"], opt!["of cell"], in_grid()];
    let no_square =
        seq![square, "is|may be|can be|are", wholly, "shaded", "or|nor", wholly, "unshaded"];
    let name = seq!["yin yang|yin and yang", opt!["rule"]];
    vec![
        both.means(parts("yin-yang", 2, [1])),
        no_square.means(parts("yin-yang", 2, [2])),
        seq![opt!["normal|standard"], name, "apply"]
            .means(parts("yin-yang", 2, [1, 2]))
            .with_role(Role::StatementByName),
        name.means([]).with_role(Role::Heading),
    ]
}

fn chaos() -> Vec<Wording> {
    let has_none = Phrase::provided(|puzzle| !has_regions(puzzle));
    let regions = seq![opt![side()], many!["non overlapping|irregular"], "region"];
    let cells = seq![opt!["a set of"], opt![side()], "orthogonally connected cell"];
    let each_cell = opt![
        opt![","],
        "such that|so that",
        each(),
        "cell",
        "is part of|belong to|is in",
        "exactly 1 region"
    ];
    let divided = any![
        seq![
            "divide the grid into",
            regions,
            opt![","],
            any!["of", seq![opt!["each"], "consisting of|containing|of|made of"]],
            cells,
            each_cell
        ],
        seq![
            opt!["the|each"],
            "region",
            any![seq!["consist of", cells], "are orthogonally connected"],
            "and",
            any![must(), "are"],
            opt!["to"],
            "be determined|be found|be deduced",
            opt!["by the solver"]
        ],
    ];
    vec![
        seq![divided, has_none].means(parts("regions unknown", 1, [1])),
        Phrase::from("chaos construction").means([]).with_role(Role::Heading),
    ]
}
