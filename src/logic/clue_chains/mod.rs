//! Chains through a variant's rules: suppose a digit, and follow the rules and the houses until one of them breaks.

mod proof;
mod trial;

pub(super) use proof::Proof;
pub(super) use trial::Trials;

use itertools::Itertools;

use super::board::{Board, Candidate};
use super::deduction::Deduction;
use super::rating::Rating;
use crate::model::Var;
use crate::stop::GaveUp;

/// Longer chains rate higher by a tenth for each of these lengths that they pass.
const LENGTHS: [usize; 14] = [2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 28, 36, 48];
pub(super) const LOWEST: usize = 75;
/// How many cells are tried for a split into cases, and how many marks such a cell may have.
const MOST_SPLITS: usize = 24;
const MOST_CASES: usize = 3;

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

/// A chain against one of these false marks that goes on in cases, one for each mark of some other cell.
pub(super) fn with_cases(
    trials: &mut Trials<'_>,
    board: &Board<'_>,
    marks: &[Candidate],
) -> Result<Option<Deduction>, GaveUp> {
    let size = |var: &Var| board.marks[*var].len();
    let splits = board.open().filter(|var| size(var) <= MOST_CASES).sorted_by_key(size);
    for split in splits.take(MOST_SPLITS) {
        // The true case is the least likely to break, so it is tried first.
        let cases = board.marks_among([split], board.marks[split]);
        let cases = Vec::from_iter(cases.into_iter().sorted_by_key(|case| marks.contains(case)));
        'marks: for &mark in marks.iter().filter(|mark| mark.0 != split) {
            let mut proofs = Vec::new();
            for &case in &cases {
                let Some(refutation) = trials.suppose(board, &[mark, case], None)? else {
                    continue 'marks;
                };
                proofs.push((case, Proof::new(trials, refutation)));
            }
            // Their order must not give the solution away.
            proofs.sort_by_key(|(case, _)| *case);
            let cells = Vec::from_iter(proofs.iter().flat_map(|it| it.1.cells()).chain([split]));
            let digits = board.marks[split];
            let name = ("chain of clues with cases", 90);
            return Ok(Deduction::removing(name, vec![mark], &cells, move |words| {
                let case = |(case, proof): &(Candidate, Proof)| {
                    let lines = proof.lines(words).join(".\n    ");
                    format!("  If {}:\n    {lines}.\n", words.claim(*case, true))
                };
                let (cell, digits) = (words.cell(split), words.any_digit(digits));
                let cases = proofs.iter().map(case).join("");
                format!("Suppose that {}. {cell} is {digits}.\n{cases}", words.claim(mark, true))
            }));
        }
    }
    Ok(None)
}
