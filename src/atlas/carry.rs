//! The way from an unwrapped vertex back to the mesh that it came from.

use super::corners_of;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{div_nearest, mul};
use crate::math::work::V3;
use crate::math::{Dir3, Vec2, Vec3};
use crate::mesh::{
    FULL_WEIGHT, Influence, Influences, InfluencesMut, MAX_INFLUENCES, Uv, clean_influences,
};
use crate::{Stream, StreamMut};

/// A vertex of an unwrapped mesh. Any attribute of it is the weighted blend of its sources'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct AtlasVertex {
    /// Vertices of the original mesh, the one with the largest weight first. One with no weight
    /// repeats the first.
    pub sources: [u32; 3],
    /// Their barycentric weights, out of 65535. The first has all unless a split made this vertex.
    pub shares: [u16; 3],
    /// The joint in whose chart it lies.
    pub joint: u16,
    /// Its coordinate in the whole atlas.
    pub uv: Uv,
}

/// The blend of raw values by weights that sum to 65535. The order of the three does not matter.
pub(super) fn blend<const N: usize>(values: [[i32; N]; 3], weights: [u16; 3]) -> [i32; N] {
    if weights[0] == FULL_WEIGHT {
        return values[0];
    }
    core::array::from_fn(|axis| {
        let sum = values.iter().zip(weights).map(|(value, weight)| mul(value[axis], weight.into()));
        div_nearest(sum.sum(), FULL_WEIGHT.into()).unwrap_or(0) as i32
    })
}

fn check(vertices: &[AtlasVertex], source_count: usize, out_count: usize) -> Result<()> {
    ensure(out_count == vertices.len(), ErrorKind::LengthMismatch.of(&c"out"))?;
    vertices.iter().enumerate().try_for_each(|(index, vertex)| {
        let known = vertex.sources.iter().all(|&source| (source as usize) < source_count);
        ensure(known, ErrorKind::IndexOutOfRange.at(&c"source of vertex", index))?;
        let sum: u32 = vertex.shares.iter().map(|&weight| u32::from(weight)).sum();
        ensure(sum == FULL_WEIGHT.into(), ErrorKind::WeightSum.at(&c"shares of vertex", index))
    })
}

fn carry<T: Copy>(
    vertices: &[AtlasVertex],
    source: Stream<'_, T>,
    mut out: StreamMut<'_, T>,
    mix: impl Fn([T; 3], [u16; 3]) -> T,
) -> Result<()> {
    check(vertices, source.len(), out.len())?;
    for (index, vertex) in vertices.iter().enumerate() {
        if let Some(values) = corners_of(source, vertex.sources) {
            out.set(index, mix(values, vertex.shares));
        }
    }
    Ok(())
}

/// Carries positions, or any three numbers, to `vertices`, which may be any run of an unwrap's.
///
/// # Errors
/// `LengthMismatch` unless `out` is as long as `vertices`; `IndexOutOfRange` or `WeightSum` with
/// the vertex's index.
pub fn carry_vec3<'a>(
    vertices: &[AtlasVertex],
    source: impl Into<Stream<'a, Vec3>>,
    out: impl Into<StreamMut<'a, Vec3>>,
) -> Result<()> {
    carry(vertices, source.into(), out.into(), |values, weights| {
        Vec3::from_bits(blend(values.map(Vec3::to_bits), weights))
    })
}

/// Carries two numbers, such as the old texture coordinates.
///
/// # Errors
/// As for [`carry_vec3`].
pub fn carry_vec2<'a>(
    vertices: &[AtlasVertex],
    source: impl Into<Stream<'a, Vec2>>,
    out: impl Into<StreamMut<'a, Vec2>>,
) -> Result<()> {
    carry(vertices, source.into(), out.into(), |values, weights| {
        Vec2::from_bits(blend(values.map(Vec2::to_bits), weights))
    })
}

/// Carries normals or other directions. A blend is brought back to length 1.
///
/// # Errors
/// As for [`carry_vec3`].
pub fn carry_dir3<'a>(
    vertices: &[AtlasVertex],
    source: impl Into<Stream<'a, Dir3>>,
    out: impl Into<StreamMut<'a, Dir3>>,
) -> Result<()> {
    carry(vertices, source.into(), out.into(), |values, weights| {
        let [x, y, z] = blend(values.map(Dir3::to_bits), weights);
        let blended = if weights[0] == FULL_WEIGHT { None } else { V3::new(x, y, z).direction() };
        blended.map_or(values[0], V3::to_dir)
    })
}

/// Carries joints and weights, strongest first, keeping as many as `out` has slots for.
///
/// # Errors
/// As for [`carry_vec3`], and for [`Influences::check`] of the source.
pub fn carry_influences(
    vertices: &[AtlasVertex],
    source: &Influences<'_>,
    out: &mut InfluencesMut<'_>,
) -> Result<()> {
    check(vertices, source.len(), out.len())?;
    source.check(usize::MAX)?;
    for (index, vertex) in vertices.iter().enumerate() {
        let mut raw = [Influence::default(); 3 * MAX_INFLUENCES];
        let mut slots = raw.iter_mut();
        for (&from, &part) in vertex.sources.iter().zip(&vertex.shares) {
            for (Influence { joint, weight }, slot) in source.of(from as usize).zip(&mut slots) {
                // Exact for a full weight.
                let weight = ((u32::from(weight) * u32::from(part) + 0xffff) >> 16) as u16;
                *slot = Influence { joint, weight };
            }
        }
        let mut clean = [Influence::default(); MAX_INFLUENCES];
        let kept = clean.get_mut(..out.slots()).unwrap_or_default();
        clean_influences(&raw, kept)?;
        out.set(index, kept);
    }
    Ok(())
}
