"""The weighted-vertex encoding of Spine's mesh attachments.

Each vertex is its number of bones and then, for each, the bone's index, the vertex's x and y in
that bone's setup space as Q16.16, and the weight out of 65535.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import stream, stream_mut
from .._raw import abi
from .._raw.memory import Floats
from .._raw.numbers import AFFINE2, I32, USIZE, VEC2
from .influences import Influences, influences_to_read


class SetupPose2:
    """Where a mesh and its bones stood when they were bound.

    Args:
        world: The 3 x 3 world matrix of each of the mesh's joints.
        indices: The index that the encoded words give each; by default 0, 1, 2 and on.
        placement: Takes the mesh's positions to the world; by default it leaves them.
    """

    def __init__(
        self,
        world: ArrayLike,
        *,
        indices: ArrayLike | None = None,
        placement: ArrayLike | None = None,
    ) -> None:
        count = len(AFFINE2.many(world, "world"))
        bones = abi.SetupBone2(
            count, world=world, index=range(count) if indices is None else indices
        )
        placement = np.eye(3) if placement is None else placement
        self._setup = abi.SetupPose2(bones=bones, bone_count=count, placement=placement)

    def encode(self, positions: ArrayLike, influences: Influences) -> NDArray[np.int32]:
        """The words for these vertices."""
        points = VEC2.many(positions, "positions")
        source = influences_to_read(influences, len(points))
        capacity = abi.weighted_vertices_len(len(points), np.count_nonzero(influences.weights))
        words, used = I32.zeros(capacity), USIZE.zeros()
        abi.weighted_vertices_encode(
            stream(points), source, len(points), self._setup, words, capacity, used
        )
        return words.bits[: used.value]

    def decode(self, words: ArrayLike) -> tuple[Floats, Influences]:
        """Positions in the mesh's own space, and influences."""
        source, count = I32.many(words, "words"), USIZE.zeros()
        abi.weighted_vertices_count(source, len(source), count)
        points, influences = VEC2.zeros(count.value), Influences._room(count.value)
        outputs = stream_mut(points), influences._to_write(), len(points), count
        abi.weighted_vertices_decode(source, len(source), self._setup, *outputs)
        return points.floats, influences._trimmed(len(points))
