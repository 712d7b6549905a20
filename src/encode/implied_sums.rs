//! What follows from laying killer cages over rows, columns and regions: above all, the sums of
//! the "rule of 45".
//!
//! A block of whole houses has a known total. Take away the cages that lie wholly or mostly in
//! it, and what is left is an equation between the block's other cells (the innies) and the
//! cells where those cages stick out (the outies). A SAT solver could hardly ever derive one.

use std::collections::BTreeSet;

use super::lower::Constraint;
use super::primitive::Primitive;
use crate::puzzle::{Cell, Puzzle, Rule};

/// Cells that need not differ are summed only up to this many. Longer sums cost the solver more
/// than they tell it.
const LONGEST_SUM: usize = 3;

struct Cage<'a> {
    rule: usize,
    cells: &'a [Cell],
    total: i64,
}

/// The innies less the outies make the total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Equation {
    innies: Vec<Cell>,
    outies: Vec<Cell>,
    total: i64,
}

pub(super) fn find(puzzle: &Puzzle) -> Vec<Constraint> {
    let (cages, side) = (disjoint_cages(puzzle), puzzle.shape().side());
    if cages.is_empty() || side > 36 {
        return Vec::new();
    }
    let region_of = puzzle.region_numbers();
    let region = |cell: Cell| region_of[puzzle.shape().index(cell)];
    let cage_of = |cell: Cell| cages.iter().position(|cage| cage.cells.contains(&cell));
    let differ = |a: Cell, b: Cell| {
        a.row() == b.row()
            || a.column() == b.column()
            || region(a).is_some_and(|r| region(b) == Some(r))
            || cage_of(a).is_some_and(|c| cage_of(b) == Some(c))
    };
    let all_differ =
        |cells: &[Cell]| (0..cells.len()).all(|b| (0..b).all(|a| differ(cells[a], cells[b])));

    let (mut seen, mut constraints) = (BTreeSet::new(), Vec::new());
    for house in puzzle.houses() {
        // Each digit of a house is in one of the cages that meet it. This rests on no cage's rule.
        let part =
            |&cell: &Cell| cage_of(cell).map_or(vec![cell], |cage| cages[cage].cells.to_vec());
        let parts: BTreeSet<Vec<Cell>> = house.cells.iter().map(part).collect();
        if parts.iter().any(|cells| cells.len() > 1) {
            constraints.push(Constraint {
                primitive: Primitive::Cover(parts.into_iter().collect()),
                rules: Vec::new(),
            });
        }
    }
    for block in blocks(puzzle) {
        // A cage counts as inside if all of it is, or most of it, or any of it.
        for share in [1.0, 0.51, 0.0] {
            let (equation, rules) = subtract(&block, &cages, share, side as i64);
            let Equation { innies, outies, total } = &equation;
            let size = innies.len() + outies.len();
            let is_cage = outies.is_empty() && size < side && all_differ(innies);
            let is_news = !rules.is_empty() && (size > 0 || *total != 0);
            if !is_news || !(is_cage || size <= LONGEST_SUM) || seen.contains(&equation) {
                continue;
            }
            let primitive = if is_cage {
                Primitive::distinct_sum(innies, *total, side)
            } else {
                Primitive::sum(innies, outies, *total, side as i64)
            };
            constraints.push(Constraint { primitive, rules });
            seen.insert(equation);
        }
    }
    constraints
}

fn disjoint_cages(puzzle: &Puzzle) -> Vec<Cage<'_>> {
    let (mut cages, mut covered) = (Vec::new(), BTreeSet::new());
    for (rule, stated) in puzzle.rules_in_force() {
        if let Rule::Cage { cells, total: Some(total) } = stated
            && !cells.iter().any(|cell| covered.contains(cell))
        {
            covered.extend(cells.iter().copied());
            cages.push(Cage { rule, cells, total: (*total).into() });
        }
    }
    cages
}

/// Runs of rows, runs of columns, and regions alone or together. The smallest come first, so an
/// equation rests on as few cages as it can.
fn blocks(puzzle: &Puzzle) -> Vec<BTreeSet<Cell>> {
    let (houses, side) = (puzzle.houses(), puzzle.shape().side());
    let mut blocks = Vec::new();
    for kind in houses.chunks(side) {
        let runs = (1..=kind.len()).flat_map(|length| kind.windows(length));
        blocks.extend(runs.map(|run| {
            run.iter().flat_map(|house| house.cells.iter().copied()).collect::<BTreeSet<_>>()
        }));
    }
    let regions = &houses[2 * side..];
    for subset in (1..1usize << regions.len().min(9)).filter(|_| side <= 9) {
        let chosen = regions.iter().enumerate().filter(|(k, _)| subset >> k & 1 == 1);
        blocks.push(chosen.flat_map(|(_, region)| region.cells.iter().copied()).collect());
    }
    blocks.sort_by_key(BTreeSet::len);
    blocks
}

/// Takes from the block each cage that has at least this share of its cells there.
fn subtract(
    block: &BTreeSet<Cell>,
    cages: &[Cage<'_>],
    share: f64,
    side: i64,
) -> (Equation, Vec<usize>) {
    let (mut innies, mut outies, mut rules) = (block.clone(), BTreeSet::new(), Vec::new());
    let mut total = block.len() as i64 * (side + 1) / 2;
    for cage in cages {
        let inside = cage.cells.iter().filter(|cell| block.contains(cell)).count();
        if inside > 0 && inside as f64 >= share * cage.cells.len() as f64 {
            outies.extend(cage.cells.iter().filter(|cell| !innies.remove(cell)));
            total -= cage.total;
            rules.push(cage.rule);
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
