//! What a puzzle is, and what it means to solve it.

mod alphabet;
mod build;
mod cell;
mod check;
mod cosmetic;
mod describe;
mod digit;
mod error;
mod fit;
mod graph;
mod grid;
mod house;
mod kinds;
mod language;
mod layout;
mod meaning;
mod named_rule;
mod overlap;
mod pattern;
mod premise;
mod rule;
mod shape;
mod slips;
mod source;
mod syntax;
mod verify;
mod wording;

use std::collections::HashSet;
use std::sync::Arc;

pub use alphabet::{Alphabet, AlphabetError};
pub use cell::{Cell, CellError, Direction};
pub(crate) use cell::{
    has_cell_name, join_words, list_cells, name_cells, or_list, parse_cell_name,
};
pub(crate) use check::{Check, LARGEST_WITH_SETS, Memory, Predicate, Purpose, Scan, Test};
pub(crate) use cosmetic::{Cosmetic, CosmeticKind, Position, colour_named};
pub(crate) use describe::{is_plain_sum, list_terms, parted, region_label};
pub use digit::{Digit, DigitSet, Digits};
pub(crate) use error::quote;
pub use error::{PuzzleError, SyntaxError};
pub(crate) use fit::{LARGEST_NUMBER, MOST_NESTED, MOST_RULES};
pub(crate) use graph::{Areas, Connected, components, distances};
pub use grid::Grid;
pub(crate) use house::{House, HouseKind};
pub(crate) use kinds::{Form, RULE_KINDS, RuleKind, Word, letters_of};
pub(crate) use language::{BUILT_IN_RULES, Calculation, Constraint, Origin, is_built_in_name};
pub use language::{OpenUnknown, OpenValue, Unknown, UnknownValue};
pub use layout::Layout;
pub(crate) use meaning::Definitions;
pub use named_rule::NamedRule;
pub use pattern::Pattern;
pub(crate) use pattern::{BREAK, Nfa};
pub use premise::Premise;
pub(crate) use premise::{Placement, only, without};
pub(crate) use rule::RuleIndex;
pub use rule::{Area, Indexer, Line, Outside, Relation, Rule, Unless};
pub use shape::{Shape, ShapeError};
pub(crate) use slips::cage_faults;
pub use slips::likely_slips;
pub use syntax::{Condition, Statement};
pub(crate) use syntax::{code_of, is_keyword, open_brackets};
pub use verify::Violation;
pub(crate) use verify::{Verifier, clashes, faults, shorten, verify};

/// A Sudoku: its givens, the candidates of each cell, and its rules.
///
/// Get one from [`Reader`](crate::Reader), with [`str::parse`], or from a [`Grid`] of givens.
/// [`Rule`] shows how to build a variant. Two puzzles are equal whatever the order of their rules.
#[derive(Clone, Debug)]
pub struct Puzzle {
    givens: Grid,
    alphabet: Alphabet,
    /// The digits that each cell may take, in reading order. `None` restricts nothing.
    pencil_marks: Option<Vec<DigitSet>>,
    /// Irregular regions, which replace the boxes.
    regions: Option<Vec<House>>,
    /// The rules beyond the houses.
    rules: Vec<Rule>,
    /// For each rule, whether it is out of force; empty if none is.
    waived: Vec<bool>,
    /// `None` if the engines can take all the rules as they stand.
    expansion: Option<Arc<language::Expansion>>,
    /// What pencil marks are to cells, for some of the expansion's variables.
    narrowed: Vec<(Cell, DigitSet)>,
    typed: Vec<source::Typed>,
}

impl Puzzle {
    /// The puzzle with these givens under the ordinary rules.
    pub fn new(givens: Grid) -> Self {
        Self {
            alphabet: Alphabet::default().for_shape(givens.shape()),
            givens: givens.without_unknowns(),
            pencil_marks: None,
            regions: None,
            rules: Vec::new(),
            waived: Vec::new(),
            expansion: None,
            narrowed: Vec::new(),
            typed: Vec::new(),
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

    /// The same rules with other givens.
    ///
    /// # Panics
    /// If the grid has another size.
    #[must_use]
    pub fn with_givens(&self, givens: Grid) -> Self {
        assert!(givens.shape().is_like(self.shape()), "the grid has another size");
        Self { givens: givens.without_unknowns(), ..self.clone() }
    }

    /// The same regions with other givens, no pencil marks, and only some of the rules in force.
    /// It is for solving, and cannot be written out.
    ///
    /// A waived rule asks nothing, but its mark stays: a dot still lifts a negative rule from its
    /// pair. So waiving a rule never loses a solution, as removing it can.
    pub(crate) fn stripped(&self, givens: Grid, keeps_rule: impl Fn(RuleIndex) -> bool) -> Self {
        let is_waived = |rule| !keeps_rule(rule) && self.can_lose(rule);
        Self {
            alphabet: self.alphabet.clone(),
            regions: self.regions.clone(),
            rules: self.rules.clone(),
            waived: (0..self.rules.len()).map(is_waived).collect(),
            expansion: self.expansion.clone(),
            ..Self::new(givens)
        }
    }

    /// For one that it [can lose](Self::can_lose).
    pub(crate) fn without_rule(&self, rule: RuleIndex) -> Self {
        debug_assert!(self.waived.is_empty());
        let mut puzzle = self.clone();
        puzzle.rules.remove(rule);
        puzzle.drop_text_of(rule);
        puzzle.expanded_anew()
    }

    /// The same alphabet, regions and rules, with other givens and candidates for the blanks.
    pub(crate) fn with_cells(&self, givens: Grid, candidates: impl Fn(Cell) -> DigitSet) -> Self {
        let mut puzzle =
            Self { givens: givens.without_unknowns(), pencil_marks: None, ..self.clone() };
        for cell in self.shape().cells() {
            if puzzle.givens.get(cell).is_none() {
                puzzle.restrict(cell, candidates(cell));
            }
        }
        puzzle
    }

    /// These givens and candidates under the regions and rules of a puzzle of like shape.
    pub(crate) fn under_rules_of(self, other: &Self) -> Self {
        let givens = self.givens.reshaped(other.shape());
        let alphabet = self.alphabet.for_shape(other.shape());
        Self { givens, alphabet, pencil_marks: self.pencil_marks, ..other.clone() }
    }

    /// The symbols in which its digits are written.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub(crate) fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: alphabet.for_shape(self.shape()), ..self }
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

    /// The digits that the cell's own given and pencil marks allow, with nothing deduced.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let (given, marks) = (self.givens.get(cell), self.pencil_marks(cell));
        given.map_or(marks, |given| marks & DigitSet::only(given))
    }

    /// The same for every cell, in reading order.
    pub(crate) fn all_candidates(&self) -> Vec<DigitSet> {
        let all = self.all_digits();
        let of_given = |given: Option<Digit>| given.map_or(all, DigitSet::only);
        let mut candidates: Vec<DigitSet> = self.givens.digits().map(of_given).collect();
        for (digits, &marks) in candidates.iter_mut().zip(self.pencil_marks.iter().flatten()) {
            *digits &= marks;
        }
        candidates
    }

    /// All that a cell or a variable can take, whatever is given.
    pub(crate) fn digits_of(&self, cell: Cell) -> DigitSet {
        cell.extra_index().map_or(self.all_digits(), |k| self.variables()[k].digits)
    }

    /// The candidates of every cell, and then for every variable.
    pub(crate) fn domains(&self) -> Vec<DigitSet> {
        let mut domains = self.all_candidates();
        domains.extend(self.variables().iter().map(|variable| variable.digits));
        self.narrowed
            .iter()
            .for_each(|&(cell, digits)| domains[self.shape().index(cell)] &= digits);
        domains
    }

    /// Narrows a cell's pencil marks, or a variable's domain, to `digits`.
    pub(crate) fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        let (shape, all) = (self.shape(), self.all_digits());
        if cell.is_extra() {
            self.narrowed.push((cell, digits));
        } else if !(all - digits).is_empty() {
            let marks = self.pencil_marks.get_or_insert_with(|| vec![all; shape.cell_count()]);
            marks[shape.index(cell)] &= digits;
        }
    }

    /// The cells of each box, or of each irregular region that stands in for them.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        self.region_houses().into_iter().map(|region| region.cells).collect()
    }

    /// The areas that a picture has thick lines around. With no boxes, they are the grids.
    pub(crate) fn drawn_regions(&self) -> Vec<Vec<Cell>> {
        let shape = self.shape();
        if self.has_regions() {
            return self.regions();
        }
        let (height, width) = shape.grid_size();
        shape.corners().iter().map(|corner| corner.block(height, width).collect()).collect()
    }

    /// The house that an indexer's digit points into; empty if the cell is in no such house.
    pub(crate) fn indexed_by(&self, indexer: Indexer, cell: Cell) -> Vec<Cell> {
        let shape = self.shape();
        match (indexer, &self.regions) {
            (Indexer::Row, _) => shape.ray(Cell::new(0, cell.column()), Direction::Down),
            (Indexer::Column, _) => shape.ray(Cell::new(cell.row(), 0), Direction::Right),
            (Indexer::Box, None) => {
                let places = 0..shape.box_height() * shape.box_width();
                places.map(|k| shape.cell_of_box(shape.box_of(cell), k)).collect()
            }
            (Indexer::Box, Some(regions)) => {
                let own = regions.iter().find(|region| region.cells.binary_search(&cell).is_ok());
                own.map(|region| region.cells.clone()).unwrap_or_default()
            }
        }
    }

    pub(crate) fn region_houses(&self) -> Vec<House> {
        self.regions.clone().unwrap_or_else(|| House::boxes(self.shape()).collect())
    }

    /// The number of each cell's region, in reading order.
    pub(crate) fn region_numbers(&self) -> Vec<Option<usize>> {
        let mut numbers = vec![None; self.shape().cell_count()];
        for (number, region) in self.region_houses().into_iter().enumerate() {
            region.cells.iter().for_each(|&cell| numbers[self.shape().index(cell)] = Some(number));
        }
        numbers
    }

    /// The rows, then the columns, then the regions, as far as no digit may repeat in them.
    pub(crate) fn houses(&self) -> Vec<House> {
        let lines = House::lines(self.shape());
        let mut houses =
            Vec::from_iter(lines.filter(|it| !self.missing_houses().contains(&it.kind)));
        if self.has_regions() {
            houses.extend(self.region_houses());
        }
        houses
    }

    /// Whether it has boxes or irregular regions that are houses, and more than its lines over again.
    pub(crate) fn has_regions(&self) -> bool {
        (self.regions.is_some() || self.shape().has_boxes())
            && !self.missing_houses().contains(&HouseKind::Box)
    }

    pub(crate) fn has_irregular_regions(&self) -> bool {
        self.regions.is_some()
    }

    /// The rules beyond rows, columns and regions.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules that a solution must keep: all but those that [`Self::stripped`] waived.
    pub(crate) fn rules_in_force(&self) -> impl Iterator<Item = (RuleIndex, &Rule)> {
        self.rules.iter().enumerate().filter(|&(index, _)| !self.is_waived(index))
    }

    fn is_waived(&self, rule: RuleIndex) -> bool {
        self.waived.get(rule) == Some(&true)
    }

    /// Whether the shape is ordinary, and rows, columns and boxes are the only rules.
    pub fn has_ordinary_rules(&self) -> bool {
        self.regions.is_none()
            && self.rules_in_force().next().is_none()
            && self.variables().is_empty()
            && self.shape().is_ordinary()
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        fn set(puzzle: &Puzzle) -> HashSet<&Rule> {
            puzzle.rules_in_force().map(|(_, rule)| rule).collect()
        }
        self.givens == other.givens
            && self.alphabet == other.alphabet
            && self.pencil_marks == other.pencil_marks
            && self.regions == other.regions
            && set(self) == set(other)
    }
}

impl Eq for Puzzle {}
