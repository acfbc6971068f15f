//! The 2D solvers, each following a row of targets.

use sinew::Result;
use sinew::ik::{Ccd2Options, TwoBone2Options, ccd2_scratch_len, solve_ccd2, solve_two_bone2_pose};
use sinew::math::{Angle, Fx, Vec2};
use sinew::skeleton::{Bone2, BonePose2, NO_PARENT, Rig2, Skeleton2};

use crate::panel::{COLORS, Panel};

const TARGETS: [(i32, i32); 4] = [(50, 95), (100, 50), (115, -5), (150, -70)];

/// Equal bones that reach 140 together.
fn straight(count: u16) -> Vec<Bone2> {
    let length = Fx::from_ratio(140, count.into());
    let bone = |index: u16| match index.wrapping_sub(1) {
        NO_PARENT => Bone2::root(Vec2::ZERO, length),
        parent => Bone2::child(parent, Vec2::new(length, Fx::ZERO), length),
    };
    (0..count).map(bone).collect()
}

fn panel<T>(
    title: &'static str,
    bones: &[Bone2],
    solve: impl Fn(&mut Skeleton2<'_>, Vec2) -> Result<T>,
) -> Result<Panel> {
    let (mut panel, mut pose) = (Panel::flat(title), vec![BonePose2::default(); bones.len()]);
    let (mut skeleton, last) =
        (Skeleton2::at_rest(Rig2::new(bones)?, &mut pose)?, bones.len() as u16 - 1);
    for ((x, y), color) in TARGETS.into_iter().zip(COLORS) {
        solve(&mut skeleton, Vec2::from_ints(x, y))?;
        let origins = (0..=last).map(|bone| Ok(skeleton.world_matrix(bone)?.translation()));
        panel.limb(&origins.chain([skeleton.world_tip(last)]).collect::<Result<Vec<_>>>()?, color);
        panel.target(Vec2::from_ints(x, y), color);
    }
    Ok(panel)
}

pub fn two_bone() -> Result<Vec<Panel>> {
    let limb = |title, flip, scale| {
        let (mut bones, mut options) = (straight(2), TwoBone2Options::new());
        (bones[0].rest.scale, options.flip) = (scale, flip);
        panel(title, &bones, |limb, target| solve_two_bone2_pose(limb, 0, 1, target, &options))
    };
    Ok(vec![
        limb("the default side", false, Vec2::ONE)?,
        limb("flipped", true, Vec2::ONE)?,
        limb("upper bone scaled (1.1, 0.6)", false, Vec2::from_millis(1100, 600))?,
    ])
}

pub fn ccd() -> Result<Vec<Panel>> {
    let mut options = Ccd2Options::new();
    (options.chain_length, options.max_iterations) = (6, 40);
    let solve = |tail: &mut Skeleton2<'_>, target| {
        solve_ccd2(tail, 5, target, &options, &mut [0; ccd2_scratch_len(6)])
    };
    let most = Angle::degrees(35);
    let limited: Vec<_> =
        straight(6).into_iter().map(|bone| bone.with_limits(-most, most)).collect();
    Ok(vec![
        panel("no limits", &straight(6), solve)?,
        panel("each joint within 35°", &limited, solve)?,
    ])
}
