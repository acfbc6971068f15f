//! Tables of targets as people and other tools save them.

use std::io::Read;

use glam::{DQuat, DVec3};
use proptest::prelude::*;
use sinew::math::FloatEdge;
use sinew_cli::commands::ik::targets::{Target, Targets, Wanted};

use crate::ik::*;

fn read(text: &str) -> Result<Vec<Target>, String> {
    let targets = Targets::new(text.as_bytes(), 1000.0).and_then(Iterator::collect);
    targets.map_err(|refusal| format!("{refusal:#}"))
}

#[track_caller]
fn assert_positions(text: &str, expected: &[[f64; 3]]) {
    let found: Vec<_> = read(text).unwrap().iter().map(|target| target.position).collect();
    let is_near = |(a, b): (&DVec3, &[f64; 3])| a.distance((*b).into()) < 1e-12;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{text}: {found:?}"
    );
}

#[test]
fn comments_spaces_and_other_tools_names_give_the_one_target() {
    for text in [
        "name,x,y,z\nhome,0.4,0.1,0.3\n# skip_me,0.2,-0.05,0.3\n#me,1,1,1\n",
        "x,y,z\n#comment\n  #0.2,0.1,\"open\n0.4,0.1,0.3\n\"# a, b\",,\n### x, y, z\n",
        "name,x,y,z\n\"#1\",0.4,0.1,0.3\n",
        "note,x,y,z\n \"a\n# b, c\",0.4, \"0,1\",0.3\n",
        "```csv\nname,x（mm）,y,z\na,400,0.1,0.3\nTotal,400,0.1,0.3\n```\n",
        "t x y z\n0 0.4 0.1 0.3\n",
        "# timestamp tx ty tz\n# x y z are in the world's frame\n\n0.0 0.4 0.1 0.3\n",
        "% t x y z\n0 0.4 0.1 0.3\n% t x y z\n",
        "x (mm) y (mm) z [mm]\n400 100 300\n",
        "Targets in x y z order\nx,y,z\n0.4,0.1,0.3\n",
        "x_mm,y_cm,z_m\n400,10,0.3\n",
        "%time,field.pose.position.x,field.pose.position.y,field.pose.position.z\n5,0.4,0.1,0.3\n",
        "pos_x,x,y,z,tip.x\n9,0.4,0.1,0.3,9\n",
        "tip.x,tip.y,tip.z,other.x\n0.4,0.1,0.3,9\n",
    ] {
        assert_positions(text, &[[0.4, 0.1, 0.3]]);
    }
    let run = ik(ODD_ARM, "#,x,y,z\n#1,0.4,0.1,0.3\n", "").succeeded();
    assert_says(&run, &["row 2 holds a target", "skipped"]);
}

#[test]
fn an_orientation_is_used_under_any_of_its_names() {
    let expected =
        DQuat::from_rotation_z(1.5) * DQuat::from_rotation_y(-0.5) * DQuat::from_rotation_x(0.25);
    let DQuat { x, y, z, w } = expected;
    let degrees = [0.25, -0.5, 1.5].map(|angle: f64| angle.to_degrees().to_string()).join(",");
    for (names, cells) in [
        ("roll,pitch,yaw", "0.25,-0.5,1.5".to_owned()),
        ("Yaw [rad],Pitch,Roll", "1.5,-0.5,0.25".to_owned()),
        ("roll (deg),pitch_deg,yaw (°)", degrees),
        ("quat_x,quat_y,quat_z,quat_w", format!("{x},{y},{z},{w}")),
        ("orientation.w,orientation.x,orientation.y,orientation.z", format!("{w},{x},{y},{z}")),
        ("roll,pitch,yaw,qx,qy,qz,qw", format!("0,0,0,{x},{y},{z},{w}")),
    ] {
        let found =
            read(&format!("x,y,z,{names}\n0,0,0,{cells}\n")).unwrap()[0].orientation.unwrap();
        assert!(DQuat::from_array(found.to_f64()).abs_diff_eq(expected, 1e-8), "{names}");
    }
    let tum = read("# timestamp x y z qx qy qz qw\n0.0 0.4 0.1 0.3 1 0 0 0\n").unwrap()[0];
    assert_eq!((tum.position.x, tum.orientation.unwrap().to_f64()), (0.4, [1.0, 0.0, 0.0, 0.0]));
    assert_says(&ik(ODD_ARM, "x,y,z,roll,pitch,yaw\n0,0,0,180,0,0\n", ""), &["row 2", "(deg)"]);
}

#[test]
fn columns_that_look_like_an_orientation_and_are_not_used_are_named() {
    let clean = ik(ODD_ARM, TARGETS, "").succeeded();
    assert!(!ik(ODD_ARM, TARGETS.replace('z', "z,time,a,note"), "").stderr.contains("not used"));
    for names in
        ["yaw", "rx,ry,rz", "ax,ay,az", "q0,q1,q2,q3", "quat_x,quat_y,quat_z", "A,B,C", "euler_z"]
    {
        let run = ik(ODD_ARM, TARGETS.replace('z', &format!("z,{names}")), "").succeeded();
        assert_says(&run, &[&format!("not used: \"{}\";", names.replace(',', "\", \""))]);
        assert_eq!(run.stdout, clean.stdout);
    }
}

#[test]
fn an_ambiguous_table_is_refused_with_the_cause() {
    for (text, cause) in [
        ("x (mm)\ty (mm)\tz (mm)\n1,100\t100\t300\n", "thousands comma"),
        ("x (mm);y (mm);z (mm)\n1.100;100,5;300\n", "thousands point"),
        ("x (mm);y (mm);z (mm)\n100;-1.125;300\n", "thousands point"),
        ("x (mm) y (mm) z (mm)\n1,100 1,200 1,300\n", "thousands comma"),
        ("x\ty\tz\n0.5\t0\t0\n1,100\t0\t0\n", "thousands comma"),
        (
            "x,y,z,a,b,c,d\n0.4,0.1,0.3\nx,y,z,qx,qy,qz,qw\n0.4,0.1,0.3,1,0,0,0\n",
            "row 3 is a second header",
        ),
        ("x,y,z\n0.4,0.1,0.3\nx (mm),y,z\n", "second header"),
        ("# x y z\n0.4 0.1 0.3\n# z y x\n", "second header"),
        ("\"x\" \"y\" \"z\"\n\"1\" 0.4 0.1 0.3\n", "row names"),
        ("x,y,z\n\"1\",0.4,0.1,0.3\n", "row names"),
        ("time step x y z\n0 0.4 0.1 0.3\n", "one word"),
        ("n x y z t\n0 0.4 0.1 0.3 5\n0.4 0.1 0.3 5\n", "left empty"),
    ] {
        let refusal = read(text).unwrap_err();
        assert!(refusal.contains("ambiguous") && refusal.contains(cause), "{text}: {refusal}");
    }
    assert!(read("x,y,z\n#N/A,#N/A,#N/A\n").unwrap_err().contains("row 2, column x"));
}

#[test]
fn three_decimal_places_are_read_where_the_table_shows_that_they_are() {
    let millimetres =
        |separator, rows: &str| "x (mm);y (mm);z (mm)\n".replace(';', separator) + rows;
    assert_positions("x;y;z\n1,100;0;2\n", &[[1.1, 0.0, 2.0]]);
    assert_positions(&millimetres(";", "1,100;100,5;300"), &[[0.0011, 0.1005, 0.3]]);
    assert_positions(
        &millimetres(";", "0,5;0;0\n1,100;0;0"),
        &[[0.0005, 0.0, 0.0], [0.0011, 0.0, 0.0]],
    );
    assert_positions(&millimetres(";", "400,000;1,000;300,000"), &[[0.4, 0.001, 0.3]]);
    assert_positions(&millimetres("\t", "412.125\t100\t300"), &[[0.412125, 0.1, 0.3]]);
    assert_positions(&millimetres(",", "1.100,100,300"), &[[0.0011, 0.1, 0.3]]);
}

#[test]
fn each_of_several_tips_has_columns_of_its_own() {
    let wanted = Wanted { tips: &["arm", "arm_p", "Arm"], directions: true, limit: 10.0 };
    let read = |text: &str| Targets::with(text.as_bytes(), wanted)?.next_row();
    let names =
        "Arm.x,Arm.y,Arm.z,arm_p.X (cm),arm_p.y,arm_p.z,arm.x,arm.y,arm.z,arm.ax,arm.ay,arm.az";
    let row = read(&format!("{names}\n1,2,3,4,5,6,7,8,9,0,-2,0\n")).unwrap().unwrap();
    let positions: Vec<_> = row.iter().map(|target| target.position.to_array()).collect();
    assert_eq!(positions, [[7.0, 8.0, 9.0], [0.04, 5.0, 6.0], [1.0, 2.0, 3.0]]);
    assert_eq!((row[0].direction.unwrap().to_f64(), row[1].direction), ([0.0, -1.0, 0.0], None));
    for (text, cause) in [
        ("x,y,z\n".to_owned(), "arm.x,arm.y,arm.z,arm_p.x"),
        (names.replace("arm_p.y", "y"), "no column arm_p.y"),
        (names.replace("arm.ay", "ay"), "no column arm.ay"),
        (format!("{names}\n1,2,3,4,,6,7,8,9\n"), "row 2, column arm_p.y"),
        (format!("{names}\n1,2,3,4,5,6,7,8,9,0,0,0\n"), "no direction"),
    ] {
        let refusal = format!("{:#}", read(&text).unwrap_err());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn targets_as_people_save_them_give_the_clean_result() {
    let clean = ik(ODD_ARM, TARGETS, "").succeeded().stdout;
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
            ik(ODD_ARM, &bytes, "").succeeded().stdout,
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
        ik(ODD_ARM, targets, "").refused(&["targets.csv", "row 5, column y"]);
    }
    for (targets, words) in [
        ("", "no row names the columns"),
        ("1,2,3\n", "no row names the columns"),
        ("x,y,z\nmm,mm,mm\n", "a unit belongs in the header"),
        ("x,y,height\n", "no column z"),
        ("x,y,z,X\n", "two columns are named x"),
        ("x,y,z,qx,qy,qz\n", "no column qw"),
        ("x (in),y,z\n", "the units are"),
        ("x,y,z\n0,25,0,1,0,3\n", "row 2 has 6 cells"),
        ("x,y,z\n0,0\n", "row 2, column z"),
        ("x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0\n", "row 2, columns qx"),
        ("x,y,z,note\n0,0,0,\"open\n1,1,1\n", "row 2 opens a quote"),
    ] {
        ik(ODD_ARM, targets, "").refused(&[words]);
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

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(3), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_text_gives_targets_in_range_or_a_refusal(header in "x[,; \t]y[,; \t]z\r?\n", body in "([0-9]{1,2}|[-,;.e\"# \t\r\n\u{feff}]){0,60}") {
        if let Ok(targets) = Targets::new(format!("{header}{body}").as_bytes(), 50.0) {
            prop_assert!(targets.map_while(Result::ok).all(|target| target.position.abs().max_element() < 50.0));
        }
    }
}
