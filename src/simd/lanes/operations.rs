//! What every form of lanes can do. All of it wraps, and none of it panics.

use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Shl, Shr, Sub};

use crate::simd::StreamMut;

/// Work that is written once, for any number of lanes.
pub(crate) trait Kernel {
    type Output;

    /// Mark it `#[inline(always)]`, and every function and closure under it that touches lanes:
    /// only code that is inlined here is compiled with the vector instructions.
    fn run<V: Lanes>(self) -> Self::Output;
}

/// `COUNT` of `i32`.
///
/// `*` gives the low 32 bits of the product, and `>>` keeps the sign. Shifts are by 0 to 31 bits. A
/// comparison gives a mask, which is −1 where it holds and 0 elsewhere.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// 1, 4 or 8.
    const COUNT: usize;
    type Wide: Wide<Self>;

    /// Runs a closure, marked `#[inline(always)]`, as a function of its own with these lanes'
    /// instructions: for a stage that is rare, or whose locals must not add to its caller's stack.
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R;

    fn splat(value: i32) -> Self;
    /// The values of lanes 0 to `COUNT − 1`.
    fn from_fn(lane: impl FnMut(usize) -> i32) -> Self;
    /// One lane, counted round and round.
    fn lane(self, index: usize) -> i32;

    /// The first `COUNT` words, if there are so many.
    fn load_whole(words: &[i32]) -> Option<Self>;
    /// Writes the first `COUNT` words, if there are so many.
    fn store_whole(self, words: &mut [i32]) -> Option<()>;
    /// The little-endian word at each byte offset, however aligned. An offset outside the bytes
    /// takes the last four, or 0 if there are fewer.
    fn gather_bytes(bytes: &[u8], offset: Self) -> Self;
    /// The entry at each lane's low three bits. It is far quicker than a gather.
    fn look_up(self, table: &[i32; 8]) -> Self;
    /// Four words for each lane, as four sets of lanes.
    fn load_quads<'a>(quad: impl Fn(usize) -> &'a [i32; 4]) -> [Self; 4];
    /// The reverse, into four fields from `field` of the record that each lane names, in the
    /// lanes' order. A lane that names no record is skipped.
    fn store_quads<const N: usize>(
        columns: [Self; 4],
        records: &mut [[i32; N]],
        field: usize,
        index: impl Fn(usize) -> usize,
    );

    /// The first `COUNT` triples, which lie one after another. It is quicker than `load_records`.
    fn load_triples(triples: &[[i32; 3]]) -> Option<[Self; 3]>;
    /// The reverse, from element `first` of a stream. It writes nothing unless all have a place.
    fn store_triples(fields: [Self; 3], out: &mut StreamMut<'_, [i32; 3]>, first: usize);

    /// Quads side by side, untransposed: lane `i` is word `i % 4` of quad `i / 4`.
    fn join_quads<'a>(quad: impl Fn(usize) -> &'a [i32; 4]) -> Self;
    /// The reverse, for one of the quads.
    fn store_quad(self, which: usize, quad: &mut [i32; 4]);
    /// Each quad's word `word`, in all its four lanes.
    fn spread(self, word: usize) -> Self;

    /// A shift that brings in zeros.
    fn shr_unsigned(self, bits: u32) -> Self;
    /// By each lane's own count. One that is not from 0 to 31 leaves 0.
    fn shl_by(self, bits: Self) -> Self;
    /// By each lane's own count. One that is not from 0 to 31 leaves the sign.
    fn shr_by(self, bits: Self) -> Self;
    /// By each lane's own count. One that is not from 0 to 31 leaves 0.
    fn shr_unsigned_by(self, bits: Self) -> Self;
    /// 32 for 0.
    fn leading_zeros(self) -> Self;

    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn max_unsigned(self, other: Self) -> Self;
    fn abs(self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn greater_than(self, other: Self) -> Self;
    /// `negative` in the lanes where this is, as a mask that holds is, and `other` in the rest.
    fn select(self, negative: Self, other: Self) -> Self;
    /// One bit for each negative lane, with lane 0's lowest.
    fn sign_bits(self) -> u32;

    /// The exact product.
    fn times(self, other: Self) -> Self::Wide;
    /// The exact product of lanes that are taken as unsigned.
    fn times_unsigned(self, other: Self) -> Self::Wide;
    /// The product of the signed low halves plus that of the signed high halves.
    fn dot_halves(self, other: Self) -> Self;
    /// In each signed half, the product with a Q0.15 factor, halves upwards. Not for −1 × −1.
    fn scaled_halves(self, factor: Self) -> Self;

    /// The bits of the `f32` nearest to `self / 2^fraction_bits`, for up to 126 of them.
    #[cfg(feature = "float")]
    fn to_f32_bits(self, fraction_bits: u32) -> Self;

    inlined! {
        fn zero() -> Self {
            Self::splat(0)
        }
        /// Each lane's own number.
        fn indices() -> Self {
            Self::from_fn(|lane| lane as i32)
        }
        fn less_than(self, other: Self) -> Self {
            other.greater_than(self)
        }
        fn clamp(self, least: i32, most: i32) -> Self {
            self.max(Self::splat(least)).min(Self::splat(most))
        }
        /// Whether any lane is negative, as a mask that holds is.
        fn any(self) -> bool {
            self.sign_bits() != 0
        }
        /// Whether every lane is negative, as a mask that holds is.
        fn all(self) -> bool {
            self.sign_bits() == (1 << Self::COUNT) - 1
        }
        /// Whether every lane is 0.
        fn is_zero(self) -> bool {
            self.equals(Self::zero()).all()
        }
        /// The negative of this in the lanes where `sign` is negative.
        fn negated_where(self, sign: Self) -> Self {
            (self ^ (sign >> 31)) - (sign >> 31)
        }
        /// `self × factor / 2^bits` to nearest, halves upwards, for `bits` from 1 to 32.
        fn scaled(self, factor: Self, bits: u32) -> Self {
            Self::Wide::half(bits).plus(self, factor).narrow(bits)
        }
    }
}

/// As many `i64` as `V` has lanes. `>>` brings in zeros. Shifts are by 0 to 63 bits.
pub(crate) trait Wide<V: Lanes>:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn splat(value: i64) -> Self;
    fn from_halves(low: V, high: V) -> Self;
    /// `self + a × b`.
    fn plus(self, a: V, b: V) -> Self;
    /// `self − a × b`.
    fn minus(self, a: V, b: V) -> Self;
    /// The 32 bits from `bits` upwards, for `bits` from 0 to 32.
    fn narrow(self, bits: u32) -> V;
    /// By each lane's own count, from 0 to 63.
    fn shl_by(self, bits: V) -> Self;
    /// By each lane's own count, from 0 to 63. It brings in zeros.
    fn shr_by(self, bits: V) -> Self;
    /// The sum of all the lanes.
    fn total(self) -> i64;

    inlined! {
        /// The start of a sum that `narrow(bits)` is to round to nearest, halves upwards.
        fn half(bits: u32) -> Self {
            Self::splat((1 << bits) >> 1)
        }
        /// The high 32 bits, which hold the sign.
        fn high(self) -> V {
            self.narrow(32)
        }
    }
}

/// Marks each function `#[inline(always)]`, so that it takes on its caller's target features.
macro_rules! inlined {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}
pub(crate) use inlined;

/// Implements operators for one form of lanes, each from an expression.
macro_rules! operators {
    ($name:ident: $($operator:ident::$method:ident($a:ident $(, $b:ident: $other:ty)?) = $body:expr;)*) => {$(
        // A shift masks its count.
        #[allow(clippy::suspicious_arithmetic_impl)]
        impl core::ops::$operator$(<$other>)? for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self $(, $b: $other)?) -> Self {
                let $a = self;
                $body
            }
        }
    )*};
}
pub(crate) use operators;

/// An array whose element `i` is an expression of `i`. `map` and `from_fn` would be calls, outside
/// the kernel's instructions.
macro_rules! each {
    ($index:ident in 0..3 => $element:expr) => {
        $crate::simd::lanes::each!($index in [0, 1, 2] => $element)
    };
    ($index:ident in 0..4 => $element:expr) => {
        $crate::simd::lanes::each!($index in [0, 1, 2, 3] => $element)
    };
    ($index:ident in [$($value:expr),+] => $element:expr) => {
        [$({ let $index = $value; $element }),+]
    };
}
pub(crate) use each;
