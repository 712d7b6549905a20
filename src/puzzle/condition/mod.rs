//! A rule of one's own: a proposition about cells in whole-number arithmetic.

mod parse;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

pub use parse::SyntaxError;

use super::cell::Cell;

/// What a [`Rule::Require`](super::Rule::Require) asks. It parses from and displays as text with
/// whole numbers, cells, `+ - * %`, `abs()`, `= != < <= > >=`, `and`, `or`, `not` and brackets.
///
/// ```
/// use sudoku_sat::{Grid, Puzzle, Rule, Shape, SolveOptions, count};
///
/// let mut puzzle = Puzzle::new(Grid::empty(Shape::with_side(4)?));
/// puzzle.add_rule(Rule::Require("r1c1 * r1c2 = 12".parse()?))?;
/// assert_eq!(count(&puzzle, &SolveOptions::default(), None, |_| ())?.count, 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Condition {
    text: String,
    proposition: Arc<Proposition>,
}

#[derive(Clone, Debug)]
pub(crate) enum Proposition {
    Compare(Term, Comparison, Term),
    All(Vec<Proposition>),
    Any(Vec<Proposition>),
    Not(Box<Proposition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Number(i64),
    Cell(Cell),
    Sum(Vec<Term>),
    Product(Vec<Term>),
    Remainder(Box<[Term; 2]>),
    Abs(Box<Term>),
}

impl Condition {
    pub(crate) fn proposition(&self) -> &Proposition {
        &self.proposition
    }
}

impl Proposition {
    /// Every term that is compared, in order.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::All(propositions) | Self::Any(propositions) => {
                propositions.iter().flat_map(Self::terms).collect()
            }
            Self::Not(proposition) => proposition.terms(),
        }
    }

    /// In the order in which they first come.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.terms().into_iter().for_each(|term| term.add_cells(&mut cells));
        cells
    }

    pub fn holds(&self, number_in: &dyn Fn(Cell) -> i64) -> bool {
        match self {
            Self::Compare(left, comparison, right) => {
                let (left, right) = (left.value(number_in), right.value(number_in));
                match comparison {
                    Comparison::Equal => left == right,
                    Comparison::Unequal => left != right,
                    Comparison::Less => left < right,
                    Comparison::AtMost => left <= right,
                    Comparison::Greater => left > right,
                    Comparison::AtLeast => left >= right,
                }
            }
            Self::All(propositions) => {
                propositions.iter().all(|proposition| proposition.holds(number_in))
            }
            Self::Any(propositions) => {
                propositions.iter().any(|proposition| proposition.holds(number_in))
            }
            Self::Not(proposition) => !proposition.holds(number_in),
        }
    }
}

impl Term {
    pub fn negated(self) -> Self {
        Self::Product(vec![Self::Number(-1), self])
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Cell(_) => &[],
            Self::Sum(terms) | Self::Product(terms) => terms,
            Self::Remainder(terms) => &terms[..],
            Self::Abs(term) => std::slice::from_ref(term),
        }
    }

    fn add_cells(&self, cells: &mut Vec<Cell>) {
        match self {
            Self::Cell(cell) if !cells.contains(cell) => cells.push(*cell),
            _ => self.parts().iter().for_each(|term| term.add_cells(cells)),
        }
    }

    /// A remainder is never negative, and division by 0 leaves all of the number.
    pub fn value(&self, number_in: &dyn Fn(Cell) -> i64) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Cell(cell) => number_in(*cell),
            Self::Sum(terms) => terms.iter().map(|term| term.value(number_in)).sum(),
            Self::Product(terms) => terms.iter().map(|term| term.value(number_in)).product(),
            Self::Remainder(terms) => {
                let [number, divisor] = terms.each_ref().map(|term| term.value(number_in));
                number.checked_rem_euclid(divisor).unwrap_or(number)
            }
            Self::Abs(term) => term.value(number_in).abs(),
        }
    }

    /// At least 1, and at least the size of its value and of every value on the way there.
    pub fn bound(&self, highest_digit: i64) -> i64 {
        let parts = self.parts().iter().map(|term| term.bound(highest_digit));
        match self {
            Self::Number(number) => number.abs().max(1),
            Self::Cell(_) => highest_digit,
            Self::Sum(_) => parts.fold(0, i64::saturating_add),
            Self::Product(_) => parts.fold(1, i64::saturating_mul),
            Self::Remainder(_) | Self::Abs(_) => parts.fold(1, i64::max),
        }
    }

    /// Whether it is a number plus multiples of cells.
    pub fn is_linear(&self) -> bool {
        let mut variable = self.parts().iter().filter(|term| !term.is_constant());
        match self {
            Self::Number(_) | Self::Cell(_) | Self::Sum(_) => variable.all(Self::is_linear),
            Self::Product(_) => {
                variable.next().is_none_or(Self::is_linear) && variable.next().is_none()
            }
            Self::Remainder(_) | Self::Abs(_) => variable.next().is_none(),
        }
    }

    fn is_constant(&self) -> bool {
        !matches!(self, Self::Cell(_)) && self.parts().iter().all(Self::is_constant)
    }
}

impl FromStr for Condition {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let proposition = Arc::new(parse::proposition(text)?);
        Ok(Self {
            text: text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(),
            proposition,
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl PartialEq for Condition {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Condition {}

impl Hash for Condition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With each cell holding the number of its column.
    fn holds(text: &str) -> bool {
        text.parse::<Condition>().unwrap().proposition().holds(&|cell| cell.column() as i64 + 1)
    }

    #[test]
    fn operators_bind_as_in_arithmetic() {
        for text in [
            "r1c2 + r1c3 * r1c4 = 14",
            "r1c9 - r1c3 - r1c2 = 4",
            "r1c5 * r1c3 % r1c4 * 2 == 6",
            "-r1c7 % 3 = 2 and r1c7 % 0 = 7 and r1c7 % -3 = 1",
            "ABS(R1C1-R1C4)=3",
            "r1c1 < r1c2 <= 2 < r1c3",
            "1 = 1 or 1 = 2 and 1 = 3",
            "not 1 = 2 and not (1 = 2 or (r1c1 + 1) * 2 != 4)",
            "r1c2 × r1c3 ≥ 6 and r1c2 ≠ 3",
        ] {
            assert!(holds(text), "{text}");
            assert!(!holds(&format!("not ({text})")), "{text}");
        }
    }

    #[test]
    fn faults_have_a_place_and_a_cause() {
        let deep = format!("{}1 = 1{}", "(".repeat(40), ")".repeat(40));
        let long = format!("r1c1{} = 1", " + 1".repeat(600));
        for (text, at, cause) in [
            ("r1c1 +", 6, "expected a number"),
            ("r1c1 + 2", 0, "expected a comparison"),
            ("r1c1 / 2 = 1", 5, "`/`"),
            ("(r1c1 = 2", 9, "expected `)`"),
            ("r1c1 = 2 3", 9, "`3`"),
            ("r0c1 = 2", 0, "`r0c1`"),
            ("(r1c1 = 2) + 1 = 2", 0, "expected a number"),
            ("r1c1 and r1c2 = 1", 0, "expected a comparison"),
            ("r1c1 = 99999999999999999999", 7, "limit"),
            (&deep, 32, "limit of 32"),
            (&long, 2003, "limit of 1000"),
        ] {
            let error = text.parse::<Condition>().unwrap_err();
            assert!(error.offset() == at && error.to_string().contains(cause), "{text}: {error:?}");
        }
    }
}
