"""The packed atlas, and the measure of any UVs."""

from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import instance, scratch, stream
from .._mesh.influences import Influences
from .._mesh.mesh import Mesh
from .._raw import abi
from .._raw.error import Error
from .._raw.error_kind import ErrorKind
from .._raw.memory import Memory
from .._raw.numbers import FX, U32, VEC2
from .layout import Layout
from .surface import AtlasMesh


class PackOptions(TypedDict, total=False):
    """The map that charts are packed into.

    Attributes:
        size: Its side in texels; 1024 by default.
        spacing: The least gap between two charts in texels; 4 by default, which keeps other charts
            out of bilinear samples at mip levels 0 and 1. Each doubling protects one level more.
    """

    size: int
    spacing: int


class UvQuality(NamedTuple):
    """How UVs suit painting. The first three are separate fractions of the surface's area.

    Attributes:
        overlapped: On texels that another place has too, as where UVs are mirrored.
        outside: In triangles that reach outside the map.
        collapsed: In triangles that are squeezed to a line or a point, as on a palette.
        density: The least stretch from surface to UV, at the 5th percentile, times the root of the
            surface's area. A perfect atlas has 1.
        paintable: Whether the first three are under 1% in all.
    """

    overlapped: float
    outside: float
    collapsed: float
    density: float
    paintable: bool


class Packed(AtlasMesh):
    """What `pack_atlas` makes: the same triangles in the same order, with UVs of their own."""

    def __init__(
        self, original: Mesh, vertices: abi.PackedVertex, count: int, triangles: Memory
    ) -> None:
        self._sources = Memory(U32, vertices.source[:count].copy())
        self._charts = Memory(U32, vertices.chart[:count].copy())
        self._source_count = len(original._positions)
        positions = self.carry(original.positions)
        super().__init__(positions, triangles.bits, vertices.uv[:count], Layout(1))

    @property
    def sources(self) -> NDArray[np.uint32]:
        """The vertex of the original that each vertex copies."""
        return self._sources.frozen

    @property
    def charts(self) -> NDArray[np.uint32]:
        """The chart that each vertex is in, counted from 0."""
        return self._charts.frozen

    def carry(self, values: ArrayLike) -> NDArray[Any]:
        """Any attribute of the original's vertices, for these."""
        array = np.atleast_1d(values)
        if len(array) != self._source_count:
            detail = f"it has {len(array)} rows for {self._source_count} vertices"
            raise Error(ErrorKind.LENGTH_MISMATCH, "values", detail=detail)
        return array[self.sources]

    def carry_influences(self, influences: Influences) -> Influences:
        """The original's joints and weights."""
        given = instance(influences, Influences, "influences")
        return Influences(self.carry(given.joints), self.carry(given.weights))


def pack_atlas(
    mesh: Mesh, importance: ArrayLike | None = None, **options: Unpack[PackOptions]
) -> Packed:
    """Cuts any mesh into charts with little stretch and no overlap, and packs them into one map.

    `importance` has a number from 1/16 to 16 for each triangle: where it is twice as large, a
    length gets twice the texels. If the error is `MAP_TOO_SMALL`, its `index` is a size to use.
    """
    count, chosen = len(instance(mesh, Mesh, "mesh")._triangles), abi.PackOptions(**options)
    weights = None if importance is None else FX.many(importance, "importance", count)
    words = scratch(abi.atlas_pack_scratch_len(len(mesh._positions), count, chosen.size))
    vertices, triangles, made = abi.PackedVertex(3 * count), U32.zeros(count, 3), abi.PackCounts()
    abi.atlas_pack(mesh, weights, chosen, *words, vertices, len(vertices), triangles, made)
    return Packed(mesh, vertices, made.vertex_count, triangles)


def measure_uvs(mesh: Mesh, uvs: ArrayLike, size: int = 512) -> UvQuality:
    """Measures the UVs of triangles that share one map, judging overlap at `size` texels a side."""
    given = VEC2.many(uvs, "uvs", len(instance(mesh, Mesh, "mesh")._positions))
    words, quality = scratch(abi.uv_quality_scratch_len(size)), abi.UvQuality()
    abi.atlas_measure_uvs(mesh, stream(given), size, *words, quality)
    return quality.into(UvQuality, paintable=bool(quality.paintable))
