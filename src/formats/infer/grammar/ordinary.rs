//! The ordinary rules: each digit once in each row, column and box.

use super::common::*;
use super::phrase::{Phrase, any, many, opt, phrases, seq};
use super::wording::{Role, Wording};
use crate::formats::infer::meaning::Meaning;

phrases! {
    grid_size = seq![
        Phrase::number_of_grid(|shape| shape.rows() as i64),
        "x|by",
        Phrase::number_of_grid(|shape| shape.columns() as i64),
    ];
    irregular = seq![
        "irregular|jigsaw|irregularly shaped",
        Phrase::provided(|puzzle| puzzle.has_irregular_regions()),
    ];
    region = seq![
        many![any![
            box_size(),
            irregular(),
            seq![side(), "cell"],
            "outlined|bold|boldly|bordered|marked|indicated|given|smaller",
        ]],
        "box|region|block|subgrid|sub grid|subsquare|sub square|sub box|square|area|nonet",
        opt![shown(), "by|with", "thick|thicker|bold", "border|line|outline", in_grid()],
        Phrase::note(|found| found.houses.regions = true),
    ];
    house = seq![
        opt![any![
            seq!["a|the|each|every|any|all|the same|any given|a single", opt![side()]],
            seq!["each of the|all of the|all the", opt![side()]],
        ]],
        any![
            seq![opt!["horizontal"], "row", Phrase::note(|found| found.houses.rows = true)],
            seq![opt!["vertical"], "column", Phrase::note(|found| found.houses.columns = true)],
            region(),
        ],
    ];
    houses = seq![
        list(house(), "and|and in"),
        any![in_grid(), "that compose the grid|that make up the grid"],
        opt![","],
    ];
    /// After a negation, "or" is each of them too.
    any_houses = seq![list(house(), "and|or|nor|or in"), in_grid()];
    grid = seq![
        opt!["the|this|a|the following|the given"],
        opt![grid_size()],
        opt!["sudoku"],
        "grid|board|puzzle|sudoku",
    ];
    cells = any![
        grid(),
        seq![
            opt!["the|each|every|all|all the"],
            opt!["empty|blank|remaining|missing"],
            "cell|square|space|blank",
            in_grid(),
        ],
    ];
    put = "place|put|enter|write|insert|fill|fill in";
    fill = "fill|fill in|fill out|complete|solve";
    so_that = seq![opt![","], "so that|such that|so|in such a way that|ensuring that"];
    normal = any![
        "normal|standard|classic|classical|regular|usual|ordinary",
        "basic|default|traditional|vanilla|plain",
    ];
}

/// That each house has each digit once.
fn rule() -> Phrase {
    let once_each = opt![any![once(), without_repeats(), seq![once(), without_repeats()]]];
    let in_houses = seq!["in|into|within|per|to", houses()];
    let in_any = seq!["in|within|per", any_houses()];
    let each_digit = any![every_digit(), seq![each(), digit(), once()], "all digit|all the digit"];
    let a_digit = any![every_digit(), "digit|number|a digit|a number"];

    let no_repeat = any![
        seq![houses(), contain(), each_digit, once_each],
        seq![
            any_houses(),
            any![
                seq![contain(), any![no_repeats(), seq![different(), number()]]],
                seq![must_not(), have(), opt!["any"], repeats()]
            ]
        ],
        seq![
            any![every_digit(), seq![each(), digit()]],
            any![must(), "can|may"],
            opt!["only"],
            appear(),
            once_each,
            in_houses,
            once_each
        ],
        seq![in_houses, every_digit(), must(), appear(), once_each],
        seq![any![digits(), every_digit()], do_not_repeat(), in_any],
        seq!["no", digit(), opt!["may|can|should|must"], occur_twice(), in_any],
        seq![opt!["there are"], "no", repeats(), opt!["are allowed"], in_any],
    ];
    let filling = any![
        seq![
            opt!["the", "objective|goal|aim", "is to"],
            fill(),
            cells(),
            opt!["with|using", a_digit]
        ],
        seq![put(), a_digit, opt!["in|into", cells()]],
    ];
    let without = seq![
        opt![","],
        "without|with no",
        any![repeats(), "repeating any digit|repeating a digit"],
        in_any
    ];
    any![
        no_repeat,
        seq![any![put(), "use"], each_digit, once_each, in_houses, once_each],
        seq![fill(), houses(), "with", each_digit, once_each],
        seq![filling, any![seq![so_that(), no_repeat], without, seq![once(), in_houses]]],
    ]
}

pub(super) fn wordings() -> Vec<Wording> {
    let samurai = seq!["samurai|gattai", Phrase::provided(|it| !it.shape().is_one_grid())];
    let kind = any![normal(), irregular(), samurai, grid_size()];
    let kinds = seq![kind, many![opt![","], kind]];
    let sudoku = any![seq![opt![kinds], "sudoku", opt![kinds]], kinds];
    let rules =
        any![seq![sudoku, "rule|constraint"], seq![opt![kinds], "rule of|rule for", sudoku]];
    let rules = seq![opt!["the|all|all the"], rules];
    let apply = seq![
        opt!["still|also"],
        "apply|applies|hold|are in effect",
        any![in_grid(), "to this puzzle|to the grid|here"]
    ];
    let only_digits = any![
        seq![fill(), cells(), opt!["with|using", every_digit()]],
        seq![put(), every_digit(), "in|into", cells()],
        seq!["use", opt!["only"], every_digit()],
    ];
    vec![
        rule().means_with(|found, _| Some(vec![Meaning::Houses(found.houses)])),
        any![seq![any![rules, sudoku], apply], seq![opt!["apply|follow|use"], rules]]
            .means([Meaning::Sudoku])
            .with_role(Role::StatementByName),
        seq![opt!["a"], sudoku, opt!["puzzle|grid"]].means([Meaning::Sudoku]).with_role(Role::Name),
        seq![opt![grid_size()], irregular(), "region"]
            .means([Meaning::Remark])
            .with_role(Role::Name),
        seq![digits(), may_repeat(), "in|within", "row or column|row and column|a row or column"]
            .means([Meaning::Statement("no-rows\nno-columns".to_owned())]),
        only_digits.means([Meaning::Remark]),
        Phrase::from("none|n / a|no variant")
            .means([Meaning::Remark])
            .with_role(Role::WholeSentence),
    ]
}
