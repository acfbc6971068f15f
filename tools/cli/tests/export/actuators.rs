//! Servo files that need an actuator rig, and the recipes for bus servos. `samples/export-2` holds
//! such a file and its tables, which must always open.

use std::fs;
use std::path::Path;

use glam::{DQuat, DVec3};
use sinew::ik::{Chain, ChainOptions, ChainTarget, chain_scratch_len, solve_chain};
use sinew::math::{Angle, FloatEdge, Fx, Quat, Vec3};
use sinew::servo::{ActuatorOutput, ActuatorRig, JointState};
use sinew::skeleton::JointValue;
use sinew::trajectory::{Easing, JointPath, TimedMove, plan_line};
use sinew_cli::robot::{Mechanism, Robot, Servos};
use tempfile::TempDir;

use super::{bytes, compile, dumped, export_of, written};
use crate::common::{Run, test_data};

mod stored {
    include!("../samples/export-2/rig.rs");
}

const URDF: &str = include_str!("../samples/export-2/rig.urdf");
const SERVOS: &str = include_str!("../samples/export-2/servos.toml");
const HEADER: &str = include_str!("../samples/export-2/rig.h");
const RECIPES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bus_servos");

fn export(servos: &str, flags: &str) -> (TempDir, Run) {
    export_of(URDF, servos, flags)
}

#[test]
fn the_stored_file_still_gives_the_stored_words_in_each_language() {
    for (language, stored) in [("c", HEADER), ("rust", include_str!("../samples/export-2/rig.rs"))]
    {
        let (folder, run) = export(SERVOS, &format!("--lang {language}"));
        run.succeeded();
        assert_eq!(written(&folder), stored);
    }
    for compiler in ["cc -std=c99", "c++ -std=c++11 -x c++"] {
        assert_eq!(
            dumped(compiler, HEADER, "DUMP(BUST_ACTUATOR_WORDS)"),
            bytes(&stored::ACTUATOR_WORDS)
        );
    }
}

#[test]
fn the_words_mean_what_the_file_says() {
    use stored::*;
    let rig = ActuatorRig::new(&ACTUATOR_WORDS).unwrap();
    let (mut states, mut outputs) =
        ([JointState::OFF; JOINT_COUNT], [ActuatorOutput::OFF; ACTUATOR_COUNT]);
    states[JOINT_LIFT].start_at(Fx::from_ratio(25, 1000));
    for (joint, degrees) in
        [(JOINT_PAN, 45), (JOINT_PITCH, 18), (JOINT_ROLL, 9), (JOINT_JAW, 18), (JOINT_EYE, 10)]
    {
        states[joint].start_at(Angle::degrees(degrees));
    }
    rig.update(0, &mut states, &mut outputs).unwrap();
    for (actuator, channel, value) in [
        (ACTUATOR_LIFT, 0, 1250),
        (ACTUATOR_PAN, 1, 2048 + 512),
        (ACTUATOR_NECK_LEFT, 1, 1500 + 300),
        (ACTUATOR_NECK_RIGHT, 2, 1500 - 100),
        (ACTUATOR_JAW, 3, 1700),
        (ACTUATOR_JAW_2, 4, 1300),
        // The lid is at 0.5 × 10° + 0.1 rad.
        (ACTUATOR_LID, 5, 1619),
    ] {
        assert_eq!((outputs[actuator].channel(), outputs[actuator].value()), (channel, value));
        assert_eq!(outputs[actuator].is_in_counts(), actuator == ACTUATOR_PAN);
    }
    let [lift, pitch, roll] =
        [JOINT_LIFT, JOINT_PITCH, JOINT_ROLL].map(|joint| rig.limits(joint).unwrap());
    assert_eq!((lift.is_slide, lift.max_speed), (1, Fx::from_ratio(2, 100).into()));
    assert_eq!(
        (pitch.max_speed, roll.max_speed),
        (Angle::degrees(90).into(), Angle::degrees(60).into())
    );
    assert_eq!((pitch.park, pitch.max_jerk), (Angle::degrees(-5).into(), 10 << 24));
    assert!(pitch.group != 0 && pitch.group == roll.group && rig.is_coupled(JOINT_LID));
}

#[test]
fn a_bad_file_is_refused_by_place_and_cause() {
    for (from, to, words) in [
        ("counts = [0, 4095]", "counts = [0, 4095]\npulse_us = [1, 2]", &["pan", "both"][..]),
        ("counts = [0, 4095]", "", &["pan", "`counts`"]),
        ("counts = [0, 4095]", "counts = [-1, 4095]", &["counts", "0 to 65535"]),
        ("counts = [0, 4095]", "counts = [0, 4095]\ntrim_us = 3", &["trim_counts"]),
        ("travel_m = 0.1", "travel_deg = 90", &["lift", "travel_m"]),
        ("pitch = 1, roll = 1", "pitch = 1, rol = 1", &["neck_left", "rol"]),
        ("pitch = 1, roll = 1", "pitch = 1, lift = 1", &["a length to an angle"]),
        ("pitch = 1, roll = 1", "pitch = 0", &["needs a joint with a weight"]),
        ("pitch = 1, roll = 1", "pitch = 100, roll = 1", &["neck_left", "parked"]),
        ("channel = 2", "channel = 2\npark_deg = 1", &["neck_right", "[joint."]),
        ("channel = 4", "channel = 3", &["jaw", "channel 3"]),
        ("max_jerk_deg_s3 = 3600", "max_jerk_deg_s3 = -1", &["pitch", "max_jerk_deg_s3"]),
        ("max_jerk_deg_s3", "max_jerk", &["`max_jerk`", "line"]),
        ("60\ngroup = \"neck\"", "60\ngroup = \"Neck\"", &["\"roll\" is alone", "Neck"]),
        ("[joint.roll]", "[joint.yaw]", &["yaw", "line"]),
    ] {
        let (folder, run) = export(&SERVOS.replace(from, to), "--lang c");
        run.refused(&[words, &["servos.toml"]].concat());
        assert!(!folder.path().join("out").exists());
    }
}

/// The bytes are those that Feetech's `ftservo-python-sdk` 2.0.1 and Robotis's `dynamixel-sdk` 4.1.0
/// send for the same commands, and the replies ones that they read as 1304.
#[test]
fn the_recipes_speak_as_the_makers_libraries_do() {
    for (maker, goals_torque_and_question, reply) in [
        (
            "feetech",
            "fffffe0d832a02010008020000c8ff0f64 fffffe0c832801010102010900c80172 ffff0304023802bc",
            "ffff0304001805db",
        ),
        (
            "dynamixel",
            "fffffd00fe1600837400040001000800000200000000c8ff0f000044e6 \
             fffffd00fe0f008340000100010102010900c8016cdf fffffd0003070002840004001135",
            "fffffd000308005500180500003d54",
        ),
    ] {
        let reply: String = reply
            .as_bytes()
            .chunks(2)
            .map(|pair| format!("0x{},", str::from_utf8(pair).unwrap()))
            .collect();
        let body = r#"
            #define BUS(id, on, count) {.channel = id, .is_on = on, .value = count, .is_in_counts = 1}
            #define SHOW(call) for (size_t n = call, i = 0; i < n; i++) printf("%02x", packet[i]); putchar(' ');
            sinew_actuator_output outputs[] = {BUS(1, 1, 2048), BUS(2, 1, 0), BUS(9, 0, 0),
                {.channel = 5, .is_on = 1, .value = 1500}, BUS(200, 1, 4095)};
            uint8_t packet[MAKER_PACKET_LEN(5)], reply[MAKER_REPLY_LEN] = {BYTES};
            SHOW(maker_write_goals(outputs, 5, packet))
            SHOW(maker_write_torque(outputs, 5, packet))
            SHOW(maker_ask_position(3, packet))
            printf("%d", (int)maker_position(3, reply, sizeof reply));
            uint32_t all = maker_position(4, reply, sizeof reply) & maker_position(3, reply, sizeof reply - 1);
            for (size_t bit = 0; bit < 8 * sizeof reply; bit++) {
                reply[bit / 8] ^= 1 << bit % 8;
                all &= maker_position(3, reply, sizeof reply);
                reply[bit / 8] ^= 1 << bit % 8;
            }
            printf(" %d", all == SINEW_ACTUATOR_UNKNOWN_OUTPUT);"#;
        let body = body
            .replace("maker", maker)
            .replace("MAKER", &maker.to_uppercase())
            .replace("BYTES", &reply);
        let printed = dumped("cc -std=c99", &format!("#include \"{RECIPES}/{maker}.h\""), &body);
        assert_eq!(
            String::from_utf8(printed).unwrap(),
            format!("{goals_torque_and_question} 1304 1")
        );
    }
}

#[test]
fn the_arm_compiles_with_either_recipe() {
    let read = |name: &str| fs::read_to_string(Path::new(RECIPES).join(name)).unwrap();
    let (folder, run) = export_of(&read("arm.urdf"), &read("servos.toml"), "--lang c --prefix arm");
    run.succeeded();
    fs::rename(folder.path().join("out"), folder.path().join("arm.h")).unwrap();
    for maker in ["feetech", "dynamixel"] {
        fs::write(folder.path().join(format!("{maker}.h")), read(&format!("{maker}.h"))).unwrap();
        let source =
            read("arm.c").replace("feetech", maker).replace("FEETECH", &maker.to_uppercase());
        let built = compile("cc -std=c99 -c", folder.path(), &source, "");
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    }
}

/// A link's frame in f64, from the URDF alone.
fn frame_of(robot: &Robot, link: usize, radians: &dyn Fn(&str) -> f64) -> (DVec3, DQuat) {
    let Some(joint) = robot.joints.iter().find(|joint| joint.child == link) else {
        return (DVec3::ZERO, DQuat::IDENTITY);
    };
    let (position, rotation) = frame_of(robot, joint.parent, radians);
    let turn = if joint.moves() {
        DQuat::from_axis_angle(joint.axis, radians(&joint.name))
    } else {
        DQuat::IDENTITY
    };
    (position + rotation * joint.position, rotation * joint.rotation * turn)
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn the_so101_keeps_its_gripper_down_and_on_a_line_however_quick_the_move() {
    let mut robot = Robot::read(&test_data("robots/so101.urdf")).unwrap();
    let names: Vec<_> =
        robot.joints.iter().filter(|joint| joint.moves()).map(|joint| joint.name.clone()).collect();
    let keys = "counts = [0, 4095]\ntravel_deg = 359.912\nzero_deg = 180\nmax_speed_deg_s = 120\nmax_accel_deg_s2 = 400";
    let tables =
        names.iter().zip(1..).map(|(name, id)| format!("[servo.{name}]\nchannel = {id}\n{keys}\n"));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("version = 1\n{}", tables.collect::<String>())).unwrap();
    let words = Servos::read(file.path(), &mut robot).unwrap().words(&robot, 1.0).unwrap();
    let (rig, tip) = (ActuatorRig::new(&words).unwrap(), robot.link("gripper_frame_link").unwrap());
    let mechanism = Mechanism::new(&robot, robot.root, &[tip]).unwrap();
    let joints = mechanism.chain(&mechanism.tables(1.0).unwrap()).unwrap();
    let chain = Chain::new(&joints).unwrap();

    let (from, to) = (DVec3::new(0.14, -0.12, 0.03), DVec3::new(0.24, 0.06, 0.03));
    let down = Quat::from_f64([0.0, 1.0, 0.0, 0.0]).unwrap();
    let [first, last] =
        [from, to].map(|end| ChainTarget::pose(Vec3::from_f64(end.into()).unwrap(), down));
    let (mut start, mut scratch) = ([JointValue::ZERO; 5], [0; chain_scratch_len(5)]);
    let mut options = ChainOptions::new();
    options.tolerance = Fx::from_ratio(1, 10_000);
    assert!(solve_chain(&chain, &first, &options, &mut scratch, &mut start).unwrap().reached());
    let mut waypoints = [JointValue::ZERO; 17 * 5];
    let report =
        plan_line(&chain, &start, &last, &ChainOptions::new(), &mut scratch, &mut waypoints);
    assert!(report.unwrap().reached(), "{report:?}");
    let path = JointPath::new(&[0, 1, 2, 3, 4], &waypoints).unwrap();

    for (duration_us, dt_us) in
        [(1_000_000, 20_000), (200_000, 20_000), (1_000_000, 2_000), (200_000, 2_000)]
    {
        let (mut states, mut outputs) = ([JointState::OFF; 6], [ActuatorOutput::OFF; 6]);
        states.iter_mut().zip(start).for_each(|(state, value)| state.start_at(value));
        let mut timed = TimedMove::new(&rig, &path, duration_us, Easing::SineInOut).unwrap();
        let (mut worst, mut taken_us, mut position) = (0.0_f64, 0, from);
        while !timed.is_finished() {
            timed.update(&path, dt_us, &mut states).unwrap();
            rig.update(dt_us, &mut states, &mut outputs).unwrap();
            // From the whole counts that the servos are sent.
            let (at, rotation) = frame_of(&robot, tip, &|name| {
                let count = outputs[names.iter().position(|other| other == name).unwrap()].value();
                (f64::from(count) - 2048.0) * std::f64::consts::TAU / 4096.0
            });
            assert!((rotation * DVec3::Z).angle_between(-DVec3::Z) < 0.005);
            worst = worst.max((at - from).reject_from(to - from).length());
            (position, taken_us) = (at, taken_us + dt_us);
        }
        println!(
            "asked {duration_us} µs in steps of {dt_us}: took {taken_us}, within {worst:.6} m"
        );
        assert!(worst < 0.001 && position.distance(to) < 0.001);
    }
}
