//! A sum of multiples of a row, a column and a digit, and its text.

use std::fmt;
use std::iter::Peekable;

/// The formula of a [`Numbering`](crate::Numbering), such as `81*(d-1)+9*(r-1)+c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinearSum {
    /// Of the row, the column and the digit, which count from 1.
    pub(super) weights: [i64; 3],
    pub(super) constant: i64,
}

const NAMES: [char; 3] = ['r', 'c', 'd'];

impl LinearSum {
    /// The one that is `first` for the first digit of r1c1.
    pub(super) fn starting_at(first: i64, weights: [i64; 3]) -> Self {
        Self { weights, constant: first - weights.iter().sum::<i64>() }
    }

    /// For a row, a column and a digit that count from 0.
    pub(super) fn at(self, place: [usize; 3]) -> i64 {
        (0..3).map(|axis| self.weights[axis] * (place[axis] as i64 + 1)).sum::<i64>()
            + self.constant
    }

    /// With the weights of row and column exchanged.
    pub(super) fn transposed(self) -> Self {
        let [row, column, digit] = self.weights;
        Self { weights: [column, row, digit], ..self }
    }

    /// 0 for the row, 1 for the column and 2 for the digit, the heaviest first.
    pub(super) fn axes(self) -> [usize; 3] {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| -self.weights[axis].abs());
        axes
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        /// It bounds the depth of brackets too.
        const LONGEST: usize = 200;
        let text = text.to_lowercase();
        let mut parser = Parser(text.chars().filter(|c| !c.is_whitespace()).peekable());
        let [row, column, digit, constant] = (text.len() <= LONGEST).then(|| parser.sum())??;
        let sum = Self { weights: [row, column, digit].map(i64::from), constant: constant.into() };
        parser.0.next().is_none().then_some(sum)
    }
}

/// Writes `(r-1)` and its like where that does away with the constant.
impl fmt::Display for LinearSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_lowered = |set: u8, axis: usize| set >> axis & 1 == 1;
        let rest = |set| {
            let lowered = (0..3).filter(|&axis| is_lowered(set, axis));
            self.constant + lowered.map(|axis| self.weights[axis]).sum::<i64>()
        };
        let set = (0..8).min_by_key(|&set| rest(set).abs()).unwrap_or(0);
        let term = |axis: usize| {
            let name = NAMES[axis];
            let name = if is_lowered(set, axis) { format!("({name}-1)") } else { name.into() };
            match self.weights[axis] {
                1 => format!("+{name}"),
                weight => format!("{weight:+}*{name}"),
            }
        };
        let constant = if rest(set) == 0 { String::new() } else { format!("{:+}", rest(set)) };
        f.write_str((self.axes().map(term).concat() + &constant).trim_start_matches('+'))
    }
}

/// The three weights, and then the constant.
type Terms = [i32; 4];

struct Parser<I: Iterator<Item = char>>(Peekable<I>);

/// `sum` plus `factor` times `terms`. `None` if a number gets too large.
fn add_multiple(mut sum: Terms, factor: i32, terms: Terms) -> Option<Terms> {
    for (total, term) in sum.iter_mut().zip(terms) {
        *total = total.checked_add(factor.checked_mul(term)?)?;
    }
    Some(sum)
}

impl<I: Iterator<Item = char>> Parser<I> {
    fn sum(&mut self) -> Option<Terms> {
        let (mut sum, mut sign) = (Terms::default(), self.0.next_if_eq(&'-').or(Some('+')));
        while let Some(next) = sign {
            sum = add_multiple(sum, if next == '-' { -1 } else { 1 }, self.product()?)?;
            sign = self.0.next_if(|&c| c == '+' || c == '-');
        }
        Some(sum)
    }

    /// The `*` may be left out. All factors but one must be numbers.
    fn product(&mut self) -> Option<Terms> {
        let mut product = self.factor()?;
        while self.0.peek().is_some_and(|c| !"+-)".contains(*c)) {
            self.0.next_if_eq(&'*');
            product = match (product, self.factor()?) {
                ([0, 0, 0, number], terms) | (terms, [0, 0, 0, number]) => {
                    add_multiple(Terms::default(), number, terms)?
                }
                _ => return None,
            };
        }
        Some(product)
    }

    fn factor(&mut self) -> Option<Terms> {
        let digits: String = std::iter::from_fn(|| self.0.next_if(char::is_ascii_digit)).collect();
        if !digits.is_empty() {
            return Some([0, 0, 0, digits.parse().ok()?]);
        }
        match self.0.next()? {
            '(' => self.sum().filter(|_| self.0.next() == Some(')')),
            name => {
                let axis = NAMES.iter().position(|&known| known == name)?;
                Some(std::array::from_fn(|k| i32::from(k == axis)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::strategies::cases;

    #[test]
    fn a_sum_is_read_however_it_is_written() {
        let digit_first = LinearSum::starting_at(1, [9, 1, 81]);
        assert_eq!(digit_first.to_string(), "81*(d-1)+9*(r-1)+c");
        for text in ["81(d - 1) + 9(R - 1) + c", "((d-1)*9+r-1)*9+c", "-90+c+9r+9*9*d"] {
            assert_eq!(LinearSum::parse(text), Some(digit_first), "{text}");
        }
        for text in ["", "r*c", "r+", "(r", "r)", "x+r", "r**2", "99999*99999*r", "r/2"] {
            assert_eq!(LinearSum::parse(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(cases(200))]

        #[test]
        fn what_is_written_reads_back(weights in [-3..200i64, -3..20i64, -3..3i64], constant in -300..9i64) {
            let sum = LinearSum { weights, constant };
            prop_assert_eq!(LinearSum::parse(&sum.to_string()), Some(sum));
        }
    }
}
