//! `sinew export`. `samples/export-1` holds files of format 1, which must always open.

mod actuators;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use sinew::ik::{Chain, ChainJoint, JointValue};
use sinew::math::{Angle, FloatEdge};
use sinew::servo::ServoRig;
use tempfile::TempDir;

use crate::common::{Run, sinew, test_data};

mod stored {
    include!("samples/export-1/rig.rs");
}

const URDF: &str = include_str!("samples/export-1/rig.urdf");
const SERVOS: &str = include_str!("samples/export-1/servos.toml");
const HEADER: &str = include_str!("samples/export-1/rig.h");
const AWKWARD: &str = "\"*/ ??/ \\ //\n#error\u{202E}";

/// Exports the sample rig to `out`.
fn export(servos: &str, flags: &str) -> (TempDir, Run) {
    export_of(URDF, servos, flags)
}

fn export_of(urdf: &str, servos: &str, flags: &str) -> (TempDir, Run) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("rig.urdf"), urdf).unwrap();
    fs::write(folder.path().join("servos.toml"), servos).unwrap();
    let run =
        sinew(&folder, format!("export rig.urdf --servos servos.toml -o out {flags}").split(' '));
    (folder, run)
}

fn written(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("out")).unwrap()
}

/// Builds, in `folder`, a program that includes `header` and writes out the bytes of what `body`
/// passes to `DUMP`.
fn compile(compiler: &str, folder: &Path, header: &str, body: &str) -> Output {
    let dump = "#include <stdio.h>\n#define DUMP(table) fwrite(table, sizeof table, 1, stdout);";
    fs::write(folder.join("main.c"), format!("{header}\n{dump}\nint main(void) {{ {body} }}\n"))
        .unwrap();
    let mut words = compiler.split(' ');
    Command::new(words.next().unwrap())
        .args(words.chain("-Wall -Wextra -pedantic -Werror main.c -o main -I".split(' ')))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../include"))
        .current_dir(folder)
        .output()
        .unwrap()
}

fn dumped(compiler: &str, header: &str, body: &str) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let built = compile(compiler, folder.path(), header, body);
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    Command::new(folder.path().join("main")).output().unwrap().stdout
}

fn bytes<T>(rows: &[T]) -> &[u8] {
    // SAFETY: the tables' rows are integers with no padding.
    unsafe { std::slice::from_raw_parts(rows.as_ptr().cast(), size_of_val(rows)) }
}

#[test]
fn the_stored_servo_file_still_gives_the_stored_tables() {
    for (language, stored) in [("c", HEADER), ("rust", include_str!("samples/export-1/rig.rs"))] {
        let (folder, run) = export(SERVOS, &format!("--lang {language}"));
        run.succeeded();
        assert_eq!(written(&folder), stored);
    }
}

#[test]
fn the_rust_tables_mean_what_the_files_say() {
    let servos = ServoRig::new(&stored::SERVOS).unwrap().servos();
    let width = |index: usize, degrees| {
        servos[index].pulse_at(Angle::degrees(degrees)).unwrap().microseconds()
    };
    assert_eq!([-90, 45].map(|degrees| width(stored::SERVO_ARM_1, degrees)), [1000, 1750]);
    // 500 + 2000 × (100 − 2 × 23) / 270 − 15.
    assert_eq!(width(stored::SERVO_ARM_1_2, 23), 885);
    assert_eq!([5, 20].map(|degrees| width(stored::SERVO_ERROR, degrees)), [1750, 1250]);
    assert!((servos[0].max_speed.to_f64() - 2.0).abs() < 1e-6, "the URDF's speed is the default");
    assert_eq!(servos[1].max_speed, Angle::degrees(90));
    assert_eq!((servos[1].max_acceleration, servos[1].park), (Angle::TURN, Angle::degrees(10)));
    assert_eq!(stored::SERVO_NAMES, ["arm-1", "arm_1", AWKWARD, "count"]);
    assert_eq!(
        stored::CHAIN_TIP_SERVOS.map(|index| servos[usize::from(index)].channel),
        [4, 2, 7, 0]
    );

    let values = [90, 0, 90, 0].map(|degrees| JointValue::from_angle(Angle::degrees(degrees)));
    let tip = Chain::new(&stored::CHAIN_TIP).unwrap().tip(&values).unwrap().position.to_f64();
    assert!(tip.iter().zip([0.0, 0.3, 0.15]).all(|(a, b)| (a - b).abs() < 1e-4), "{tip:?}");
    assert!(stored::CHAIN_TIP_NAMES_2[0].is_unlimited());
}

#[test]
fn c_and_cpp_get_the_bytes_that_rust_gets() {
    let body = "DUMP(RIG_3_ODD_SERVOS) DUMP(RIG_3_ODD_CHAIN_TIP) DUMP(RIG_3_ODD_CHAIN_TIP_NAMES_2)
        fputs(RIG_3_ODD_SERVO_NAMES[RIG_3_ODD_SERVO_ERROR], stdout);
        fputs(RIG_3_ODD_CHAIN_TIP_NAMES_2_NAMES[0], stdout);";
    let chains = [bytes(&stored::CHAIN_TIP), bytes(&stored::CHAIN_TIP_NAMES_2)].concat();
    let expected = [bytes(&stored::SERVOS), &chains, AWKWARD.as_bytes(), "肩1".as_bytes()].concat();
    for compiler in ["cc -std=c99", "c++ -std=c++11 -x c++"] {
        assert_eq!(dumped(compiler, HEADER, body), expected, "{compiler}");
    }
}

#[test]
fn tables_of_a_later_format_do_not_compile() {
    let later = HEADER.replace("TABLE_VERSION 1", "TABLE_VERSION 2");
    let built = compile("cc", TempDir::new().unwrap().path(), &later, "");
    assert!(String::from_utf8_lossy(&built.stderr).contains("these tables need a newer sinew"));
}

#[test]
fn a_short_travel_is_reported_with_both_ranges_and_narrows_the_chain() {
    let notes = export(SERVOS, "--lang c").1.succeeded().stderr;
    let report = "joint \"count\": the servo's travel covers -45° to 45°, but the joint's limits allow -57.3° to 57.3°";
    assert!(notes.contains(report) && notes.matches("travel").count() == 1, "{notes}");
    let limit = stored::CHAIN_TIP[3].max.to_angle();
    assert_eq!(
        (limit, limit.to_degrees().round()),
        (stored::SERVOS[stored::SERVO_COUNT_2].max_angle, 45)
    );
}

#[test]
fn options_choose_the_chains_the_units_and_the_prefix() {
    let (folder, run) =
        export("version = 1", "--lang c --base a --tip c --scale 1000 --prefix sinew");
    run.succeeded();
    let text = written(&folder);
    assert!(text.contains("RIG_SINEW_CHAIN_C_VALUE_COUNT 2") && text.contains("(200.0"), "{text}");
    assert!(!text.contains("SERVO") && !text.contains("CHAIN_TIP"));
    export(SERVOS, "--lang c --tip nose").1.refused(&["rig.urdf", "nose", "tip names"]);
    export(SERVOS, "--lang c --scale 1e6").1.refused(&["--scale"]);
    assert_eq!(export(SERVOS, "--lang c --scale 0").1.code, Some(2));
    sinew(&folder, "export rig.urdf --lang c -o ./rig.urdf".split(' ')).refused(&["is an input"]);
}

#[test]
fn a_bad_servo_file_is_refused_by_place_and_cause() {
    for (from, to, words) in [
        ("version = 1", "version = 2\nnew_key = 1", &["version 2"][..]),
        ("version = 1", "", &["version = 1"]),
        ("version = 1", "version = 1\nrate = 50", &["rate", "line 2"]),
        ("trim_us", "trim", &["`trim`", "line 15"]),
        ("servo.count", "servo.cuont", &["line 25", "cuont", "arm_1"]),
        ("servo.count", "servo.rail", &["rail", "revolute"]),
        ("channel = 0", "channel = 4", &["arm-1", "channel 4"]),
        ("channel = 0", "channel = -1", &["line 26"]),
        ("[500, 2500]", "[2500, 500]", &["reversed = true"]),
        ("[500, 2500]", "[0.5, 2.5]", &["pulse_us", "microseconds"]),
        ("[500, 2500]", "[500, 1500, 2500]", &["[shortest, longest]"]),
        ("travel_deg = 90", "", &["travel_deg"]),
        ("travel_deg = 90", "travel_deg = nan", &["travel_deg", "NaN"]),
        ("ratio = 2", "ratio = -2", &["ratio"]),
        ("trim_us = -15", "trim_us = 2000", &["trim_us"]),
        ("zero_deg = 100", "zero_deg = 400", &["64° to 199°", "-28.6° to 28.6°"]),
        ("park_deg = 10", "park_deg = 90", &["park_deg", "28.6°"]),
        ("speed_deg_s = 90", "speed_deg_s = 0", &["max_speed_deg_s"]),
        ("[10, 1500]", "[40, 1500]", &["rise"]),
        ("[10, 1500]", "[10, 3000]", &["curve", "900 to 2100"]),
        ("channel = 7", "channel = 7\nreversed = true", &["remove"]),
    ] {
        let (folder, run) = export(&SERVOS.replace(from, to), "--lang c");
        run.refused(&[words, &["servos.toml"]].concat());
        assert!(!folder.path().join("out").exists());
    }
}

#[test]
fn a_coupling_that_the_tables_drop_is_named() {
    let (rigs, folder) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rigs"), TempDir::new().unwrap());
    let notes = |flags: &str| {
        let output = folder.path().join("out");
        let flags = ["export", "--lang", "c", "-o", output.to_str().unwrap()]
            .into_iter()
            .chain(flags.split(' '));
        sinew(rigs, flags)
    };
    let dropped = "\"lid\" mimics \"tilt\", and the tables drop that coupling: keep it at 0.7 × that joint + 0.4 rad";
    for flags in ["lid.urdf --servos lid.toml", "lid.urdf --tip pupil"] {
        assert_eq!(notes(flags).succeeded().stderr.matches(dropped).count(), 1);
    }
    notes("finger.urdf --tip tip").refused(&["\"pip\"", "\"mcp\"", "no coupling"]);
    notes("unbounded-slides.urdf").refused(&["joint \"x\"", "its limits"]);
    assert!(notes("soft-limits.urdf").succeeded().stderr.contains("soft limits for \"j\""));
    notes("soft-limits.urdf --soft-limits").succeeded();
    assert!(written(&folder).contains("-11.46 to 11.46 degrees"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_servo_file_of_any_size_works_or_is_refused_within_1_gib() {
    let (folder, _) = export(SERVOS, "--lang c");
    let comment = format!("# {}\n", "-".repeat(77));
    for (filler, refusal) in
        [(&*comment, None), ("\n", Some("line ends")), ("[a.b.c]\n", Some("keys and values"))]
    {
        let servos = SERVOS.to_owned() + &filler.repeat(((16 << 20) - SERVOS.len()) / filler.len());
        fs::write(folder.path().join("servos.toml"), servos).unwrap();
        let line =
            "ulimit -v 1048576; exec \"$0\" export rig.urdf --servos servos.toml --lang c -o out";
        let run = Run::of(Command::new("sh").current_dir(&folder).args([
            "-c",
            line,
            env!("CARGO_BIN_EXE_sinew"),
        ]));
        match refusal {
            Some(cause) => run.refused(&["servos.toml", cause, "past the limit"]),
            None => drop(run.succeeded()),
        }
    }
    assert_eq!(written(&folder), HEADER);
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_robots_compile_to_chains_that_the_solver_takes() {
    for (file, chain, value_count) in [
        ("panda", "RIG_CHAIN_PANDA_LEFTFINGER", 8),
        ("ur5_robot", "RIG_CHAIN_TOOL0", 6),
        ("solo12", "RIG_CHAIN_FL_FOOT", 3),
    ] {
        let (folder, urdf) = (TempDir::new().unwrap(), test_data(&format!("urdf/{file}.urdf")));
        let flags = "--lang c --prefix rig -o out".split(' ');
        sinew(&folder, ["export", urdf.to_str().unwrap()].into_iter().chain(flags)).succeeded();
        let table = dumped("cc -std=c99", &written(&folder), &format!("DUMP({chain})"));
        // SAFETY: any bytes of that size are a `ChainJoint`.
        let read = |row: &[u8]| unsafe { row.as_ptr().cast::<ChainJoint>().read_unaligned() };
        let joints: Vec<_> = table.chunks_exact(size_of::<ChainJoint>()).map(read).collect();
        assert_eq!(Chain::new(&joints).unwrap().value_count(), value_count, "{file}");
    }
}
