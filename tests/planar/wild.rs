//! No numbers overflow, and a refusal leaves the pose alone.

use proptest::prelude::*;
use sinew::ik::{Ccd2Options, TwoBone2Options, solve_two_bone2, solve_two_bone2_pose};
use sinew::math::{Affine2, Angle, Fx, Transform2, Vec2};
use sinew::skeleton::{Bone2, Inheritance};

use crate::common::{seeded, wild_bits};
use crate::planar::puppet::Puppet;

/// Scales are mostly within their range, or little would get past the checks.
fn wild_transform() -> impl Strategy<Value = Transform2> {
    let scale = || prop_oneof![3 => Just(1 << 16), 6 => wild_bits().prop_map(|bits| bits >> 8), 1 => wild_bits()];
    ([wild_bits(), wild_bits()], wild_bits(), [scale(), scale()]).prop_map(
        |(position, rotation, scale)| Transform2 {
            position: Vec2::from_bits(position),
            rotation: Angle::from_bits(rotation),
            scale: Vec2::from_bits(scale),
        },
    )
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn the_bare_solve_takes_any_bits(bits in prop::array::uniform4(wild_bits()), flip: bool) {
        let [upper, lower, x, y] = bits.map(Fx::from_bits);
        let valid = upper > Fx::ZERO && lower > Fx::ZERO && bits.iter().all(|&b| Fx::from_bits(b).in_range());
        prop_assert_eq!(solve_two_bone2(upper, lower, Vec2::new(x, y), flip).is_ok(), valid);
    }

    #[test]
    fn a_skeleton_takes_any_bits(
        nodes in prop::collection::vec((wild_transform(), prop::array::uniform4(wild_bits()), any::<bool>()), 2..4),
        transform in prop_oneof![Just(Transform2::IDENTITY), wild_transform()],
        target in [wild_bits(), wild_bits()],
        mix in prop_oneof![Just(1 << 16), 0..1 << 16],
        (by_matrix, flip) in any::<(bool, bool)>(),
    ) {
        let bones = (0_u16..).zip(&nodes).map(|(index, &(rest, [length, _, a, b], limited))| {
            let bone = Bone2::new(index.wrapping_sub(1), rest, Fx::from_bits(length));
            if limited { bone.with_limits(Angle::from_bits(a.min(b)), Angle::from_bits(a.max(b))) } else { bone }
        });
        let inheritance = if by_matrix { Inheritance::Matrix } else { Inheritance::Components };
        let mut start = Puppet { transform, inheritance, ..Puppet::new(bones.collect()) };
        start.pose.iter_mut().zip(&nodes).for_each(|(pose, node)| pose.angle = Angle::from_bits(node.1[1]));
        let (last, target, mut puppet) = (start.last(), Vec2::from_bits(target), start.clone());

        let skeleton = puppet.skeleton();
        let _ = skeleton.forward_kinematics(&mut vec![Affine2::IDENTITY; nodes.len()]);
        let _ = (skeleton.world_tip(last), skeleton.world_offset(last, target));

        let mut options = TwoBone2Options::new();
        (options.flip, options.mix) = (flip, Fx::from_bits(mix));
        prop_assert!(solve_two_bone2_pose(&mut puppet.skeleton(), last - 1, last, target, &options).is_ok() || puppet == start);

        let (mut puppet, mut options) = (start.clone(), Ccd2Options::new());
        (options.chain_length, options.tolerance, options.mix) = (3, Fx::ZERO, Fx::from_bits(mix));
        prop_assert!(puppet.ccd_with(last, target, &options).is_ok() || puppet == start);
    }
}
