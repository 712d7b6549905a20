//! What a new puzzle must be like, and the orders that no puzzle can meet.

use std::ops::RangeInclusive;

use super::rating::{Level, Rating};
use super::technique::Technique;
use crate::analyze::{MinimizeError, Symmetry, Variant, totals};
use crate::puzzle::{Cell, Grid, Puzzle, Rule};

/// What [`generate_to_order`](crate::generate_to_order) makes. The default is any minimal puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// Cages or regions to draw too.
    pub variant: Option<Variant>,
    /// The symmetry of the givens.
    pub symmetry: Symmetry,
    /// How many givens it has.
    pub clues: Option<RangeInclusive<usize>>,
    /// A grid whose filled cells are the places of the givens.
    pub pattern: Option<Grid>,
    /// The level of its grade.
    pub level: Option<Level>,
    /// The rating of its grade.
    pub rating: Option<RangeInclusive<Rating>>,
    /// The technique of its hardest step.
    pub technique: Option<Technique>,
}

fn require(holds: bool, why: impl FnOnce() -> String) -> Result<(), MinimizeError> {
    if holds { Ok(()) } else { Err(MinimizeError::Impossible(why())) }
}

impl Order {
    /// Whether it may take a search, for which there is no telling how long it lasts.
    pub fn needs_search(&self) -> bool {
        self.clues.is_some() || self.pattern.is_some() || self.has_narrow_grade()
    }

    /// Whether the puzzle gets a grade.
    #[cfg(feature = "cli")]
    pub(crate) fn is_graded(&self) -> bool {
        self.ratings().is_some()
    }

    /// Whether it asks for more than a level.
    pub(super) fn has_narrow_grade(&self) -> bool {
        self.rating.is_some() || self.technique.is_some()
    }

    /// The ratings that will do, if they matter.
    pub(super) fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        let ranges = self.level.map(Level::ratings).into_iter().chain(self.rating.clone());
        let ranges = ranges.chain(self.technique.map(Technique::ratings));
        ranges.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    pub(super) fn is_in_pattern(&self, cell: Cell) -> bool {
        self.pattern.as_ref().is_some_and(|pattern| pattern.get(cell).is_some())
    }

    /// Refuses what cannot exist under the rules of `blank`.
    ///
    /// # Errors
    /// With the reason.
    pub fn check(&self, blank: &Puzzle) -> Result<(), MinimizeError> {
        let [is_jigsaw, is_killer] =
            [Variant::Jigsaw, Variant::Killer].map(|it| self.variant == Some(it));
        let obstacles = [
            (
                is_jigsaw && !blank.shape().is_one_grid(),
                "a jigsaw is one grid, so it cannot have a layout",
            ),
            (
                is_jigsaw && blank.rules().contains(&Rule::DisjointGroups),
                "a jigsaw cannot be made with disjoint groups, which change with its regions",
            ),
            (
                is_killer && self.symmetry != Symmetry::None,
                "a symmetry is for givens, and a killer has none",
            ),
            (
                is_killer && self.level == Some(Level::Easy),
                "an easy killer would not need its cages, since cage combinations count as medium",
            ),
        ];
        obstacles.iter().try_for_each(|&(is_there, why)| require(!is_there, || why.to_owned()))?;
        self.clue_counts(blank).map(drop)
    }

    /// The numbers of givens that will do, in rising order, if they matter.
    pub(super) fn clue_counts(&self, blank: &Puzzle) -> Result<Option<Vec<usize>>, MinimizeError> {
        let shape = blank.shape();
        self.symmetry.check(shape)?;
        if let Some(ratings) = self.ratings() {
            require(!ratings.is_empty(), || match self.technique {
                Some(technique) => format!("{technique} has another rating or level"),
                None => "no rating is in that range and at that level".to_owned(),
            })?;
            require(
                *ratings.end() >= Rating::LOWEST && *ratings.start() <= Rating::HIGHEST,
                || format!("ratings run from {} to {}", Rating::LOWEST, Rating::HIGHEST),
            )?;
        }
        if self.clues.is_none() && self.pattern.is_none() {
            return Ok(None);
        }
        require(self.variant != Some(Variant::Killer), || {
            "a killer has no givens, so it has no number or pattern of them".to_owned()
        })?;
        let (orbits, is_classic) =
            (self.symmetry.orbits(shape), blank.has_ordinary_rules() && self.variant.is_none());
        let mut asked = self.clues.clone().unwrap_or(0..=usize::MAX);
        if let Some(pattern) = &self.pattern {
            require(pattern.shape().is_like(shape), || {
                format!(
                    "the pattern is {}, but the grid is {}",
                    pattern.shape().size(),
                    shape.size()
                )
            })?;
            let count = pattern.filled().count();
            require(asked.contains(&count), || {
                format!("the pattern has {count} clues, which is not the number that is asked for")
            })?;
            require(
                orbits.iter().all(|cells| {
                    cells
                        .iter()
                        .all(|&cell| self.is_in_pattern(cell) == self.is_in_pattern(cells[0]))
                }),
                || "the pattern does not have that symmetry".to_owned(),
            )?;
            is_classic.then(|| check_empty_lines(pattern, blank)).transpose()?;
            asked = count..=count;
        }
        // For 9x9 that is McGuire, Tugemann and Civario's result. In any grid, two digits that are never given can be swapped.
        let fewest = match (shape.side(), shape.has_boxes()) {
            _ if !is_classic || blank.has_pencil_marks() => 0,
            (4, true) => 4,
            (6, true) => 8,
            (9, true) => 17,
            (side, _) => side - 1,
        };
        require(*asked.end() >= fewest, || {
            format!("no {} with fewer than {fewest} clues has only one solution", shape.size())
        })?;
        require(*asked.start() <= shape.cell_count(), || {
            format!("the grid has only {} cells", shape.cell_count())
        })?;
        let possible = totals(orbits.iter().map(Vec::len));
        let counts: Vec<usize> = (fewest..=shape.cell_count())
            .filter(|&count| possible[count] && asked.contains(&count))
            .collect();
        require(!counts.is_empty(), || {
            "that symmetry does not allow that number of clues".to_owned()
        })?;
        Ok(Some(counts))
    }
}

/// Two empty rows of one band could be swapped in any solution, and so could two such columns.
fn check_empty_lines(pattern: &Grid, blank: &Puzzle) -> Result<(), MinimizeError> {
    let (shape, side) = (blank.shape(), blank.shape().side());
    for (lines, per_box, line_of) in [
        ("rows", shape.box_height(), Cell::row as fn(Cell) -> usize),
        ("columns", shape.box_width(), Cell::column),
    ] {
        let empty: Vec<usize> = (0..side)
            .filter(|&line| pattern.filled().all(|(cell, _)| line_of(cell) != line))
            .collect();
        if let Some(pair) = empty
            .windows(2)
            .find(|pair| !shape.has_boxes() || pair[0] / per_box == pair[1] / per_box)
        {
            return Err(MinimizeError::Impossible(format!(
                "{lines} {} and {} of the pattern are empty, so they could be swapped in any solution",
                pair[0] + 1,
                pair[1] + 1
            )));
        }
    }
    Ok(())
}
