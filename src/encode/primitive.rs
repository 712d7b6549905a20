//! The few constraints beneath all the variant rules, and their clauses.

use super::automaton::{Automaton, Diagram};
use super::combination::{self, presence};
use super::houses::at_most_one_across_lines;
use super::{Clauses, Encoding, TooLarge, VarMap};
use crate::cnf::Lit;
use crate::puzzle::{Cell, Digit, DigitSet};

/// A cage with more combinations than this is cheaper as a running total.
const MOST_COMBINATIONS: usize = 600;

pub(super) enum Primitive {
    Among(Cell, DigitSet),
    Distinct(Vec<Cell>),
    /// The two digits stand in this relation.
    Pair([Cell; 2], Box<dyn Fn(i64, i64) -> bool>),
    /// The set of the cells' digits is one of these.
    Combination(Vec<Cell>, Vec<DigitSet>),
    /// Every digit is in one of these groups of cells.
    Cover(Vec<Vec<Cell>>),
    Automaton(Automaton),
}

impl Primitive {
    /// The digits of `added`, less those of `taken`, make `total`.
    pub fn sum(added: &[Cell], taken: &[Cell], total: i64, side: i64) -> Self {
        let (split, length) = (added.len(), added.len() + taken.len());
        // The state is what the remaining cells must still make.
        let step = move |position: usize, left: i64, digit: i64| {
            let left = if position < split { left - digit } else { left + digit };
            let (plus, minus) = (
                split.saturating_sub(position + 1) as i64,
                (length - split.max(position + 1)) as i64,
            );
            (plus - minus * side..=plus * side - minus).contains(&left).then_some(left)
        };
        Automaton::primitive(&[added, taken].concat(), total, step, 0)
    }

    /// The sum of cells that are known to differ.
    pub fn distinct_sum(cells: &[Cell], total: i64, side: usize) -> Self {
        let mut sets = Vec::new();
        match combinations(side as i64, cells.len() as i64, total, DigitSet::EMPTY, &mut sets) {
            Some(()) => Self::Combination(cells.to_vec(), sets),
            None => Self::sum(cells, &[], total, side as i64),
        }
    }

    /// The cells, if it says that they differ.
    pub fn distinct_cells(&self) -> Option<&[Cell]> {
        if let Self::Distinct(cells) = self { Some(cells) } else { None }
    }

    /// Does once the work that writing over this map needs, and takes it from `room`.
    pub fn prepare(self, map: &VarMap, room: &mut usize) -> Result<Prepared, TooLarge> {
        let diagram = if let Self::Automaton(automaton) = &self {
            Some(automaton.unroll(map, room)?)
        } else {
            None
        };
        Ok(Prepared { primitive: self, diagram })
    }
}

/// Adds each way to extend `chosen` by `count` digits up to `top` that make `total`. `None` if
/// there are too many.
fn combinations(
    top: i64,
    count: i64,
    total: i64,
    chosen: DigitSet,
    sets: &mut Vec<DigitSet>,
) -> Option<()> {
    let (least, most) = (count * (count + 1) / 2, count * (2 * top - count + 1) / 2);
    if count > top || !(least..=most).contains(&total) {
        return Some(());
    }
    if count == 0 {
        sets.push(chosen);
        return (sets.len() <= MOST_COMBINATIONS).then_some(());
    }
    combinations(
        top - 1,
        count - 1,
        total - top,
        chosen | DigitSet::only(Digit::from_index(top as usize - 1)),
        sets,
    )?;
    combinations(top - 1, count, total, chosen, sets)
}

pub(super) struct Prepared {
    primitive: Primitive,
    /// An automaton, unrolled.
    diagram: Option<Diagram>,
}

impl Prepared {
    pub fn write(&self, out: &mut Clauses<'_>, map: &VarMap) {
        match &self.primitive {
            Primitive::Among(cell, digits) => (map.candidates(*cell) - *digits)
                .into_iter()
                .for_each(|digit| out.add([!map.lit(*cell, digit)])),
            Primitive::Distinct(cells) => distinct(out, map, cells),
            Primitive::Pair([a, b], allows) => {
                supports(out, map, [*a, *b], allows);
                supports(out, map, [*b, *a], &|y, x| allows(x, y));
            }
            Primitive::Combination(cells, sets) => combination::write(out, map, cells, sets),
            Primitive::Cover(parts) => {
                for digit in DigitSet::up_to(map.shape().side()) {
                    let present: Vec<Lit> =
                        parts.iter().map(|cells| presence(out, map, cells, digit)).collect();
                    out.add(present);
                }
            }
            Primitive::Automaton(_) => {
                self.diagram.iter().for_each(|diagram| diagram.write(out, map))
            }
        }
    }
}

fn distinct(out: &mut Clauses<'_>, map: &VarMap, cells: &[Cell]) {
    let side = map.shape().side();
    if cells.len() > side {
        return out.add([]);
    }
    let states_presence = cells.len() == side
        && matches!(out.plan().options.encoding, Encoding::Extended | Encoding::Triad);
    for digit in DigitSet::up_to(side) {
        let places = cells.iter().map(|&cell| (cell, map.lit(cell, digit)));
        let (cells, lits): (Vec<Cell>, Vec<Lit>) =
            places.filter(|&(_, lit)| lit != Lit::FALSE).unzip();
        if states_presence {
            out.add(lits.iter().copied());
        }
        at_most_one_across_lines(out, &cells, &lits);
    }
}

/// The support encoding (Gent, "Arc Consistency in SAT"): a digit in `a` needs one of its
/// partners in `b`. Where it has few non-partners, banning those says the same in shorter clauses.
fn supports(
    out: &mut Clauses<'_>,
    map: &VarMap,
    [a, b]: [Cell; 2],
    allows: &dyn Fn(i64, i64) -> bool,
) {
    for (x, here) in map.choices(a) {
        let (partners, others): (Vec<_>, Vec<_>) =
            map.choices(b).partition(|(y, _)| allows(x.value() as i64, y.value() as i64));
        if others.len() <= 2 {
            others.iter().for_each(|&(_, there)| out.add([!here, !there]));
        }
        if !others.is_empty() && (others.len() > 2 || map.shape().side() <= 16) {
            out.add(partners.iter().map(|&(_, there)| there).chain([!here]));
        }
    }
}
