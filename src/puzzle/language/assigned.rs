//! The values that a grid carries for its puzzle's unknowns, and the areas and routes that those make.

use super::program::Declared;
use crate::puzzle::Puzzle;
use crate::puzzle::cell::Cell;
use crate::puzzle::grid::Grid;
use crate::puzzle::shape::Shape;

/// By variable, the number that a solution gives it.
pub(super) struct Assigned(Vec<Option<i64>>);

impl Assigned {
    pub fn new(puzzle: &Puzzle, grid: &Grid) -> Self {
        let (variables, mut numbers) = (puzzle.variables(), Vec::new());
        numbers.resize(if puzzle.has_unknowns() { variables.len() } else { 0 }, None);
        for (cells, digits) in puzzle.declared_variables().into_iter().zip(grid.unknown_digits()) {
            let indices = cells.iter().filter_map(|cell| cell.extra_index());
            for (k, digit) in indices.zip(digits).filter(|_| cells.len() == digits.len()) {
                let digit = digit.filter(|&digit| variables[k].digits.contains(digit));
                numbers[k] = digit.map(|digit| variables[k].offset + digit.index() as i64);
            }
        }
        Self(numbers)
    }

    /// The unknown's number, or that of a layer's cell.
    pub fn number(&self, unknown: &Declared, place: usize) -> Option<i64> {
        let parts = unknown.numbers[place].iter();
        let parts = parts.map(|(weight, cell)| Some(weight * self.0[cell.extra_index()?]?));
        Some(unknown.constant + parts.sum::<Option<i64>>()?)
    }

    pub fn numbers(&self, unknown: &Declared) -> Option<Vec<i64>> {
        (0..unknown.numbers.len()).map(|place| self.number(unknown, place)).collect()
    }

    /// For areas, a loop or a path.
    pub fn links(&self, unknown: &Declared, shape: Shape) -> Option<Links> {
        let mut next = vec![Vec::new(); shape.cell_count()];
        for (&[a, b], _) in
            unknown.edges.iter().zip(self.numbers(unknown)?).filter(|&(_, flag)| flag == 1)
        {
            next[shape.index(a)].push(b);
            next[shape.index(b)].push(a);
        }
        Some(Links { shape, next })
    }
}

/// For each cell, the neighbours that it is joined to, in reading order.
pub(super) struct Links {
    shape: Shape,
    next: Vec<Vec<Cell>>,
}

impl Links {
    pub fn of(&self, cell: Cell) -> &[Cell] {
        &self.next[self.shape.index(cell)]
    }

    /// By flood fill. The areas and their cells are in reading order.
    pub fn areas(&self) -> Vec<Vec<Cell>> {
        let (mut is_seen, mut areas) = (vec![false; self.next.len()], Vec::new());
        for first in self.shape.cells() {
            let (mut area, mut waiting) = (Vec::new(), vec![first]);
            while let Some(cell) = waiting.pop() {
                if !std::mem::replace(&mut is_seen[self.shape.index(cell)], true) {
                    area.push(cell);
                    waiting.extend(self.of(cell));
                }
            }
            area.sort_unstable();
            areas.extend(Some(area).filter(|area| !area.is_empty()));
        }
        areas
    }

    /// From the start, or else the first cell that is joined to any, for as long as there is a new cell to go to.
    pub fn route(&self, start: Option<Cell>) -> Vec<Cell> {
        let start = start.or_else(|| self.shape.cells().find(|&cell| !self.of(cell).is_empty()));
        let mut route = Vec::from_iter(start);
        while let Some(&next) =
            route.last().and_then(|&last| self.of(last).iter().find(|it| !route.contains(it)))
        {
            route.push(next);
        }
        route
    }

    /// Whether the links are those of one loop, or one path between these ends, that never crosses itself.
    pub fn is_route(&self, ends: Option<[Cell; 2]>) -> bool {
        let route = self.route(ends.map(|[start, _]| start));
        let is_whole = match ends {
            Some([_, end]) => route.last() == Some(&end),
            None => route.len() > 2 && self.of(route[0]).contains(&route[route.len() - 1]),
        };
        let crosses = |a: Cell| {
            let across =
                |b: &Cell| [Cell::new(a.row(), b.column()), Cell::new(b.row(), a.column())];
            let diagonals = self.of(a).iter().filter(|b| a.distance(**b) == 2);
            diagonals.map(across).any(|[c, d]| self.shape.contains(c) && self.of(c).contains(&d))
        };
        let links = self.next.iter().map(Vec::len).sum::<usize>() / 2;
        is_whole
            && links + usize::from(ends.is_some()) == route.len()
            && !route.into_iter().any(crosses)
    }
}
