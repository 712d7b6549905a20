//! A puzzle's unknowns by name: their values in a solution, and their candidates.

use std::fmt;

use serde::{Serialize, Serializer};

use super::assigned::Assigned;
use super::program::{Declared, UnknownKind};
use crate::puzzle::Puzzle;
use crate::puzzle::cell::{Cell, list_cells};
use crate::puzzle::digit::DigitSet;
use crate::puzzle::grid::Grid;

/// A value for each cell, and `None` where grids overlap and there is no cell.
type Rows<T> = Vec<Vec<Option<T>>>;

/// One unknown of a solution. It displays as `k = 6`, or as its name above its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unknown {
    /// As it was declared.
    pub name: String,
    /// What the solution makes it.
    pub value: UnknownValue,
}

/// What an [`Unknown`] comes to. Rows have `None` where grids overlap and there is no cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum UnknownValue {
    /// Of an `unknown`.
    Number(i64),
    /// Of a `layer`.
    Layer(Rows<i64>),
    /// Of `areas` or `regions unknown`: each cell's area, numbered from 1 in reading order.
    Areas(Rows<i64>),
    /// Of a `loop`: its cells in order, from the first in reading order.
    Loop(#[serde(serialize_with = "as_places")] Vec<Cell>),
    /// Of a `path`: its cells from the start.
    Path(#[serde(serialize_with = "as_places")] Vec<Cell>),
}

/// What all the solutions of a puzzle make of one unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenUnknown {
    /// As it was declared.
    pub name: String,
    /// Its candidates.
    pub value: OpenValue,
}

/// The candidates of an [`OpenUnknown`]. A range of more than 128 numbers lists its value only if that is settled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum OpenValue {
    /// Of an `unknown`.
    Number(Vec<i64>),
    /// Of a `layer`, for each cell.
    Layer(Rows<Vec<i64>>),
    /// Of areas, a loop or a path. Neighbours that are in neither list are open.
    Links {
        /// Whether they are areas.
        #[serde(skip)]
        are_areas: bool,
        /// The neighbours that always share an area, or have a step between them.
        #[serde(serialize_with = "as_pairs")]
        joined: Vec<[Cell; 2]>,
        /// Those that never do.
        #[serde(serialize_with = "as_pairs")]
        apart: Vec<[Cell; 2]>,
        /// The others.
        #[serde(serialize_with = "as_pairs")]
        open: Vec<[Cell; 2]>,
    },
}

fn place(cell: Cell) -> [usize; 2] {
    [cell.row() + 1, cell.column() + 1]
}

fn as_places<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().copied().map(place))
}

fn as_pairs<S: Serializer>(pairs: &[[Cell; 2]], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(pairs.iter().map(|pair| pair.map(place)))
}

fn write_rows<T>(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    rows: &Rows<T>,
    text: impl Fn(&T) -> String,
) -> fmt::Result {
    let text = |value: &Option<T>| value.as_ref().map(&text).unwrap_or_default();
    let width = rows.iter().flatten().map(|it| text(it).len()).max().unwrap_or(0);
    write!(f, "{name}:")?;
    rows.iter().try_for_each(|row| {
        let cells = row.iter().map(|value| format!(" {:>width$}", text(value)));
        write!(f, "\n {}", cells.collect::<String>().trim_end())
    })
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match &self.value {
            UnknownValue::Number(number) => write!(f, "{name} = {number}"),
            UnknownValue::Layer(rows) | UnknownValue::Areas(rows) => {
                write_rows(f, name, rows, i64::to_string)
            }
            UnknownValue::Loop(cells) | UnknownValue::Path(cells) => {
                write!(f, "{name} = {}", list_cells(cells))
            }
        }
    }
}

impl fmt::Display for OpenUnknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |numbers: &Vec<i64>| match numbers.is_empty() {
            true => "?".to_owned(),
            false => Vec::from_iter(numbers.iter().map(i64::to_string)).join("/"),
        };
        match &self.value {
            OpenValue::Number(numbers) => write!(f, "{} = {}", self.name, listed(numbers)),
            OpenValue::Layer(rows) => write_rows(f, &self.name, rows, listed),
            OpenValue::Links { open, .. } => {
                write!(f, "{}: {} pairs of neighbours are open", self.name, open.len())
            }
        }
    }
}

impl Puzzle {
    fn declared(&self) -> impl Iterator<Item = &Declared> {
        self.program().into_iter().flat_map(|program| &program.unknowns)
    }

    fn rows<T>(&self, value: impl Fn(usize) -> T) -> Rows<T> {
        let shape = self.shape();
        shape
            .places()
            .map(|row| row.map(|cell| Some(value(shape.index(cell?)))).collect())
            .collect()
    }

    /// The unknowns that are not hidden, in the order in which they were declared. A grid has them if
    /// it came from solving this puzzle.
    pub fn unknowns(&self, solution: &Grid) -> Vec<Unknown> {
        let (shape, assigned) = (self.shape(), Assigned::new(self, solution));
        let of = |unknown: &Declared| {
            let (numbers, links) = (assigned.numbers(unknown)?, || assigned.links(unknown, shape));
            let value = match unknown.kind {
                UnknownKind::Number => UnknownValue::Number(numbers[0]),
                UnknownKind::Layer => UnknownValue::Layer(self.rows(|place| numbers[place])),
                UnknownKind::Loop => UnknownValue::Loop(links()?.route(None)),
                UnknownKind::Path([start, _]) => UnknownValue::Path(links()?.route(Some(start))),
                UnknownKind::Areas(_) => {
                    let mut labels = vec![0; shape.cell_count()];
                    for (area, label) in links()?.areas().iter().zip(1..) {
                        area.iter().for_each(|&cell| labels[shape.index(cell)] = label);
                    }
                    UnknownValue::Areas(self.rows(|place| labels[place]))
                }
            };
            Some(Unknown { name: unknown.name.clone(), value })
        };
        self.declared().filter(|unknown| !unknown.is_hidden).filter_map(of).collect()
    }

    /// The areas that a picture of this solution has thick lines around, if the regions are unknown.
    pub(crate) fn regions_in(&self, solution: &Grid) -> Option<Vec<Vec<Cell>>> {
        let unknown = self.program().and_then(|program| program.unknowns.get(program.regions?))?;
        Some(Assigned::new(self, solution).links(unknown, self.shape())?.areas())
    }

    /// `seen` has the digits of each cell and variable, by its index.
    pub(crate) fn open_unknowns(&self, seen: &[DigitSet]) -> Vec<OpenUnknown> {
        let numbers_in = |cell: Cell| {
            let offset = cell.extra_index().map_or(0, |k| self.variables()[k].offset);
            Vec::from_iter(
                seen[self.shape().index(cell)].into_iter().map(|it| offset + it.index() as i64),
            )
        };
        let of = |unknown: &Declared| {
            let numbers = |place: usize| match unknown.numbers[place][..] {
                [(_, cell)] => numbers_in(cell),
                ref figures => {
                    let worth = |&(weight, cell): &(i64, Cell)| {
                        <[i64; 1]>::try_from(numbers_in(cell)).ok().map(|[it]| weight * it)
                    };
                    Vec::from_iter(
                        figures
                            .iter()
                            .map(worth)
                            .sum::<Option<i64>>()
                            .map(|it| unknown.constant + it),
                    )
                }
            };
            let edges = |flags: &[i64]| {
                unknown
                    .edges
                    .iter()
                    .enumerate()
                    .filter(|&(k, _)| numbers(k) == flags)
                    .map(|it| *it.1)
                    .collect()
            };
            let value = match unknown.kind {
                UnknownKind::Number => OpenValue::Number(numbers(0)),
                UnknownKind::Layer => OpenValue::Layer(self.rows(numbers)),
                ref kind => OpenValue::Links {
                    are_areas: matches!(kind, UnknownKind::Areas(_)),
                    joined: edges(&[1]),
                    apart: edges(&[0]),
                    open: edges(&[0, 1]),
                },
            };
            OpenUnknown { name: unknown.name.clone(), value }
        };
        self.declared().filter(|unknown| !unknown.is_hidden).map(of).collect()
    }

    /// The names of the unknowns, each once, that have a variable which passes the test.
    pub(crate) fn unknown_names(&self, test: impl Fn(Cell) -> bool) -> Vec<String> {
        let mut names = Vec::<String>::new();
        for Declared { name, numbers, .. } in self.declared() {
            let is_wanted =
                !names.contains(name) && numbers.iter().flatten().any(|&(_, cell)| test(cell));
            names.extend(is_wanted.then(|| name.clone()));
        }
        names
    }

    /// The names of the unknowns in which two solutions differ, if their digits are the same.
    pub(crate) fn only_differences(&self, a: &Grid, b: &Grid) -> Vec<String> {
        let pairs = self.unknowns(a).into_iter().zip(self.unknowns(b));
        pairs
            .filter(|(own, other)| own != other && a.as_bytes() == b.as_bytes())
            .map(|(own, _)| own.name)
            .collect()
    }

    /// What each variable is called: `k`, `shade[r1c1]`, `region(r1c1,r1c2)`, `k:100` for a figure of a wide
    /// range, or `v7` for one that only holds a part of a rule.
    pub(crate) fn variable_names(&self) -> Vec<String> {
        let (shape, count) = (self.shape(), self.variables().len());
        let mut names = Vec::from_iter((1..=count).map(|k| format!("v{k}")));
        let mut name = |cell: Cell, text| names[shape.index(cell) - shape.cell_count()] = text;
        for Declared { name: own, kind, numbers, edges, .. } in self.declared() {
            for (place, parts) in numbers.iter().enumerate() {
                let whole = match (kind, edges.get(place)) {
                    (_, Some([a, b])) => format!("{own}({a},{b})"),
                    (UnknownKind::Layer, _) => format!("{own}[{}]", shape.cell_at(place)),
                    _ => own.clone(),
                };
                for &(weight, cell) in parts {
                    name(
                        cell,
                        if parts.len() > 1 { format!("{whole}:{weight}") } else { whole.clone() },
                    );
                }
            }
            if let &UnknownKind::Areas(k) = kind {
                for &([a, b], flag) in &self.areas()[k].pairs {
                    name(flag, format!("{own}({},{})", shape.cell_at(a), shape.cell_at(b)));
                }
            }
        }
        names
    }
}
