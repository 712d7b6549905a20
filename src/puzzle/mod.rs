//! What a puzzle is, and what it means to solve it.

mod alphabet;
mod digit;
mod grid;
mod house;
mod meaning;
mod notation;
mod rule;
mod shape;
mod verify;

use std::sync::Arc;

pub use alphabet::{Alphabet, AlphabetError};
pub use digit::Digit;
pub(crate) use digit::DigitSet;
pub use grid::Grid;
pub(crate) use house::{House, HouseKind};
pub(crate) use meaning::{Check, Test};
pub use notation::NamedRule;
pub(crate) use notation::{Notation, ascii_json, cell_name};
pub(crate) use rule::{Line, Outside, Relation, Rule};
pub use shape::{Cell, Shape, ShapeError};
pub(crate) use shape::{join_words, list_cells, name_cells, parse_cell_name};
pub(crate) use verify::clashes;
pub use verify::{Violation, verify};

/// A Sudoku: its givens, the candidates of each cell, and its rules.
///
/// Get one from [`Reader`](crate::Reader), with [`str::parse`], or from a [`Grid`] of givens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    givens: Grid,
    alphabet: Alphabet,
    /// The digits that each cell may take, in reading order. `None` restricts nothing.
    pencil_marks: Option<Vec<DigitSet>>,
    /// Irregular regions, which replace the boxes.
    regions: Option<Vec<House>>,
    /// The rules beyond the houses.
    rules: Vec<Rule>,
    /// The text that they were read from.
    notation: Option<Arc<Notation>>,
}

impl Puzzle {
    /// The puzzle with these givens under the ordinary rules.
    pub fn new(givens: Grid) -> Self {
        Self {
            givens,
            alphabet: Alphabet::default(),
            pencil_marks: None,
            regions: None,
            rules: Vec::new(),
            notation: None,
        }
    }

    /// The puzzle's shape.
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The digits that are given.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    pub(crate) fn into_givens(self) -> Grid {
        self.givens
    }

    /// The same candidates and rules with other givens.
    pub(crate) fn with_givens(&self, givens: Grid) -> Self {
        Self { givens, ..self.clone() }
    }

    /// The same regions with other givens, no pencil marks, and only some of the rules. It is for
    /// solving, and cannot be written out.
    pub(crate) fn stripped(&self, givens: Grid, keeps_rule: impl Fn(usize) -> bool) -> Self {
        let rules = self.rules.iter().enumerate().filter(|&(number, _)| keeps_rule(number));
        let rules = rules.map(|(_, rule)| rule.clone()).collect();
        Self {
            rules,
            alphabet: self.alphabet.clone(),
            regions: self.regions.clone(),
            ..Self::new(givens)
        }
    }

    /// Replaces the boxes by these regions, each in reading order. Regions that are the boxes of
    /// some shape become that shape.
    pub(crate) fn with_regions(self, mut regions: Vec<Vec<Cell>>) -> Self {
        regions.sort_unstable();
        let side = self.shape().side();
        let mut shapes =
            (1..=side).filter_map(|height| Shape::with_boxes(height, side / height).ok());
        let fits = |shape: &Shape| {
            shape.side() == side
                && House::boxes(*shape).map(|house| house.cells).eq(regions.iter().cloned())
        };
        if let Some(shape) = shapes.find(fits) {
            return Self { givens: self.givens.reshaped(shape), regions: None, ..self };
        }
        let house = |(number, cells)| House { kind: HouseKind::Region, number, cells };
        Self { regions: Some(regions.into_iter().enumerate().map(house).collect()), ..self }
    }

    pub(crate) fn with_rules(self, rules: Vec<Rule>, notation: Notation) -> Self {
        let notation = (!rules.is_empty()).then(|| Arc::new(notation));
        Self { rules, notation, ..self }
    }

    /// These givens and candidates under the regions and rules of a puzzle of the same side.
    pub(crate) fn under_rules_of(self, other: &Self) -> Self {
        let givens = self.givens.reshaped(other.shape());
        Self { givens, alphabet: self.alphabet, pencil_marks: self.pencil_marks, ..other.clone() }
    }

    pub(crate) fn notation(&self) -> Notation {
        self.notation.as_deref().cloned().unwrap_or_default()
    }

    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub(crate) fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    pub(crate) fn all_digits(&self) -> DigitSet {
        DigitSet::up_to(self.shape().side())
    }

    /// The digits that the cell's pencil marks allow, whatever is given.
    pub(crate) fn pencil_marks(&self, cell: Cell) -> DigitSet {
        match &self.pencil_marks {
            Some(marks) => marks[self.shape().index(cell)],
            None => self.all_digits(),
        }
    }

    pub(crate) fn has_pencil_marks(&self) -> bool {
        self.pencil_marks.is_some()
    }

    /// The cells whose pencil marks rule out some digit.
    pub(crate) fn marked_cells(&self) -> impl Iterator<Item = (Cell, DigitSet)> + '_ {
        let marks = self.shape().cells().zip(self.pencil_marks.iter().flatten().copied());
        marks.filter(|&(_, digits)| digits != self.all_digits())
    }

    /// The digits that the cell's own given and pencil marks allow.
    pub(crate) fn candidates(&self, cell: Cell) -> DigitSet {
        let marks = self.pencil_marks(cell);
        self.givens.get(cell).map_or(marks, |given| marks & DigitSet::only(given))
    }

    /// Narrows a cell's pencil marks to `digits`.
    pub(crate) fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        let (shape, all) = (self.shape(), self.all_digits());
        if !(all - digits).is_empty() {
            let marks = self.pencil_marks.get_or_insert_with(|| vec![all; shape.cell_count()]);
            marks[shape.index(cell)] &= digits;
        }
    }

    /// The boxes, or the irregular regions that replace them.
    pub(crate) fn regions(&self) -> Vec<House> {
        self.regions.clone().unwrap_or_else(|| House::boxes(self.shape()).collect())
    }

    /// The number of each cell's region, in reading order.
    pub(crate) fn region_numbers(&self) -> Vec<Option<usize>> {
        let mut numbers = vec![None; self.shape().cell_count()];
        for region in self.regions() {
            region
                .cells
                .iter()
                .for_each(|&cell| numbers[self.shape().index(cell)] = Some(region.number));
        }
        numbers
    }

    /// The rows, then the columns, then the regions unless they only repeat those.
    pub(crate) fn houses(&self) -> Vec<House> {
        let mut houses: Vec<House> = House::lines(self.shape()).collect();
        if self.regions.is_some() || self.shape().has_boxes() {
            houses.extend(self.regions());
        }
        houses
    }

    pub(crate) fn has_irregular_regions(&self) -> bool {
        self.regions.is_some()
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Whether rows, columns and boxes are the only rules.
    pub(crate) fn has_ordinary_rules(&self) -> bool {
        self.regions.is_none() && self.rules.is_empty()
    }
}

impl Puzzle {
    /// A line for each irregular region and each rule beyond the houses.
    pub(crate) fn describe_rules(&self) -> Vec<String> {
        let regions = self.regions().into_iter().filter(|_| self.has_irregular_regions());
        let regions = regions.map(|region| format!("{region} ({})", list_cells(&region.cells)));
        regions.chain(self.rules().iter().map(ToString::to_string)).collect()
    }
}
