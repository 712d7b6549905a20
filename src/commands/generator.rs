//! `generate`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::analysis::{failure, minimized_outcome};
use super::failure::Failure;
use super::options::Options;
use super::report::{Exit, Messages, Report, Severity};
use crate::analyze::{
    AnalysisOptions, MinimizeError, Minimized, Variant, partly_filled_and_solution,
};
use crate::logic::{Grade, Order, generate_to_order};
use crate::puzzle::Puzzle;
use crate::render::record::GeneratedRecord;
use crate::seed::Seed;
use crate::stop::GaveUp;

/// A search for what may not exist must end some time.
const SEARCH_TIME: Duration = Duration::from_secs(60);
/// After this many repeats in a row, there may be no new puzzle left.
const MOST_REPEATS: u64 = 5000;
const NOT_MINIMAL: &str = "the puzzle has one solution, but may not be minimal: it would take too long \
    to decide whether some givens can go; `minimize` tries for longer";
const NO_GRID: &str = "no grid of this size keeps these rules";

/// Makes a series of puzzles in which none comes twice.
#[derive(Debug)]
pub struct Generator {
    blank: Puzzle,
    order: Order,
    fill: Option<f64>,
    series: Seed,
    seen: Mutex<HashSet<u64>>,
}

/// A new puzzle.
#[derive(Debug)]
pub struct Generated {
    /// The puzzle and its solution.
    pub made: Minimized,
    /// Its grade, if the order asked for one.
    pub grade: Option<Grade>,
    is_filled: bool,
}

impl Generator {
    /// For unique puzzles under the rules of the empty `blank`. With `fill`, they keep that percentage of
    /// a random full grid instead.
    ///
    /// # Errors
    /// If no puzzle can be as ordered.
    pub fn new(
        blank: Puzzle,
        order: Order,
        fill: Option<f64>,
        series: Seed,
    ) -> Result<Self, Failure> {
        if fill.is_some_and(|percent| !(0.0..=100.0).contains(&percent)) {
            return Err(Failure::invalid("the fill is a percentage, from 0 to 100"));
        } else if fill.is_some() && order != Order::default() {
            return Err(Failure::invalid("a partly filled grid cannot be made to order"));
        }
        order.check(&blank).map_err(Failure::invalid)?;
        Ok(Self { blank, order, fill, series, seen: Mutex::default() })
    }

    /// Whether the puzzles must be made in order. Small grids come twice by chance, and which of the two is made
    /// anew must not depend on the threads.
    pub fn needs_one_thread(&self) -> bool {
        self.blank.shape().side() <= if self.fill.is_some() { 6 } else { 5 }
    }

    /// Makes the puzzle at this place in the series, from 1.
    ///
    /// # Errors
    /// If no grid keeps the rules, or none is found in time. A search gets a minute unless the options have a limit.
    pub fn make(
        &self,
        index: u64,
        options: &Options<'_>,
    ) -> Result<Report<'_, Generated>, Failure> {
        let (started, first, order) = (options.start(), self.series.nth(index), &self.order);
        let seeds = [first].into_iter().chain((1..MOST_REPEATS).map(|k| first.variant(k)));
        let mut results = seeds.map(|seed| self.draw(seed, started.analysis()));
        let is_last = |result: &Result<_, _>| match result {
            Ok((Minimized { puzzle, .. }, _)) => self.is_new(puzzle),
            Err(_) => true,
        };
        let none_left = || GaveUp::NoAnswer("each further puzzle had been made before".to_owned());
        let result = results.find(is_last).ok_or_else(|| Failure::Solve(none_left().into()))?;
        let (made, grade) = result.map_err(|error| failure(error, NO_GRID))?;

        let mut messages = Messages::default();
        let is_minimal =
            order.variant != Some(Variant::Killer) && grade.is_none() && !order.needs_search();
        let outcome = match self.fill {
            Some(_) => ("solvable", Exit::Done),
            None if !made.complete && started.time_left() != Some(Duration::ZERO) => {
                messages.say(Severity::Note, NOT_MINIMAL);
                ("unique", Exit::Done)
            }
            None if is_minimal => minimized_outcome(&made, "minimal", &mut messages),
            None => minimized_outcome(&made, "unique", &mut messages),
        };
        let found = Generated { made, grade, is_filled: self.fill.is_some() };
        Ok(messages.report(&self.blank, found, outcome))
    }

    fn draw(
        &self,
        seed: Seed,
        mut options: AnalysisOptions<'_>,
    ) -> Result<(Minimized, Option<Grade>), MinimizeError> {
        let Some(percent) = self.fill else {
            options.timeout = options.timeout.or(self.order.needs_search().then_some(SEARCH_TIME));
            return generate_to_order(&self.blank, &self.order, seed, &options);
        };
        let (puzzle, solution) = partly_filled_and_solution(&self.blank, percent, seed, &options)?;
        Ok((Minimized { puzzle, solution, complete: true }, None))
    }

    /// If two puzzles share a hash by chance, the second is only made anew.
    fn is_new(&self, puzzle: &Puzzle) -> bool {
        let regions = puzzle.has_irregular_regions().then(|| puzzle.regions());
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let hash = hasher.hash_one((puzzle.givens(), puzzle.rules(), regions));
        self.seen.lock().unwrap_or_else(PoisonError::into_inner).insert(hash)
    }
}

impl Report<'_, Generated> {
    /// What `generate` prints.
    pub fn record(&self) -> GeneratedRecord<'_> {
        let record = GeneratedRecord::new(&self.found.made, self.found.grade);
        if self.found.is_filled { record.never_minimized() } else { record }
    }
}
