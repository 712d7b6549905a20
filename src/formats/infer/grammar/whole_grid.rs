//! Rules for the whole grid: diagonals, chess moves, neighbours, 2x2 squares and indexing.

use super::captures::MarkKind;
use super::common::*;
use super::edges::one_to_two;
use super::groups::{each_remainder, low_middle_high};
use super::noun::{Noun, pair, refers_back};
use super::phrase::{Phrase, any, many, opt, phrases, seq};
use super::wording::Wording;
use crate::formats::infer::formula::Formula;
use crate::formats::infer::lists::Items;
use crate::formats::infer::meaning::{BLACK_DOT, Meaning, WHITE_DOT};
use crate::puzzle::{Relation, Rule, Unless};

phrases! {
    same = "same|equal|identical|matching";
    same_digit = seq![the(), same(), "digit|number|value"];
    from_each_other = opt!["from|of|to", "each other|one another|itself"];
    in_chess = opt![aside("in chess|as in chess|chess")];
    neighbours = seq![
        opt!["the|any"],
        opt!["2"],
        any![
            seq![opt![digit(), "in"], "orthogonally", any![adjacent(), "touching"], digit()],
            seq![digit(), "sharing an edge|that share an edge|which share an edge"],
            seq![digit(), "that are orthogonally", adjacent()],
            "orthogonal neighbour",
        ],
        in_grid(),
    ];
}

pub(super) fn wordings() -> Vec<Wording> {
    let (knight, king) = (Meaning::WholeGrid(Rule::AntiKnight), Meaning::WholeGrid(Rule::AntiKing));
    let (a_knights, a_kings) = (seq!["knight", opt!["'s"]], seq!["king", opt!["'s"]]);
    let or = seq![opt!["move"], "or|/", opt!["a"], opt!["chess"]];
    let both = any![seq![a_knights, or, a_kings], seq![a_kings, or, a_knights]];
    let touching = any![
        differ_if(seq![
            opt!["that|which"],
            "touch diagonally|touching diagonally|diagonally adjacent"
        ]),
        seq![same_digit(), must_not(), "touch", opt!["each other"], opt![", even"], "diagonally"],
        seq!["diagonally", any![adjacent(), "touching"], digit(), are_different()],
    ];
    let ban = |relation| Meaning::WholeGrid(Rule::Ban(relation, Unless::Never));
    let banned = |predicate| {
        any![
            seq![neighbours(), must_not(), predicate],
            seq!["no", neighbours(), opt!["may|can"], predicate]
        ]
    };
    let sum_to = "sum to|add to|add up to|total";
    let mut all = vec![
        a_move_apart(a_knights).means([knight.clone()]),
        any![a_move_apart(a_kings), touching].means([king.clone()]),
        a_move_apart(both).means([knight, king]),
        disjoint_groups().means([Meaning::WholeGrid(Rule::DisjointGroups)]),
        any![
            banned(any![seq![any!["be", have()], "consecutive", opt![digit()]], "differ by 1"]),
            seq!["no domino", in_grid(), opt!["may|can"], have(), "consecutive", digit()],
            seq![neighbours(), any!["are not", seq![be(), "non"]], "consecutive"],
            seq![
                "consecutive",
                digit(),
                must_not(),
                any![
                    "be orthogonally adjacent|touch orthogonally",
                    seq![appear(), "in", neighbours()]
                ]
            ],
        ]
        .means([ban(WHITE_DOT)]),
        banned(seq!["be in|have", one_to_two()]).means([ban(BLACK_DOT)]),
        any![
            banned(seq![sum_to, "5 or 10|10 or 5"]),
            seq![opt![adjacent()], pair(), "in a domino", must_not(), sum_to, "5 or 10|10 or 5"],
        ]
        .means([ban(Relation::Sum(5)), ban(Relation::Sum(10))]),
        in_every_square(low_middle_high()).means([Meaning::Squares(&[
            [1, 2, 3],
            [4, 5, 6],
            [7, 8, 9],
        ])]),
        in_every_square(each_remainder()).means([Meaning::Squares(&[
            [1, 4, 7],
            [2, 5, 8],
            [3, 6, 9],
        ])]),
        flatmates().means([Meaning::WholeGrid(Rule::DutchFlatmates)]),
        indexing("1", "1".into()).means([Meaning::IndexColumns(&[0])]).about(MarkKind::Column),
        seq!["the same is true", "of|for", other_columns(), with_1_to_9(), refers_back()]
            .means([Meaning::IndexColumns(&[4, 8])])
            .about(MarkKind::Column),
        indexing_159().means([Meaning::IndexColumns(&[0, 4, 8])]),
    ];
    all.extend(diagonals());
    all
}

fn are_different() -> Phrase {
    any![
        seq![
            must_not(),
            any![seq![any![have(), "be|share"], same_digit()], seq!["be", the(), same()], repeat()]
        ],
        seq![be(), different()],
        seq![must(), "differ"],
        seq![contain(), opt!["a"], different(), digit()],
    ]
}

/// That two cells in this relation, such as "a king's move apart", have different digits.
fn differ_if(relation: Phrase) -> Phrase {
    let related = seq![opt!["that are|which are|that is"], relation];
    let somewhere = any![related, seq!["in", opt!["2|any 2"], "cell", related]];
    any![
        seq![pair(), related, opt![","], are_different()],
        seq![
            "no 2",
            digit(),
            related,
            opt!["may|can"],
            any![seq![have(), same_digit()], seq!["be|are", the(), same()]]
        ],
        seq![same_digit(), any![seq![must_not(), appear()], not_be()], somewhere],
        seq!["no 2", same_digit(), "may|can", appear(), somewhere],
        seq!["no", digit(), "may|can", repeat(), somewhere],
        seq![digits(), must_not(), repeat(), somewhere],
    ]
}

fn one_move(piece: Phrase) -> Phrase {
    seq![
        opt!["a|1"],
        opt!["single"],
        opt!["chess|( chess )"],
        piece,
        in_chess(),
        "move",
        in_chess()
    ]
}

/// "separated by a knight's move"
pub(super) fn a_move(piece: Phrase) -> Phrase {
    let (a_move, apart) = (one_move(piece), seq!["apart|away", from_each_other(), in_chess()]);
    let by = any![seq!["separated|connected", in_grid(), "by"], "within|at"];
    any![
        seq![by, a_move, opt![apart], from_each_other()],
        seq![a_move, any![apart, "from each other|from one another"]],
    ]
}

fn a_move_apart(piece: Phrase) -> Phrase {
    let a_move = one_move(piece);
    any![
        differ_if(self::a_move(piece)),
        seq![
            any![seq!["no", digit(), "can|may"], seq![digits(), must_not()]],
            appear(),
            opt!["within"],
            a_move,
            opt!["away"],
            "from itself|of itself"
        ],
        seq![
            any![seq!["no", digit(), "can|may"], seq![same_digit(), must_not()]],
            "see itself|see each other",
            "in|by|via",
            a_move
        ],
    ]
}

fn disjoint_groups() -> Phrase {
    let boxes = seq![opt![box_size()], "box|region"];
    let which = "a|any|each|the|their|its|different|2 different|multiple|their respective";
    let position = seq![
        "in|within|with|occupying|that occupy|that share",
        the(),
        "same|corresponding",
        opt!["relative|respective"],
        "position|cell|place|location"
    ];
    let in_others =
        seq![opt!["than"], opt!["in"], "the other|all the other|any other|other", boxes];
    any![
        seq![differ_if(seq![position, "in|of|within|across", opt![which], boxes]), opt![in_others]],
        seq!["the same cell of different", boxes, are_different()],
        seq![digits(), "in a", boxes, must_not(), repeat(), in_others, position],
        seq![
            digits(),
            must_not(),
            appear(),
            position,
            "in|of|within",
            "different|2 different|multiple|2",
            boxes
        ],
    ]
}

fn flatmates() -> Phrase {
    let (a_one, a_nine) = (
        seq![opt!["a"], "1", opt!["directly"], "above", opt!["it|them"]],
        seq![opt!["a"], "9", opt!["directly"], "below", opt!["it|them"]],
    );
    let fives = seq!["every|each|all|any", "5", opt!["'s|' s|s"], in_grid()];
    seq![
        fives,
        must(),
        "have",
        opt!["either"],
        a_one,
        opt![","],
        "or|and / or",
        a_nine,
        opt![aside("or both")],
        with_1_to_9()
    ]
}

fn in_every_square(digits: Phrase) -> Phrase {
    seq![
        any![each(), "all"],
        "2 x 2",
        opt!["square|area|region|block|box|group|set"],
        opt!["of cell"],
        in_grid(),
        contain(),
        digits
    ]
}

/// "A digit in column 1 says in which column the 1 of its row is."
fn indexing(columns: impl Into<Phrase>, digits_placed: Phrase) -> Phrase {
    let placed = seq![the(), opt!["digit"], digits_placed, opt![aside("respectively")]];
    let place = any![
        seq![
            opt!["the column|which column|the position"],
            "in which|where",
            placed,
            must(),
            any![appear(), "is located"]
        ],
        seq!["the", "position|column|column position|location", "of", placed],
    ];
    let row = seq!["in|of|within", "that|its|their|the|the same", opt!["respective|own"], "row"];
    seq![
        digits(),
        "in",
        the(),
        "column",
        columns.into(),
        show(),
        place,
        row,
        opt![aside("respectively")]
    ]
}

fn other_columns() -> Phrase {
    any![
        "column 5 and the digit 5 , and column 9 and the digit 9",
        seq![
            "column 5 and 9",
            opt![opt![","], "regarding|for|with", "the digit 5 and 9"],
            opt![aside("respectively")]
        ],
    ]
}

fn indexing_159() -> Phrase {
    let all = seq!["1", opt![",|/"], "5", opt![",|/"], opt!["and|or"], "9", with_1_to_9()];
    indexing(all, all)
}

fn diagonals() -> Vec<Wording> {
    let marked = any![shown(), colour(), "highlighted|dashed|dotted"];
    let main = "main|long|major|principal";
    let how_marked = aside(any![
        seq![opt![shown(), "in|with|by"], opt!["a|the"], colour(), opt!["line"]],
        shown()
    ]);
    let head = |needed: Phrase| {
        let others = many![any![marked, main]];
        seq![others, needed, others, "diagonal", opt!["line"], opt![how_marked]]
    };
    // Without "the", it could be every diagonal of that slope.
    let the_one = |name, way: &'static str| seq!["the", head(seq![name, opt!["(", way, ")"]])];
    let both = any![
        head("2|both|both of the|both the|either".into()),
        seq!["the|both|both the", head("positive and negative".into())],
        seq![
            any!["each|every|either", "either of the|each of the"],
            opt!["2"],
            main,
            "diagonal",
            opt![how_marked]
        ],
        seq![the(), main, "diagonals", opt![how_marked]],
    ];
    let kinds: [(Phrase, &[Rule]); 4] = [
        (the_one("positive", "sw ne|/"), &[Rule::RisingDiagonal]),
        (the_one("negative", "nw se|\\"), &[Rule::FallingDiagonal]),
        (both, &[Rule::RisingDiagonal, Rule::FallingDiagonal]),
        (
            any![
                seq![opt!["either of the|each of the"], head(any![marked, main])],
                seq!["diagonal", how_marked]
            ],
            &[],
        ),
    ];
    let wording = |(head, named)| {
        let diagonal = Noun::on_cells(head);
        let has_all = any![
            seq![diagonal.holding(every_digit()), opt![once()], opt!["as well|too"]],
            seq![every_digit(), must(), appear(), opt![once()], diagonal.place, opt![once()]],
        ];
        any![diagonal.has_no_repeats(), has_all]
            .means([Meaning::Diagonals(named)])
            .about(MarkKind::Diagonal)
    };
    let drawn = Noun::on_cells(kinds[3].0);
    let cage_or_diagonal = seq![
        digits(),
        do_not_repeat(),
        on(),
        determiner(),
        "cage",
        "or|and|nor",
        any![drawn.place, drawn.marks]
    ];
    let cages = Meaning::Cages { have_totals: false, repeats: Some(false) };
    let with_cages = cage_or_diagonal.means([cages, Meaning::Diagonals(&[])]);
    let three = seq![
        opt!["only|exactly"],
        any![seq!["3", different(), number()], seq!["a set of 3", number()]]
    ];
    let of_three = seq![
        any![kinds[2].0, drawn.marks],
        opt!["only"],
        any![contain(), "is constituted of"],
        three
    ];
    let few = Formula::on(&[Items::Diagonals], "for l in LIST: require distinct(l) = 3");
    kinds
        .into_iter()
        .map(wording)
        .chain([with_cages, of_three.means([Meaning::Formula(few)])])
        .collect()
}
