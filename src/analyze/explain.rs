//! The verdict on a puzzle, with the next step for whoever holds it.

use super::oracle::{Oracle, Premise, Question, only, without};
use super::reasons::reasons;
use super::{Placement, Watch, ambiguity, conflict, finished, repair};
use crate::puzzle::{Cell, DigitSet, Puzzle, Violation};
use crate::solve::{SolveError, Verdict};

/// Each list is empty unless the verdict calls for it.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// No solution: what can be seen to be wrong on the grid.
    pub reasons: Vec<Violation>,
    /// No solution: premises that cannot stand together, though any fewer of them can.
    pub conflict: Vec<Premise>,
    /// No solution: each change of one given that leaves exactly one.
    pub repairs: Vec<Placement>,
    /// No solution: each rule or candidate list whose removal leaves some.
    pub culprits: Vec<Premise>,
    /// No solution and no repair: a smallest set of givens whose removal leaves some.
    pub removal: Vec<Placement>,
    /// Several solutions: the cells in which they differ.
    pub unfixed: Vec<Cell>,
    /// Several solutions: givens that leave one, none of them redundant.
    pub additions: Vec<Placement>,
    /// One solution: the givens of which any one can go.
    pub redundant: Vec<Placement>,
}

#[derive(Debug)]
pub(crate) struct Explanation {
    pub verdict: Verdict,
    pub findings: Findings,
    /// If not, time ran out: sets may not be minimal, and lists may lack entries.
    pub complete: bool,
}

pub(crate) fn explain(puzzle: &Puzzle, watch: Watch<'_>) -> Result<Explanation, SolveError> {
    let verdict = watch.solve(puzzle)?.verdict;
    let mut findings = Findings::default();
    let complete = finished(match &verdict {
        Verdict::Unsolvable => findings.of_unsolvable(puzzle, watch),
        Verdict::Multiple(..) => findings.of_ambiguous(puzzle, watch),
        Verdict::Unique(_) | Verdict::Solved(_) => findings.of_unique(puzzle, watch),
        Verdict::Unknown(why, _) => Err(why.clone().into()),
    })?;
    Ok(Explanation { verdict, findings, complete })
}

impl Findings {
    fn of_unsolvable(&mut self, puzzle: &Puzzle, watch: Watch<'_>) -> Result<(), SolveError> {
        self.reasons = reasons(puzzle, watch.deadline)?;
        let mut oracle = Oracle::new(puzzle, watch);
        self.conflict = Premise::all(puzzle);
        conflict::shrink(&mut oracle, &mut self.conflict, watch)?;
        // The conflict was built from varisat's cores, so it is solved afresh before it is shown.
        if let Some(grid) = watch.solve(&only(puzzle, &self.conflict))?.verdict.solution() {
            return Err(SolveError::Disagreement(format!("a conflict has the solution {grid}")));
        }
        repair::repairs(&mut oracle, &self.conflict, watch, &mut self.repairs)?;
        repair::culprits(&mut oracle, &self.conflict, watch, &mut self.culprits)?;
        if self.repairs.is_empty() {
            let removal = repair::smallest_removal(&mut oracle, &self.conflict, watch)?;
            self.removal = removal.into_iter().filter_map(Premise::given).collect();
            self.removal.sort_unstable();
        }
        Ok(())
    }

    fn of_ambiguous(&mut self, puzzle: &Puzzle, watch: Watch<'_>) -> Result<(), SolveError> {
        let shape = puzzle.shape();
        let mut seen = vec![DigitSet::EMPTY; shape.cell_count()];
        let witnessed = ambiguity::witness(puzzle, 2, watch, &mut seen);
        self.unfixed = shape.cells().filter(|&cell| seen[shape.index(cell)].len() > 1).collect();
        witnessed?;
        ambiguity::additions(puzzle, watch, &mut self.additions)
    }

    /// A given is redundant if the others leave its cell no other digit.
    fn of_unique(&mut self, puzzle: &Puzzle, watch: Watch<'_>) -> Result<(), SolveError> {
        let (mut oracle, all) = (Oracle::new(puzzle, watch), Premise::all(puzzle));
        for (k, &premise) in all.iter().enumerate() {
            let Some((cell, digit)) = premise.given() else { continue };
            (watch.progress)("trying without each given", all.len() - k);
            let question = Question::Avoiding(cell, DigitSet::only(digit));
            if oracle.ask(&without(&all, &[premise]), question)?.solution().is_none() {
                self.redundant.push((cell, digit));
            }
        }
        Ok(())
    }
}
