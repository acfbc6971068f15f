//! One tip: how often, how precisely and how smoothly it reaches.

use std::fs;

use glam::DVec3;

use crate::ik::judge::{Ask, Judge};
use crate::ik::*;

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_robots_reach_their_targets() {
    for (file, base, tip, asks) in [
        ("panda", "panda_link0", "panda_hand", &[Ask::Position, Ask::Pose][..]),
        ("panda", "panda_link0", "panda_rightfinger", &[Ask::Pose]),
        ("ur5_robot", "world", "tool0", &[Ask::Position, Ask::Pose]),
        ("solo12", "base_link", "FL_FOOT", &[Ask::Position]),
    ] {
        let judge = Judge::new(&real_robot(&format!("urdf/{file}")));
        for &ask in asks {
            assert!(judge.rate(base, &[tip], ask, 0.001) >= 99.5);
            assert!(judge.rate(base, &[tip], ask, 0.00002) >= 99.0);
        }
    }
}

#[test]
fn an_odd_rig_reaches_its_targets_from_any_base() {
    let judge = Judge::new(ODD_ARM);
    for (base, tip) in [("floor", "tool"), ("camera", "tool"), ("tool", "floor")] {
        assert!(judge.rate(base, &[tip], Ask::Position, 0.001) >= 99.5);
        assert!(judge.rate(base, &[tip], Ask::Pose, 0.001) >= 99.5);
    }
}

#[test]
fn rigs_of_any_size_are_as_precise() {
    for length in [1e-4, 0.02, 50_000.0] {
        let judge = Judge::new(&two_links(length, ELBOW));
        assert_eq!(judge.rate("floor", &["tool"], Ask::Position, length * 1e-4), 100.0);
    }
}

#[test]
fn precision_follows_the_links_and_targets_and_not_a_slides_limits() {
    let targets =
        [[1.0, 0.5, 0.5], [0.01, 0.0, 0.6], [1.7, 1.9, 0.1], [0.3, 0.2, 0.3]].map(DVec3::from);
    let rows: String = targets.iter().map(|at| format!("{},{},{}\n", at.x, at.y, at.z)).collect();
    for range in ["3", "39", "41", "79", "100", "16384", "1e9", "1e300", "inf"] {
        for lower in [&format!("-{range}"), "0"] {
            let urdf = rig("unbounded-slides")
                .replace("-1000000000.0", lower)
                .replace("1000000000.0", range);
            for cold in ["", "--cold"] {
                let run = ik(&urdf, format!("x,y,z\n{rows}"), &format!("--tip tip_link {cold}"))
                    .succeeded();
                assert!(!run.stderr.contains("raised"), "{}", run.stderr);
                // With no way back, the first slide leaves the second target out of reach.
                let reachable = |at: &&DVec3| lower != "0" || at.x >= 0.4;
                for (row, target) in
                    named_rows(&run).iter().zip(&targets).filter(|(_, at)| reachable(at))
                {
                    let distance =
                        Judge::new(&urdf).frame("tip_link", row).translation.distance(*target);
                    assert!(
                        row["reached"] == 1.0 && distance <= 0.001,
                        "{lower} to {range}: {row:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_slow_target_moves_the_joints_in_every_row() {
    let rows: String =
        (0..40).map(|row| format!("1,{},0\n", 1.0 + f64::from(row) * 0.0002)).collect();
    let rows =
        crate::ik::rows(&ik(two_links(1.0, ELBOW), format!("x,y,z\n{rows}"), "").succeeded());
    assert!(
        rows.windows(2).all(|pair| pair[1][0] == 1.0 && pair[0][3..] != pair[1][3..]),
        "{rows:?}"
    );
}

#[test]
fn a_tolerance_that_is_raised_is_named() {
    let says = |flags| ik(ODD_ARM, TARGETS, flags).succeeded().stderr;
    assert!(says("--angle-tolerance 1e-5").contains("the angle tolerance is raised to 2e-5"));
    assert_eq!(says("--tolerance 1e-9").matches("the tolerance is raised").count(), 1);
    assert!(!says("--angle-tolerance 2e-5").contains("raised"));
}

#[test]
fn a_locked_joint_keeps_its_value_and_the_others_reach() {
    for (flags, value) in [
        ("elbow=-1.2", -1.2),
        ("elbow=-60 --degrees", -60.0),
        ("elbow=-1rad --degrees", -57.295779513),
        ("elbow=-50deg", -0.872664626),
    ] {
        let run = ik(ODD_ARM, TARGETS, &format!("--lock extend=0.05 --lock {flags}")).succeeded();
        assert!(
            named_rows(&run).iter().all(|row| (row["elbow"], row["extend"]) == (value, 0.05)),
            "{run:?}"
        );
        assert!(!run.stderr.contains("locked"));
    }
    let (limb, target) = (two_links(1.0, ELBOW), DVec3::new(1.0, 1.0, 0.0));
    let row = &named_rows(&ik(&limb, "x,y,z\n1,1,0\n", "--lock first=0").succeeded())[0];
    assert!(Judge::new(&limb).frame("tool", row).translation.distance(target) <= 0.001);

    for (flags, words) in [
        ("--lock elbo=0", &["--lock", "\"elbo\"", "shoulder, offset, elbow"][..]),
        ("--posture elbo=0", &["--posture", "\"elbo\""]),
        ("--lock elbow=45", &["\"elbow\"", "-2.6 to 0.1 rad"]),
        ("--lock flange=0", &["\"flange\" has no value"]),
        ("--lock extend=1deg", &["\"extend\"", "metres"]),
        ("--lock elbow=0,elbow=-1", &["contradicts"]),
        ("--tip tool --tip tool", &["given twice"]),
        ("--axis 1,0,0 --axis 0,1,0", &["one for each"]),
        ("--axis -1,0,0", &["ax, ay and az"]),
    ] {
        ik(ODD_ARM, TARGETS, flags).refused(words);
    }
    for flags in
        ["--lock elbow", "--lock elbow=nan", "--posture rest", "--axis 0,0,0", "--axis 1,0"]
    {
        assert_eq!(ik(ODD_ARM, TARGETS, flags).code, Some(2), "{flags}");
    }
}

#[test]
fn degrees_and_warm_starts() {
    let run = ik(two_links(1.0, ELBOW), "x,y,z\n1,1,0\n1,1,0\n", "--degrees").succeeded();
    let rows = rows(&run);
    assert!(rows[0][3].abs() < 0.1 && (rows[0][4] - 90.0).abs() < 0.1, "{rows:?}");
    assert_eq!((rows[1][2], &rows[1][3..]), (0.0, &rows[0][3..]));
}

#[test]
fn a_missed_target_is_a_row_with_the_nearest_pose() {
    let run = ik(two_links(1.0, ELBOW), "x,y,z\n0,3,0\n3000,4000,0\n", "").succeeded();
    let rows = rows(&run);
    assert!(
        rows[0][0] == 0.0 && (rows[0][1] - 1.0).abs() < 1e-4 && (rows[1][1] - 4998.0).abs() < 1e-3,
        "{rows:?}"
    );
    assert!(run.stderr.contains("missed 2"));
}

#[test]
fn metrics_are_otlp_histograms_of_the_rows() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run =
        ik(ODD_ARM, format!("{TARGETS}9,9,9\n"), &format!("--metrics {}", file.path().display()))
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
