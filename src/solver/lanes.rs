//! Sets of codes as bits in a register: 64 in a plain word, 128 in a SIMD one.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub trait Lane:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const WIDTH: usize;
    /// A running count of set bits, good for [`RUN`] additions.
    type Count: Copy;

    fn from_words(words: [u64; 2]) -> Self;
    fn no_count() -> Self::Count;
    fn count_into(self, count: Self::Count) -> Self::Count;
    fn total(count: Self::Count) -> u32;
}

/// SIMD counts are kept per byte, and a byte overflows after this many additions of 8.
pub const RUN: usize = 31;

impl Lane for u64 {
    const WIDTH: usize = 64;
    type Count = u32;

    fn from_words(words: [u64; 2]) -> u64 {
        words[0]
    }

    fn no_count() -> u32 {
        0
    }

    fn count_into(self, count: u32) -> u32 {
        count + self.count_ones()
    }

    fn total(count: u32) -> u32 {
        count
    }
}

#[cfg(not(target_feature = "simd128"))]
pub type Wide = u128;

#[cfg(not(target_feature = "simd128"))]
impl Lane for u128 {
    const WIDTH: usize = 128;
    type Count = u32;

    fn from_words([low, high]: [u64; 2]) -> u128 {
        u128::from(high) << 64 | u128::from(low)
    }

    fn no_count() -> u32 {
        0
    }

    fn count_into(self, count: u32) -> u32 {
        count + self.count_ones()
    }

    fn total(count: u32) -> u32 {
        count
    }
}

#[cfg(target_feature = "simd128")]
pub use simd::Wide;

#[cfg(target_feature = "simd128")]
mod simd {
    use std::{
        arch::wasm32::*,
        ops::{BitAnd, BitOr, BitXor, Not},
    };

    #[derive(Clone, Copy)]
    pub struct Wide(v128);

    macro_rules! operator {
        ($name:ident, $method:ident, $instruction:ident) => {
            impl $name for Wide {
                type Output = Wide;

                fn $method(self, other: Wide) -> Wide {
                    Wide($instruction(self.0, other.0))
                }
            }
        };
    }
    operator!(BitAnd, bitand, v128_and);
    operator!(BitOr, bitor, v128_or);
    operator!(BitXor, bitxor, v128_xor);

    impl Not for Wide {
        type Output = Wide;

        fn not(self) -> Wide {
            Wide(v128_not(self.0))
        }
    }

    impl super::Lane for Wide {
        const WIDTH: usize = 128;
        type Count = v128;

        fn from_words([low, high]: [u64; 2]) -> Wide {
            Wide(u64x2(low, high))
        }

        fn no_count() -> v128 {
            u8x16_splat(0)
        }

        fn count_into(self, count: v128) -> v128 {
            u8x16_add(count, u8x16_popcnt(self.0))
        }

        fn total(count: v128) -> u32 {
            let pairs = u16x8_extadd_pairwise_u8x16(count);
            let quarters = u64x2_extract_lane::<0>(pairs) + u64x2_extract_lane::<1>(pairs);
            (quarters.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
        }
    }
}
