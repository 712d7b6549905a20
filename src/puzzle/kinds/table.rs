//! The table of rules: a row for each kind.

use super::{Form, RuleKind, kind};
use crate::puzzle::named_rule::NamedRule;
use crate::puzzle::rule::{Area, Indexer, Line, Outside, Relation, Rule, Unless};

/// A rule is written with the first row that reads back as it.
#[rustfmt::skip]
pub(crate) static RULE_KINDS: &[RuleKind] = &[
    kind("rising-diagonal", Form::Alone(Rule::RisingDiagonal)).fpuzzles("diagonal+")
        .is("diagonal", "no digit repeats on a marked diagonal"),
    kind("falling-diagonal", Form::Alone(Rule::FallingDiagonal)).fpuzzles("diagonal-")
        .is("diagonal", "no digit repeats on a marked diagonal"),
    kind("diagonals", Form::Named(NamedRule::Diagonals)).aliases(&["diagonal", "main-diagonals", "sudoku-x", "x-sudoku"]),
    kind("anti-knight", Form::Alone(Rule::AntiKnight)).fpuzzles("antiknight")
        .is("anti-knight rule", "cells a knight's move apart differ"),
    kind("anti-king", Form::Alone(Rule::AntiKing)).fpuzzles("antiking")
        .is("anti-king rule", "cells that touch at a corner differ"),
    kind("disjoint-groups", Form::Alone(Rule::DisjointGroups)).aliases(&["disjoint"]).fpuzzles("disjointgroups")
        .is("disjoint-groups rule", "cells at the same place in their boxes differ"),
    kind("windoku", Form::Named(NamedRule::Windoku)).aliases(&["hyper"]),
    kind("non-consecutive", Form::Alone(Rule::NonConsecutive)).fpuzzles("nonconsecutive").is("non-consecutive rule", ""),
    kind("negative-ratio", Form::Alone(Rule::NegativeRatio)).is("negative rule", ""),
    kind("negative-xv", Form::Alone(Rule::NegativeXv)).is("negative rule", ""),
    kind("anti-taxicab", Form::Alone(Rule::AntiTaxicab))
        .is("anti-taxicab rule", "two cells with the digit X are never X steps apart, along rows and columns"),
    kind("dutch-flatmates", Form::Alone(Rule::DutchFlatmates)).is("Dutch flatmates rule", ""),
    kind("distinct-lines", Form::Alone(Rule::DistinctLines))
        .is("distinct-lines rule", "no two rows or columns read the same, from either end"),
    kind("no-difference", Form::Ban(Relation::Difference, Unless::Never)).everyday().is("negative rule", ""),
    kind("no-ratio", Form::Ban(Relation::Ratio, Unless::Never)).is("negative rule", ""),
    kind("no-sum", Form::Ban(Relation::Sum, Unless::Never)).is("negative rule", ""),
    kind("no-unmarked-difference", Form::Ban(Relation::Difference, Unless::Marked)).is("negative rule", ""),
    kind("no-unmarked-ratio", Form::Ban(Relation::Ratio, Unless::Marked)).is("negative rule", ""),
    kind("no-unmarked-sum", Form::Ban(Relation::Sum, Unless::Marked)).is("negative rule", ""),
    kind("no-undotted-difference", Form::Ban(Relation::Difference, Unless::Dotted)).is("negative rule", ""),
    kind("no-undotted-ratio", Form::Ban(Relation::Ratio, Unless::Dotted)).is("negative rule", ""),
    kind("no-undotted-sum", Form::Ban(Relation::Sum, Unless::Dotted)).is("negative rule", ""),
    kind("every-2x2", Form::Squares).is("rule for 2x2 squares", ""),
    kind("odd", Form::EachCell(Rule::Odd))
        .is("odd cell", "a grey circle holds an odd digit"),
    kind("even", Form::EachCell(Rule::Even))
        .is("even cell", "a grey square holds an even digit"),
    kind("maximum", Form::EachCell(Rule::Maximum)).aliases(&["max"]).everyday()
        .is("maximum cell", "it is larger than each neighbour that its arrows point at"),
    kind("minimum", Form::EachCell(Rule::Minimum)).aliases(&["min"]).everyday()
        .is("minimum cell", "it is smaller than each neighbour that its arrows come from"),
    kind("row-index", Form::EachCell(|cell| Rule::Indexer(Indexer::Row, cell))).everyday().fpuzzles("rowindexer")
        .is("indexer", "a digit X in row R puts R into row X of its column"),
    kind("column-index", Form::EachCell(|cell| Rule::Indexer(Indexer::Column, cell))).everyday().fpuzzles("columnindexer")
        .is("indexer", "a digit X in column C puts C into column X of its row"),
    kind("box-index", Form::EachCell(|cell| Rule::Indexer(Indexer::Box, cell))).everyday().fpuzzles("boxindexer")
        .is("indexer", "a digit X in place P of its box puts P into place X of that box"),
    kind("among", Form::Among).everyday().is("choice of digits", ""),
    kind("candidates", Form::Candidates).everyday(),
    kind("white", Form::Dot(Relation::Difference, Some(1))).aliases(&["white-dot", "difference"]).everyday().is("Kropki dot", ""),
    kind("black", Form::Dot(Relation::Ratio, Some(2))).aliases(&["black-dot", "ratio"]).everyday().is("Kropki dot", ""),
    kind("pair-sum", Form::Dot(Relation::Sum, None))
        .is("pair sum", "the digits on its two sides add up to its number"),
    kind("x", Form::Mark(Relation::X)).everyday()
        .is("X", "the digits on its two sides add up to 10"),
    kind("v", Form::Mark(Relation::V)).everyday()
        .is("V", "the digits on its two sides add up to 5"),
    kind("greater", Form::Mark(Relation::Greater)).aliases(&["greater-than"])
        .is("greater-than sign", "it opens towards the larger digit"),
    kind("cage", Form::Cage).aliases(&["killer", "killer-cage"])
        .is("killer cage", "no digit repeats in a cage, and its digits add up to the number in its corner, if it has one"),
    kind("extra-region", Form::Cells(Rule::ExtraRegion)).aliases(&["all-different", "distinct"]).everyday()
        .is("extra region", "no digit repeats in it"),
    kind("sum", Form::Sum)
        .is("sum", "its digits, which may repeat, add up to its number"),
    kind("clone", Form::Clone)
        .is("clone", "the two areas hold the same digits in the same places"),
    kind("quadruple", Form::Quadruple).aliases(&["quad"]).everyday()
        .is("quadruple", "the digits in a circle are among the four cells around it"),
    kind("contains", Form::Contains).everyday()
        .is("area that contains", "it holds at least the digits in its corner"),
    kind("look-and-say", Form::LookAndSay)
        .is("look-and-say cage", "its clue says exactly how many it holds of some digits, so 2×3 means two 3s"),
    kind("rellik", Form::NumberAndCells(|total, cells| Rule::Area(Area::Rellik(total), cells)))
        .is("rellik cage", "no digit repeats in it, and no one or more of its digits add up to its number"),
    kind("equality", Form::Cells(|cells| Rule::Area(Area::Equality, cells)))
        .is("equality cage", "no digit repeats in it, and it has as many odd as even and as many low as high digits, with no middle one"),
    kind("counting-circles", Form::Cells(|cells| Rule::Area(Area::CountingCircles, cells)))
        .is("set of counting circles", "a digit in a circle says how many of these circles hold it"),
    kind("count-distinct", Form::Cells(|cells| Rule::Area(Area::CountDistinct, cells))).is("count of distinct digits", ""),
    kind("same-values", Form::Parts(Rule::SameValues))
        .is("same-values rule", "the parts marked ~ hold the same digits, in any order"),
    kind("equal-sums", Form::Parts(Rule::EqualSums))
        .is("equal-sums rule", "the parts marked Σ have the same total"),
    kind("arrow", Form::Arrow)
        .is("arrow", "the digits along an arrow add up to the digit in its circle"),
    kind("pill", Form::Pill).aliases(&["pill-arrow"])
        .is("arrow", "the digits along an arrow add up to the number that is read in its pill"),
    kind("thermo", Form::Line(Line::Thermometer)).aliases(&["thermometer"]).fpuzzles("thermometer")
        .is("thermometer", "digits rise from the bulb"),
    kind("slow-thermo", Form::Line(Line::SlowThermometer)).aliases(&["slow-thermometer"]).fpuzzles("slowthermometer")
        .is("slow thermometer", "digits rise or stay the same from the bulb"),
    kind("palindrome", Form::Line(Line::Palindrome)).fpuzzles("palindrome")
        .is("palindrome", "it reads the same from either end"),
    kind("between", Form::Line(Line::Between)).everyday().fpuzzles("betweenline")
        .is("between line", "the digits on it lie strictly between those in its two circles"),
    kind("renban", Form::Line(Line::Renban)).fpuzzles("renban").no_repeats()
        .is("renban line", "its digits are consecutive, in any order and with no repeat"),
    kind("region-sum", Form::Line(Line::RegionSum)).fpuzzles("regionsumline")
        .is("region-sum line", "each stretch of it within one box or region has the same total"),
    kind("entropic", Form::Line(Line::Entropic)).fpuzzles("entropicline")
        .is("entropic line", "any three digits in a row are one low, one middle and one high"),
    kind("modular", Form::Line(Line::Modular)).fpuzzles("modularline")
        .is("modular line", "any three digits in a row have different remainders on division by 3"),
    kind("zipper", Form::Line(Line::Zipper)).fpuzzles("zipperline")
        .is("zipper line", "digits equally far from its middle have the same total, which is the middle digit if there is one"),
    kind("double-arrow", Form::Line(Line::DoubleArrow)).fpuzzles("doublearrow")
        .is("double arrow", "the digits on it have the same total as those in its two circles"),
    kind("nabner", Form::Line(Line::Nabner)).fpuzzles("nabner").no_repeats()
        .is("nabner line", "no two of its digits are equal or consecutive"),
    kind("sequence", Form::Line(Line::Sequence)).everyday()
        .is("sequence line", "its digits go up or down by one constant step"),
    kind("value-index", Form::Line(Line::ValueIndex))
        .is("value index", "its second digit says how many cells further on its first digit comes again"),
    kind("whisper", Form::Whisper).aliases(&["whispers", "german-whisper"])
        .is("whisper line", "neighbours on it differ by at least {}"),
    kind("lockout", Form::Lockout)
        .is("lockout line", "its two ends differ by at least {}, and the digits on it lie strictly outside them"),
    kind("lunchbox", Form::NumberAndLine(Line::Lunchbox)).no_repeats()
        .is("lunchbox", "no digit repeats on it, and those between its lowest and its highest add up to {}"),
    kind("sum-line", Form::NumberAndLine(Line::Sum))
        .is("sum line", "it can be cut into stretches that each add up to {}"),
    kind("sum-loop", Form::NumberAndLine(Line::SumLoop))
        .is("sum loop", "it can be cut into stretches that each add up to {}"),
    kind("modulo", Form::NumberAndLine(Line::Modulo))
        .is("modulo line", "any {} digits in a row have different remainders on division by {}"),
    kind("cycle", Form::Cycle).everyday().is("cycle line", ""),
    kind("little-killer", Form::Outside(Outside::LittleKiller)).fpuzzles("littlekillersum")
        .is("little killer", "the digits on the diagonal, which may repeat, add up to the clue"),
    kind("sandwich", Form::Outside(Outside::Sandwich)).fpuzzles("sandwichsum")
        .is("sandwich", "the digits between the lowest and the highest of the line add up to the clue"),
    kind("x-sum", Form::Outside(Outside::XSum)).fpuzzles("xsum")
        .is("X-sum", "the first X digits add up to the clue, where X is the first"),
    kind("skyscraper", Form::Outside(Outside::Skyscraper)).fpuzzles("skyscraper")
        .is("skyscraper clue", "the clue counts the digits that are larger than all before them"),
    kind("hidden-skyscraper", Form::Outside(Outside::HiddenSkyscraper))
        .is("hidden skyscraper", "the clue is the first digit that is smaller than one before it"),
    kind("numbered-room", Form::Outside(Outside::NumberedRoom))
        .is("numbered room", "the clue is the X-th digit, where X is the first"),
    kind("full-rank", Form::Outside(Outside::FullRank))
        .is("full rank", "read every row and column as a number from both ends; the clue is this one's rank from the smallest, with no tie"),
    kind("tied-rank", Form::Outside(Outside::TiedRank))
        .is("tied rank", "read every row and column as a number from both ends; the clue is one more than how many are smaller than this one"),
    kind("steps", Form::Table(Rule::Steps)).everyday().is("table of steps", ""),
    kind("pairs", Form::Table(Rule::Pairs)).everyday().is("table of pairs", ""),
    kind("regex", Form::Regex).is("pattern", ""),
    kind("automaton", Form::Automaton).is("pattern", ""),
    kind("require", Form::Require).everyday().is("condition", ""),
    kind("either", Form::Either).everyday().is("choice", ""),
];
