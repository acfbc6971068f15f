//! Several tips, axes, postures and coupled joints.

use glam::{DAffine3, DVec3};

use crate::ik::judge::{Ask, Judge, table};
use crate::ik::*;

const TOLERANCE: f64 = 0.001;
/// A hundred targets round a circle that the Panda reaches.
const CIRCLE: &str = include_str!("../rigs/circle.csv");

fn points(tips: &[&str], rows: impl IntoIterator<Item = Vec<DVec3>>) -> String {
    let frames = |row: Vec<DVec3>| row.into_iter().map(DAffine3::from_translation).collect();
    table(tips, Ask::Position, &rows.into_iter().map(frames).collect::<Vec<_>>())
}

/// The odd arm, with a second one of two joints from its upper link.
fn two_arms() -> String {
    let branch = r#"<link name="spur"/><link name="claw"/><link name="nail"/>
        <joint name="lift" type="revolute"><parent link="upper"/><child link="spur"/>
          <origin xyz="0.05 0 0.1" rpy="0.3 0 0"/><limit lower="-1" upper="2"/></joint>
        <joint name="curl" type="revolute"><parent link="spur"/><child link="claw"/>
          <origin xyz="0 0.15 0"/><axis xyz="0 0 1"/><limit lower="0" upper="2"/></joint>
        <joint name="point" type="fixed"><parent link="claw"/><child link="nail"/>
          <origin xyz="0 0.1 0"/></joint></robot>"#;
    ODD_ARM.replace("</robot>", branch)
}

/// The most that any joint differs between two rows.
fn change(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).skip(3).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn humanoids_reach_with_all_their_limbs() {
    let g1 =
        ["left_rubber_hand", "right_rubber_hand", "left_ankle_roll_link", "right_ankle_roll_link"];
    let pr2 = ["l_gripper_tool_frame", "r_gripper_tool_frame"];
    let rates = [("robots/g1", "pelvis", &g1[..]), ("robots/pr2", "base_link", &pr2)].map(
        |(file, base, tips)| {
            let judge = Judge::new(&real_robot(file));
            [Ask::Position, Ask::Pose].map(|ask| judge.rate(base, tips, ask, TOLERANCE))
        },
    );
    assert!(
        rates.iter().all(|&[positions, poses]| positions >= 99.5 && poses >= 99.0),
        "{rates:?}"
    );
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn feet_a_coupled_fingertip_and_an_arm_of_five_joints_reach() {
    let rates = [
        (
            "urdf/solo12",
            "base_link",
            &["FL_FOOT", "FR_FOOT", "HL_FOOT", "HR_FOOT"][..],
            Ask::Position,
        ),
        ("robots/pr2", "base_link", &["r_gripper_l_finger_tip_link"], Ask::Position),
        ("robots/pr2", "base_link", &["r_gripper_r_finger_tip_link"], Ask::Pose),
        ("robots/pr2", "r_gripper_palm_link", &["r_gripper_r_finger_tip_link"], Ask::Position),
        ("robots/so101", "base_link", &["gripper_frame_link"], Ask::Axis(DVec3::Z)),
    ]
    .map(|(file, base, tips, ask)| Judge::new(&real_robot(file)).rate(base, tips, ask, TOLERANCE));
    assert!(rates.iter().all(|&rate| rate >= 99.5), "{rates:?}");
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn with_a_posture_the_panda_does_not_drift_and_follows_a_slow_target() {
    let panda = real_robot("urdf/panda");
    let run = ik(&panda, CIRCLE.repeat(50), "--tip panda_hand --posture mid --degrees").succeeded();
    let rows = rows(&run);
    assert!(rows.len() == 5000 && rows.iter().all(|row| row[0] == 1.0));
    let drift =
        rows[200..300].iter().zip(&rows[4900..]).map(|(a, b)| change(a, b)).fold(0.0, f64::max);
    println!("from lap 3 to lap 50: within {drift}°");
    assert!(drift <= 0.5);

    let line = (0..500).map(|frame| vec![DVec3::new(0.5, f64::from(frame) * 0.0002, 0.4)]);
    let line = points(&["panda_hand"], line);
    for posture in ["", "--posture mid"] {
        let rows =
            crate::ik::rows(&ik(&panda, &line, &format!("--tip panda_hand {posture}")).succeeded());
        let changes: Vec<_> = rows.windows(2).map(|pair| change(&pair[0], &pair[1])).collect();
        assert!(
            changes.iter().all(|change| (1e-4..0.01).contains(change)),
            "{posture}: {changes:?}"
        );
    }
}

#[test]
fn two_tips_share_their_joints_from_any_base() {
    let judge = Judge::new(&two_arms());
    assert!(judge.rate("floor", &["tool", "nail"], Ask::Position, TOLERANCE) >= 99.0);
    assert!(judge.rate("nail", &["tool", "camera"], Ask::Pose, TOLERANCE) >= 99.0);

    let targets = points(&["nail", "tool"], [vec![DVec3::new(0.1, 0.0, 0.3), DVec3::X * 4000.0]]);
    let run = ik(two_arms(), targets, "--tip nail --tip tool").succeeded();
    assert_eq!(
        header(&run)[3..],
        ["turn", "shoulder", "lift", "curl", "elbow", "extend", "roll", "pitch"]
    );
    let row = &named_rows(&run)[0];
    let distance = judge.frame("tool", row).translation.distance(DVec3::X * 4000.0);
    assert!((row["error"] - distance).abs() < 1e-4, "{distance} for {row:?}");
    assert_says(&run, &["missed 1 (1 too far)"]);
}

#[test]
fn an_axis_follows_a_direction_or_an_orientation_with_its_spin_free() {
    assert!(
        Judge::new(ODD_ARM).rate(
            "floor",
            &["tool"],
            Ask::Axis(DVec3::new(-1.0, 2.0, 0.5)),
            TOLERANCE
        ) >= 99.0
    );
    // The limb lies in a plane, so it cannot roll.
    let (limb, rolled) =
        (two_links(1.0, ELBOW), "x,y,z,roll (deg),pitch,yaw (deg)\n1,1,0,40,0,90\n");
    let reached = |flags| rows(&ik(&limb, rolled, flags).succeeded())[0][0];
    assert_eq!([reached(""), reached("--axis 1,0,0"), reached("--axis 0,1,0")], [0.0, 1.0, 0.0]);
}

#[test]
fn coupled_joints_move_together() {
    let geared = rig("finger").replace("<mimic ", "<mimic multiplier=\"-0.7\" offset=\"1.3\" ");
    let slide = geared
        .replacen("revolute", "prismatic", 1)
        .replacen("1.5", "0.05", 1)
        .replace("-0.7", "-20");
    for urdf in [rig("finger"), geared, slide] {
        assert_eq!(Judge::new(&urdf).rate("palm", &["tip"], Ask::Position, 1e-4), 100.0);
    }
    let held = ik(rig("finger"), TARGETS, "--tip tip --lock pip=0.4").succeeded();
    assert_eq!(rows(&held)[0][3..], [0.4, 0.4]);

    // The follower stops at 0.5, so its leader does.
    let short = rig("finger").replace("1.5\" effort=\"1\" velocity=\"5\"/><mimic", "0.5\"/><mimic");
    let bent = Judge::new(&short).frame("tip", &[("mcp".to_owned(), 1.0)].into()).translation;
    let run = ik(short, points(&["tip"], [vec![bent]]), "--tip tip").succeeded();
    assert!(change(&rows(&run)[0], &[0.0, 0.0, 0.0, 0.5, 0.5]) < 1e-6, "{run:?}");
    assert_says(&run, &["1 held by limits"]);
}

#[test]
fn a_leader_off_the_way_is_printed_if_several_joints_follow_it() {
    let motor = r#"<link name="rod"/><joint name="motor" type="prismatic"><parent link="palm"/>
        <child link="rod"/><limit lower="0" upper="0.01"/></joint></robot>"#;
    let urdf = (rig("finger").replacen(
        "</joint>",
        "<mimic joint=\"motor\" multiplier=\"100\"/></joint>",
        1,
    ))
    .replace("</robot>", motor);
    assert_eq!(header(&ik(&urdf, TARGETS, "--tip tip").succeeded())[3..], ["mcp", "pip", "motor"]);
    assert_eq!(Judge::new(&urdf).rate("palm", &["tip"], Ask::Position, 1e-4), 100.0);
}

#[test]
fn a_posture_is_kept_as_far_as_the_target_allows() {
    let posture =
        [("turn", 0.7), ("elbow", -0.5), ("extend", 0.02), ("roll", -1.0), ("pitch", 1.0)];
    let mut values: Values = posture.map(|(name, value)| (name.to_owned(), value)).into();
    values.insert("shoulder".into(), (1.8 + 4.6) / 2.0);
    let home = Judge::new(ODD_ARM).frame("tool", &values).translation;
    // Out, round a square and back.
    let corners = [DVec3::ZERO, DVec3::X, DVec3::X + DVec3::Z, DVec3::Z, DVec3::ZERO, DVec3::ZERO];
    let path = corners
        .windows(2)
        .flat_map(|ends| (0..20).map(|step| ends[0].lerp(ends[1], f64::from(step) / 20.0)));
    let flags = posture.map(|(name, value)| format!("{name}={value}")).join(",");
    let targets = points(&["tool"], path.map(|offset| vec![home + offset * 0.03]));
    let rows = named_rows(&ik(ODD_ARM, targets, &format!("--posture {flags}")).succeeded());
    assert!(rows.iter().all(|row| row["reached"] == 1.0));
    for row in [&rows[0], &rows[99]] {
        assert!(values.iter().all(|(name, value)| (row[name] - value).abs() < 0.005), "{row:?}");
    }
    assert_eq!(rows[98], rows[99], "a still target gives no tremble");
}

#[test]
fn wide_slides_keep_the_tolerance_on_a_long_way_and_back() {
    let urdf = rig("unbounded-slides");
    let targets = [1.0, 10.0, 100.0, -500.0, 1.0, 1.0].map(|far| DVec3::new(far, far / 2.0, 0.5));
    for posture in ["", "--posture mid"] {
        let flags = format!("--tip tip_link {posture}");
        let run = ik(&urdf, points(&["tip_link"], targets.map(|at| vec![at])), &flags).succeeded();
        for (row, target) in named_rows(&run).iter().zip(targets) {
            let distance = Judge::new(&urdf).frame("tip_link", row).translation.distance(target);
            assert!(row["reached"] == 1.0 && distance <= TOLERANCE, "{run:?}");
        }
        assert!(!run.stderr.contains("raised"), "{}", run.stderr);
    }
}
