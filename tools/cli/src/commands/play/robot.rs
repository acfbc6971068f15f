//! A robot's show as a table, a plot or a moving stick figure, after its motion limits.

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat3, DVec3};
use sinew::asset::{Asset, Item};
use sinew::math::{FloatEdge, Transform3};
use sinew::show::Show;
use sinew::skeleton::{Articulation, JointKind, JointValue, NO_PARENT};

use super::from_asset::{self, names, seconds};
use super::timeline::Timeline;
use super::{film, table};
use crate::commands::render::Framing;
use crate::picture::{Line, Panel, Plot};
use crate::show::{JointUnit, Rehearsal};

/// A plot shows at least this many times a joint's accuracy, and this many microseconds or counts.
const LEAST_RANGE: f64 = 20.0;
/// From a URDF's x forward and z up, to a picture's z forward and y up.
const UPRIGHT: DMat3 = DMat3::from_cols(DVec3::Z, DVec3::X, DVec3::Y);

/// One show of an asset.
pub struct Performance<'a> {
    asset: Asset<'a>,
    index: usize,
    show: Show<'a>,
    articulation: Articulation<'a>,
    /// The joints that move, which are the asset's first.
    joints: Vec<(String, JointUnit)>,
    actuators: Vec<String>,
}

/// What was played, at each of some times.
struct Recording {
    times: Vec<f64>,
    poses: Vec<Vec<JointValue>>,
    /// For each actuator, its outputs.
    outputs: Vec<Vec<f64>>,
}

impl<'a> Performance<'a> {
    pub fn new(asset: Asset<'a>, index: usize) -> Result<Self> {
        let show = asset.shows()?.get(index).context("it has more names than shows")?;
        let (articulation, scale) = (asset.articulation()?, asset.units_per_meter()?.to_f64());
        let named = names(&asset, Item::Joint).into_iter().zip(articulation.motions());
        let joints = named
            .take(show.joint_count())
            .map(|(name, motion)| (name, JointUnit::new(motion.kind() == JointKind::Slide, scale)));
        let (joints, actuators) = (Vec::from_iter(joints), names(&asset, Item::Actuator));
        let fits = joints.len() == show.joint_count()
            && actuators.len() == asset.actuators()?.actuator_count();
        ensure!(fits, "it does not have one name for each joint and actuator");
        Ok(Self { asset, index, show, articulation, joints, actuators })
    }

    pub fn seconds(&self) -> f64 {
        seconds(self.show.duration_us())
    }

    pub fn table(&self, timeline: Timeline) -> Result<Vec<u8>> {
        let recording = self.record(timeline)?;
        let joints = (self.joints.iter().enumerate())
            .map(|(joint, (name, _))| (name.clone(), self.played(&recording, joint)));
        let outputs = self.actuators.iter().map(|name| format!("{name}.out"));
        let columns = joints.chain(outputs.zip(recording.outputs.iter().cloned()));
        table::csv(&recording.times, &Vec::from_iter(columns))
    }

    /// Each joint on the left, over what the show asked of it if a limit held it back, and each
    /// actuator on the right.
    pub fn plot(&self, timeline: Timeline) -> Result<Vec<u8>> {
        let recording = self.record(timeline)?;
        let mut rows: Vec<Vec<Panel>> = Vec::new();
        for (joint, (name, unit)) in self.joints.iter().enumerate() {
            let played = self.played(&recording, joint);
            let asked = |&time: &f64| Some(unit.of(self.show.value(joint, microseconds(time))?));
            let asked: Vec<f64> = recording.times.iter().map_while(asked).collect();
            let is_held_back =
                asked.iter().zip(&played).any(|(a, b)| (a - b).abs() > unit.accuracy());
            let lines = match is_held_back {
                true => vec![
                    Line { label: "the show", values: asked },
                    Line { label: "within the limits", values: played },
                ],
                false => vec![Line { label: "", values: played }],
            };
            let title = format!("{name}, {}", if unit.is_length { "metres" } else { "degrees" });
            rows.push(vec![Panel { title, lines, least_range: LEAST_RANGE * unit.accuracy() }]);
        }
        for (name, values) in self.actuators.iter().zip(recording.outputs) {
            let (title, lines) = (format!("{name}.out"), vec![Line { label: "", values }]);
            let panel = Panel { title, lines, least_range: LEAST_RANGE };
            match self.joints.iter().position(|joint| joint.0 == *name) {
                Some(joint) => rows[joint].push(panel),
                None => rows.push(vec![panel]),
            }
        }
        let marks = self.show.cues().iter().map(|cue| {
            Ok((
                seconds(cue.time_us),
                self.asset.name(Item::Event, cue.name_index as usize)?.to_owned(),
            ))
        });
        let marks = marks.collect::<Result<Vec<_>>>()?;
        let plot = Plot { title: self.name()?, times: &recording.times, rows, marks: &marks };
        Ok(plot.svg()?.into_bytes())
    }

    pub fn film(&self, timeline: Timeline, framing: &Framing) -> Result<Vec<u8>> {
        let (poses, rig) = (self.record(timeline)?.poses, self.articulation.rig());
        // The base link comes first, so that the robot stands on something.
        let parents = rig.joints().iter().map(|joint| joint.parent.wrapping_add(1));
        let parents: Vec<u16> = [NO_PARENT].into_iter().chain(parents).collect();
        film::shoot_sticks(timeline, framing, Some(self.name()?), &parents, |frame| {
            let mut pose = vec![Transform3::IDENTITY; rig.joints().len()];
            self.articulation.to_pose(&poses[frame], &mut pose)?;
            let world =
                [DAffine3::IDENTITY].into_iter().chain(from_asset::world(&rig, &pose, 1.0)?);
            Ok(world.map(|matrix| DAffine3::from_mat3(UPRIGHT) * matrix).collect())
        })
    }

    fn name(&self) -> Result<&'a str> {
        Ok(self.asset.name(Item::Show, self.index)?)
    }

    fn record(&self, timeline: Timeline) -> Result<Recording> {
        let times = timeline.times(self.joints.len() + self.actuators.len())?;
        let mut rehearsal =
            Rehearsal::new(self.asset.shows()?, self.index, self.asset.actuators()?)?;
        let (mut poses, mut outputs) = (Vec::new(), vec![Vec::new(); self.actuators.len()]);
        for &time in &times {
            rehearsal.play_to(microseconds(time) as u64)?;
            poses.push(rehearsal.states.iter().map(|state| state.position()).collect());
            for (values, output) in outputs.iter_mut().zip(&rehearsal.outputs) {
                values.push(output.value().into());
            }
        }
        Ok(Recording { times, poses, outputs })
    }

    fn played(&self, recording: &Recording, joint: usize) -> Vec<f64> {
        recording.poses.iter().map(|pose| self.joints[joint].1.of(pose[joint])).collect()
    }
}

fn microseconds(seconds: f64) -> i64 {
    (seconds * 1e6).round() as i64
}
