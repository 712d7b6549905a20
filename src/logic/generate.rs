//! New puzzles with a chosen number or pattern of givens, and of a chosen difficulty.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::grade::{Grade, grade_with};
use super::order::Order;
use super::rating::{Level, Rating};
use super::technique::Technique;
use crate::analyze::{
    AnalysisOptions, ClueSearch, Context, MinimizeError, Minimized, confirmed, generate,
    generate_variant,
};
use crate::puzzle::Puzzle;
use crate::seed::Seed;
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// For a level alone. One 9x9 in six is diabolical, but no 4x4 is.
const MOST_DRAWS: usize = 2000;
/// A search for the right clues starts afresh after this many steps.
const MOST_STEPS: usize = 1500;
/// So does one for the right rating after this many puzzles in a row that come no closer.
const PATIENCE: usize = 150;
/// Most ratings are common enough to be drawn, which keeps the puzzle minimal.
const DRAWS_BEFORE_SEARCH: usize = 30;

/// Makes a unique puzzle under the rules of the empty `blank`. Its grade comes with it if the order names a level, a rating or a technique.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, Level, Order, Puzzle, Seed, generate_to_order};
///
/// let (blank, mut order): (Puzzle, _) = ("size 9".parse()?, Order::default());
/// (order.clues, order.level) = (Some(22..=22), Some(Level::Hard));
/// let (made, grade) = generate_to_order(&blank, &order, Seed::new(1), &AnalysisOptions::default())?;
/// assert_eq!((made.puzzle.givens().filled().count(), grade.unwrap().rating.level()), (22, Level::Hard));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`generate`] and [`Order::check`], and [`SolveError::GaveUp`] if none is found in time. Give an order that
/// [needs a search](Order::needs_search) a time limit.
pub fn generate_to_order(
    blank: &Puzzle,
    order: &Order,
    seed: Seed,
    options: &AnalysisOptions<'_>,
) -> Result<(Minimized, Option<Grade>), MinimizeError> {
    let (context, counts, ratings) =
        (Context::start(options), order.clue_counts(blank)?, order.ratings());
    let draw = |seed| {
        let options = AnalysisOptions { timeout: context.deadline.left(), ..options.clone() };
        match order.variant {
            Some(variant) => generate_variant(blank, variant, order.symmetry, seed, &options),
            None => generate(blank, order.symmetry, seed, &options),
        }
    };
    if counts.is_none() && ratings.is_none() {
        return Ok((draw(seed)?, None));
    }
    let pattern = order.pattern.as_ref().map(ToString::to_string);
    let technique = order.technique.map_or("", Technique::name);
    let choices = format!("{ratings:?} {counts:?} {pattern:?}{technique}");
    let rng = &mut seed.for_options(&choices).rng();
    let orbits = order.symmetry.orbits(blank.shape());
    let places: Vec<_> = orbits.iter().map(|cells| blank.shape().indices(cells)).collect();
    let is_fixed: Vec<_> = orbits.iter().map(|cells| order.is_in_pattern(cells[0])).collect();
    for attempt in 0..if order.needs_search() { usize::MAX } else { MOST_DRAWS } {
        context.step("searching", 0).map_err(SolveError::from)?;
        let start = draw(Seed::new(rng.random()))?;
        // One that was cut short would depend on the clock, and not on the seed alone.
        context.deadline.check().map_err(SolveError::from)?;
        let mut search = ClueSearch::new(start, &places, &is_fixed, &context.deadline);
        if let Some(counts) = &counts {
            // To add clues is easy, and to do without them hard.
            let easy = &counts
                [counts.partition_point(|&count| count < search.clues()).min(counts.len() - 1)..];
            if !search
                .reach(*easy.choose(rng).expect("some count will do"), MOST_STEPS, rng)
                .map_err(SolveError::from)?
            {
                continue;
            }
        }
        let may_walk =
            counts.is_some() || order.has_narrow_grade() && attempt >= DRAWS_BEFORE_SEARCH;
        let found = match &ratings {
            None => search.unique().map(|made| (made, None)),
            Some(ratings) => Rater { ratings, technique: order.technique, context: &context }
                .fit(search, counts.is_none(), may_walk, rng)?
                .map(|(made, grade)| (made, Some(grade))),
        };
        if let Some((made, grade)) = found {
            return Ok((confirmed(made, &context)?, grade));
        }
    }
    let why = format!(
        "none of {MOST_DRAWS} puzzles of this kind was {}",
        order.level.map_or("as ordered", Level::name)
    );
    Err(SolveError::from(GaveUp::NoAnswer(why)).into())
}

struct Rater<'a> {
    ratings: &'a RangeInclusive<Rating>,
    technique: Option<Technique>,
    context: &'a Context<'a>,
}

impl Rater<'_> {
    /// Brings the puzzle's rating into the range: by extra givens if it is to be easy, and then by replacing clues for as long as it
    /// comes no further from the range.
    fn fit(
        &self,
        mut search: ClueSearch<'_>,
        may_add: bool,
        may_walk: bool,
        rng: &mut impl Rng,
    ) -> Result<Option<(Minimized, Grade)>, SolveError> {
        let (lowest, highest) = (*self.ratings.start(), *self.ratings.end());
        let (mut best, mut nearest, mut patience) = (search.clone(), usize::MAX, PATIENCE);
        while patience > 0 {
            patience -= 1;
            if let Some(made) = search.unique() {
                let grade = grade_with(
                    &made.puzzle,
                    &made.solution,
                    *highest.level().ratings().end(),
                    self.context,
                )?;
                let distance = lowest.0.saturating_sub(grade.rating.0)
                    + grade.rating.0.saturating_sub(highest.0)
                    + usize::from(self.technique.is_some_and(|it| it.name() != grade.technique));
                if distance == 0 {
                    return Ok(Some((made, grade)));
                }
                if distance < nearest {
                    patience = PATIENCE;
                }
                if may_add
                    && grade.rating > highest
                    && highest.level() <= Level::Medium
                    && search.add(rng)
                {
                    patience = PATIENCE;
                    continue;
                }
                if distance <= nearest {
                    (best, nearest) = (search.clone(), distance);
                }
            }
            if !may_walk || search.clues() == 0 {
                break;
            }
            search.clone_from(&best);
            (0..2).try_for_each(|_| search.replace_one(rng))?;
        }
        Ok(None)
    }
}
