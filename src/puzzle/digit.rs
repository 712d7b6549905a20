//! Digits and sets of digits.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use super::Shape;

/// What a cell holds: a number from 1 to the grid's side, whatever symbol stands for it. Where a
/// puzzle's digits start at 0, that is the digit 1, and each counts for one less in its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, if it is from 1 to [`Shape::MAX_SIDE`].
    pub fn new(value: usize) -> Option<Self> {
        NonZeroU8::new(u8::try_from(value).ok()?).filter(|_| value <= Shape::MAX_SIDE).map(Self)
    }

    /// The value, from 1.
    pub fn value(self) -> usize {
        self.0.get().into()
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    pub(crate) fn index(self) -> usize {
        self.value() - 1
    }
}

impl Shape {
    /// What a digit counts for in the rules.
    pub(crate) fn number(self, digit: Digit) -> i64 {
        digit.index() as i64 + self.lowest()
    }

    /// The digit that counts for this number, if there is one.
    pub(crate) fn digit(self, number: i64) -> Option<Digit> {
        let is_digit = (self.lowest()..=self.highest()).contains(&number);
        is_digit.then(|| Digit::from_index((number - self.lowest()) as usize))
    }

    /// The digits whose numbers pass the test.
    pub(crate) fn digits_where(self, test: impl Fn(i64) -> bool) -> DigitSet {
        DigitSet::up_to(self.side()).filter(|digit| test(self.number(digit)))
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

const WORDS: usize = Shape::MAX_SIDE.div_ceil(64);

/// A set of digits, such as a cell's candidates. Collect one from digits, and iterate over it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet([u64; WORDS]);

impl DigitSet {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// The digits from 1 to `side`.
    pub(crate) fn up_to(side: usize) -> Self {
        Self(std::array::from_fn(|word| match side.saturating_sub(word * 64) {
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        }))
    }

    pub(crate) fn only(digit: Digit) -> Self {
        let mut set = Self::EMPTY;
        set.insert(digit);
        set
    }

    /// The set in which bit 0 of `mask` stands for the digit 1.
    pub(crate) fn from_mask(mask: u64) -> Self {
        let mut set = Self::EMPTY;
        set.0[0] = mask;
        set
    }

    /// The digits up to 64, as in [`Self::from_mask`].
    pub(crate) fn mask(self) -> u64 {
        self.0[0]
    }

    /// Whether the digit is a member.
    pub fn contains(&self, digit: Digit) -> bool {
        self.0[digit.index() / 64] >> (digit.index() % 64) & 1 == 1
    }

    pub(crate) fn insert(&mut self, digit: Digit) {
        self.0[digit.index() / 64] |= 1 << (digit.index() % 64);
    }

    /// Whether there is no member.
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The number of members.
    pub fn len(self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// How many digits there are up to its highest.
    pub(crate) fn width(self) -> usize {
        self.into_iter().last().map_or(0, Digit::value)
    }

    pub(crate) fn lowest(self) -> Option<Digit> {
        self.into_iter().next()
    }

    /// The digit, if there is exactly one.
    pub(crate) fn single(self) -> Option<Digit> {
        let mut digits = self.into_iter();
        digits.next().filter(|_| digits.next().is_none())
    }

    /// How many members are smaller than `digit`.
    pub(crate) fn rank(self, digit: Digit) -> usize {
        (self & Self::up_to(digit.index())).len()
    }

    pub(crate) fn filter(self, keep: impl Fn(Digit) -> bool) -> Self {
        self.into_iter().filter(|&digit| keep(digit)).collect()
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl BitAnd for DigitSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for DigitSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for DigitSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl BitAndAssign for DigitSet {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for DigitSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        let mut set = Self::EMPTY;
        digits.into_iter().for_each(|digit| set.insert(digit));
        set
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = Digits;
    fn into_iter(self) -> Digits {
        Digits { words: self.0, word: 0 }
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.into_iter().map(Digit::value)).finish()
    }
}

/// The members of a [`DigitSet`], in rising order.
pub struct Digits {
    words: [u64; WORDS],
    word: usize,
}

impl Iterator for Digits {
    type Item = Digit;

    fn next(&mut self) -> Option<Digit> {
        while let Some(bits) = self.words.get_mut(self.word) {
            if *bits != 0 {
                let index = self.word * 64 + bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                return Some(Digit::from_index(index));
            }
            self.word += 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_work_across_word_borders() {
        for side in [4, 63, 64, 65, 128, 225] {
            let all = DigitSet::up_to(side);
            let top = Digit::new(side).unwrap();
            assert!(all.into_iter().map(Digit::value).eq(1..=side));
            assert_eq!((all.len(), all.rank(top)), (side, side - 1));
            assert_eq!((all - DigitSet::up_to(side - 1)).single(), Some(top));
            assert_eq!(all.single(), None);
        }
    }

    #[test]
    fn digits_run_from_1_to_225() {
        assert_eq!([0, 226, 257].map(Digit::new), [None; 3]);
        assert_eq!(Digit::new(225).map(Digit::value), Some(225));
    }
}
