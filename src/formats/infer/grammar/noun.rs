//! The ways to say something of the digits on some kind of mark. A rule brings its noun, such as
//! "thermometer", and its predicate, such as "increase". The word orders are the same for all.

use super::captures::Reference;
use super::common::*;
use super::phrase::{Phrase, any, opt, phrases, seq};

phrases! {
    no_subject = Phrase::note(|found| found.reference = Some(Reference::NoSubject));
    no_place = Phrase::note(|found| found.reference = Some(Reference::NoPlace));
    refers_back = Phrase::note(|found| found.reference = Some(Reference::These));
    about_total = Phrase::note(|found| found.is_about_total = true);
    these = seq!["this|these|that|those|such|such a|each such", refers_back()];
    /// The digits of the clause before.
    they = any![
        no_subject(),
        seq!["they|it", Phrase::note(|found| found.reference = Some(Reference::They))],
        // "These numbers" could be the clues.
        seq![any![these(), seq!["its|their", refers_back()]], opt!["2"], "digit|cell"],
        seq![the(), "digit", no_place()],
    ];
    /// The two cells at an edge.
    pair = seq![
        opt!["the|any|all|each|every|a"],
        opt!["2|pair of"],
        opt![opt!["orthogonally"], adjacent()],
        any![digit(), "cell value|pair|neighbour"],
        opt!["in|of", the(), opt!["2"], opt![adjacent()], "cell"],
    ];
    joined = seq![opt!["directly"], "separated|joined|connected|linked|marked", "by|with|via"];
}

#[derive(Clone, Copy)]
pub(super) struct Noun {
    /// "each green line"
    pub marks: Phrase,
    /// "along a green line", "joined by a dot"
    pub place: Phrase,
    /// "inside it", "along that line"
    pub same_place: Phrase,
    /// "the digits along a green line"
    pub digits: Phrase,
    /// All that may stand before a verb of which those digits are the subject.
    subject: Phrase,
    /// All that may stand before "consecutive digits".
    holder: Phrase,
}

impl Noun {
    /// For marks that lie on cells.
    pub fn on_cells(head: Phrase) -> Self {
        let kind = seq![opt!["single|individual|given|same|particular|marked|drawn"], head];
        let one = seq![any![determiner(), these()], kind, in_grid()].shared();
        let marks = any![one, seq!["all|all the|all of the|each of the", kind, in_grid()]];
        let cells_with = seq!["with|containing|marked with|marked by|that contain|that have"];
        let place = any![seq![on(), one], seq![cells_with, one, opt!["in it|in them"]]];
        let same_place =
            seq![on(), any!["it|them", seq!["the|that|its|their", opt!["own|same"], head]]];
        let own = any![
            seq![digits(), opt![any!["that are|which are", shown()]], place],
            seq![opt!["the|all|all the"], "digit|cell", "of", one],
            seq![one, opt!["'s"], "digit|cell"],
        ];
        let subject = any![
            own,
            seq![place, opt![","], digits(), opt![same_place]],
            seq![any![marks, own], contain(), digit(), "that|which"],
            they(),
        ];
        let subject = subject.shared();
        let holder = any![
            seq![marks, any![contain(), be()]],
            seq![subject, any![contain(), be(), seq![be(), "arranged as"]]],
        ];
        Self { marks, place, same_place, digits: own, subject, holder }
    }

    /// For marks that lie between two cells.
    pub fn on_edge(head: Phrase) -> Self {
        let one = seq![any![determiner(), these(), "all"], head, in_grid()].shared();
        let beside = any![
            seq![opt!["on|to"], "either side of|both sides of|each side of|opposite sides of"],
            "next to|adjacent to|touching|around|across|sharing|beside|that share",
        ];
        let place = any![
            seq![opt!["that are|which are"], any![joined(), beside], one],
            seq!["with|that have", one, opt!["between them|in between|in between them"]],
        ];
        let marks =
            seq![one, opt![opt!["placed"], "between|joining|connecting|separating", pair()]];
        let own = any![seq![pair(), place], seq![head, "digit|cell"]];
        let them = any!["they|that pair of cell", seq![opt!["these|those|their"], pair()]];
        let joins = any![
            seq![must(), "join|separate|connect|link|sit between|lie between|appear between"],
            seq![be(), opt!["placed"], "between"],
            show(),
            "mean|=|:",
        ];
        let is_there = any![
            seq![pair(), "are|is", place],
            seq![one, joins, pair()],
            seq!["there is", one, "between", pair()],
        ];
        let subject = any![
            seq![opt!["in|for|of"], own, opt![","], opt![them]],
            seq![own, contain(), opt!["2"], digit(), "that|which"],
            seq![
                marks,
                any![show(), "mean"],
                opt!["that"],
                opt![any![them, seq![them, "in those cell|in these cell"]]]
            ],
            seq![
                marks,
                joins,
                any![pair(), "place"],
                opt![","],
                "that|which|where|such that|whose digit|whose value|in which"
            ],
            seq!["if|when|where", is_there, opt![","], opt!["then"], opt![them]],
            seq![place, opt![","], pair()],
            seq![opt!["those|ones"], any![place, seq!["by", one]]],
            they(),
        ];
        let subject = subject.shared();
        let holder = any![
            seq![
                marks,
                joins,
                opt![pair(), "with|containing|that contain|which contain|having|in"]
            ],
            seq![subject, any![contain(), be()]],
        ];
        Self { marks, place, same_place: place, digits: own, subject, holder }
    }

    /// "Digits in a cage do not repeat", "In a cage, digits do not repeat", "Digits do not repeat
    /// in a cage", "… and do not repeat"
    pub fn whose_digits(self, predicate: Phrase) -> Phrase {
        any![
            seq![self.subject, predicate, opt![self.same_place]],
            seq![any![digits(), they()], predicate, self.place],
        ]
    }

    /// The same, for a subject that is not all its digits, such as "neighbours".
    pub fn whose(self, subject: Phrase, predicate: Phrase) -> Phrase {
        let before = any![
            seq![subject, any![seq![opt!["that are|which are"], self.place], no_place()]],
            seq![self.place, opt![","], subject, opt![self.same_place]],
        ];
        any![seq![before, predicate], seq![subject, predicate, self.place]]
    }

    /// "A cage contains no repeats", "The digits on a line form a run"
    pub fn holding(self, object: Phrase) -> Phrase {
        seq![self.holder, object]
    }

    pub fn has_no_repeats(self) -> Phrase {
        any![
            self.whose_digits(do_not_repeat()),
            self.holding(no_repeats()),
            // "All cages have different digits" would compare one cage with another.
            seq![
                any![
                    seq![self.marks, contain(), "distinct"],
                    seq![self.digits, contain(), different()]
                ],
                digit()
            ],
            seq![self.marks, must_not(), have(), opt!["any"], repeats()],
            seq![self.marks, must_not(), have(), "the same digit", "twice|more than once"],
            self.whose(seq!["no", digit()], seq![opt!["may|can"], occur_twice()]),
            self.whose(
                seq!["there are no|no", repeats()],
                opt![opt!["are|is"], "allowed|permitted"]
            ),
            self.whose(repeats(), "are not allowed|is not allowed|are not permitted".into()),
        ]
    }

    pub fn may_have_repeats(self) -> Phrase {
        let said = any![
            self.whose_digits(may_repeat()),
            seq![self.marks, may_repeat()],
            seq![any!["which", seq!["digit", opt!["however"]]], refers_back(), may_repeat()],
            self.whose(repeats(), "are allowed|is allowed|are permitted".into()),
        ];
        seq![said, opt![if_allowed()]]
    }

    /// "Digits in a cage sum to its clue", "The clue gives the sum of the digits in a cage"
    pub fn summing_to(self, total: Phrase) -> Phrase {
        let its_digits = seq![the(), digit(), no_place()];
        let sum_of = seq![the(), sum(), "of", any![self.digits, self.marks, its_digits]];
        let sum_of = seq![any![sum_of, seq![the(), sum(), self.place]], about_total()];
        any![
            self.whose_digits(seq![sum_to(), total]),
            seq![self.marks, sum_to(), total],
            seq![
                self.holder,
                opt!["2"],
                digit(),
                any!["summing to|adding to|adding up to|totalling", seq!["that|which", sum_to()]],
                total
            ],
            seq![
                opt![self.place, opt![","]],
                sum_of,
                any![equals(), seq![be(), shown(), "by|in|as"]],
                total
            ],
            seq![total, any![equals(), show(), contain()], sum_of],
        ]
    }
}
