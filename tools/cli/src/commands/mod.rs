//! The subcommands.

pub mod bake;
pub mod bind;
pub mod demo;
pub mod export;
pub mod ik;
pub mod info;
pub mod mesh;
pub mod paint;
pub mod play;
pub mod pose;
pub mod render;
pub mod unwrap;

use anyhow::Result;

/// Brings glTF characters and URDF rigs to the sinew rigging core, and shows the result
#[derive(clap::Parser)]
#[command(name = "sinew", version)]
pub enum Command {
    /// Pose, skin, paint and draw a built-in creature or a skinned glTF
    Demo(demo::Args),
    /// Turn a glTF character or a URDF robot into an asset that the library reads in place
    Bake(bake::Args),
    /// List the joints, meshes, clips and shows of an asset, a glTF or a URDF
    Info(info::Args),
    /// Play a clip or a show to a table, a moving picture or a plot
    Play(play::Args),
    /// Solve a URDF robot for each row of targets in a CSV file
    Ik(ik::Args),
    /// Pose a glTF character by IK
    Pose(pose::Args),
    /// Build a weighted ring or ribbon mesh for a flat picture
    Mesh(mesh::Args),
    /// Weight a glTF mesh to its skeleton automatically
    Bind(bind::Args),
    /// Give a skinned glTF a packed or a per-joint texture atlas
    Unwrap(unwrap::Args),
    /// Paint strokes and decals on a skinned glTF
    Paint(paint::Args),
    /// Draw a glTF with its textures, its weights or its binding volume
    Render(render::Args),
    /// Turn a URDF and a servo file into constant tables for firmware
    Export(export::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Demo(args) => demo::run(&args),
            Self::Bake(args) => bake::run(&args),
            Self::Info(args) => info::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Ik(args) => ik::run(&args),
            Self::Pose(args) => pose::run(&args),
            Self::Mesh(args) => mesh::run(&args),
            Self::Bind(args) => bind::run(&args),
            Self::Unwrap(args) => unwrap::run(&args),
            Self::Paint(args) => paint::run(&args),
            Self::Render(args) => render::run(&args),
            Self::Export(args) => export::run(&args),
        }
    }
}
