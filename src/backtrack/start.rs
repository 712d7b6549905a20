//! From a puzzle to the board and the pruners that a search starts with.

use super::board::{Board, CellIndex};
use super::groups::Groups;
use super::implied::{self, Equation};
use super::mask::Mask;
use super::propagation::Propagation;
use super::pruners::{Setup, Watcher};
use crate::puzzle::{Cell, Check, Definitions, Puzzle, Test};
use crate::stop::{Deadline, GaveUp, MOST_CHECKED_CELLS};

/// A check takes as much memory again as this many of its cells.
const CELLS_PER_CHECK: usize = 6;

fn size_of(check: &Check) -> usize {
    let inner = if let Test::Any(branches) = &check.test {
        branches.iter().flatten().map(size_of).sum()
    } else {
        0
    };
    check.cells.len() + CELLS_PER_CHECK + inner
}

/// A choice of one branch is that branch's checks, which then each have their own pruner.
fn without_lone_branches(mut check: Check) -> Vec<Check> {
    match &mut check.test {
        Test::Any(branches) if branches.len() == 1 && check.when.is_empty() => {
            branches.remove(0).into_iter().flat_map(without_lone_branches).collect()
        }
        _ => vec![check],
    }
}

/// The rules' checks, without those that the givens and candidates never call for.
fn checks_of(puzzle: &Puzzle, deadline: &Deadline) -> Result<Vec<Check>, GaveUp> {
    let (definitions, mut checks, mut size) = (Definitions::new(puzzle), Vec::new(), 0);
    let all = puzzle.checks(&definitions).flat_map(|(_, check)| without_lone_branches(check));
    for (number, check) in all.enumerate() {
        deadline.check_at(number)?;
        let may_hold = |&(cell, digit): &(_, i64)| {
            let digits =
                if Cell::is_extra(cell) { puzzle.digits_of(cell) } else { puzzle.candidates(cell) };
            puzzle.shape().digit(digit).is_some_and(|digit| digits.contains(digit))
        };
        if check.when.iter().all(may_hold) {
            size += size_of(&check);
            checks.push(check);
        }
        if size > MOST_CHECKED_CELLS {
            return Err(GaveUp::TooManyChecks);
        }
    }
    Ok(checks)
}

/// The candidates once the givens are struck out, or `None` if that leaves some cell none. In bulk
/// it is far cheaper than one given at a time.
fn first_board<const W: usize>(puzzle: &Puzzle, groups: &Groups) -> Option<Board<W>> {
    let given =
        |cell: CellIndex| usize::from(*puzzle.givens().as_bytes().get(cell)?).checked_sub(1);
    let mut cells = Vec::from_iter(puzzle.domains().into_iter().map(Mask::<W>::of));
    for group in &groups.all {
        let taken: Mask<W> = group.iter().filter_map(|&cell| given(cell)).collect();
        let blanks = group.iter().filter(|&&cell| given(cell).is_none());
        if blanks.clone().count() + taken.len() < group.len() {
            return None;
        }
        blanks.for_each(|&cell| cells[cell] = cells[cell] - taken);
    }
    let singles =
        (0..cells.len()).filter(|&cell| given(cell).is_none() && cells[cell].len() == 1).collect();
    (!cells.contains(&Mask::EMPTY)).then(|| Board::new(cells, singles))
}

/// Whether some cell or variable has more digits than one word of a mask holds.
pub(super) fn is_wide(puzzle: &Puzzle) -> bool {
    let widths = puzzle.variables().iter().map(|variable| variable.digits.width());
    widths.fold(puzzle.shape().side(), usize::max) > u64::BITS as usize
}

/// `None` if there is plainly no solution.
pub(super) fn set_up<const W: usize>(
    puzzle: &Puzzle,
    deadline: &Deadline,
) -> Result<Option<(Board<W>, Propagation<W>)>, GaveUp> {
    let (shape, houses) = (puzzle.shape(), puzzle.houses());
    let count = shape.cell_count() + puzzle.variables().len();
    let (distinct, checks): (Vec<_>, Vec<_>) = checks_of(puzzle, deadline)?
        .into_iter()
        .partition(|check| matches!(check.test, Test::Distinct));
    let groups =
        houses.iter().map(|house| &house.cells).chain(distinct.iter().map(|check| &check.cells));
    if groups.clone().any(|cells| cells.len() > shape.side()) {
        return Ok(None);
    }
    let groups = Groups::new(groups.map(|cells| shape.indices(cells)).collect(), count);
    let Some(mut board) = first_board(puzzle, &groups) else { return Ok(None) };

    let equation = |check: &Check| match &check.test {
        Test::Sum { weights, total } if check.when.is_empty() => {
            Some(Equation::new(&shape.indices(&check.cells), weights, *total, shape))
        }
        _ => None,
    };
    let sums = implied::sums(
        &checks.iter().filter_map(equation).collect::<Vec<_>>(),
        &houses,
        &groups,
        shape,
        deadline,
    )?;
    let mut setup = Setup::new(puzzle, &groups, &mut board, deadline);
    let mut pruners: Vec<_> = groups
        .all
        .iter()
        .filter(|cells| cells.len() == shape.side())
        .map(|cells| setup.house(cells))
        .collect();
    pruners.extend(
        implied::leftovers(&houses, &groups, shape).into_iter().map(|sides| setup.leftovers(sides)),
    );
    pruners.extend(sums.iter().flat_map(|sum| setup.sum(sum)).map(Watcher::optional));
    for check in checks {
        pruners.extend(setup.check(check)?);
    }
    let placements = setup.placements;
    Ok(Some((board, Propagation::new(groups, pruners, placements, count))))
}
