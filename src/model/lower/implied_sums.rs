//! What follows from laying killer cages over rows, columns and regions: above all, the sums of
//! the "rule of 45".
//!
//! A block of whole houses has a known total. Take away the cages that lie wholly or mostly in
//! it, and what is left is an equation between the block's other cells (the innies) and the
//! cells where those cages stick out (the outies). A SAT solver could hardly ever derive one.

use std::collections::BTreeSet;

use super::houses;
use crate::model::equation::Equation;
use crate::model::groups::{GroupIndex, Groups};
use crate::model::primitive::Primitive;
use crate::model::problem::Model;
use crate::model::var::Var;
use crate::puzzle::{Puzzle, Rule, RuleIndex};
use crate::stop::{Deadline, GaveUp};

/// Past this side the blocks are too many and too large.
const LARGEST_SIDE: usize = 36;
/// Up to this side every set of regions is a block, and not only each run of them.
const LARGEST_FOR_SUBSETS: usize = 9;
/// Cells that need not differ are summed only up to this many. Longer sums cost the solver more
/// than they tell it.
const LONGEST_SUM: usize = 3;
/// A cage counts as inside a block if all of it is, or most of it, or any of it.
const SHARES: [f64; 3] = [1.0, 0.51, 0.0];

struct Cage {
    rule: RuleIndex,
    equation: Equation,
    /// For each house, how many of its cells are there.
    in_house: Vec<usize>,
}

pub(super) fn add(model: &mut Model, puzzle: &Puzzle, deadline: &Deadline) -> Result<(), GaveUp> {
    let (side, numbers) = (puzzle.shape().side(), houses::numbers(puzzle.shape()));
    let cages = if side > LARGEST_SIDE { Vec::new() } else { disjoint_cages(puzzle, model) };
    if cages.is_empty() {
        return Ok(());
    }
    add_covers(model, &cages);
    let mut seen = BTreeSet::new();
    for block in blocks(puzzle) {
        deadline.check()?;
        let inside = |cage: &Cage| block.iter().map(|&house| cage.in_house[house]).sum::<usize>();
        let met: Vec<(&Cage, usize)> =
            cages.iter().map(|cage| (cage, inside(cage))).filter(|met| met.1 > 0).collect();
        for share in SHARES {
            let taken = met.iter().filter(|(cage, inside)| {
                *inside as f64 >= share * cage.equation.terms.len() as f64
            });
            let size = taken.clone().fold(block.len() * side, |size, (cage, inside)| {
                size + cage.equation.terms.len() - 2 * inside
            });
            let mut rules = BTreeSet::new();
            if size < side || size <= LONGEST_SUM {
                rules.extend(taken.clone().map(|(cage, _)| cage.rule));
            }
            if rules.is_empty() {
                continue;
            }
            let vars = block.iter().flat_map(|&house| &model.groups().all()[house].vars);
            let equation = Equation::of_houses(
                &Vec::from_iter(vars.copied()),
                numbers.lowest,
                numbers.highest,
            )
            .plus(-1, taken.map(|(cage, _)| &cage.equation))
            .normalized();
            if size == 0 && equation.total == 0 || !seen.insert(equation.clone()) {
                continue;
            }
            let may_be_cage = equation.is_plain() && size < side;
            let vars = equation.vars();
            let primitive = match why_all_differ(model.groups(), &vars).filter(|_| may_be_cage) {
                Some(reasons) => {
                    rules.extend(reasons);
                    numbers.distinct_sum(&vars, equation.total)
                }
                None if size <= LONGEST_SUM => {
                    numbers.weighted_sum(equation.terms.into_iter(), equation.total)
                }
                None => continue,
            };
            model.add_implied(primitive, rules.into_iter().collect());
        }
    }
    Ok(())
}

/// Each digit of a house is in one of the cages that meet it. This rests on no cage's rule.
fn add_covers(model: &mut Model, cages: &[Cage]) {
    let mut cage_of = Vec::from_iter(model.vars().map(|var| vec![var]));
    for cage in cages {
        cage.equation.terms.iter().for_each(|&(_, var)| cage_of[var] = cage.equation.vars());
    }
    for house in Vec::from_iter(model.groups().full_houses()) {
        let vars = &model.groups().all()[house].vars;
        let parts = BTreeSet::from_iter(vars.iter().map(|&var| &cage_of[var]));
        if parts.iter().any(|vars| vars.len() > 1) {
            model.add_implied(Primitive::Cover(parts.into_iter().cloned().collect()), Vec::new());
        }
    }
}

/// The rules that make these variables all differ, if they must.
fn why_all_differ(groups: &Groups, vars: &[Var]) -> Option<Vec<RuleIndex>> {
    let mut rules = Vec::new();
    for (k, &a) in vars.iter().enumerate() {
        for &b in &vars[..k] {
            rules.extend(&groups.all()[groups.separating(a, b)?].rules);
        }
    }
    Some(rules)
}

fn disjoint_cages(puzzle: &Puzzle, model: &Model) -> Vec<Cage> {
    let (mut cages, mut covered, groups) = (Vec::new(), BTreeSet::new(), model.groups());
    for (rule, stated) in puzzle.plain_rules() {
        if let Rule::Cage { cells, total: Some(total) } = stated
            && !cells.iter().any(|cell| covered.contains(cell))
        {
            covered.extend(cells.iter().copied());
            let vars = houses::vars(puzzle.shape(), cells);
            let mut in_house = vec![0; groups.all().len()];
            vars.iter()
                .flat_map(|&var| groups.houses_of(var))
                .for_each(|house| in_house[house] += 1);
            cages.push(Cage { rule, equation: Equation::plain(&vars, (*total).into()), in_house });
        }
    }
    cages
}

/// Runs of rows, runs of columns, and regions alone or together. The smallest come first, so an
/// equation rests on as few cages as it can.
fn blocks(puzzle: &Puzzle) -> Vec<Vec<GroupIndex>> {
    let families = houses::families(puzzle.shape(), &puzzle.houses());
    let mut blocks: Vec<Vec<GroupIndex>> = Vec::new();
    for family in families.iter().flatten() {
        blocks.extend((1..=family.len()).flat_map(|length| family.windows(length)).map(Vec::from));
    }
    for [.., regions] in families.iter().filter(|_| puzzle.shape().side() <= LARGEST_FOR_SUBSETS) {
        for subset in 1..1usize << regions.len() {
            let chosen = regions.iter().enumerate().filter(|(k, _)| subset >> k & 1 == 1);
            blocks.push(chosen.map(|(_, &region)| region).collect());
        }
    }
    blocks.sort_by_key(Vec::len);
    blocks
}
