//! Chains through a variant's rules: suppose a digit, and follow the rules and the houses until one of them breaks.

mod proof;
mod trial;

pub(super) use proof::Proof;
pub(super) use trial::Trials;

use super::board::{Board, Candidate};
use super::deduction::Deduction;
use super::rating::Rating;
use crate::stop::GaveUp;

/// Longer chains rate higher by a tenth for each of these lengths that they pass.
const LENGTHS: [usize; 14] = [2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 28, 36, 48];
const LOWEST: usize = 75;

fn rating(proof: &Proof) -> Rating {
    Rating(LOWEST + LENGTHS.iter().filter(|&&length| proof.len() > length).count())
}

/// The shortest chain against one of these false marks. If some are no harder than `enough`, the step has
/// all that they remove.
pub(super) fn find(
    trials: &mut Trials<'_>,
    board: &Board<'_>,
    marks: Vec<Candidate>,
    enough: Option<Rating>,
) -> Result<Option<Deduction>, GaveUp> {
    let mut proofs = Vec::new();
    for mark in marks {
        proofs.extend(trials.refute(board, mark, None)?.map(|proof| (mark, proof)));
    }
    let easy = proofs.iter().filter(|(_, proof)| Some(rating(proof)) <= enough);
    let mut remove = Vec::from_iter(easy.map(|(mark, _)| *mark));
    let Some((mark, proof)) = proofs.into_iter().min_by_key(|(_, proof)| proof.len()) else {
        return Ok(None);
    };
    remove.push(mark);
    let (name, cells) = (("chain of clues", rating(&proof).0), proof.cells());
    Ok(Deduction::removing(name, remove, &cells, move |words| {
        format!(
            "Suppose that {}.\n  {}.\n",
            words.claim(mark, true),
            proof.lines(words).join(".\n  ")
        )
    }))
}
