"""Vectors of 2 or 3 components, along the last axis. Arguments broadcast, and results saturate."""

from numpy.typing import ArrayLike

from ._raw import abi
from ._raw.memory import Floats
from ._raw.numbers import numeric

__all__ = ["cross", "direction", "dot", "length", "rotate"]


def _is_flat(vector: ArrayLike) -> bool:
    return numeric(vector, "vector").shape[-1:] == (2,)


def length(vector: ArrayLike) -> Floats:
    """The length."""
    return (abi.vec2_length if _is_flat(vector) else abi.vec3_length).each(vector).floats


def direction(vector: ArrayLike) -> Floats:
    """The direction of a vector that is not zero."""
    return (abi.vec2_direction if _is_flat(vector) else abi.vec3_direction).each(vector).floats


def dot(a: ArrayLike, b: ArrayLike) -> Floats:
    """The dot product."""
    return (abi.vec2_dot if _is_flat(a) else abi.vec3_dot).each(a, b).floats


def cross(a: ArrayLike, b: ArrayLike) -> Floats:
    """The cross product: a number in the plane, and a vector in space."""
    return (abi.vec2_cross if _is_flat(a) else abi.vec3_cross).each(a, b).floats


def rotate(vector: ArrayLike, angle: ArrayLike) -> Floats:
    """A vector of the plane, rotated about the origin."""
    return abi.vec2_rotate.each(vector, angle).floats
