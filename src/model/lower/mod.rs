//! From a puzzle to its model. The grid's geometry ends here.

mod areas;
mod expanded;
mod houses;
mod implied_sums;
mod lines;
mod long_sums;
mod outside;
mod rules;
mod sized_areas;

use self::rules::Lowering;
use super::problem::Model;
use crate::puzzle::{Constraint, DigitSet, Origin, Puzzle, Rule, RuleIndex, Shape};
use crate::stop::{Deadline, GaveUp};

/// A model with exactly the puzzle's solutions.
pub(crate) fn lower(puzzle: &Puzzle, deadline: &Deadline) -> Result<Model, GaveUp> {
    let mut model = houses::model(puzzle);
    if puzzle.rules().is_empty() {
        return Ok(model);
    }
    let lowering = Lowering::new(puzzle);
    add_plain_rules(&mut model, &lowering, deadline)?;
    for (k, (origin, constraint)) in puzzle.constraints().enumerate() {
        deadline.check_at(k)?;
        match (*origin, constraint) {
            (Origin::Rule(index), Constraint::Rule(rule)) => {
                add_rule(&mut model, &lowering, index, rule)
            }
            (Origin::Rule(index), _) => lowering
                .of_constraint(constraint)
                .into_iter()
                .for_each(|it| model.add(it, vec![index])),
            (Origin::Defines(cell), _) => lowering
                .of_constraint(constraint)
                .into_iter()
                .for_each(|it| model.define(lowering.var(cell), it)),
        }
    }
    sized_areas::add(&mut model);
    long_sums::strengthen(&mut model, houses::numbers(puzzle.shape()), deadline)?;
    implied_sums::add(&mut model, puzzle, deadline)?;
    Ok(model)
}

/// The same with each rule by itself: no sum follows from several, each has the definitions that it rests on,
/// and all groups are of cells.
pub(crate) fn lower_as_stated(puzzle: &Puzzle, deadline: &Deadline) -> Result<Model, GaveUp> {
    let mut model = houses::model(puzzle);
    if puzzle.rules().is_empty() {
        return Ok(model);
    }
    let lowering = Lowering::new(puzzle);
    add_plain_rules(&mut model, &lowering, deadline)?;
    for (index, constraints) in puzzle.constraints_by_rule() {
        deadline.check()?;
        for constraint in constraints {
            match constraint {
                Constraint::Rule(rule) if !rule.cells().iter().any(|cell| cell.is_extra()) => {
                    add_rule(&mut model, &lowering, index, rule)
                }
                _ => lowering
                    .of_constraint(constraint)
                    .into_iter()
                    .for_each(|it| model.add(it, vec![index])),
            }
        }
    }
    Ok(model)
}

/// Those that were not expanded.
fn add_plain_rules(
    model: &mut Model,
    lowering: &Lowering<'_>,
    deadline: &Deadline,
) -> Result<(), GaveUp> {
    let puzzle = lowering.puzzle;
    let mut plain = puzzle.rules_in_force().filter(|&(index, _)| !puzzle.is_expanded(index));
    plain.try_for_each(|(index, rule)| {
        deadline.check().map(|()| add_rule(model, lowering, index, rule))
    })
}

fn add_rule(model: &mut Model, lowering: &Lowering<'_>, index: RuleIndex, rule: &Rule) {
    for vars in lowering.groups(rule) {
        if !model.groups().earlier_house_has(model.groups().all().len(), &vars) {
            model.add_group(vars, vec![index]);
        }
    }
    lowering.primitives(rule).into_iter().for_each(|primitive| model.add(primitive, vec![index]));
}

/// The sets of `count` different digits that make a total, unless they are too many.
pub(crate) fn digit_sets(shape: Shape, count: usize, total: i64) -> Option<Vec<DigitSet>> {
    houses::numbers(shape).sets(count, total)
}
