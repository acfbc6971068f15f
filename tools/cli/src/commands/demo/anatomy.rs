//! What each joint of a character carries, and which way the character faces.

use anyhow::Result;
use glam::DVec3;
use sinew::math::FloatEdge;

use crate::commands::pose::hierarchy::Hierarchy;
use crate::picture::Figure;

/// The surface on which one joint is the strongest, in the file's own pose and the core's units.
#[derive(Clone, Default)]
pub struct Surface {
    pub center: DVec3,
    /// Its farthest point from the joint.
    pub end: DVec3,
    /// Its fraction of the whole area.
    pub area: f64,
    /// The same with the areas of all joints below.
    pub branch_area: f64,
    /// The length of the bones from the joint to the farthest surface at or below it.
    pub branch_length: f64,
}

pub struct Anatomy<'a> {
    pub hierarchy: Hierarchy<'a>,
    surfaces: Vec<Surface>,
    pub low: DVec3,
    pub high: DVec3,
    pub forward: DVec3,
}

impl<'a> Anatomy<'a> {
    pub fn of(hierarchy: Hierarchy<'a>) -> Result<Self> {
        let figure = Figure::posed(hierarchy.model, &hierarchy.model.rig.rest_pose())?;
        let (surfaces, (low, high)) = (surfaces(&hierarchy, &figure)?, figure.bounds());
        let mut anatomy = Self { hierarchy, surfaces, low, high, forward: DVec3::Z };
        anatomy.forward = anatomy.facing(&figure);
        Ok(anatomy)
    }

    pub fn surface(&self, joint: u16) -> &Surface {
        &self.surfaces[usize::from(joint)]
    }

    pub fn position(&self, joint: u16) -> DVec3 {
        self.hierarchy[joint].position()
    }

    /// The children that move some surface.
    pub fn children(&self, joint: u16) -> impl Iterator<Item = u16> {
        let children = self.hierarchy[joint].children.iter().copied();
        children.filter(|&child| self.surface(child).branch_area > 0.0)
    }

    pub fn size(&self) -> f64 {
        (self.high - self.low).max_element().max(1.0)
    }

    pub fn left(&self) -> DVec3 {
        DVec3::Y.cross(self.forward)
    }

    /// How far a point is to the left of the body's middle, above it and ahead of it, in body sizes.
    pub fn place(&self, point: DVec3) -> DVec3 {
        let offset = (point - self.low.midpoint(self.high)) / self.size();
        DVec3::new(offset.dot(self.left()), offset.y, offset.dot(self.forward))
    }

    /// glTF's +z, unless the joints pair off across z and not across x. Then it is the way along x
    /// that the feet point. It is -z only if both the feet and the joints' names say so, since
    /// either is often wrong alone.
    fn facing(&self, figure: &Figure) -> DVec3 {
        /// Joints that pair off this much better across z than across x leave no doubt.
        const CLEARLY: f64 = 0.3;
        /// The fractions of the height that hold the soles, and the shins.
        const SOLES: std::ops::Range<f64> = 0.0..0.04;
        const SHINS: std::ops::Range<f64> = 0.08..0.2;
        /// Feet that lead their shins by less than this fraction of the height point nowhere.
        const LEAST_LEAD: f64 = 0.02;
        let height = self.high.y - self.low.y;
        let middle = |band: std::ops::Range<f64>| {
            let is_within = |point: &DVec3| band.contains(&((point.y - self.low.y) / height));
            let (low, high) = crate::picture::bounds(figure.points().filter(is_within));
            low.midpoint(high)
        };
        let lead = middle(SOLES) - middle(SHINS);
        if self.asymmetry(DVec3::Z) < CLEARLY * self.asymmetry(DVec3::X) {
            if lead.x < 0.0 { DVec3::NEG_X } else { DVec3::X }
        } else if lead.z < -LEAST_LEAD * height && self.named_left().x < 0.0 {
            DVec3::NEG_Z
        } else {
            DVec3::Z
        }
    }

    /// The way from the joints that are called right to those that are called left, or 0.
    fn named_left(&self) -> DVec3 {
        let outwards = |names: [&str; 2]| -> DVec3 {
            let joints = self.hierarchy.joints().filter(|&it| self.hierarchy[it].is_called(&names));
            joints.map(|joint| self.position(joint) - self.low.midpoint(self.high)).sum()
        };
        outwards(["l", "left"]) - outwards(["r", "right"])
    }

    /// How far the mirror images of the joints lie from joints. Those of a flat rig, which lie in the
    /// mirror itself, show nothing, and so it is infinite.
    fn asymmetry(&self, across: DVec3) -> f64 {
        const FLAT: f64 = 0.05;
        let joints = self.hierarchy.joints().filter(|&joint| self.surface(joint).area > 0.0);
        let points: Vec<DVec3> = joints.map(|joint| self.position(joint)).collect();
        let (low, high) = crate::picture::bounds(points.iter().copied());
        let (middle, depth) = (low.midpoint(high), (high - low).dot(across));
        let gap = |point: &DVec3| {
            let mirrored = middle + (*point - middle).reflect(across);
            points.iter().map(|other| other.distance(mirrored)).fold(f64::INFINITY, f64::min)
        };
        if depth < FLAT * self.size() { f64::INFINITY } else { points.iter().map(gap).sum() }
    }
}

fn surfaces(hierarchy: &Hierarchy, figure: &Figure) -> Result<Vec<Surface>> {
    let (model, influences) = (hierarchy.model, hierarchy.model.influences()?);
    let bare = |joint| Surface { end: hierarchy[joint].position(), ..Surface::default() };
    let mut surfaces: Vec<Surface> = hierarchy.joints().map(bare).collect();
    for triangle in &model.geometry.triangles {
        let corners =
            triangle.map(|vertex| DVec3::from(figure.positions[vertex as usize].to_f64()));
        let area = (corners[1] - corners[0]).cross(corners[2] - corners[0]).length();
        for (&vertex, corner) in triangle.iter().zip(corners) {
            let strongest =
                influences.strongest(vertex as usize).map_or(0, |influence| influence.joint);
            let joint = model.rig.of_joint[usize::from(strongest)];
            let (surface, pivot) = (&mut surfaces[usize::from(joint)], hierarchy[joint].position());
            (surface.area, surface.center) = (surface.area + area, surface.center + corner * area);
            if corner.distance(pivot) > surface.end.distance(pivot) {
                surface.end = corner;
            }
        }
    }
    let total = surfaces.iter().map(|surface| surface.area).sum::<f64>().max(f64::MIN_POSITIVE);
    for joint in hierarchy.joints().rev() {
        let (surface, pivot) = (&mut surfaces[usize::from(joint)], hierarchy[joint].position());
        surface.center = if surface.area > 0.0 { surface.center / surface.area } else { pivot };
        surface.area /= total;
        surface.branch_area += surface.area;
        surface.branch_length = surface.branch_length.max(surface.end.distance(pivot));
        let Surface { branch_area, branch_length, .. } = *surface;
        if let Some(parent) = hierarchy.rig.parent(joint).filter(|_| branch_area > 0.0) {
            let (above, bone) =
                (&mut surfaces[usize::from(parent)], hierarchy[parent].position().distance(pivot));
            above.branch_area += branch_area;
            above.branch_length = above.branch_length.max(branch_length + bone);
        }
    }
    Ok(surfaces)
}
