//! A 16-bit number for each of the nine boxes, in one AVX2 register.

use std::arch::x86_64::*;

/// The bytes of the lanes that stand for boxes, as `movemask` reports them.
const USED_BYTES: i32 = 0x003f_3f3f;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Lanes(__m256i);

/// Defines a method that applies one instruction lane by lane.
macro_rules! lanewise {
    ($($(#[$doc:meta])* $name:ident = $instruction:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[target_feature(enable = "avx2")]
        pub fn $name(self, other: Self) -> Self {
            Self($instruction(self.0, other.0))
        }
    )*};
}

impl Lanes {
    lanewise! {
        and = _mm256_and_si256;
        or = _mm256_or_si256;
        xor = _mm256_xor_si256;
        plus = _mm256_add_epi16;
        minus = _mm256_sub_epi16;
        min = _mm256_min_epu16;
        /// All ones where the lanes are equal.
        equals = _mm256_cmpeq_epi16;
    }

    /// The lane of the box in this band and stack.
    pub const fn of_box(band: usize, stack: usize) -> usize {
        4 * band + stack
    }

    #[inline]
    pub fn load(lanes: [u16; 16]) -> Self {
        Self(bytemuck::cast(lanes))
    }

    #[inline]
    pub fn store(self) -> [u16; 16] {
        bytemuck::cast(self.0)
    }

    #[inline]
    pub fn splat(value: u16) -> Self {
        Self::load([value; 16])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn without(self, other: Self) -> Self {
        Self(_mm256_andnot_si256(other.0, self.0))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn without_lowest_bit(self) -> Self {
        self.and(self.minus(Self::splat(1)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn shifted_left<const BITS: i32>(self) -> Self {
        Self(_mm256_slli_epi16::<BITS>(self.0))
    }

    /// The number of ones among each lane's nine low bits.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn count_ones(self) -> Self {
        let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
        ));
        let nibble = |bits| Self(_mm256_shuffle_epi8(table, Self(bits).and(Self::splat(15)).0));
        nibble(self.0)
            .plus(nibble(_mm256_srli_epi16::<4>(self.0)))
            .plus(Self(_mm256_srli_epi16::<8>(self.0)))
    }

    /// For each box, the lanes of the next box in its band and of the one after, wrapping around.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn across_band(self) -> [Self; 2] {
        let next = _mm_setr_epi8(2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15);
        let after = _mm_setr_epi8(4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15);
        let rotate = |order| Self(_mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(order)));
        [rotate(next), rotate(after)]
    }

    /// The same down each stack.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn down_stack(self) -> [Self; 2] {
        [
            Self(_mm256_permute4x64_epi64::<0b11_00_10_01>(self.0)),
            Self(_mm256_permute4x64_epi64::<0b11_01_00_10>(self.0)),
        ]
    }

    /// Whether a comparison holds in every box.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn all(self) -> bool {
        _mm256_movemask_epi8(self.0) & USED_BYTES == USED_BYTES
    }

    /// The least value of any box, and its lane.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn least(self) -> (u16, usize) {
        let unused = Self(_mm256_setr_epi16(0, 0, 0, -1, 0, 0, 0, -1, 0, 0, 0, -1, -1, -1, -1, -1));
        let lanes = self.or(unused).0;
        // The instruction gives the value in the low half and its position in the high half.
        let search = |half| (_mm_cvtsi128_si32(_mm_minpos_epu16(half)) as u32).rotate_left(16);
        let best = search(_mm256_castsi256_si128(lanes))
            .min(search(_mm256_extracti128_si256::<1>(lanes)) + 8);
        ((best >> 16) as u16, (best & 15) as usize)
    }
}
