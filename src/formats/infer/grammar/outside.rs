//! Clues outside the grid.

use super::captures::MarkKind::OutsideClue;
use super::common::*;
use super::noun::{Noun, about_total, they};
use super::phrase::{Phrase, any, many, opt, phrases, seq};
use super::wording::Wording;
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::Outside;

phrases! {
    outside_grid = "outside the grid|outside of the grid|along the edge|around the grid";
    that = seq!["the|that|its|their|each", opt![any![shown(), "corresponding|respective|same"]]];
    in_line = seq![
        any![on(), "of|from"],
        that(),
        "row or column|row / column|column or row|row|column|direction",
    ];
    from_clue = seq![
        opt!["starting|seen|counting|looking|as seen|when viewed"],
        any![
            seq!["from|in", opt![that()], "direction|side|position", opt!["of the clue"]],
            seq!["from the clue", opt!["'s", "direction|side|position|direction of view"]],
        ],
    ];
    /// Where and which way to look, in any order.
    looking = many![aside(any![in_line(), from_clue()])];
    first_digit = seq![
        "the",
        opt![digit(), opt!["placed"], "in the"],
        any![
            seq!["first|first seen|nearest|closest", opt![digit()]],
            seq![digit(), "nearest|closest|next|adjacent"],
        ],
        opt!["seen|encountered"],
        opt![opt!["to"], "the clue|that clue|it"],
        looking(),
    ];
}

/// A clue, which may be called by its rule's name.
fn clue(name: impl Into<Phrase>) -> Phrase {
    let (name, number) = (name.into(), Phrase::from("clue|number|digit|value|total|sum"));
    let head = any![
        seq![
            opt![name],
            number,
            opt![any![shown(), "placed"]],
            opt!["with an arrow|with arrow"],
            outside_grid()
        ],
        seq![any!["outside|outer", name], number],
    ];
    seq![determiner(), opt![shown()], head]
}

/// "A clue gives …"
fn gives(name: impl Into<Phrase>, what: Phrase) -> Phrase {
    seq![any![clue(name), they()], any![show(), equals()], what]
}

pub(super) fn wordings() -> Vec<Wording> {
    let of_kind = |phrase: Phrase, clue| phrase.means([Meaning::Outside(clue)]);
    let pointed_at = any![
        seq![
            any![shown(), "pointed to|pointed at"],
            opt!["by", opt!["the|an|its"], "arrow|clue", opt![outside_grid()]]
        ],
        "in the direction of the arrow",
        seq![opt!["that|which"], "it|they|the arrow", "point to|point at|point along|indicate"],
    ];
    let kind = many![any![shown(), "corresponding|pointed|little killer"]];
    let diagonal = Noun::on_cells(seq![kind, "diagonal", opt!["line|direction"], opt![pointed_at]]);
    let at_arrow = seq![
        "the",
        opt![shown()],
        "clue|number|total|value",
        opt![shown()],
        "at|by|next to|beside",
        "the arrow|that arrow"
    ];
    let all = [
        of_kind(
            diagonal.summing_to(any![
                clue("little killer"),
                at_arrow,
                seq![determiner(), "arrow", outside_grid()],
                seq!["the", shown(), "total|sum|clue|number"]
            ]),
            Outside::LittleKiller,
        ),
        of_kind(
            gives("little killer", "diagonal sum|diagonal total".into()),
            Outside::LittleKiller,
        ),
        of_kind(
            gives(
                "little killer",
                seq!["the", sum(), "of", digits(), "in the direction of the arrow"],
            ),
            Outside::LittleKiller,
        ),
        diagonal.may_have_repeats().means([Meaning::RepeatsOnDiagonals]),
        of_kind(sandwich(), Outside::Sandwich),
        of_kind(x_sum(), Outside::XSum),
        of_kind(skyscraper(), Outside::Skyscraper),
        of_kind(numbered_room(), Outside::NumberedRoom),
    ];
    all.into_iter().map(|wording| wording.about(OutsideClue)).collect()
}

fn sandwich() -> Phrase {
    let end = |number| seq![the(), opt!["digit|number"], number];
    let between = seq![
        opt!["that are|that lie"],
        opt!["sandwiched|strictly"],
        opt!["in"],
        "between",
        end(lowest()),
        "and",
        end(highest())
    ];
    gives(
        "sandwich",
        seq![
            the(),
            sum(),
            "of",
            digits(),
            opt![in_line()],
            between,
            opt![in_line()],
            about_total()
        ],
    )
}

fn x_sum() -> Phrase {
    let with = |letter: &'static str| {
        let first = seq![
            "the",
            sum(),
            "of the first",
            letter,
            opt!["grid"],
            digit(),
            looking(),
            opt!["( the x sum )"]
        ];
        seq![first, opt![",|("], "where", letter, equals(), first_digit()]
    };
    gives("x sum", any![with("x"), with("n")])
}

fn skyscraper() -> Phrase {
    let buildings = "skyscraper|building";
    let seen = any![
        seq![opt!["that|which"], opt!["are|can be"], "visible|seen"],
        seq![opt!["that"], "you can see"]
    ];
    let count = seq![
        "the number of|how many",
        any![seq![opt!["all"], "visible", buildings], seq![buildings, looking(), seen]]
    ];
    let are_heights = seq![
        digits(),
        "in the grid|inside the grid",
        "represent|are",
        "the height of",
        buildings,
        opt![","],
        "and"
    ];
    let hiding = seq![
        opt![","],
        opt!["with|where"],
        "taller|higher",
        buildings,
        "blocking|hiding|block|hide|obscure",
        "shorter|smaller|lower",
        any![buildings, "ones"],
        opt!["from being seen|from view|behind them"]
    ];
    seq![opt![are_heights], gives("skyscraper", seq![count, looking()]), opt![hiding]]
}

fn numbered_room() -> Phrase {
    let placed = opt![opt!["that|which"], must(), any![appear(), "placed"]];
    let nth = seq!["the", digit(), placed, "in the nth", "cell|position", looking()];
    gives("numbered room", seq![nth, opt![","], "where n", equals(), first_digit()])
}
