//! The model of a puzzle's givens, candidates and houses.

use std::sync::LazyLock;

use crate::model::groups::{GroupIndex, Groups};
use crate::model::numbers::Numbers;
use crate::model::problem::Model;
use crate::model::var::Var;
use crate::puzzle::{Cell, Grid, House, HouseKind, Puzzle, Shape};

static CLASSIC: LazyLock<Groups> =
    LazyLock::new(|| groups(&Puzzle::new(Grid::empty(Shape::CLASSIC))));

pub(super) fn model(puzzle: &Puzzle) -> Model {
    let is_classic = puzzle.shape() == Shape::CLASSIC && !puzzle.has_irregular_regions();
    let mut model =
        match is_classic && puzzle.variables().is_empty() && puzzle.missing_houses().is_empty() {
            true => Model::classic(puzzle.all_candidates(), &CLASSIC),
            false => Model::new(puzzle.domains(), groups(puzzle)),
        };
    model.cells = puzzle.shape().cell_count();
    model.unknowns = puzzle.declared_variables().map(<[Cell]>::to_vec);
    model.fixed_rules = (0..puzzle.rules().len()).filter(|&rule| !puzzle.can_lose(rule)).collect();
    model
}

pub(super) fn numbers(shape: Shape) -> Numbers {
    Numbers { lowest: shape.lowest(), highest: shape.highest() }
}

pub(super) fn vars(shape: Shape, cells: &[Cell]) -> Vec<Var> {
    cells.iter().map(|&cell| Var::of(shape, cell)).collect()
}

fn groups(puzzle: &Puzzle) -> Groups {
    let (shape, houses) = (puzzle.shape(), puzzle.houses());
    let mut groups = Groups::new(shape.cell_count() + puzzle.variables().len(), shape.side());
    houses.iter().for_each(|house| _ = groups.add(vars(shape, &house.cells), Vec::new()));
    for [rows, columns, regions] in families(shape, &houses) {
        for (base, cover) in [(&rows, &columns), (&rows, &regions), (&columns, &regions)] {
            if !base.is_empty() && !cover.is_empty() {
                groups.cross(base.clone(), cover.clone());
            }
        }
    }
    groups
}

/// For each grid: its full rows, its full columns, and the full regions that lie in it and apart.
pub(super) fn families(shape: Shape, houses: &[House]) -> Vec<[Vec<GroupIndex>; 3]> {
    let (height, width) = shape.grid_size();
    let of_grid = |(grid, corner): (usize, &Cell)| {
        let is_inside = |cell: &Cell| {
            (corner.row()..corner.row() + height).contains(&cell.row())
                && (corner.column()..corner.column() + width).contains(&cell.column())
        };
        // Where grids are out of step, another grid's box may lie across this one's.
        let is_in_step = |first: Cell| {
            (first.row() - corner.row()).is_multiple_of(shape.box_height())
                && (first.column() - corner.column()).is_multiple_of(shape.box_width())
        };
        let mut families: [Vec<GroupIndex>; 3] = Default::default();
        for (index, house) in
            houses.iter().enumerate().filter(|(_, house)| house.cells.len() == shape.side())
        {
            let is_own = house.grid.is_none_or(|own| own == grid);
            match house.kind {
                HouseKind::Row if is_own => families[0].push(index),
                HouseKind::Column if is_own => families[1].push(index),
                HouseKind::Box
                    if house.cells.iter().all(is_inside) && is_in_step(house.cells[0]) =>
                {
                    families[2].push(index)
                }
                HouseKind::Region if house.cells.iter().all(is_inside) => families[2].push(index),
                _ => {}
            }
        }
        families
    };
    shape.corners().iter().enumerate().map(of_grid).collect()
}
