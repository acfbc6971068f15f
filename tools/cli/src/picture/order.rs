//! The order in which a figure's triangles are drawn: the opaque ones, and then the translucent
//! ones from the farthest to the nearest.

use glam::DVec3;
use sinew::math::FloatEdge;
use sinew::view::Camera;

use super::figure::Figure;
use super::wardrobe::Wardrobe;

pub(super) struct DrawOrder {
    /// Each triangle's place in [`Wardrobe::outfits`].
    outfits: Vec<usize>,
    /// As indices into that outfit's vertices.
    triangles: Vec<[u32; 3]>,
}

impl DrawOrder {
    pub fn new(figure: &Figure, wardrobe: &Wardrobe, camera: &Camera) -> Self {
        let eye = DVec3::from(camera.position.to_f64());
        let distance = |corners: &[u32; 3]| {
            let points =
                corners.map(|vertex| DVec3::from(figure.positions[vertex as usize].to_f64()));
            eye.distance_squared(points.iter().sum::<DVec3>() / 3.0)
        };
        let mut listed = Vec::with_capacity(figure.triangles.len());
        for (index, outfit) in wardrobe.outfits.iter().enumerate() {
            listed.extend(figure.triangles[outfit.triangles.clone()].iter().map(|corners| {
                let farness = if outfit.is_translucent { distance(corners) } else { f64::INFINITY };
                (farness, index, corners.map(|vertex| vertex - outfit.vertices.start as u32))
            }));
        }
        listed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (outfits, triangles) =
            listed.into_iter().map(|(_, outfit, corners)| (outfit, corners)).unzip();
        Self { outfits, triangles }
    }

    /// Each run of triangles in one outfit, with that outfit's place.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &[[u32; 3]])> {
        let mut rest = &self.triangles[..];
        self.outfits.chunk_by(|a, b| a == b).map(move |run| {
            let triangles;
            (triangles, rest) = rest.split_at(run.len());
            (run[0], triangles)
        })
    }
}
