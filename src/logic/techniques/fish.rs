//! Basic fish: in some rows a digit fits only as many columns, or the other way round.

use super::subset::choose;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::model::GroupIndex;
use crate::puzzle::{Digit, DigitSet};

pub(in crate::logic) fn find(board: &Board<'_>, size: usize) -> Option<Deduction> {
    let name = [("X-wing", 32), ("swordfish", 38), ("jellyfish", 52)][size - 2];
    let lattices = board.groups.crossings().iter().filter(|crossing| crossing.is_lattice);
    let mut both_ways = lattices
        .flat_map(|lattice| [(&lattice.cover, &lattice.base), (&lattice.base, &lattice.cover)]);
    both_ways.find_map(|(bases, covers)| {
        board.all_digits().into_iter().find_map(|digit| {
            let covers_of = |&base: &GroupIndex| -> (GroupIndex, DigitSet) {
                let met = board.places(base, digit).filter_map(|var| {
                    board.groups.of(var).iter().find_map(|group| covers.binary_search(group).ok())
                });
                (base, met.map(Digit::from_index).collect())
            };
            choose(bases.iter().map(covers_of), [size; 2], |bases, met| {
                let (bases, covers): (_, Vec<_>) =
                    (bases.to_vec(), met.into_iter().map(|k| covers[k.index()]).collect());
                let places = covers.iter().flat_map(|&cover| board.places(cover, digit));
                let (cells, others): (Vec<_>, Vec<_>) =
                    places.partition(|&var| bases.iter().any(|&base| board.is_in(var, base)));
                Deduction::removing(
                    name,
                    board.marks_among(others, DigitSet::only(digit)),
                    &cells,
                    move |words| {
                        let (bases, covers) = (words.groups(&bases), words.groups(&covers));
                        format!(
                            "In {bases}, the {} fits only in {covers}, so those cannot have it anywhere else",
                            words.digit(digit)
                        )
                    },
                )
            })
        })
    })
}
