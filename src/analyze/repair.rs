//! Ways to mend a puzzle that has no solution.

use super::conflict::reduce;
use super::context::Context;
use super::oracle::{Oracle, Question, Reply};
use crate::puzzle::{Cell, DigitSet, Puzzle};
use crate::puzzle::{Placement, Premise, only, without};
use crate::solve::SolveError;

/// Finds every change of one given that leaves exactly one solution. Only a given of the
/// conflict can be the one.
pub(super) fn repairs(
    oracle: &mut Oracle<'_>,
    conflict: &[Premise],
    found: &mut Vec<Placement>,
) -> Result<(), SolveError> {
    if has_interchangeable_lines(oracle.puzzle) {
        return Ok(());
    }
    let all = Premise::all(oracle.puzzle);
    for (k, &premise) in conflict.iter().enumerate() {
        let Some((cell, given)) = premise.given() else { continue };
        oracle.context.step("trying repairs", conflict.len() - k)?;
        let (rest, mut tried) = (without(&all, &[premise]), DigitSet::only(given));
        while let Some(solution) = oracle.solution(&rest, Question::Avoiding(cell, tried))? {
            let digit = solution.get(cell).expect("a verified solution is full");
            tried.insert(digit);
            let changed = [&rest[..], &[Premise::Given(cell, digit)]].concat();
            if oracle.solution(&changed, Question::OtherThan(&solution))?.is_none() {
                found.push((cell, digit));
            }
        }
    }
    found.sort_unstable();
    Ok(())
}

/// Finds every move of one given to a blank cell beside it that leaves exactly one solution.
pub(super) fn moves(
    oracle: &mut Oracle<'_>,
    conflict: &[Premise],
    found: &mut Vec<[Cell; 2]>,
) -> Result<(), SolveError> {
    let (puzzle, all) = (oracle.puzzle, Premise::all(oracle.puzzle));
    for (k, &premise) in conflict.iter().enumerate() {
        let Some((cell, digit)) = premise.given() else { continue };
        oracle.context.step("trying to move each given", conflict.len() - k)?;
        for to in puzzle.shape().neighbours(cell).filter(|&to| puzzle.givens().get(to).is_none()) {
            let moved = [without(&all, &[premise]), vec![Premise::Given(to, digit)]].concat();
            if !has_interchangeable_lines(&only(puzzle, &moved))
                && let Some(solution) = oracle.solution(&moved, Question::Any)?
                && oracle.solution(&moved, Question::OtherThan(&solution))?.is_none()
            {
                found.push([cell, to]);
            }
        }
    }
    found.sort_unstable();
    Ok(())
}

/// Whether a band or a stack has two lines without a given. Any solution can swap them, so no
/// change of a given makes the puzzle unique, and a sparse large grid is spared thousands of tries.
fn has_interchangeable_lines(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let in_groups_of = |size: usize, line_of: fn(Cell) -> usize| {
        let mut is_empty = vec![true; shape.side()];
        puzzle.givens().filled().for_each(|(cell, _)| is_empty[line_of(cell)] = false);
        is_empty.chunks(size).any(|group| group.iter().filter(|&&empty| empty).count() > 1)
    };
    puzzle.has_ordinary_rules()
        && !puzzle.has_pencil_marks()
        && (in_groups_of(shape.box_height(), Cell::row)
            || in_groups_of(shape.box_width(), Cell::column))
}

/// Finds the conflict's rules and candidates whose removal alone leaves a solution.
pub(super) fn culprits(
    oracle: &mut Oracle<'_>,
    conflict: &[Premise],
    found: &mut Vec<Premise>,
) -> Result<(), SolveError> {
    let all = Premise::all(oracle.puzzle);
    for (k, &premise) in
        conflict.iter().enumerate().filter(|(_, premise)| premise.given().is_none())
    {
        oracle.context.step("trying without each rule", conflict.len() - k)?;
        // A rule is taken out as its setter would, since its mark may bear on another rule.
        let rest = match premise {
            Premise::Rule(rule) => oracle.puzzle.without_rule(rule),
            _ => only(oracle.puzzle, &without(&all, &[premise])),
        };
        let answer = oracle.context.decide(&rest, true)?;
        oracle.checker.note(answer.cross_check);
        if answer.verdict.solution().is_some() {
            found.push(premise);
        }
    }
    Ok(())
}

/// A smallest set of givens without which there is a solution; none if the rules and candidates
/// alone have none.
///
/// It must take a given from every conflict. So this takes a smallest hitting set of the
/// conflicts known so far, and if that is not enough, what remains holds a new conflict.
pub(super) fn smallest_removal(
    oracle: &mut Oracle<'_>,
    conflict: &[Premise],
) -> Result<Vec<Premise>, SolveError> {
    let all = Premise::all(oracle.puzzle);
    let givens_of = |conflict: &[Premise]| {
        conflict.iter().copied().filter(|p| p.given().is_some()).collect::<Vec<_>>()
    };
    let (mut conflicts, mut size) = (vec![givens_of(conflict)], 1);
    while conflicts.iter().all(|conflict| !conflict.is_empty()) {
        conflicts.sort_by_key(Vec::len);
        let mut removal = Vec::new();
        while !extend_to_hitting_set(&conflicts, size, &mut removal, oracle.context)? {
            size += 1;
        }
        oracle.context.step("looking for givens to remove", size)?;
        match oracle.ask(&without(&all, &removal))? {
            Reply::Solution(_) => return Ok(removal),
            Reply::Refuted(mut core) => {
                reduce(oracle, &mut core)?;
                oracle.checker.confirm_none(&only(oracle.puzzle, &core), None)?;
                conflicts.push(givens_of(&core));
            }
        }
    }
    Ok(Vec::new())
}

/// Extends `chosen` to at most `size` premises so that it hits every conflict, if it can.
fn extend_to_hitting_set(
    conflicts: &[Vec<Premise>],
    size: usize,
    chosen: &mut Vec<Premise>,
    context: &Context<'_>,
) -> Result<bool, SolveError> {
    context.deadline.check()?;
    let unmet: Vec<_> =
        conflicts.iter().filter(|conflict| !conflict.iter().any(|p| chosen.contains(p))).collect();
    let Some(&smallest) = unmet.first() else { return Ok(true) };
    // Conflicts that share no premise each need one of their own.
    let (mut covered, mut at_least) = (Vec::<Premise>::new(), 0);
    for conflict in &unmet {
        if !conflict.iter().any(|premise| covered.contains(premise)) {
            covered.extend(*conflict);
            at_least += 1;
        }
    }
    if chosen.len() + at_least > size {
        return Ok(false);
    }
    let mut options = smallest.clone();
    options.sort_by_cached_key(|premise| {
        unmet.iter().filter(|conflict| !conflict.contains(premise)).count()
    });
    for premise in options {
        chosen.push(premise);
        if extend_to_hitting_set(conflicts, size, chosen, context)? {
            return Ok(true);
        }
        chosen.pop();
    }
    Ok(false)
}
