//! A picture's regions. One that wraps round the grid comes as several pieces of one colour.

use itertools::Itertools;

use crate::formats::infer::{Colour, Drawing};
use crate::formats::{Entry, FormatError};
use crate::puzzle::Cell;

/// Its colour, if it fills just this cell.
fn fill_of(drawing: &Drawing, cell: Cell) -> Option<Colour> {
    let &Drawing::Shape { centre, size, is_round: false, fill, .. } = drawing else { return None };
    let is_near = |[a, b]: [f64; 2], [c, d]: [f64; 2]| (a - c).abs().max((b - d).abs()) < 0.1;
    (is_near(centre, [cell.row() as f64 + 0.5, cell.column() as f64 + 0.5])
        && is_near(size, [1.0; 2]))
    .then_some(fill)
}

/// Pieces that make no whole region are left as drawings.
pub(super) fn add(
    regions: Vec<Vec<Cell>>,
    drawings: &mut Vec<Drawing>,
    entry: &mut Entry,
) -> Result<(), FormatError> {
    let shape = entry.puzzle.shape();
    let is_whole =
        |cells: &Vec<Cell>| cells.len() == shape.side() || cells.len() == shape.cell_count();
    let (mut whole, pieces): (Vec<_>, Vec<_>) =
        regions.into_iter().partition(|it| is_whole(it) || !shape.has_full_lines());
    let colour = |piece: &Vec<Cell>| drawings.iter().find_map(|drawing| fill_of(drawing, piece[0]));
    let by_colour = pieces.into_iter().into_group_map_by(colour);
    for (colour, pieces) in by_colour.into_iter().sorted_by_key(|(_, pieces)| pieces[0][0]) {
        let cells = pieces.concat();
        if colour.is_some() && cells.len() == shape.side() {
            drawings.retain(|drawing| cells.iter().all(|&cell| fill_of(drawing, cell) != colour));
            entry
                .inferred
                .push(format!("# the pieces with the colour of {} are one region", cells[0]));
            whole.push(cells);
        } else {
            let outlined = |cells| Drawing::Cage {
                cells,
                label: Some("region".to_owned()),
                is_distinct: false,
            };
            drawings.extend(pieces.into_iter().map(outlined));
        }
    }
    Ok(entry.puzzle.set_regions(whole)?)
}
