//! Two lengths and a target to two angles: ours, and the textbook solve in f32.

use core::array::from_fn;
use core::f32::consts::PI;
use core::hint::black_box;

use micromath::F32Ext;
use sinew::ik::solve_two_bone2;
use sinew::math::{Angle, Fx, Vec2};

use crate::Meter;

pub const OURS: &str = "2D two-bone";
pub const ON_LIBM: &str = "2D two-bone, f32 on libm";
pub const WITH_OWN_ROOT: &str = "2D two-bone, f32 with the processor's square root";
pub const ON_MICROMATH: &str = "2D two-bone, f32 on micromath";

const RUNS: usize = 64;

/// A limb and a target that it can reach.
#[derive(Clone, Copy)]
pub struct Problem {
    pub upper: Fx,
    pub lower: Fx,
    pub target: Vec2,
    pub flip: bool,
}

impl Problem {
    /// Limbs of 30 to 100 pixels a segment, at every bend and in every direction.
    pub fn number(index: usize) -> Self {
        let spread = |salt: u32| ((index as u32 + 1).wrapping_mul(salt) >> 8) as i32;
        let length = |salt| Fx::from_int(30) + Fx::from_bits(spread(salt) >> 8) * Fx::from_int(70);
        let (upper, lower) = (length(0x9e37_79b9), length(0xc13f_a9a9));
        let [aim, bend] = [0x91e1_0da5, 0xd1b5_4a33].map(|salt| Angle::from_bits(spread(salt)));
        let tip = Vec2::new(upper, Fx::ZERO) + Vec2::new(lower, Fx::ZERO).rotated(bend);
        Self { upper, lower, target: tip.rotated(aim), flip: index % 2 == 1 }
    }

    /// The two lengths, and the target's x and y.
    pub fn floats(&self) -> [f32; 4] {
        [self.upper, self.lower, self.target.x, self.target.y].map(|v| v.to_bits() as f32 / 65536.0)
    }
}

/// The law of cosines, with one square root, two arccosines and one arctangent. It gives the two
/// angles and whether the target is within reach, and does not check its input.
macro_rules! textbook {
    ($name:ident, $sqrt:path, $acos:path, $atan2:path) => {
        #[inline(never)]
        pub fn $name([upper, lower, x, y]: [f32; 4], flip: bool) -> (f32, f32, bool) {
            let (square, upper_square, lower_square) =
                (x * x + y * y, upper * upper, lower * lower);
            let twice_upper = upper + upper;
            let at_root = (upper_square + square - lower_square) / (twice_upper * $sqrt(square));
            let at_elbow = (upper_square + lower_square - square) / (twice_upper * lower);
            let lead = $acos(at_root.clamp(-1.0, 1.0));
            let bend = PI - $acos(at_elbow.clamp(-1.0, 1.0));
            let (aim, reached) = ($atan2(y, x), at_elbow.abs() <= 1.0);
            if flip { (aim - lead, bend, reached) } else { (aim + lead, -bend, reached) }
        }
    };
}

/// The processor's own square root where it has one, which `libm` leaves unused on a Cortex-M.
#[inline(always)]
fn sqrt(square: f32) -> f32 {
    #[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
    // SAFETY: the hard-float ABI implies these instructions, which touch only the named registers.
    unsafe {
        // Rust passes no operand in the registers of a single-precision FPU.
        let mut bits = square.to_bits();
        core::arch::asm!(
            "vmov s0, {0}", "vsqrt.f32 s0, s0", "vmov {0}, s0",
            inout(reg) bits, out("s0") _, options(pure, nomem, nostack),
        );
        f32::from_bits(bits)
    }
    #[cfg(not(all(target_arch = "arm", target_abi = "eabihf")))]
    libm::sqrtf(square)
}

textbook!(on_libm, libm::sqrtf, libm::acosf, libm::atan2f);
textbook!(with_own_root, sqrt, libm::acosf, libm::atan2f);
textbook!(on_micromath, F32Ext::sqrt, F32Ext::acos, F32Ext::atan2);

pub(super) fn measure(meter: &mut dyn Meter) {
    let problems: [Problem; RUNS] = from_fn(Problem::number);
    let floats = problems.map(|problem| (problem.floats(), problem.flip));
    meter.measure(OURS, &["sinew_two_bone2_solve"], RUNS as u32, &mut |i| {
        let &Problem { upper, lower, target, flip } = black_box(&problems[i]);
        black_box(&solve_two_bone2(upper, lower, target, flip));
    });
    meter.measure(ON_LIBM, &[], RUNS as u32, &mut |i| {
        let &(problem, flip) = black_box(&floats[i]);
        black_box(&on_libm(problem, flip));
    });
    meter.measure(WITH_OWN_ROOT, &[], RUNS as u32, &mut |i| {
        let &(problem, flip) = black_box(&floats[i]);
        black_box(&with_own_root(problem, flip));
    });
    meter.measure(ON_MICROMATH, &[], RUNS as u32, &mut |i| {
        let &(problem, flip) = black_box(&floats[i]);
        black_box(&on_micromath(problem, flip));
    });
}
