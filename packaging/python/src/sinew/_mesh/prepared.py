"""Meshes that are checked once, and packed so that they skin fastest."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import constant, run_of, stream, stream_mut
from .._raw import abi
from .._raw.exports import Export
from .._raw.memory import Memory
from .._raw.numbers import AFFINE3, DIR3, U16, U32, USIZE, VEC3
from .influences import Influences, influences_to_read
from .skin import Singles, Skinning, Vertices, float_streams, posed_vertices


def skinning_order(influences: Influences) -> NDArray[np.uint32]:
    """The order in which a mesh skins fastest: the index of each vertex in turn."""
    order = U32.zeros(len(influences))
    abi.skinning_order(influences_to_read(influences, len(order)), order, len(order))
    return order.bits


class PreparedMesh:
    """A skinned mesh, as an asset holds it.

    Args:
        inverse_binds: The map from the mesh's space to that of each joint of the influences.
        joints: Each of those joints' index in the rig, if they are not the rig's joints in order.
        order: The source of each prepared vertex, such as `skinning_order` gives.
    """

    def __init__(
        self,
        positions: ArrayLike,
        influences: Influences,
        inverse_binds: ArrayLike,
        *,
        normals: ArrayLike | None = None,
        tangents: ArrayLike | None = None,
        joints: ArrayLike | None = None,
        order: ArrayLike | None = None,
    ) -> None:
        points, binds = (
            VEC3.many(positions, "positions"),
            AFFINE3.many(inverse_binds, "inverse_binds"),
        )
        count = len(points)
        given = {"normals": normals, "tangents": tangents}
        rest = {
            name: stream(DIR3.many(it, name, count)) for name, it in given.items() if it is not None
        }
        source = abi.MeshSource(
            rest=abi.Vertices(positions=stream(points), **rest),
            influences=influences_to_read(influences, count),
            order=None if order is None else U32.many(order, "order", count),
            vertex_count=count,
            inverse_binds=binds,
            joints=None if joints is None else U16.many(joints, "joints", len(binds)),
            joint_count=len(binds),
        )
        length = USIZE.zeros()
        abi.prepared_mesh_word_count(source, length)
        words = U32.zeros(int(length.bits))
        abi.mesh_prepare(source, words, len(words))
        self._open(words)

    @classmethod
    def from_words(cls, words: ArrayLike) -> Self:
        """The mesh whose `words` these were, on any processor."""
        mesh = cls.__new__(cls)
        mesh._open(U32.many(words, "words"))
        return mesh

    def _open(self, words: Memory) -> None:
        self._words, info = words, abi.PreparedMeshInfo()
        abi.prepared_mesh_check(self, info)
        self._vertex_count, self._joint_count = int(info.vertex_count), int(info.joint_count)
        has = {"normals": info.has_normals, "tangents": info.has_tangents}
        self._attributes = {"positions": VEC3} | {name: DIR3 for name in has if has[name]}

    def _record(self) -> abi.PreparedMesh:
        return abi.PreparedMesh(words=self._words, word_count=len(self._words))

    def __len__(self) -> int:
        return self._vertex_count

    @property
    def words(self) -> NDArray[np.uint32]:
        """A copy of the stored form."""
        return self._words.bits.copy()

    def pose(
        self,
        world: ArrayLike,
        *,
        skinning: Skinning = "linear",
        vertices: range | None = None,
        force_scalar: bool = False,
    ) -> Vertices:
        """Poses a run of the vertices, or all, from each rig joint's matrix in model space."""
        first, count = run_of(vertices, len(self), "vertices")
        posed = {name: kind.zeros(count) for name, kind in self._attributes.items()}
        out = {name: stream_mut(memory) for name, memory in posed.items()}
        self._skin(abi.prepared_mesh_skin, world, skinning, (first, count), force_scalar, out)
        return posed_vertices(posed)

    def pose_into(
        self,
        world: ArrayLike,
        positions: Singles,
        *,
        normals: Singles | None = None,
        tangents: Singles | None = None,
        skinning: Skinning = "linear",
        vertices: range | None = None,
        force_scalar: bool = False,
    ) -> None:
        """Poses straight into float32 arrays, which may be columns of one vertex buffer."""
        run = run_of(vertices, len(self), "vertices")
        out = float_streams(run[1], positions=positions, normals=normals, tangents=tangents)
        self._skin(abi.prepared_mesh_skin_to_f32, world, skinning, run, force_scalar, out)

    def _skin(
        self,
        export: Export[int],
        world: ArrayLike,
        skinning: Skinning,
        run: tuple[int, int],
        force_scalar: bool,
        out: dict[str, abi.StreamMut],
    ) -> None:
        matrices, method = (
            AFFINE3.many(world, "world"),
            constant("SKINNING", Skinning, skinning, "skinning"),
        )
        palette = U32.zeros(abi.mesh_palette_len(self._joint_count, method))
        abi.prepared_mesh_palette(self, matrices, len(matrices), method, palette, len(palette))
        options = abi.Skin3Options(force_scalar=force_scalar)
        export(self, palette, len(palette), *run, options, abi.VerticesMut(**out))
