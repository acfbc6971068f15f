//! Meshes, their weights, and skinning.
//!
//! Weights come from a file (see [`clean_influences`]), from the ring and ribbon builders for flat
//! pictures, or from automatic binding. [`skin2`] and [`skin3`] then pose the mesh.
//!
//! ```
//! use sinew::math::{Affine3, Vec3};
//! use sinew::mesh::*;
//!
//! let lifted = [Affine3::from_translation(Vec3::from_ints(0, 2, 0))];
//! let mut words = [0; palette_len(1)];
//! let palette = Palette::new(&lifted, Skinning::Linear, &mut words)?;
//! let influences = Influences::new(&[[0; 4]], &[[FULL_WEIGHT, 0, 0, 0]])?;
//! let (rest, mut posed) = (Vertices::new(&[Vec3::ZERO]), [Vec3::ZERO]);
//! let out = &mut VerticesMut::new(&mut posed);
//! skin3(&palette, &influences, &rest, 0..1, &Skin3Options::new(), out)?;
//! assert_eq!(posed, [Vec3::from_ints(0, 2, 0)]);
//! # Ok::<(), sinew::Error>(())
//! ```

pub(crate) mod bvh;
mod influences;
pub(crate) mod sort;
mod surface;
mod uv;
pub(crate) mod weld;

pub use influences::{FULL_WEIGHT, Influence, Influences, InfluencesMut, MAX_INFLUENCES};
pub use surface::Mesh;
pub use uv::Uv;

mod flat;
pub use flat::*;

mod skin;
pub use skin::*;

mod bind;
pub use bind::*;
