//! URDF files as people and exporters write them.

use proptest::prelude::*;
use sinew_cli::robot::{Mechanism, Robot};

use crate::ik::*;

/// The rigs of one hinge about x reach these at −0.5 rad and at 45°.
const DOWN: &str = "x,y,z\n0,0.8776,-0.4794\n";
const UP: &str = "x,y,z\n0,0.7071,0.7071\n";

fn hinge(run: Run) -> (bool, f64) {
    let row = &named_rows(&run.succeeded())[0];
    (row["reached"] == 1.0, (row["j"] * 100.0).round() / 100.0)
}

#[test]
fn odd_files_are_read_as_ros_reads_them() {
    let latin1 = include_bytes!("../rigs/latin1.urdf");
    assert_eq!(hinge(ik(latin1, DOWN, "--tip tip")), (true, -0.5));
    for name in ["two-limits", "fixed-empty-axis", "fixed-blank-axis"] {
        assert_eq!(hinge(ik(rig(name), DOWN, "--tip tip")), (true, -0.5), "{name}");
    }
    let narrower = rig("two-limits").replacen("lower=\"-1\"", "lower=\"-0.3\"", 1);
    assert_eq!(hinge(ik(narrower, DOWN, "--tip tip")), (false, -0.3));
    let run = ik(rig("two-origins"), "x,y,z\n0,0.8776,0.5206\n", "--tip tip");
    assert_says(&run, &["line 2", "\"j\"", "only its first `<origin>`"]);
    assert_eq!(hinge(run), (true, -0.5));
}

#[test]
fn names_are_read_in_the_encoding_that_the_file_declares() {
    let limb = two_links(1.0, ELBOW);
    let (before, after) = limb.split_once("first").unwrap();
    for (encoding, bytes, name) in [
        ("ISO-8859-1", &b"\xe9paule"[..], "épaule"),
        ("UTF-8", b"\xe9paule", "épaule"),
        ("Shift_JIS", b"\x8c\xa8", "肩"),
        ("ISO-8859-1", "épaule".as_bytes(), "épaule"),
    ] {
        let start = format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>{before}");
        let run = ik([start.as_bytes(), bytes, after.as_bytes()].concat(), TARGETS, "").succeeded();
        assert_eq!(header(&run)[3], name);
    }
}

#[test]
fn a_quaternion_origin_is_read_from_version_1_1() {
    let limb = two_links(1.0, ELBOW);
    let rotated = |by: &str| limb.replacen("<axis", &format!("<origin {by}/><axis"), 1);
    let quaternion = rotated("quat_xyzw=\"0 0 2 2\"");
    let solved = |urdf: &str| ik(urdf, "x,y,z\n-1,1,0\n", "").succeeded();
    let row = &named_rows(&solved(&quaternion.replace("<robot", "<robot version=\"1.1\"")))[0];
    assert!(row["reached"] == 1.0 && row["first"].abs() < 0.002, "{row:?}");
    assert_eq!(solved(&quaternion).stdout, solved(&limb).stdout);
    assert_says(&solved(&quaternion), &["`quat_xyzw`", "1.1"]);
}

#[test]
fn limits_of_0_to_0_are_named_as_locked() {
    for limit in ["<limit lower=\"0\" upper=\"0\"/>", "<limit effort=\"1\" velocity=\"1\"/>"] {
        let run = ik(two_links(1.0, limit), TARGETS, "").succeeded();
        assert_says(&run, &["joint \"second\" is locked", "0 to 0"]);
        assert!(named_rows(&run).iter().all(|row| row["second"] == 0.0));
    }
    let led = ik(rig("mimic-negative").replace("0.8", "0"), DOWN, "--tip tip").succeeded();
    assert_says(&led, &["joint \"lead\" is locked"]);
}

#[test]
fn soft_limits_are_named_and_kept_on_request() {
    let urdf = rig("soft-limits");
    let run = ik(&urdf, UP, "--tip tip");
    assert_says(&run, &["tighter soft limits for \"j\"", "--soft-limits"]);
    assert_eq!(hinge(run), (true, 0.79));
    let run = ik(&urdf, UP, "--tip tip --soft-limits");
    assert!(!run.stderr.contains("soft"));
    assert_eq!(hinge(run), (false, 0.2));

    for unset in [urdf.replace("0.2", "0"), urdf.replace("soft_upper_limit=\"0.2\"", "")] {
        assert_eq!(hinge(ik(unset, UP, "--tip tip --soft-limits")), (true, 0.79));
    }
    let broken = urdf.replace("-0.2", "low");
    assert_eq!(hinge(ik(&broken, UP, "--tip tip")), (true, 0.79));
    ik(&broken, UP, "--tip tip --soft-limits").refused(&["\"j\"", "soft_lower_limit"]);
}

#[test]
fn a_lone_follower_moves_within_what_its_leaders_allow() {
    let run = ik(rig("mimic-chain"), UP, "--tip tip");
    assert_says(&run, &["\"j\" mimics \"l0\""]);
    assert_eq!((header(&run).len(), hinge(run)), (4, (true, 0.79)));
    // The joint between them goes no lower than 0.
    assert_eq!(hinge(ik(rig("mimic-chain"), DOWN, "--tip tip")), (false, 0.0));
    assert_eq!(hinge(ik(rig("mimic-chain"), UP, "--tip tip --lock l0=0.3")), (false, 0.3));
}

#[test]
fn a_clash_of_limits_is_named() {
    let run = ik(rig("mimic-negative"), DOWN, "--tip tip");
    assert_says(&run, &["\"j\" mimics \"lead\"", "-0.8 to 0", "0 to 0.8", "clash"]);
    assert_eq!(hinge(run), (false, 0.0));
    let apart = rig("mimic-negative").replace("multiplier", "offset=\"-1\" multiplier");
    ik(apart, DOWN, "--tip tip").refused(&["\"j\" mimics \"lead\"", "outside its limits"]);
}

#[test]
fn a_follower_off_the_way_holds_its_leader_back_unless_its_limits_clash() {
    let tilt = |urdf: String| {
        let run = ik(urdf, "x,y,z\n0,0,1\n", "--tip pupil").succeeded();
        ((named_rows(&run)[0]["tilt"] * 100.0).round(), run.stderr.contains("clash"))
    };
    assert_eq!(tilt(rig("lid")), (50.0, false));
    assert_eq!(tilt(rig("lid").replace("0.9", "0.61")), (30.0, false));
    assert_eq!(tilt(rig("lid").replace("0.9", "0").replace("-0.3", "0")), (50.0, true));
}

#[test]
fn a_cycle_of_couplings_or_an_unknown_leader_is_refused_by_name() {
    let finger = rig("finger");
    let cycle = finger.replacen("</joint>", "<mimic joint=\"pip\"/></joint>", 1);
    ik(cycle, TARGETS, "--tip tip").refused(&["\"mcp\"", "\"pip\"", "cycle"]);
    let mimics = |leader: &str| finger.replace("joint=\"mcp\"", &format!("joint=\"{leader}\""));
    ik(mimics("pip"), TARGETS, "--tip tip").refused(&["\"pip\" mimics \"pip\"", "cycle"]);
    ik(mimics("mpc"), TARGETS, "--tip tip").refused(&["\"pip\" mimics \"mpc\"", "no joint"]);
    let elsewhere =
        ik(rig("lid").replace("joint=\"tilt\"", "joint=\"tlt\""), TARGETS, "--tip pupil");
    assert_says(&elsewhere.succeeded(), &["\"lid\" mimics \"tlt\""]);
}

#[test]
fn a_bad_rig_is_refused_with_its_cause() {
    let limb = two_links(1.0, ELBOW);
    let nested = format!("<robot>{}{}</robot>", "<a>".repeat(100_000), "</a>".repeat(100_000));
    let with = |more: &str| limb.replace("</robot>", &format!("{more}</robot>"));
    let joint = |parent: &str, child: &str| {
        format!(
            r#"<joint name="{child}2" type="fixed"><parent link="{parent}"/><child link="{child}"/></joint>"#
        )
    };
    for (urdf, words) in [
        (two_links(1.0, ""), &["line 4", "\"second\"", "no `<limit>`"][..]),
        (limb.replace("2.5", "-1"), &["\"second\"", "lower limit"]),
        (limb.replace("2.5", "2,5"), &["line 5", "`upper`"]),
        (limb.replace("2.5", "${pi}"), &["xacro", "expand"]),
        (with("<xacro:include filename=\"more.xacro\"/>"), &["xacro", "expand"]),
        (limb.replace("0 0 1", "0 0 0"), &["\"first\"", "axis"]),
        (limb.replace("0 0 1", "0 NaN 1"), &["\"first\"", "3 numbers"]),
        (limb.replace("\"fixed\"", "\"floating\""), &["\"end\" is floating"]),
        (limb.replace("\"fixed\"", "\"welded\""), &["\"end\"", "welded"]),
        (limb.replace("link=\"tool\"", "link=\"tol\""), &["\"tol\"", "floor, a, b, tool"]),
        (with(&joint("tool", "floor")), &["cycle"]),
        (with(&joint("tool", "a")), &["already has a parent"]),
        (with(&format!("<link name=\"c\"/>{}", joint("c", "c"))), &["\"c2\"", "cycle"]),
        (
            with(&(0..5000).map(|index| format!("<link name=\"{index}\"/>")).collect::<String>()),
            &["4096"],
        ),
        (limb.replace("</robot>", ""), &["ends before"]),
        (nested, &["levels of nesting"]),
        (TARGETS.into(), &["not a URDF"]),
    ] {
        ik(&urdf, TARGETS, "").refused(&[&["rig.urdf"], words].concat());
    }
    ik(&limb, TARGETS, "--tip hand").refused(&["--tip", "\"hand\"", "floor, a, b, tool"]);
    ik(&limb, TARGETS, "--base b").refused(&["no joint moves"]);
    ik(&limb, TARGETS, "--metrics targets.csv").refused(&["is an input"]);
    assert_eq!(ik(&limb, TARGETS, "--tolerance NaN").code, Some(2));
}

#[test]
fn names_stay_text_and_a_broken_visual_does_no_harm() {
    let urdf = two_links(1.0, "<limit upper=\"2.5\"/>")
        .replace("\"first\"", "\"=1+1\"")
        .replace("\"second\"", "\"a,&quot;b\"")
        .replace(
            "<link name=\"a\"/>",
            "<link name=\"a\"><visual><geometry><blob/></geometry></visual></link>",
        );
    let run = ik(&urdf, "x,y,z\n", "").succeeded();
    assert_eq!(run.stdout, "reached,error,iterations,'=1+1,\"a,\"\"b\"\n");
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_numbers_and_mimics_give_an_articulation_or_a_named_refusal(
        joints in prop::collection::vec((0..3_usize, 0..8_usize, [0..9_usize, 0..9, 0..9, 0..9]), 4),
        base in 0..5_usize,
    ) {
        const NUMBERS: [f64; 9] = [0.0, 1.0, -1.0, 0.548, -0.3, 1e-7, 250.0, -1e9, 1e300];
        let joint = |(index, (kind, leader, numbers)): (usize, &(usize, usize, [usize; 4]))| {
            let (kind, [a, b, multiplier, offset]) = (["revolute", "continuous", "prismatic"][*kind], numbers.map(|at| NUMBERS[at]));
            let mimic = format!(r#"<mimic joint="{leader}" multiplier="{multiplier}" offset="{offset}"/>"#);
            format!(
                r#"<link name="{0}"/><joint name="{index}" type="{kind}"><parent link="{index}"/><child link="{0}"/>
                <origin xyz="0 1 0"/><limit lower="{1}" upper="{2}"/>{3}</joint>"#,
                index + 1, a.min(b), a.max(b), if *leader < index { &mimic } else { "" }
            )
        };
        let text = format!(r#"<robot><link name="0"/>{}</robot>"#, joints.iter().enumerate().map(joint).collect::<String>());
        let robot = Robot::parse(&text).unwrap();
        let made = Mechanism::new(&robot, base, &[4]).and_then(|mechanism| {
            let near = mechanism.with_travel(8.0);
            assert!(near.moving.iter().all(|moving| moving.limits.overlap(moving.joint.limits) == moving.limits));
            Ok(near.tables(near.precise_scale())?.articulation()?.value_count())
        });
        let refusal = made.err().map(|refusal| format!("{refusal:#}"));
        let is_named = |refusal: &String| ["joint \"", "no joint moves", "longer than"].iter().any(|words| refusal.contains(words));
        prop_assert!(refusal.as_ref().is_none_or(is_named), "{:?}: {}", refusal, text);
    }
}
