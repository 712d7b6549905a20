//! A rule's name, with nothing said of it, and the headings that name a kind of mark.

use std::collections::HashSet;

use super::captures::MarkKind;
use super::common::*;
use super::ordinary::{grid_size, normal};
use super::phrase::{Phrase, any, opt, phrases, seq};
use super::wording::{Role, Wording};
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::{Indexer, Line, Outside, Puzzle, RULE_KINDS, Rule, Shape};

phrases! {
    before_name = seq![
        opt![grid_size()],
        opt![normal(), opt!["rule for|rule apply for|rule apply to"]],
    ];
    after_name = seq![opt!["sudoku|puzzle"], opt!["rule|constraint"]];
    in_brackets = opt!["(", opt![shown(), "in"], colour(), opt!["line|dot|circle"], ")"];
}

pub(super) fn wordings() -> Vec<Wording> {
    let mut all = Vec::new();
    let mut add =
        |name, marks, meaning: Meaning| all.extend(named(name, marks, move |_| meaning.clone()));
    let line = |name: &'static str| seq![opt![colour()], name, opt!["line"], in_brackets()];
    for (name, kind) in [
        ("dutch whisper", Line::Whisper(4)),
        ("renban", Line::Renban),
        ("region sum", Line::RegionSum),
        ("palindrome|palindromic line", Line::Palindrome),
        ("between line", Line::Between),
        ("double arrow", Line::DoubleArrow),
        ("zipper", Line::Zipper),
        ("entropic|entropy line", Line::Entropic),
        ("modular|mod line", Line::Modular),
        ("nabner", Line::Nabner),
        ("10 line", Line::Sum(10)),
    ] {
        add(line(name), Some(MarkKind::Line), Meaning::Line(kind));
    }
    add(line("parity line|alternating parity"), Some(MarkKind::Line), Meaning::ParityLine);
    let thermometer = Some(MarkKind::Thermometer);
    add(line("thermo|thermometer"), thermometer, Meaning::Line(Line::Thermometer));
    add(line("slow thermo|slow thermometer"), thermometer, Meaning::Line(Line::SlowThermometer));
    for (name, clue) in [
        ("little killer", Outside::LittleKiller),
        ("sandwich", Outside::Sandwich),
        ("x sum", Outside::XSum),
        ("skyscraper", Outside::Skyscraper),
        ("numbered room", Outside::NumberedRoom),
    ] {
        add(
            seq![name, opt!["sum"], opt!["clue"]],
            Some(MarkKind::OutsideClue),
            Meaning::Outside(clue),
        );
    }
    let killer = Meaning::Cages { have_totals: true, repeats: Some(false) };
    add(seq!["killer", opt!["cage"]], Some(MarkKind::Cage), killer);
    add(seq!["arrow", opt!["sum"]], Some(MarkKind::Arrow), Meaning::Arrows);
    add(seq!["quadruple|quad", opt!["circle|clue"]], None, Meaning::Quadruples);
    add(seq!["anti knight", opt!["move"]], None, Meaning::WholeGrid(Rule::AntiKnight));
    add(seq!["anti king", opt!["move"]], None, Meaning::WholeGrid(Rule::AntiKing));
    add(seq![opt!["dynamic"], "fog", opt!["of war"]], None, Meaning::Remark);
    for (name, kinds) in CHECKED {
        add(name.into(), None, Meaning::Has(kinds.to_vec()));
    }
    let whisper = |shape| Meaning::Line(Line::Whisper(Line::usual_whisper(shape)));
    all.extend(named(line("german whisper"), Some(MarkKind::Line), whisper));
    let everywhere = seq!["column indexer everywhere", Phrase::provided(are_all_column_indexers)];
    all.push(everywhere.means([Meaning::Remark]));
    all.push(Phrase::from("rule").means([Meaning::Remark]).with_role(Role::WholeSentence));
    all.extend(headings());
    for kind in RULE_KINDS {
        let names = Vec::from_iter(kind.names()).join("|").replace('-', " ");
        let name = seq![&*names.leak(), opt!["line|cage|clue|cell|dot"]];
        all.extend(named(name, None, |_| Meaning::Has(vec![kind.name])));
    }
    all
}

fn are_all_column_indexers(puzzle: &Puzzle) -> bool {
    let is_indexer = |rule: &&Rule| matches!(rule, Rule::Indexer(Indexer::Column, _));
    let indexers: HashSet<&Rule> = puzzle.rules().iter().filter(is_indexer).collect();
    indexers.len() == puzzle.shape().cell_count()
}

/// Names that are too loose to infer a rule from, with the rules of which the puzzle must have one.
/// So it is for every name in puzzle text.
const CHECKED: [(&str, &[&str]); 13] = [
    ("kropki|kropki dot|kropki pair|dot", &["white", "black"]),
    ("white kropki|white kropki dot|difference kropki", &["white"]),
    ("black kropki|black kropki dot|ratio kropki", &["black"]),
    ("xv|x / v|xv clue|xv pair|x pair|v pair", &["x", "v"]),
    ("odd / even|even / odd|odd circle|even square", &["odd", "even"]),
    ("min / max|minimum / maximum|fortress", &["minimum", "maximum"]),
    ("diagonal|positive diagonal|negative diagonal", &["rising-diagonal", "falling-diagonal"]),
    ("knight|knight move|knight 's move", &["anti-knight"]),
    ("king|king move|king 's move", &["anti-king"]),
    ("inequality|inequalities", &["greater"]),
    ("global entropy|global mod", &["every-2x2"]),
    ("column indexer|159|1 - 5 - 9|159 indexing|1 - 5 - 9 indexing", &["column-index"]),
    ("indexer|indexing|row / column indexer", &["row-index", "column-index", "box-index"]),
];

/// "Renbans", "Renban rules apply", "Pink lines are renbans"
fn named(
    name: Phrase,
    marks: Option<MarkKind>,
    meaning: impl Fn(Shape) -> Meaning + Clone + Send + Sync + 'static,
) -> [Wording; 2] {
    let label = seq![before_name(), name, after_name()];
    let mut statements = vec![seq![label, "apply|applies"]];
    if marks == Some(MarkKind::Line) {
        let lines = seq![any![determiner(), "all"], opt![colour()], "line", in_grid()];
        statements.push(seq![lines, "is|are", opt!["a|an"], opt![normal()], name]);
    }
    [(label, Role::Name), (Phrase::choice(&statements), Role::StatementByName)].map(
        |(phrase, role)| {
            let meaning = meaning.clone();
            Wording {
                marks,
                ..phrase.means_with(move |_, shape| Some(vec![meaning(shape)])).with_role(role)
            }
        },
    )
}

fn headings() -> Vec<Wording> {
    let heading = |phrase: Phrase| phrase.means([]).with_role(Role::Heading);
    let of_marks =
        |noun: &'static str| heading(seq![opt![colour()], noun, opt!["rule"], in_brackets()]);
    vec![
        heading(seq![
            opt!["the"],
            opt!["puzzle|variant|additional|extra"],
            "rule|constraint|instruction|clue"
        ]),
        heading(seq!["cage", opt!["rule"]]).about(MarkKind::Cage),
        of_marks("line|whisper|whisper line").about(MarkKind::Line),
        of_marks("dot|kropki dot").about(MarkKind::Dot),
        of_marks("circle").about(MarkKind::Circle),
        of_marks("square").about(MarkKind::Square),
        heading(seq![
            opt!["5", opt!["' s|s"], "live in"],
            "dutch flat|dutch flatmate|dutch flat mate"
        ]),
        heading("anti quadruple|anti quad".into()).about(MarkKind::Circle),
        heading("anti diagonal|magic square".into()),
        heading("index line".into()).about(MarkKind::Line),
        heading("outside clue".into()).about(MarkKind::OutsideClue),
    ]
}
