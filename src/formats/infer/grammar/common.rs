//! Phrases that the wordings of many rules share.

use super::phrase::{Phrase, any, many, opt, phrases, seq};

phrases! {
    must = seq![opt!["must|will|shall|should|has to|have to|need to"], many!["all|each|also|always"]];
    must_not = any![
        seq!["can|may|must|do|will|shall|should", "not|never"],
        "never|are not allowed to|is not allowed to|are not permitted to",
    ];
    may = seq!["may|can|could|might|are allowed to|is allowed to|are permitted to", opt!["also|still"]];
    be = seq![must(), "be|is|are", opt!["all|each|also|always"]];
    not_be = any![seq![must_not(), "be"], "is not|are not|is never|are never"];
    have = "have|has|contain|hold|include";
    /// Between cells and what is in them.
    contain = seq![must(), any![have(), "form|make|make up|consist of|comprise|be filled with|are filled with|is filled with"]];
    appear = "appear|occur|be|be placed|be present|be found|be used|is placed|are placed|are|is";
    shown = "given|shown|indicated|marked|written|printed|displayed|provided|specified|drawn|stated";
    show = seq![must(), "show|give|indicate|represent|denote|mark|display|specify|signify|tell|tell you"];
    equals = any![
        seq![must(), "equal|match|constitute"],
        seq![be(), opt!["equal to|the same as|exactly"]],
    ];
    sum_to = any![
        seq![must(), "sum|add|total", opt!["up|together"], "to", opt!["exactly"]],
        seq![must(), "total|have a sum of|has a sum of|have a total of|have a sum equal to"],
    ];
    sum = "sum|total|total sum|sum total";

    a = "a|an";
    the = opt!["the"];
    each = "each|every|any";
    determiner = opt!["a|an|the|each|every|any"];
    digit = "digit|number|value|cell|integer|numeral|entries";
    /// Where "cell" would say something else, as in "consecutive cells".
    number = "digit|number|value|integer";
    /// All those in some place, which is named next.
    digits = seq![
        opt!["the|a|each|every|any|all|all the|all of the"],
        any![digit(), "cell value"],
        opt!["in|of", opt!["the|a"], "cell"],
        opt![opt!["that are|which are|that is"], "placed|written|lying|located|appearing|contained|that appear|that lie"],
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

    different = "different|distinct|unique";
    repeat = seq!["repeat|be repeated|be duplicated", opt![opt!["a|any"], "digit|number"]];
    repeats = any![
        "repeat|repetition|duplicate|repeating",
        seq!["repeat|repeated|repeating|duplicate|duplicated", "digit|number|value"],
    ];
    /// What digits do.
    do_not_repeat = any![
        seq![must_not(), repeat()],
        "are not repeated|are non repeating",
        seq![must_not(), have(), opt!["any"], repeats()],
        seq![any!["are|are all", seq!["must", opt!["all"], "be", opt!["all"]]], different()],
    ];
    /// What a place has.
    no_repeats = seq!["no", repeats()];
    without_repeats = aside(seq!["without|without any|with no|and no", repeats()]);
    if_allowed = aside(any![
        seq![
            "if|where|when|as|as long as",
            opt!["otherwise"],
            "allowed|permitted",
            opt!["by", the(), many!["other|normal|standard|sudoku"], "rule|constraint|sudoku"],
        ],
        seq![
            "if|provided|provided that|as long as|so long as",
            the(),
            many!["other|normal|standard|sudoku"],
            "rule|constraint",
            "allow|allow it|permit|permit it|are not broken|are followed|do not contradict it",
        ],
        seq!["subject to", the(), opt!["other"], "rule|constraint"],
    ]);
    may_repeat = seq![may(), any![repeat(), seq!["contain|include|have", repeats()]]];
    at_least = "at least|no less than|not less than|a minimum of|minimum";

    lowest = Phrase::number_of_grid(|shape| shape.lowest());
    highest = Phrase::number_of_grid(|shape| shape.highest());
    /// For rules whose groups of digits only make sense so.
    with_1_to_9 = Phrase::provided(|puzzle| (puzzle.shape().lowest(), puzzle.shape().highest()) == (1, 9));
    /// "3x3", if the boxes are.
    box_size = {
        let height = Phrase::number_of_grid(|shape| shape.box_height() as i64);
        let width = Phrase::number_of_grid(|shape| shape.box_width() as i64);
        let has_boxes = Phrase::provided(|puzzle| !puzzle.has_irregular_regions());
        seq![any![seq![height, "x|by", width], seq![width, "x|by", height]], has_boxes]
    };
    /// "the digits 1 to 9", if those are the grid's.
    every_digit = seq![
        opt!["a|the|all|all the|all of the|each|each of the|every|one of each|exactly one of each|one of each of the|a complete set of|a complete set of the|a full set of|a set of|a set of the"],
        opt![opt![Phrase::number_of_grid(|shape| shape.side() as i64)], "digit|number|integer|numeral"],
        digit_range(),
    ];
    digit_range = {
        let range = any![
            seq![opt!["from"], lowest(), "-|to|through|thru|through to|~|. .|. . .", highest()],
            seq!["between", lowest(), "and", highest()],
            seq!["1 , 2 , 3", ",|and|, and", "4", Phrase::provided(|it| it.shape().side() == 4 && it.shape().lowest() == 1)],
        ];
        seq![any![range, seq!["(", range, ")"]], opt![aside("inclusive")]]
    };
    once = aside(seq![
        opt!["each"],
        opt!["exactly|only|just|precisely"],
        "once|one time|once and only once",
        opt!["each|only"],
    ]);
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

/// "(1, 4, 7)". `short` is the same without a list, as "147" is.
fn group([a, b, c]: [&'static str; 3], short: &'static str) -> Phrase {
    let then = opt![",|/|-|or|, or"];
    let digits = any![short, seq![a, then, b, then, c]];
    any![digits, seq!["(", digits, ")"], seq!["[", digits, "]"], seq!["{", digits, "}"]]
}

/// "one digit from each of the sets …"
fn one_from_each([a, b, c]: [Phrase; 3]) -> Phrase {
    let one = seq![opt!["exactly|at least"], "a|1", opt![digit()], opt!["each"], "from|of"];
    let (then, set) = (seq![opt![","], opt!["and"]], opt![opt!["the"], "set|group"]);
    let sets = seq![
        opt!["of"],
        the(),
        opt!["following"],
        opt!["3|modulo 3|mod 3"],
        opt!["set|group"],
        opt![":"]
    ];
    any![
        seq![one, opt!["each", sets], a, then, b, then, c],
        seq![one, set, a, then, one, set, b, then, one, set, c]
    ]
}

phrases! {
    one_to_two = {
        let numbers = "1 : 2|2 : 1|1 to 2|2 to 1";
        seq![opt!["a|the"], any![seq![numbers, "ratio"], seq!["ratio", opt!["of"], numbers], "ratio of 2"]]
    };
    low_middle_high = {
        let groups = [group(["1", "2", "3"], "123|1 - 3"), group(["4", "5", "6"], "456|4 - 6"), group(["7", "8", "9"], "789|7 - 9")];
        let one = |name, group| seq![opt![opt!["exactly|at least"], "a|1"], name, opt![digit()], opt![group], opt![digit()]];
        let then = seq![opt![","], opt!["and"]];
        let named = seq![one("low", groups[0]), then, one("middle|medium|mid", groups[1]), then, one("high", groups[2])];
        seq![any![named, one_from_each(groups)], with_1_to_9()]
    };
    each_remainder = {
        let groups = [group(["1", "4", "7"], "147"), group(["2", "5", "8"], "258"), group(["3", "6", "9"], "369")];
        let by_3 = "when divided by 3|modulo 3|mod 3|on division by 3";
        let remainders = seq![opt![digit(), "with"], "3 different|different|all 3|a complete set of", "remainder|residue", by_3];
        let listed = one_from_each(groups);
        seq![any![seq![remainders, opt![aside(seq![opt!["ie"], listed])]], listed], with_1_to_9()]
    };
}
