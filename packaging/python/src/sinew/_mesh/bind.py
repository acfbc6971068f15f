"""Automatic weights for any triangle soup, by each vertex's distance to each bone in the body."""

import copy
from typing import Self, TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import instance, joint_indices, run_of, scratch
from .._raw import abi
from .._raw.memory import Memory
from .._raw.numbers import FX, U32
from .._view.volume import Voxels
from .influences import Influences
from .mesh import BindPose, Mesh


class BindOptions(TypedDict, total=False):
    """How a mesh is bound.

    Attributes:
        resolution: Voxels along the mesh's longest side, from 8 to 512; 128 by default.
        falloff: A joint's weight falls as its distance to this power, from 1 to 16; 4 by default.
        smoothing: Voxels added to every distance, which widens each blend; 1 by default.
        max_influences: The most joints for a vertex, from 1 to 8; 4 by default.
    """

    resolution: int
    falloff: float
    smoothing: float
    max_influences: int


def _inputs(
    mesh: Mesh, pose: BindPose, left_out: ArrayLike | None, options: abi.BindOptions
) -> tuple[tuple[object, ...], tuple[Memory, int]]:
    """The arguments with which binding starts, and its scratch."""
    instance(mesh, Mesh, "mesh")
    words = abi.bind_scratch_len(mesh, len(instance(pose, BindPose, "pose")), options)
    return (mesh, pose, *joint_indices(left_out, "left_out"), options), scratch(words)


def bind(
    mesh: Mesh, pose: BindPose, *, left_out: ArrayLike | None = None, **options: Unpack[BindOptions]
) -> Influences:
    """Weights for every vertex, strongest first. The joints in `left_out` get none."""
    inputs, room = _inputs(mesh, pose, left_out, abi.BindOptions(**options))
    influences = Influences._room(len(mesh._positions))
    abi.bind(*inputs, *room, influences._to_write())
    return influences._trimmed(len(influences))


class Binding:
    """`bind` in stages, to share it among threads or to see the voxels.

    Give each thread a `copy` and some joints to `measure`, `merge` the copies into one, and take
    its `influences`. They do not depend on the split.
    """

    def __init__(
        self,
        mesh: Mesh,
        pose: BindPose,
        *,
        left_out: ArrayLike | None = None,
        **options: Unpack[BindOptions],
    ) -> None:
        chosen = abi.BindOptions(**options)
        inputs, self._scratch = _inputs(mesh, pose, left_out, chosen)
        abi.bind_prepare(*inputs, *self._scratch)
        self._vertex_count, self._joint_count = len(mesh._positions), len(pose)
        self._grid = abi.VoxelGrid()
        abi.bind_grid(mesh, chosen, self._grid)

    def copy(self) -> Self:
        """The same work so far, with memory of its own."""
        twin, (words, count) = copy.copy(self), self._scratch
        twin._scratch = Memory(U32, words.bits.copy()), count
        return twin

    def measure(self, joints: range | None = None) -> None:
        """Measures the distances from a run of the joints, or from all."""
        first, count = run_of(joints, self._joint_count, "joints")
        abi.bind_measure(first, count, *self._scratch)

    def merge(self, other: "Binding") -> None:
        """Takes the joints that were measured in a copy."""
        abi.bind_merge(*instance(other, Binding, "other")._scratch, *self._scratch)

    def influences(self, vertices: range | None = None) -> Influences:
        """The weights of a run of the vertices, or of all, once every joint has been measured."""
        first, count = run_of(vertices, self._vertex_count, "vertices")
        influences = Influences._room(count)
        abi.bind_write(*self._scratch, first, count, influences._to_write())
        return influences._trimmed(count)

    def voxels(self) -> Voxels:
        """The mesh in voxels: 1 in the body, 0.5 in loose parts that no bone leads to, else 0."""
        grid = self._grid
        densities = FX.zeros(abi.voxel_grid_densities_len(grid))
        abi.bind_densities(*self._scratch, densities, len(densities))
        sides = grid.max - grid.min + 1
        return Voxels(densities.floats.reshape(sides[::-1]), grid.voxel_size, first=grid.min)
