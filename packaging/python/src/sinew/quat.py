"""Rotations as quaternions (x, y, z, w), along the last axis. Arguments broadcast."""

from numpy.typing import ArrayLike

from ._arguments import IDENTITY
from ._raw import abi
from ._raw.memory import Floats

__all__ = [
    "IDENTITY", "angle", "axis", "from_arc", "from_axis_angle", "inverse", "mul", "normalize",
    "rotate", "slerp",
]  # fmt: skip


def from_axis_angle(axis: ArrayLike, angle: ArrayLike) -> Floats:
    """The right-handed rotation about an axis of any length but 0."""
    return abi.quat_from_axis_angle.each(axis, angle).floats


def from_arc(start: ArrayLike, end: ArrayLike) -> Floats:
    """The shortest rotation from one direction to another."""
    return abi.quat_from_arc.each(start, end).floats


def axis(rotation: ArrayLike) -> Floats:
    """The axis of a rotation; +x for the identity."""
    return abi.quat_axis.each(rotation).floats


def angle(rotation: ArrayLike) -> Floats:
    """The angle of a rotation about its axis, from 0 to pi."""
    return abi.quat_angle.each(rotation).floats


def normalize(rotation: ArrayLike) -> Floats:
    """The same rotation at length 1."""
    return abi.quat_normalize.each(rotation).floats


def inverse(rotation: ArrayLike) -> Floats:
    """The opposite rotation."""
    return abi.quat_inverse.each(rotation).floats


def mul(second: ArrayLike, first: ArrayLike) -> Floats:
    """The rotation `first`, and then `second`."""
    return abi.quat_mul.each(second, first).floats


def slerp(a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Floats:
    """The rotation a fraction `t` of the way from `a` to `b`, by the short way."""
    return abi.quat_slerp.each(a, b, t).floats


def rotate(rotation: ArrayLike, vector: ArrayLike) -> Floats:
    """A vector, rotated."""
    return abi.quat_rotate.each(rotation, vector).floats
