//! The TEXC section: little-endian words `[vertex count, 3, grid, 0]`, then `[u, v, joint]` for
//! each vertex. It holds no triangles and no gutter.

use super::{AtlasPoint, Layout};
use crate::Stream;
use crate::error::{ErrorKind, Result, ensure};
use crate::mesh::Uv;

const HEADER_WORDS: usize = 4;
const STRIDE: usize = 3;

/// The bytes in the TEXC section of a mesh, saturated.
pub const fn texc_len(vertex_count: usize) -> usize {
    vertex_count.saturating_mul(4 * STRIDE).saturating_add(4 * HEADER_WORDS)
}

/// Writes a TEXC section to the start of `out`, and returns its length. A vertex's joint is the
/// one whose tile holds it.
///
/// # Errors
/// `TooLarge`, `BufferTooSmall`; `OutsideTile` with the index of a vertex past the last tile.
pub fn write_texc<'a>(
    uvs: impl Into<Stream<'a, Uv>>,
    layout: Layout,
    out: &mut [u8],
) -> Result<usize> {
    let uvs = uvs.into();
    let count = u32::try_from(uvs.len()).map_err(|_| ErrorKind::TooLarge.of(&c"uvs"))?;
    let len = texc_len(uvs.len());
    ensure(out.len() >= len, ErrorKind::BufferTooSmall.of(&c"out"))?;
    if let Some(vertex) = uvs.iter().position(|uv| layout.joint_at(uv).is_none()) {
        return Err(ErrorKind::OutsideTile.at(&c"vertex", vertex));
    }
    let record = |uv: Uv| [uv.u, uv.v, layout.joint_at(uv).unwrap_or(0)].map(u32::from);
    let header = [count, STRIDE as u32, layout.grid(), 0];
    let words = header.into_iter().chain(uvs.iter().flat_map(record));
    out.as_chunks_mut().0.iter_mut().zip(words).for_each(|(slot, word)| *slot = word.to_le_bytes());
    Ok(len)
}

/// A checked TEXC section.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Texc<'a> {
    grid: u32,
    records: &'a [[[u8; 4]; STRIDE]],
}

impl<'a> Texc<'a> {
    /// Checks the whole of `bytes`, which need no alignment.
    ///
    /// # Errors
    /// `TexcLength`, `TexcStride`, `InvalidGrid`; `UnsupportedVersion` unless the fourth word is 0;
    /// `NoTile`, `OutOfRange` (a UV above 65535) or `OutsideTile` with the vertex's index.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let wrong_length = ErrorKind::TexcLength.of(&c"section");
        let (header, body) =
            bytes.as_chunks::<4>().0.split_first_chunk::<HEADER_WORDS>().ok_or(wrong_length)?;
        let [count, stride, grid, spare] = header.map(u32::from_le_bytes);
        ensure(stride == STRIDE as u32, ErrorKind::TexcStride.of(&c"section"))?;
        ensure(bytes.len() == texc_len(count as usize), wrong_length)?;
        let layout = Layout::new(grid, 0)?;
        ensure(spare == 0, ErrorKind::UnsupportedVersion.of(&c"section"))?;
        let records = body.as_chunks().0;
        for (index, record) in records.iter().enumerate() {
            let fault = |kind: ErrorKind| kind.at(&c"vertex", index);
            let [u, v, joint] = record.map(u32::from_le_bytes);
            let tile = u16::try_from(joint).ok().and_then(|joint| layout.tile(joint).ok());
            let tile = tile.ok_or(fault(ErrorKind::NoTile))?;
            ensure(u.max(v) <= u16::MAX.into(), fault(ErrorKind::OutOfRange))?;
            ensure(tile.contains(Uv::new(u as u16, v as u16)), fault(ErrorKind::OutsideTile))?;
        }
        Ok(Self { grid, records })
    }

    /// The number of tiles a side.
    pub const fn grid(&self) -> u32 {
        self.grid
    }

    /// Each vertex's coordinate and joint.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = AtlasPoint> + Clone + use<'a> {
        self.records.iter().map(|record| {
            let [u, v, joint] = record.map(|word| u32::from_le_bytes(word) as u16);
            AtlasPoint { uv: Uv::new(u, v), joint, reserved: 0 }
        })
    }
}
