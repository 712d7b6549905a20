//! The verdict on a puzzle, with the next step for whoever holds it.

use super::context::{AnalysisOptions, Context, finished};
use super::oracle::{Oracle, Question};
use super::reasons::reasons;
use super::{ambiguity, conflict, repair};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle, Rule, Violation};
use crate::puzzle::{Premise, only, without};
use crate::solve::{Agreement, SolveError, Verdict, verify_until};

/// The result of [`explain`]. Each list is empty unless the verdict calls for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// What is known about the puzzle.
    pub verdict: Verdict,
    /// If not, the work was stopped: sets may not be minimal, and lists may lack entries.
    pub complete: bool,
    /// Whether the backtracker confirmed every claim that something has no solution.
    pub cross_check: Agreement,
    /// No solution: what can be seen to be wrong on the grid.
    pub reasons: Vec<Violation>,
    /// No solution: premises that cannot stand together, though any fewer of them can.
    pub conflict: Vec<Premise>,
    /// No solution: each change of one given that leaves exactly one.
    pub repairs: Vec<(Cell, Digit)>,
    /// No solution: each move of one given, from a cell to the one beside it, that leaves exactly one.
    pub moves: Vec<[Cell; 2]>,
    /// No solution: each rule or candidate list of the conflict whose removal leaves some.
    pub culprits: Vec<Premise>,
    /// No solution and no repair: a smallest set of givens whose removal leaves some.
    pub removals: Vec<(Cell, Digit)>,
    /// Several solutions: the cells in which they differ.
    pub unfixed: Vec<Cell>,
    /// Several solutions: the names of the unknowns in which they differ.
    pub unfixed_unknowns: Vec<String>,
    /// Several solutions: givens that leave one, none of them redundant. If unknowns differ, there may be no such.
    pub additions: Vec<(Cell, Digit)>,
    /// One solution: the givens of which any one can go.
    pub redundant: Vec<(Cell, Digit)>,
    /// One solution: the rules of which any one can go, and leave the same one.
    pub redundant_rules: Vec<Premise>,
}

/// Says why a puzzle has no solution or several, and how to mend it.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, Digit, Puzzle, Verdict, explain};
///
/// let typo: Puzzle = ".1....2..3....44".parse()?;
/// let explanation = explain(&typo, &AnalysisOptions::default())?;
/// assert_eq!(explanation.verdict, Verdict::Unsolvable);
/// assert_eq!(explanation.conflict.len(), 2);
/// assert!(explanation.repairs.contains(&("r4c4".parse()?, Digit::new(3).unwrap())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`solve`](crate::solve()). Work that is stopped gives what it has found so far.
pub fn explain(puzzle: &Puzzle, options: &AnalysisOptions<'_>) -> Result<Explanation, SolveError> {
    let context = Context::start(options);
    let answer = context.solve(puzzle)?;
    let mut oracle = Oracle::new(puzzle, &context);
    oracle.checker.note(answer.cross_check);
    let mut found = Explanation::of(answer.verdict.clone());
    found.complete = finished(match answer.verdict {
        Verdict::Unsolvable => found.of_unsolvable(&mut oracle),
        Verdict::Multiple(..) => found.of_ambiguous(&mut oracle),
        Verdict::Unique(solution) | Verdict::Solved(solution) => {
            found.of_unique(&mut oracle, &solution)
        }
        Verdict::Unknown(why, _) => Err(why.into()),
    })?;
    if found.complete {
        found.cross_check = oracle.checker.agreement();
    }
    Ok(found)
}

impl Explanation {
    fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            complete: false,
            cross_check: Agreement::Inconclusive,
            reasons: Vec::new(),
            conflict: Vec::new(),
            repairs: Vec::new(),
            moves: Vec::new(),
            culprits: Vec::new(),
            removals: Vec::new(),
            unfixed: Vec::new(),
            unfixed_unknowns: Vec::new(),
            additions: Vec::new(),
            redundant: Vec::new(),
            redundant_rules: Vec::new(),
        }
    }

    fn of_unsolvable(&mut self, oracle: &mut Oracle<'_>) -> Result<(), SolveError> {
        let (puzzle, context) = (oracle.puzzle, oracle.context);
        self.conflict = Premise::all(puzzle);
        self.reasons = reasons(puzzle, &context.deadline)?;
        conflict::shrink(oracle, &mut self.conflict)?;
        // The conflict was built from one engine's cores, so it is solved afresh by both.
        let afresh = context.decide(&only(puzzle, &self.conflict), true)?;
        if let Some(grid) = afresh.verdict.solution() {
            return Err(SolveError::Disagreement(format!("a conflict has the solution {grid}")));
        }
        oracle.checker.note(afresh.cross_check);
        repair::repairs(oracle, &self.conflict, &mut self.repairs)?;
        repair::moves(oracle, &self.conflict, &mut self.moves)?;
        repair::culprits(oracle, &self.conflict, &mut self.culprits)?;
        if self.repairs.is_empty() {
            let removal = repair::smallest_removal(oracle, &self.conflict)?;
            self.removals = removal.into_iter().filter_map(Premise::given).collect();
            self.removals.sort_unstable();
        }
        Ok(())
    }

    fn of_ambiguous(
        &mut self,
        Oracle { puzzle, context, checker, .. }: &mut Oracle<'_>,
    ) -> Result<(), SolveError> {
        let shape = puzzle.shape();
        let mut seen = vec![DigitSet::EMPTY; shape.cell_count() + puzzle.variables().len()];
        let collected = ambiguity::collect_digits(puzzle, 2, context, &mut seen);
        self.unfixed = shape.cells().filter(|&cell| seen[shape.index(cell)].len() > 1).collect();
        self.unfixed_unknowns = puzzle.unknown_names(|cell| seen[shape.index(cell)].len() > 1);
        collected?;
        ambiguity::additions(puzzle, context, checker, &mut self.additions)?;
        checker.confirm_candidates(puzzle, &seen, 2)
    }

    /// A given is redundant if the others leave its cell no other digit.
    fn of_unique(&mut self, oracle: &mut Oracle<'_>, solution: &Grid) -> Result<(), SolveError> {
        let all = Premise::all(oracle.puzzle);
        for (k, &premise) in all.iter().enumerate() {
            let Some((cell, digit)) = premise.given() else { continue };
            oracle.context.step("trying without each given", all.len() - k)?;
            let question = Question::Avoiding(cell, DigitSet::only(digit));
            if oracle.solution(&without(&all, &[premise]), question)?.is_none() {
                self.redundant.push((cell, digit));
            }
        }
        let (puzzle, context) = (oracle.puzzle, oracle.context);
        // The oracle keeps the mark of a rule that it waives, which is not the same as its going.
        let needs_own_formula = puzzle.marks().any(Rule::depends_on_others);
        for rule in (0..puzzle.rules().len()).filter(|&rule| puzzle.can_lose(rule)) {
            context.step("trying without each rule", puzzle.rules().len() - rule)?;
            let fewer = puzzle.without_rule(rule);
            let can_go = if !needs_own_formula {
                oracle
                    .solution(
                        &without(&all, &[Premise::Rule(rule)]),
                        Question::OtherThan(solution),
                    )?
                    .is_none()
            } else if verify_until(&fewer, solution, &context.deadline)?.is_ok()
                && context.solutions_by_sat(&fewer, 2)?.count == 1
            {
                oracle.checker.confirm_none(&fewer, Some(solution)).map(|()| true)?
            } else {
                false
            };
            self.redundant_rules.extend(can_go.then_some(Premise::Rule(rule)));
        }
        Ok(())
    }
}
