//! Region-sum lines.

use super::captures::MarkKind;
use super::common::*;
use super::lines::line;
use super::noun::{refers_back, these};
use super::phrase::{Phrase, any, opt, seq};
use super::wording::Wording;
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::Line;

pub(super) fn wordings() -> Vec<Wording> {
    let line = line("region sum|equal sum");
    let region = seq![opt![box_size()], "box|region"];
    let borders = seq![the(), opt!["bold|thick"], region, "border|boundary|boundaries|edge|line"];
    let segment = seq![
        opt!["small|smaller|individual|separate|line|multiple|several"],
        "segment|section|part|piece|portion"
    ];
    let is_divided = seq![line.marks, be(), "divided|split|cut|broken|separated", opt!["up"]];
    let cut = |segment: Phrase| {
        any![
            seq![
                opt![line.place, opt![","]],
                borders,
                must(),
                "divide|divided|split|cut|break|separate|partition",
                any![line.marks, "it|them"],
                opt!["up"],
                "into",
                segment
            ],
            seq![
                is_divided,
                any![
                    seq!["by|at", borders, "into", segment],
                    seq!["into", segment, "by|at", borders]
                ]
            ],
        ]
    };

    let same = seq![opt!["the|a|an"], "same|equal|identical|common"];
    let n = any!["n", ", n ,", "( n )"];
    let same_sum = seq![same, sum(), opt![n], opt!["of", the(), digit()]];
    let add_up_alike = any![
        seq![must(), "have|has", same_sum],
        seq![sum_to(), same, any![sum(), "value|number|amount"], opt![n]]
    ];
    let that_line = any![line.marks, "it"];
    let of_line = seq![any![on(), "of|for"], line.marks];
    let with_same_sum = any![
        seq![opt![","], opt!["each|all"], "with|of|having", same_sum],
        seq![opt![","], "that|which|each of which|all of which|whose digit", add_up_alike],
        seq![opt![","], "where|such that", digits(), on(), each(), segment, add_up_alike],
        seq!["whose", digit(), add_up_alike],
    ];
    let stated = any![
        seq![cut(segment), with_same_sum, opt![on(), each(), segment], opt![of_line]],
        cut(any![seq!["equal sum", segment], seq![segment, with_same_sum]]),
    ];

    // These follow a clause that has cut the lines.
    let each_segment = seq![
        any!["the|each|every", these(), "each of these"],
        opt!["resulting"],
        segment,
        opt![of_line]
    ];
    let segments =
        any![each_segment, seq!["all", opt!["the|such"], segment, of_line], seq![segment, of_line]];
    let their_digits =
        any![segments, seq![digits(), any![on(), "of"], segments], seq![segments, "'s", digit()]];
    let are_alike = any![
        seq![their_digits, add_up_alike],
        seq![
            "the",
            sum(),
            any![on(), "of"],
            their_digits,
            be(),
            "the same|equal",
            opt!["to one another|to each other"]
        ],
    ];
    let later = seq![refers_back(), opt![of_line, opt![","]], are_alike, opt![of_line]];

    let visits = "pass through|visit|enter|cross|go through|is in|appear in";
    let in_each_box = seq![
        "in|within|for",
        each(),
        region,
        opt![any![
            seq![opt!["that|which"], any![that_line, "they"], visits],
            seq![visits, "by", that_line],
            seq!["through which", that_line, "pass"]
        ]]
    ];
    let sum_of =
        seq![the(), sum(), "of", any![line.digits, seq![digits(), on(), line.marks, segment]]];
    let by_box = any![
        seq![
            any![
                line.digits,
                line.marks,
                seq![of_line, opt![","], digits(), opt![line.same_place]]
            ],
            add_up_alike,
            in_each_box
        ],
        seq![of_line, opt![","], digits(), in_each_box, add_up_alike],
        seq![of_line, opt![","], digits(), add_up_alike, in_each_box],
        seq![each(), segment, of_line, "in|within", "a|each", region, add_up_alike],
        seq![
            of_line,
            opt![","],
            each(),
            segment,
            "in|within",
            opt!["a|each"],
            opt!["different"],
            region,
            add_up_alike
        ],
        seq![
            line.digits,
            add_up_alike,
            "each time",
            that_line,
            "enter|enter and exit|pass through|visit",
            "a",
            region
        ],
        seq![
            line.digits,
            "are divided by",
            borders,
            "into",
            any![seq![sum(), "of equal value"], seq![segment, with_same_sum]]
        ],
        seq![of_line, opt![","], "the", sum(), "of", digits(), in_each_box, be(), "the same|equal"],
        seq![digits(), "in each", region, opt!["that"], line.marks, visits, add_up_alike],
        seq![
            sum_of,
            any![
                seq![be(), "the same|equal", in_each_box],
                seq![in_each_box, be(), "the same|equal"]
            ]
        ],
    ];

    let other_lines = seq!["different|separate", opt![colour()], opt!["region sum"], "line"];
    let may_differ = any![
        seq![
            other_lines,
            any![
                seq![may(), "have", "different|a different", opt!["region|segment"], sum()],
                seq![may(), "sum to different", any![sum(), "value"]]
            ],
            opt!["for their", segment]
        ],
        seq![
            any![seq![opt!["though|although"], "the|this|these", opt!["segment"], sum()], "n"],
            may(),
            "be different|differ|vary",
            any![
                seq!["for|between|on|across", any![other_lines, "line|each line"]],
                "from line to line"
            ]
        ],
    ];
    let again = any!["re enter|reenter", seq![visits, "the same"]];
    let each_visit = seq![
        "if",
        line.marks,
        again,
        opt!["a"],
        region,
        opt!["more than once|twice|multiple time"],
        opt![","],
        any![each_segment, seq![each(), segment, "of such a line|of that line"]],
        opt!["within that", region],
        any![seq![sum_to(), "n"], add_up_alike, "is counted|is summed"],
        "separately"
    ];
    let region_sum = Meaning::Line(Line::RegionSum);
    vec![
        any![stated, later].means([region_sum.clone()]).about(MarkKind::Segment),
        by_box.means([region_sum]).about(MarkKind::Line),
        cut(segment).means([Meaning::Remark]).about(MarkKind::Segment),
        any![may_differ, each_visit].means([Meaning::Remark]),
    ]
}
