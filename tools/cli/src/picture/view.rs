//! Where the camera stands.

use anyhow::Result;
use glam::{DQuat, DVec3};
use sinew::math::{Angle, FloatEdge, Quat, Vec3};
use sinew::view::Camera;

use super::Figure;

const FIELD_OF_VIEW_DEGREES: f64 = 24.0;

/// The side from which something is seen. glTF characters face +z, with +y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Degrees from the front, towards +x.
    pub yaw: f64,
    /// Degrees above the horizon.
    pub pitch: f64,
    /// The fraction of the frame that the subject may fill, across and down.
    pub fill: [f64; 2],
}

impl View {
    /// A three-quarter view, from farther round for a body that is longer than it is tall or wide.
    pub fn for_figure(figure: &Figure) -> Self {
        let (low, high) = figure.bounds();
        let size = high - low;
        Self {
            yaw: if size.z > 1.3 * size.x.max(size.y) { 52.0 } else { 26.0 },
            pitch: 11.0,
            fill: [0.88, 0.82],
        }
    }

    /// A camera that holds all of some points, given in the core's units.
    pub fn camera(
        self,
        points: impl Iterator<Item = DVec3> + Clone,
        width: u32,
        height: u32,
    ) -> Result<Camera> {
        let rotation = DQuat::from_rotation_y(self.yaw.to_radians())
            * DQuat::from_rotation_x(-self.pitch.to_radians());
        let seen = points.map(|point| rotation.inverse() * point);
        let (low, high) = bounds(seen.clone());
        let middle = low.midpoint(high);
        let slope = (FIELD_OF_VIEW_DEGREES / 2.0).to_radians().tan();
        let slopes =
            [slope * self.fill[0] * f64::from(width) / f64::from(height), slope * self.fill[1]];
        let distance =
            seen.map(|point| point - middle).fold(high.z - middle.z + 0.05, |distance, point| {
                distance.max(point.z + (point.x.abs() / slopes[0]).max(point.y.abs() / slopes[1]))
            });
        let position = Vec3::from_f64((rotation * (middle + DVec3::Z * distance)).into())?;
        let mut camera =
            Camera::perspective(position, Angle::from_f64(FIELD_OF_VIEW_DEGREES.to_radians())?);
        camera.rotation = Quat::from_f64(rotation.to_array())?;
        Ok(camera)
    }
}

/// The least and the greatest corner of the box around some points.
pub fn bounds(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    let boxes = points.map(|point| (point, point));
    boxes.reduce(|(low, high), (point, _)| (low.min(point), high.max(point))).unwrap_or_default()
}
