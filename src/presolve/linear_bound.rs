//! Removes the candidates that a weighted total of all the houses and sums rules out.
//!
//! Take a variable of 0 or 1 for each candidate. "Each digit once in a house" and each sum are then
//! linear equations. Any multiples of them add up to one equation, in which each candidate has a
//! score, and the scores of a solution make a known total. So a candidate can go if that total is
//! out of reach with it, even where every other cell takes its best score.
//!
//! Newton's method looks for good multipliers, in floating point. They are rounded, and the removal is
//! decided in integers, so a rounding error can only miss one.

use nalgebra::{Cholesky, DMatrix, DVector};

use crate::model::{Model, Var};
use crate::puzzle::{Digit, DigitSet};
use crate::stop::{Deadline, GaveUp};

/// A step takes time with the cube of their number.
const MOST_EQUATIONS: usize = 500;
const MOST_STEPS: usize = 40;
/// Keeps the matrix positive definite, though the houses' equations depend on each other.
const RIDGE: f64 = 1e-9;
/// The method has converged when a step moves no cell's scores further apart than this.
const CONVERGED: f64 = 0.1;
const LARGEST_MULTIPLIER: f64 = (1u64 << 40) as f64;

/// A candidate's coefficient in each equation that it is in.
type Column = Vec<(usize, i64)>;

struct System {
    /// The candidates of each open variable.
    cells: Vec<(Var, Vec<(Digit, Column)>)>,
    totals: Vec<i64>,
}

/// Returns whether it removed any. A variable loses all if there is no solution.
pub(super) fn narrow(
    model: &Model,
    domains: &mut [DigitSet],
    deadline: &Deadline,
) -> Result<bool, GaveUp> {
    let Some(system) = System::new(model, domains) else { return Ok(false) };
    let (mut multipliers, mut has_removed) = (DVector::zeros(system.totals.len()), false);
    for _ in 0..MOST_STEPS {
        deadline.check()?;
        let Some(step) = system.newton_step(&multipliers) else { break };
        // Where no fractional solution has some candidate, the steps point ever the same way.
        let scale = LARGEST_MULTIPLIER / step.amax();
        has_removed |=
            system.remove(&Vec::from_iter(step.iter().map(|it| (it * scale) as i64)), domains);
        let before = system.objective(&multipliers);
        let shortened = (0..30).map(|halvings| &step * 0.5f64.powi(halvings));
        let mut descents =
            shortened.filter(|step| system.objective(&(&multipliers + step)) < before);
        match descents.next().filter(|_| system.spread(&step) >= CONVERGED) {
            Some(step) if domains.iter().all(|digits| !digits.is_empty()) => multipliers += step,
            _ => break,
        }
    }
    Ok(has_removed)
}

fn score(column: &Column, multipliers: &DVector<f64>) -> f64 {
    column.iter().map(|&(row, coefficient)| coefficient as f64 * multipliers[row]).sum()
}

/// The logarithm of the sum of the exponentials of the scores.
fn soft_maximum(candidates: &[(Digit, Column)], multipliers: &DVector<f64>) -> f64 {
    let scores = Vec::from_iter(candidates.iter().map(|(_, column)| score(column, multipliers)));
    let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    best + scores.iter().map(|score| (score - best).exp()).sum::<f64>().ln()
}

impl System {
    /// `None` if there is no sum, or the equations are too many.
    fn new(model: &Model, domains: &[DigitSet]) -> Option<Self> {
        let stated = model.constraints().iter().filter(|constraint| !constraint.is_implied);
        let sums = Vec::from_iter(stated.filter_map(|it| it.primitive.equation()));
        let groups = model.groups();
        let full = Vec::from_iter((0..groups.all().len()).filter(|&group| groups.is_full(group)));
        if sums.is_empty() || sums.len() + full.len() * groups.digits() > MOST_EQUATIONS {
            return None;
        }
        let mut candidates: Vec<Vec<(Digit, Column)>> = Vec::from_iter(
            domains.iter().map(|&all| all.into_iter().map(|digit| (digit, Vec::new())).collect()),
        );
        let mut totals = Vec::new();
        let mut add = |terms: &[(i64, Var)], worth: &dyn Fn(Digit) -> i64, mut total: i64| {
            for &(weight, var) in terms {
                match &mut candidates[var][..] {
                    [(digit, _)] => total -= weight * worth(*digit),
                    open => (open.iter_mut().filter(|(digit, _)| worth(*digit) != 0)).for_each(
                        |(digit, column)| column.push((totals.len(), weight * worth(*digit))),
                    ),
                }
            }
            totals.push(total);
        };
        for group in full {
            let terms = Vec::from_iter(groups.all()[group].vars.iter().map(|&var| (1, var)));
            let open = terms.iter().map(|&(_, var)| domains[var.index()]).filter(|it| it.len() > 1);
            for digit in open.flatten().collect::<DigitSet>() {
                add(&terms, &|other| (other == digit).into(), 1);
            }
        }
        sums.iter().for_each(|sum| add(&sum.terms, &|digit| digit.index() as i64, sum.total));
        let cells = model.vars().zip(candidates).filter(|(_, open)| open.len() > 1).collect();
        Some(Self { cells, totals })
    }

    /// It is convex, and falls without end along multipliers that refute the puzzle.
    fn objective(&self, multipliers: &DVector<f64>) -> f64 {
        let total = self.totals.iter().zip(multipliers).map(|(&total, it)| total as f64 * it);
        let reach = self.cells.iter().map(|(_, candidates)| soft_maximum(candidates, multipliers));
        reach.sum::<f64>() - total.sum::<f64>()
    }

    fn newton_step(&self, multipliers: &DVector<f64>) -> Option<DVector<f64>> {
        let size = self.totals.len();
        let mut downhill = DVector::from_iterator(size, self.totals.iter().map(|&it| it as f64));
        let mut hessian = DMatrix::from_diagonal_element(size, size, RIDGE);
        for (_, candidates) in &self.cells {
            // A cell adds the covariance of its columns, each taken with the chance of its candidate.
            let (all, mut mean) = (soft_maximum(candidates, multipliers), Vec::new());
            for (_, column) in candidates {
                let chance = (score(column, multipliers) - all).exp();
                for &(row, a) in column {
                    mean.push((row, chance * a as f64));
                    for &(other, b) in column {
                        hessian[(other, row)] += chance * a as f64 * b as f64;
                    }
                }
            }
            for &(row, a) in &mean {
                downhill[row] -= a;
                mean.iter().for_each(|&(other, b)| hessian[(other, row)] -= a * b);
            }
        }
        let step = Cholesky::new_with_substitute(hessian, RIDGE)?.solve(&downhill);
        (step.iter().all(|it| it.is_finite()) && step.amax() > 0.0).then_some(step)
    }

    /// How far apart these multipliers put the scores within any one cell.
    fn spread(&self, multipliers: &DVector<f64>) -> f64 {
        let of_cell = |(_, candidates): &(_, Vec<(_, Column)>)| {
            let scores = candidates.iter().map(|(_, column)| score(column, multipliers));
            scores.clone().fold(f64::MIN, f64::max) - scores.fold(f64::MAX, f64::min)
        };
        self.cells.iter().map(of_cell).fold(0.0, f64::max)
    }

    /// It is exact for any multipliers.
    fn remove(&self, multipliers: &[i64], domains: &mut [DigitSet]) -> bool {
        let times = |row: usize, number: i64| i128::from(number) * i128::from(multipliers[row]);
        let score = |column: &Column| column.iter().map(|&(row, it)| times(row, it)).sum::<i128>();
        let best = |(var, candidates): &(Var, Vec<(Digit, Column)>)| {
            let left = candidates.iter().filter(|(digit, _)| domains[var.index()].contains(*digit));
            left.map(|(_, column)| score(column)).max().unwrap_or(0)
        };
        let bests = Vec::from_iter(self.cells.iter().map(best));
        let total = self.totals.iter().enumerate().map(|(row, &total)| times(row, total));
        let (room, mut has_removed) = (bests.iter().sum::<i128>() - total.sum::<i128>(), false);
        for ((var, candidates), best) in self.cells.iter().zip(bests) {
            let kept = candidates.iter().filter(|(_, column)| best - score(column) <= room);
            let (domain, kept) =
                (&mut domains[var.index()], kept.map(|&(digit, _)| digit).collect());
            has_removed |= !(*domain - kept).is_empty();
            *domain &= kept;
        }
        has_removed
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::{lower, lower_as_stated};
    use crate::presolve::{presolve, presolve_and_bound};
    use crate::puzzle::Puzzle;
    use crate::testing::strategies::cases;
    use crate::testing::{puzzle, solutions};

    fn candidates(domains: &[DigitSet]) -> usize {
        domains.iter().map(|digits| digits.len()).sum()
    }

    /// A 4x4 with sums that hold in one of its grids.
    fn with_sums() -> impl Strategy<Value = Puzzle> {
        const GRID: &[u8; 16] = b"1234341221434321";
        let sum = |cells: Vec<usize>| {
            let total: u32 = cells.iter().map(|&cell| u32::from(GRID[cell] - b'0')).sum();
            let names = cells.iter().map(|cell| format!(" r{}c{}", cell / 4 + 1, cell % 4 + 1));
            format!("sum {total}{}\n", names.collect::<String>())
        };
        let cells = prop::sample::subsequence(Vec::from_iter(0..16), 3..8);
        prop::collection::vec(cells.prop_map(sum), 1..5)
            .prop_map(|sums| puzzle(&format!("size 4\n{}", sums.concat())))
    }

    #[test]
    fn it_removes_what_no_sum_shows_by_itself() {
        // Between them, the sums need every 1 and every 2 of the grid.
        let text = "size 6\nsum 8 r1c1 r2c4 r3c2 r4c5 r5c3\nsum 6 r1c4 r2c1 r3c5 r4c2 r5c6";
        let model =
            lower_as_stated(&puzzle(&format!("{text}\nsum 4 r6c3 r6c6")), Deadline::NEVER).unwrap();
        let [plain, bounded] = [presolve, presolve_and_bound]
            .map(|run| run(&model, Deadline::NEVER).unwrap().map_or(0, |it| candidates(&it)));
        assert!(bounded < plain, "{bounded} of {plain}");
    }

    proptest! {
        #![proptest_config(cases(150))]

        #[test]
        fn no_multipliers_remove_a_digit_of_a_solution(
            puzzle in with_sums(),
            multipliers in prop::collection::vec(-3..4i64, 60),
        ) {
            let model = lower(&puzzle, Deadline::NEVER).unwrap();
            let mut domains = presolve_and_bound(&model, Deadline::NEVER).unwrap().unwrap();
            System::new(&model, &domains).unwrap().remove(&multipliers, &mut domains);
            for grid in solutions(&puzzle) {
                prop_assert!(grid.digits().zip(&domains).all(|(digit, left)| left.contains(digit.unwrap())));
            }
        }
    }
}
