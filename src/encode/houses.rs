//! The clauses for cells, rows, columns and boxes.

use super::{Clauses, Encoding, VarMap};
use crate::cnf::Lit;
use crate::puzzle::{Cell, House};

pub(super) fn write_cells(out: &mut Clauses<'_>, map: &VarMap) {
    let mut lits = Vec::new();
    for cell in map.shape().cells().filter(|&cell| !map.is_settled(cell)) {
        if cell.column() == 0 && out.has_stopped() {
            return;
        }
        lits.clear();
        lits.extend(map.choices(cell).map(|(_, lit)| lit));
        out.add(lits.iter().copied());
        if out.plan().options.encoding != Encoding::Minimal {
            out.at_most_one(&lits);
        }
    }
}

/// The open cells of one house that can take one digit.
#[derive(Clone, Default)]
struct Places {
    cells: Vec<Cell>,
    lits: Vec<Lit>,
}

pub(super) fn write_houses(out: &mut Clauses<'_>, map: &VarMap, houses: &[House]) {
    let mut by_digit = vec![Places::default(); map.shape().side()];
    for house in houses {
        if out.has_stopped() {
            return;
        }
        for &cell in house.cells.iter().filter(|&&cell| !map.is_settled(cell)) {
            for (digit, lit) in map.choices(cell) {
                by_digit[digit.index()].cells.push(cell);
                by_digit[digit.index()].lits.push(lit);
            }
        }
        for places in by_digit.iter_mut().filter(|places| !places.cells.is_empty()) {
            write_places(out, house, places);
            places.cells.clear();
            places.lits.clear();
        }
    }
}

fn write_places(out: &mut Clauses<'_>, house: &House, Places { cells, lits }: &Places) {
    let options = out.plan().options;
    // The textbook encodings let a box repeat what its rows and columns say. Simplified, each
    // clause comes once.
    let skip_repeats = options.simplify && !house.is_line();
    let all_share = |line: fn(Cell) -> usize| cells.iter().all(|&c| line(c) == line(cells[0]));
    if skip_repeats && (all_share(Cell::row) || all_share(Cell::column)) {
        return;
    }
    if options.encoding == Encoding::Extended {
        out.add(lits.iter().copied());
    }
    if skip_repeats {
        at_most_one_across_lines(out, cells, lits);
    } else {
        out.at_most_one(lits);
    }
}

/// At most one of these places for a digit, without the pairs that a row or column already parts.
pub(super) fn at_most_one_across_lines(out: &mut Clauses<'_>, cells: &[Cell], lits: &[Lit]) {
    if !out.is_pairwise(lits.len()) {
        return out.at_most_one(lits);
    }
    for (a, b) in (0..cells.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        if cells[a].row() != cells[b].row() && cells[a].column() != cells[b].column() {
            out.add([!lits[a], !lits[b]]);
        }
    }
}
