//! Lines that are told apart by their colour, or by the circles at their ends.

use super::captures::MarkKind;
use super::common::*;
use super::groups::{each_remainder, listed, low_middle_high, remainders, thirds};
use super::noun::{Noun, about_total, joined, no_subject, pair, refers_back, they};
use super::phrase::{Phrase, any, many, opt, phrases, seq};
use super::wording::Wording;
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::Line;

phrases! {
    /// On a line, "consecutive" cells are those that follow each other.
    in_a_row = any![adjacent(), "consecutive|sequential|contiguous|connected"];
    run = "set|sequence|run|group|string|series|range";
    that_line = seq!["the|that|its|their|each|a|the same", opt![colour()], "line"];
    neighbours_on_line = {
        let two = any![
            seq![in_a_row(), opt!["pair of"], digit()],
            seq![digit(), "in", in_a_row(), "cell"],
            "neighbour"
        ];
        let side_by_side = seq![pair(), opt!["that are"], "next to each other|adjacent|side by side"];
        any![seq![opt!["the|any|all|each|every"], opt!["2|pair of"], two], side_by_side]
    };
    in_any_order = seq![
        opt!["arranged|placed|appearing|but|though|although"],
        "in any order|in some order|in no particular order|not necessarily in order|in any arrangement|in any sequence",
    ];
}

/// A line that may be called by its rule's name, as in "a green whisper line".
pub(super) fn line(name: impl Into<Phrase>) -> Noun {
    let name = name.into();
    let kind = any![
        seq!["line", opt!["( or branching line )"]],
        seq![name, opt!["line"]],
        seq!["(", name, ") line"],
        seq!["line (", name, ")"]
    ];
    let head = any![
        seq![opt![any![colour(), "thin|thick"]], kind],
        seq![kind, "(", colour(), opt!["line"], ")"]
    ];
    Noun::on_cells(head)
}

pub(super) fn wordings() -> Vec<Wording> {
    let of_kind = |phrase: Phrase, line| phrase.means([Meaning::Line(line)]);
    let any_line = line(any!["line", "entropic|modular|zipper|region sum|between|parity|whisper"]);
    let mut all = vec![
        of_kind(renban(), Line::Renban),
        of_kind(nabner(), Line::Nabner),
        of_kind(palindrome(), Line::Palindrome),
        of_kind(between(), Line::Between),
        of_kind(double_arrow(), Line::DoubleArrow),
        of_kind(zipper(), Line::Zipper),
        of_kind(
            in_threes(line("entropic|entropy"), low_middle_high(), listed(thirds())),
            Line::Entropic,
        ),
        of_kind(
            in_threes(line("modular|mod"), each_remainder(), listed(remainders())),
            Line::Modular,
        ),
        lockout().means_with(|found, _| Some(vec![Meaning::Line(Line::Lockout(found.number?))])),
        of_kind(sequence(), Line::Sequence),
        index_line().means([Meaning::IndexLines]),
        parity().means([Meaning::ParityLine]),
        sum_line().means_with(|found, _| Some(vec![Meaning::Line(Line::Sum(found.number?))])),
        any_line.may_have_repeats().means([Meaning::RepeatsOnLines]),
        seq![any![they(), seq!["which", they()]], may(), appear(), in_any_order()].means([]),
    ];
    all.extend(whispers());
    let each_group = seq![
        each(),
        "segment|group",
        opt![contain(), digit(), "that|which"],
        sum_to(),
        Phrase::number(),
        refers_back()
    ];
    let in_two_sentences = [
        cut_into_groups().means([Meaning::Remark]),
        each_group.means_with(|found, _| Some(vec![Meaning::Line(Line::Sum(found.number?))])),
    ];
    let all = all.into_iter().map(|wording| wording.about(MarkKind::Line));
    all.chain(in_two_sentences.map(|wording| wording.about(MarkKind::Group))).collect()
}

fn whispers() -> [Wording; 2] {
    let name = seq![opt!["german|dutch"], "whisper"];
    let (line, named_line) = (line(name), Noun::on_cells(seq![opt![colour()], name, opt!["line"]]));
    let gap = Phrase::number();
    let at_least = any![
        seq![at_least(), gap],
        seq![opt![at_least()], gap, "or", "more|greater|higher|larger"],
        seq!["greater than or equal to|≥|> =", gap],
        seq![gap, "+"]
    ];
    let in_value = opt!["in value"];
    let difference = seq![opt!["a|an|the"], opt!["absolute"], "difference"];
    let by = any![seq!["by", at_least], seq!["at least by", gap]];
    let differ_from = |others: Phrase| {
        any![
            seq![must(), "differ", in_value, others, by, in_value],
            seq![must(), "differ", by, others],
            seq![
                must(),
                "have|has",
                any![seq![difference, opt!["of"], at_least], seq!["a minimum difference of", gap]],
                others
            ],
            seq![be(), at_least, "apart|away|different", in_value, others],
        ]
    };
    let differ =
        differ_from(opt!["from each other|from one another|between them|between their digit"]);
    let differ = any![
        seq![opt![contain(), digit(), "that|which"], differ],
        seq![
            contain(),
            digit(),
            any![seq!["with", difference, "of", at_least], seq!["differing", by]]
        ],
    ];
    let neighbours = neighbours_on_line();
    let their_neighbours =
        seq![opt!["their|its|the"], any!["neighbour", seq![adjacent(), digit()]]];
    let stated = any![
        line.whose(neighbours, differ),
        seq![named_line.digits, differ],
        seq![name, opt!["line"], ":|-", line.digits, differ],
        seq![pair(), opt!["that are"], joined(), line.marks, differ],
        line.whose_digits(differ_from(seq!["from", their_neighbours, opt![line.same_place]])),
        line.whose(seq![difference, "between|of", neighbours], seq![be(), at_least]),
    ];
    let whisper = |gap| vec![Meaning::Line(Line::Whisper(gap))];
    [
        stated.means_with(move |found, _| found.number.map(whisper)),
        // If no three digits are so far apart, only neighbours can be meant.
        line.whose_digits(differ).means_with(move |found, shape| {
            found.number.filter(|&gap| gap as usize >= shape.side().div_ceil(2)).map(whisper)
        }),
    ]
}

fn renban() -> Phrase {
    let line = line("renban");
    // "A different set" would compare one line with another.
    let non_repeating = "non repeating|non repeated";
    let consecutive = |distinct: Phrase| {
        seq![opt![distinct, opt![",|and"]], "consecutive|contiguous", opt![opt![",|and"], distinct]]
    };
    let distinct = any![different(), non_repeating];
    let set = any![
        seq![opt!["a|1"], opt![non_repeating], run(), "of", consecutive(distinct), number()],
        seq![
            opt!["a|1"],
            consecutive(non_repeating.into()),
            run(),
            opt!["of", opt![distinct], number()]
        ],
        seq![consecutive(distinct), opt![number()]],
        seq!["a pair of consecutive", number()],
    ];
    let may_be = opt!["which|that|but", may(), appear()];
    let set = seq![set, many![any![aside(seq![may_be, in_any_order()]), without_repeats()]]];
    let and = seq![opt![","], "and", opt!["they"]];
    any![
        seq![
            any![line.holding(set), seq![no_subject(), "containing", set]],
            opt![and, do_not_repeat()]
        ],
        seq![line.has_no_repeats(), and, any![contain(), be()], set],
        line.whose_digits(seq![
            any![may(), must()],
            "be arranged|be rearranged|be chosen|be ordered",
            "to form|into|from|as",
            set
        ]),
    ]
}

fn nabner() -> Phrase {
    let (line, named) = (line("nabner"), Noun::on_cells(seq![opt![colour()], "nabner line"]));
    let two =
        seq!["no", any![seq![opt!["2"], digit()], seq!["pair of", digit()]], opt!["anywhere"]];
    let are = "are|is|may be|can be";
    let same = "the same|equal|identical|repeated";
    let neither = any![seq![same, "or consecutive"], seq!["consecutive or", same]];
    let anywhere =
        opt![aside(seq!["regardless of", opt!["their"], "position", opt!["on the line"]])];
    let not_consecutive =
        seq![two, opt!["on", that_line()], are, "consecutive", opt!["with each other"]];
    let distinct = any![
        line.has_no_repeats(),
        line.holding(any![
            seq!["a non repeating set of", digit()],
            seq![opt!["a"], "set of non repeating", digit()]
        ])
    ];
    let both = any![
        "non consecutive , non repeating|non repeating , non consecutive",
        "non repeating non consecutive|non consecutive non repeating"
    ];
    let stated = any![
        line.whose(
            two,
            any![seq![are, neither], "may repeat or be consecutive|can repeat or be consecutive"]
        ),
        seq![distinct, opt![","], "and|where", not_consecutive],
        line.holding(seq![opt!["a set of"], both, digit(), opt![aside(in_any_order())]]),
        line.whose_digits(seq![must_not(), "repeat or be consecutive|be consecutive or repeat"]),
        seq![two, named.place, are, "consecutive"],
        seq![digits(), do_not_repeat(), named.place],
    ];
    seq![stated, anywhere]
}

fn palindrome() -> Phrase {
    let line = line("palindrome|palindromic");
    let both_ways = any![
        seq!["forward", "and|as|or", "backward"],
        seq!["backward", "and|as|or", "forward"],
        seq![opt!["in|from"], "both|both the|either|each", "direction|way|end|side"],
    ];
    let read_the_same = seq![must(), "read|are", the(), "same", opt!["way"], both_ways];
    let is_one = line.holding(any![
        seq![opt!["a"], "palindrome", opt!["line"]],
        seq![opt!["a"], "palindromic", opt![run()]]
    ]);
    any![
        seq![is_one, opt![opt![","], "which|that", read_the_same]],
        line.whose_digits(read_the_same),
        seq![any![line.marks, seq!["the sequence of", line.digits]], read_the_same],
        seq![they(), "reading the same", both_ways],
    ]
}

/// "the digits in the circles at its ends"
fn end_circles() -> Phrase {
    let at_ends = any![
        seq![
            "at|on",
            opt!["the|its|their|each|either|both"],
            opt!["2"],
            "end",
            opt!["of", that_line()]
        ],
        seq!["connected to|attached to|on|of", any![that_line(), "it"]],
    ];
    let its = seq![
        opt!["the|its|their|those|both|the line 's|that line 's"],
        opt!["2"],
        opt!["attached|connected|end"],
        opt![Phrase::any_colour()]
    ];
    let circles = any![
        seq![its, "circle|circled cell|circled end|circled endpoint", opt![at_ends]],
        seq![its, "circled", digit(), opt![at_ends]]
    ];
    seq![many![the(), opt!["2"], digit(), "in|of|on"], circles]
}

fn between_circles(name: &'static str) -> Noun {
    let ends = seq![
        "between|connecting|joining|that connect|that join",
        any![seq![opt!["2"], "circle"], "them"]
    ];
    Noun::on_cells(seq![opt![colour()], any!["line", seq![name, opt!["line"]]], opt![ends]])
}

fn between() -> Phrase {
    let how = opt!["strictly|numerically|strictly numerically"];
    let lie =
        any![be(), seq![must(), "lie|fall|have a value|have value"], seq![contain(), digit()]];
    let predicate = seq![
        lie,
        how,
        opt!["in"],
        "between",
        opt!["in value"],
        end_circles(),
        opt![aside("numerically|in value|not inclusive|exclusive")]
    ];
    let one = seq!["1", "circle|circled digit|of the circle|of the circled digit"];
    let above_and_below = seq![
        be(),
        "greater|larger|higher",
        "than",
        one,
        "and",
        "less|smaller|lower",
        "than the other"
    ];
    between_circles("between").whose_digits(any![predicate, above_and_below])
}

fn double_arrow() -> Phrase {
    let total = any![
        seq!["the", sum(), "of", end_circles()],
        seq!["the same", any![sum(), "value"], "as", end_circles()]
    ];
    between_circles("double arrow").summing_to(total)
}

fn zipper() -> Phrase {
    let line = line("zipper");
    let middle = "centre|middle|central";
    let of_line = opt!["of|on", any![that_line(), "the zipper|the zipper line"]];
    let centre = seq![
        opt!["the|its|that|the line 's"],
        opt!["circled|marked"],
        any![seq![middle, opt!["cell|digit|spot|dot|circle|point"]], "midpoint"],
        opt![aside("marked with a dot|marked with a circle")]
    ];
    let as_far = any![
        "equidistant|equally distant|equally far",
        seq![opt!["at|with"], opt!["an|the"], "equal|same", "distance", opt!["away"]]
    ];
    let mirrored = seq![opt!["that are|which are"], as_far, "from|to", centre];
    let total = any![
        seq![opt![the(), digit(), "in|at|on"], any![centre, "that spot|that dot"], of_line],
        seq!["the same", any![sum(), "value"]]
    ];
    let adds_up = any![seq![sum_to(), total], seq![must(), "have the same", sum()]];
    any![
        seq![opt![line.place, opt![","]], pair(), mirrored, "of|on|along", line.marks, adds_up],
        line.whose(pair(), seq![mirrored, of_line, adds_up]),
    ]
}

/// That any three cells in a row have these digits.
fn in_threes(line: Noun, digits: Phrase, groups: Phrase) -> Phrase {
    let three = any![
        seq![opt![run(), "of"], "3", in_a_row(), digit()],
        seq![opt![in_a_row()], "run|sequence|string", "of 3", digit()],
        seq![in_a_row(), run(), "of 3", digit()],
    ];
    let take_turns = seq![
        "alternate",
        opt!["in value"],
        "between the set",
        opt!["of"],
        groups,
        opt![opt![","], "in the same", opt![opt![","], "continuous"], "order"]
    ];
    any![
        line.whose(
            seq![opt![any![each(), "all"]], three],
            seq![contain(), digits, opt![aside(in_any_order())]]
        ),
        line.whose_digits(take_turns),
        line.whose("every 3 digit".into(), take_turns),
    ]
}

fn parity() -> Phrase {
    let line = line("parity");
    let both = "odd and even|even and odd|odd / even|even / odd";
    let alternate = seq![
        must(),
        "alternate",
        any![
            seq![opt!["between"], opt!["being"], both, opt![digit()]],
            seq![opt!["in"], "parity", opt!["(", both, ")"]]
        ]
    ];
    let one = |parity| seq![opt!["a|an|1"], parity, opt![digit()]];
    let one_of_each = any![
        seq![one("odd"), "and", one("even")],
        seq![one("even"), "and", one("odd")],
        seq![opt!["a"], "different|opposite", "parity|parities"]
    ];
    let neighbours = seq![opt!["the|any|each|every"], opt!["2|pair of"], in_a_row(), digit()];
    any![
        line.whose_digits(alternate),
        seq![line.marks, alternate],
        line.whose(neighbours, any![alternate, seq![any![contain(), be()], one_of_each]])
    ]
}

/// "Each line can be cut into groups"
fn cut_into_groups() -> Phrase {
    let line = line("10|sum");
    let kind = many![any![in_a_row(), "non overlapping"], opt![","]];
    let groups = seq![opt!["1 or more"], kind, any![run(), "segment"], opt!["of", kind, digit()]];
    let is_cut = seq![
        any![may(), must()],
        "be|is|are",
        "divided|broken|split|partitioned|cut",
        opt!["up"],
        "into"
    ];
    seq![any![line.marks, line.digits], any![is_cut, seq![must(), "consist of"]], groups]
}

fn sum_line() -> Phrase {
    let each_totals =
        any![seq!["each of which|that|which", sum_to()], "each summing to|summing to"];
    seq![cut_into_groups(), opt![","], each_totals, Phrase::number(), about_total()]
}

/// One clause for its ends and one for the rest.
fn lockout() -> Phrase {
    let diamonds = seq![
        opt![digits(), "in"],
        opt!["the|its|those"],
        opt!["2"],
        opt!["connected|attached"],
        opt![Phrase::any_colour()],
        "diamond"
    ];
    let at_ends = opt!["at|on", opt!["the|each|either|both"], "end", "of", line("lockout").marks];
    let ends = seq![
        diamonds,
        at_ends,
        must(),
        "differ by|have a difference of",
        any![seq![at_least(), Phrase::number()], seq![Phrase::number(), "or more"]]
    ];
    let outside = seq![
        must(),
        "lie|be|fall",
        opt!["strictly"],
        "outside",
        opt!["of"],
        "the range",
        "of|set by|between|defined by",
        any![diamonds, "those digit|them"]
    ];
    seq![ends, opt![",|;"], "and", digits(), on(), that_line(), outside]
}

fn sequence() -> Phrase {
    let step = seq!["a|the", "constant|same|common|fixed", "difference|amount|step"];
    let line = line("sequence|arithmetic|arithmetic sequence");
    any![
        line.holding(any![
            seq![a(), "arithmetic", "sequence|progression"],
            seq![digit(), "in order with", step]
        ]),
        line.whose_digits(seq![
            must(),
            "increase or decrease|increase",
            "by",
            step,
            opt!["from 1 end to the other"]
        ]),
    ]
}

fn index_line() -> Phrase {
    let (line, along) = (line("index"), opt![on(), any![that_line(), "the index line"]]);
    let start = aside(seq![
        "starting|counting",
        "from|with|at",
        "the",
        "diamond|circle|bulb",
        opt!["at position 1|end"]
    ]);
    let nth = seq![
        the(),
        digit(),
        any!["in the nth cell|in the nth position", "at position n|in position n"]
    ];
    let place = any![seq!["where the digit n", "appear|is"], "of the digit n"];
    let says = seq![show(), "the position", along, place, along];
    seq![
        opt![start],
        opt![line.place, opt![","]],
        opt![start],
        nth,
        opt![line.place],
        opt![start],
        says
    ]
}
