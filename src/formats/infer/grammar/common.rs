//! Phrases that the wordings of many rules share.

use super::phrase::{Phrase, any, many, opt, phrases, seq};
use crate::puzzle::Puzzle;

// Verbs.
phrases! {
    /// It may be empty, as in "digits sum to".
    must = seq![
        opt!["must|will|shall|should|has to|have to|need to"],
        many!["all|each|also|always"],
    ];
    must_not = any![
        seq!["can|may|must|do|will|shall|should", "not|never"],
        "never|are not allowed to|is not allowed to|are not permitted to",
    ];
    may = seq![
        "may|can|could|might|are allowed to|is allowed to|are permitted to",
        opt!["also|still"],
    ];
    be = seq![must(), "be|is|are", opt!["all|each|also|always"]];
    not_be = any![seq![must_not(), "be"], "is not|are not|is never|are never"];
    have = "have|has|contain|hold|include";
    contain = any![
        seq![must(), any![have(), "form|make|make up|consist of|comprise"]],
        seq![be(), "filled with"],
    ];
    appear = "appear|occur|be|be placed|be present|be found|be used|is placed|are placed|are|is";
    shown = "given|shown|indicated|marked|written|printed|displayed|provided|specified|drawn";
    show = seq![must(), "show|give|indicate|represent|denote|mark|display|specify|tell|tell you"];
    equals = any![
        seq![must(), "equal|match|constitute"],
        seq![be(), opt!["equal to|the same as|exactly"]],
    ];
    sum_to = any![
        seq![must(), "sum|add|total", opt!["up|together"], "to", opt!["exactly"]],
        seq![must(), "total|have a sum of|has a sum of|have a total of|have a sum equal to"],
    ];
}

// Nouns, and what stands around them.
phrases! {
    a = "a|an";
    the = opt!["the"];
    each = "each|every|any";
    determiner = opt!["a|an|the|each|every|any"];
    sum = "sum|total|total sum|sum total";
    digit = "digit|number|value|cell|integer|numeral|entries";
    /// Where "cell" would say something else, as in "consecutive cells".
    number = "digit|number|value|integer|numeral";
    /// All those in some place, which is named next.
    digits = seq![
        opt!["the|a|each|every|any|all|all the|all of the"],
        any![digit(), "cell value"],
        opt!["in|of", opt!["the|a"], "cell"],
        opt![any![
            seq![opt!["that are|which are|that is"], "placed|written|located|contained"],
            "lying|appearing|that appear|that lie",
        ]],
    ];
    adjacent = seq![
        opt!["directly|immediately"],
        "adjacent|neighbouring|successive|neighbouring / adjacent|adjacent / neighbouring",
    ];
    on = "on|in|along|within|inside|inside of|upon";
    in_grid = opt!["in|on|within|of", "the|this", "grid|puzzle"];
    colour = seq![
        many![any![
            "light|lighter|pale|dark|darker|deep|bright|lime|sage|sky",
            "thin|thick|solid|opaque|plain|small|( thin )|( thick )",
        ]],
        Phrase::colour(),
        opt!["coloured"],
    ];
    to_find = aside(seq![
        opt![opt!["which|that"], any![must(), "is|are"]],
        opt!["to"],
        "be determined|be deduced|be found|be discovered",
        opt!["by the solver"],
    ]);
    at_least = "at least|no less than|not less than|a minimum of|minimum";
}

// Repeats.
phrases! {
    different = "different|distinct|unique";
    repeat = seq!["repeat|be repeated|be duplicated", opt![opt!["a|any"], "digit|number"]];
    occur_twice = any![
        "repeat|be repeated|is repeated|are repeated",
        seq![appear(), "twice|more than once"],
    ];
    repeats = any![
        "repeat|repetition|duplicate|repeating",
        seq!["repeat|repeated|repeating|duplicate|duplicated", number()],
    ];
    do_not_repeat = any![
        seq![must_not(), any![repeat(), occur_twice(), seq![have(), opt!["any"], repeats()]]],
        "are not repeated|are non repeating",
        seq!["are|are all|must be|must all be|must be all", different()],
    ];
    no_repeats = seq!["no", repeats()];
    without_repeats = aside(seq!["without|without any|with no|and no|and without|and with no", repeats()]);
    may_repeat = seq![may(), any![repeat(), seq![have(), repeats()]]];
    if_allowed = {
        let rules = seq![the(), many!["other|normal|standard|sudoku"], "rule|constraint|sudoku"];
        let provided = "if|where|when|as|as long as|so long as|provided|provided that";
        let allow = "allow|permit|are not broken|are followed|do not contradict";
        aside(any![
            seq![provided, opt!["otherwise"], "allowed|permitted", opt!["by", rules]],
            seq![provided, rules, allow, opt!["it"]],
            seq!["subject to", rules],
        ])
    };
    once = aside(seq![
        opt!["each"],
        opt!["exactly|only|just|precisely"],
        "once|one time|once and only once",
        opt!["each|only"],
    ]);
}

// Numbers that must be those of the grid.
phrases! {
    lowest = Phrase::number_of_grid(|shape| shape.lowest());
    highest = Phrase::number_of_grid(|shape| shape.highest());
    side = Phrase::number_of_grid(|shape| shape.side() as i64);
    with_1_to_9 = Phrase::provided(|puzzle| counts_up_to(puzzle, 9));
    /// "3x3"
    box_size = {
        let height = Phrase::number_of_grid(|shape| shape.box_height() as i64);
        let width = Phrase::number_of_grid(|shape| shape.box_width() as i64);
        let has_boxes = Phrase::provided(|puzzle| !puzzle.has_irregular_regions());
        seq![any![seq![height, "x|by", width], seq![width, "x|by", height]], has_boxes]
    };
    /// "the digits 1 to 9"
    every_digit = {
        let all = "all|all of|each|each of|every|one of each|exactly one of each|one of each of";
        let set = seq!["a", opt!["complete|full"], "set of"];
        let range = any![
            seq![opt!["from"], lowest(), "-|to|through|thru|through to|~|. .|. . .", highest()],
            seq!["between", lowest(), "and", highest()],
            seq!["1 , 2 , 3", ",|and|, and", "4", Phrase::provided(|it| counts_up_to(it, 4))],
        ];
        let range = seq![any![range, seq!["(", range, ")"]], opt![aside("inclusive")]];
        seq![opt![any!["a", all, set]], the(), opt![opt![side()], number()], range]
    };
}

fn counts_up_to(puzzle: &Puzzle, highest: i64) -> bool {
    (puzzle.shape().lowest(), puzzle.shape().highest()) == (1, highest)
}

/// It may be set off by commas or brackets.
pub(super) fn aside(phrase: impl Into<Phrase>) -> Phrase {
    let phrase = phrase.into();
    any![seq![opt![","], phrase, opt![","]], seq!["(", phrase, ")"]]
}

/// One or more, as in "a, b and c". `last` may stand before any but the first.
pub(super) fn list(item: Phrase, last: &'static str) -> Phrase {
    seq![item, many![any![seq![opt![","], opt![last]], "/"], item]]
}
