//! Turns a plain puzzle into a variant. Whatever gets past these checks can be solved and
//! written out, whether a reader or a program built it.

use super::Puzzle;
use super::alphabet::Alphabet;
use super::cell::Cell;
use super::digit::{Digit, DigitSet};
use super::error::PuzzleError;
use super::fit::{
    MOST_RULES, check_area, check_digits, check_line, check_once_each, check_rule, require,
};
use super::house::{House, HouseKind};
use super::rule::Rule;

impl Puzzle {
    /// Adds a variant rule.
    ///
    /// # Errors
    /// If it does not fit this grid: a cell outside it, a cage that names a cell twice, and so on.
    /// A rule that merely leaves no solution is no error.
    pub fn add_rule(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        check_rule(self, &rule)?;
        require(self.rules.len() < MOST_RULES, || {
            format!("the puzzle has more than the limit of {MOST_RULES} rules")
        })?;
        self.rules.push(rule);
        self.expand_last_rule().inspect_err(|_| {
            self.rules.pop();
            *self = self.clone().expanded_anew();
        })
    }

    pub(crate) fn fits(&self, rule: &Rule) -> bool {
        check_rule(self, rule).is_ok()
    }

    /// Replaces the boxes by irregular regions, as in a jigsaw. Cells may be in no region. Regions
    /// that are the boxes of some [`Shape`](crate::Shape) become that shape. One region around a
    /// whole Latin square is how editors say that it has none.
    ///
    /// # Errors
    /// If a region has more cells than there are digits, or fewer where rows have them all; if two
    /// overlap; or if a rule needs another region.
    pub fn set_regions(&mut self, mut regions: Vec<Vec<Cell>>) -> Result<(), PuzzleError> {
        let (shape, side) = (self.shape(), self.shape().side());
        if let [whole] = &regions[..]
            && whole.len() == shape.cell_count()
            && whole.len() > side
        {
            check_area(shape, whole)?;
            regions.clear();
        }
        for region in &mut regions {
            check_area(shape, region)?;
            region.sort_unstable();
            require(
                region.len() == side || region.len() < side && !shape.has_full_lines(),
                || {
                    format!(
                        "the region that holds {} has {} cells: expected {side}",
                        region[0],
                        region.len()
                    )
                },
            )?;
        }
        check_once_each(&regions.concat())?;
        regions.sort_unstable();

        let size = regions.first().map_or(0, Vec::len);
        let mut shapes = (1..=size).filter_map(|height| shape.reboxed(height, size / height).ok());
        let boxed = shapes.find(|&shape| {
            let mut boxes: Vec<_> = House::boxes(shape).map(|house| house.cells).collect();
            boxes.sort_unstable();
            boxes == regions
        });
        let house = |(number, cells)| House { kind: HouseKind::Region, number, grid: None, cells };
        let mut changed = Self {
            // Without boxes only the cells count, so equal jigsaws get equal shapes.
            givens: self.givens.reshaped(boxed.unwrap_or(shape.usual())),
            regions: boxed.is_none().then(|| regions.into_iter().enumerate().map(house).collect()),
            ..self.clone()
        };
        changed.rules.iter().try_for_each(|rule| check_rule(&changed, rule))?;
        changed.expand_anew()?;
        *self = changed;
        Ok(())
    }

    /// Allows only these digits in a blank cell, and of them only those that it allowed before.
    ///
    /// # Errors
    /// If the cell is outside the grid or has a given, or a digit is larger than the side.
    pub fn keep_candidates(&mut self, cell: Cell, digits: DigitSet) -> Result<(), PuzzleError> {
        check_line(self.shape(), &[cell])?;
        require(self.givens.get(cell).is_none(), || format!("{cell} has a given"))?;
        check_digits(self.shape(), digits)?;
        self.restrict(cell, digits);
        Ok(())
    }

    /// Adds a given. Pencil marks that it breaks stay, as a rule.
    pub(crate) fn give(&mut self, cell: Cell, digit: Digit) -> Result<(), PuzzleError> {
        check_line(self.shape(), &[cell])?;
        check_digits(self.shape(), DigitSet::only(digit))?;
        if let Some(other) = self.givens.get(cell).filter(|&other| other != digit) {
            let other = self.alphabet.spell(other);
            return Err(PuzzleError::new(format!(
                "{cell} has the given {other}; change that instead"
            )));
        }
        let (marks, mut givens) = (self.pencil_marks(cell), self.givens.clone());
        givens.set(cell, Some(digit));
        *self = self.with_cells(givens, |cell| self.pencil_marks(cell));
        if marks.contains(digit) { Ok(()) } else { self.add_rule(Rule::Among(cell, marks)) }
    }

    /// Sets the symbols in which the digits are printed.
    ///
    /// # Errors
    /// If there is not one symbol for each digit.
    pub fn set_alphabet(&mut self, alphabet: Alphabet) -> Result<(), PuzzleError> {
        let side = self.shape().side();
        let count = alphabet.symbols().map_or(side, <[char]>::len);
        require(count == side, || {
            format!("the grid is {}, but the alphabet has {count} symbols", self.shape().size())
        })?;
        self.alphabet = alphabet.for_shape(self.shape());
        Ok(())
    }
}
