//! The name of each kind of rule, for reading and writing alike.

use crate::puzzle::{Area, Cell, Digit, Indexer, Line, NamedRule, Outside, Relation, Rule, Unless};

/// What follows a name, and what is made of it.
#[derive(Clone)]
pub(super) enum Form {
    Named(NamedRule),
    Alone(Rule),
    /// A number.
    Ban(fn(u32) -> Relation, Unless),
    /// A rule for each cell.
    EachCell(fn(Cell) -> Rule),
    Cells(fn(Vec<Cell>) -> Rule),
    NumberAndCells(fn(u32, Vec<Cell>) -> Rule),
    /// Perhaps a number, and two cells.
    Dot(fn(u32) -> Relation, Option<u32>),
    Mark(Relation),
    Outside(Outside),
    Parts(fn(Vec<Vec<Cell>>) -> Rule),
    Table(fn(Vec<[Digit; 2]>, Vec<Cell>) -> Rule),
    Cage,
    Whisper,
    Lockout,
    Arrow,
    Pill,
    Clone,
    Quadruple,
    Contains,
    LookAndSay,
    Among,
    Candidates,
    Sum,
    Squares,
    Cycle,
    Regex,
    Automaton,
    Require,
    Either,
}

const fn named(rule: NamedRule) -> (&'static str, Form) {
    (rule.name(), Form::Named(rule))
}

/// A rule is written with the first name that reads back as it.
#[rustfmt::skip]
pub(super) static NAMES: &[(&str, Form)] = &[
    ("rising-diagonal", Form::Alone(Rule::RisingDiagonal)),
    ("falling-diagonal", Form::Alone(Rule::FallingDiagonal)),
    ("anti-knight", Form::Alone(Rule::AntiKnight)),
    ("anti-king", Form::Alone(Rule::AntiKing)),
    ("disjoint-groups", Form::Alone(Rule::DisjointGroups)),
    ("non-consecutive", Form::Alone(Rule::NonConsecutive)),
    ("negative-ratio", Form::Alone(Rule::NegativeRatio)),
    ("negative-xv", Form::Alone(Rule::NegativeXv)),
    ("anti-taxicab", Form::Alone(Rule::AntiTaxicab)),
    ("dutch-flatmates", Form::Alone(Rule::DutchFlatmates)),
    ("distinct-lines", Form::Alone(Rule::DistinctLines)),
    named(NamedRule::Diagonals),
    named(NamedRule::Windoku),
    ("no-difference", Form::Ban(Relation::Difference, Unless::Never)),
    ("no-ratio", Form::Ban(Relation::Ratio, Unless::Never)),
    ("no-sum", Form::Ban(Relation::Sum, Unless::Never)),
    ("no-unmarked-difference", Form::Ban(Relation::Difference, Unless::Marked)),
    ("no-unmarked-ratio", Form::Ban(Relation::Ratio, Unless::Marked)),
    ("no-unmarked-sum", Form::Ban(Relation::Sum, Unless::Marked)),
    ("no-undotted-difference", Form::Ban(Relation::Difference, Unless::Dotted)),
    ("no-undotted-ratio", Form::Ban(Relation::Ratio, Unless::Dotted)),
    ("no-undotted-sum", Form::Ban(Relation::Sum, Unless::Dotted)),
    ("every-2x2", Form::Squares),
    ("odd", Form::EachCell(Rule::Odd)),
    ("even", Form::EachCell(Rule::Even)),
    ("maximum", Form::EachCell(Rule::Maximum)),
    ("minimum", Form::EachCell(Rule::Minimum)),
    ("row-index", Form::EachCell(|cell| Rule::Indexer(Indexer::Row, cell))),
    ("column-index", Form::EachCell(|cell| Rule::Indexer(Indexer::Column, cell))),
    ("box-index", Form::EachCell(|cell| Rule::Indexer(Indexer::Box, cell))),
    ("among", Form::Among),
    ("candidates", Form::Candidates),
    ("white", Form::Dot(Relation::Difference, Some(1))),
    ("black", Form::Dot(Relation::Ratio, Some(2))),
    ("pair-sum", Form::Dot(Relation::Sum, None)),
    ("x", Form::Mark(Relation::X)),
    ("v", Form::Mark(Relation::V)),
    ("greater", Form::Mark(Relation::Greater)),
    ("cage", Form::Cage),
    ("extra-region", Form::Cells(Rule::ExtraRegion)),
    ("sum", Form::Sum),
    ("clone", Form::Clone),
    ("quadruple", Form::Quadruple),
    ("contains", Form::Contains),
    ("look-and-say", Form::LookAndSay),
    ("rellik", Form::NumberAndCells(|total, cells| Rule::Area(Area::Rellik(total), cells))),
    ("equality", Form::Cells(|cells| Rule::Area(Area::Equality, cells))),
    ("counting-circles", Form::Cells(|cells| Rule::Area(Area::CountingCircles, cells))),
    ("count-distinct", Form::Cells(|cells| Rule::Area(Area::CountDistinct, cells))),
    ("same-values", Form::Parts(Rule::SameValues)),
    ("equal-sums", Form::Parts(Rule::EqualSums)),
    ("arrow", Form::Arrow),
    ("pill", Form::Pill),
    ("thermo", Form::Cells(|cells| Rule::Line(Line::Thermometer, cells))),
    ("slow-thermo", Form::Cells(|cells| Rule::Line(Line::SlowThermometer, cells))),
    ("palindrome", Form::Cells(|cells| Rule::Line(Line::Palindrome, cells))),
    ("between", Form::Cells(|cells| Rule::Line(Line::Between, cells))),
    ("renban", Form::Cells(|cells| Rule::Line(Line::Renban, cells))),
    ("region-sum", Form::Cells(|cells| Rule::Line(Line::RegionSum, cells))),
    ("entropic", Form::Cells(|cells| Rule::Line(Line::Entropic, cells))),
    ("modular", Form::Cells(|cells| Rule::Line(Line::Modular, cells))),
    ("zipper", Form::Cells(|cells| Rule::Line(Line::Zipper, cells))),
    ("double-arrow", Form::Cells(|cells| Rule::Line(Line::DoubleArrow, cells))),
    ("nabner", Form::Cells(|cells| Rule::Line(Line::Nabner, cells))),
    ("sequence", Form::Cells(|cells| Rule::Line(Line::Sequence, cells))),
    ("value-index", Form::Cells(|cells| Rule::Line(Line::ValueIndex, cells))),
    ("whisper", Form::Whisper),
    ("lockout", Form::Lockout),
    ("lunchbox", Form::NumberAndCells(|total, cells| Rule::Line(Line::Lunchbox(total), cells))),
    ("sum-line", Form::NumberAndCells(|total, cells| Rule::Line(Line::Sum(total), cells))),
    ("sum-loop", Form::NumberAndCells(|total, cells| Rule::Line(Line::SumLoop(total), cells))),
    ("modulo", Form::NumberAndCells(|divisor, cells| Rule::Line(Line::Modulo(divisor), cells))),
    ("cycle", Form::Cycle),
    ("little-killer", Form::Outside(Outside::LittleKiller)),
    ("sandwich", Form::Outside(Outside::Sandwich)),
    ("x-sum", Form::Outside(Outside::XSum)),
    ("skyscraper", Form::Outside(Outside::Skyscraper)),
    ("hidden-skyscraper", Form::Outside(Outside::HiddenSkyscraper)),
    ("numbered-room", Form::Outside(Outside::NumberedRoom)),
    ("full-rank", Form::Outside(Outside::FullRank)),
    ("tied-rank", Form::Outside(Outside::TiedRank)),
    ("steps", Form::Table(Rule::Steps)),
    ("pairs", Form::Table(Rule::Pairs)),
    ("regex", Form::Regex),
    ("automaton", Form::Automaton),
    ("require", Form::Require),
    ("either", Form::Either),
];

/// Other names that people and editors use.
const ALIASES: [(&str, &str); 17] = [
    ("killer", "cage"),
    ("killer-cage", "cage"),
    ("thermometer", "thermo"),
    ("slow-thermometer", "slow-thermo"),
    ("whispers", "whisper"),
    ("german-whisper", "whisper"),
    ("white-dot", "white"),
    ("difference", "white"),
    ("black-dot", "black"),
    ("ratio", "black"),
    ("quad", "quadruple"),
    ("all-different", "extra-region"),
    ("distinct", "extra-region"),
    ("max", "maximum"),
    ("min", "minimum"),
    ("greater-than", "greater"),
    ("pill-arrow", "pill"),
];

/// Names are alike whatever their case and however their words are joined.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.iter().map(|&(name, _)| (name, name)).chain(ALIASES)
}

pub(super) fn find(typed: &str) -> Option<&'static (&'static str, Form)> {
    let (_, name) = spellings().find(|(spelling, _)| letters(spelling).eq(letters(typed)))?;
    NAMES.iter().find(|(known, _)| *known == name)
}

/// Whether it is a rule's name as one types it, in lower case.
pub(crate) fn is_rule_name(word: &str) -> bool {
    spellings().any(|(spelling, _)| spelling == word)
}

/// The name that takes the fewest edits to reach, and how many.
pub(super) fn nearest(typed: &str) -> (usize, &'static (&'static str, Form)) {
    const LONGEST: usize = 40;
    let typed: Vec<u8> = letters(typed).take(LONGEST).collect();
    let edits = |spelling| {
        strsim::generic_damerau_levenshtein(&letters(spelling).collect::<Vec<_>>(), &typed)
    };
    let ranked = spellings().filter_map(|(spelling, name)| Some((edits(spelling), find(name)?)));
    ranked.min_by_key(|&(edits, _)| edits).expect("there are names")
}

impl Form {
    pub fn has_cells(&self) -> bool {
        !matches!(self, Self::Named(_) | Self::Alone(_) | Self::Ban(..) | Self::Squares)
    }

    /// What may follow the name.
    pub fn example(&self) -> &'static str {
        match self {
            Self::Named(_) | Self::Alone(_) => "",
            Self::Ban(..) => " 2",
            Self::EachCell(_) => " r1c1",
            Self::Cells(_) | Self::Arrow => " r1c1 r1c2 r1c3",
            Self::NumberAndCells(_) | Self::Whisper | Self::Lockout => " 4 r1c1 r1c2 r1c3",
            Self::Cage | Self::Dot(_, None) => " 7 r1c1 r1c2",
            Self::Dot(..) | Self::Mark(_) => " r1c1 r1c2",
            Self::Outside(Outside::LittleKiller) => " 7 r1c3 r3c1",
            Self::Outside(_) => " 3 r1c0",
            Self::Parts(_) | Self::Clone => " r1c1 r1c2 / r3c3 r3c4",
            Self::Table(_) => " 1,3 2,4 r1c1 r1c2",
            Self::Pill => " r1c1 r1c2 / r2c2 r2c3 r3c3 r3c4",
            Self::Quadruple => " 1 2 r1c1 r1c2 r2c1 r2c2",
            Self::Contains => " 1 2 r1c1 r1c2 r1c3",
            Self::LookAndSay => " 1,3 0,4 r1c1 r1c2",
            Self::Among | Self::Candidates => " 1 2 r1c1",
            Self::Sum => " 7 r1c1 2*r1c2",
            Self::Squares => " 1 2 / 3 4",
            Self::Cycle => " 1 3 / 2 4 r1c1 r1c2 r1c3",
            Self::Regex => " 1[23]* r1c1 r1c2",
            Self::Automaton => " start=0 accept=1 0:1-2>0 0:3>1 r1c1 r1c2",
            Self::Require => " r1c1 + r1c2 < 5",
            Self::Either => " { odd r1c1; odd r1c2 } or { cage 3 r1c1 r1c2 }",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_shows_every_name() {
        let manual = include_str!("../../../docs/variants.md");
        for (name, _) in NAMES {
            assert!(
                [' ', '`'].iter().any(|end| manual.contains(&format!("`{name}{end}"))),
                "{name}"
            );
        }
    }
}
