//! Thermometers, slow ones too.

use super::captures::MarkKind::Thermometer;
use super::common::*;
use super::noun::Noun;
use super::phrase::{Phrase, any, opt, phrases, seq};
use super::wording::Wording;
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::Line;

phrases! {
    thermometer = seq!["thermo|thermometer", opt!["line|shape"]];
    from_bulb = {
        let its = opt!["the|a|its|their|each"];
        let bulb = any![
            seq![opt!["round|circular"], "bulb", opt!["end|side|( circle )"]],
            "circle|circle end|round end|rounded end|bulbous end",
        ];
        let moving = seq![opt!["as they|as you|when"], "move|go|moving|going|reading|get further|get farther|move further"];
        let from = any![
            seq![opt![moving], opt!["away"], "from"],
            seq!["starting|beginning", "from|at|with|in"],
        ];
        let tip = seq!["to|towards|toward", its, opt!["other|flat"], "tip|end", opt!["( s )"]];
        seq![from, its, bulb, opt!["of the", thermometer()], opt![any![tip, "outward|onward"]]]
    };
}

/// That digits do this on their way from the bulb.
fn along(kind: Phrase, predicate: Phrase) -> Phrase {
    let from_bulb = aside(from_bulb());
    let named = Noun::on_cells(seq![opt![colour()], kind, thermometer()]);
    let line = Noun::on_cells(seq![opt![colour()], "line"]);
    any![
        seq![
            opt![from_bulb],
            named.whose_digits(seq![predicate, opt![from_bulb]]),
            opt![from_bulb]
        ],
        seq![named.marks, predicate, opt![from_bulb]],
        seq![digits(), predicate, from_bulb, "of", named.marks],
        seq![line.whose_digits(predicate), from_bulb],
    ]
}

pub(super) fn wordings() -> Vec<Wording> {
    let rise = "increase|rise|ascend|grow|go up|get larger|get bigger|get higher";
    let increase = any![
        seq![must(), opt!["strictly"], rise, opt!["strictly"], opt!["in value|in size"]],
        seq![
            any![be(), contain()],
            opt!["in|placed in|a|an"],
            opt!["strictly"],
            "increasing|ascending",
            opt!["order|sequence|digit"]
        ],
    ];
    let by_any_step = aside(seq![opt!["but|though"], "not necessarily", "consecutively|by 1"]);
    let stay = "stay the same|remain the same|stay equal|remain equal";
    let never_fall = any![
        seq![must_not(), "decrease|fall|go down|get smaller"],
        seq![must(), opt!["either"], any![seq![rise, "or", stay], seq![stay, "or", rise]]],
    ];
    vec![
        seq![along(opt!["normal|standard|regular"], increase), opt![by_any_step]]
            .means([Meaning::Line(Line::Thermometer)])
            .about(Thermometer),
        along(opt!["slow"], never_fall)
            .means([Meaning::Line(Line::SlowThermometer)])
            .about(Thermometer),
    ]
}
