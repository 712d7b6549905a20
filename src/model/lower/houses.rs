//! The model of a puzzle's givens, candidates and houses.

use std::sync::LazyLock;

use crate::model::groups::Groups;
use crate::model::problem::Model;
use crate::model::var::Var;
use crate::puzzle::{Cell, Grid, Puzzle, Shape};

static CLASSIC: LazyLock<Groups> =
    LazyLock::new(|| groups(&Puzzle::new(Grid::empty(Shape::CLASSIC))));

pub(super) fn model(puzzle: &Puzzle) -> Model {
    if puzzle.shape() == Shape::CLASSIC && !puzzle.has_irregular_regions() {
        Model::classic(puzzle.all_candidates(), &CLASSIC)
    } else {
        Model::new(puzzle.all_candidates(), groups(puzzle))
    }
}

pub(super) fn vars(shape: Shape, cells: &[Cell]) -> Vec<Var> {
    cells.iter().map(|&cell| Var::of(shape, cell)).collect()
}

fn groups(puzzle: &Puzzle) -> Groups {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let mut groups = Groups::new(shape.cell_count(), side);
    let houses = puzzle.houses().into_iter();
    let houses: Vec<_> =
        houses.map(|house| groups.add(vars(shape, &house.cells), Vec::new())).collect();
    let (rows, columns, regions) = (&houses[..side], &houses[side..2 * side], &houses[2 * side..]);
    for (base, cover) in [(rows, columns), (rows, regions), (columns, regions)] {
        if !cover.is_empty() {
            groups.cross(base.to_vec(), cover.to_vec());
        }
    }
    groups
}
