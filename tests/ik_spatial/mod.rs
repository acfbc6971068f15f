//! 3D two-bone, look-at, aim and FABRIK, judged by geometry in f64.

mod aim;
mod batches;
mod c_abi;
mod fabrik_points;
mod fabrik_trees;
mod feet;
mod figure;
mod gaze;
mod look_at;
mod rigs;
mod support;
mod two_bone;
mod wild;
