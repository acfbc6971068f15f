"""Automatic weights for any triangle soup, from where its skeleton lies in it."""

import copy
from typing import Literal, Self, TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import instance, joint_indices, run_of, scratch, with_constants
from .._raw import abi
from .._raw.memory import Memory
from .._raw.numbers import FX, U8, U32
from .._view.volume import Voxels
from .influences import Influences
from .mesh import BindPose, Mesh

BindMethod = Literal["heat", "geodesic"]


class BindOptions(TypedDict, total=False):
    """How a mesh is bound.

    Attributes:
        resolution: Voxels along the mesh's longest side, from 8 to 512; 128 by default.
        falloff: How fast a joint's weight falls, from 1 (soft) to 16 (stiff); 4 by default.
        smoothing: Voxels by which the blend at each joint is widened; 1 by default.
        max_influences: The most joints for a vertex, from 1 to 8; 4 by default.
        method: "heat", the default, diffuses over the surface from the nearest bone; "geodesic"
            goes by the distance through the voxels.
        rigid_pieces: Whether "heat" keeps loose pieces like eyes from bending; True by default.
    """

    resolution: int
    falloff: float
    smoothing: float
    max_influences: int
    method: BindMethod
    rigid_pieces: bool


def _options(options: BindOptions) -> abi.BindOptions:
    return abi.BindOptions(**with_constants(options, method=("BIND_METHOD", BindMethod)))


def _inputs(
    mesh: Mesh, pose: BindPose, left_out: ArrayLike | None, options: abi.BindOptions
) -> tuple[tuple[object, ...], tuple[Memory, int]]:
    """The arguments with which binding starts, and its scratch."""
    instance(mesh, Mesh, "mesh")
    words = abi.bind_scratch_len(mesh, len(instance(pose, BindPose, "pose")), options)
    return (mesh, pose, *joint_indices(left_out, "left_out")), scratch(words)


def bind(
    mesh: Mesh,
    pose: BindPose,
    *,
    left_out: ArrayLike | None = None,
    deforming: ArrayLike | None = None,
    **options: Unpack[BindOptions],
) -> Influences:
    """Weights for every vertex, strongest first.

    The joints in `left_out` get none, and nor do controls, unless they are in `deforming`.
    """
    if deforming is not None:
        binding = Binding(mesh, pose, left_out=left_out, deforming=deforming, **options)
        binding.measure()
        return binding.influences()
    chosen = _options(options)
    inputs, room = _inputs(mesh, pose, left_out, chosen)
    influences = Influences._room(len(mesh._positions))
    abi.bind(*inputs, chosen, *room, influences._to_write())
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
        deforming: ArrayLike | None = None,
        **options: Unpack[BindOptions],
    ) -> None:
        chosen = _options(options)
        inputs, self._scratch = _inputs(mesh, pose, left_out, chosen)
        if deforming is None:
            abi.bind_prepare(*inputs, chosen, *self._scratch)
        else:
            named = joint_indices(deforming, "deforming")
            abi.bind_prepare_with_deforming(*inputs, *named, chosen, *self._scratch)
        self._vertex_count, self._joint_count = len(mesh._positions), len(pose)
        self._grid = abi.VoxelGrid()
        abi.bind_grid(mesh, chosen, self._grid)

    def copy(self) -> Self:
        """The same work so far, with memory of its own."""
        twin, (words, count) = copy.copy(self), self._scratch
        twin._scratch = Memory(U32, words.bits.copy()), count
        return twin

    def measure(self, joints: range | None = None) -> None:
        """Measures the influence of a run of the joints, or from all."""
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

    def controls(self) -> list[int]:
        """The joints that were found only to move others, and so get no weight."""
        flags = U8.zeros(self._joint_count)
        abi.bind_controls(*self._scratch, flags, self._joint_count)
        return [joint for joint, is_control in enumerate(flags.bits) if is_control]

    def voxels(self) -> Voxels:
        """The mesh in voxels: 1 in the body, 0.5 in loose parts that no bone leads to, else 0."""
        grid = self._grid
        densities = FX.zeros(abi.voxel_grid_densities_len(grid))
        abi.bind_densities(*self._scratch, densities, len(densities))
        sides = grid.max - grid.min + 1
        return Voxels(densities.floats.reshape(sides[::-1]), grid.voxel_size, first=grid.min)
