//! `sinew ik`, judged by forward kinematics in f64 on the URDF as written.

mod common;

use std::fmt::Write;
use std::fs;
use std::io::Read;

use common::{Run, sinew, test_data};
use glam::{DAffine3, DQuat, DVec3};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use sinew_cli::commands::ik::targets::Targets;
use urdf_rs::{Joint, JointType};

/// Tilted origins, axes of other lengths, limits across 180°, a slide and a side branch.
const ODD_ARM: &str = include_str!("rigs/odd_arm.urdf");

const TARGETS: &str = "x,y,z\n0.25,0.1,0.3\n-0.2,0.125,0.4\n";

fn ik(urdf: &str, targets: impl AsRef<[u8]>, more: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rig.urdf"), urdf).unwrap();
    fs::write(folder.path().join("targets.csv"), targets).unwrap();
    let tip: &[&str] = if more.contains(&"--tip") { &[] } else { &["--tip", "tool"] };
    sinew(&folder, [&["ik", "rig.urdf", "--targets", "targets.csv"], tip, more].concat())
}

fn rows(run: &Run) -> Vec<Vec<f64>> {
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    run.stdout.lines().skip(1).map(row).collect()
}

/// A link's frame in the root's.
fn frame(joints: &[Joint], link: &str, value: &dyn Fn(&str) -> f64) -> DAffine3 {
    let Some(joint) = joints.iter().find(|joint| joint.child.link == link) else {
        return DAffine3::IDENTITY;
    };
    let ([roll, pitch, yaw], axis) =
        (joint.origin.rpy.0, DVec3::from(joint.axis.xyz.0).normalize_or_zero());
    let turn =
        DQuat::from_rotation_z(yaw) * DQuat::from_rotation_y(pitch) * DQuat::from_rotation_x(roll);
    let motion = match joint.joint_type {
        JointType::Fixed => DAffine3::IDENTITY,
        JointType::Prismatic => DAffine3::from_translation(axis * value(&joint.name)),
        _ => DAffine3::from_axis_angle(axis, value(&joint.name)),
    };
    frame(joints, &joint.parent.link, value)
        * DAffine3::from_rotation_translation(turn, joint.origin.xyz.0.into())
        * motion
}

/// The per cent of 1,000 reachable targets that `--cold` reaches. Every row must keep to the limits
/// and be truthful.
fn rate(urdf: &str, [base, tip]: [&str; 2], full_pose: bool, tolerance: f64) -> f64 {
    let joints = urdf_rs::read_from_string(urdf).unwrap().joints;
    let range = |name: &str| match joints.iter().find(|joint| joint.name == name).unwrap() {
        Joint { joint_type: JointType::Continuous, .. } => -4.0..=4.0,
        joint => joint.limit.lower..=joint.limit.upper,
    };
    let place = |value: &dyn Fn(&str) -> f64| {
        let placed = frame(&joints, base, value).inverse() * frame(&joints, tip, value);
        (placed.translation, DQuat::from_mat3(&placed.matrix3))
    };
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut targets = String::from(if full_pose { "x,y,z,qx,qy,qz,qw\n" } else { "x,y,z\n" });
    let mut target = || {
        let pose: Vec<_> = joints
            .iter()
            .map(|joint| (&joint.name, random.random_range(range(&joint.name))))
            .collect();
        let (at, turn) = place(&|name| pose.iter().find(|value| value.0 == name).unwrap().1);
        let orientation = if full_pose {
            format!(",{},{},{},{}", turn.x, turn.y, turn.z, turn.w)
        } else {
            String::new()
        };
        writeln!(targets, "{},{},{}{orientation}", at.x, at.y, at.z).unwrap();
        (at, turn)
    };
    let wanted: Vec<_> = (0..1000).map(|_| target()).collect();

    let run = ik(
        urdf,
        targets,
        &["--base", base, "--tip", tip, "--cold", "--tolerance", &tolerance.to_string()],
    )
    .succeeded();
    let names: Vec<&str> = run.stdout.lines().next().unwrap().split(',').collect();
    let (rows, mut reached) = (rows(&run), 0);
    assert_eq!((&names[..3], rows.len()), (&["reached", "error", "iterations"][..], 1000));
    for (row, (position, rotation)) in rows.iter().zip(wanted) {
        let (at, turn) = place(&|name| {
            names.iter().position(|known| *known == name).map_or(0.0, |column| row[column])
        });
        let between = turn * rotation.inverse();
        let is_near = at.distance(position) <= tolerance
            && (!full_pose || 2.0 * between.xyz().length() <= 0.002);
        assert!(
            (row[1] - at.distance(position)).abs() < tolerance / 20.0 && (is_near || row[0] == 0.0),
            "{row:?}"
        );
        assert!(
            names.iter().zip(row).skip(3).all(|(name, value)| range(name).contains(value)),
            "{row:?}"
        );
        reached += u32::from(row[0] == 1.0);
    }
    let iterations = rows.iter().map(|row| row[2]).sum::<f64>() / 1000.0;
    println!(
        "{tip}, full pose {full_pose}, within {tolerance}: {reached} of 1000, {iterations} iterations on average"
    );
    f64::from(reached) / 10.0
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_robots_reach_their_targets() {
    for (file, links, poses) in [
        ("panda", ["panda_link0", "panda_hand"], &[false, true][..]),
        ("panda", ["panda_link0", "panda_rightfinger"], &[true]),
        ("ur5_robot", ["world", "tool0"], &[false, true]),
        ("solo12", ["base_link", "FL_FOOT"], &[false]),
    ] {
        let urdf = fs::read_to_string(test_data(&format!("urdf/{file}.urdf"))).unwrap();
        for &full_pose in poses {
            assert!(rate(&urdf, links, full_pose, 0.001) >= 99.5);
            assert!(rate(&urdf, links, full_pose, 0.00002) >= 99.0);
        }
    }
}

#[test]
fn an_odd_rig_reaches_its_targets_from_any_base() {
    for links in [["floor", "tool"], ["camera", "tool"], ["tool", "floor"]] {
        assert!(rate(ODD_ARM, links, false, 0.001) >= 99.5);
        assert!(rate(ODD_ARM, links, true, 0.001) >= 99.5);
    }
}

fn two_links(length: f64, second: &str) -> String {
    format!(
        r#"<robot name="limb"><link name="floor"/><link name="a"/><link name="b"/><link name="tool"/>
        <joint name="first" type="revolute"><parent link="floor"/><child link="a"/><axis xyz="0 0 1"/>
          <limit lower="-1.5707963267948966" upper="1.5707963267948966" velocity="1"/></joint>
        <joint name="second" type="revolute"><parent link="a"/><child link="b"/><axis xyz="0 0 1"/>
          <origin xyz="{length} 0 0"/>{second}</joint>
        <joint name="end" type="fixed"><parent link="b"/><child link="tool"/><origin xyz="{length} 0 0"/></joint>
        </robot>"#
    )
}

const ELBOW: &str = r#"<limit lower="0" upper="2.5" velocity="1"/>"#;

#[test]
fn rigs_of_any_size_are_as_precise() {
    for length in [1e-4, 0.02, 50_000.0] {
        assert_eq!(rate(&two_links(length, ELBOW), ["floor", "tool"], false, length * 1e-4), 100.0);
    }
}

#[test]
fn degrees_and_warm_starts() {
    let run = ik(&two_links(1.0, ELBOW), "x,y,z\n1,1,0\n1,1,0\n", &["--degrees"]).succeeded();
    let rows = rows(&run);
    assert!(rows[0][3].abs() < 0.1 && (rows[0][4] - 90.0).abs() < 0.1, "{rows:?}");
    assert_eq!((rows[1][2], &rows[1][3..]), (0.0, &rows[0][3..]));
}

#[test]
fn a_missed_target_is_a_row_with_the_nearest_pose() {
    let run = ik(&two_links(1.0, ELBOW), "x,y,z\n0,3,0\n3000,4000,0\n", &[]).succeeded();
    let rows = rows(&run);
    assert!(
        rows[0][0] == 0.0 && (rows[0][1] - 1.0).abs() < 1e-4 && (rows[1][1] - 4998.0).abs() < 1e-3,
        "{rows:?}"
    );
    assert!(run.stderr.contains("missed 2"));
}

#[test]
fn targets_as_people_save_them_give_the_clean_result() {
    let clean = ik(ODD_ARM, TARGETS, &[]).succeeded().stdout;
    let utf16 = format!("\u{feff}{TARGETS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "\u{feff}x,y,z\r\n0.25,0.1,0.3\r\n-0.2,0.125,0.4",
        "x,y,z\r0.25,0.1,0.3\r-0.2,0.125,0.4\r",
        "sep=;\nx;y;z\n0,25;0,1;0,3\n;;\n\u{2212}0,2;0,125;4E-1\n",
        "Z\tnote\tX\tY\n0.3\t\t0.25\t0.1\n0.4\ta, b; c\t-0.2\t0.125\n",
        "Targets in x, y and z; 5\" high\n\n x , y , z \n +0.25 , \"0.1\" , .3 \n  \n-0.2,0.125,0.4,,\n",
        "note,\"x\",y,z\n\"two\nlines, \"\"quoted\"\"\",0.25,\"0,1\",0.3\n5\" bolt,-0.2,0.125,0.4\n",
        "x (mm),y [cm],z (m)\n250,10,0.3\n-200,12.5,0.4\n",
        "# x y z\n0.25  0.1 0.3\n# second\n -0.2 0.125 0.4\n",
        "x,y,z,qx,qy,qz,qw\n0.25,0.1,0.3,,,,\nx,y,z,qx,qy,qz,qw\n-0.2,0.125,0.4\n",
    ];
    let latin1 = b"x,y,z,\xe9tape\n0.25,0.1,0.3,\xe0\n-0.2,0.125,0.4,\n".to_vec();
    for bytes in texts.map(Vec::from).into_iter().chain([utf16, latin1]) {
        assert_eq!(
            ik(ODD_ARM, &bytes, &[]).succeeded().stdout,
            clean,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_bad_cell_gets_its_row_and_column() {
    for cell in ["abc", "NaN", "-inf", "1e999", "16384", "", "1.2.3", "\"1,234\""] {
        let targets = format!("title\r\nx,y,z\r\n\r\n0.25,0.1,0.3\r\n0,{cell},0\r\n");
        ik(ODD_ARM, targets, &[]).refused(&["targets.csv", "row 5, column y"]);
    }
    for (targets, words) in [
        ("", "no row names the columns"),
        ("1,2,3\n", "no row names the columns"),
        ("x,y,height\n", "no column z"),
        ("x,y,z,X\n", "two columns are named x"),
        ("x,y,z,qx,qy,qz\n", "no column qw"),
        ("x (in),y,z\n", "the units are"),
        ("x,y,z\n0,25,0,1,0,3\n", "row 2 has 6 cells"),
        ("x,y,z\n0,0\n", "row 2, column z"),
        ("x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0\n", "row 2, columns qx"),
        ("x,y,z,note\n0,0,0,\"open\n1,1,1\n", "row 2 opens a quote"),
    ] {
        ik(ODD_ARM, targets, &[]).refused(&[words]);
    }
}

#[test]
fn rows_stream_and_an_endless_row_is_refused() {
    let endless = |start: &'static str| {
        Targets::new(start.as_bytes().chain(std::io::repeat(b'1')), 10.0).unwrap()
    };
    assert_eq!(endless(TARGETS).next().unwrap().unwrap().position.x, 0.25);
    assert!(
        endless("x,y,z\n").next().unwrap().unwrap_err().to_string().contains("row 2 is longer")
    );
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
        (
            two_links(1.0, &format!("{ELBOW}<mimic joint=\"first\"/>")),
            &["\"second\" is a mimic", "\"first\""],
        ),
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
        ik(&urdf, TARGETS, &[]).refused(&[&["rig.urdf"], words].concat());
    }
    ik(&limb, TARGETS, &["--tip", "hand"]).refused(&["--tip", "\"hand\"", "floor, a, b, tool"]);
    ik(&limb, TARGETS, &["--base", "b"]).refused(&["no joint moves"]);
    ik(&limb, TARGETS, &["--metrics", "targets.csv"]).refused(&["is an input"]);
    assert_eq!(ik(&limb, TARGETS, &["--tolerance", "NaN"]).code, Some(2));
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
    let run = ik(&urdf, "x,y,z\n", &[]).succeeded();
    assert_eq!(run.stdout, "reached,error,iterations,'=1+1,\"a,\"\"b\"\n");
}

#[test]
fn metrics_are_otlp_histograms_of_the_rows() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run =
        ik(ODD_ARM, format!("{TARGETS}9,9,9\n"), &["--metrics", file.path().to_str().unwrap()])
            .succeeded();
    let request: serde_json::Value =
        serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap();
    let metrics = &request["resourceMetrics"][0]["scopeMetrics"][0]["metrics"];
    for (index, name) in ["ik.iterations", "ik.solve_duration_ms"].into_iter().enumerate() {
        let point = &metrics[index]["histogram"]["dataPoints"][0];
        let counts: Vec<u64> = point["bucketCounts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|count| count.as_str().unwrap().parse().unwrap())
            .collect();
        assert_eq!(
            (metrics[index]["name"].as_str(), point["count"].as_str()),
            (Some(name), Some("3"))
        );
        assert_eq!(
            (counts.iter().sum::<u64>(), counts.len()),
            (3, point["explicitBounds"].as_array().unwrap().len() + 1)
        );
    }
    assert_eq!(
        metrics[0]["histogram"]["dataPoints"][0]["sum"],
        rows(&run).iter().map(|row| row[2]).sum::<f64>()
    );
    assert_eq!(metrics[2]["sum"]["dataPoints"][0]["asInt"], "2");
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(3), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_text_gives_targets_in_range_or_a_refusal(header in "x[,; \t]y[,; \t]z\r?\n", body in "([0-9]{1,2}|[-,;.e\"# \t\r\n\u{feff}]){0,60}") {
        if let Ok(targets) = Targets::new(format!("{header}{body}").as_bytes(), 50.0) {
            prop_assert!(targets.map_while(Result::ok).all(|target| target.position.abs().max_element() < 50.0));
        }
    }
}
