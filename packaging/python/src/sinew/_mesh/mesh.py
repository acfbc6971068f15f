"""Triangle meshes, and the skeleton that one is bound to."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import parent_indices, stream, triangle_indices
from .._raw import abi
from .._raw.memory import Floats
from .._raw.numbers import AFFINE3, U16, VEC3


class Mesh:
    """A copy of (n, 3) positions, and of (m, 3) indices whose front is counter-clockwise."""

    def __init__(self, positions: ArrayLike, triangles: ArrayLike) -> None:
        self._positions = VEC3.many(positions, "positions")
        self._triangles = triangle_indices(triangles)

    @property
    def positions(self) -> Floats:
        """Each vertex's position."""
        return self._positions.frozen

    @property
    def triangles(self) -> NDArray[np.uint32]:
        """Each triangle's three vertices."""
        return self._triangles.frozen

    def _record(self) -> abi.Mesh:
        return abi.Mesh(
            positions=stream(self._positions),
            vertex_count=len(self._positions),
            indices=self._triangles,
            triangle_count=len(self._triangles),
        )


class BindPose:
    """The joints of a skin, in any order, for binding and unwrapping.

    Args:
        parents: Each joint's parent, or -1.
        frames: Each joint's 4 x 4 matrix in the mesh's space: its inverse bind matrix, inverted.
    """

    def __init__(self, parents: ArrayLike, frames: ArrayLike) -> None:
        self._parents = U16.many(parent_indices(parents), "parents")
        self._frames = AFFINE3.many(frames, "frames", len(self))

    def __len__(self) -> int:
        return len(self._parents)

    def _record(self) -> abi.BindPose:
        return abi.BindPose(parents=self._parents, frames=self._frames, joint_count=len(self))
