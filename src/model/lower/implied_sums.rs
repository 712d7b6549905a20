//! What follows from laying killer cages over rows, columns and regions: above all, the sums of
//! the "rule of 45".
//!
//! A block of whole houses has a known total. Take away the cages that lie wholly or mostly in
//! it, and what is left is an equation between the block's other cells (the innies) and the
//! cells where those cages stick out (the outies). A SAT solver could hardly ever derive one.

use std::collections::BTreeSet;

use super::houses;
use crate::model::groups::{GroupIndex, Groups};
use crate::model::numbers::Numbers;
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

struct Cage {
    rule: RuleIndex,
    vars: Vec<Var>,
    total: i64,
}

/// The innies less the outies make the total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Equation {
    innies: Vec<Var>,
    outies: Vec<Var>,
    total: i64,
}

pub(super) fn add(model: &mut Model, puzzle: &Puzzle, deadline: &Deadline) -> Result<(), GaveUp> {
    let (cages, side) = (disjoint_cages(puzzle), puzzle.shape().side());
    if cages.is_empty() || side > LARGEST_SIDE {
        return Ok(());
    }
    let (houses, numbers) = (puzzle.houses(), houses::numbers(puzzle.shape()));
    let families = houses::families(puzzle.shape(), &houses);
    let houses: Vec<Vec<Var>> =
        houses.iter().map(|house| houses::vars(puzzle.shape(), &house.cells)).collect();
    for house in houses.iter().filter(|house| house.len() == side) {
        // Each digit of a house is in one of the cages that meet it. This rests on no cage's rule.
        let part = |&var: &Var| {
            let cage = cages.iter().find(|cage| cage.vars.contains(&var));
            cage.map_or(vec![var], |cage| cage.vars.clone())
        };
        let parts: BTreeSet<Vec<Var>> = house.iter().map(part).collect();
        if parts.iter().any(|vars| vars.len() > 1) {
            model.add_implied(Primitive::Cover(parts.into_iter().collect()), Vec::new());
        }
    }
    let mut seen = BTreeSet::new();
    for block in blocks(&houses, &families, side) {
        deadline.check()?;
        // A cage counts as inside if all of it is, or most of it, or any of it.
        for share in [1.0, 0.51, 0.0] {
            let (equation, mut rules) = subtract(&block, &cages, share, numbers);
            let Equation { innies, outies, total } = &equation;
            let size = innies.len() + outies.len();
            let is_news = !rules.is_empty() && (size > 0 || *total != 0);
            if !is_news || seen.contains(&equation) {
                continue;
            }
            let may_be_cage = outies.is_empty() && size < side;
            let primitive =
                match may_be_cage.then(|| why_all_differ(model.groups(), innies)).flatten() {
                    Some(reasons) => {
                        rules.extend(reasons);
                        numbers.distinct_sum(innies, *total)
                    }
                    None if size <= LONGEST_SUM => numbers.sum(innies, outies, *total),
                    None => continue,
                };
            model.add_implied(primitive, rules.into_iter().collect());
            seen.insert(equation);
        }
    }
    Ok(())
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

fn disjoint_cages(puzzle: &Puzzle) -> Vec<Cage> {
    let (mut cages, mut covered) = (Vec::new(), BTreeSet::new());
    for (rule, stated) in puzzle.rules_in_force() {
        if let Rule::Cage { cells, total: Some(total) } = stated
            && !cells.iter().any(|cell| covered.contains(cell))
        {
            covered.extend(cells.iter().copied());
            cages.push(Cage {
                rule,
                vars: houses::vars(puzzle.shape(), cells),
                total: (*total).into(),
            });
        }
    }
    cages
}

/// Runs of rows, runs of columns, and regions alone or together. The smallest come first, so an
/// equation rests on as few cages as it can.
fn blocks(
    houses: &[Vec<Var>],
    families: &[[Vec<GroupIndex>; 3]],
    side: usize,
) -> Vec<BTreeSet<Var>> {
    let mut blocks: Vec<BTreeSet<Var>> = Vec::new();
    let block = |chosen: &[GroupIndex]| {
        chosen.iter().flat_map(|&house| houses[house].iter().copied()).collect()
    };
    for family in families.iter().flatten() {
        blocks.extend((1..=family.len()).flat_map(|length| family.windows(length)).map(block));
    }
    for [.., regions] in families.iter().filter(|_| side <= LARGEST_FOR_SUBSETS) {
        for subset in 1..1usize << regions.len() {
            let chosen = regions.iter().enumerate().filter(|(k, _)| subset >> k & 1 == 1);
            blocks.push(block(&chosen.map(|(_, &region)| region).collect::<Vec<_>>()));
        }
    }
    blocks.sort_by_key(BTreeSet::len);
    blocks
}

/// Takes from the block each cage that has at least this share of its cells there.
fn subtract(
    block: &BTreeSet<Var>,
    cages: &[Cage],
    share: f64,
    numbers: Numbers,
) -> (Equation, BTreeSet<RuleIndex>) {
    let (mut innies, mut outies, mut rules) = (block.clone(), BTreeSet::new(), BTreeSet::new());
    let mut total = block.len() as i64 * (numbers.lowest + numbers.highest) / 2;
    for cage in cages {
        let inside = cage.vars.iter().filter(|var| block.contains(var)).count();
        if inside > 0 && inside as f64 >= share * cage.vars.len() as f64 {
            outies.extend(cage.vars.iter().filter(|var| !innies.remove(var)));
            total -= cage.total;
            rules.insert(cage.rule);
        }
    }
    // An equation and its negation are one, so the side with the first cell counts as the innies.
    if outies.first().is_some_and(|outie| innies.first().is_none_or(|innie| outie < innie)) {
        (innies, outies, total) = (outies, innies, -total);
    }
    (
        Equation {
            innies: innies.into_iter().collect(),
            outies: outies.into_iter().collect(),
            total,
        },
        rules,
    )
}
