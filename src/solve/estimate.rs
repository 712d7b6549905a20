//! Estimates a number of solutions that is too large to list.

use std::f64::consts::LN_10;
use std::fmt;

use rand::Rng;

use super::answer::{Count, SolveError};
use super::options::SolveOptions;
use super::verdict::count_until;
use crate::backtrack::{Budget, Sampler};
use crate::puzzle::{Puzzle, verify};
use crate::seed::Seed;
use crate::stop::{Deadline, GaveUp};

/// The rounds are independent, and their spread gives the interval.
const ROUNDS: usize = 30;
/// Student's t for 95% and that many rounds.
const T: f64 = 2.045;
/// The rounds are repeated with more paths each, until the interval is this close to the estimate.
const CLOSE_ENOUGH: f64 = 0.1;
/// No new set of rounds starts once the guesses, times the cells, come to this.
const EFFORT: u64 = 25_000_000;

/// Up to this many solutions are counted exactly.
const MOST_COUNTED: u64 = 1000;

/// A number that may be too large for an `f64`, as the number of 25x25 grids is.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude(f64);

impl Magnitude {
    fn of(count: u64) -> Self {
        Self((count as f64).ln())
    }

    /// Its natural logarithm.
    pub fn ln(self) -> f64 {
        self.0
    }
}

/// In full below a million, and otherwise to three places, such as `6.67e21`. Both are JSON.
impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let log = self.0 / LN_10;
        if log < 6.0 {
            return write!(f, "{:.0}", self.0.exp());
        }
        // What would round up to 10.00 belongs to the next power.
        let exponent = (log - 0.9995f64.log10()).floor();
        write!(f, "{:.2}e{exponent}", 10f64.powf(log - exponent))
    }
}

/// The result of [`estimate`](crate::estimate()).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of solutions.
    pub value: Magnitude,
    /// The lower end of its 95% interval.
    pub low: Magnitude,
    /// The upper end.
    pub high: Magnitude,
    /// The count, if the solutions were few enough to count.
    pub exact: Option<Count>,
}

impl Estimate {
    /// Whether the interval is within a tenth of the estimate. If not, the count may well be higher.
    pub fn is_close(&self) -> bool {
        self.high.0 - self.value.0 <= CLOSE_ENOUGH.ln_1p()
    }

    /// From the logarithms of unbiased estimates, unless all are of zero.
    fn mean_of(logs: &[f64], known: u64) -> Option<Self> {
        let scale = logs.iter().copied().reduce(f64::max).filter(|scale| scale.is_finite())?;
        let (values, rounds) = (logs.iter().map(|log| (log - scale).exp()), logs.len() as f64);
        let mean = values.clone().sum::<f64>() / rounds;
        let variance = values.map(|value| (value - mean).powi(2)).sum::<f64>() / (rounds - 1.0);
        // The rounds are skewed, so the interval is taken for the mean's logarithm.
        let (middle, margin) = (scale + mean.ln(), T * (variance / rounds).sqrt() / mean);
        let [low, value, high] = [middle - margin, middle, middle + margin]
            .map(|log| Magnitude(log.max(Magnitude::of(known).0)));
        Some(Self { value, low, high, exact: None })
    }
}

/// Estimates a number of solutions that is too large to count, from random paths through the
/// backtracker's search. Up to 1,000 solutions are counted. The same seed gives the same estimate.
///
/// ```
/// use sudoku_sat::{Seed, SolveOptions, estimate};
///
/// let found = estimate(&"size 6".parse()?, Seed::new(1), &SolveOptions::default())?;
/// assert!((found.value.ln().exp() / 28_200_960.0 - 1.0).abs() < 0.3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`solve`](crate::solve()), and [`SolveError::GaveUp`].
pub fn estimate(
    puzzle: &Puzzle,
    seed: Seed,
    options: &SolveOptions,
) -> Result<Estimate, SolveError> {
    let deadline = options.deadline();
    let counted = count_until(puzzle, options, &deadline, Some(MOST_COUNTED), |_| ())?;
    counted.gave_up.clone().map_or(Ok(()), Err)?;
    let value = Magnitude::of(counted.count);
    match counted.complete {
        true => Ok(Estimate { value, low: value, high: value, exact: Some(counted) }),
        false if !puzzle.declared_variables()[1].is_empty() => {
            let why = "an estimate would count each value of the hidden unknowns; count the solutions instead";
            Err(GaveUp::NoAnswer(why.to_owned()).into())
        }
        false => sample(puzzle, MOST_COUNTED + 1, &mut seed.rng(), &deadline),
    }
}

/// For a puzzle that has at least `known` solutions.
fn sample(
    puzzle: &Puzzle,
    known: u64,
    rng: &mut impl Rng,
    deadline: &Deadline,
) -> Result<Estimate, SolveError> {
    let (mut sampler, budget) = (Sampler::new(puzzle, deadline)?, &mut Budget::until(deadline));
    let mut paths = 8;
    loop {
        let mut logs = Vec::new();
        for _ in 0..ROUNDS {
            let (log, example) = sampler.round(paths, rng, budget)?;
            example.map_or(Ok(()), |grid| verify(puzzle, &grid)).map_err(SolveError::BadModel)?;
            logs.push(log);
        }
        match Estimate::mean_of(&logs, known) {
            Some(estimate) if estimate.is_close() => return Ok(estimate),
            last if budget.guesses() * puzzle.shape().cell_count() as u64 > EFFORT => {
                return Ok(last.ok_or(GaveUp::OutOfBudget)?);
            }
            _ => paths *= 4,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::testing::puzzle;

    #[test]
    fn the_interval_mostly_holds_the_number_of_6x6_grids() {
        let (empty, known) = (puzzle(&".".repeat(36)), Magnitude::of(28_200_960));
        let run = |seed| {
            sample(&empty, 1, &mut ChaCha8Rng::seed_from_u64(seed), Deadline::NEVER).unwrap()
        };
        let estimates: Vec<_> = (0..20).map(run).collect();
        assert!(estimates.iter().all(Estimate::is_close));
        assert!(
            estimates.iter().filter(|found| found.low <= known && known <= found.high).count()
                >= 16
        );
        assert_eq!(run(3).value, estimates[3].value);
    }

    #[test]
    fn magnitudes_are_written_as_json_numbers() {
        let texts =
            [0, 1, 999_999, 28_200_960, 99_990_000].map(|count| Magnitude::of(count).to_string());
        assert_eq!(texts, ["0", "1", "999999", "2.82e7", "1.00e8"]);
        assert_eq!(Magnitude(400.0 * LN_10).to_string(), "1.00e400");
    }
}
