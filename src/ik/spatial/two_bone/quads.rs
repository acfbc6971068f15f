//! The usual limb on four lanes: bent, steered by a pole, and not yet at its target.
//!
//! It follows [`solve`](super::solution::solve) bit for bit, but takes nine inverse roots in three
//! goes. Any other limb, and any wrong input, gives `None` and is left to the scalar code.

use super::scalar::placed;
use super::segments::{ROUNDING, Segments};
use super::solution::Solution;
use super::triangle::{Triangle, angle_between, half_angle};
use super::types::{Limb3, Limb3Turns, TwoBone3Options, TwoBone3Result};
use crate::ik::Report;
use crate::ik::spatial::joint_space::{UNSCALED, rotation_in_own_space};
use crate::math::kernel::mul_unsigned;
use crate::math::quads::{InverseRoots, QuadQuat, SWAPPED, Vectors};
use crate::math::work::{V2, V3};
use crate::math::{Affine3, Angle, Fx, Quat, Vec3};
use crate::simd::quad::{Quads, lanes, order};

// The lanes of `offsets` and `directions`. `SWAPPED` exchanges the first two, and the last two.
const UPPER: i32 = 0;
const LOWER: i32 = 1;
const POLE: i32 = 2;
const TARGET: i32 = 3;

// The lanes of `normals`, `forwards` and `inwards`: the limb's plane now, and the one that is asked.
// Their inverse square roots leave two lanes free, which take those of half the bend.
const PRESENT_PLANE: usize = 0;
const HALF_BEND_COS: i32 = 1;
const HALF_BEND_SIN: i32 = 3;

/// Points and offsets of up to this many bits keep every product in its lane.
const COORDINATE_BITS: u32 = 29;

#[inline(always)]
pub(super) fn two_bone3(
    limb: &Limb3,
    target: &Vec3,
    options: &TwoBone3Options,
) -> Option<TwoBone3Result> {
    let quads = Quads::detect()?;
    quads.run(
        #[inline(always)]
        move || {
            let Solved { segments, rotations, tip, distance } =
                solve(quads, limb, target, options)?;
            let [upper, bend] = [rotations[0].to_quat(), rotations[1].to_quat()];
            placed(limb, &segments, &Solution { upper, bend, settled: false, tip, distance }).ok()
        },
    )
}

#[inline(always)]
pub(super) fn two_bone3_local(
    [root, mid]: [&Affine3; 2],
    tip: &Vec3,
    target: &Vec3,
    options: &TwoBone3Options,
) -> Option<Limb3Turns> {
    let quads = Quads::detect()?;
    quads.run(
        #[inline(always)]
        move || {
            let limb = Limb3::new(root.translation(), mid.translation(), *tip);
            let Solved { segments, rotations, distance, .. } =
                solve(quads, &limb, target, options)?;
            let frames = [Vectors::columns(quads, root), Vectors::columns(quads, mid)];
            let [upper, lower] = if are_rotations(frames) {
                let upper = in_own_space(frames[0], rotations[0]);
                QuadQuat::to_units([upper, in_own_space(frames[1], rotations[1])])
            } else {
                in_any_spaces([root, mid], [rotations[0].to_quat(), rotations[1].to_quat()])?
            };
            Some(Limb3Turns {
                upper,
                lower,
                report: Report::closed_form(distance, segments.reach()),
            })
        },
    )
}

struct Solved {
    segments: Segments,
    /// Those of [`Solution::upper`] and [`Solution::bend`].
    rotations: [QuadQuat; 2],
    tip: V3,
    distance: Fx,
}

#[inline(always)]
fn solve(quads: Quads, limb: &Limb3, target: &Vec3, options: &TwoBone3Options) -> Option<Solved> {
    let is_plain = options.twist == Angle::ZERO && options.mix == Fx::ONE && !options.keep_side;
    let lengths = [limb.upper_length.0, limb.lower_length.0];
    let pole = options.pole?;
    if !is_plain || options.check().is_err() || lengths[0] | lengths[1] < 0 {
        return None;
    }

    let [root, mid, tip, target] = [limb.root, limb.mid, limb.tip, *target].map(V3::from);
    let ends = Vectors::of(quads, [mid, tip, pole.into(), target]);
    let starts =
        Vectors::splat(quads, root).with::<{ lanes(&[LOWER]) }>(Vectors::splat(quads, mid));
    let offsets = ends - starts;
    let extents = offsets.extent();
    if !(extents | ends.extent()).fits(COORDINATE_BITS) {
        return None;
    }
    let inverses = InverseRoots::of(offsets.dot_wide(offsets));
    let (directions, [upper, lower, _, asked]) =
        (offsets.normalized(inverses), inverses.floating_roots());
    let segments = Segments::of(
        [
            (directions.get::<{ UPPER as usize }>(), upper),
            (directions.get::<{ LOWER as usize }>(), lower),
        ],
        &lengths,
    );

    let (normals, sizes) = offsets.along_cross(offsets.arranged::<SWAPPED>());
    let slack = segments.slack(ROUNDING);
    let bend_noise = quads.splat_wide(mul_unsigned(slack, segments.reach().0 as u32) as i64);
    let pole_noise = (extents | extents.arranged::<SWAPPED>()) * quads.splat(ROUNDING as i32);
    if !sizes.even_lanes_exceed(bend_noise.with::<{ lanes(&[POLE, TARGET]) }>(pole_noise)) {
        return None;
    }
    let (span, goal, distance) = segments.goal(
        target - root,
        || directions.get::<{ TARGET as usize }>(),
        asked,
        options.soften,
    );
    let (present, near) = (tip - root, move |a: i32, b| a.abs_diff(b) <= slack);
    if near(present.x, goal.x) && near(present.y, goal.y) && near(present.z, goal.z) {
        return None;
    }

    let triangle = Triangle::new(segments.lengths, span);
    let [cos, sin] = triangle.half_bend_squares();
    let squares =
        normals.dot_wide(normals).with::<{ lanes(&[HALF_BEND_COS]) }>(quads.splat_wide(cos));
    let inverses =
        InverseRoots::of(squares.with::<{ lanes(&[HALF_BEND_SIN]) }>(quads.splat_wide(sin)));
    let (normals, [_, cos, _, sin]) = (normals.normalized(inverses), inverses.roots().to_array());
    let half_bend = V2::new(cos, sin);

    let forwards = directions.arranged::<{ order([UPPER, UPPER, TARGET, TARGET]) }>();
    let (inwards, lower) = (normals.cross(forwards), directions.arranged::<SWAPPED>());
    let present = half_angle(
        lower.dot(forwards).to_array()[PRESENT_PLANE],
        lower.dot(inwards).to_array()[PRESENT_PLANE],
    );
    let bend = QuadQuat::about(normals, angle_between(present, half_bend));
    let [from, to] = QuadQuat::from_axes_unnormalized(forwards, inwards, normals);
    let upper = to.after_turn_back(triangle.half_lift(half_bend)).compose_conjugate(from);
    Some(Solved { segments, rotations: [upper, bend], tip: goal, distance })
}

#[inline(never)]
fn in_any_spaces([root, mid]: [&Affine3; 2], [upper, bend]: [Quat; 2]) -> Option<[Quat; 2]> {
    Some([rotation_in_own_space(root, upper)?, rotation_in_own_space(mid, bend)?])
}

/// Whether [`rotation_in_own_space`] is sure to find no scale and no mirror in two matrices: each x axis
/// has length 1, and is y × z to within ¼.
#[inline(always)]
fn are_rotations([first, second]: [Vectors; 2]) -> bool {
    const ODD: i32 = lanes(&[1, 3]);
    let x = first.with::<ODD>(second.arranged::<SWAPPED>());
    let y = first.arranged::<SWAPPED>().with::<ODD>(second);
    let (cross, quads) = (y.cross_wide(x.arranged::<{ order([2, 3, 2, 3]) }>()), x.x.quads());
    let (one, quarter) = (quads.splat(1 << 24), quads.splat_wide(1 << 46));
    let strays = (cross[0] - x.x * one + quarter)
        | (cross[1] - x.y * one + quarter)
        | (cross[2] - x.z * one + quarter);
    let excess = x.dot_wide(x) - quads.splat_wide(UNSCALED.start as i64);
    (excess | strays.shifted_right::<18>()).first_lanes_fit(29)
}

/// [`rotation_in_own_space`] of a rotation, before it is brought to length 1.
#[inline(always)]
fn in_own_space(axes: Vectors, rotation: QuadQuat) -> QuadQuat {
    let [x, y, z, _] = rotation.parts();
    let vector = axes.dot_wide(Vectors { x, y, z }).shifted_right::<24>().low();
    QuadQuat(vector.with::<{ lanes(&[3]) }>(rotation.0))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::scalar::{solve_by_scalars, solve_local_by_scalars};
    use super::*;
    use crate::CodePath;
    use crate::math::Transform3;

    const CASES: usize = 100_000;

    /// Points of every size. Some coincide, share an axis or a plane, or lie out of range.
    fn points(random: &mut Rng) -> [Vec3; 5] {
        let (size, flat) = (random.u32(..30), random.usize(..12));
        let mut points = [[0; 3]; 5];
        for index in 0..5 {
            let shift = if random.u8(..8) == 0 { random.u32(..32) } else { size };
            let fresh: [i32; 3] = core::array::from_fn(|_| random.i32(..) >> shift);
            points[index] = if random.u8(..40) == 0 { points[random.usize(..5)] } else { fresh };
            points[index].iter_mut().skip(flat).take(1).for_each(|coordinate| *coordinate = 0);
        }
        points.map(Vec3::from_bits)
    }

    fn options(random: &mut Rng, pole: Vec3) -> TwoBone3Options {
        let soften = Fx(if random.u8(..4) == 0 { random.i32(-99..66_000) } else { 0 });
        TwoBone3Options { pole: Some(pole), soften, ..TwoBone3Options::new() }
    }

    fn frame(random: &mut Rng, position: Vec3) -> Affine3 {
        let rotation = Quat::from_bits(core::array::from_fn(|_| random.i32(..))).normalized();
        let mut frame = Transform3::IDENTITY.with_rotation(rotation.unwrap()).to_affine().unwrap();
        let scale = random.choice([1, 1, 1, 1, 1, 1, -1, -1, 3, 0]).unwrap();
        for (row, coordinate) in frame.rows.iter_mut().zip(position.to_bits()) {
            *row = [row[0] * scale, row[1] * scale, row[2] * scale, coordinate];
        }
        frame
    }

    fn assert_most_were_taken(taken: usize) {
        assert_ne!(CodePath::detect(), CodePath::Scalar, "this processor has no vector path");
        assert!(taken > CASES / 2, "only {taken} were compared");
    }

    #[test]
    fn positions_on_the_vector_path_have_the_scalar_bits() {
        let (mut random, mut taken) = (Rng::with_seed(1), 0);
        for _ in 0..CASES {
            let [root, mid, tip, target, pole] = points(&mut random);
            let (mut limb, options) = (Limb3::new(root, mid, tip), options(&mut random, pole));
            if random.u8(..4) == 0 {
                let mut length = || Fx(random.i32(-1 << 26..) >> random.u32(..32));
                limb = limb.with_lengths(length(), length());
            }
            if let Some(solved) = two_bone3(&limb, &target, &options) {
                assert_eq!(Ok(solved), solve_by_scalars(&limb, target, &options), "{limb:?}");
                taken += 1;
            }
        }
        assert_most_were_taken(taken);
    }

    #[test]
    fn local_rotations_on_the_vector_path_have_the_scalar_bits() {
        let (mut random, mut taken) = (Rng::with_seed(2), 0);
        for _ in 0..CASES {
            let [root, mid, tip, target, pole] = points(&mut random);
            let [root, mid] = [root, mid].map(|position| frame(&mut random, position));
            let options = options(&mut random, pole);
            if let Some(rotations) = two_bone3_local([&root, &mid], &tip, &target, &options) {
                assert_eq!(
                    Ok(rotations),
                    solve_local_by_scalars(&root, &mid, tip, target, &options)
                );
                taken += 1;
            }
        }
        assert_most_were_taken(taken);
    }
}
