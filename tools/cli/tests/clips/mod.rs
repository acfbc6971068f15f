//! A `.glb` file's animations, sampled in f64 as the glTF specification defines, with none of the
//! program's own reading.
#![allow(dead_code)]

use std::path::Path;

use glam::{DAffine3, DQuat, DVec3, DVec4};
use gltf::Gltf;
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use sinew::math::{FloatEdge, Quat, Transform3, Vec3};
use sinew_cli::model::Rig;

/// A node in its parent's space.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

/// The nodes and clips of a file. Every list of nodes is in the file's order.
pub struct Animated {
    pub names: Vec<String>,
    pub parents: Vec<Option<usize>>,
    /// The nodes as the file poses them.
    pub rest: Vec<Local>,
    pub clips: Vec<Clip>,
}

pub struct Clip {
    pub name: String,
    /// The time of the last key, in seconds.
    pub duration: f64,
    channels: Vec<Channel>,
}

struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f64>,
    /// One for each key, or for a spline three: in-tangent, value and out-tangent.
    values: Vec<DVec4>,
}

impl Animated {
    pub fn open(path: impl AsRef<Path>) -> Self {
        let file = Gltf::from_slice_without_validation(&std::fs::read(path).unwrap()).unwrap();
        let mut parents = vec![None; file.nodes().len()];
        for node in file.nodes() {
            node.children().for_each(|child| parents[child.index()] = Some(node.index()));
        }
        let local = |node: gltf::Node| {
            let (translation, rotation, scale) = node.transform().decomposed();
            Local {
                translation: translation.map(f64::from).into(),
                rotation: DQuat::from_array(rotation.map(f64::from)).normalize(),
                scale: scale.map(f64::from).into(),
            }
        };
        Self {
            names: file.nodes().map(|node| node.name().unwrap_or_default().to_owned()).collect(),
            parents,
            rest: file.nodes().map(local).collect(),
            clips: file.animations().map(|clip| Clip::read(&clip, file.blob.as_deref())).collect(),
        }
    }

    #[track_caller]
    pub fn node(&self, name: &str) -> usize {
        self.names.iter().position(|other| other == name).expect(name)
    }

    #[track_caller]
    pub fn clip(&self, name: &str) -> &Clip {
        self.clips.iter().find(|clip| clip.name == name).expect(name)
    }

    /// Every node at a time in seconds. Before the first key and after the last, that key holds.
    pub fn sample(&self, clip: &Clip, time: f64) -> Vec<Local> {
        let mut locals = self.rest.clone();
        for channel in &clip.channels {
            let (local, value) = (&mut locals[channel.node], channel.sample(time));
            match channel.property {
                Property::Translation => local.translation = value.truncate(),
                Property::Rotation => local.rotation = DQuat::from_vec4(value).normalize(),
                _ => local.scale = value.truncate(),
            }
        }
        locals
    }

    /// Every node's matrix in the scene.
    pub fn world(&self, locals: &[Local]) -> Vec<DAffine3> {
        let matrix = |node: usize| {
            let Local { translation, rotation, scale } = locals[node];
            DAffine3::from_scale_rotation_translation(scale, rotation, translation)
        };
        let in_scene = |node| {
            let upwards = std::iter::successors(Some(node), |&node| self.parents[node]);
            upwards.fold(DAffine3::IDENTITY, |below, node| matrix(node) * below)
        };
        (0..locals.len()).map(in_scene).collect()
    }

    /// The same nodes as a pose of the program's rig, which has even scales folded away.
    pub fn pose(&self, rig: &Rig, locals: &[Local]) -> Vec<Transform3> {
        let at_rest = self.world(&self.rest);
        let even_scale = |node: usize| at_rest[node].matrix3.determinant().abs().cbrt();
        let in_rig = |&node: &usize| {
            let (local, above) = (locals[node], self.parents[node].map_or(1.0, even_scale));
            Transform3 {
                position: rig.scale.point_in(local.translation * above).unwrap(),
                rotation: Quat::from_f64(local.rotation.to_array()).unwrap(),
                scale: Vec3::from_f64((local.scale * above / even_scale(node)).into()).unwrap(),
            }
        };
        rig.nodes.iter().map(in_rig).collect()
    }
}

impl Clip {
    /// Channels of morph weights are left out.
    fn read(clip: &gltf::Animation, binary: Option<&[u8]>) -> Self {
        let channel = |channel: gltf::animation::Channel| {
            let reader = channel.reader(|_| binary);
            let values = match reader.read_outputs().unwrap() {
                ReadOutputs::Translations(vectors) | ReadOutputs::Scales(vectors) => {
                    vectors.map(|[x, y, z]| [x, y, z, 0.0].map(f64::from).into()).collect()
                }
                ReadOutputs::Rotations(rotations) => {
                    rotations.into_f32().map(|parts| parts.map(f64::from).into()).collect()
                }
                ReadOutputs::MorphTargetWeights(_) => return None,
            };
            Some(Channel {
                node: channel.target().node().index(),
                property: channel.target().property(),
                interpolation: channel.sampler().interpolation(),
                times: reader.read_inputs().unwrap().map(f64::from).collect(),
                values,
            })
        };
        let channels: Vec<Channel> = clip.channels().filter_map(channel).collect();
        let duration =
            channels.iter().flat_map(|channel| &channel.times).fold(0.0, |a, &b| b.max(a));
        Self { name: clip.name().unwrap_or_default().to_owned(), duration, channels }
    }
}

impl Channel {
    fn sample(&self, time: f64) -> DVec4 {
        let is_spline = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values[if is_spline { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&key| key <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(key);
        }
        let span = self.times[next] - self.times[key];
        let t = (time - self.times[key]) / span;
        if is_spline {
            let (leaving, arriving) = (self.values[3 * key + 2], self.values[3 * next]);
            value(key).lerp(value(next), t * t * (3.0 - 2.0 * t))
                + span * t * (1.0 - t) * ((1.0 - t) * leaving - t * arriving)
        } else if self.property == Property::Rotation {
            let [from, to] = [key, next].map(|key| DQuat::from_vec4(value(key)).normalize());
            from.slerp(to, t).into()
        } else {
            value(key).lerp(value(next), t)
        }
    }
}
