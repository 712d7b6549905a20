//! What the commands say about a puzzle that has no solution.

use super::options::Started;
use super::report::{Message, Messages, Severity};
use crate::formats::{Entry, Override};
use crate::puzzle::{cage_faults, clashes};
use crate::solve::{Faults, solve};

impl Messages {
    /// Names any clashing givens, and any slip in a killer's cages.
    pub(super) fn no_solution(&mut self, entry: &Entry, started: &Started<'_, '_>) {
        let puzzle = &entry.puzzle;
        match &[cage_faults(puzzle), clashes(puzzle, puzzle.givens())].concat()[..] {
            [] => self.say(Severity::Warning, "no solution"),
            faults => self.say(Severity::Warning, format_args!("no solution: {}", Faults(faults))),
        }
        self.try_other_boxes(entry, started);
    }

    /// Tries the boxes the other way round, if they were only assumed.
    pub(super) fn try_other_boxes(&mut self, entry: &Entry, started: &Started<'_, '_>) {
        let Entry { puzzle, boxes_assumed: true, .. } = entry else { return };
        let (assumed, turned) = (puzzle.shape(), puzzle.shape().turned());
        let other = puzzle.with_givens(puzzle.givens().reshaped(turned));
        let answer = solve(&other, &started.for_one_solution());
        if answer.is_ok_and(|answer| answer.verdict.solution().is_some()) {
            self.0.push(Message {
                severity: Severity::Note,
                text: format!(
                    "that is with boxes of {assumed}; with boxes of {turned} it has a solution"
                ),
                option: Some(Override::TheseBoxes(turned)),
            });
        }
    }
}
