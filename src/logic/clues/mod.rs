//! Techniques for variant rules, in the terms that their solvers use.

pub(super) mod cage;
mod combinations;
pub(super) mod outside;
pub(super) mod pairs;
pub(super) mod partners;
pub(super) mod rule_of_45;
pub(super) mod shared_house;
pub(super) mod total;

use itertools::Itertools;

use self::cage::Cage;
use self::outside::OutsideClue;
use self::pairs::Pairs;
use self::rule_of_45::Blocks;
use super::board::Board;
use crate::model::{Equation, Var};
use crate::puzzle::{Definitions, LARGEST_WITH_SETS, Origin, Puzzle, Rule, RuleIndex, Test};
use crate::stop::{Deadline, GaveUp};

/// The parts of a puzzle's rules for which there are techniques. They are read off each rule's
/// plain definition, so a new rule gets them too.
pub(super) struct Clues {
    pub pairs: Vec<Pairs>,
    pub totals: Vec<(RuleIndex, Equation)>,
    pub cages: Vec<Cage>,
    pub outside: Vec<OutsideClue>,
    pub blocks: Blocks,
    /// For each rule, whether its techniques find all that it says by itself.
    pub is_covered: Vec<bool>,
}

impl Clues {
    pub fn new(puzzle: &Puzzle, board: &Board<'_>, deadline: &Deadline) -> Result<Self, GaveUp> {
        let (shape, definitions) = (puzzle.shape(), Definitions::new(puzzle));
        let (mut all_pairs, mut totals, mut cages, mut outside) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        // Beyond this there are too many sets of digits to list.
        let has_sets = shape.side() <= LARGEST_WITH_SETS;
        let mut is_covered = vec![false; puzzle.rules().len()];
        let mut expanded = puzzle.expanded_checks(&definitions).into_group_map();
        for (index, rule) in puzzle.rules_in_force() {
            let (mut pairs, mut is_whole) = (Pairs::new(index, rule), true);
            let plain = (!puzzle.is_expanded(index)).then(|| definitions.checks(rule));
            for check in plain
                .into_iter()
                .flatten()
                .chain(expanded.remove(&Origin::Rule(index)).unwrap_or_default())
            {
                deadline.check()?;
                let vars: Vec<Var> = check.cells.iter().map(|&cell| Var::of(shape, cell)).collect();
                let is_on_grid = check.is_on_grid();
                let are_distinct = || has_sets && board.all_differ(&vars);
                match check.test {
                    _ if !check.when.is_empty() || !is_on_grid => is_whole = false,
                    Test::Distinct => {}
                    Test::Holds(test) if vars.len() <= 2 && shape.side() <= pairs::LARGEST_SIDE => {
                        if matches!(rule, Rule::Dot(..)) && are_distinct() {
                            cages.push(Cage::of_sets(index, &vars, shape, |d| {
                                test(d) || test(&[d[1], d[0]])
                            }));
                        }
                        pairs.add(vars, test);
                    }
                    Test::Set(test) if are_distinct() => {
                        cages.push(Cage::of_sets(index, &vars, shape, test))
                    }
                    Test::Sum { weights, total } => {
                        let total =
                            Equation::new(weights.into_iter().zip(vars.iter().copied()), total);
                        let cage = total.as_cage(index, board);
                        is_whole &= cage.is_some();
                        cages.extend(cage);
                        totals.push((index, total));
                    }
                    _ => is_whole = false,
                }
            }
            outside.extend(
                OutsideClue::new(index, rule, shape)
                    .filter(|_| has_sets && !puzzle.is_expanded(index)),
            );
            all_pairs.push(pairs);
            is_covered[index] = is_whole;
        }
        let blocks = Blocks::new(puzzle, &totals);
        totals.retain(|(rule, _)| !is_covered[*rule]);
        Ok(Self { pairs: all_pairs, totals, cages, outside, blocks, is_covered })
    }
}
