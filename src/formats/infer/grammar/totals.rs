//! What else can be said of the digits in a cage, on a line or around a corner, and of their total.

use super::arrows::arrow;
use super::cages::{cage, clue};
use super::captures::{Captures, MarkKind};
use super::circles::cells_around;
use super::common::*;
use super::lines::{in_a_row, line, neighbours_on_line, run};
use super::noun::{Noun, about_total};
use super::phrase::{Phrase, any, many, opt, seq};
use super::quantities::{has_total, is_or_not, kind_of_number, quantity};
use super::wording::Wording;
use crate::formats::infer::formula::Formula;
use crate::formats::infer::lists::Items;
use crate::formats::infer::meaning::Meaning;

/// For the `cells` of each.
fn for_lines(condition: &str) -> Formula {
    Formula::on(&[Items::Lines, Items::Loops], format!("for cells in LIST: require {condition}"))
}

fn for_cages(condition: &str) -> Formula {
    Formula::on(&[Items::Cages], format!("for cells in LIST: require {condition}"))
}

/// For the `cells` and the number `n` of each.
fn with_numbers(kind: Items, condition: &str) -> Formula {
    Formula::on(&[kind], format!("for n, cells in LIST: require {condition}"))
}

fn same_totals(kind: Items) -> Meaning {
    Meaning::Formula(Formula::on(&[kind], "for a, b in adjacent(LIST): require sum(a) = sum(b)"))
}

/// "The digits on a line sum to 10", "The total of each cage is odd"
fn total_of(noun: Noun) -> Phrase {
    let sum_of = seq![the(), sum(), any![seq!["of", any![noun.digits, noun.marks]], noun.place]];
    any![
        noun.whose_digits(has_total()),
        seq![noun.marks, has_total()],
        seq![
            any![
                sum_of,
                seq![noun.place, opt![","], the(), sum(), "of", digits()],
                seq![noun.marks, opt!["'s"], sum()]
            ],
            is_or_not(),
            quantity(),
            about_total()
        ],
    ]
}

/// "All lines have the same total"
fn alike(noun: Noun, which: Phrase, same: &'static str) -> Phrase {
    let to_find = opt![to_find()];
    let total =
        seq![opt!["the|a|an"], same, any![sum(), "value|number"], opt!["of", the(), digit()]];
    let has = any![sum_to(), seq![must(), "have|has"]];
    any![
        seq![any![noun.marks, noun.digits], which, has, total, to_find],
        seq![
            opt!["all|the|all the"],
            any![seq![sum(), "of", noun.marks], seq![noun.marks, sum()]],
            which,
            be(),
            the(),
            same
        ],
    ]
}

pub(super) fn wordings() -> Vec<Wording> {
    let tested = |phrase: Phrase, value: &'static str, formula: fn(&str) -> Formula| {
        phrase.means_with(move |found: Captures, _| {
            Some(vec![Meaning::Formula(formula(&found.said_of(value)?))])
        })
    };
    let (line, cage, nothing) = (line("line"), cage(), Phrase::note(|_| ()));
    let all_digits = |noun: Noun| {
        any![
            noun.holding(seq![opt!["only"], kind_of_number(), opt![digit()], opt!["only"]]),
            noun.whose_digits(seq![be(), kind_of_number()])
        ]
    };
    let three = seq![opt![any![each(), "all"]], opt![run(), "of"], "3", opt![in_a_row()], digit()];
    let in_threes = any![
        line.whose(three, has_total()),
        line.whose(seq!["the", sum(), "of", three], seq![is_or_not(), quantity()])
    ];
    let steps = seq![opt!["a|the"], "constant|same|common|fixed", "difference"];
    let on_lines = [
        tested(total_of(line), "sum(cells)", for_lines),
        tested(all_digits(line), "c", |test| for_lines(&format!("all({test} for c in cells)"))),
        tested(in_threes, "l[k] + l[k + 1] + l[k + 2]", |test| {
            Formula::on(
                &[Items::Lines],
                format!("for l in LIST: for k in 1..len(l) - 2: require {test}"),
            )
        }),
        alike(line, nothing, "same|equal").means([same_totals(Items::Lines)]),
        alike(line, nothing, "different|unique|distinct").means([Meaning::Formula(Formula::on(
            &[Items::Lines],
            "require distinct(sum(l) for l in LIST)",
        ))]),
        line.has_no_repeats().means([Meaning::Formula(for_lines("distinct(cells)"))]),
        line.whose(neighbours_on_line(), seq![must(), "have|has", steps]).means([
            Meaning::Formula(Formula::on(
                &[Items::Lines],
                "for l in LIST: for a, b in adjacent(l): require abs(a - b) = abs(l[1] - l[2])",
            )),
        ]),
    ];

    // A label that repeats the total adds nothing.
    let with_labels = |test: &str| {
        for_cages(test)
            .and(with_numbers(Items::CagesWithTotals, &format!("sum(cells) = n and {test}")))
    };
    let no_total = seq!["without|with no", opt!["a"], opt![shown()], "total|clue|sum"];
    let by_clue = |phrase: Phrase, condition| {
        phrase.means([Meaning::Formula(with_numbers(Items::CagesWithTotals, condition))])
    };
    let gives = |what: Phrase| {
        let its = opt![any![
            seq!["of", any![cage.digits, cage.marks]],
            cage.place,
            seq![opt!["that are"], "contained", cage.place]
        ]];
        seq![
            any![clue(), seq![cage.marks, "clue"]],
            any![show(), equals()],
            the(),
            what,
            its,
            about_total()
        ]
    };
    let extremes = any![
        seq![the(), "smallest|lowest", opt![digit()], "and", the(), "largest|highest", digit()],
        seq![the(), "largest|highest", opt![digit()], "and", the(), "smallest|lowest", digit()]
    ];
    let is_product = seq![must(), "multiply", opt!["together"], "to|to give|to make", clue()];
    let off_by_one = seq![
        opt!["either|exactly"],
        "1",
        "greater|more|higher",
        "or",
        opt!["1"],
        "less|lower|smaller",
        "than"
    ];
    let same_letter = seq![opt!["marked|labelled"], "with the same letter"];
    let in_cages = [
        tested(total_of(cage), "sum(cells)", with_labels),
        alike(cage, opt![no_total], "same|equal").means([same_totals(Items::Cages)]),
        alike(cage, same_letter, "same|equal").means([same_totals(Items::CagesWithText)]),
        by_clue(
            any![
                cage.whose_digits(is_product),
                gives("product".into()),
                seq![cage.marks, show(), "their|its", "product"]
            ],
            "product(cells) = n",
        ),
        by_clue(cage.summing_to(seq!["a multiple of", clue()]), "sum(cells) % n = 0"),
        by_clue(cage.summing_to(seq![off_by_one, clue()]), "abs(sum(cells) - n) = 1"),
        by_clue(
            seq![gives(sum()), opt![","], "rounded to the nearest", opt!["multiple of"], "5"],
            "abs(sum(cells) - n) <= 2",
        ),
        by_clue(
            seq![gives(sum()), opt![","], "rounded to the nearest", opt!["multiple of"], "10"],
            "-5 <= sum(cells) - n < 5",
        ),
        seq![
            "cage total|cage sum|the total",
            "are",
            shown(),
            "as|by",
            "letter",
            opt![opt![","], "whose value", to_find()]
        ]
        .means([same_totals(Items::CagesWithText)]),
        by_clue(gives(seq![sum(), "of", extremes]), "min(cells) + max(cells) = n"),
        by_clue(gives(seq!["difference between", extremes]), "max(cells) - min(cells) = n"),
        cage_signs().means([Meaning::CageSigns]),
    ];

    let circle = seq![many![any![colour(), "small"]], "circle"];
    let corner_clue = seq![
        determiner(),
        any![
            seq!["circled", "clue|number", in_grid()],
            seq![opt!["small"], "clue|number|total", "in|inside", determiner(), circle]
        ]
    ];
    let around_corner = seq![
        corner_clue,
        any![show(), equals()],
        "the",
        sum(),
        "of",
        opt![digits(), "in"],
        cells_around(circle)
    ];
    let on_corner = around_corner
        .means([Meaning::Formula(with_numbers(Items::NumbersOnCorners, "sum(cells) = n"))]);

    let arrow = arrow();
    let bulb =
        seq![determiner(), digit(), "in", determiner(), opt!["arrow|arrow 's"], "circle|bulb"];
    let of_arrow = |what: Phrase, condition: &str| {
        let stated = seq![bulb, any![equals(), show()], "the", what, "of", arrow.digits];
        let each =
            format!("for l in LIST: for shaft in [[l[k] for k in 2..len(l)]]: require {condition}");
        (stated, [Meaning::Formula(Formula::on(&[Items::Arrows], each))])
    };
    let mean = seq!["average|mean|arithmetic mean", opt!["( arithmetic mean )|( mean )"]];
    let arrows = [
        of_arrow(mean, "sum(shaft) = l[1] * len(shaft)"),
        of_arrow("product".into(), "product(shaft) = l[1]"),
    ];

    let off = arrow.summing_to(seq![
        off_by_one,
        "the",
        digit(),
        "in the",
        opt!["attached|connected"],
        "circle"
    ]);
    let off = (
        off,
        [Meaning::Formula(Formula::on(
            &[Items::Arrows],
            "for l in LIST: require abs(sum(l) - 2 * l[1]) = 1",
        ))],
    );
    let on_lines = on_lines.into_iter().map(|it| it.about(MarkKind::Line));
    let in_cages = in_cages.into_iter().map(|it| it.about(MarkKind::Cage));
    let arrows = arrows
        .into_iter()
        .chain([off])
        .map(|(phrase, meaning)| phrase.means(meaning).about(MarkKind::Arrow));
    on_lines.chain(in_cages).chain(arrows).chain([on_corner]).collect()
}

/// "Cages joined by an equals sign have equal totals"
fn cage_signs() -> Phrase {
    let equal = "equal sign|equals sign|= sign|=";
    let either = "equal and inequality sign|equality and inequality sign|inequality and equal sign|inequality sign";
    let joined = |sign: &'static str| {
        seq![
            opt!["the", sum(), "of"],
            "cage",
            "joined|connected|separated",
            "by|with",
            opt![a()],
            sign
        ]
    };
    any![
        seq![joined(equal), must(), "have", the(), "equal|same", sum()],
        seq![
            joined(either),
            "have",
            sum(),
            "which|that",
            "reflect|obey|satisfy",
            "the inequality|the sign"
        ],
        seq![
            either,
            show(),
            opt!["that"],
            "the",
            sum(),
            "of the",
            "connected|adjacent|joined",
            "cage",
            "has|have",
            "the",
            shown(),
            "relationship|relation"
        ],
        seq![
            either,
            "between cage",
            any![
                seq!["compare", "their", sum()],
                seq!["point to the cage with the smaller", sum()]
            ]
        ],
    ]
}
