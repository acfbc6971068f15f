//! The order in which a figure's triangles are drawn: the opaque ones, and then the translucent
//! ones from the farthest to the nearest.

use std::ops::Range;

use glam::DVec3;
use sinew::math::FloatEdge;
use sinew::view::Camera;

use super::figure::Figure;
use super::wardrobe::Wardrobe;

/// Triangles that are drawn one after another in one outfit.
pub(super) struct Run {
    /// Its place in [`Wardrobe::outfits`].
    pub outfit: usize,
    /// No more of the figure's than the triangles span, since each is checked for each run.
    pub vertices: Range<usize>,
    /// As indices into those.
    pub triangles: Vec<[u32; 3]>,
}

pub(super) fn runs(figure: &Figure, wardrobe: &Wardrobe, camera: &Camera) -> Vec<Run> {
    let eye = DVec3::from(camera.position.to_f64());
    let distance = |corners: &[u32; 3]| {
        let points = corners.map(|vertex| DVec3::from(figure.positions[vertex as usize].to_f64()));
        eye.distance_squared(points.iter().sum::<DVec3>() / 3.0)
    };
    let mut listed = Vec::with_capacity(figure.triangles.len());
    for (index, outfit) in wardrobe.outfits.iter().enumerate() {
        listed.extend(figure.triangles[outfit.triangles.clone()].iter().map(|corners| {
            (if outfit.is_translucent { distance(corners) } else { f64::INFINITY }, index, *corners)
        }));
    }
    listed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let run = |listed: &[(f64, usize, [u32; 3])]| {
        let used = listed.iter().flat_map(|&(.., corners)| corners);
        let (first, last) = used.fold((u32::MAX, 0), |(low, high), at| (at.min(low), at.max(high)));
        Run {
            outfit: listed[0].1,
            vertices: first as usize..last as usize + 1,
            triangles: listed.iter().map(|(.., corners)| corners.map(|at| at - first)).collect(),
        }
    };
    listed.chunk_by(|a, b| a.1 == b.1).map(run).collect()
}
