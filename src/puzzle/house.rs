//! Houses: the rows, columns and regions in which no digit repeats.

use std::fmt;

use super::{Cell, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HouseKind {
    Row,
    Column,
    Box,
    /// An irregular region, which stands in for a box.
    Region,
}

/// As many cells as there are digits, so each digit is in it exactly once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct House {
    pub kind: HouseKind,
    /// From 0, among the houses of its kind.
    pub number: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
}

impl House {
    pub fn lines(shape: Shape) -> impl Iterator<Item = Self> {
        let rows = Self::all(HouseKind::Row, shape, Cell::new);
        rows.chain(Self::all(HouseKind::Column, shape, |column, row| Cell::new(row, column)))
    }

    pub fn boxes(shape: Shape) -> impl Iterator<Item = Self> {
        Self::all(HouseKind::Box, shape, move |number, k| shape.cell_of_box(number, k))
    }

    fn all(
        kind: HouseKind,
        shape: Shape,
        cell: impl Fn(usize, usize) -> Cell,
    ) -> impl Iterator<Item = Self> {
        (0..shape.side()).map(move |number| Self {
            kind,
            number,
            cells: (0..shape.side()).map(|k| cell(number, k)).collect(),
        })
    }
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.number + 1)
    }
}
