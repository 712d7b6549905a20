//! The symbols that stand for digits in the user's text.

use std::str::FromStr;
use std::sync::Arc;

use super::{Digit, DigitSet, Shape, join_words};

const ALPHANUMERIC: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// How digits are written. The default is decimal numbers.
///
/// It parses from the symbols in order, with ranges: `0-F`, `1-9A-G`, `A-Y`, `WORDPLAYS`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alphabet {
    symbols: Option<Arc<[char]>>,
    /// The decimal numbers start at 0, as its puzzle's digits do.
    from_zero: bool,
}

/// Why a text is no [`Alphabet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AlphabetError(String);

impl Alphabet {
    /// The `count` symbols from `first` on, in the order 0-9, A-Z.
    pub(crate) fn run(first: char, count: usize, lower_case: bool) -> Option<Self> {
        let start = ALPHANUMERIC.find(first)?;
        let run = ALPHANUMERIC.get(start..start + count)?.chars();
        Some(Self::of(run.map(|c| if lower_case { c.to_ascii_lowercase() } else { c }).collect()))
    }

    fn of(symbols: Vec<char>) -> Self {
        let decimal = symbols.iter().copied().eq(('1'..='9').take(symbols.len()));
        Self { symbols: (!decimal).then(|| symbols.into()), from_zero: false }
    }

    /// The same symbols, or the numbers of this shape's digits.
    pub(crate) fn for_shape(self, shape: Shape) -> Self {
        let from_zero = shape.lowest() == 0;
        let is_decimal =
            |symbols: &[char]| symbols.iter().copied().eq(('0'..='9').take(symbols.len()));
        let symbols = self.symbols.filter(|symbols| !(from_zero && is_decimal(symbols)));
        Self { from_zero: from_zero && symbols.is_none(), symbols }
    }

    /// The digit that is written as this decimal number.
    pub(crate) fn numbered(&self, number: u64) -> Option<Digit> {
        Digit::new(usize::try_from(number).ok()?.checked_add(self.from_zero.into())?)
    }

    /// The symbols in order, or `None` for decimal numbers.
    pub(crate) fn symbols(&self) -> Option<&[char]> {
        self.symbols.as_deref()
    }

    /// Whether each digit of a grid takes one character.
    pub(crate) fn is_packed(&self, side: usize) -> bool {
        self.symbols.is_some() || side <= 9 + usize::from(self.from_zero)
    }

    /// The digit for a symbol, in either case unless the alphabet tells the cases apart.
    pub(crate) fn digit(&self, symbol: char) -> Option<Digit> {
        let Some(symbols) = self.symbols() else {
            return self.numbered(symbol.to_digit(10)?.into());
        };
        let exact = symbols.iter().position(|&s| s == symbol);
        let index = exact.or_else(|| symbols.iter().position(|s| s.eq_ignore_ascii_case(&symbol)));
        index.map(Digit::from_index)
    }

    /// The symbol for a digit, or else its number.
    pub fn spell(&self, digit: Digit) -> String {
        match self.symbols().and_then(|symbols| symbols.get(digit.index())) {
            Some(symbol) => symbol.to_string(),
            None => (digit.value() - usize::from(self.from_zero)).to_string(),
        }
    }

    /// Names digits in a sentence: `1, 2 and 7`.
    pub(crate) fn name_digits(&self, digits: DigitSet) -> String {
        join_words(digits.into_iter().map(|digit| self.spell(digit)).collect())
    }

    /// The symbols in the short form that parses back, such as `1-9A-G`.
    pub(crate) fn describe(&self, side: usize) -> String {
        let Some(symbols) = self.symbols() else {
            return if self.from_zero { format!("0-{}", side - 1) } else { format!("1-{side}") };
        };
        let runs = symbols.chunk_by(|&a, &b| a.is_ascii_alphanumeric() && a as u32 + 1 == b as u32);
        runs.map(|run| match run {
            [first, _, _, .., last] if last.is_ascii_alphanumeric() => format!("{first}-{last}"),
            _ => run.iter().collect(),
        })
        .collect()
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        let refuse = |cause: String| Err(AlphabetError(cause));
        if text.strip_prefix("1-").is_some_and(|top| top.parse::<u8>().is_ok()) {
            return Ok(Self::default());
        }
        let mut symbols = Vec::new();
        let mut rest = &text.chars().collect::<Vec<_>>()[..];
        while let [first, tail @ ..] = rest {
            rest = tail;
            if let ['-', last, tail @ ..] = rest {
                let place = |c: &char| ALPHANUMERIC.find(c.to_ascii_uppercase());
                let Some((from, to)) = place(first).zip(place(last)).filter(|(a, b)| a < b) else {
                    return refuse(format!("{first:?} to {last:?} is not a range within 0-9, A-Z"));
                };
                let run = &ALPHANUMERIC[from..=to];
                let run = if last.is_lowercase() { run.to_lowercase() } else { run.to_owned() };
                symbols.extend(run.chars());
                rest = tail;
            } else if first.is_alphanumeric() {
                symbols.push(*first);
            } else {
                return refuse(format!("{first:?} cannot be a digit; use letters and numerals"));
            }
        }
        if !(Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&symbols.len()) {
            return refuse(format!("an alphabet has 4 to 225 symbols, not {}", symbols.len()));
        }
        match (1..symbols.len()).find(|&k| symbols[..k].contains(&symbols[k])) {
            Some(k) => refuse(format!("the symbol {:?} comes twice", symbols[k])),
            None => Ok(Self::of(symbols)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_expand_and_describe_back() {
        let cases = [("0-F", "0-9A-F", 16), ("1-9a-g", "1-9a-g", 16), ("WORD", "WORD", 4)];
        for (text, short, count) in cases {
            let alphabet: Alphabet = text.parse().unwrap();
            assert_eq!(alphabet.symbols().unwrap().len(), count);
            assert_eq!(alphabet.describe(count), short);
            assert_eq!(short.parse(), Ok(alphabet));
        }
    }

    #[test]
    fn decimal_alphabets_are_the_default() {
        for text in ["1-9", "123456", "1-16"] {
            assert_eq!(text.parse(), Ok(Alphabet::default()));
        }
    }

    #[test]
    fn bad_alphabets_are_refused() {
        for text in ["", "ABC", "ABCA", "F-0", "AB.D", "AB D"] {
            assert!(text.parse::<Alphabet>().is_err(), "{text}");
        }
    }
}
