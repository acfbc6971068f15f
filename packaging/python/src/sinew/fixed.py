"""The library's own arithmetic, bit for bit, on floats or arrays of them.

Lengths are Q16.16, sines Q2.30 and angles Q8.24 turns. A float64 holds each exactly enough for
`to_bits` to recover the integer. Results round to nearest and saturate, and arguments broadcast.
"""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._raw import abi, numbers
from ._raw.error import Error
from ._raw.error_kind import ErrorKind
from ._raw.memory import Floats

__all__ = [
    "Format", "atan2", "cos", "degrees", "div", "exp", "from_bits", "lerp", "mul", "mul_unit",
    "pow", "radians", "sin", "smoothstep", "sqrt", "to_bits", "wrap",
]  # fmt: skip

Format = Literal["fx", "unit", "angle", "uv", "dir2", "dir3", "quat", "affine2", "affine3"]

_FORMATS: dict[Format, numbers.Fixed] = {
    "fx": numbers.FX,
    "unit": numbers.UNIT,
    "angle": numbers.ANGLE,
    "uv": numbers.UV,
    "dir2": numbers.DIR2,
    "dir3": numbers.DIR3,
    "quat": numbers.QUAT,
    "affine2": numbers.AFFINE2,
    "affine3": numbers.AFFINE3,
}


def _format(name: Format) -> numbers.Fixed:
    if name not in _FORMATS:
        detail = f"{name!r} is not one of {', '.join(_FORMATS)}"
        raise Error(ErrorKind.UNKNOWN_CONSTANT, "format", detail=detail)
    return _FORMATS[name]


def to_bits(values: ArrayLike, format: Format = "fx") -> NDArray[Any]:
    """The integers that C and Rust hold for these values: int32, or uint16 for UVs."""
    return _format(format).encode(values, "values", None).bits


def from_bits(bits: ArrayLike, format: Format = "fx") -> Floats:
    """What the integers of C and Rust stand for."""
    ctype = _format(format)
    return np.asarray(
        ctype.decode(numbers.Integer(ctype.dtype, ctype.shape).encode(bits, "bits", None).bits)
    )


def mul(a: ArrayLike, b: ArrayLike) -> Floats:
    """The product."""
    return abi.fx_mul.each(a, b).floats


def div(a: ArrayLike, b: ArrayLike) -> Floats:
    """The quotient. Dividing by 0 saturates by the sign of `a`, and 0 / 0 is 0."""
    return abi.fx_div.each(a, b).floats


def sqrt(value: ArrayLike) -> Floats:
    """The square root, and 0 for a negative number."""
    return abi.fx_sqrt.each(value).floats


def exp(exponent: ArrayLike) -> Floats:
    """e to a power, within 1e-4 (relative above 1)."""
    return abi.fx_exp.each(exponent).floats


def pow(base: ArrayLike, exponent: ArrayLike) -> Floats:
    """A power, within 1e-4 (relative above 1). A negative base counts as 0."""
    return abi.fx_pow.each(base, exponent).floats


def lerp(a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Floats:
    """The value a fraction `t` of the way from `a` to `b`."""
    return abi.fx_lerp.each(a, b, t).floats


def smoothstep(t: ArrayLike) -> Floats:
    """3t^2 - 2t^3, with t clamped to 0..1."""
    return abi.fx_smoothstep.each(t).floats


def mul_unit(length: ArrayLike, factor: ArrayLike) -> Floats:
    """A length times a sine or a component of a direction, which keeps its finer resolution."""
    return abi.fx_mul_unit.each(length, factor).floats


def radians(degrees: ArrayLike) -> Floats:
    """An angle given in degrees."""
    return abi.angle_from_degrees.each(degrees).floats


def degrees(angle: ArrayLike) -> Floats:
    """An angle in degrees."""
    return abi.angle_to_degrees.each(angle).floats


def wrap(angle: ArrayLike) -> Floats:
    """The same direction, above -pi and up to pi."""
    return abi.angle_wrap.each(angle).floats


def sin(angle: ArrayLike) -> Floats:
    """The sine."""
    return abi.angle_sin.each(angle).floats


def cos(angle: ArrayLike) -> Floats:
    """The cosine."""
    return abi.angle_cos.each(angle).floats


def atan2(y: ArrayLike, x: ArrayLike) -> Floats:
    """The direction of (x, y), from -pi to pi; 0 at the origin."""
    return abi.angle_atan2.each(y, x).floats
