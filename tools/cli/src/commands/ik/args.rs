//! The command line of `sinew ik`.

use std::path::PathBuf;

use sinew::math::{Dir3, FloatEdge};

#[derive(clap::Args)]
#[command(after_help = "\
Prints CSV: reached (1 or 0), error (metres), iterations, and then each moving joint by name, in
radians or metres. A missed target is a row with the nearest pose found, and is not a failure.
Values on the command line are in the units that are printed; 30deg and 0.5rad say their own.")]
pub struct Args {
    /// The robot, as URDF
    #[arg(value_name = "RIG.urdf")]
    pub(super) rig: PathBuf,
    /// A link that should reach the targets; with several, the columns are LINK.x, LINK.qw and so on
    #[arg(long, value_name = "LINK", required = true)]
    pub(super) tip: Vec<String>,
    /// The link that stands still, whose frame the targets are in [default: the root]
    #[arg(long, value_name = "LINK")]
    pub(super) base: Option<String>,
    /// A table with columns x,y,z in metres, and optionally qx,qy,qz,qw or roll,pitch,yaw; - reads
    /// standard input
    #[arg(long, value_name = "FILE.csv")]
    pub(super) targets: PathBuf,
    /// Point this axis of the tip along the columns ax,ay,az, and leave the spin about it free; give
    /// one for all tips, or one for each
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = axis)]
    pub(super) axis: Vec<Dir3>,
    /// A posture to stay near, so that a path does not drift; a joint that is not named is at mid-range
    #[arg(long, value_name = "mid|JOINT=V,…", value_delimiter = ',', value_parser = posture)]
    pub(super) posture: Vec<Posture>,
    /// Hold a joint at a value; repeat it for more
    #[arg(long, value_name = "JOINT=V", value_delimiter = ',', value_parser = setting)]
    pub(super) lock: Vec<Setting>,
    /// Keep to the limits of each joint's <safety_controller>
    #[arg(long)]
    pub(super) soft_limits: bool,
    /// Start each row from mid-range, or from the posture, and not from the row before
    #[arg(long)]
    pub(super) cold: bool,
    /// The distance that counts as reached, in metres
    #[arg(long, value_name = "T", default_value_t = 0.001, value_parser = tolerance)]
    pub(super) tolerance: f64,
    /// The error in orientation that counts as reached, in radians
    #[arg(long, value_name = "A", default_value_t = 0.002, value_parser = tolerance)]
    pub(super) angle_tolerance: f64,
    /// The most iterations for each target, restarts included
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(super) iterations: u32,
    /// Never start again from another pose, so that a path has no jump; more targets may be missed
    #[arg(long)]
    pub(super) no_restarts: bool,
    /// Print angles in degrees, and read those of --posture and --lock so
    #[arg(long)]
    pub(super) degrees: bool,
    /// Write histograms of iterations and solve times as OTLP/JSON
    #[arg(long, value_name = "FILE")]
    pub(super) metrics: Option<PathBuf>,
}

#[derive(Clone)]
pub enum Posture {
    Mid,
    Joint(Setting),
}

/// A value for a joint.
#[derive(Clone)]
pub struct Setting {
    pub joint: String,
    pub value: f64,
    /// Whether it says that it is in degrees, or that it is in radians.
    pub in_degrees: Option<bool>,
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    finite(text).filter(|&value| value >= 0.0).ok_or("it must be a number, 0 or more")
}

fn axis(text: &str) -> Result<Dir3, &'static str> {
    let numbers: Option<Vec<f64>> = text.split(',').map(finite).collect();
    let axis = numbers.and_then(|numbers| Dir3::from_f64(numbers.try_into().ok()?).ok());
    axis.ok_or("it must be three numbers that are not all 0, as in 0,0,1")
}

fn posture(text: &str) -> Result<Posture, &'static str> {
    match text.trim() {
        "mid" => Ok(Posture::Mid),
        _ => setting(text)
            .map(Posture::Joint)
            .map_err(|_| "it must be mid, or as in elbow=1.2,wrist=30deg"),
    }
}

fn setting(text: &str) -> Result<Setting, &'static str> {
    let parse = || {
        let (joint, value) = text.rsplit_once('=')?;
        let units = [("deg", Some(true)), ("°", Some(true)), ("rad", Some(false)), ("", None)];
        let (value, in_degrees) = (units.into_iter())
            .find_map(|(unit, in_degrees)| Some((value.trim().strip_suffix(unit)?, in_degrees)))?;
        Some(Setting { joint: joint.trim().to_owned(), value: finite(value)?, in_degrees })
    };
    parse().ok_or("it must be a joint and a number, as in elbow=1.2 or elbow=30deg")
}
