//! Houses: the rows, columns and regions in which no digit repeats.

use std::collections::HashSet;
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

/// If it has as many cells as there are digits, it is full: each digit is in it exactly once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct House {
    pub kind: HouseKind,
    /// From 0, among the houses of its kind in its grid.
    pub number: usize,
    /// From 0, where several overlap. A box that grids share counts as the first one's.
    pub grid: Option<usize>,
    /// In reading order.
    pub cells: Vec<Cell>,
}

impl House {
    pub fn lines(shape: Shape) -> impl Iterator<Item = Self> {
        let (height, width) = shape.grid_size();
        let rows = Self::all(HouseKind::Row, shape, width, Cell::new);
        rows.chain(Self::all(HouseKind::Column, shape, height, |column, row| {
            Cell::new(row, column)
        }))
    }

    pub fn boxes(shape: Shape) -> impl Iterator<Item = Self> {
        let (size, mut seen) = (shape.box_height() * shape.box_width(), HashSet::new());
        let all =
            Self::all(HouseKind::Box, shape, size, move |number, k| shape.cell_of_box(number, k));
        all.filter(move |house| shape.is_one_grid() || seen.insert(house.cells[0]))
    }

    fn all(
        kind: HouseKind,
        shape: Shape,
        size: usize,
        cell: impl Fn(usize, usize) -> Cell + Copy,
    ) -> impl Iterator<Item = Self> {
        let (height, width) = shape.grid_size();
        shape.corners().iter().enumerate().flat_map(move |(grid, &corner)| {
            (0..height * width / size).map(move |number| Self {
                kind,
                number,
                grid: (!shape.is_one_grid()).then_some(grid),
                cells: (0..size).map(|k| cell(number, k).counted_from(corner)).collect(),
            })
        })
    }

    /// What follows its number in its name.
    pub fn of_grid(&self) -> String {
        self.grid.map(|grid| format!(" of grid {}", grid + 1)).unwrap_or_default()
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
        write!(f, "{} {}{}", self.kind, self.number + 1, self.of_grid())
    }
}
