//! Solves three 2D limbs for a row of targets, and prints them as an SVG picture.
//!
//! `cargo run --example planar_solvers > docs/images/solvers-2d.svg`

use sinew::Result;
use sinew::ik::{Ccd2Options, Modifier2, TwoBone2Options, modifiers2_scratch_len, run_modifiers2};
use sinew::math::{Angle, Fx, Transform2, Vec2};
use sinew::skeleton::{NodeId, OwnedSkeleton2, Skeleton2};

const MOST_BONES: usize = 6;
const TARGETS: [(i32, i32); 4] = [(60, 95), (100, 50), (115, -5), (150, -75)];
const COLORS: [&str; 4] = ["#0072b2", "#009e73", "#e69f00", "#d55e00"];

fn chain(bones: i32, length: i32, limit: Option<Angle>) -> Result<OwnedSkeleton2<MOST_BONES>> {
    let (mut chain, mut parent, mut place) =
        (OwnedSkeleton2::new(), NodeId::SKELETON, Transform2::IDENTITY);
    let mut editor = chain.edit();
    for _ in 0..bones {
        parent = editor.add_bone(parent, "", place, Fx::from_int(length))?;
        editor.set_limits(parent, limit.map(|limit| (-limit, limit)))?;
        place.position.x = Fx::from_int(length);
    }
    Ok(chain)
}

fn panel(left: i32, title: &str, mut skeleton: Skeleton2<'_>, mut solver: Modifier2) -> Result<()> {
    println!(r#"<text x="{}" y="22" text-anchor="middle">{title}</text>"#, left + 110);
    println!(r#"<g transform="translate({} 150) scale(1 -1)">"#, left + 40);
    for ((x, y), color) in TARGETS.into_iter().zip(COLORS) {
        solver.target = Vec2::from_ints(x, y);
        let scratch = &mut [0; modifiers2_scratch_len(MOST_BONES, MOST_BONES)];
        run_modifiers2(&mut skeleton, &[solver], scratch, &mut [])?;
        print!(r#"<g stroke="{color}" fill="white"><circle cx="{x}" cy="{y}" r="7"/>"#);
        for bone in (0..skeleton.bone_count() as u16).rev() {
            let (Vec2 { x, y }, tip) =
                (skeleton.world_matrix(bone)?.translation(), skeleton.world_tip(bone)?);
            print!(r#"<path d="M{x:.1} {y:.1}L{:.1} {:.1}" stroke-width="4"/>"#, tip.x, tip.y);
        }
        for bone in 0..skeleton.bone_count() as u16 {
            let Vec2 { x, y } = skeleton.world_matrix(bone)?.translation();
            print!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"/>"#);
        }
        println!("</g>");
    }
    println!("</g>");
    Ok(())
}

fn main() -> Result<()> {
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="660" height="245" font-family="sans-serif" font-size="13">"#
    );
    println!(r#"<rect width="660" height="245" fill="white"/>"#);

    let mut arm = chain(2, 70, None)?;
    let two_bone = Modifier2::two_bone(&arm.skeleton(), 0, 1, Vec2::ZERO, &TwoBone2Options::new())?;
    panel(0, "two-bone", arm.skeleton(), two_bone)?;
    arm.skeleton().bone_mut(0)?.local.scale = Vec2::from_millis(1100, 600);
    panel(220, "upper bone scaled (1.1, 0.6)", arm.skeleton(), two_bone)?;

    let (mut tail, mut options) = (chain(6, 23, Some(Angle::degrees(35)))?, Ccd2Options::new());
    (options.chain_length, options.max_iterations) = (6, 40);
    let ccd = Modifier2::ccd(&tail.skeleton(), 5, Vec2::ZERO, &options)?;
    panel(440, "CCD, each joint within 35°", tail.skeleton(), ccd)?;
    println!("</svg>");
    Ok(())
}
