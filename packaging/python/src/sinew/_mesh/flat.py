"""Weighted meshes for a flat picture, in its pixels with y down.

`joints` names the anchor's joint and then each control's; by default they are 0, 1, 2 and on.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import instance, joint_indices, stream_mut
from .._raw import abi
from .._raw.exports import Export
from .._raw.memory import Floats
from .._raw.numbers import ANGLE, U32, UV, VEC2
from .influences import Influences

_MOST_ROWS = 32768


class FlatMesh(NamedTuple):
    """A ring or a ribbon. Its first `hull_count` vertices form its outline."""

    positions: Floats
    uvs: Floats
    influences: Influences
    triangles: NDArray[np.uint32]
    hull_count: int


class RingBias(NamedTuple):
    """Holds one side of a ring still, as a jaw leaves the upper lip.

    A vertex's weight rises from `ramp_start` to `ramp_end`, measured from the centre along
    (-sin axis, cos axis): for an axis of 0, downwards.
    """

    axis: float
    ramp_start: float
    ramp_end: float


def build_ring(
    size: ArrayLike,
    hull: ArrayLike,
    center: ArrayLike,
    inner: float,
    *,
    control_angles: ArrayLike = (0,),
    joints: ArrayLike | None = None,
    cover_corners: bool = False,
    even_hub: bool = False,
    bias: RingBias | None = None,
) -> FlatMesh:
    """A mesh whose outside is nailed to an anchor bone while control bones move its inside.

    Args:
        size: The window's width and height.
        hull: The seam between what stays and what moves: at least 6 points round the centre.
        inner: The size of the inner ring as a fraction of the hull's.
        control_angles: Each control bone's direction from the centre.
        cover_corners: Adds the window's corners, so that the mesh covers the whole picture.
        even_hub: Shares the centre equally among the controls.
    """
    points, angles = VEC2.many(hull, "hull"), ANGLE.many(control_angles, "control_angles")
    ring = abi.Ring(size=size, center=center, inner=inner)
    ring.hull, ring.hull_count = points, len(points)
    ring.control_angles, ring.control_count = angles, len(angles)
    ring.joints, ring.joint_count = joint_indices(joints, "joints")
    options = abi.RingOptions(cover_corners=cover_corners, even_hub=even_hub)
    if bias is not None:
        options.biased = True
        options.bias = abi.RingBias(**instance(bias, RingBias, "bias")._asdict())
    vertex_count = abi.ring_vertices_len(len(points), bool(cover_corners))
    triangle_count = abi.ring_triangles_len(len(points), bool(cover_corners))
    return _build(abi.ring_build, (ring, options), vertex_count, triangle_count)


def build_ribbon(
    size: ArrayLike, rows: int, control_count: int, *, joints: ArrayLike | None = None
) -> FlatMesh:
    """A strip of `rows` down a window whose top is at the anchor, swung by a chain of bones."""
    ribbon = abi.Ribbon(size=size, rows=rows, control_count=control_count)
    ribbon.joints, ribbon.joint_count = joint_indices(joints, "joints")
    rows = min(rows, _MOST_ROWS)
    capacities = abi.ribbon_vertices_len(rows), abi.ribbon_triangles_len(rows)
    return _build(abi.ribbon_build, (ribbon,), *capacities)


def _build(
    export: Export[int], inputs: tuple[object, ...], vertex_count: int, triangle_count: int
) -> FlatMesh:
    positions, uvs = VEC2.zeros(vertex_count), UV.zeros(vertex_count)
    influences, triangles = Influences._room(vertex_count), U32.zeros(triangle_count, 3)
    mesh = abi.FlatMeshMut(
        positions=stream_mut(positions),
        uvs=stream_mut(uvs),
        influences=influences._to_write(),
        vertex_capacity=vertex_count,
        indices=triangles,
        triangle_capacity=triangle_count,
    )
    counts = abi.FlatCounts()
    export(*inputs, mesh, counts)
    used = counts.vertex_count
    return FlatMesh(
        positions[:used].floats,
        uvs[:used].floats,
        influences._trimmed(used),
        triangles.bits[: counts.triangle_count],
        counts.hull_count,
    )
