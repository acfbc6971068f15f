"""From a point or a ray to a triangle and a texel, in logarithmic time."""

import copy
from typing import NamedTuple, TypedDict, Unpack

from numpy.typing import ArrayLike

from .._arguments import instance
from .._atlas.surface import AtlasMesh
from .._mesh.influences import Influences, influences_to_read
from .._raw import abi
from .._raw.memory import Floats
from .._raw.numbers import U32, VEC3


class PickOptions(TypedDict, total=False):
    """What a pick may find.

    Attributes:
        max_distance: The farthest that it looks; no limit by default.
        front_only: Whether to pass over triangles seen from behind.
        joint: The one joint whose triangles count.
    """

    max_distance: float | None
    front_only: bool
    joint: int | None


class Hit(NamedTuple):
    """A place on the surface. `shares` are its barycentric coordinates in the triangle."""

    triangle: int
    shares: Floats
    position: Floats
    normal: Floats
    distance: float
    uv: Floats
    joint: int


class Picker:
    """A BVH of a mesh with UVs. Build it once, and `refit` it after each pose.

    With `influences`, a triangle's joint is the one with the most weight on it, not that of its
    tile, so hits and `joint` options work on any UVs.
    """

    def __init__(self, surface: AtlasMesh, influences: Influences | None = None) -> None:
        self._mesh = instance(surface, AtlasMesh, "surface")
        length = abi.pick_index_len if influences is None else abi.pick_index_with_joints_len
        self._index = U32.zeros(length(len(surface._triangles)))
        abi.pick_index_build(surface, self._index, len(self._index))
        if influences is not None:
            weights = influences_to_read(influences, len(surface._positions))
            abi.pick_index_assign_joints(surface, weights, self._index, len(self._index))
        self._picker = self._describe()

    def refit(self, positions: ArrayLike) -> None:
        """Takes new positions for the vertices, in linear time."""
        posed = copy.copy(self._mesh)
        posed._positions = VEC3.many(positions, "positions", len(posed._positions))
        abi.pick_index_refit(posed, self._index, len(self._index))
        self._mesh = posed
        self._picker = self._describe()

    def ray(
        self, origin: ArrayLike, direction: ArrayLike, **options: Unpack[PickOptions]
    ) -> Hit | None:
        """The first place that a ray meets."""
        hit = abi.Hit()
        missed = abi.pick_ray(self._picker, origin, direction, abi.PickOptions(**options), hit)
        return None if missed else hit.into(Hit)

    def nearest(self, point: ArrayLike, **options: Unpack[PickOptions]) -> Hit | None:
        """The place nearest to a point."""
        hit = abi.Hit()
        missed = abi.pick_nearest(self._picker, point, abi.PickOptions(**options), hit)
        return None if missed else hit.into(Hit)

    def _describe(self) -> abi.Picker:
        return abi.Picker(
            surface=self._mesh._surface(), index=self._index, index_len=len(self._index)
        )
