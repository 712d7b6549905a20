//! The rules beyond rows, columns and regions, and their names.
//!
//! A new rule is a variant here and an arm in each of `read::fpuzzles::rules` (reading),
//! `puzzle::meaning` (what it means) and `encode::lower` (how it becomes clauses).

use std::fmt;

use super::{Cell, list_cells};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// From the bottom left if rising, else from the top left.
    Diagonal {
        rising: bool,
    },
    AntiKnight,
    AntiKing,
    DisjointGroups,
    /// No two side neighbours stand in any of these relations, but for the exempt pairs.
    Negative {
        banned: Vec<Relation>,
        exempt: Vec<[Cell; 2]>,
    },
    ExtraRegion(Vec<Cell>),
    Cage {
        cells: Vec<Cell>,
        total: Option<i64>,
    },
    Odd(Cell),
    Even(Cell),
    Maximum {
        cell: Cell,
        neighbours: Vec<Cell>,
    },
    Minimum {
        cell: Cell,
        neighbours: Vec<Cell>,
    },
    Clone(Vec<[Cell; 2]>),
    Quadruple {
        cells: Vec<Cell>,
        digits: Vec<i64>,
    },
    /// The shaft is without the cell in the bulb where it starts.
    Arrow {
        bulb: Vec<Cell>,
        shaft: Vec<Cell>,
    },
    /// `cells` run away from the clue, which stands at `at`, counting from 1 so that 0 is outside.
    Outside {
        clue: Outside,
        at: (usize, usize),
        cells: Vec<Cell>,
        value: i64,
    },
    /// The cell's digit says where in `house` the cell's own position is the digit.
    Indexer {
        cell: Cell,
        house: Vec<Cell>,
    },
    Dot([Cell; 2], Relation),
    Line(Line, Vec<Cell>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Relation {
    Difference(i64),
    Ratio(i64),
    Sum(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outside {
    LittleKiller,
    Sandwich,
    XSum,
    Skyscraper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Thermometer,
    SlowThermometer,
    Palindrome,
    Between,
    Renban,
    /// With the least difference between successive digits.
    Whisper(i64),
    RegionSum,
    Entropic,
    Modular,
    Zipper,
    DoubleArrow,
    Nabner,
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Difference(by) => write!(f, "difference {by}"),
            Self::Ratio(times) => write!(f, "ratio {times}"),
            Self::Sum(total) => write!(f, "sum {total}"),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Thermometer => "thermometer",
            Self::SlowThermometer => "slow thermometer",
            Self::Palindrome => "palindrome",
            Self::Between => "between line",
            Self::Renban => "renban line",
            Self::Whisper(gap) => return write!(f, "whisper line of {gap}"),
            Self::RegionSum => "region-sum line",
            Self::Entropic => "entropic line",
            Self::Modular => "modular line",
            Self::Zipper => "zipper line",
            Self::DoubleArrow => "double arrow",
            Self::Nabner => "nabner line",
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let commas = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(", ");
        match self {
            Self::Diagonal { rising: true } => f.write_str("diagonal from the bottom left"),
            Self::Diagonal { rising: false } => f.write_str("diagonal from the top left"),
            Self::AntiKnight => f.write_str("anti-knight rule"),
            Self::AntiKing => f.write_str("anti-king rule"),
            Self::DisjointGroups => f.write_str("disjoint-groups rule"),
            Self::Negative { banned, .. } => match banned[..] {
                [Relation::Difference(1)] => f.write_str("non-consecutive rule"),
                _ => write!(
                    f,
                    "negative rule (no unmarked {})",
                    commas(&mut banned.iter().map(Relation::to_string))
                ),
            },
            Self::ExtraRegion(cells) => write!(f, "extra region ({})", list_cells(cells)),
            Self::Cage { cells, total: None } => write!(f, "killer cage ({})", list_cells(cells)),
            Self::Cage { cells, total: Some(total) } => {
                write!(f, "killer cage of {total} ({})", list_cells(cells))
            }
            Self::Odd(cell) => write!(f, "odd cell ({cell})"),
            Self::Even(cell) => write!(f, "even cell ({cell})"),
            Self::Maximum { cell, .. } => write!(f, "maximum cell ({cell})"),
            Self::Minimum { cell, .. } => write!(f, "minimum cell ({cell})"),
            Self::Clone(pairs) => {
                write!(f, "clone ({})", commas(&mut pairs.iter().map(|[a, b]| format!("{a}={b}"))))
            }
            Self::Quadruple { cells, digits } => {
                write!(
                    f,
                    "quadruple of {} ({})",
                    commas(&mut digits.iter().map(i64::to_string)),
                    list_cells(cells)
                )
            }
            Self::Arrow { bulb, shaft } => {
                write!(f, "arrow ({} = {})", list_cells(bulb), list_cells(shaft))
            }
            Self::Outside { clue, cells, value, .. } => {
                let name = match clue {
                    Outside::LittleKiller => "little killer",
                    Outside::Sandwich => "sandwich",
                    Outside::XSum => "X-sum",
                    Outside::Skyscraper => "skyscraper clue",
                };
                write!(f, "{name} of {value} ({} to {})", cells[0], cells[cells.len() - 1])
            }
            Self::Indexer { cell, house } => {
                write!(f, "indexer ({cell}, into {} to {})", house[0], house[house.len() - 1])
            }
            Self::Dot(cells, Relation::Sum(total)) => {
                write!(f, "{} ({})", if *total == 10 { "X" } else { "V" }, list_cells(cells))
            }
            Self::Dot(cells, relation) => {
                write!(f, "Kropki dot of {relation} ({})", list_cells(cells))
            }
            Self::Line(line, cells) => write!(f, "{line} ({})", list_cells(cells)),
        }
    }
}
