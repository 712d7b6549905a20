//! Cells that are filled with a colour: extra regions, fortresses, clones, indexers and magic squares.

use super::captures::MarkKind::Shading;
use super::common::*;
use super::noun::Noun;
use super::phrase::{Phrase, any, many, opt, phrases, seq};
use super::wording::Wording;
use crate::formats::infer::formula::Formula;
use crate::formats::infer::lists::Items;
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::Indexer;

phrases! {
    tint = {
        let one = any![colour(), "shaded|coloured|highlighted"];
        seq![one, opt![one]]
    };
    /// "each grey cell", "the cells marked in orange"
    cell = any![
        seq![tint(), opt!["fortress|' max '|max"], "cell|square"],
        seq!["cell", "marked|shaded|coloured|highlighted", opt!["in"], colour()],
    ];
}

fn area(kind: Phrase) -> Noun {
    let size = opt![Phrase::any_number(), any![seq!["x", Phrase::any_number()], "cell"]];
    Noun::on_cells(seq![
        opt![Phrase::any_number()],
        opt![kind],
        size,
        tint(),
        size,
        opt![kind],
        "region|area|box|shape|window|zone"
    ])
}

pub(super) fn wordings() -> Vec<Wording> {
    let (cells, region) = (Noun::on_cells(cell()), area("extra|additional".into()));
    let once_each = seq![every_digit(), opt![any![once(), without_repeats()]], opt!["as well|too"]];
    let is_extra = seq![
        opt![a()],
        "extra|additional",
        "region",
        opt![opt![","], "using|containing|with|that contain|which contain", once_each]
    ];
    let all = [
        any![
            region.holding(once_each),
            region.has_no_repeats(),
            cells.holding(any![once_each, is_extra]),
            region.holding(is_extra)
        ]
        .means([Meaning::ExtraRegions]),
        extreme(cells, "greater|larger|higher|bigger")
            .means([Meaning::Extremes { are_maxima: true }]),
        extreme(cells, "smaller|lower|less").means([Meaning::Extremes { are_maxima: false }]),
        clones().means([Meaning::Clones]),
        indexer(cells, ["column", "row"]).means([Meaning::Indexers(Indexer::Column)]),
        indexer(cells, ["row", "column"]).means([Meaning::Indexers(Indexer::Row)]),
        seq![any![cells.marks, region.marks], be(), "a magic square", opt![magic_gloss()]]
            .means([Meaning::Formula(Formula::on(&[Items::Shaded], "magic-square LIST"))]),
    ];
    let of_box =
        |number: u32| Some(vec![Meaning::Statement(format!("magic-square boxes[{number}]"))]);
    let middle = seq![
        "the",
        "central|centre|middle",
        opt![box_size()],
        "box|region",
        with_1_to_9(),
        Phrase::note(|found| found.number = Some(5))
    ];
    let magic_box = seq![
        any![middle, seq![the(), "box", Phrase::number()]],
        any![be(), contain()],
        "a",
        opt![box_size()],
        "magic square",
        opt![magic_gloss()]
    ];
    let magic_box = magic_box.means_with(move |found, _| of_box(found.number?));
    all.into_iter().map(|wording| wording.about(Shading)).chain([magic_box]).collect()
}

fn magic_gloss() -> Phrase {
    let line = seq![
        opt!["each|every|all|the|both|both the|all the|its"],
        opt!["2"],
        opt!["main|3 cell|long"],
        "row|column|diagonal"
    ];
    let lines =
        seq![list(line, "and"), opt!["of|in|within", "this|the|that", "box|square|magic square"]];
    seq![
        opt!["(|,|:|-"],
        opt!["ie|where|meaning|in which|so"],
        opt![","],
        lines,
        sum_to(),
        "the same",
        any![sum(), "number|value"],
        opt![")"]
    ]
}

fn extreme(cells: Noun, than: &'static str) -> Phrase {
    let plain =
        many![any!["white|unshaded", seq!["non", any![Phrase::any_colour(), "shaded|fortress"]]]];
    let neighbours = seq![
        opt![digits(), "in"],
        opt![
            "all|any|all the|the|each|every|its|their|all of its|all of their|all its|all their|those in"
        ],
        opt!["4"],
        plain,
        "orthogonally|orthogonal|horizontally and vertically",
        opt![any![adjacent(), "connected"]],
        plain,
        any![digit(), "neighbour"]
    ];
    seq![any![cells.digits, cells.marks], be(), than, "than", neighbours]
}

fn clones() -> Phrase {
    let same = seq![
        "the same",
        digit(),
        "in the same",
        opt!["relative"],
        "position|place|arrangement|order|location"
    ];
    let areas = area("clone".into()).marks;
    any![
        seq![areas, contain(), same],
        seq![
            areas,
            "are",
            "clone|identical",
            opt!["of each other"],
            opt![opt![",|:"], opt!["and|ie"], opt!["they"], contain(), same]
        ]
    ]
}

/// "A digit in a red cell says in which column of its row the number of its own column is."
fn indexer(cells: Noun, [along, within]: [&'static str; 2]) -> Phrase {
    let own = seq!["their|its|the|that", opt!["own|cell 's"], along, "number"];
    let in_line = seq!["in|of|within", "that|its|their|the same", within];
    let place =
        any![seq!["the position of", own], seq!["the", along, "in which|where", own, appear()]];
    seq![any![cells.digits, cells.marks], show(), place, in_line]
}
