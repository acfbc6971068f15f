//! Workloads for the stages of a frame, on a rig of a spine and four limbs.

use core::array::from_fn;
use core::hint::black_box;

use sinew::anim::{BlendOptions, Layer, apply_additive, blend, cross_fade};
use sinew::math::{Affine3, Angle, Dir3, Fx, Quat, Transform3, Vec3};
use sinew::skeleton::{Joint3, NO_PARENT, PreparedRig, Rig3, skinning_matrices};

use crate::Meter;

const JOINTS: usize = 16;
const PARENTS: [u16; JOINTS] = [NO_PARENT, 0, 1, 2, 0, 4, 5, 0, 7, 8, 2, 10, 11, 2, 13, 14];
const HIPS: [u16; 2] = [4, 7];

fn bent(axis: Dir3, degrees: i32) -> [Transform3; JOINTS] {
    from_fn(|joint| {
        let rotation = Quat::from_axis_angle(axis, Angle::degrees(degrees + 3 * joint as i32));
        let height = if joint == 0 { Fx::from_ratio(degrees, 40) } else { Fx::from_ratio(1, 4) };
        Transform3::from_position(Vec3::new(Fx::ZERO, height, Fx::ZERO)).with_rotation(rotation)
    })
}

pub fn measure(meter: &mut dyn Meter) {
    let (walk, run) = (bent(Dir3::X, 10), bent(Dir3::Z, 25));
    let joints: [_; JOINTS] = from_fn(|joint| Joint3::new(PARENTS[joint], walk[joint]));
    let mut words = [0; PreparedRig::len_for(JOINTS)];
    let rig = black_box(PreparedRig::prepare(&Rig3::new(&joints).unwrap(), &mut words).unwrap());
    let layers = [Layer::new(&walk, Fx::from_ratio(5, 8)), Layer::new(&run, Fx::from_ratio(3, 8))];
    let (mut pose, mut world) = (walk, [Affine3::IDENTITY; JOINTS]);

    meter.measure("cross-fade 16 joints", &["sinew_cross_fade"], 1, &mut |_| {
        cross_fade(black_box(&mut pose), black_box(&layers[1])).unwrap();
    });
    meter.measure("add a layer to 16 joints", &["sinew_apply_additive"], 1, &mut |_| {
        apply_additive(black_box(&mut pose), black_box(&layers[1])).unwrap();
    });
    meter.measure("blend two layers of 16 joints", &["sinew_blend"], 1, &mut |_| {
        blend(&rig, black_box(&layers), &BlendOptions::new(), black_box(&mut pose)).unwrap();
    });
    let exports = ["sinew_prepared_rig_forward_kinematics"];
    meter.measure("prepared forward kinematics, 16 joints", &exports, 1, &mut |_| {
        rig.forward_kinematics(black_box(&pose), black_box(&mut world)).unwrap();
    });
    let exports = ["sinew_prepared_rig_update_subtrees"];
    meter.measure("update two legs of 3 joints", &exports, 1, &mut |_| {
        rig.update_subtrees(black_box(&pose), black_box(&HIPS), black_box(&mut world)).unwrap();
    });
    let (inverse_binds, mut matrices) = (world.map(|matrix| matrix.inverse().unwrap()), world);
    meter.measure("16 skinning matrices", &["sinew_skinning_matrices"], 1, &mut |_| {
        skinning_matrices(black_box(&world), &[], &inverse_binds, black_box(&mut matrices))
            .unwrap();
    });
}
