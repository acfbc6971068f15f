//! Texture atlases: UVs that a mesh can be painted on.
//!
//! [`pack`] makes a packed atlas for any mesh, and [`measure_uvs`] tells whether it needs one.
//!
//! The grid suits simple bodies and small devices: each joint's surface is unrolled from a cylinder
//! into a tile of its own. [`fit_charts`] gives each triangle a joint and each joint a
//! [`Cylinder`]. [`unwrap`] turns those into a drawable mesh, and the `carry_*` functions bring the
//! old vertices' attributes over to it.
//!
//! ```
//! use sinew::atlas::{self, AtlasVertex, ChartOptions, Charts, Cylinder, Layout, Owners};
//! use sinew::math::{Affine3, Vec3};
//! use sinew::mesh::Mesh;
//! use sinew::skeleton::{BindPose, NO_PARENT};
//!
//! let corners = [[2, 0, 0], [-1, 0, 2], [-1, 0, -2], [0, 3, 0]];
//! let positions = corners.map(|[x, y, z]| Vec3::from_ints(x, y, z));
//! let mesh = Mesh::new(&positions, &[[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]])?;
//! let pose = BindPose::new(&[NO_PARENT], &[Affine3::IDENTITY])?;
//!
//! let mut scratch = [0; atlas::unwrap_scratch_len(4, 4, 1)];
//! let (mut cylinders, mut owners) = ([Cylinder::default()], [0; 4]);
//! let (who, options) = (Owners::NearestSegment, ChartOptions::new());
//! atlas::fit_charts(&mesh, &pose, who, &options, &mut scratch, &mut cylinders, &mut owners)?;
//!
//! let (charts, layout) = (Charts::new(mesh, &cylinders, &owners)?, Layout::new(1, 256)?);
//! let (mut vertices, mut triangles) = ([AtlasVertex::default(); 40], [[0; 3]; 20]);
//! let size = atlas::unwrap(&charts, layout, &mut scratch, &mut vertices, &mut triangles, None)?;
//! let vertices = &vertices[..size.vertex_count as usize];
//! assert!(vertices.iter().all(|vertex| layout.chart(0).unwrap().contains(vertex.uv)));
//! # Ok::<(), sinew::Error>(())
//! ```

mod area;
mod carry;
mod cylinder;
mod fit;
mod groups;
mod layout;
mod packed;
mod paintable;
mod quality;
mod split;
mod stretch;
mod texc;
mod unwrapped;

pub use carry::{AtlasVertex, carry_dir3, carry_influences, carry_vec2, carry_vec3};
pub use cylinder::{AtlasPoint, Cylinder, map_point};
pub(crate) use fit::strongest_joint;
pub use fit::{ChartAxis, ChartOptions, Owners, fit_charts};
pub use layout::{Layout, UvRect};
pub use packed::{PackCounts, PackOptions, PackedVertex, pack, pack_scratch_len};
pub use paintable::{UvQuality, measure_uvs, uv_quality_scratch_len};
pub use quality::{AtlasQuality, measure_quality, quality_scratch_len};
pub use split::{Charts, UnwrapCounts, unwrap, unwrap_count, unwrap_scratch_len};
pub use texc::{Texc, texc_len, write_texc};
pub use unwrapped::AtlasMesh;
pub(crate) use unwrapped::{corners_of, in_pixels};
