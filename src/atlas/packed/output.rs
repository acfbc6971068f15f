//! The new mesh: a vertex for each old one in each chart that uses it.

use super::packing::{Arrangement, Pieces};
use super::table::{NONE, Table};
use crate::error::{ErrorKind, Result, ensure};
use crate::mesh::Uv;

/// A vertex of a packed mesh. Every attribute but its UV is that of its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct PackedVertex {
    /// The vertex of the old mesh that it copies.
    pub source: u32,
    /// The chart that it is in, counted from 0.
    pub chart: u32,
    /// Its place in the map.
    pub uv: Uv,
}

pub(super) const fn scratch_words(vertices: u64) -> u64 {
    2 * vertices
}

pub(super) struct Output<'a> {
    /// For each old vertex, the last chart to use it while counting, and its last copy while writing.
    latest: Table<'a, u32>,
    /// A new vertex at each welded vertex.
    anchors: Table<'a, u32>,
}

impl<'a> Output<'a> {
    pub fn take(scratch: &mut &'a mut [u32], vertex_count: u32) -> Self {
        Self {
            latest: Table::filled(scratch, vertex_count, NONE),
            anchors: Table::filled(scratch, vertex_count, NONE),
        }
    }

    /// Refuses a buffer of fewer vertices than [`write`](Self::write) will make.
    pub fn check_room(&mut self, pieces: &Pieces<'_, '_>, room: usize) -> Result<()> {
        let surface = &pieces.charts.surface;
        let mut count = 3 * surface.triangle_count;
        for piece in 0..pieces.count {
            for source in pieces.triangles(piece).flat_map(|triangle| surface.sources(triangle)) {
                count -= u32::from(self.latest.get(source) == piece);
                self.latest.set(source, piece);
            }
        }
        self.latest.fill(NONE);
        ensure(count as usize <= room, ErrorKind::BufferTooSmall.of(&c"vertices"))
    }

    /// Gives the count of vertices.
    #[inline(never)]
    pub fn write(
        &mut self,
        pieces: &Pieces<'_, '_>,
        arrangement: &Arrangement<'_>,
        vertices: &mut [PackedVertex],
        triangles: &mut [[u32; 3]],
    ) -> u32 {
        let (surface, mut count) = (&pieces.charts.surface, 0);
        for chart in 0..pieces.count {
            let (uv_of, first) = (arrangement.uvs_of(pieces, chart), count);
            for triangle in pieces.triangles(chart) {
                let sources = surface.sources(triangle);
                let corners =
                    surface.vertices(triangle).into_iter().zip(pieces.charts.corners.get(triangle));
                for (source, (welded, corner)) in sources.into_iter().zip(corners) {
                    if !(first..count).contains(&self.latest.get(source)) {
                        put(vertices, count, PackedVertex { source, chart, uv: uv_of(corner) });
                        self.latest.set(source, count);
                        self.anchors.set(welded, count);
                        count += 1;
                    }
                }
                put(triangles, triangle, sources.map(|source| self.latest.get(source)));
            }
        }
        // A face with no area may open in a pose, and then shows the colour beside it.
        for triangle in (0..surface.triangle_count).filter(|&face| !surface.is_sound(face)) {
            let anchors = surface.vertices(triangle).map(|welded| self.anchors.get(welded));
            let anchor = anchors.into_iter().find(|&anchor| anchor != NONE).unwrap_or(0);
            let beside = vertices.get(anchor as usize).copied().unwrap_or_default();
            put(triangles, triangle, [count, count + 1, count + 2]);
            for source in surface.sources(triangle) {
                put(vertices, count, PackedVertex { source, ..beside });
                count += 1;
            }
        }
        count
    }
}

fn put<T>(list: &mut [T], index: u32, value: T) {
    if let Some(slot) = list.get_mut(index as usize) {
        *slot = value;
    }
}
