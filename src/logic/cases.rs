//! Writes out the cases of a step that takes one rule or two, if a few lines can hold them.

use itertools::Itertools;

use super::board::{Board, Candidate};
use super::clue_chains::Trials;
use super::deduction::Deduction;
use super::scope_solver::{Scope, ScopeSolver, introduce, technique};
use super::words::Words;
use crate::model::Var;
use crate::puzzle::DigitSet;
use crate::solve::SolveError;

const MOST_WAYS: usize = 16;
/// Of marks that are ruled out one by one.
const MOST_MARKS: usize = 3;

type Sentence = Box<dyn Fn(&Words<'_>) -> String>;

/// `None` if they are too many.
pub(super) fn deduce(
    solver: &mut ScopeSolver<'_>,
    trials: &mut Trials<'_>,
    board: &Board<'_>,
    refuted: &[Candidate],
    scope: &Scope,
) -> Result<Option<Deduction>, SolveError> {
    let (name, reasons) = (technique(&scope.reasons), scope.reasons.clone());
    let open = Vec::from_iter(board.open_among(&scope.vars));
    if let Some(ways) = solver.ways(board, scope, None, &open, MOST_WAYS)? {
        let left =
            open.iter().enumerate().map(|(k, &var)| (var, ways.iter().map(|way| way[k]).collect()));
        return Ok(Deduction::narrowing(
            name,
            board,
            &Vec::from_iter(left),
            &scope.vars,
            move |words| {
                let (rules, cells) = (introduce(&reasons, words), words.cells(&open));
                format!("{rules}. With their candidates, {cells} can only be {}", words.ways(&ways))
            },
        ));
    }
    let (mut remove, mut sentences) = (Vec::new(), Vec::new());
    let (first, _) = refuted[0];
    let same_cell = board.marks_among([first], board.all_digits());
    for mark in refuted.iter().copied().chain(same_cell).unique() {
        if remove.len() < MOST_MARKS
            && let Some(sentence) = against(solver, trials, board, mark, scope)?
        {
            remove.push(mark);
            sentences.push(sentence);
        }
    }
    Ok(Deduction::removing(name, remove, &scope.vars, move |words| {
        let cases = sentences.iter().map(|sentence| format!("  {}.\n", sentence(words))).join("");
        format!("{}.\n{cases}", introduce(&reasons, words))
    }))
}

/// What goes wrong if a mark is true: the digits that other cells would need, or else a chain.
fn against(
    solver: &mut ScopeSolver<'_>,
    trials: &mut Trials<'_>,
    board: &Board<'_>,
    mark: Candidate,
    scope: &Scope,
) -> Result<Option<Sentence>, SolveError> {
    if solver.core(board, mark, scope)?.is_none() {
        return Ok(None);
    }
    let core = solver.shrink(board, mark, scope.clone(), true)?;
    let others: Vec<Var> =
        core.vars.iter().copied().filter(|&var| var != mark.0).sorted().collect();
    let free = Scope { reasons: core.reasons, vars: Vec::new() };
    let ways =
        solver.ways(board, &free, Some(mark), &others, MOST_WAYS)?.filter(|ways| !ways.is_empty());
    let chain = trials.refute(board, mark, Some(&scope.reasons))?;
    let have: Vec<(Var, DigitSet)> = others.iter().map(|&var| (var, board.possible(var))).collect();
    Ok(match (ways, chain) {
        (Some(ways), _) => Some(Box::new(move |words| {
            let (cells, ways) = (words.cells(&others), words.ways(&ways));
            format!(
                "If {}, {cells} must be {ways}, but the candidates are {}",
                words.claim(mark, true),
                words.candidates(&have)
            )
        })),
        (_, Some(chain)) => Some(Box::new(move |words| {
            format!("Suppose that {}. {}", words.claim(mark, true), chain.lines(words).join(". "))
        })),
        _ => None,
    })
}
