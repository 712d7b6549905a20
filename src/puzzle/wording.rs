//! The rules in plain words, for someone who is about to solve the puzzle.

use super::Puzzle;
use super::cell::{join_words, list_cells};
use super::describe::{is_plain_sum, list_terms};
use super::digit::DigitSet;
use super::meaning::Definitions;
use super::rule::{Area, Indexer, Line, Outside, Relation, Rule};
use super::verify::shorten;

/// A rule that lists more than this is cut short.
const LONGEST: usize = 400;

impl Puzzle {
    /// A sentence for the houses, and one for each kind of rule. `look` says how a rule is drawn.
    pub(crate) fn rules_in_words(&self, look: impl Fn(&Rule) -> Option<String>) -> Vec<String> {
        let mut sentences = vec![self.houses_in_words()];
        for rule in self.rules() {
            let look = look(rule).map(|look| format!(" ({look})")).unwrap_or_default();
            let (first, rest) = rule.kind().split_at(1);
            let sentence = format!(
                "{}{rest}{look}: {}.",
                first.to_uppercase(),
                shorten(self.meaning(rule), LONGEST)
            );
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        sentences
    }

    fn houses_in_words(&self) -> String {
        let shape = self.shape();
        let houses = match (self.has_irregular_regions(), shape.has_boxes()) {
            (true, _) if !self.regions().is_empty() => "row, column or outlined region",
            (false, true) => "row, column or box",
            _ => "row or column",
        };
        let (height, width) = shape.grid_size();
        let grids = if shape.is_one_grid() {
            String::new()
        } else {
            format!(" of any of the {} overlapping {height}x{width} grids", shape.corners().len())
        };
        format!(
            "Put one of {} in each cell, with no repeat in any {houses}{grids}.",
            self.alphabet().describe(shape.side())
        )
    }

    fn groups_in_words(&self, groups: &[DigitSet]) -> String {
        let group = |group: &DigitSet| {
            group
                .into_iter()
                .map(|digit| self.alphabet().spell(digit))
                .collect::<Vec<_>>()
                .join(" ")
        };
        join_words(groups.iter().map(|digits| format!("({})", group(digits))).collect())
    }

    /// What a rule asks, in words that all rules of its kind share where they can.
    pub(crate) fn meaning(&self, rule: &Rule) -> String {
        let (shape, cells) = (self.shape(), list_cells(&rule.cells()));
        match rule {
            Rule::RisingDiagonal | Rule::FallingDiagonal => "no digit repeats on a marked diagonal".into(),
            Rule::AntiKnight => "cells a knight's move apart differ".into(),
            Rule::AntiKing => "cells that touch at a corner differ".into(),
            Rule::DisjointGroups => "cells at the same place in their boxes differ".into(),
            Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv | Rule::Ban(..) => {
                let definitions = Definitions::new(self);
                let marks = Vec::from_iter(definitions.marks_lifting(rule)).join(" or ");
                let unless = if marks.is_empty() { marks } else { format!(" with no {marks} between them") };
                let banned: Vec<String> = definitions.banned_by(rule).into_iter().map(relation).collect();
                format!("cells side by side{unless} never {}", banned.join(" or "))
            }
            Rule::AntiTaxicab => "two cells with the digit X are never X steps apart, along rows and columns".into(),
            Rule::DutchFlatmates => {
                let (low, high) = (shape.lowest(), shape.highest());
                format!("each {} has a {low} just above it or a {high} just below it", (low + high) / 2)
            }
            Rule::DistinctLines => "no two rows or columns read the same, from either end".into(),
            Rule::Squares(groups) => format!("every 2x2 square has a digit from each of {}", self.groups_in_words(groups)),
            Rule::ExtraRegion(_) => "no digit repeats in it".into(),
            Rule::Cage { .. } => "no digit repeats in a cage, and its digits add up to the number in its corner, if it has one".into(),
            Rule::Odd(_) => "a grey circle holds an odd digit".into(),
            Rule::Even(_) => "a grey square holds an even digit".into(),
            Rule::Maximum(_) => "it is larger than each neighbour that its arrows point at".into(),
            Rule::Minimum(_) => "it is smaller than each neighbour that its arrows come from".into(),
            Rule::Clone(_) => "the two areas hold the same digits in the same places".into(),
            Rule::Quadruple { .. } => "the digits in a circle are among the four cells around it".into(),
            Rule::Arrow { bulb, .. } if bulb.len() == 1 => "the digits along an arrow add up to the digit in its circle".into(),
            Rule::Arrow { .. } => "the digits along an arrow add up to the number that is read in its pill".into(),
            Rule::Outside { clue, .. } => outside(*clue).into(),
            Rule::Indexer(Indexer::Row, _) => "a digit X in row R puts R into row X of its column".into(),
            Rule::Indexer(Indexer::Column, _) => "a digit X in column C puts C into column X of its row".into(),
            Rule::Indexer(Indexer::Box, _) => "a digit X in place P of its box puts P into place X of that box".into(),
            Rule::Dot(_, Relation::Greater) => "it opens towards the larger digit".into(),
            Rule::Dot(_, mark @ Relation::Difference(_)) => format!("the digits at a white dot{} {}", if *mark == Relation::Difference(1) { "" } else { " with that number" }, relation(*mark)),
            Rule::Dot(_, mark @ Relation::Ratio(_)) => format!("the digits at a black dot{} {}", if *mark == Relation::Ratio(2) { "" } else { " with that number" }, relation(*mark)),
            Rule::Dot(_, Relation::Sum(_)) => "the digits on its two sides add up to its number".into(),
            Rule::Dot(_, mark) => format!("the digits on its two sides {}", relation(*mark)),
            Rule::Line(kind, _) => line(*kind),
            Rule::Cycle(groups, _) => format!("any {} digits in a row are one each from {}", groups.len(), self.groups_in_words(groups)),
            Rule::Area(Area::Rellik(_), _) => "no digit repeats in it, and no one or more of its digits add up to its number".into(),
            Rule::Area(Area::Equality, _) => "no digit repeats in it, and it has as many odd as even and as many low as high digits, with no middle one".into(),
            Rule::Area(Area::CountingCircles, _) => "a digit in a circle says how many of these circles hold it".into(),
            Rule::Area(Area::CountDistinct, own) => format!("{} says how many different digits are in {}", own[0], list_cells(&own[1..])),
            Rule::Contains(..) => "it holds at least the digits in its corner".into(),
            Rule::LookAndSay(..) => "its clue says exactly how many it holds of some digits, so 2×3 means two 3s".into(),
            Rule::SameValues(_) => "the parts marked ~ hold the same digits, in any order".into(),
            Rule::EqualSums(_) => "the parts marked Σ have the same total".into(),
            Rule::Among(cell, digits) => format!("{cell} is one of {}", self.groups_in_words(&[*digits])),
            Rule::Sum { terms, .. } if is_plain_sum(terms) => "its digits, which may repeat, add up to its number".into(),
            Rule::Sum { terms, total } => format!("{} = {total}", list_terms(terms).replace(' ', " + ")),
            Rule::Steps(allowed, _) | Rule::Pairs(allowed, _) => {
                let pair = |pair: &[_; 2]| pair.map(|digit| self.alphabet().spell(digit)).join("-");
                let which = if matches!(rule, Rule::Steps(..)) { "the next" } else { "each later one" };
                format!("each digit and {which} are one of {}", allowed.iter().map(pair).collect::<Vec<_>>().join(", "))
            }
            Rule::Match(pattern, _) if pattern.is_regex() => format!("the digits in {cells} match the regular expression {pattern}"),
            Rule::Match(..) => format!("the digits in {cells} are accepted by the setter's automaton"),
            Rule::Require(condition) => condition.to_string(),
            Rule::Either(_) => format!("at least one holds{}", &self.describe(rule).to_string()[rule.kind().len()..]),
        }
    }
}

fn relation(relation: Relation) -> String {
    match relation {
        Relation::Difference(by) => format!("differ by {by}"),
        Relation::Ratio(times) => format!("have a ratio of 1 to {times}"),
        Relation::V => "add up to 5".into(),
        Relation::X => "add up to 10".into(),
        Relation::Sum(total) => format!("add up to {total}"),
        Relation::Greater => "fall".into(),
    }
}

fn outside(clue: Outside) -> &'static str {
    match clue {
        Outside::LittleKiller => "the digits on the diagonal, which may repeat, add up to the clue",
        Outside::Sandwich => {
            "the digits between the lowest and the highest of the line add up to the clue"
        }
        Outside::XSum => "the first X digits add up to the clue, where X is the first",
        Outside::Skyscraper => "the clue counts the digits that are larger than all before them",
        Outside::HiddenSkyscraper => {
            "the clue is the first digit that is smaller than one before it"
        }
        Outside::NumberedRoom => "the clue is the X-th digit, where X is the first",
        Outside::FullRank => {
            "read every row and column as a number from both ends; the clue is this one's rank from the smallest, with no tie"
        }
        Outside::TiedRank => {
            "read every row and column as a number from both ends; the clue is one more than how many are smaller than this one"
        }
    }
}

fn line(kind: Line) -> String {
    match kind {
        Line::Thermometer => "digits rise from the bulb".into(),
        Line::SlowThermometer => "digits rise or stay the same from the bulb".into(),
        Line::Palindrome => "it reads the same from either end".into(),
        Line::Between => "the digits on it lie strictly between those in its two circles".into(),
        Line::Renban => "its digits are consecutive, in any order and with no repeat".into(),
        Line::Whisper(gap) => format!("neighbours on it differ by at least {gap}"),
        Line::RegionSum => "each stretch of it within one box or region has the same total".into(),
        Line::Entropic => "any three digits in a row are one low, one middle and one high".into(),
        Line::Modular => "any three digits in a row have different remainders on division by 3".into(),
        Line::Modulo(divisor) => format!("any {divisor} digits in a row have different remainders on division by {divisor}"),
        Line::Zipper => "digits equally far from its middle have the same total, which is the middle digit if there is one".into(),
        Line::DoubleArrow => "the digits on it have the same total as those in its two circles".into(),
        Line::Nabner => "no two of its digits are equal or consecutive".into(),
        Line::Lockout(gap) => format!("its two ends differ by at least {gap}, and the digits on it lie strictly outside them"),
        Line::Lunchbox(total) => format!("no digit repeats on it, and those between its lowest and its highest add up to {total}"),
        Line::Sum(total) | Line::SumLoop(total) => format!("it can be cut into stretches that each add up to {total}"),
        Line::Sequence => "its digits go up or down by one constant step".into(),
        Line::ValueIndex => "its second digit says how many cells further on its first digit comes again".into(),
    }
}
