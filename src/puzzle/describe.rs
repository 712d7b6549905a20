//! Each rule's name in messages, with its numbers and its cells.

use std::fmt;

use super::Puzzle;
use super::cell::{Cell, list_cells};
use super::digit::{Digit, DigitSet};
use super::kinds::RuleKind;
use super::meaning::Definitions;
use super::rule::{Area, Line, Relation, Rule, Unless};
use super::shape::Shape;

impl Puzzle {
    /// One of this puzzle's rules in words, such as `killer cage of 3 (r1c1 r1c2)`.
    pub fn describe<'a>(&'a self, rule: &'a Rule) -> impl fmt::Display + 'a {
        Described { puzzle: self, rule }
    }

    /// A line for each irregular region and each rule beyond the houses.
    pub(crate) fn describe_rules(&self) -> Vec<String> {
        let regions = self.regions.iter().flatten();
        let regions = regions.map(|region| format!("{region} ({})", list_cells(&region.cells)));
        regions.chain(self.rules.iter().map(|rule| self.describe(rule).to_string())).collect()
    }
}

struct Described<'a> {
    puzzle: &'a Puzzle,
    rule: &'a Rule,
}

fn commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn ends(cells: &[Cell]) -> String {
    let ends = cells.first().zip(cells.last());
    ends.map(|(first, last)| format!("{first} to {last}")).unwrap_or_default()
}

fn relation_name(relation: Relation) -> String {
    match relation {
        Relation::Difference(by) => format!("difference {by}"),
        Relation::Ratio(times) => format!("ratio {times}"),
        Relation::V => "sum 5".to_owned(),
        Relation::X => "sum 10".to_owned(),
        Relation::Sum(total) => format!("sum {total}"),
        Relation::Greater => "greater".to_owned(),
    }
}

impl Line {
    /// The least difference along a whisper that states none.
    pub(crate) fn usual_whisper(shape: Shape) -> u32 {
        shape.side().div_ceil(2) as u32
    }

    /// The least difference between the ends of a lockout that states none.
    pub(crate) fn usual_lockout(shape: Shape) -> u32 {
        shape.side() as u32 / 2
    }

    /// The number that goes with it, if any does.
    pub(crate) fn number(self) -> Option<u32> {
        match self {
            Self::Whisper(number)
            | Self::Lockout(number)
            | Self::Lunchbox(number)
            | Self::Sum(number)
            | Self::SumLoop(number)
            | Self::Modulo(number) => Some(number),
            _ => None,
        }
    }
}

impl Rule {
    /// What all rules of its kind are called.
    pub(crate) fn kind(&self) -> &'static str {
        if let Self::Statement(_) = self { "rule" } else { RuleKind::of(self).noun }
    }
}

impl fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, rule } = *self;
        let cells = list_cells(&rule.cells());
        let spell = |digit: &Digit| puzzle.alphabet().spell(*digit);
        let groups = |groups: &[DigitSet]| {
            parted(groups.iter().map(|group| commas(group.into_iter().map(|digit| spell(&digit)))))
        };
        let parts = |parts: &[Vec<Cell>]| parted(parts.iter().map(|part| list_cells(part)));
        let details = match rule {
            Rule::RisingDiagonal => " from the bottom left".to_owned(),
            Rule::FallingDiagonal => " from the top left".to_owned(),
            Rule::AntiKnight
            | Rule::AntiKing
            | Rule::DisjointGroups
            | Rule::NonConsecutive
            | Rule::AntiTaxicab
            | Rule::DutchFlatmates
            | Rule::DistinctLines => String::new(),
            Rule::Ban(relation, Unless::Never) => format!(" (no {})", relation_name(*relation)),
            Rule::NegativeRatio | Rule::NegativeXv | Rule::Ban(..) => {
                let banned = Definitions::new(puzzle).banned_by(rule).into_iter();
                format!(" (no unmarked {})", commas(banned.map(relation_name)))
            }
            Rule::Squares(sets) => format!(" ({})", groups(sets)),
            Rule::Cycle(sets, _) => format!(" of {} ({cells})", groups(sets)),
            Rule::Among(_, digits) => format!(" {} ({cells})", groups(&[*digits])),
            Rule::Cage { total: Some(number), .. }
            | Rule::Area(Area::Rellik(number), _)
            | Rule::Dot(_, Relation::Sum(number)) => format!(" of {number} ({cells})"),
            Rule::Line(line, _) => format!(
                "{} ({cells})",
                line.number().map(|number| format!(" of {number}")).unwrap_or_default()
            ),
            Rule::ExtraRegion(_)
            | Rule::Cage { .. }
            | Rule::Area(..)
            | Rule::Odd(_)
            | Rule::Even(_)
            | Rule::Maximum(_)
            | Rule::Minimum(_)
            | Rule::Dot(_, Relation::X | Relation::V | Relation::Greater)
            | Rule::Steps(..)
            | Rule::Pairs(..) => format!(" ({cells})"),
            Rule::Dot(_, relation) => format!(" of {} ({cells})", relation_name(*relation)),
            Rule::Clone(pairs) => {
                format!(" ({})", commas(pairs.iter().map(|[a, b]| format!("{a}={b}"))))
            }
            Rule::Quadruple { digits, .. } => {
                format!(" of {} ({cells})", commas(digits.iter().map(spell)))
            }
            Rule::Contains(digits, _) => format!(" {} ({cells})", commas(digits.iter().map(spell))),
            Rule::LookAndSay(counts, _) => format!(
                " of {} ({cells})",
                commas(counts.iter().map(|(times, digit)| format!("{times}×{}", spell(digit))))
            ),
            Rule::Arrow { bulb, shaft } => {
                format!(" ({} = {})", list_cells(bulb), list_cells(shaft))
            }
            &Rule::Outside { first, direction, value, .. } => {
                format!(" of {value} ({})", ends(&puzzle.shape().ray(first, direction)))
            }
            &Rule::Indexer(indexer, cell) => {
                format!(" ({cell}, into {})", ends(&puzzle.indexed_by(indexer, cell)))
            }
            Rule::Sum { terms, total } => format!(" of {total} ({})", list_terms(terms)),
            Rule::SameValues(all) | Rule::EqualSums(all) => format!(" ({})", parts(all)),
            Rule::Match(pattern, all) if pattern.is_regex() => {
                format!(" {pattern} ({})", parts(all))
            }
            Rule::Match(_, all) => format!(" of an automaton ({})", parts(all)),
            Rule::Require(condition) => format!(" ({condition})"),
            Rule::Statement(statement) => format!(" ({})", statement.brief()),
            Rule::Either(branches) => {
                let branch = |rules: &Vec<Rule>| {
                    format!(
                        "[{}]",
                        commas(rules.iter().map(|rule| puzzle.describe(rule).to_string()))
                    )
                };
                format!(
                    " of {}",
                    if branches.is_empty() {
                        "nothing".to_owned()
                    } else {
                        branches.iter().map(branch).collect::<Vec<_>>().join(" or ")
                    }
                )
            }
        };
        write!(f, "{}{details}", rule.kind())
    }
}

pub(crate) fn parted(parts: impl Iterator<Item = String>) -> String {
    let words = parts.flat_map(|part| ["/".to_owned(), part]).skip(1);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether a sum counts each of its cells once, and so can be drawn as a cage.
pub(crate) fn is_plain_sum(terms: &[(i32, Cell)]) -> bool {
    let cells: std::collections::HashSet<Cell> = terms.iter().map(|&(_, cell)| cell).collect();
    cells.len() == terms.len() && terms.iter().all(|&(weight, _)| weight == 1)
}

/// `a` to `z`, then `a1` and so on.
pub(crate) fn region_label(number: usize) -> String {
    let letter = char::from(b'a' + (number % 26) as u8);
    if number < 26 { letter.to_string() } else { format!("{letter}{}", number / 26) }
}

/// The cells of a sum, each with its weight unless that is 1: `r1c1 -2*r1c2`.
pub(crate) fn list_terms(terms: &[(i32, Cell)]) -> String {
    let term = |&(weight, cell): &(i32, Cell)| {
        if weight == 1 { cell.to_string() } else { format!("{weight}*{cell}") }
    };
    terms.iter().map(term).collect::<Vec<_>>().join(" ")
}
