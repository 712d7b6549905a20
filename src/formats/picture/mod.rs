//! A puzzle's marks as plain shapes, much as setters draw them. SVG and links both show these.

mod areas;
mod cosmetics;
mod element;
mod lines;
mod marks;
mod room;
mod signs;

pub(crate) use element::{BLACK, CELL, Element, Paint, Pen, Point, WHITE, centre};
pub(crate) use marks::{Medium, Picture};

use crate::formats::{Credits, Field, text};
use crate::puzzle::Puzzle;

impl<'a> Picture<'a> {
    pub fn of(puzzle: &'a Puzzle, medium: Medium) -> Self {
        let mut picture = Self::empty(puzzle, medium);
        // The marks with the least choice of place come first.
        for draw in [signs::draw, lines::draw, areas::draw] {
            puzzle.marks().for_each(|rule| draw(&mut picture, rule));
        }
        puzzle.cosmetics().for_each(|cosmetic| cosmetics::draw(&mut picture, cosmetic));
        picture
    }
}

/// The puzzle with the marks that its input had, and that stand for no rule.
pub(crate) fn with_drawings(puzzle: &Puzzle, credits: Option<&Credits>) -> Puzzle {
    let mut whole = puzzle.clone();
    for line in credits.iter().flat_map(|credits| &credits.drawings) {
        // A mark that does not fit the picture is still listed as unread.
        _ = text::apply(Field::alone(line), &mut whole);
    }
    whole
}
