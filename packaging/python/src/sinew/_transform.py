"""Placements: scale first, then rotate, then move."""

from typing import ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import IDENTITY
from ._raw import abi
from ._raw.memory import Floats, check_shape
from ._raw.numbers import reals

Record = TypeVar("Record", abi.Transform2, abi.Transform3)


class _Transform(Generic[Record]):
    _struct: type[Record]
    _shapes: ClassVar[dict[str, tuple[int, ...]]]

    position: Floats
    rotation: Floats
    scale: Floats

    def _spread(self, **parts: ArrayLike) -> None:
        """Stores copies of the parts, broadcast against one another."""
        arrays = {name: reals(part, name) for name, part in parts.items()}
        leads = []
        for name, array in arrays.items():
            check_shape(array.shape, name, None, self._shapes[name])
            leads.append(array.shape[: array.ndim - len(self._shapes[name])])
        lead = np.broadcast_shapes(*leads)
        for name, array in arrays.items():
            setattr(self, name, np.broadcast_to(array, lead + self._shapes[name]).copy())

    def _record(self) -> Record:
        lead = np.shape(self.position)[:-1]
        return self._struct(*lead, position=self.position, rotation=self.rotation, scale=self.scale)

    def __repr__(self) -> str:
        parts = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._shapes)
        return f"{type(self).__name__}({parts})"


class Transform2(_Transform[abi.Transform2]):
    """A placement in the plane, or an array of them. Its three arrays may be written to."""

    _struct = abi.Transform2
    _shapes: ClassVar = {"position": (2,), "rotation": (), "scale": (2,)}

    def __init__(
        self, position: ArrayLike = (0, 0), rotation: ArrayLike = 0, scale: ArrayLike = (1, 1)
    ) -> None:
        self._spread(position=position, rotation=rotation, scale=scale)

    def matrix(self) -> Floats:
        """The 3 x 3 matrix."""
        return abi.transform2_to_affine.each(self).floats


class Transform3(_Transform[abi.Transform3]):
    """A placement in space, or an array of them. Its three arrays may be written to."""

    _struct = abi.Transform3
    _shapes: ClassVar = {"position": (3,), "rotation": (4,), "scale": (3,)}

    def __init__(
        self,
        position: ArrayLike = (0, 0, 0),
        rotation: ArrayLike = IDENTITY,
        scale: ArrayLike = (1, 1, 1),
    ) -> None:
        self._spread(position=position, rotation=rotation, scale=scale)

    @classmethod
    def from_matrix(cls, matrix: ArrayLike) -> Self:
        """The placement of a matrix. A mirror becomes a negative x scale, and shear is dropped."""
        return cls(*parts(abi.transform3_from_affine.each(matrix).value))

    def matrix(self) -> Floats:
        """The 4 x 4 matrix."""
        return abi.transform3_to_affine.each(self).floats


def parts(record: abi.Transform2 | abi.Transform3) -> tuple[Floats, Floats, Floats]:
    return record.position, record.rotation, record.scale
