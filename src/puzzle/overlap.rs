//! Which places are cells, where several grids overlap.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::cell::{Cell, MAX_SIDE};

/// Each grid brings its houses, and more would be no puzzle for people.
const MOST_GRIDS: usize = 256;

type Key = (Vec<Cell>, (usize, usize));

/// A `Shape` is small and `Copy`, so each distinct overlap is made once and kept for good.
static KNOWN: LazyLock<Mutex<HashMap<Key, &'static Overlap>>> = LazyLock::new(Mutex::default);

pub(super) struct Overlap {
    corners: Vec<Cell>,
    size: (usize, usize),
    /// The cells, as unbroken runs along the rows: each run's first cell and that cell's index.
    runs: Vec<(Cell, usize)>,
    cell_count: usize,
}

impl Overlap {
    /// For grids of this many rows and columns.
    pub fn of(corners: &[Cell], grid: (usize, usize)) -> Result<&'static Self, String> {
        let mut corners = corners.to_vec();
        corners.sort_unstable();
        if !(1..=MOST_GRIDS).contains(&corners.len()) {
            return Err(format!("there are {} grids: expected 1 to {MOST_GRIDS}", corners.len()));
        }
        if let Some(twice) = corners.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("two grids start at {}", twice[0]));
        }
        if corners[0].row() > 0 || corners.iter().all(|corner| corner.column() > 0) {
            return Err("some grid must start in row 1, and some in column 1".to_owned());
        }
        let reach = |of: fn(Cell) -> usize| corners.iter().copied().map(of).max().unwrap_or(0);
        let size = (reach(Cell::row) + grid.0, reach(Cell::column) + grid.1);
        if size.0.max(size.1) > MAX_SIDE {
            return Err(format!("the grids span {}x{}, and the limit is 225x225", size.0, size.1));
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = known.entry((corners.clone(), grid));
        Ok(entry.or_insert_with(|| Box::leak(Box::new(Self::new(corners, grid, size)))))
    }

    fn new(corners: Vec<Cell>, (height, width): (usize, usize), size: (usize, usize)) -> Self {
        let (mut runs, mut cell_count) = (Vec::new(), 0);
        for row in 0..size.0 {
            let mut is_cell = vec![false; size.1];
            for corner in
                corners.iter().filter(|corner| (corner.row()..corner.row() + height).contains(&row))
            {
                is_cell[corner.column()..][..width].fill(true);
            }
            for column in (0..size.1).filter(|&column| is_cell[column]) {
                if column == 0 || !is_cell[column - 1] {
                    runs.push((Cell::new(row, column), cell_count));
                }
                cell_count += 1;
            }
        }
        Self { corners, size, runs, cell_count }
    }

    pub fn corners(&self) -> &[Cell] {
        &self.corners
    }

    pub fn rows(&self) -> usize {
        self.size.0
    }

    pub fn columns(&self) -> usize {
        self.size.1
    }

    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The position in reading order, if the place is a cell.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let next = self.runs.partition_point(|&(first, _)| first <= cell);
        let (first, start) = self.runs[next.checked_sub(1)?];
        let end = self.runs.get(next).map_or(self.cell_count, |&(_, start)| start);
        (first.row() == cell.row())
            .then(|| start + cell.column() - first.column())
            .filter(|&index| index < end)
    }

    pub fn cell_at(&self, index: usize) -> Cell {
        let (first, start) = self.runs[self.runs.partition_point(|&(_, start)| start <= index) - 1];
        Cell::new(first.row(), first.column() + index - start)
    }
}

impl PartialEq for Overlap {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Overlap {}

impl Hash for Overlap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.corners.hash(state);
    }
}

impl fmt::Debug for Overlap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.corners.iter().map(Cell::to_string)).finish()
    }
}
