"""Affine maps as 3 x 3 or 4 x 4 matrices for column vectors: the last column translates.

Arguments broadcast over the axes before the last two.
"""

from numpy.typing import ArrayLike

from ._raw import abi
from ._raw.memory import Floats
from ._raw.numbers import numeric

__all__ = ["inverse", "mul", "transform_point", "transform_vector"]


def _is_flat(matrix: ArrayLike) -> bool:
    return numeric(matrix, "matrix").shape[-1:] == (3,)


def mul(second: ArrayLike, first: ArrayLike) -> Floats:
    """The map `first`, and then `second`."""
    return (abi.affine2_mul if _is_flat(second) else abi.affine3_mul).each(second, first).floats


def inverse(matrix: ArrayLike) -> Floats:
    """The map that undoes `matrix`, if there is one that fits."""
    return (abi.affine2_inverse if _is_flat(matrix) else abi.affine3_inverse).each(matrix).floats


def transform_point(matrix: ArrayLike, point: ArrayLike) -> Floats:
    """Where a point goes."""
    export = abi.affine2_transform_point if _is_flat(matrix) else abi.affine3_transform_point
    return export.each(matrix, point).floats


def transform_vector(matrix: ArrayLike, offset: ArrayLike) -> Floats:
    """What an offset becomes. The translation plays no part."""
    export = abi.affine2_transform_vector if _is_flat(matrix) else abi.affine3_transform_vector
    return export.each(matrix, offset).floats
