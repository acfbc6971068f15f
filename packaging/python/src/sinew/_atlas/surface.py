"""Meshes with atlas coordinates."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import instance, scratch, stream, stream_mut
from .._mesh.influences import Influences, influences_to_read
from .._mesh.mesh import Mesh
from .._raw import abi
from .._raw.error import Error
from .._raw.error_kind import ErrorKind
from .._raw.exports import Export
from .._raw.memory import CType, Floats, Memory
from .._raw.numbers import DIR3, U16, U32, UV, VEC2, VEC3, numeric
from .layout import Layout


class AtlasQuality(NamedTuple):
    """Fractions of a mesh's surface by area.

    Attributes:
        usable: In triangles that are not flipped, with a tenth or more of their fair part.
        overlapped: On texels that another part of the chart has too, where paint shows twice.
    """

    usable: float
    overlapped: float


class AtlasMesh(Mesh):
    """A mesh with a UV for each vertex. A triangle belongs to the joint whose tile holds it."""

    def __init__(
        self, positions: ArrayLike, triangles: ArrayLike, uvs: ArrayLike, layout: Layout
    ) -> None:
        super().__init__(positions, triangles)
        self._uvs = UV.many(uvs, "uvs", len(self._positions))
        self._layout = instance(layout, Layout, "layout")

    @property
    def uvs(self) -> Floats:
        """Each vertex's coordinate in the whole atlas."""
        return self._uvs.frozen

    @property
    def layout(self) -> Layout:
        """The layout that it was unwrapped with."""
        return self._layout

    def measure(self, side: int) -> AtlasQuality:
        """Measures the atlas on the rest pose, judging overlap on a map of `side` texels a side."""
        words = abi.atlas_quality_scratch_len(self.layout.grid, min(side, abi.IMAGE_MAX_SIDE))
        quality = abi.AtlasQuality()
        abi.atlas_measure_quality(self._surface(), side, *scratch(words), quality)
        return quality.into(AtlasQuality)

    def _surface(self) -> abi.AtlasMesh:
        return abi.AtlasMesh(mesh=self, uvs=stream(self._uvs), layout=self.layout)


class Unwrapped(AtlasMesh):
    """What `Charts.unwrap` makes: the same surface, split so that each triangle is in one chart."""

    def __init__(
        self,
        original: Mesh,
        vertices: abi.AtlasVertex,
        triangles: Memory,
        source_triangles: Memory,
        layout: Layout,
    ) -> None:
        self._vertices, self._source_triangles = vertices, source_triangles
        self._source_count = len(original._positions)
        super().__init__(self.carry(original.positions), triangles.bits, vertices.uv, layout)

    @property
    def joints(self) -> NDArray[np.uint16]:
        """The joint in whose chart each vertex lies."""
        return Memory(U16, self._vertices.joint).frozen

    @property
    def sources(self) -> NDArray[np.uint32]:
        """For each vertex, three of the original's: the one with the largest weight first."""
        return Memory(U32, self._vertices.sources).frozen

    @property
    def shares(self) -> Floats:
        """The sources' barycentric weights. Any attribute of a vertex is their blend by these."""
        return np.asarray(self._vertices.shares / abi.FULL_WEIGHT)

    @property
    def source_triangles(self) -> NDArray[np.uint32]:
        """The index that each triangle had in the original."""
        return self._source_triangles.frozen

    def carry(self, values: ArrayLike) -> Floats:
        """An attribute of the original with 2 or 3 numbers a vertex, such as its old UVs."""
        if numeric(values, "values").shape[-1:] == (2,):
            return self._carry(abi.carry_vec2, VEC2, values)
        return self._carry(abi.carry_vec3, VEC3, values)

    def carry_directions(self, values: ArrayLike) -> Floats:
        """The original's normals or tangents. A blend is brought back to length 1."""
        return self._carry(abi.carry_dir3, DIR3, values)

    def carry_influences(self, influences: Influences, slots: int = 4) -> Influences:
        """The original's joints and weights, of which the strongest 4 or 8 are kept."""
        if slots not in (4, abi.MAX_INFLUENCES):
            raise Error(ErrorKind.OUT_OF_RANGE, "slots", detail="it must be 4 or 8")
        source, count = influences_to_read(influences, self._source_count), len(self._vertices)
        carried = Influences._room(count, slots)
        abi.carry_influences(self._vertices, count, source, self._source_count, carried._to_write())
        return carried

    def _carry(self, export: Export[int], ctype: CType, values: ArrayLike) -> Floats:
        source = ctype.many(values, "values", self._source_count)
        carried = ctype.zeros(len(self._vertices))
        export(self._vertices, len(carried), stream(source), len(source), stream_mut(carried))
        return carried.floats
