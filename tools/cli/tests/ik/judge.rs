//! Forward kinematics in f64 on a URDF as written, which shares no code with the program.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

use glam::{DAffine3, DQuat, DVec3};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::ik::{ik, named_rows};

const ROWS: usize = 1000;
const ANGLE_TOLERANCE: f64 = 0.002;

pub type Values = HashMap<String, f64>;

pub struct Judge {
    urdf: String,
    joints: Vec<Joint>,
}

struct Joint {
    name: String,
    kind: String,
    parent: String,
    child: String,
    origin: DAffine3,
    axis: DVec3,
    limits: RangeInclusive<f64>,
    /// The leader, the multiplier and the offset.
    mimic: Option<(String, f64, f64)>,
}

/// What a target gives beside a position.
#[derive(Clone, Copy, Debug)]
pub enum Ask {
    Position,
    Pose,
    Axis(DVec3),
}

impl Joint {
    /// `attributes` has keys such as `limit.lower`.
    fn new(attributes: &HashMap<String, String>) -> Self {
        let text = |key: &str| attributes[key].clone();
        let number =
            |key: &str, default| attributes.get(key).map_or(default, |text| text.parse().unwrap());
        let vector = |key: &str, default| {
            attributes.get(key).map_or(default, |text: &String| {
                DVec3::from_slice(
                    &text.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<_>>(),
                )
            })
        };
        let angles = vector("origin.rpy", DVec3::ZERO);
        let rotation = DQuat::from_rotation_z(angles.z)
            * DQuat::from_rotation_y(angles.y)
            * DQuat::from_rotation_x(angles.x);
        Self {
            name: text("joint.name"),
            kind: text("joint.type"),
            parent: text("parent.link"),
            child: text("child.link"),
            origin: DAffine3::from_rotation_translation(
                rotation,
                vector("origin.xyz", DVec3::ZERO),
            ),
            axis: vector("axis.xyz", DVec3::X).normalize_or_zero(),
            limits: match &*text("joint.type") {
                "continuous" => f64::MIN..=f64::MAX,
                _ => number("limit.lower", 0.0)..=number("limit.upper", 0.0),
            },
            mimic: (attributes.get("mimic.joint").cloned()).map(|leader| {
                (leader, number("mimic.multiplier", 1.0), number("mimic.offset", 0.0))
            }),
        }
    }
}

impl Judge {
    pub fn new(urdf: &str) -> Self {
        let (mut reader, mut depth, mut elements) = (Reader::from_str(urdf), 0, Vec::new());
        reader.config_mut().expand_empty_elements = true;
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        loop {
            match reader.read_event().unwrap() {
                Event::Start(element) => {
                    depth += 1;
                    if depth <= 2 {
                        elements.push(HashMap::new());
                    }
                    for attribute in element.attributes().flatten() {
                        let key = format!("{}.{}", text(element.name().0), text(attribute.key.0));
                        elements.last_mut().unwrap().entry(key).or_insert(text(&attribute.value));
                    }
                }
                Event::End(_) => depth -= 1,
                Event::Eof => break,
                _ => {}
            }
        }
        let joints = elements.iter().filter(|element| element.contains_key("child.link"));
        Self { urdf: urdf.to_owned(), joints: joints.map(Joint::new).collect() }
    }

    fn joint(&self, name: &str) -> &Joint {
        self.joints.iter().find(|joint| joint.name == name).unwrap()
    }

    /// A joint's value: as given, or else as its leader makes it, or else 0.
    fn value(&self, name: &str, values: &Values) -> f64 {
        values.get(name).copied().unwrap_or_else(|| self.led(name, values).unwrap_or(0.0))
    }

    fn led(&self, name: &str, values: &Values) -> Option<f64> {
        let (leader, multiplier, offset) = self.joint(name).mimic.as_ref()?;
        Some(self.value(leader, values) * multiplier + offset)
    }

    /// A link's frame in the root's.
    pub fn frame(&self, link: &str, values: &Values) -> DAffine3 {
        let Some(joint) = self.joints.iter().find(|joint| joint.child == link) else {
            return DAffine3::IDENTITY;
        };
        let motion = match &*joint.kind {
            "fixed" => DAffine3::IDENTITY,
            "prismatic" => DAffine3::from_translation(joint.axis * self.value(&joint.name, values)),
            _ => DAffine3::from_axis_angle(joint.axis, self.value(&joint.name, values)),
        };
        self.frame(&joint.parent, values) * joint.origin * motion
    }

    /// Asserts that a row keeps every limit, and every coupling between two of its columns.
    #[track_caller]
    pub fn check_legal(&self, row: &Values) {
        for joint in self.joints.iter().filter(|joint| row.contains_key(&joint.name)) {
            let value = row[&joint.name];
            assert!(joint.limits.contains(&value), "{} in {row:?}", joint.name);
            if joint.mimic.as_ref().is_some_and(|mimic| row.contains_key(&mimic.0)) {
                assert!(
                    (self.led(&joint.name, row).unwrap() - value).abs() < 1e-8,
                    "{} in {row:?}",
                    joint.name
                );
            }
        }
    }

    /// The per cent of 1,000 reachable rows that `--cold` reaches. Every row must be legal and truthful.
    pub fn rate(&self, base: &str, tips: &[&str], ask: Ask, tolerance: f64) -> f64 {
        let place = |values: &Values| -> Vec<DAffine3> {
            let from_root = self.frame(base, values).inverse();
            tips.iter().map(|tip| from_root * self.frame(tip, values)).collect()
        };
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let mut pose = || -> Values {
            let free = self.joints.iter().filter(|joint| joint.mimic.is_none());
            let range = |joint: &Joint| {
                if joint.kind == "continuous" { -4.0..=4.0 } else { joint.limits.clone() }
            };
            free.map(|joint| (joint.name.clone(), random.random_range(range(joint)))).collect()
        };
        let wanted: Vec<_> = (0..ROWS).map(|_| place(&pose())).collect();

        let mut flags =
            format!("--base {base} --tip {} --cold --tolerance {tolerance}", tips.join(" --tip "));
        if let Ask::Axis(DVec3 { x, y, z }) = ask {
            write!(flags, " --axis {x},{y},{z}").unwrap();
        }
        let run = ik(&self.urdf, table(tips, ask, &wanted), &flags).succeeded();
        let rows = named_rows(&run);
        assert_eq!(rows.len(), ROWS);
        for (row, wanted) in rows.iter().zip(&wanted) {
            let errors = place(row)
                .into_iter()
                .zip(wanted)
                .map(|(found, wanted)| ask.errors(&found, wanted));
            let (distance, angle) = errors.fold((0.0, 0.0), |a, b| (b.0.max(a.0), b.1.max(a.1)));
            assert!((row["error"] - distance).abs() < tolerance / 20.0, "{distance} for {row:?}");
            let is_near = distance <= tolerance && angle <= ANGLE_TOLERANCE;
            assert!(is_near || row["reached"] == 0.0, "{distance} and {angle} for {row:?}");
            self.check_legal(row);
        }
        let mean = |column: &str| rows.iter().map(|row| row[column]).sum::<f64>() / ROWS as f64;
        let rate = 100.0 * mean("reached");
        println!(
            "{tips:?}, {ask:?}, within {tolerance}: {rate:.1}%, {} iterations on average",
            mean("iterations")
        );
        rate
    }
}

impl Ask {
    /// The distance and the angle between two frames, as far as they are asked for.
    fn errors(self, a: &DAffine3, b: &DAffine3) -> (f64, f64) {
        let angle = match self {
            Self::Position => 0.0,
            Self::Pose => {
                2.0 * DQuat::from_mat3(&(a.matrix3 * b.matrix3.transpose())).xyz().length()
            }
            Self::Axis(axis) => (a.matrix3 * axis).angle_between(b.matrix3 * axis),
        };
        (a.translation.distance(b.translation), angle)
    }
}

pub fn table(tips: &[&str], ask: Ask, rows: &[Vec<DAffine3>]) -> String {
    let parts = match ask {
        Ask::Position => "x y z",
        Ask::Pose => "x y z qx qy qz qw",
        Ask::Axis(_) => "x y z ax ay az",
    };
    let name = |tip: &str, part: &str| {
        if tips.len() > 1 { format!("{tip}.{part}") } else { part.to_owned() }
    };
    let header: Vec<_> =
        tips.iter().flat_map(|tip| parts.split(' ').map(|part| name(tip, part))).collect();
    let cells = |frame: &DAffine3| {
        let rotation = match ask {
            Ask::Position => Vec::new(),
            Ask::Pose => DQuat::from_mat3(&frame.matrix3).to_array().to_vec(),
            Ask::Axis(axis) => (frame.matrix3 * axis).to_array().to_vec(),
        };
        frame.translation.to_array().into_iter().chain(rotation).map(|number| number.to_string())
    };
    rows.iter().fold(header.join(",") + "\n", |text, row| {
        text + &row.iter().flat_map(cells).collect::<Vec<_>>().join(",") + "\n"
    })
}
