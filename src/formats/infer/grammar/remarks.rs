//! What changes no solution: fog, that not all clues are given, and words of greeting.

use super::common::*;
use super::phrase::{Phrase, any, many, opt, seq};
use super::wording::Wording;
use crate::formats::infer::meaning::Meaning::Remark;

pub(super) fn wordings() -> Vec<Wording> {
    let no_guessing = any![
        seq![
            "no guessing|no guesswork|no bifurcation",
            opt!["is|should be"],
            "required|necessary|needed"
        ],
        seq!["guessing is", "not|never", "required|necessary|needed"],
    ];
    let greeting = "good luck|have fun|enjoy|happy solving|enjoy the puzzle|that 's it";
    let givens =
        "some digit are given|some digit are already given|all clue are standard|clue are standard";
    let repeats = seq![digits(), may_repeat(), if_allowed()];
    let in_sums = seq![
        digits(),
        may_repeat(),
        on(),
        opt!["a|such|these|the"],
        "sum|segment|group",
        opt![if_allowed()]
    ];
    // The picture shows it anyway.
    let crossing = list("branch|overlap|cross|intersect|share cell|touch".into(), "or|and");
    let restated = any![
        seq![
            opt!["the|all"],
            opt![Phrase::any_colour()],
            "line|arrow|cage|thermometer|thermo",
            must_not(),
            crossing,
            opt!["each other|one another"]
        ],
        seq![
            "this|the",
            "difference",
            may(),
            "be different|differ|vary",
            "for different line|between line|from line to line"
        ],
        "it may have both , but it do not need both|it may have both , but it does not need both|it may have both",
        seq![
            opt!["for the avoidance of doubt ,"],
            "1 is",
            "not a prime number|not prime|not a prime|neither prime nor composite"
        ],
        seq!["arrow circle count as circle", opt!["for this rule"]],
    ];
    vec![
        restated.means([Remark]),
        any![not_all_given(), fog(), no_guessing, greeting, givens, repeats, in_sums]
            .means([Remark]),
    ]
}

fn not_all_given() -> Phrase {
    let kind = many![any![
        seq!["black and white|white and black|black or white"],
        Phrase::any_colour(),
        "kropki|possible|such|existing"
    ]];
    let mark = "dot|kropki|x|v|xv|clue|circle|square|arrow|line|pair|inequality|inequalities|cage";
    let marks = seq![
        kind,
        list(seq![kind, mark, opt!["'s"], opt!["clue|sign|symbol|mark|pair"]], "and|or")
    ];
    let necessarily = opt!["necessarily"];
    let are_given = seq![
        necessarily,
        opt!["are|is|have|need to|may"],
        necessarily,
        opt!["been|be"],
        shown(),
        any![in_grid(), "in"]
    ];
    let negative = seq!["negative", "constraint|rule"];
    let for_marks = opt!["for|on|to", the(), marks];
    any![
        seq![
            "not",
            necessarily,
            "all|every|all the|all of the",
            opt![any![marks, "possible"]],
            are_given
        ],
        seq![
            opt!["there is|there are"],
            "no|without",
            negative,
            opt!["applies|apply"],
            for_marks,
            opt![opt![","], "so not all", marks, are_given]
        ],
        seq!["all", marks, "are not necessarily", shown()],
        seq![the(), negative, "does not apply", for_marks],
    ]
}

fn fog() -> Phrase {
    let fog = seq![
        opt!["the|some|some of the|more|a"],
        many!["dynamic|grey|surrounding|thick"],
        "fog",
        opt!["of war"],
        opt!["cell"]
    ];
    let grid =
        seq![opt!["most of|much of|part of|parts of|some of"], "the|this", "grid|puzzle|board"];
    let partly =
        many!["partially|partly|mostly|completely|entirely|initially|largely|fully|almost"];
    let covered = any![
        seq![
            grid,
            "is|are|start|has been|begin",
            partly,
            "covered|obscured|hidden|shrouded",
            partly,
            "in|by|with|under",
            fog
        ],
        seq![fog, partly, "cover|conceal|obscure|hide", any![grid, "some clue|some of the clue"]],
    ];

    let placing = "placing|entering|putting in|filling in|inputting|place|enter";
    let correct = any![
        seq![
            opt![placing],
            opt!["a|the|each"],
            "correct|correctly placed|correctly entered",
            digit()
        ],
        seq!["correctly", placing, opt!["a"], digit()],
        seq![placing, opt!["a"], digit(), "correctly"],
    ];
    let perhaps = many!["possibly|maybe|perhaps|sometimes|potentially|also"];
    let near = any![
        "surrounding|adjacent|neighbouring|nearby|other|additional",
        "that|this|those|its|their|the|a|some|all"
    ];
    let area =
        seq![many![near], opt!["3 x 3|3 by 3|8|9"], "cell|area|digit|others|part of the grid"];
    let place = any![
        seq![
            "in|from|around|from around|near|on|underneath|in and around|of",
            any![area, grid, fog]
        ],
        "somewhere|elsewhere|anywhere|around it|around them|nearby|too|as well"
    ];
    let places = many![any![place, seq![opt![","], "and|or", perhaps, any![place, area]]]];
    let clues = seq![opt!["more|new|further|additional|the|hidden"], "clue"];
    let clear = seq![
        opt!["will|may|can|might"],
        perhaps,
        "clear|lift|remove|reveal|dispel|uncover|clear away",
        any![fog, clues, area, "more of the grid"],
        places
    ];
    let revealing = seq![opt![",|;"], perhaps, "revealing|to reveal|and reveal", clues, places];
    any![
        covered,
        seq![correct, opt!["into cell|into a cell"], places, opt!["to"], clear, opt![revealing]]
    ]
}
