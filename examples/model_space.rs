//! Solves a limb for an engine whose world is vast, in f64, and left-handed.

use glam::{DAffine3, DQuat, DVec3};
use sinew::ik::{Limb3, TwoBone3Options, solve_two_bone3};
use sinew::math::{FloatEdge, Vec3};

fn main() -> sinew::Result<()> {
    let model_to_world = DAffine3::from_rotation_translation(
        DQuat::from_rotation_y(1.0),
        DVec3::new(4e6, 0.0, -7e6),
    );
    let world_target = model_to_world.transform_point3(DVec3::new(0.2, 1.3, 0.4));
    let arm = Limb3::new(
        Vec3::from_millis(200, 1400, 0),
        Vec3::from_millis(500, 1400, -20),
        Vec3::from_millis(800, 1400, 0),
    );

    let in_model = model_to_world.inverse().transform_point3(world_target);
    let target = Vec3::from_f64(in_model.clamp_length_max(10_000.0).into())?;
    let solved = solve_two_bone3(&arm, target, &TwoBone3Options::new())?;
    let upper_turn = DQuat::from_array(solved.upper.to_f64());

    println!("{:?}: the upper arm turns by {upper_turn:.4}", solved.report.outcome);
    Ok(())
}
