//! The triad encoding, after the "augmented" encoding in Tom Dillon's Tdoku.
//!
//! A triad is where a line crosses a box. A variable per triad and digit says that the digit is
//! in it, and each row, column and box takes the digit in exactly one of its triads. Unit
//! propagation then finds locked candidates.

use std::collections::BTreeMap;

use super::{Clauses, VarMap};
use crate::cnf::Lit;
use crate::puzzle::{Cell, DigitSet, Puzzle};

pub(super) fn write(out: &mut Clauses<'_>, map: &VarMap, puzzle: &Puzzle) {
    let shape = map.shape();
    let (region_of, regions) = (puzzle.region_numbers(), shape.side());
    for line_of in [Cell::row, Cell::column] {
        // A cell outside every region is a triad of its own.
        let mut triads = BTreeMap::<_, Vec<Cell>>::new();
        for cell in shape.cells().filter(|&cell| !map.is_settled(cell)) {
            let region = region_of[shape.index(cell)].ok_or(cell);
            triads.entry((line_of(cell), region)).or_default().push(cell);
        }
        for digit in DigitSet::up_to(shape.side()) {
            if out.has_stopped() {
                return;
            }
            let (mut in_line, mut in_region) = (vec![vec![]; shape.side()], vec![vec![]; regions]);
            for (&(line, region), cells) in &triads {
                let lits = cells.iter().map(|&cell| map.lit(cell, digit));
                let triad = out.any_of(&lits.filter(|&lit| lit != Lit::FALSE).collect::<Vec<_>>());
                if triad != Lit::FALSE {
                    in_line[line].push(triad);
                    region.into_iter().for_each(|region| in_region[region].push(triad));
                }
            }
            // A lone triad of a region is also the lone one of its line.
            let groups = in_line.iter().filter(|triads| !triads.is_empty());
            groups.chain(in_region.iter().filter(|triads| triads.len() > 1)).for_each(|triads| {
                out.exactly_one(triads);
            });
        }
    }
}
