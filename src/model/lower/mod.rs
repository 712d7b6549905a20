//! From a puzzle to its model. The grid's geometry ends here.

mod areas;
mod condition;
mod houses;
mod implied_sums;
mod lines;
mod long_sums;
mod outside;
mod rules;

use self::rules::Lowering;
use super::problem::Model;
use crate::puzzle::{DigitSet, Puzzle, Shape};
use crate::stop::{Deadline, GaveUp};

/// A model with exactly the puzzle's solutions.
pub(crate) fn lower(puzzle: &Puzzle, deadline: &Deadline) -> Result<Model, GaveUp> {
    let mut model = lower_as_stated(puzzle, deadline)?;
    if !puzzle.rules().is_empty() {
        long_sums::strengthen(&mut model, houses::numbers(puzzle.shape()), deadline)?;
        implied_sums::add(&mut model, puzzle, deadline)?;
    }
    Ok(model)
}

/// The same without the sums that follow from several rules and houses together.
pub(crate) fn lower_as_stated(puzzle: &Puzzle, deadline: &Deadline) -> Result<Model, GaveUp> {
    let mut model = houses::model(puzzle);
    if puzzle.rules().is_empty() {
        return Ok(model);
    }
    let lowering = Lowering::new(puzzle);
    for (index, rule) in puzzle.rules_in_force() {
        deadline.check()?;
        for vars in lowering.groups(rule) {
            if !model.groups().earlier_house_has(model.groups().all().len(), &vars) {
                model.add_group(vars, vec![index]);
            }
        }
        for primitive in lowering.primitives(rule) {
            model.add(primitive, vec![index]);
        }
    }
    Ok(model)
}

/// The sets of `count` different digits that make a total, unless they are too many.
pub(crate) fn digit_sets(shape: Shape, count: usize, total: i64) -> Option<Vec<DigitSet>> {
    houses::numbers(shape).sets(count, total)
}
