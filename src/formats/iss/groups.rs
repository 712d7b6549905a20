//! The cells outside the grid: those of `Var`, the region labels of `ChaosConstruction`, and the missing
//! digits of `Doppelganger`. In rules they stand as extra cells.

use super::items::Item;
use crate::formats::FormatError;
use crate::formats::ReadError;
use crate::puzzle::{Cell, Shape, quote};

/// As in ISS.
const MOST_CELLS: usize = 1000;

pub(super) const REGIONS: &str = "CC";

/// Some cells in rows.
pub(super) struct Group {
    /// How their names start. The grid's is empty.
    pub prefix: String,
    /// The index of the first.
    pub first: usize,
    pub count: usize,
    pub columns: usize,
}

/// The grid comes first.
pub(super) struct Groups {
    pub all: Vec<Group>,
    shape: Shape,
}

/// `9` or `3x4`, as a count and perhaps the columns.
fn size(text: &str) -> (usize, Option<usize>) {
    let number = |text: &str| text.parse().ok().filter(|&number: &usize| number > 0);
    match text.split_once('x').map(|(rows, columns)| number(rows).zip(number(columns))) {
        Some(Some((rows, columns))) => (rows.saturating_mul(columns), Some(columns)),
        _ => (number(text).unwrap_or(1), None),
    }
}

impl Groups {
    pub fn read(items: &[Item], shape: Shape) -> Result<Self, ReadError> {
        let mut own = Self { all: Vec::new(), shape };
        own.add("", (shape.cell_count(), None));
        for item in items {
            let argument = |k: usize| item.arguments.get(k).map_or("", String::as_str);
            match &*item.name {
                "Var"
                    if argument(0).is_empty()
                        || !argument(0).bytes().all(|byte| byte.is_ascii_uppercase()) =>
                {
                    return Err(item
                        .error(format!("found {}: expected capital letters", quote(argument(0)))));
                }
                "Var" => own.add(&format!("V{}", argument(0)), size(argument(2))),
                "ChaosConstruction" => own.add(REGIONS, (shape.cell_count(), None)),
                "Doppelganger" => {
                    ["DGC", "DGR"]
                        .into_iter()
                        .for_each(|prefix| own.add(prefix, (shape.rows(), None)));
                    own.add("DGB", (shape.rows(), Some(shape.box_width())));
                }
                _ => {}
            }
            if own.count() - shape.cell_count() > MOST_CELLS {
                return Err(
                    item.error(format!("ISS has at most {MOST_CELLS} cells outside the grid"))
                );
            }
        }
        Ok(own)
    }

    /// With the grid's.
    pub fn count(&self) -> usize {
        self.all.last().map_or(0, |last| last.first.saturating_add(last.count))
    }

    fn add(&mut self, prefix: &str, (count, columns): (usize, Option<usize>)) {
        if self.named(prefix).is_none() {
            let (prefix, columns) = (prefix.to_owned(), columns.unwrap_or(self.shape.columns()));
            self.all.push(Group { prefix, first: self.count(), count, columns });
        }
    }

    pub fn named(&self, prefix: &str) -> Option<&Group> {
        self.all.iter().find(|group| group.prefix == prefix)
    }

    /// For a name such as `VA3`, or `VA` if its group has one cell.
    pub fn cell(&self, name: &str) -> Option<Cell> {
        let (prefix, number) =
            name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
        let group = self.named(prefix).filter(|_| !prefix.is_empty())?;
        let number = if number.is_empty() && group.count == 1 { 1 } else { number.parse().ok()? };
        (1..=group.count).contains(&number).then(|| self.shape.cell_at(group.first + number - 1))
    }

    /// The cell's group, and its place there.
    pub fn find(&self, cell: Cell) -> (&Group, usize) {
        let index = self.shape.index(cell);
        let group = &self.all[self.all.partition_point(|group| group.first <= index) - 1];
        (group, index - group.first)
    }

    /// The cell so many places on in its group.
    pub fn after(&self, cell: Cell, places: usize) -> Option<Cell> {
        let (group, place) = self.find(cell);
        (place + places < group.count).then(|| self.shape.cell_at(group.first + place + places))
    }

    /// The rows down and the columns to the right from one cell to another of its group.
    pub fn step(&self, from: Cell, to: Cell) -> Option<(isize, isize)> {
        let ((group, a), (other, b)) = (self.find(from), self.find(to));
        let [a, b, columns] = [a, b, group.columns].map(usize::cast_signed);
        (group.first == other.first).then(|| (b / columns - a / columns, b % columns - a % columns))
    }

    pub fn moved(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (group, place) = self.find(cell);
        let column =
            (place % group.columns).checked_add_signed(right).filter(|&it| it < group.columns)?;
        let place = (place / group.columns).checked_add_signed(down)? * group.columns + column;
        self.after(self.shape.cell_at(group.first), place)
    }

    /// The cell of the grid that a region label is for.
    pub fn labelled(&self, label: Cell) -> Result<Cell, FormatError> {
        match self.find(label) {
            (group, place) if group.prefix == REGIONS => Ok(self.shape.cell_at(place)),
            _ => Err("expected a region's label, such as CC1".into()),
        }
    }

    pub fn is_layer(&self, group: &Group) -> bool {
        (group.count, group.columns) == (self.shape.cell_count(), self.shape.columns())
    }

    /// What the rule language calls a cell that is no region's label.
    pub fn name(&self, cell: Cell) -> String {
        let (group @ Group { prefix, count, .. }, place) = self.find(cell);
        match ["DGC", "DGR", "DGB"].iter().position(|own| own == prefix) {
            _ if !cell.is_extra() => cell.to_string(),
            Some(row) => format!("missing[{}]", Cell::new(row, place)),
            None if self.is_layer(group) => format!("{prefix}[{}]", self.shape.cell_at(place)),
            None if *count == 1 => prefix.clone(),
            None => format!("{prefix}{}", place + 1),
        }
    }
}
