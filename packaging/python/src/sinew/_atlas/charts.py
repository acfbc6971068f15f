"""Unwrapping: a joint for each triangle, and a cylinder for each joint."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import instance, scratch, with_constants
from .._mesh.influences import Influences, influences_to_read
from .._mesh.mesh import BindPose, Mesh
from .._raw import abi
from .._raw.memory import Floats, Memory
from .._raw.numbers import U16, U32
from .layout import Layout
from .surface import Unwrapped

ChartAxis = Literal["fitted", "segment"]


class ChartOptions(TypedDict, total=False):
    """How cylinders are fitted.

    Attributes:
        axis: "fitted", the default, runs through the joint's surface. "segment" runs from the
            parent to the joint.
        refinement: How finely a fitted axis is moved, from 0 to 8; 4 by default.
    """

    axis: ChartAxis
    refinement: int


@dataclass(frozen=True, eq=False)
class Cylinder:
    """A cylinder with rounded ends, from which one joint's chart is unrolled.

    Attributes:
        start: Where the straight part starts on the axis, in the mesh's space.
        axis: The direction in which v grows.
        cut: The direction from the axis, at right angles to it, in which u is 0.
        cap_length: The length of the meridian over each cap.
        top: The fraction of the meridian at the chart's top edge, as `bottom` is at the other.
    """

    start: ArrayLike
    axis: ArrayLike
    cut: ArrayLike
    length: float
    cap_length: float = 0.0
    top: float = 0.0
    bottom: float = 1.0

    def distance(self, points: ArrayLike) -> Floats:
        """The distance of each point from the straight part of the axis."""
        return abi.cylinder_distance.each(self, points).floats

    def _record(self) -> abi.Cylinder:
        return abi.Cylinder.like(self)


class AtlasPoint(NamedTuple):
    """A place in the atlas, and the joint in whose chart it lies."""

    uv: Floats
    joint: int


class Charts:
    """A cylinder for each joint and a joint for each triangle: from `fit`, or your own."""

    def __init__(self, cylinders: Iterable[Cylinder], owners: ArrayLike) -> None:
        self._cylinders = abi.Cylinder.stack(cylinders, "cylinder")
        self._owners = U16.many(owners, "owners")

    @classmethod
    def fit(
        cls,
        mesh: Mesh,
        pose: BindPose,
        influences: Influences | None = None,
        *,
        vertex_joints: ArrayLike | None = None,
        **options: Unpack[ChartOptions],
    ) -> Self:
        """Fits charts by `vertex_joints`, or else by `influences`, or else by the nearest bone."""
        count = len(instance(mesh, Mesh, "mesh")._positions)
        weights = None if influences is None else influences_to_read(influences, count)
        joints = None if vertex_joints is None else U16.many(vertex_joints, "vertex_joints", count)
        chosen = abi.ChartOptions(**with_constants(options, axis=("CHART_AXIS", ChartAxis)))
        charts = cls([], [])
        charts._cylinders = abi.Cylinder(len(instance(pose, BindPose, "pose")))
        charts._owners = U16.zeros(len(mesh._triangles))
        outputs = charts._cylinders, charts._owners
        abi.charts_fit(mesh, pose, weights, joints, chosen, *charts._scratch(mesh), *outputs)
        return charts

    @property
    def cylinders(self) -> tuple[Cylinder, ...]:
        """Each joint's cylinder. `top` and `bottom` are both 0 for a joint that has no chart."""
        return tuple(record.into(Cylinder) for record in self._cylinders.each())

    @property
    def owners(self) -> NDArray[np.uint16]:
        """Each triangle's joint."""
        return self._owners.frozen

    def unwrap(self, mesh: Mesh, layout: Layout) -> Unwrapped:
        """The mesh with atlas coordinates. Triangles across a cut or around a pole are split."""
        owners = U16.many(self._owners.bits, "owners", len(instance(mesh, Mesh, "mesh")._triangles))
        charts = abi.Charts(
            cylinders=self._cylinders, joint_count=len(self._cylinders), owners=owners
        )
        words, size = self._scratch(mesh), abi.UnwrapCounts()
        abi.unwrap_count(mesh, charts, *words, size)
        vertices, count = abi.AtlasVertex(size.vertex_count), size.triangle_count
        triangles, sources = U32.zeros(count, 3), U32.zeros(count)
        abi.unwrap(
            mesh, charts, layout, *words, vertices, len(vertices), triangles, sources, count, size
        )
        return Unwrapped(mesh, vertices, triangles, sources, layout)

    def map_point(self, point: ArrayLike, layout: Layout, joint: int | None = None) -> AtlasPoint:
        """Maps a point of the rest pose to the chart of `joint`, or of the nearest cylinder."""
        place, chosen = abi.AtlasPoint(), abi.ANY_JOINT if joint is None else joint
        abi.charts_map_point(self._cylinders, len(self._cylinders), layout, point, chosen, place)
        return place.into(AtlasPoint)

    def _scratch(self, mesh: Mesh) -> tuple[Memory, int]:
        counts = len(mesh._positions), len(mesh._triangles), len(self._cylinders)
        return scratch(abi.unwrap_scratch_len(*counts))
