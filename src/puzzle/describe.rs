//! Each rule's name in messages, with its numbers and its cells.

use std::fmt;

use super::Puzzle;
use super::meaning::Definitions;
use super::rule::{Line, Outside, Relation, Rule};
use super::shape::{Cell, list_cells};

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

fn line_name(line: Line) -> String {
    let name = match line {
        Line::Thermometer => "thermometer",
        Line::SlowThermometer => "slow thermometer",
        Line::Palindrome => "palindrome",
        Line::Between => "between line",
        Line::Renban => "renban line",
        Line::Whisper(gap) => return format!("whisper line of {gap}"),
        Line::RegionSum => "region-sum line",
        Line::Entropic => "entropic line",
        Line::Modular => "modular line",
        Line::Zipper => "zipper line",
        Line::DoubleArrow => "double arrow",
        Line::Nabner => "nabner line",
    };
    name.to_owned()
}

impl fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, rule } = *self;
        match rule {
            Rule::RisingDiagonal => f.write_str("diagonal from the bottom left"),
            Rule::FallingDiagonal => f.write_str("diagonal from the top left"),
            Rule::AntiKnight => f.write_str("anti-knight rule"),
            Rule::AntiKing => f.write_str("anti-king rule"),
            Rule::DisjointGroups => f.write_str("disjoint-groups rule"),
            Rule::NonConsecutive => f.write_str("non-consecutive rule"),
            Rule::NegativeRatio | Rule::NegativeXv => {
                let banned = Definitions::new(puzzle).banned_by(rule).into_iter();
                write!(f, "negative rule (no unmarked {})", commas(banned.map(relation_name)))
            }
            Rule::ExtraRegion(cells) => write!(f, "extra region ({})", list_cells(cells)),
            Rule::Cage { cells, total: None } => write!(f, "killer cage ({})", list_cells(cells)),
            Rule::Cage { cells, total: Some(total) } => {
                write!(f, "killer cage of {total} ({})", list_cells(cells))
            }
            Rule::Odd(cell) => write!(f, "odd cell ({cell})"),
            Rule::Even(cell) => write!(f, "even cell ({cell})"),
            Rule::Maximum(cell) => write!(f, "maximum cell ({cell})"),
            Rule::Minimum(cell) => write!(f, "minimum cell ({cell})"),
            Rule::Clone(pairs) => {
                write!(f, "clone ({})", commas(pairs.iter().map(|[a, b]| format!("{a}={b}"))))
            }
            Rule::Quadruple { cells, digits } => {
                let digits = commas(digits.iter().map(|&digit| puzzle.alphabet().spell(digit)));
                write!(f, "quadruple of {digits} ({})", list_cells(cells))
            }
            Rule::Arrow { bulb, shaft } => {
                write!(f, "arrow ({} = {})", list_cells(bulb), list_cells(shaft))
            }
            &Rule::Outside { clue, first, direction, value } => {
                let name = match clue {
                    Outside::LittleKiller => "little killer",
                    Outside::Sandwich => "sandwich",
                    Outside::XSum => "X-sum",
                    Outside::Skyscraper => "skyscraper clue",
                };
                write!(f, "{name} of {value} ({})", ends(&puzzle.shape().ray(first, direction)))
            }
            &Rule::Indexer(indexer, cell) => {
                write!(f, "indexer ({cell}, into {})", ends(&puzzle.indexed_by(indexer, cell)))
            }
            Rule::Dot(cells, Relation::X) => write!(f, "X ({})", list_cells(cells)),
            Rule::Dot(cells, Relation::V) => write!(f, "V ({})", list_cells(cells)),
            Rule::Dot(cells, relation) => {
                write!(f, "Kropki dot of {} ({})", relation_name(*relation), list_cells(cells))
            }
            Rule::Line(line, cells) => write!(f, "{} ({})", line_name(*line), list_cells(cells)),
        }
    }
}
