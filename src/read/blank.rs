//! The empty grid that options describe.

use crate::formats::{Field, Override, ReadError, ReadOptions, text};
use crate::puzzle::{Grid, Puzzle, Shape};

impl ReadOptions {
    /// The empty grid with these boxes, this alphabet and these rules. It is 9x9 unless they or `side` say otherwise.
    ///
    /// # Errors
    /// If they do not fit together.
    pub fn blank(&self, side: Option<usize>) -> Result<Puzzle, ReadError> {
        let side = side.or(self.side()).unwrap_or(Shape::CLASSIC.side());
        let shape =
            self.boxes.map_or_else(|| Shape::with_side(side), Ok).map_err(ReadError::whole)?;
        if shape.side() != side {
            return Err(ReadError::whole(format!(
                "boxes of {shape} do not fit a {side}x{side} grid"
            )));
        } else if !shape.has_boxes() && self.boxes.is_none() {
            let error = ReadError::whole(format!("no boxes fit a {side}x{side} grid"));
            return Err(error.unless(Override::LatinSquare(side)));
        }
        let mut blank = Puzzle::new(Grid::empty(shape));
        blank.set_alphabet(self.alphabet.clone().unwrap_or_default()).map_err(ReadError::whole)?;
        self.rules
            .iter()
            .try_for_each(|&rule| blank.add_named_rule(rule))
            .map_err(ReadError::whole)?;
        for rule in &self.typed_rules {
            text::apply(Field::alone(rule), &mut blank).map_err(ReadError::without_place)?;
        }
        Ok(blank)
    }
}
