//! The backtracker's own set of digits. One word is enough up to 64 digits, and is far quicker.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use crate::puzzle::{Digit, DigitSet};

/// Bit k stands for the digit of index k.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mask<const W: usize>([u64; W]);

impl<const W: usize> Mask<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(digits: DigitSet) -> Self {
        if W == 1 {
            Self([digits.mask(); W])
        } else {
            digits.into_iter().map(Digit::index).collect()
        }
    }

    #[inline]
    pub fn from_low_bits(bits: u16) -> Self {
        Self(std::array::from_fn(|word| if word == 0 { bits.into() } else { 0 }))
    }

    /// All of a set that has no index above 15.
    #[inline]
    pub fn low_bits(self) -> u16 {
        self.0[0] as u16
    }

    /// The indices below this one.
    #[inline]
    pub fn below(index: usize) -> Self {
        Self(std::array::from_fn(|word| match index.saturating_sub(word * 64) {
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        }))
    }

    #[inline]
    pub fn only(index: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(W == 1 || word == index / 64) << (index % 64)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn contains(self, index: usize) -> bool {
        self.meets(Self::only(index))
    }

    /// For a set that is not empty.
    #[inline]
    pub fn is_single(self) -> bool {
        if W == 1 {
            self.0[0] & self.0[0].wrapping_sub(1) == 0
        } else {
            self.first() == self.last()
        }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// For a set that is not empty.
    #[inline]
    pub fn first(self) -> usize {
        let word = if W == 1 { 0 } else { self.0.iter().position(|&word| word != 0).unwrap_or(0) };
        64 * word + self.0[word].trailing_zeros() as usize
    }

    /// For a set that is not empty.
    #[inline]
    pub fn last(self) -> usize {
        let word = if W == 1 { 0 } else { self.0.iter().rposition(|&word| word != 0).unwrap_or(0) };
        64 * word + (self.0[word] | 1).ilog2() as usize
    }

    /// The indices, in rising order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let index = 64 * word + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(index)
        })
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const W: usize> FromIterator<usize> for Mask<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().fold(Self::EMPTY, |mask, index| mask | Self::only(index))
    }
}

impl<const W: usize> BitAnd for Mask<W> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Mask<W> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> Sub for Mask<W> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const W: usize> BitAndAssign for Mask<W> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for Mask<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
