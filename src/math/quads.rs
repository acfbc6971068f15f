//! The working vectors and the kernels on four lanes. Each gives the bits of its scalar namesake.

use core::ops::Sub;

use super::kernel::{INVERSE_ROOT, ONE};
use super::work::{V2, V3};
use super::{Affine3, Quat};
use crate::simd::quad::{Quad, Quads, WideQuad, lanes, order};

/// Each lane changes places with its neighbour.
pub(crate) const SWAPPED: i32 = order([1, 0, 3, 2]);

#[inline(always)]
fn round_unit(wide: WideQuad) -> Quad {
    (wide + wide.quads().splat_wide(1 << 29)).shifted_right::<30>().low()
}

/// The inverse roots of four squares. A square of 0 has root 0, and nothing else of use.
#[derive(Clone, Copy)]
pub(crate) struct InverseRoots {
    fraction: Quad,
    mantissa: Quad,
    shift: WideQuad,
}

impl InverseRoots {
    #[inline(always)]
    pub fn of(squares: WideQuad) -> Self {
        let quads = squares.quads();
        let zeros = squares.leading_zeros() & quads.splat_wide(62);
        let filled = squares << zeros;
        let (fraction, seed) =
            (filled.shifted_right::<32>().low(), filled.interpolate(&INVERSE_ROOT));
        let once = fraction.times_unsigned(seed).shifted_right::<16>().low();
        let cubed = once.times_unsigned(seed.times_unsigned(seed).low()).shifted_right::<32>();
        let mantissa = (seed * quads.splat(3 << 14) - cubed).low() - quads.splat(1);
        Self { fraction, mantissa, shift: zeros.shifted_right::<1>() }
    }

    /// The same roots in an [`order`].
    #[inline(always)]
    pub fn arranged<const ORDER: i32>(self) -> Self {
        Self {
            fraction: self.fraction.arranged::<ORDER>(),
            mantissa: self.mantissa.arranged::<ORDER>(),
            shift: self.shift.arranged::<ORDER>(),
        }
    }

    #[inline(always)]
    pub fn normalize(self, terms: Quad) -> Quad {
        let half = terms.quads().splat_wide(1 << 31);
        (((terms * self.mantissa) << self.shift) + half).shifted_right::<32>().low()
    }

    #[inline(always)]
    fn halves(self) -> WideQuad {
        self.fraction.times_unsigned(self.mantissa).shifted_right::<31>()
    }

    #[inline(always)]
    pub fn floating_roots(self) -> [(u32, i32); 4] {
        let (halves, shifts) = (self.halves().low().to_array(), self.shift.low().to_array());
        core::array::from_fn(|lane| (halves[lane] as u32, shifts[lane] - 1))
    }

    /// For squares below 2⁶⁰.
    #[inline(always)]
    pub fn roots(self) -> Quad {
        let quads = self.shift.quads();
        let doubled = self.halves() >> (self.shift - quads.splat_wide(2));
        (doubled + quads.splat_wide(1)).shifted_right::<1>().low()
    }

    /// Below this a root is one of the two integers around the truth.
    pub const EXACT_BELOW: u64 = 1 << 50;

    /// The square roots rounded down, of squares below [`Self::EXACT_BELOW`].
    #[inline(always)]
    pub fn floor_roots(squares: WideQuad) -> Quad {
        let roots = Self::of(squares).roots();
        roots - (squares - roots * roots).shifted_right::<63>().low()
    }
}

/// Four vectors, one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors {
    pub x: Quad,
    pub y: Quad,
    pub z: Quad,
}

macro_rules! each_axis {
    (|$($vector:ident),+| $body:expr) => {
        Vectors {
            x: { $(let $vector = $vector.x;)+ $body },
            y: { $(let $vector = $vector.y;)+ $body },
            z: { $(let $vector = $vector.z;)+ $body },
        }
    };
}

impl Vectors {
    #[inline(always)]
    pub fn of(quads: Quads, [a, b, c, d]: [V3; 4]) -> Self {
        each_axis!(|a, b, c, d| quads.of([a, b, c, d]))
    }

    #[inline(always)]
    pub fn splat(quads: Quads, vector: V3) -> Self {
        each_axis!(|vector| quads.splat(vector))
    }

    /// A matrix's x, y and z axes, and its translation.
    #[inline(always)]
    pub fn columns(quads: Quads, Affine3 { rows: [x, y, z] }: &Affine3) -> Self {
        Self { x: quads.load(x), y: quads.load(y), z: quads.load(z) }
    }

    #[inline(always)]
    pub fn get<const LANE: usize>(self) -> V3 {
        V3::new(self.x.to_array()[LANE], self.y.to_array()[LANE], self.z.to_array()[LANE])
    }

    #[inline(always)]
    pub fn arranged<const ORDER: i32>(self) -> Self {
        let own = self;
        each_axis!(|own| own.arranged::<ORDER>())
    }

    #[inline(always)]
    pub fn with<const LANES: i32>(self, other: Self) -> Self {
        let own = self;
        each_axis!(|own, other| own.with::<LANES>(other))
    }

    #[inline(always)]
    pub fn extent(self) -> Quad {
        self.x.abs() | self.y.abs() | self.z.abs()
    }

    #[inline(always)]
    pub fn dot_wide(self, other: Self) -> WideQuad {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn dot(self, directions: Self) -> Quad {
        round_unit(self.dot_wide(directions))
    }

    #[inline(always)]
    pub fn cross_wide(self, other: Self) -> [WideQuad; 3] {
        [
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        ]
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let [x, y, z] = self.cross_wide(other);
        Self { x: round_unit(x), y: round_unit(y), z: round_unit(z) }
    }

    /// The cross products, which are below 2⁶², at a size that fits; and a bound on each as it was.
    #[inline(always)]
    pub fn along_cross(self, other: Self) -> (Self, WideQuad) {
        let ([x, y, z], quads) = (self.cross_wide(other), self.x.quads());
        let size = x.magnitude() | y.magnitude() | z.magnitude();
        let shift = quads.splat_wide(34) - (size | quads.splat_wide(1 << 29)).leading_zeros();
        (Self { x: (x >> shift).low(), y: (y >> shift).low(), z: (z >> shift).low() }, size)
    }

    #[inline(always)]
    pub fn normalized(self, inverses: InverseRoots) -> Self {
        let own = self;
        each_axis!(|own| inverses.normalize(own))
    }
}

impl Sub for Vectors {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let own = self;
        each_axis!(|own, other| own - other)
    }
}

/// One quaternion, with x, y, z and w in the lanes.
#[derive(Clone, Copy)]
pub(crate) struct QuadQuat(pub Quad);

impl QuadQuat {
    /// The rotations with the axes in lane 0 and in lane 2, each at some length from ½ to 1.
    #[inline(always)]
    pub fn from_axes_unnormalized(x: Vectors, y: Vectors, z: Vectors) -> [Self; 2] {
        let Vectors { x: xx, y: xy, z: xz } = each_axis!(|x| x.shifted_right::<2>());
        let Vectors { x: yx, y: yy, z: yz } = each_axis!(|y| y.shifted_right::<2>());
        let Vectors { x: zx, y: zy, z: zz } = each_axis!(|z| z.shifted_right::<2>());
        let (one, sum, difference) = (xx.quads().splat(ONE >> 2), xx + yy, yy - xx);
        let lines = [
            [one - zz - difference, xy + yx, xz + zx, yz - zy],
            [xy + yx, one - zz + difference, yz + zy, zx - xz],
            [xz + zx, yz + zy, one + zz - sum, xy - yx],
            [yz - zy, zx - xz, xy - yx, one + zz + sum],
        ];
        let mut chosen = lines[0];
        for (part, chosen) in chosen.iter_mut().enumerate() {
            let flipped = difference.choose(lines[0][part], lines[1][part]);
            *chosen = zz.choose(flipped, sum.choose(lines[2][part], lines[3][part]));
        }
        Quad::even_lanes(chosen).map(Self)
    }

    /// The turn about the axis in lane 0, by the angle whose half is (cosine, sine).
    #[inline(always)]
    pub fn about(axes: Vectors, half: V2) -> Self {
        let ([axis, _], quads) =
            (Quad::even_lanes([axes.x, axes.y, axes.z, axes.z]), axes.x.quads());
        Self(round_unit(axis * quads.splat(half.y)).with::<{ lanes(&[3]) }>(quads.splat(half.x)))
    }

    #[inline(always)]
    pub fn to_quat(self) -> Quat {
        Quat::from_bits(self.0.to_array())
    }

    /// Each component in all four lanes.
    #[inline(always)]
    pub fn parts(self) -> [Quad; 4] {
        [
            self.0.arranged::<{ order([0; 4]) }>(),
            self.0.arranged::<{ order([1; 4]) }>(),
            self.0.arranged::<{ order([2; 4]) }>(),
            self.0.arranged::<{ order([3; 4]) }>(),
        ]
    }

    /// The inverse of `first`, and then this rotation.
    #[inline(always)]
    pub fn compose_conjugate(self, Self(first): Self) -> Self {
        let [x, y, z, w] = self.parts();
        Self(round_unit(
            w * first.signed([-1, -1, -1, 1])
                + x * first.arranged::<{ order([3, 2, 1, 0]) }>().signed([1, 1, -1, 1])
                + y * first.arranged::<{ order([2, 3, 0, 1]) }>().signed([-1, 1, 1, 1])
                + z * first.arranged::<SWAPPED>().signed([1, -1, 1, 1]),
        ))
    }

    /// A turn backwards about z by the angle whose half is (cosine, sine), and then this rotation.
    #[inline(always)]
    pub fn after_turn_back(self, half: V2) -> Self {
        let (quads, crossed) =
            (self.0.quads(), self.0.arranged::<SWAPPED>().signed([-1, 1, -1, 1]));
        Self(round_unit(self.0 * quads.splat(half.x) + crossed * quads.splat(half.y)))
    }

    /// Two rotations, neither of them zero, at length 1.
    #[inline(always)]
    pub fn to_units([Self(a), Self(b)]: [Self; 2]) -> [Quat; 2] {
        let (first, second) = (a * a, b * b);
        let pairs = first.with::<{ lanes(&[1, 3]) }>(second)
            + second.with::<{ lanes(&[1, 3]) }>(first).arranged::<SWAPPED>();
        let inverses = InverseRoots::of(pairs + pairs.arranged::<{ order([2, 3, 0, 1]) }>());
        [
            Self(inverses.arranged::<{ order([0; 4]) }>().normalize(a)).to_quat(),
            Self(inverses.arranged::<{ order([1; 4]) }>().normalize(b)).to_quat(),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_roots_are_exact() {
        let Some(quads) = Quads::detect() else { return };
        let roots = (1..InverseRoots::EXACT_BELOW.isqrt()).step_by(97).chain(1..999);
        for square in
            roots.flat_map(|root| [-1, 0, root as i64].map(|off| root.pow(2) as i64 + off))
        {
            let found = InverseRoots::floor_roots(quads.splat_wide(square)).to_array();
            assert_eq!(found, [square.isqrt() as i32; 4], "{square}");
        }
    }
}
