//! Each rule's name in messages, with its numbers and its cells.

use std::fmt;

use super::Puzzle;
use super::cell::{Cell, list_cells};
use super::meaning::Definitions;
use super::rule::{Line, Outside, Relation, Rule};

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
    }
}

fn line_name(line: Line) -> &'static str {
    match line {
        Line::Thermometer => "thermometer",
        Line::SlowThermometer => "slow thermometer",
        Line::Palindrome => "palindrome",
        Line::Between => "between line",
        Line::Renban => "renban line",
        Line::Whisper(_) => "whisper line",
        Line::RegionSum => "region-sum line",
        Line::Entropic => "entropic line",
        Line::Modular => "modular line",
        Line::Zipper => "zipper line",
        Line::DoubleArrow => "double arrow",
        Line::Nabner => "nabner line",
    }
}

impl Rule {
    /// What all rules of its kind are called.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::RisingDiagonal | Self::FallingDiagonal => "diagonal",
            Self::AntiKnight => "anti-knight rule",
            Self::AntiKing => "anti-king rule",
            Self::DisjointGroups => "disjoint-groups rule",
            Self::NonConsecutive => "non-consecutive rule",
            Self::NegativeRatio | Self::NegativeXv => "negative rule",
            Self::ExtraRegion(_) => "extra region",
            Self::Cage { .. } => "killer cage",
            Self::Odd(_) => "odd cell",
            Self::Even(_) => "even cell",
            Self::Maximum(_) => "maximum cell",
            Self::Minimum(_) => "minimum cell",
            Self::Clone(_) => "clone",
            Self::Quadruple { .. } => "quadruple",
            Self::Arrow { .. } => "arrow",
            Self::Outside { clue: Outside::LittleKiller, .. } => "little killer",
            Self::Outside { clue: Outside::Sandwich, .. } => "sandwich",
            Self::Outside { clue: Outside::XSum, .. } => "X-sum",
            Self::Outside { clue: Outside::Skyscraper, .. } => "skyscraper clue",
            Self::Indexer(..) => "indexer",
            Self::Dot(_, Relation::X) => "X",
            Self::Dot(_, Relation::V) => "V",
            Self::Dot(..) => "Kropki dot",
            Self::Line(line, _) => line_name(*line),
        }
    }
}

impl fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, rule } = *self;
        f.write_str(rule.kind())?;
        match rule {
            Rule::RisingDiagonal => f.write_str(" from the bottom left"),
            Rule::FallingDiagonal => f.write_str(" from the top left"),
            Rule::AntiKnight | Rule::AntiKing | Rule::DisjointGroups | Rule::NonConsecutive => {
                Ok(())
            }
            Rule::NegativeRatio | Rule::NegativeXv => {
                let banned = Definitions::new(puzzle).banned_by(rule).into_iter();
                write!(f, " (no unmarked {})", commas(banned.map(relation_name)))
            }
            Rule::Cage { cells, total: Some(total) } => {
                write!(f, " of {total} ({})", list_cells(cells))
            }
            Rule::Line(Line::Whisper(gap), cells) => write!(f, " of {gap} ({})", list_cells(cells)),
            Rule::ExtraRegion(cells) | Rule::Cage { cells, .. } | Rule::Line(_, cells) => {
                write!(f, " ({})", list_cells(cells))
            }
            Rule::Odd(cell) | Rule::Even(cell) | Rule::Maximum(cell) | Rule::Minimum(cell) => {
                write!(f, " ({cell})")
            }
            Rule::Clone(pairs) => {
                write!(f, " ({})", commas(pairs.iter().map(|[a, b]| format!("{a}={b}"))))
            }
            Rule::Quadruple { cells, digits } => {
                let digits = commas(digits.iter().map(|&digit| puzzle.alphabet().spell(digit)));
                write!(f, " of {digits} ({})", list_cells(cells))
            }
            Rule::Arrow { bulb, shaft } => {
                write!(f, " ({} = {})", list_cells(bulb), list_cells(shaft))
            }
            &Rule::Outside { first, direction, value, .. } => {
                write!(f, " of {value} ({})", ends(&puzzle.shape().ray(first, direction)))
            }
            &Rule::Indexer(indexer, cell) => {
                write!(f, " ({cell}, into {})", ends(&puzzle.indexed_by(indexer, cell)))
            }
            Rule::Dot(cells, Relation::X | Relation::V) => write!(f, " ({})", list_cells(cells)),
            Rule::Dot(cells, relation) => {
                write!(f, " of {} ({})", relation_name(*relation), list_cells(cells))
            }
        }
    }
}
