//! What the lines around a grid say about how to read it, which must be known first.

use crate::formats::error::Place;
use crate::formats::statement::Statement;
use crate::formats::text::Frame;
use crate::formats::{Entry, Overrule, ReadError, ReadOptions};
use crate::puzzle::{Puzzle, Shape};

pub(super) struct Setup<'a> {
    pub options: ReadOptions,
    /// The shape that lines such as `size 9` state, and the last of those lines.
    stated: Option<(Shape, &'a Statement)>,
    frame: Frame,
    has_map: bool,
}

impl<'a> Setup<'a> {
    pub fn new(
        given: &ReadOptions,
        statements: impl Iterator<Item = &'a Statement> + Clone,
    ) -> Result<Self, ReadError> {
        let (mut options, mut frame, mut last) = (given.clone(), Frame::default(), None);
        for statement in statements.clone() {
            if let Some(blank) = statement.blank() {
                (options.boxes, options.variant) = (Some(blank.shape()), Some(blank.clone()));
            } else if let Some(part) = statement.frame() {
                frame.add(part).map_err(|cause| statement.error(cause))?;
                last = Some(statement);
            }
        }
        let mut stated = None;
        if let Some(last) = last {
            let shape;
            (options, shape) = frame.options(&options).map_err(|cause| last.error(cause))?;
            stated = shape.map(|shape| (shape, last));
        }
        // A map stands in for the boxes, which a prime side has none of.
        let side = statements.filter_map(Statement::side).next();
        options.boxes = options.boxes.or(side.and_then(|side| Shape::with_side(side).ok()));
        Ok(Self { options, stated, frame, has_map: side.is_some() })
    }

    /// The shape, as far as it is known without the grid.
    pub fn shape(&self) -> Option<Shape> {
        self.stated.map(|(shape, _)| shape).or(self.options.boxes)
    }

    /// Checks a puzzle whose form may have taken no notice of the options.
    pub fn check(&self, entry: &mut Entry) -> Result<(), ReadError> {
        let Some((shape, line)) = self.stated else { return Ok(()) };
        let found = entry.puzzle.shape();
        if !found.is_like(shape) {
            return Err(line.error(format!(
                "the grid was read as {}, and not {}",
                found.size(),
                shape.size()
            )));
        } else if self.frame.states_boxes()
            && found != shape
            && !entry.puzzle.has_irregular_regions()
        {
            return Err(line.error(format!("the grid was read with boxes of {found}")));
        } else if !self.frame.states_boxes() && !self.has_map && !found.has_boxes() {
            entry.assume(
                format!("no boxes fit a {} grid, so it has only rows and columns", found.size()),
                Overrule::Boxes,
            );
        }
        Ok(())
    }
}

/// Puts a puzzle under the rules that these options state.
pub(super) fn apply_options(options: &ReadOptions, mut entry: Entry) -> Result<Entry, ReadError> {
    let refuse = |cause: String, entry: Entry| {
        Err(Place::start_of(entry.line).error(cause).labelled(entry.label))
    };
    let (found, variant) = (entry.puzzle.shape(), options.variant.as_ref());
    if let Some(shape) = variant
        .map(|variant| variant.shape())
        .or(options.special_shape())
        .filter(|shape| !shape.is_like(found))
    {
        return refuse(
            format!("the grid is {}, but the settings are for {}", found.size(), shape.size()),
            entry,
        );
    } else if let Some(variant) = variant {
        match under_both(&entry.puzzle, variant) {
            Ok(puzzle) => entry.puzzle = puzzle,
            Err(cause) => return refuse(cause, entry),
        }
    }
    match options.rules.iter().try_for_each(|&rule| entry.puzzle.add_named_rule(rule)) {
        Ok(()) => Ok(entry),
        Err(error) => refuse(error.to_string(), entry),
    }
}

/// The puzzle under its own regions and rules, and those of a variant that is stated beside it.
fn under_both(own: &Puzzle, variant: &Puzzle) -> Result<Puzzle, String> {
    let mut both = own.clone().under_rules_of(variant);
    if own.has_irregular_regions() && own.regions() != both.regions() {
        if both.has_irregular_regions() {
            return Err("its regions are stated twice, and differ".to_owned());
        }
        both.set_regions(own.regions()).map_err(|error| error.to_string())?;
    }
    for rule in own.rules().iter().filter(|rule| !variant.rules().contains(rule)) {
        both.add_rule(rule.clone()).map_err(|error| error.to_string())?;
    }
    Ok(both)
}
