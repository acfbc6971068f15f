"""Which joints move each vertex, and by how much."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arguments import instance, stream, stream_mut
from .._raw import abi
from .._raw.error import Error
from .._raw.error_kind import ErrorKind
from .._raw.exports import Export
from .._raw.memory import Floats, Memory, check_shape
from .._raw.numbers import U8, U16, reals, require

_SET = 4
_SUM_TOLERANCE = 0.01


class Influences:
    """Up to 8 joints and weights for each vertex, from two arrays of shape (n, slots).

    Weights are fractions from 0 to 1. Those of a vertex that sum to within 1% of 1 are rounded so
    as to sum to exactly 1, as skinning needs. `clean` takes weights on any scale.
    """

    def __init__(self, joints: ArrayLike, weights: ArrayLike) -> None:
        indices, fractions = _columns(joints, weights)
        if indices.shape[1] > abi.MAX_INFLUENCES:
            raise Error(ErrorKind.TOO_MANY_INFLUENCES, "joints")
        require(fractions <= 1 + _SUM_TOLERANCE, ErrorKind.OUT_OF_RANGE, "weights")
        total = fractions.sum(1, keepdims=True)
        fractions = np.minimum(
            fractions / np.where(np.abs(total - 1) <= _SUM_TOLERANCE, total, 1), 1
        )
        # Rounding the running sum keeps the total, and leaves a zero weight zero.
        stored = np.diff(np.floor(fractions.cumsum(1) * abi.FULL_WEIGHT + 0.5), axis=1, prepend=0)
        self._allocate(*indices.shape)
        for sets, columns in ((self._joints, indices), (self._weights, stored)):
            for slot, column in enumerate(columns.T):
                sets.bits[slot // _SET, :, slot % _SET] = np.minimum(column, abi.FULL_WEIGHT)

    @classmethod
    def clean(cls, joints: ArrayLike, weights: ArrayLike, slots: int = 4) -> Self:
        """Merges repeated joints, keeps the strongest `slots`, and makes their weights sum to 1."""
        raw = _raw_influences(joints, weights)
        out = abi.Influence(len(raw), _slot_count(slots))
        _each_vertex(abi.influences_clean, raw, out)
        return cls(out.joint, out.weight / abi.FULL_WEIGHT)

    def __len__(self) -> int:
        return self._joints.lead[1]

    @property
    def joints(self) -> NDArray[np.uint16]:
        """The joints, in 4 or 8 slots."""
        return Memory(U16, np.hstack(list(self._joints.bits))).frozen

    @property
    def weights(self) -> Floats:
        """Their weights. An unused slot has 0."""
        weights: Floats = np.hstack(list(self._weights.bits)) / abi.FULL_WEIGHT
        weights.flags.writeable = False
        return weights

    def check(self, joint_count: int) -> None:
        """Refuses a vertex that has weight on a joint from `joint_count` up."""
        abi.influences_check(influences_to_read(self, len(self)), len(self), joint_count)

    def to_bytes(self, slots: int = 4) -> tuple[NDArray[np.uint16], NDArray[np.uint8]]:
        """The strongest `slots` joints, and byte weights that sum to exactly 255, for a GPU."""
        raw = abi.Influence(
            *self.joints.shape, joint=self.joints, weight=np.hstack(list(self._weights.bits))
        )
        joints, weights = (ctype.zeros(len(raw), _slot_count(slots)) for ctype in (U16, U8))
        _each_vertex(abi.influences_clean_u8, raw, joints, weights)
        return joints.bits, weights.bits

    @classmethod
    def _room(cls, count: int, slots: int = abi.MAX_INFLUENCES) -> Self:
        blank = object.__new__(cls)
        blank._allocate(count, slots)
        return blank

    def _allocate(self, count: int, slots: int) -> None:
        sets = 1 if slots <= _SET else 2
        self._joints, self._weights = U16.zeros(sets, count, _SET), U16.zeros(sets, count, _SET)

    def _trimmed(self, count: int) -> Self:
        """The first vertices, without a second set that none of them uses."""
        sets = 2 if self._weights.bits[1:, :count].any() else 1
        self._joints, self._weights = (
            Memory(U16, memory.bits[:sets, :count].copy())
            for memory in (self._joints, self._weights)
        )
        return self

    def _streams(self) -> Iterator[tuple[str, Memory]]:
        for index, prefix in enumerate(("", "second_")[: len(self._joints)]):
            yield f"{prefix}joints", self._joints[index]
            yield f"{prefix}weights", self._weights[index]

    def _to_write(self) -> abi.InfluencesMut:
        return abi.InfluencesMut(**{name: stream_mut(memory) for name, memory in self._streams()})


def influences_to_read(influences: Influences, count: int) -> abi.Influences:
    """Influences that must cover `count` vertices."""
    check_shape((len(instance(influences, Influences, "influences")),), "influences", (count,), ())
    return abi.Influences(**{name: stream(memory) for name, memory in influences._streams()})


def _columns(joints: ArrayLike, weights: ArrayLike) -> tuple[NDArray[Any], Floats]:
    indices, fractions = U16.encode(joints, "joints", (None, None)).bits, reals(weights, "weights")
    check_shape(fractions.shape, "weights", indices.shape, ())
    require(np.isfinite(fractions), ErrorKind.NOT_FINITE, "weights")
    require(fractions >= 0, ErrorKind.OUT_OF_RANGE, "weights")
    return indices, fractions


def _raw_influences(joints: ArrayLike, weights: ArrayLike) -> abi.Influence:
    """Each vertex's weights, scaled so that the largest has all 16 bits."""
    indices, fractions = _columns(joints, weights)
    largest = fractions.max(1, keepdims=True, initial=0)
    scaled = np.rint(fractions / np.where(largest > 0, largest, 1) * abi.FULL_WEIGHT)
    return abi.Influence(*indices.shape, joint=indices, weight=scaled.astype(np.uint16))


def _slot_count(slots: int) -> int:
    if not 1 <= slots <= abi.MAX_INFLUENCES:
        raise Error(ErrorKind.OUT_OF_RANGE, "slots")
    return slots


def _each_vertex(clean: Export[int], raw: Memory, *outputs: Memory) -> None:
    for vertex in range(len(raw)):
        try:
            clean(
                raw[vertex],
                raw.lead[1],
                *(out[vertex] for out in outputs),
                outputs[0].lead[1],
                None,
            )
        except Error as error:
            raise Error(error.kind, "vertex", vertex) from None
