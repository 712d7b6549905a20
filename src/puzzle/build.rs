//! Turns a plain puzzle into a variant. Whatever gets past these checks can be solved and
//! written out, whether a reader or a program built it.

use super::Puzzle;
use super::alphabet::Alphabet;
use super::cell::Cell;
use super::digit::{Digit, DigitSet};
use super::house::{House, HouseKind};
use super::rule::{Line, Outside, Relation, Rule};
use super::shape::Shape;

/// Far above any real total, and far below where sums could overflow.
pub(crate) const LARGEST_NUMBER: u32 = 1_000_000;
/// A line may cross itself, but none is longer than this many grids.
const LONGEST_LINE: usize = 2;

/// Why a rule, a region, a candidate or an alphabet does not fit a [`Puzzle`], which is left as
/// it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(super) String);

type Fits = Result<(), PuzzleError>;

fn require(holds: bool, cause: impl FnOnce() -> String) -> Fits {
    if holds { Ok(()) } else { Err(PuzzleError(cause())) }
}

impl Puzzle {
    /// Adds a variant rule.
    ///
    /// # Errors
    /// If it does not fit this grid: a cell outside it, a cage that names a cell twice, and so on.
    /// A rule that merely leaves no solution is no error.
    pub fn add_rule(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        self.check_rule(&rule)?;
        self.rules.push(rule);
        Ok(())
    }

    /// Replaces the boxes by irregular regions, as in a jigsaw. Cells may be in no region. Regions
    /// that are the boxes of some [`Shape`] become that shape.
    ///
    /// # Errors
    /// If a region has more cells than there are digits, or fewer where rows have them all; if two
    /// overlap; or if a rule needs another region.
    pub fn set_regions(&mut self, mut regions: Vec<Vec<Cell>>) -> Result<(), PuzzleError> {
        let (shape, side) = (self.shape(), self.shape().side());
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
        let changed = Self {
            // Without boxes only the cells count, so equal jigsaws get equal shapes.
            givens: self.givens.reshaped(boxed.unwrap_or(shape.usual())),
            regions: boxed.is_none().then(|| regions.into_iter().enumerate().map(house).collect()),
            ..self.clone()
        };
        changed.rules.iter().try_for_each(|rule| changed.check_rule(rule))?;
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

    fn check_rule(&self, rule: &Rule) -> Fits {
        let shape = self.shape();
        match rule {
            Rule::RisingDiagonal
            | Rule::FallingDiagonal
            | Rule::AntiKnight
            | Rule::AntiKing
            | Rule::NonConsecutive
            | Rule::NegativeRatio
            | Rule::NegativeXv => Ok(()),
            Rule::DisjointGroups => require(self.region_houses().len() == shape.side(), || {
                "disjoint groups need every cell to be in a region".to_owned()
            }),
            Rule::ExtraRegion(cells) | Rule::Cage { cells, total: None } => {
                check_area(shape, cells)
            }
            Rule::Cage { cells, total: Some(total) } => {
                check_area(shape, cells).and(check_number(*total, 1))
            }
            Rule::Odd(cell) | Rule::Even(cell) | Rule::Maximum(cell) | Rule::Minimum(cell) => {
                check_line(shape, &[*cell])
            }
            Rule::Clone(pairs) => {
                check_length(shape, pairs.len())?;
                pairs.iter().try_for_each(|pair| check_line(shape, pair))
            }
            Rule::Quadruple { cells, digits } => {
                require(digits.len() <= 4, || {
                    format!("it has {} digits: expected up to 4", digits.len())
                })?;
                check_area(shape, cells).and(check_digits(shape, digits.iter().copied()))
            }
            Rule::Arrow { bulb, shaft } => {
                check_area(shape, bulb)?;
                // As drawn, it has one more cell: the one in the bulb.
                check_line(shape, shaft).and(check_length(shape, shaft.len() + 1))
            }
            &Rule::Outside { clue, first, direction, value } => {
                check_line(shape, &[first])?;
                let (down, right) = direction.step();
                let is_diagonal = clue == Outside::LittleKiller;
                let is_at_edge = shape.step(first, (-down, -right)).is_none();
                require(is_at_edge && is_diagonal == (down * right != 0), || {
                    let way = if is_diagonal { "diagonally" } else { "along a row or a column" };
                    format!("it must look in {way} from just outside the grid")
                })?;
                check_number(value, u32::from(is_diagonal))
            }
            &Rule::Indexer(indexer, cell) => {
                check_line(shape, &[cell])?;
                require(!self.indexed_by(indexer, cell).is_empty(), || {
                    format!("{cell} is in no region")
                })
            }
            Rule::Dot(cells, Relation::Difference(number) | Relation::Ratio(number)) => {
                check_area(shape, cells).and(check_number(*number, 0))
            }
            Rule::Dot(cells, Relation::X | Relation::V) => check_area(shape, cells),
            // Digits may not repeat on these two, so neither may cells.
            Rule::Line(Line::Renban | Line::Nabner, cells) => check_area(shape, cells),
            Rule::Line(Line::Whisper(gap), cells) => {
                check_line(shape, cells).and(check_number(*gap, 0))
            }
            Rule::Line(_, cells) => check_line(shape, cells),
        }
    }
}

fn check_number(number: u32, least: u32) -> Fits {
    require((least..=LARGEST_NUMBER).contains(&number), || {
        format!("its number is {number}: expected {least} to {LARGEST_NUMBER}")
    })
}

fn check_digits(shape: Shape, digits: impl IntoIterator<Item = Digit>) -> Fits {
    let side = shape.side();
    digits.into_iter().try_for_each(|digit| {
        require(digit.value() <= side, || format!("{digit} is no digit of a {side}x{side} grid"))
    })
}

fn check_length(shape: Shape, length: usize) -> Fits {
    require(length <= LONGEST_LINE * shape.cell_count(), || {
        format!("a list of {length} cells is too long for the grid")
    })
}

/// Some cells of the grid.
fn check_line(shape: Shape, cells: &[Cell]) -> Fits {
    let side = shape.side();
    require(!cells.is_empty(), || "it has no cells".to_owned())?;
    check_length(shape, cells.len())?;
    cells.iter().try_for_each(|cell| {
        require(shape.contains(*cell), || format!("{cell} is outside the {side}x{side} grid"))
    })
}

/// Some cells of the grid, and none twice.
fn check_area(shape: Shape, cells: &[Cell]) -> Fits {
    check_line(shape, cells).and_then(|()| check_once_each(cells))
}

fn check_once_each(cells: &[Cell]) -> Fits {
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    sorted
        .windows(2)
        .try_for_each(|pair| require(pair[0] != pair[1], || format!("it names {} twice", pair[0])))
}
